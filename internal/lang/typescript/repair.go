package typescript

import (
	"bytes"
	"regexp"
	"sync"

	"codetree/internal/code/scan"
)

var (
	genericSignature = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[ \t]+<(\n|(const )?[A-Z]\w*( extends |,| = |>\())`)
	})
	variance = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[<,])[ \t]*(in |out |in out )[A-Z]`)
	})
)

// blank rewrites what is newer than the grammar, or trips it up.
func blank(text []byte) {
	var previous []byte
	for line := range bytes.Lines(text) {
		code := bytes.TrimSpace(line)
		if len(code) == 0 || code[0] == '*' || code[0] == '/' {
			continue
		}
		// Without a semicolon, a generic call signature is read as type arguments of the line before.
		if code[0] == '<' && endsMember(previous) && genericSignature().Match(line) {
			line[0] = ';'
		}
		if bytes.HasPrefix(code, []byte("export type *")) {
			scan.BlankOut(code[len("export "):len("export type")])
		}
		// The grammar reserves "using", which is a name anywhere but before another name.
		for rest := code; bytes.Contains(rest, []byte("using")); {
			_, after, _ := bytes.Cut(rest, []byte("using"))
			if len(after) == 0 || after[0] != ' ' {
				rest[len(rest)-len(after)-1] = 'G'
			}
			rest = after
		}
		if bytes.Contains(code, []byte("in ")) || bytes.Contains(code, []byte("out ")) {
			for _, match := range variance().FindAllSubmatchIndex(line, -1) {
				scan.BlankOut(line[match[2]:match[3]])
			}
		}
		previous = code
	}
}

func endsMember(line []byte) bool {
	return len(line) > 0 && !bytes.ContainsAny(line[len(line)-1:], "{;,(=:|&?") && !bytes.HasSuffix(line, []byte("=>"))
}
