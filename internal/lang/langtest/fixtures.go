// Package langtest gives tests the sample files of every language, and a way to print facts.
package langtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// GoldenSuffix follows a fixture's name in that of the file that holds its facts.
const GoldenSuffix = ".golden"

// Fixture is a source file in a language's testdata folder.
type Fixture struct {
	// Path is where it is on disk, and Name is its last part.
	Path, Name string
	Text       []byte
}

// Root is the folder internal/lang.
func Root(t testing.TB) string {
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, "internal", "lang")
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
}

// Fixtures lists the source files of every language. Archives and folders in testdata belong to other tests.
func Fixtures(t testing.TB) []Fixture {
	paths, err := filepath.Glob(filepath.Join(Root(t), "*", "testdata", "*"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no fixtures", err)
	}
	var fixtures []Fixture
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		if info.IsDir() || strings.HasSuffix(path, GoldenSuffix) || strings.HasSuffix(path, ".txtar") {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		fixtures = append(fixtures, Fixture{path, filepath.Base(path), text})
	}
	return fixtures
}

// EachFixture runs a subtest for every fixture.
func EachFixture(t *testing.T, run func(t *testing.T, f Fixture)) {
	for _, f := range Fixtures(t) {
		t.Run(f.Name, func(t *testing.T) { run(t, f) })
	}
}
