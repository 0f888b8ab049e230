package c

import (
	"strings"

	"codetree/internal/code/scan"
)

// blankTypeOperators hides the operands of the type specifiers that are newer than the grammars, such as typeof(x).
// The keyword is then read as the name of a type about which nothing is known.
func blankTypeOperators(t *scan.Text) {
	for i := range t.Tokens {
		if t.ClassAt(i) != '(' {
			continue
		}
		switch t.WordAt(i - 1) {
		case "typeof", "typeof_unqual", "__typeof__", "__typeof", "_BitInt":
			if t.WordAt(i-2) == "unsigned" || t.WordAt(i-2) == "signed" {
				t.Blank(i-1, i)
			}
			t.Blank(i, t.GroupEnd(i))
		}
	}
}

// replaceShortEscapes changes "\x1", which the grammars know only with two digits, to another escape.
func replaceShortEscapes(t *scan.Text) {
	for _, token := range t.Tokens {
		for i := token.Start; token.Class == scan.Literal && i+3 < token.End; i++ {
			if t.Source[i] == '\\' {
				i++
				if t.Source[i] == 'x' && strings.IndexByte("0123456789abcdefABCDEF", t.Source[i+2]) < 0 {
					t.Bytes[i] = 't'
				}
			}
		}
	}
}

// blankC also hides what C23 took from C++, and only that language's grammar has.
func blankC(text []byte) {
	BlankWith(text, func(t *scan.Text) {
		for i, token := range t.Tokens {
			switch {
			case token.Class == '=' && t.WordAt(i-2) == "auto" && t.WordAt(i-1) != "":
				t.Replace(i-2, "aut_")
			case token.Class == ':' && (t.WordAt(i-1) == "enum" || t.WordAt(i-2) == "enum"):
				if end := t.Find(i, "{;,"); t.ClassAt(end) == '{' {
					t.Blank(i, end)
				}
			case token.Class == '[' && t.ClassAt(i+1) == '[' && !t.IsBlanked(i):
				t.Blank(i, t.GroupEnd(i))
			}
		}
	})
}

// isInferred reports whether a word stands where a type would, for one that follows from an expression.
func isInferred(word string) bool {
	return word == "auto" || strings.HasPrefix(strings.TrimPrefix(word, "__"), "typeof")
}
