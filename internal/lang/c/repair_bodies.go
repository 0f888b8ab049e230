package c

import (
	"codetree/internal/code/infer"
	"codetree/internal/code/scan"
)

// statementWords start a statement in only some languages of the family.
const statementWords infer.Words = "catch new __try __except __finally"

// repairBody deals with the macros in the function body that opens at i, and indexes the token after it.
func repairBody(t *scan.Text, i int) int {
	// ended is the token after the latest statement that was given a semicolon.
	start, end, ended := i, t.GroupEnd(i), 0
	for i++; i < end; i++ {
		word, before, next := t.WordAt(i), t.Tokens[i-1].Class, t.ClassAt(i+1)
		switch {
		case (word == "__asm" || word == "_asm") && next == '{':
			t.Blank(i, t.GroupEnd(i+1))
			i = t.GroupEnd(i+1) - 1
		case word == "va_arg" && next == '(':
			closer := t.GroupEnd(i+1) - 1
			if comma := t.Find(i, ","); comma > i {
				t.Blank(comma, closer)
			}
			i = closer
		case t.ClassAt(i) == '(' && opensArguments(t, i):
			repairArguments(t, i)
		case word == "", before == ',', before == '(':
		case word == "struct" || word == "class":
			// The constructors of a local class look like loops.
			if brace := t.Find(i, "{;)="); t.ClassAt(brace) == '{' {
				i = t.GroupEnd(brace) - 1
			}
		case next == '(' && t.WordAt(i-1) == "if" && word != "constexpr":
			t.Blank(i, i+1)
		case next == '(' && t.IsAnyOf(i-1, ";{}") && LooksLikeMacro(word) && unwrapStatement(t, i):
			i++
		case roleOf(word) != plainWord || statementWords.Has(word):
		case i == ended || t.IsAnyOf(i-1, ";{}") || t.WordAt(i-1) == "else" && LooksLikeMacro(word):
			ended = max(ended, repairStatement(t, i, before != '{' || i == start+1))
		}
	}
	return end
}

// repairStatement ends a macro that stands for a loop's header, or for a statement with its semicolon.
// It indexes the token after that, or gives 0. Unless it is surely in a block, the braces around it may hold values.
func repairStatement(t *scan.Text, i int, isInBlock bool) int {
	next := i + 1
	switch {
	case t.ClassAt(next) == '(':
		next = t.GroupEnd(next)
	case !LooksLikeMacro(t.WordAt(i)):
		return 0
	case startsTypeAndName(t, next) && !t.StartsLine(next):
		t.Blank(i, next)
		return 0
	}
	// A macro may make a label.
	if next > i+1 && t.ClassAt(next) == ':' && t.ClassAt(next+1) != ':' {
		t.Replace(next, ";")
		return next + 1
	}
	endsBlock := isInBlock && t.ClassAt(next) == '}' && LooksLikeMacro(t.WordAt(i)) &&
		t.StartsLine(i) && t.StartsLine(next)
	isCallNext := next > i+1 && t.ClassAt(next+1) == '('
	if after := t.ClassAt(next); endsBlock || after == '{' || after == scan.Word && (t.StartsLine(next) || isCallNext) {
		t.EndStatement(next)
		return next
	}
	return 0
}

func startsTypeAndName(t *scan.Text, i int) bool {
	role := roleOf(t.WordAt(i))
	return t.WordAt(i) != "" && t.WordAt(i+1) != "" && (role == plainWord || role == primitiveWord)
}
