package php

import (
	"regexp"
	"sync"

	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// repair hides what is newer than the grammar.
var repair = kit.InTurn(scan.Rewriter(
	scan.Rewrite{Pattern: `(?:public|protected)\s+((?:public|protected|private)\(set\))`},
	scan.Rewrite{Pattern: `((?:public|protected|private)\(set\))`, With: "public"},
	scan.Rewrite{Pattern: `\s\|(>)\s`},
	scan.Rewrite{Pattern: `(\(void\))`},
	scan.Rewrite{Pattern: `\b(clone)\(\$[^(),]*,`, With: "copy_"},
	scan.Rewrite{Pattern: `new\s+(readonly)\s+class\b`},
), hooksAsMethods)

// hookedProperty matches from the modifiers of a property with hooks to its brace.
// Its groups are the type and the name.
var hookedProperty = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:(?:public|protected|private|final|abstract|var)(?:\(set\))?\s+)+` +
		`([\w\\?|&()]*)\s*\$(\w+)\s*(?:=[^;{}()]*)?\{`)
})

var hookHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:final\s+)?&?(?:get|set)\b\s*(?:\([^)]*\))?\s*(?:=>)?`)
})

// hooksAsMethods makes a method of each property with hooks, whose statements are the bodies of the hooks.
func hooksAsMethods(text []byte) {
	const method = "function _()"
	for _, match := range hookedProperty().FindAllIndex(text, -1) {
		brace := match[1] - 1
		if brace-match[0] < len(method) {
			continue
		}
		scan.BlankOut(text[match[0]:brace])
		copy(text[match[0]:], method)
		blankHookHeads(text[brace:])
	}
}

// blankHookHeads is given the text from the brace that opens a property's hooks.
func blankHookHeads(text []byte) {
	const maxHookBytes = 8 << 10
	source, depth, startsHook := string(text[:min(len(text), maxHookBytes)]), 1, true
	next := func(offset int32) scan.Token { return scan.NextToken(source, int(offset), false) }
	for t := next(1); t.Class != 0 && depth > 0; t = next(t.End) {
		if startsHook {
			scan.BlankOut(text[t.Start:][:len(hookHead().FindString(source[t.Start:]))])
		}
		switch t.Class {
		case '{':
			depth++
		case '}':
			depth--
		}
		startsHook = depth == 1 && (t.Class == ';' || t.Class == '}')
	}
}
