package kotlin

import (
	"slices"
	"strings"

	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// repair hides what is too rare to look for in a file that parses.
var repair = kit.InTurn(scan.Rewriter(
	scan.Rewrite{Pattern: `(?:fun\s+(?:<[^()]*>\s*)?|\.)(suspend)\(`, With: "suspent"},
	scan.Rewrite{Pattern: `(?m)^\s*(context\([^()]*\))\s*(?:\n|\w)`},
	scan.Rewrite{Pattern: `(\$\$+)"`},
	// The guard of an entry of "when" reads as one more condition.
	scan.Rewrite{Pattern: `(?m)^\s*(else\s+if)\b[^\n{]*->`},
	scan.Rewrite{Pattern: `(?m)^\s*(?:!?is\s+|!?in\s+)?[\w.<>*?"]+\s+(if)\b[^\n{]*->`, With: ","},
	scan.Rewrite{Pattern: `@(all):`, With: "get"},
	// An explicit backing field reads as the property's value.
	scan.Rewrite{Pattern: `(?m)^\s*(?:\w+\s+)*val\s[^\n=]*\n\s*(field)\s*=`},
), blank)

// blank removes syntax that is newer than the grammar, or that it misreads.
func blank(text []byte) {
	t := scan.Tokenize(text, true)
	// These index the tokens after the latest top-level braces and annotation.
	bodyEnd, annotationEnd := 0, -1
	for i, token := range t.Tokens {
		switch word := t.WordAt(i); {
		case t.IsBlanked(i):
		case token.Class == '{' && i >= bodyEnd:
			bodyEnd = t.GroupEnd(i)
		case token.Class == '@' && i >= bodyEnd:
			if t.WordAt(i-2) == "class" && t.Source[token.Start-1] == '\n' && t.WordAt(i+2) != "constructor" {
				// Otherwise "class A" without a body, and what follows, may be read as an infix call.
				t.EndStatement(i)
			}
			// At the top level, arguments may be read as an annotated expression that swallows the declaration.
			annotationEnd = i + 2
			if t.ClassAt(i+2) == '(' && t.Tokens[i+1].End == t.Tokens[i+2].Start {
				annotationEnd = t.GroupEnd(i + 2)
				t.Blank(i+2, annotationEnd)
			}
		case token.Class == '=' && t.ClassAt(i+1) != '=' && t.ClassAt(i-2) == '.' && t.ClassAt(i-3) == ')':
			// The grammar cannot assign to f().x.
			t.Replace(i, "+")
		case word == "fun" && t.WordAt(i+1) == "interface":
			t.Blank(i, i+1)
		case (word == "class" || word == "object") && t.ClassAt(i-1) != ':' && t.WordAt(i-1) != "companion":
			blankHeader(&t, i+1)
		case token.Class == '<' && strings.HasSuffix(t.Source[:token.Start], ".."):
			t.Blank(i, i+1)
		case i == annotationEnd && word != "" && word != "enum" && t.WordAt(i+1) == "class":
			// "open class A" after an annotation looks like an infix call, unless the modifier is an annotation too.
			text[token.Start] = '@'
		case word == "as" && i > 0 && t.StartsLine(i):
			t.JoinLines(i)
		case token.Class == scan.Literal && strings.HasPrefix(token.In(t.Source), "0b"):
			t.Replace(i, "0")
		case token.Class == '.' && t.ClassAt(i+2) == '.' && t.ClassAt(i+3) == '(' && t.WordAt(i+1) != "":
			// The receiver of a function type may not have dots.
			text[token.Start] = '_'
		case (word == "in" || word == "is") && startsEntry(&t, i):
			t.EndStatement(i)
		case isSoftKeyword(word) && strings.IndexByte(".=(),", t.ClassAt(i+1)) >= 0:
			text[token.Start] = 'x'
		}
	}
}

// startsEntry reports whether the line from token i is an entry of "when" that follows another.
func startsEntry(t *scan.Text, i int) bool {
	if i == 0 || !t.StartsLine(i) || t.IsAnyOf(i-1, "{,(") {
		return false
	}
	start := int(t.Tokens[i].Start)
	return strings.Contains(t.Source[start:scan.IndexFrom(t.Source, start, "\n")], "->")
}

// isSoftKeyword reports whether a word can name a variable, although the grammar reads a keyword in it.
func isSoftKeyword(word string) bool {
	switch word {
	case "open", "operator", "annotation", "infix", "inline", "external", "internal", "sealed", "final", "abstract",
		"enum", "const":
		return true
	}
	return len(word) > 2 && strings.HasPrefix(word, "in") && (scan.IsDigit(word[2]) || word[2] == '_')
}

// blankHeader removes the "by delegate" before a class's body, which the grammar takes for a
// call with a lambda, and joins a primary constructor on a line of its own to the class.
func blankHeader(t *scan.Text, i int) {
	delegate, name := 0, i
	for steps := 0; i < len(t.Tokens) && steps < scan.MaxLookahead; i, steps = i+1, steps+1 {
		switch word := t.WordAt(i); {
		case t.Tokens[i].Class == '(':
			i = t.GroupEnd(i) - 1
		case t.Tokens[i].Class == '{' && delegate > 0:
			t.Blank(delegate, i)
			return
		case t.Tokens[i].Class == ',':
			delegate = 0
		case word == "constructor":
			for ; name < i; name++ {
				t.JoinLines(name + 1)
			}
		case word == "by":
			delegate = i
		case t.IsAnyOf(i, "{}") || slices.Contains([]string{"fun", "val", "var", "class"}, word):
			return
		}
	}
}
