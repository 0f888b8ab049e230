package c

import "codetree/internal/code/scan"

// repairBody deals with the macros in the function body that opens at i, and indexes the token after it.
func repairBody(t *scan.Text, i int) int {
	// ended is the token after the latest statement that was given a semicolon.
	end, ended := t.GroupEnd(i), 0
	for i++; i < end; i++ {
		word, before, next := t.WordAt(i), t.Tokens[i-1].Class, t.ClassAt(i+1)
		switch {
		case word == "":
		case before == ',' || before == '(':
			i = repairArgument(t, i)
		case word == "struct" || word == "class":
			// The constructors of a local class look like loops.
			if brace := t.Find(i, "{;)="); t.ClassAt(brace) == '{' {
				i = t.GroupEnd(brace) - 1
			}
		case word == "va_arg" && next == '(':
			i = repairArgument(t, i)
		case next == '(' && t.WordAt(i-1) == "if" && looksLikeMacro(word):
			t.Blank(i, i+1)
		case (i == ended || t.IsAnyOf(i-1, ";{}")) && roleOf(word) == plainWord && word != "catch" && word != "new":
			ended = max(ended, repairStatement(t, i))
		}
	}
	return end
}

// repairArgument makes a value of a type that is passed to a macro, as in container_of(p, struct a, b).
func repairArgument(t *scan.Text, i int) int {
	word, next := t.WordAt(i), t.ClassAt(i+1)
	// "(T *)" is a cast, so a lone argument is left alone.
	endsArgument := func(at int) bool {
		return t.ClassAt(at) == ',' || t.ClassAt(at) == ')' && t.Tokens[i-1].Class == ','
	}
	switch {
	case word == "va_arg" && next == '(':
		closer := t.GroupEnd(i+1) - 1
		if comma := t.Find(i, ","); comma > i {
			t.Blank(comma, closer)
		}
		return closer
	case (roleOf(word) == tagWord || word == "unsigned") && next == scan.Word && endsArgument(i+2):
		t.Blank(i, i+1)
	case next == '*' && endsArgument(i+2):
		t.Blank(i+1, i+2)
	}
	return i
}

// repairStatement ends a macro that stands for a loop's header, or for a statement with its semicolon.
// It indexes the token after that, or gives 0.
func repairStatement(t *scan.Text, i int) int {
	next := i + 1
	switch {
	case t.ClassAt(next) == '(':
		next = t.GroupEnd(next)
	case !looksLikeMacro(t.WordAt(i)):
		return 0
	case startsTypeAndName(t, next) && !t.StartsLine(next):
		t.Blank(i, next)
		return 0
	}
	if after := t.ClassAt(next); after == '{' || after == scan.Word && t.StartsLine(next) {
		t.EndStatement(next)
		return next
	}
	return 0
}

func startsTypeAndName(t *scan.Text, i int) bool {
	role := roleOf(t.WordAt(i))
	return t.WordAt(i) != "" && t.WordAt(i+1) != "" && (role == plainWord || role == primitiveWord)
}
