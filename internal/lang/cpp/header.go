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
	next := t.ClassAt(i + 1)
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
		followsParameters := t.ClassAt(i-1) == ')' && (next == ';' || next == '{')
		return followsParameters || next == scan.Word && t.ClassAt(i+2) == '&'
	case "struct":
		return next == scan.Word && t.ClassAt(i+2) == ':'
	}
	// C has "::" too, in attributes such as [[gnu::pure]].
	isQualifier := strings.HasPrefix(t.Source[t.Tokens[i].End:], "::") && t.ClassAt(i+3) == scan.Word
	return isQualifier && t.ClassAt(i-1) != '['
}
