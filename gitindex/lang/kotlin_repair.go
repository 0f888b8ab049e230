package lang

import "strings"

// blankKotlin removes syntax that is newer than the grammar, or that it misreads.
func blankKotlin(text []byte) {
	t := tokenize(text, true)
	// These index the tokens after the latest top-level braces and annotation.
	bodyEnd, annotationEnd := 0, -1
	for i, token := range t.tokens {
		switch word := t.wordAt(i); {
		case t.isBlanked(i):
		case token.class == '{' && i >= bodyEnd:
			bodyEnd = groupEnd(t.tokens, i)
		case token.class == '@' && i >= bodyEnd:
			if t.wordAt(i-2) == "class" && t.source[token.start-1] == '\n' && t.wordAt(i+2) != "constructor" {
				// Otherwise "class A" without a body, and what follows, may be read as an infix call.
				t.endStatement(i)
			}
			// At the top level, arguments may be read as an annotated expression that swallows the declaration.
			annotationEnd = i + 2
			if classAt(t.tokens, i+2) == '(' && t.tokens[i+1].end == t.tokens[i+2].start {
				annotationEnd = groupEnd(t.tokens, i+2)
				t.blank(i+2, annotationEnd)
			}
		case token.class == '=' && classAt(t.tokens, i+1) != '=' && classAt(t.tokens, i-2) == '.' && classAt(t.tokens, i-3) == ')':
			// The grammar cannot assign to f().x.
			t.replace(i, "+")
		case word == "fun" && t.wordAt(i+1) == "interface":
			t.blank(i, i+1)
		case (word == "class" || word == "object") && classAt(t.tokens, i-1) != ':' && t.wordAt(i-1) != "companion":
			blankKotlinHeader(&t, i+1)
		case token.class == '<' && strings.HasSuffix(t.source[:token.start], ".."):
			t.blank(i, i+1)
		case i == annotationEnd && word != "" && word != "enum" && t.wordAt(i+1) == "class":
			// "open class A" after an annotation looks like an infix call, unless the modifier is an annotation too.
			text[token.start] = '@'
		case word == "as" && i > 0 && t.startsLine(i):
			t.joinLines(i)
		case token.class == cLiteral && strings.HasPrefix(token.in(t.source), "0b"):
			t.replace(i, "0")
		case token.class == '.' && classAt(t.tokens, i+2) == '.' && classAt(t.tokens, i+3) == '(' && t.wordAt(i+1) != "":
			// The receiver of a function type may not have dots.
			text[token.start] = '_'
		case (word == "in" || word == "is") && t.startsLine(i) && i > 0 && strings.IndexByte("{,(", t.tokens[i-1].class) < 0 && ktStartsEntry(&t, i):
			t.endStatement(i)
		case isKtSoftKeyword(word) && strings.IndexByte(".=(),", classAt(t.tokens, i+1)) >= 0:
			text[token.start] = 'x'
		}
	}
}

// ktStartsEntry reports whether the line from token i is an entry of "when".
func ktStartsEntry(t *tokenText, i int) bool {
	start := int(t.tokens[i].start)
	return strings.Contains(t.source[start:indexFrom(t.source, start, "\n")], "->")
}

// isKtSoftKeyword reports whether a word can name a variable, although the grammar reads a keyword in it.
func isKtSoftKeyword(word string) bool {
	switch word {
	case "open", "operator", "annotation", "infix", "inline", "external", "internal", "sealed", "final", "abstract", "enum", "const":
		return true
	}
	return len(word) > 2 && strings.HasPrefix(word, "in") && (isDigit(word[2]) || word[2] == '_')
}

// blankKotlinHeader removes the "by delegate" before a class's body, which the grammar takes for a
// call with a lambda, and joins a primary constructor on a line of its own to the class.
func blankKotlinHeader(t *tokenText, i int) {
	delegate, name := 0, i
	for steps := 0; i < len(t.tokens) && steps < maxLookahead; i, steps = i+1, steps+1 {
		switch word := t.wordAt(i); {
		case t.tokens[i].class == '(':
			i = groupEnd(t.tokens, i) - 1
		case t.tokens[i].class == '{' && delegate > 0:
			t.blank(delegate, i)
			return
		case t.tokens[i].class == ',':
			delegate = 0
		case word == "constructor":
			for ; name < i; name++ {
				t.joinLines(name + 1)
			}
		case word == "by":
			delegate = i
		case t.tokens[i].class == '{' || t.tokens[i].class == '}' || word == "fun" || word == "val" || word == "var" || word == "class":
			return
		}
	}
}
