package c

import (
	"strings"

	"codetree/internal/code/infer"
	"codetree/internal/code/scan"
)

// This file makes values of the arguments that only a macro can take: types, operators and declarations.

// opensArguments reports whether the parenthesis at i, in a function's body, surely starts a call's arguments.
func opensArguments(t *scan.Text, i int) bool {
	switch name := t.WordAt(i - 1); name {
	case "", "catch", "new", "requires", "decltype", "typeid", "alignof", "alignas", "_Alignof", "_Alignas", "offsetof",
		"_Generic", "asm", "__asm__", "__attribute__":
		return false
	default:
		if roleOf(name) != plainWord {
			return false
		}
	}
	// A declaration has a type before its name.
	before := t.WordAt(i - 2)
	return before == "return" || before == "else" || before == "" && !t.IsAnyOf(i-2, "*&<>") ||
		t.IsAnyOf(i-2, "*&") && t.IsAnyOf(i-3, "(,=")
}

// repairArguments deals with each argument in the parentheses that open at i.
func repairArguments(t *scan.Text, i int) {
	angles := 0
	eachArgument(t, i, func(first, end int) {
		if angles == 0 {
			repairArgument(t, first, end)
		}
		for j := first; j < end; j = max(j+1, t.GroupEnd(j)) {
			if t.ClassAt(j) == '<' && t.WordAt(j-1) != "" {
				angles++ // The next comma may be one between a template's arguments.
			} else if t.ClassAt(j) == '>' {
				angles = max(0, angles-1)
			}
		}
	})
}

// eachArgument visits the ranges of tokens between the commas of the parentheses that open at i.
func eachArgument(t *scan.Text, i int, visit func(first, end int)) {
	closer := t.GroupEnd(i) - 1
	if t.ClassAt(closer) != ')' {
		return
	}
	for first := i + 1; first < closer; {
		end := first
		for end < closer && t.ClassAt(end) != ',' {
			end = max(end+1, t.GroupEnd(end))
		}
		if end > first {
			visit(first, min(end, closer))
		}
		first = end + 1
	}
}

func repairArgument(t *scan.Text, first, end int) {
	isOperator, isSpelledAsType, hasKeyword := true, true, false
	for i := first; i < end && (isOperator || isSpelledAsType); i++ {
		word := t.WordAt(i)
		isOperator = isOperator && t.IsAnyOf(i, "+-*/%<>=!&|^~.")
		isSpelledAsType = isSpelledAsType && (word != "" && word != "new" && word != "sizeof" || t.IsAnyOf(i, "*&:"))
		hasKeyword = hasKeyword || isTypeKeyword(word)
	}
	switch {
	case end == first+1 && strings.HasSuffix(t.WordAt(first), "_t"):
		disguise(t, first) // The grammars take size_t and the like for keywords.
	case t.WordAt(first) == "throw" && end > first+1:
		t.Blank(first, first+1)
	case isOperator:
		t.Blank(first, end)
		t.Replace(first, "0")
	case isSpelledAsType && (hasKeyword || t.IsAnyOf(end-1, "*&")):
		hasName := false
		for i := first; i < end; i++ {
			if isTypeKeyword(t.WordAt(i)) || t.IsAnyOf(i, "*&") {
				t.Blank(i, i+1)
			} else {
				hasName = true
			}
		}
		if !hasName {
			t.Replace(first, "0")
		}
	case startsDeclaration(t, first) && t.ClassAt(first+2) == '=':
		t.Blank(first, first+1)
	case isHiddenArgument(t.WordAt(first)) && endsOperand(t, first+1):
		t.Blank(first, first+1)
	case end > first+1 && endsOperand(t, end-2) && t.WordAt(end-1) != "" && roleOf(t.WordAt(end-1)) == plainWord:
		t.Blank(end-1, end)
	default:
		joinStringParts(t, first)
	}
}

// isHiddenArgument reports whether a word may be a macro that stands for an argument and its comma, or for nothing.
func isHiddenArgument(word string) bool { return LooksLikeMacro(word) || strings.HasSuffix(word, "_") }

// endsOperand reports whether token i is a name after which only an operator can follow.
func endsOperand(t *scan.Text, i int) bool {
	word := t.WordAt(i)
	return word != "" && roleOf(word) == plainWord && !beforeOperands.Has(word) && !isStringMacro(word)
}

// joinStringParts leaves one of a row of strings and macros, if the grammars would not read it as one string.
// That is the last macro with arguments, if there is one, since those may be code.
func joinStringParts(t *scan.Text, first int) {
	kept, keptEnd, hasString, end := first, first+1, false, first
	for ; t.ClassAt(end) == scan.Literal || isStringMacro(t.WordAt(end)); end++ {
		if t.ClassAt(end) == scan.Literal {
			hasString = true
		} else if t.ClassAt(end+1) == '(' {
			kept, keptEnd = end, t.GroupEnd(end+1)
			end = keptEnd - 1
		}
	}
	if t.IsAnyOf(end, ",);") && (keptEnd > kept+1 || !hasString) {
		t.Blank(first, kept)
		t.Blank(keptEnd, end)
	}
}

// disguise makes a name of the keyword at i. Facts still have the text of the source.
func disguise(t *scan.Text, i int) { t.Bytes[t.Tokens[i].End-1] = '_' }

func isStringMacro(word string) bool {
	return LooksLikeMacro(word) || word == "_T" || strings.HasPrefix(word, "PRI") || strings.HasPrefix(word, "SCN")
}

func startsDeclaration(t *scan.Text, i int) bool {
	isOperator := infer.Words("new delete throw not compl co_await co_yield sizeof").Has(t.WordAt(i))
	return !isOperator && roleOf(t.WordAt(i)) != otherKeyword && startsTypeAndName(t, i) &&
		!infer.Words("and or xor bitand bitor not_eq").Has(t.WordAt(i+1))
}

// unwrapStatement turns the macro at i, if its first argument is a statement, into that statement and the others.
func unwrapStatement(t *scan.Text, i int) bool {
	closer := t.GroupEnd(i+1) - 1
	typeName := i + 2
	for t.ClassAt(typeName+1) == ':' && t.ClassAt(typeName+2) == ':' {
		typeName += 3
	}
	isStatement := infer.Words("for while if do switch return").Has(t.WordAt(i+2)) ||
		startsDeclaration(t, typeName) && t.IsAnyOf(typeName+2, "({")
	if !isStatement || t.ClassAt(closer) != ')' || t.ClassAt(closer+1) != ';' {
		return false
	}
	eachArgument(t, i+1, func(_, end int) { t.Replace(end, ";") })
	t.Blank(i, i+2)
	return true
}

func isTypeKeyword(word string) bool {
	role := roleOf(word)
	return role == primitiveWord || role == tagWord || word == "const" || word == "volatile"
}

// blankValues removes from the parentheses at i all arguments but the names, so that they pass for parameters.
func blankValues(t *scan.Text, i int) {
	hasName := false
	eachArgument(t, i, func(first, end int) {
		switch isName := end == first+1 && t.WordAt(first) != ""; {
		case isName && !hasName:
			t.Blank(i+1, first)
			hasName = true
		case !isName && hasName:
			t.Blank(first-1, end)
		}
	})
	if !hasName {
		t.Blank(i+1, t.GroupEnd(i)-1)
	}
}

// hasValue reports whether some argument in the parentheses at i cannot be a parameter.
func hasValue(t *scan.Text, i int) (found bool) {
	eachArgument(t, i, func(first, _ int) {
		isCall := t.WordAt(first) != "" && t.ClassAt(first+1) == '(' && !t.IsAnyOf(first+2, "*&^")
		found = found || isCall || t.WordAt(first) == "" && !t.IsAnyOf(first, ".:[") || t.IsAnyOf(first+1, "|+-")
	})
	return found
}

// BlankStringMacros hides the macros that stand for a part of a string, as in "%" PRIx64.
func BlankStringMacros(t *scan.Text, i int) {
	isString := func(at int) bool { return t.ClassAt(at) == scan.Literal && t.Source[t.Tokens[at].Start] == '"' }
	isPart := func(at int) bool { return isStringMacro(t.WordAt(at)) && t.ClassAt(at+1) != '(' }
	if !isString(i) || t.WordAt(i-1) == "extern" {
		return
	}
	for next := i + 1; isPart(next); next++ {
		t.Blank(next, next+1)
	}
	for before := i - 1; isPart(before) && !t.IsBlanked(before); before-- {
		t.Blank(before, before+1)
	}
}
