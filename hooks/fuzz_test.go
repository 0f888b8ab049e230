package hooks

import (
	"strings"
	"testing"

	"codetree/hooks/internal/shellcmd"
)

func FuzzEventsAndCommands(f *testing.F) {
	for _, command := range []string{
		"cat -n a.go | sed -n 3,9p", `cd x && rg -n -g '*.go' "\bLogin\(" .`, "head -n 5 'a b.py'", "git grep -w x",
	} {
		f.Add(command, `{"session_id":"s","cwd":"/p","hook_event_name":"PostToolUse","tool_name":"Read",`+
			`"tool_input":{"file_path":"a","offset":2,"command":"cat a"},"tool_response":{"file":{"content":"a"}}}`)
	}
	f.Fuzz(func(t *testing.T, command, event string) {
		read, found := shellcmd.ReadIn(command)
		if found && (read.First < 1 || read.Last != 0 && read.Last < read.First) {
			t.Errorf("%q reads %+v", command, read)
		}
		if name := shellcmd.Name(shellcmd.Pattern(command)); strings.ContainsAny(name, " \t\n|*") {
			t.Errorf("%q searches for the name %q", command, name)
		}
		for _, host := range []string{"", "codex", "cursor", "gemini", "opencode"} {
			if e, err := readEvent(strings.NewReader(event), host); err == nil && e.Session == "" {
				t.Errorf("%s: an event without a conversation was accepted", host)
			}
		}
	})
}
