//go:build realhosts

package hosttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
)

// A step is one tool call by the scripted model.
type step struct {
	// name keys what the model was sent in answer.
	name  string
	tool  string
	input object
	// before runs first, and stands for a change made outside the conversation.
	before func()
}

// claude is Claude Code in a project, with a scripted Messages API behind it.
type claude struct {
	*project
	url   string
	model string

	mu sync.Mutex
	// scripts are keyed by the prompt that starts them.
	scripts map[string][]step
	// answers hold all that followed a step: its tool result and any added context.
	answers map[string]answer
	// requests are the bodies that each script was sent.
	requests map[string][]string
}

type answer struct {
	// result is the tool result; all is that and the context that hooks added.
	result, all string
	isError     bool
}

type message struct {
	Role    string
	Content blocks
}

type block struct {
	Type, Text, ID string
	ToolUseID      string `json:"tool_use_id"`
	IsError        bool   `json:"is_error"`
	Content        blocks
}

// blocks are written as a list, or as a string that stands for one text block.
type blocks []block

func (b *blocks) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*b = blocks{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(b))
}

func (b blocks) text() string {
	var all strings.Builder
	for _, one := range b {
		all.WriteString(one.Text + one.Content.text())
	}
	return all.String()
}

func newClaude(p *project, model string) *claude {
	c := &claude{
		project: p, model: model, scripts: map[string][]step{}, answers: map[string]answer{},
		requests: map[string][]string{},
	}
	server := httptest.NewServer(http.HandlerFunc(c.serve))
	p.t.Cleanup(server.Close)
	c.url = server.URL
	p.writeHome(".claude.json", toJSON(object{"projects": object{p.root: object{"hasTrustDialogAccepted": true}}}))
	p.writeHome(".claude/settings.json", toJSON(object{"enabledMcpjsonServers": []string{"codetree"}}))
	return c
}

// script registers steps, and gives the prompt that starts them.
func (c *claude) script(name string, steps ...step) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	prompt := "run-script-" + name + "."
	c.scripts[prompt] = steps
	return prompt
}

func (c *claude) prompt(prompt string, args ...string) {
	c.t.Helper()
	architecture := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	c.run([]string{
		"ANTHROPIC_BASE_URL=" + c.url, "ANTHROPIC_API_KEY=scripted",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
	}, installed("@anthropic-ai/claude-code-linux-"+architecture+"/claude"),
		append([]string{"-p", prompt, "--model", c.model, "--permission-mode", "acceptEdits",
			"--allowedTools", "mcp__codetree,Grep,Glob,Bash(grep:*)"}, args...)...)
}

func (c *claude) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if strings.HasSuffix(r.URL.Path, "/count_tokens") {
		fmt.Fprint(w, toJSON(object{"input_tokens": len(body) / 4}))
		return
	}
	var request struct{ Messages []message }
	if r.URL.Path != "/v1/messages" || json.Unmarshal(body, &request) != nil {
		http.NotFound(w, r)
		return
	}
	next, id := c.advance(request.Messages, string(body))
	if next == nil {
		c.stream(w, object{"type": "text", "text": ""}, object{
			"type": "text_delta", "text": "<summary>Done.</summary>",
		}, "end_turn")
		return
	}
	if next.before != nil {
		next.before()
	}
	c.stream(w, object{"type": "tool_use", "id": id, "name": next.tool, "input": object{}},
		object{"type": "input_json_delta", "partial_json": toJSON(next.input)}, "tool_use")
}

// advance files the answer to the last step of the newest script in a conversation, and picks the next step.
func (c *claude) advance(messages []message, body string) (next *step, id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	prompt, done, last := "", 0, answer{}
	for _, m := range messages {
		if m.Role == "assistant" {
			done, last = done+1, answer{}
			continue
		}
		last.all += m.Content.text()
		for _, b := range m.Content {
			if b.Type == "tool_result" {
				last.result, last.isError = b.Content.text(), b.IsError
			} else if _, starts := c.scripts[strings.TrimSpace(b.Text)]; starts {
				prompt, done = strings.TrimSpace(b.Text), 0
			}
		}
	}
	steps := c.scripts[prompt]
	c.requests[prompt] = append(c.requests[prompt], body)
	if done > 0 && done <= len(steps) {
		c.answers[steps[done-1].name] = last
	}
	if done >= len(steps) {
		return nil, ""
	}
	return &steps[done], fmt.Sprintf("toolu_%x_%d", prompt, done)
}

func (c *claude) stream(w http.ResponseWriter, start, delta object, stopReason string) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	sendEvents(w,
		object{"type": "message_start", "message": object{
			"id": "msg_" + fmt.Sprint(start["id"]), "type": "message", "role": "assistant", "model": c.model,
			"content": []any{}, "usage": usage,
		}},
		object{"type": "content_block_start", "index": 0, "content_block": start},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stopReason}, "usage": usage},
		object{"type": "message_stop"})
}

// sendEvents writes server-sent events, each named by its "type" if it has one.
func sendEvents(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, named := event["type"]; named {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", toJSON(event))
	}
}
