package cpp

import (
	"strings"

	"codetree/internal/code/scan"
)

// ownsHeader reports whether a header holds syntax that C lacks.
func ownsHeader(source string) bool {
	t := scan.Text{Source: source, Tokens: scan.Tokens(source, false)}
	for i := range t.Tokens {
		if startsCPP(&t, i) {
			return true
		}
	}
	return false
}

func startsCPP(t *scan.Text, i int) bool {
	next := scan.ClassAt(t.Tokens, i+1)
	switch t.WordAt(i) {
	case "":
		return false
	case "class", "using", "virtual", "explicit":
		return next == scan.Word
	case "namespace":
		return next == scan.Word || next == '{'
	case "template":
		return next == '<'
	case "public", "private", "protected":
		return next == ':'
	case "const":
		return scan.ClassAt(t.Tokens, i-1) == ')' && (next == ';' || next == '{') || next == scan.Word && scan.ClassAt(t.Tokens, i+2) == '&'
	case "struct":
		return next == scan.Word && scan.ClassAt(t.Tokens, i+2) == ':'
	}
	return strings.HasPrefix(t.Source[t.Tokens[i].End:], "::") && scan.ClassAt(t.Tokens, i+3) == scan.Word && scan.ClassAt(t.Tokens, i-1) != '['
}
