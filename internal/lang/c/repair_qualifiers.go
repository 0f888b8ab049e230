package c

import (
	"codetree/internal/code/infer"
	"codetree/internal/code/scan"
)

// beforeOperands are the plain words after which a type or a value may start.
const beforeOperands infer.Words = `new delete throw and or not co_await co_return co_yield requires in out inout
	bycopy oneway nonnull nullable`

// blankQualifier hides the word at i if it can only be a macro that qualifies a type, wherever that is written.
func blankQualifier(t *scan.Text, i int) {
	word := t.WordAt(i)
	if word == "" || i+1 == len(t.Tokens) || t.StartsLine(i+1) || t.IsBlanked(i) || t.IsBlanked(i+1) {
		return
	}
	before, next := t.WordAt(i-1), t.WordAt(i+1)
	isHidden := false
	switch {
	case next != "" && roleOf(next) == primitiveWord:
		// As in "(MY_CONST char *)p" and "unsigned const char".
		isHidden = roleOf(word) == plainWord && !beforeOperands.Has(word) && t.IsAnyOf(i-1, ";{}(,") ||
			word == "const" && before != "" && roleOf(before) == primitiveWord
	case t.ClassAt(i-1) == '(' && next != "" && t.ClassAt(i+2) == '*' && t.ClassAt(i+3) == ')':
		// As in "(my_const byte *)p".
		isHidden = roleOf(word) == plainWord && roleOf(next) == plainWord && !LooksLikeMacro(next)
	case word == "__volatile__":
		isHidden = true
	case !LooksLikeMacro(word):
	case t.ClassAt(i+1) == '*' && before != "":
		// As in "struct state FAR *p".
		if before == "const" && t.WordAt(i-2) != "" {
			before = t.WordAt(i - 2)
		}
		isType := roleOf(before) == primitiveWord || roleOf(before) == plainWord && !LooksLikeMacro(before)
		isHidden = isType && !beforeOperands.Has(before) && !t.IsBlanked(i-1) && !t.StartsLine(i)
	case t.ClassAt(i-1) == '}' && next != "":
		// As in "} PACKED name;".
		isHidden = !t.StartsLine(i) && t.IsAnyOf(i+2, ";,")
	}
	if isHidden {
		t.Blank(i, i+1)
	}
}
