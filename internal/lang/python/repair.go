package python

import (
	"bytes"
	"regexp"
	"sync"

	"codetree/internal/code/scan"
)

// newerSyntax finds what Python has gained since the grammar was made. Each group is one kind.
var newerSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)` +
		`^[ \t]*(?:async def|def|class|type) +[\pL\d_]+ *(\[)|` +
		`^[ \t]*(lazy )(?:import|from) |` +
		`^[ \t]*except\*? +([\pL\d_., ]+):|` +
		`\b[rR]?([tT])[rR]?["']|` +
		`\{\s*(\*\*)[^{},]*\sfor\s`)
})

// repair rewrites newer syntax as something older that has the same names in it.
func repair(text []byte) {
	repairs := []func(part, rest []byte){
		func(_, rest []byte) { repairTypeDefaults(rest) },
		func(lazy, _ []byte) { copy(lazy, "pass;") },
		func(exceptions, _ []byte) { copy(exceptions, bytes.ReplaceAll(exceptions, []byte(","), []byte("|"))) },
		func(template, _ []byte) { template[0] = 'f' },
		func(unpacking, _ []byte) { scan.BlankOut(unpacking) },
	}
	for _, match := range newerSyntax().FindAllSubmatchIndex(text, -1) {
		for i, apply := range repairs {
			if start, end := match[2*i+2], match[2*i+3]; start >= 0 {
				apply(text[start:end], text[start:])
			}
		}
	}
}

// repairTypeDefaults turns [T = int] into [T : int], in the brackets that text starts with.
func repairTypeDefaults(text []byte) {
	depth, startsDefault := 0, false
	for i, b := range text[:min(len(text), 8*scan.MaxLookahead)] {
		switch {
		case b == '[' || b == '(':
			depth++
		case b == ']' || b == ')':
			depth--
		case b == '=' && depth == 1:
			text[i] = ':'
		case b == '*' && startsDefault:
			text[i] = ' '
		}
		if depth == 0 {
			return
		}
		startsDefault = b == '=' || startsDefault && b == ' '
	}
}
