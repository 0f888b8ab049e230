package structure

import (
	"os"
	"path"
	"strings"
	"testing"
)

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range productPackages(t) {
		folder := strings.TrimPrefix(p.PkgPath, "codetree/")
		_, err := os.Stat(path.Join("../../..", folder, "language.go"))
		isLanguage := err == nil && path.Dir(folder) == "internal/lang"
		hasItsOwnPage := isLanguage || isUnder(folder, "bench")
		isNamed := strings.Contains(string(page), "`"+path.Base(folder)+"`") ||
			strings.Contains(string(page), "`"+folder+"`")
		if !isNamed && !hasItsOwnPage {
			t.Errorf("docs/architecture.md does not name %s", folder)
		}
	}
}
