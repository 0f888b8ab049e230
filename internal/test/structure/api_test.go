package structure

import (
	"flag"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

var updateAPI = flag.Bool("update-api", false, "rewrite testdata/unreleased.txt")

const (
	// releasedFile lists what commit 07e56de exports. Lines are added at a release, and never removed.
	releasedFile   = "testdata/released.txt"
	unreleasedFile = "testdata/unreleased.txt"
)

func TestNothingReleasedIsLost(t *testing.T) {
	current := exportedAPI(t)
	for _, line := range readLines(t, releasedFile) {
		if !slices.Contains(current, line) {
			t.Errorf("lost or changed: %s", line)
		}
	}
}

// Each export becomes a promise, so it must show in a review.
func TestNewExportsAreListed(t *testing.T) {
	added := addedAPI(t)
	if *updateAPI {
		if err := os.WriteFile(unreleasedFile, []byte(strings.Join(append(added, ""), "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	listed := readLines(t, unreleasedFile)
	for _, line := range added {
		if !slices.Contains(listed, line) {
			t.Errorf("not listed (unexport it, or pass -update-api): %s", line)
		}
	}
	for _, line := range listed {
		if !slices.Contains(added, line) {
			t.Errorf("listed but gone (pass -update-api): %s", line)
		}
	}
}

var internalType = regexp.MustCompile(`internal/\w+\.\w+`)

func TestNoNewInternalTypeIsInAnExportedSignature(t *testing.T) {
	released := internalType.FindAllString(strings.Join(readLines(t, releasedFile), "\n"), -1)
	for _, line := range addedAPI(t) {
		if strings.HasPrefix(line, "internal/") {
			continue
		}
		for _, name := range internalType.FindAllString(line, -1) {
			if !slices.Contains(released, name) {
				t.Errorf("%s is exposed by %s", name, line)
			}
		}
	}
}

func addedAPI(t *testing.T) []string {
	released := readLines(t, releasedFile)
	return slices.DeleteFunc(exportedAPI(t), func(line string) bool { return slices.Contains(released, line) })
}

func readLines(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
}

var loadTypes = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		"codetree/cas/...", "codetree/cli/...", "codetree/diffing/...", "codetree/gitindex/...",
		"codetree/hooks/...", "codetree/mcp/...", "codetree/query/...")
})

// exportedAPI gives a sorted line for each thing that another module can use. That includes the
// fields and methods of the internal types which exported signatures lead to.
func exportedAPI(t *testing.T) []string {
	t.Helper()
	loaded, err := loadTypes()
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	api := listing{seen: map[*types.TypeName]bool{}}
	for _, p := range loaded {
		if isInternal(p.Types) {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				api.addObject(object)
			}
		}
	}
	slices.Sort(api.lines)
	return slices.Compact(api.lines)
}

func isInternal(p *types.Package) bool { return strings.Contains(p.Path(), "/internal/") }

func isOurs(p *types.Package) bool { return p != nil && strings.HasPrefix(p.Path(), "codetree/") }

// qualifier leaves out where an internal package is, since no other module can name it.
func qualifier(p *types.Package) string {
	if isOurs(p) && isInternal(p) {
		return "internal/" + p.Name()
	}
	return strings.TrimPrefix(p.Path(), "codetree/")
}
