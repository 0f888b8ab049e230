package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"codetree/cli/internal/confedit"
	"codetree/cli/internal/setup"
	"codetree/internal/project/config"
)

const callTimeout = 20 * time.Second

// checkHandshakes starts each distinct server command. It runs no program but codetree from PATH,
// because the settings may have come with a clone.
func (e *examination) checkHandshakes(wirings []setup.Wiring) {
	const check = "MCP handshake"
	commands := [][]string{{"codetree", "serve"}}
	for _, w := range wirings {
		isListed := slices.ContainsFunc(commands, func(c []string) bool { return slices.Equal(c, w.Command) })
		switch {
		case w.Command == nil || isListed:
		case w.Command[0] == "codetree" && len(w.Command) > 1 && w.Command[1] == "serve":
			commands = append(commands, w.Command)
		default:
			e.report(check, Warning, fmt.Sprintf("%s runs %q, which was not tried", w.Title, w.Command),
				"make its entry run `codetree serve`, which also works for teammates")
		}
	}
	for _, command := range commands {
		line := strings.Join(command, " ")
		if tools, err := e.listTools(command); err != nil {
			e.report(check, Failure, fmt.Sprintf("`%s`: %v", line, err),
				"correct the entry's arguments, or reinstall codetree")
		} else {
			e.report(check, OK, fmt.Sprintf("`%s` offers %d tools", line, tools), "")
		}
	}
}

func (e *examination) listTools(command []string) (count int, err error) {
	ctx, cancel := context.WithTimeout(e.ctx, callTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0])
	for _, arg := range command[1:] {
		cmd.Args = append(cmd.Args, strings.ReplaceAll(arg, "${workspaceFolder}", e.project.Top))
	}
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = e.project.Top, &stderr, time.Second
	client := mcp.NewClient(&mcp.Implementation{Name: "codetree doctor"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		// A failed Connect has waited for the process, so stderr is whole.
		lastLine := strings.TrimSpace(stderr.String())
		return 0, errors.New(cmp.Or(lastLine[strings.LastIndexByte(lastLine, '\n')+1:], err.Error()))
	}
	defer session.Close()
	listed, err := session.ListTools(ctx, nil)
	if err != nil {
		return 0, err
	}
	return len(listed.Tools), nil
}

// checkHookCall sends an event that needs an answer and leaves no trace.
func (e *examination) checkHookCall() {
	const check, session = "hook call", "codetree-doctor"
	if file := e.disablesHooks(); file != "" {
		e.report(check, Warning, file+" sets disableAllHooks", "take that setting out")
	}
	if settings, err := config.Load(e.project.Top); err != nil {
		return
	} else if settings.HooksMode == "off" {
		e.report(check, OK, "hooks.mode is off", "")
		return
	}
	event, _ := json.Marshal(map[string]any{ // Strings always encode.
		"hook_event_name": "PreToolUse", "session_id": session, "cwd": e.project.Top,
		"tool_name": "mcp__codetree__codetree_read", "tool_input": map[string]any{},
	})
	ctx, cancel := context.WithTimeout(e.ctx, callTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, setup.HookProgram)
	cmd.Stdin, cmd.WaitDelay = bytes.NewReader(event), time.Second
	cmd.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+e.project.Top, "CODETREE_LOG=debug")
	output, err := cmd.CombinedOutput()
	var answer struct {
		HookSpecificOutput struct{ UpdatedInput map[string]string }
	}
	err = cmp.Or(err, json.Unmarshal(output, &answer))
	if err != nil || answer.HookSpecificOutput.UpdatedInput["session_id"] != session {
		e.report(check, Failure, fmt.Sprintf("%s gave a wrong answer: %q", setup.HookProgram, output),
			"reinstall it from the same release as codetree")
		return
	}
	e.report(check, OK, setup.HookProgram+" answers", "")
}

// disablesHooks names the settings file that switches Claude Code's hooks off, if the one that counts does.
func (e *examination) disablesHooks() string {
	home, _ := os.UserHomeDir()
	for _, file := range []string{
		filepath.Join(e.project.Top, ".claude", "settings.local.json"),
		filepath.Join(e.project.Top, ".claude", "settings.json"),
		filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")), "settings.json"),
	} {
		text, _ := os.ReadFile(file)
		doc, err := confedit.ParseJSON(string(text))
		if err != nil {
			continue
		}
		if disabled, set := doc.Get("disableAllHooks").(bool); disabled {
			return file
		} else if set {
			break
		}
	}
	return ""
}
