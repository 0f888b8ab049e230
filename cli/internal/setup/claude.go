package setup

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"codetree/cli/internal/confedit"
	"codetree/internal/project/layout"
	"codetree/internal/session/readrules"
)

const (
	claudeSettings = ".claude/settings.json"
	// HookProgram answers Claude Code's hook events.
	HookProgram = "codetree-hook"
	// hookCommand spares a teammate without codetree an error on every tool call.
	hookCommand = HookProgram + " || exit 0"
)

var hookEvents = []struct{ name, matcher string }{
	{"PreToolUse", "Read|Grep|Glob|mcp__codetree__.*"},
	{"PostToolUse", "Read|Edit|MultiEdit|Write|Grep|Bash|mcp__codetree__.*"},
	{"SessionStart", ""},
	{"SubagentStart", ""},
	{"PreCompact", ""},
	{"PostCompact", ""},
}

// claudeHooks gives each event a group of its own, so that no other tool's group is touched.
func claudeHooks() part {
	return part{
		files: []string{claudeSettings}, create: claudeSettings,
		add: editJSON(func(f *file, doc *confedit.JSON) error {
			f.checkStrict(doc)
			for _, event := range hookEvents {
				if groups, _ := doc.Get("hooks", event.name).([]any); slices.ContainsFunc(groups, runsHook) {
					continue
				}
				group := fmt.Sprintf(`"hooks": [{"type": "command", "command": %q, "timeout": 5}]`, hookCommand)
				if event.matcher != "" {
					group = fmt.Sprintf(`"matcher": %q, %s`, event.matcher, group)
				}
				if err := doc.Append([]string{"hooks", event.name}, "{"+group+"}"); err != nil {
					return err
				}
			}
			return nil
		}),
		remove: editJSON(func(f *file, doc *confedit.JSON) error {
			for _, event := range hookEvents {
				doc.RemoveElements([]string{"hooks", event.name}, func(group any) bool {
					return slices.Equal(hookCommands(group), []string{hookCommand})
				})
				if groups, _ := doc.Get("hooks", event.name).([]any); slices.ContainsFunc(groups, runsHook) {
					f.warn("a hook that runs " + HookProgram +
						" is not as init writes it, and was kept; delete it by hand")
				}
			}
			return nil
		}),
	}
}

func hookCommands(group any) (commands []string) {
	fields, _ := group.(map[string]any)
	handlers, _ := fields["hooks"].([]any)
	for _, handler := range handlers {
		commands = append(commands, strings.Join(commandOf(handler), " "))
	}
	return commands
}

func runsHook(group any) bool {
	return slices.ContainsFunc(hookCommands(group), func(command string) bool {
		return strings.Contains(command, HookProgram)
	})
}

const freshSettings = `{
  "hooks": {
    "mode": "rewrite"
  }
}
`

// settings is .codetreerc.json, with a copy of the project's Read deny rules.
func (p *Plan) settings() part {
	denyKey := []string{"deny"}
	rules := readrules.OfProject(p.project.Top).Deny
	return part{
		files: []string{layout.ConfigName}, create: layout.ConfigName,
		add: func(f *file) error {
			if !f.existed {
				f.text = freshSettings
			}
			return editJSON(func(_ *file, doc *confedit.JSON) error {
				for _, rule := range rules {
					if denied, _ := doc.Get(denyKey...).([]any); slices.Contains(denied, any(rule)) {
						continue
					}
					quoted, _ := json.Marshal(rule)
					if err := doc.Append(denyKey, string(quoted)); err != nil {
						return err
					}
					p.Denied = append(p.Denied, rule)
				}
				return nil
			})(f)
		},
		remove: func(f *file) error {
			// Without a receipt, as in a teammate's clone, the copies are taken to be the rules of today.
			copied := p.receipt.Denied
			if p.receipt.Files == nil {
				copied = rules
			}
			err := editJSON(func(_ *file, doc *confedit.JSON) error {
				doc.RemoveElements(denyKey, func(rule any) bool { return slices.Contains(copied, fmt.Sprint(rule)) })
				return nil
			})(f)
			if strings.ReplaceAll(f.text, "\r\n", "\n") == freshSettings && !f.predatesInit {
				f.text = ""
			}
			return err
		},
	}
}
