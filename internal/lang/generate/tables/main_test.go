package main

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"

	"codetree/internal/lang"
	"codetree/internal/lang/all"
)

var module = os.DirFS("../../../..")

func TestGeneratedFilesAreUpToDate(t *testing.T) {
	files, err := generate(module, all.Languages)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		got, err := fs.ReadFile(module, path)
		if diff := udiff.Unified(path, "generated", string(got), string(want)); err != nil || diff != "" {
			t.Errorf("%s is out of date: run go generate ./internal/lang\n%s", path, diff)
		}
	}
}

// changed is the module with one file replaced.
type changed struct {
	fs.FS
	file fstest.MapFS
}

func (c changed) Open(name string) (fs.File, error) {
	if c.file[name] != nil {
		return c.file.Open(name)
	}
	return c.FS.Open(name)
}

// fewLanguages is a module in which a search for descriptors finds only some, so that the others are not parsed.
type fewLanguages struct {
	fs.FS
	descriptors []string
}

//nolint:unparam // It is fs.GlobFS.
func (f fewLanguages) Glob(string) ([]string, error) { return f.descriptors, nil }

func TestARecipeChangesWithWhatShapesItsFacts(t *testing.T) {
	// A few languages show it as well as all, in a tenth of the time.
	var languages []*lang.Language
	var descriptors []string
	for _, name := range []string{"c", "cpp", "lua", "luau", "objc", "ruby", "rust", "zig"} {
		languages = append(languages, all.Named(name))
		descriptors = append(descriptors, "internal/lang/"+name+"/language.go")
	}
	before, err := dialectsOf(fewLanguages{module, descriptors}, languages)
	if err != nil {
		t.Fatal(err)
	}
	const every = "every dialect"
	for _, c := range []struct{ file, old, new, want string }{
		{"internal/lang/ruby/extract.go", `"simple_symbol"`, `"symbol"`, "ruby shebang"},
		{"internal/lang/lua/extract.go", `"identifier"`, `"name"`, "lua luau shebang"},
		{"internal/lang/luau/repair.go", `"declare "`, `"define "`, "lua luau shebang"},
		{"internal/lang/cpp/classes.go", `"operator_name"`, `"operator"`, "cpp header objc"},
		{"go.mod", "go-sitter-forest/zig v", "go-sitter-forest/zig v9", "zig"},
		{"internal/code/kit/text.go", "maxSignatureBytes = 400", "maxSignatureBytes = 401", every},
		{"internal/code/facts/codec.go", "w.String(o.Package)", "", every},
		{"internal/code/syntax/flatten.c", "below.nesting++", "below.nesting--", every},
		{"internal/code/syntax/flatten.c", "// Piece is", "// A piece is", ""},
		{"internal/lang/ruby/extract.go", "kit.Expr {\n", "kit.Expr { // A remark.\n\n", ""},
		{"internal/lang/ruby/language.go", `"_spec"`, `"_check"`, ""},
		{"internal/lang/rust/extract_test.go", "Point", "Line", ""},
	} {
		text, err := fs.ReadFile(module, c.file)
		if err != nil || !strings.Contains(string(text), c.old) {
			t.Fatalf("%s lacks %q: %v", c.file, c.old, err)
		}
		edited := fstest.MapFS{c.file: {Data: []byte(strings.Replace(string(text), c.old, c.new, 1))}}
		after, err := dialectsOf(fewLanguages{changed{module, edited}, descriptors}, languages)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for i, d := range after {
			if d.recipe != before[i].recipe {
				names = append(names, d.name)
			}
		}
		got := strings.Join(names, " ")
		if len(names) == len(after) {
			got = every
		}
		if got != c.want {
			t.Errorf("%q in %s changes the recipes of %q, want %q", c.new, c.file, got, c.want)
		}
	}
}

func TestTwoDialectsMayNotTakeOneExtension(t *testing.T) {
	rival := *all.Named("ruby")
	rival.Dialects = []lang.Dialect{{Name: "rival", Extensions: []string{".go"}, Reader: rival.Dialects[0].Reader}}
	_, err := dialectsOf(module, []*lang.Language{all.Named("go"), &rival})
	if err == nil || !strings.Contains(err.Error(), `go and rival both take ".go"`) {
		t.Errorf("got %v", err)
	}
}
