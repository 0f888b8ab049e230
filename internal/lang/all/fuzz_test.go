package all

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/facts"
	"codetree/internal/code/manifest"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/langtest"
	"codetree/internal/lang/table"
)

// seedBytes keeps an input small enough to be read thousands of times a second.
const seedBytes = 2000

func FuzzScanners(f *testing.F)   { fuzzExtraction(f, true) }
func FuzzExtractors(f *testing.F) { fuzzExtraction(f, false) }

// fuzzExtraction starts from the fixtures that are read without a grammar, in whole or in part, or from the others.
func fuzzExtraction(f *testing.F, scanned bool) {
	var names []string
	for _, fixture := range langtest.Fixtures(f) {
		dialect := cmp.Or(table.OnDemandDialectOf(fixture.Name), table.DialectOf(fixture.Name))
		_, reader := ReaderOf(dialect, string(fixture.Text))
		if reader != nil && scanned == (reader.Scan != nil || reader.Split != nil) {
			f.Add(uint8(len(names)), fixture.Text[:min(len(fixture.Text), seedBytes)])
			names = append(names, fixture.Name)
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, saved []byte) {
		name := names[int(choice)%len(names)]
		dialect := cmp.Or(table.OnDemandDialectOf(name), table.DialectOf(name))
		text := Text(dialect, saved).Bytes
		outline, uses := Extract(dialect, text)
		if stored, err := facts.DecodeOutline(outline.Encode()); err != nil || !reflect.DeepEqual(stored, outline) {
			t.Fatalf("%s: the outline changed in storage: %v", name, err)
		}
		if stored, err := facts.DecodeUses(uses.Encode()); err != nil || !reflect.DeepEqual(stored, uses) {
			t.Fatalf("%s: the uses changed in storage: %v", name, err)
		}
		lines := strings.Split(string(text), "\n")
		for _, s := range outline.Symbols {
			inText := s.Start.Line >= 1 && int(s.End.Line) <= len(lines) && !isBefore(s.End, s.Start)
			if !inText || int(s.End.Column) > len(lines[s.End.Line-1]) {
				t.Fatalf("%s: %s is at %v-%v, outside the text", name, s.ID(""), s.Start, s.End)
			}
		}
	})
}

// FuzzReferences changes one file of a small project, which may be a manifest, and asks about all of it.
func FuzzReferences(f *testing.F) {
	paths, _ := filepath.Glob(filepath.Join(langtest.Root(f), "*", "testdata", "references", "*.txtar"))
	var projects [][]txtar.File
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		if len(txtar.Format(archive)) <= 2*seedBytes {
			changed := len(projects) % len(archive.Files)
			f.Add(uint8(len(projects)), uint8(changed), archive.Files[changed].Data)
			projects = append(projects, archive.Files)
		}
	}
	f.Fuzz(func(t *testing.T, project, file uint8, saved []byte) {
		files := slices.Clone(projects[int(project)%len(projects)])
		changed := &files[int(file)%len(files)]
		changed.Data = Text(table.DialectOf(changed.Name), saved).Bytes
		p := markedProject{langtest.NewProject(files, Extract)}
		resolver := resolve.NewPool(p, Rulebooks{}).Resolver(t.Context())
		for _, symbol := range p.symbols() {
			answerOf(resolver.Usages(symbol))
			answerOf(resolver.Implementations(symbol))
		}
		for _, path := range p.Paths {
			answerOf(resolver.Importers(path))
		}
	})
}

func FuzzBuildFiles(f *testing.F) {
	formats := slices.Clone(manifest.SharedFormats)
	for _, l := range Languages {
		if l.Building != nil {
			formats = append(formats, l.Building.Formats...)
		}
	}
	for choice := range formats {
		for _, seed := range []string{
			`{"name": "a", "bin": {"a": "a.js"}, "exports": {".": ["./b.js"]}, "scripts": {"test": "jest"}}`,
			"[package]\nname = \"a\"\n[[bin]]\npath = \"a.rs\"\n[project.scripts]\na = \"a.b:c\"\n",
			"project(a DESCRIPTION \"b\")\nset(S a.c)\nadd_executable(a ${S})\nexecutable('a', ['a.c'])\n",
			"A = a.o b.o\nall: a\na: $(A)\n\tcc -o $@ $^\ntest: a\n",
			"<project><description>a</description><OutputType>Exe</OutputType></project>",
		} {
			f.Add(uint8(choice), []byte(seed))
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, text []byte) {
		format := formats[int(choice)%len(formats)]
		folder := func(file string) ([]byte, bool) { return text, len(file)%2 == 0 }
		if first, again := format.Read(text, folder), format.Read(text, folder); !reflect.DeepEqual(first, again) {
			t.Errorf("%s gave %+v, and then %+v", format.Name, first, again)
		}
		manifest.NPMDependencies(text)
		manifest.TOMLDependencies(text, func(key string) bool { return len(key)%2 == 0 })
	})
}
