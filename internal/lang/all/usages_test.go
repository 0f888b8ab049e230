package all

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/resolve"
	"codetree/internal/lang/langtest"
)

// The archives in a language's testdata/usages folder are marked like those in testdata/references, but for usages.
// ":write" follows the name where the line writes. Only the symbols that some line names are asked about.
func TestMarkedUsages(t *testing.T) {
	paths, err := filepath.Glob("../*/testdata/usages/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.ReplaceAll(filepath.ToSlash(path)[len("../"):], "/testdata/usages", ""), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			p := markedProject{langtest.NewProject(archive.Files, Extract)}
			missing := p.expected()
			for _, mark := range p.usages(t, missing) {
				if !missing[mark] {
					t.Errorf("unexpected: %s", mark)
				}
				delete(missing, mark)
			}
			for _, mark := range slices.Sorted(maps.Keys(missing)) {
				t.Errorf("missing: %s", mark)
			}
		})
	}
}

// usages gives the marks that the symbols named in expected should have.
func (p markedProject) usages(t *testing.T, expected map[string]bool) (marks []string) {
	named := map[string]bool{}
	for mark := range expected {
		named[strings.TrimSuffix(mark[strings.LastIndex(mark, " ")+1:], ":write")] = true
	}
	r := resolve.NewPool(p.Project, Rulebooks{}).Resolver(t.Context())
	for _, s := range p.symbols() {
		if !named[p.nameOf(s)] {
			continue
		}
		sites, err := r.Usages(s)
		if err != nil {
			t.Fatal(err)
		}
		for _, site := range sites {
			arrow, name := "?>", p.nameOf(s)
			if site.Resolved {
				arrow = "=>"
			}
			if site.Writes {
				name += ":write"
			}
			marks = append(marks, fmt.Sprintf("%s:%d %s %s", site.Path, site.Line, arrow, name))
		}
	}
	return marks
}
