package swift

import (
	"strings"

	"codetree/internal/code/scan"
)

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
			case "", "available", "unavailable", "selector", "keyPath", "colorLiteral", "imageLiteral", "fileLiteral", "sourceLocation":
			default:
				// Without its mark, a macro is a call.
				for end := int(token.Start); end < int(token.End); end = scan.IndexFrom(t.Source[:token.End], end+1, "#") {
					if scan.WordEnd(t.Source, end+1) > end+1 {
						text[end] = ' '
					}
				}
			}
		case (word == "nonisolated" || word == "throws") && strings.HasPrefix(t.Source[token.End:], "("):
			t.Blank(i+1, scan.GroupEnd(t.Tokens, i+1))
		case (word == "consuming" || word == "borrowing" || word == "sending" || word == "isolated" || word == "consume" || word == "package") &&
			(t.WordAt(i+1) != "" || scan.ClassAt(t.Tokens, i+1) == '@') && t.WordAt(i+1) != "in" && !t.StartsLine(i+1) && scan.ClassAt(t.Tokens, i+2) != ':' && scan.ClassAt(t.Tokens, i-1) != '.',
			token.Class == '~' && (t.WordAt(i+1) == "Copyable" || t.WordAt(i+1) == "Escapable"):
			t.Blank(i, i+1)
		}
	}
}
