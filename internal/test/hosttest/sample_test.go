//go:build realhosts

package hosttest

import (
	"fmt"
	"strings"
	"testing"
)

const (
	searchHit       = "shop.go::Price7#function"
	guidanceHeading = "Finding and reading code"
	// shopLine is in shop.go, far from every edit, so it arrives only with the full text.
	shopLine   = "return amount * 1050"
	hiddenText = "the-vault-combination"
)

var searchInput = object{"query": "Price7", "mode": "exact"}

func sampleFiles() map[string]string {
	return map[string]string{
		"shop.go":               goFile("Price", 80),
		"tables.go":             goFile("Rate", 3000),
		"private/vault.go":      "package private\n\nfunc OpenVault() string { return \"" + hiddenText + "\" }\n",
		".claude/settings.json": toJSON(object{"permissions": object{"deny": []string{"Read(./private/**)"}}}) + "\n",
	}
}

func goFile(prefix string, functions int) string {
	source := []string{"package shop\n"}
	for i := range functions {
		source = append(source,
			fmt.Sprintf("// %s%d applies one tariff to an amount in cents.\nfunc %[1]s%[2]d(amount int) int "+
				"{\n\treturn amount * %d\n}\n", prefix, i, 1000+i))
	}
	return strings.Join(source, "\n")
}

func contains(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q; it ends:\n%s", what, want, text[max(0, len(text)-1500):])
		}
	}
}

func lacks(t *testing.T, what, text, unwanted string) {
	t.Helper()
	if at := strings.Index(text, unwanted); at >= 0 {
		t.Errorf("%s holds %q:\n%s", what, unwanted, text[max(0, at-500):min(len(text), at+500)])
	}
}
