package objc

import (
	"strings"

	"codetree/internal/code/scan"
)

// ownsHeader reports whether a header holds what neither C nor C++ would.
func ownsHeader(source string) bool {
	if !strings.Contains(source, "@") && !strings.Contains(source, "NS_") && !strings.Contains(source, "#import") {
		return false
	}
	t := scan.Text{Source: source, Tokens: scan.Tokens(source, false)}
	for i, token := range t.Tokens {
		isKeyword := token.Class == '@' && t.WordAt(i+1) != ""
		isImport := token.Class == scan.Directive && strings.HasPrefix(token.In(source), "#import")
		if isKeyword || isImport || strings.HasPrefix(t.WordAt(i), "NS_") {
			return true
		}
	}
	return false
}

func definesClass(source string) bool { return strings.Contains(source, "@implementation") }
