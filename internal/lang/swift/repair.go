package swift

import (
	"strings"

	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// repair hides what is too rare to look for in a file that parses.
var repair = kit.InTurn(scan.Rewriter(
	scan.Rewrite{Pattern: `(nonisolated)\s+(?:\w+\s+)?(?:struct|class|enum|protocol|extension)\b`},
	// Integers as generic parameters and arguments.
	scan.Rewrite{Pattern: `[<,]\s*(let)\s+\w+\s*:[^\n(){}=]*>`},
	scan.Rewrite{Pattern: `\b[A-Z]\w*<(\d+)\s*[,>]`, With: "_"},
	scan.Rewrite{Pattern: `\[(\w+\s+of)\s`},
	// A comma that ends a list.
	scan.Rewrite{Pattern: `(,)\s*\)`},
	scan.Rewrite{Pattern: `(?m)(?:^|[=(,]|\b(?:return|try|await|for|if))\s*\b(unsafe) +\w`},
	scan.Rewrite{Pattern: `\bdo\s+(throws(?:\([^()]*\))?)`},
	scan.Rewrite{Pattern: `\bin\s+(repeat\s+each)\s`},
), blank, joinRawNames)

// joinRawNames makes one word of each name in backticks that has spaces or punctuation.
func joinRawNames(text []byte) {
	const keyword = "func `"
	source := string(text)
	for at := scan.IndexFrom(source, 0, keyword); at < len(source); at = scan.IndexFrom(source, at+1, keyword) {
		for i := at + len(keyword); i < len(text) && text[i] != '`' && text[i] != '\n'; i++ {
			text[i] = 'x'
		}
	}
}

// blank removes conditional lines, and syntax that is newer than the grammar.
func blank(text []byte) {
	t := scan.Tokenize(text, true)
	defer t.EndInBrace()
	for i, token := range t.Tokens {
		switch word := t.WordAt(i); {
		case t.IsBlanked(i):
		case token.Class == scan.Directive || token.Class == '#':
			switch name, _ := scan.DirectiveName(t.Source[token.Start:]); name {
			case "if", "elseif", "else", "endif", "warning", "error":
				t.Blank(i, i+1)
			case "", "available", "unavailable", "selector", "keyPath", "colorLiteral", "imageLiteral", "fileLiteral",
				"sourceLocation":
			default:
				unmarkMacros(&t, token)
			}
		case (word == "nonisolated" || word == "throws") && strings.HasPrefix(t.Source[token.End:], "("):
			t.Blank(i+1, t.GroupEnd(i+1))
		case isNewerModifier(&t, i),
			token.Class == '~' && (t.WordAt(i+1) == "Copyable" || t.WordAt(i+1) == "Escapable"):
			t.Blank(i, i+1)
		}
	}
}

// unmarkMacros blanks the "#" of each macro in a token. Without its mark, a macro is a call.
func unmarkMacros(t *scan.Text, token scan.Token) {
	for mark := int(token.Start); mark < int(token.End); mark = scan.IndexFrom(t.Source[:token.End], mark+1, "#") {
		if scan.WordEnd(t.Source, mark+1) > mark+1 {
			t.Bytes[mark] = ' '
		}
	}
}

// isNewerModifier reports whether token i is a modifier that the grammar lacks, and not a name that is spelled so.
func isNewerModifier(t *scan.Text, i int) bool {
	switch t.WordAt(i) {
	case "consuming", "borrowing", "sending", "isolated", "consume", "package":
	default:
		return false
	}
	modifiesNext := (t.WordAt(i+1) != "" || t.ClassAt(i+1) == '@') && t.WordAt(i+1) != "in" && !t.StartsLine(i+1)
	isLabelOrMember := t.ClassAt(i+2) == ':' || t.ClassAt(i-1) == '.'
	return modifiesNext && !isLabelOrMember
}
