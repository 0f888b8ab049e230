package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"codetree/query"
)

// checkSeeded runs a property on fixed inputs, unless -rapid.seed or -rapid.checks ask for others.
func checkSeeded(t *testing.T, checks int, property func(*rapid.T)) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": fmt.Sprint(checks)} {
		if f := flag.Lookup(name); !given[name] {
			must(t, f.Value.Set(value))
			defer func() { must(t, f.Value.Set(f.DefValue)) }()
		}
	}
	rapid.Check(t, property)
}

// answers asks one question of each sort, and gives the results as text.
func answers(t *testing.T, e *query.Engine, rev string) string {
	var all strings.Builder
	note := func(result any, err error) {
		encoded, _ := json.Marshal(result)
		fmt.Fprintf(&all, "%s %v\n", encoded, err)
	}
	ctx := t.Context()
	note(e.Files(ctx, query.FilesRequest{Rev: rev}))
	for _, req := range []query.SearchRequest{
		{}, {Query: "load config"}, {Query: "parse"}, {Query: "conf", Mode: query.Exact},
		{Query: "saveUsr", Mode: query.Fuzzy},
	} {
		req.Rev = rev
		note(e.Search(ctx, req))
	}
	note(e.Grep(ctx, query.GrepRequest{Rev: rev, Pattern: `(load|save)\w+\(`}))
	note(e.ReadSymbol(ctx, query.SymbolRequest{Rev: rev, Symbol: "loadConfig"}))
	note(e.References(ctx, query.ReferencesRequest{Rev: rev, Symbol: "saveUser"}))
	note(e.Structure(ctx, query.StructureRequest{Rev: rev}))
	note(e.Summary(ctx, rev))
	return all.String()
}

// emptyStoreAnswers gives the worktree's answers from a store that has seen nothing.
func emptyStoreAnswers(t *testing.T, dir string) string {
	t.Setenv("CODETREE_DIR", t.TempDir())
	defer t.Setenv("CODETREE_DIR", "")
	e, err := query.Open(dir, query.Options{})
	must(t, err)
	defer e.Close()
	return answers(t, e, "")
}

var (
	somePath = rapid.SampledFrom([]string{
		"a.go", "b.go", "c.py", "d", "d/e.go", "d/f/g.py", "h/e.go", "h/notes.txt", "dist/i.py",
	})
	someName = rapid.SampledFrom([]string{"loadConfig", "parseConfig", "saveUser", "loadUser", "parse"})
)

func drawSource(t *rapid.T, path string) string {
	source, form := "package p\n", "// %[1]s is for %[2]s.\nfunc %[1]s() { %[2]s() }\n"
	if strings.HasSuffix(path, ".py") {
		source, form = "", "def %s():\n    %s()\n"
	}
	for range rapid.IntRange(0, 3).Draw(t, "functions") {
		source += fmt.Sprintf(form, someName.Draw(t, "name"), someName.Draw(t, "callee"))
	}
	return source
}

func TestAnswersEqualAnEmptyStores(t *testing.T) {
	isolate(t)
	checkSeeded(t, 4, func(rt *rapid.T) {
		p := newProject(rt, t.TempDir())
		commits := []string{p.git("rev-parse", "HEAD")}
		e, err := query.Open(p.dir, query.Options{Watch: true})
		must(rt, err)
		defer func() { must(rt, e.Close()) }()
		edit := func(rt *rapid.T) {
			for _, path := range rapid.SliceOfN(somePath, 1, 3).Draw(rt, "paths") {
				p.write(path, drawSource(rt, path))
			}
		}
		existing := func(rt *rapid.T) string {
			path := filepath.Join(p.dir, rapid.OneOf(somePath, rapid.Just("h")).Draw(rt, "existing"))
			if _, err := os.Stat(path); err != nil {
				rt.Skip()
			}
			return path
		}
		rt.Repeat(map[string]func(*rapid.T){
			"edit": edit, "edit again": edit,
			"delete": func(rt *rapid.T) { must(rt, os.RemoveAll(existing(rt))) },
			"rename": func(rt *rapid.T) {
				from, aside := existing(rt), filepath.Join(p.dir, "moving")
				to := rapid.OneOf(somePath, rapid.Just("h")).Draw(rt, "to")
				must(rt, os.Rename(from, aside))
				must(rt, os.RemoveAll(p.clear(to)))
				must(rt, os.Rename(aside, p.clear(to)))
			},
			"ignore": func(rt *rapid.T) {
				p.write(".gitignore", rapid.SampledFrom([]string{"", "d/\n", "*.py\n!c.py\n"}).Draw(rt, "rules"))
			},
			"commit": func(*rapid.T) {
				p.git("add", "-A")
				p.git("commit", "-q", "--allow-empty", "-m", "next")
				commits = append(commits, p.git("rev-parse", "HEAD"))
			},
			"checkout": func(rt *rapid.T) {
				commit := commits[rapid.IntRange(0, len(commits)-1).Draw(rt, "commit")]
				before := answers(t, e, commit)
				p.git("checkout", "-q", "-f", commit)
				p.git("clean", "-qfdx")
				if after := answers(t, e, ""); before != after {
					rt.Fatalf("the revision gave\n%s\nand its checkout\n%s", before, after)
				}
			},
			"restart": func(rt *rapid.T) {
				must(rt, e.Close())
				e, err = query.Open(p.dir, query.Options{Watch: rapid.Bool().Draw(rt, "watch")})
				must(rt, err)
			},
			"": func(rt *rapid.T) {
				if got, want := answers(t, e, ""), emptyStoreAnswers(t, p.dir); got != want {
					rt.Fatalf("the used store gave\n%s\nand an empty one\n%s", got, want)
				}
			},
		})
	})
}

func TestIndexedSearchEqualsAPlainScan(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	e, err := query.Open(p.dir, query.Options{Watch: true})
	must(t, err)
	defer e.Close()
	piece := rapid.SampledFrom([]string{"foo", "Foo", "bar", "baz", "é", "É", "k", "K", " ", "(", "42", "_"})
	atom := rapid.OneOf(rapid.Map(piece, regexp.QuoteMeta), rapid.Map(piece, regexp.QuoteMeta),
		rapid.SampledFrom([]string{".", ".*", `\d+`, "[a-f]", "[^o]", "^", "$", "|", "(foo|baz)", "(bar)?", "o{2}"}))
	join := func(parts []string) string { return strings.Join(parts, "") }
	files := make([][]string, 4)

	checkSeeded(t, 150, func(rt *rapid.T) {
		changed := rapid.IntRange(0, len(files)-1).Draw(rt, "file")
		files[changed] = rapid.SliceOfN(rapid.Map(rapid.SliceOfN(piece, 0, 6), join), 1, 12).Draw(rt, "lines")
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(rt, "line end")
		p.write(fmt.Sprint(changed, ".txt"), strings.Join(files[changed], end)+end)
		req := query.GrepRequest{
			Pattern: join(rapid.SliceOfN(atom, 1, 4).Draw(rt, "pattern")), IgnoreCase: rapid.Bool().Draw(rt, "fold"),
		}

		plain, want := regexp.MustCompile(req.Pattern), []query.Line{}
		if req.IgnoreCase {
			plain = regexp.MustCompile("(?i)" + req.Pattern)
		}
		for file, lines := range files {
			for i, line := range lines {
				if plain.MatchString(line) {
					want = append(want, query.Line{Path: fmt.Sprint(file, ".txt"), Line: i + 1, Text: line})
				}
			}
		}
		got, err := e.Grep(t.Context(), req)
		must(rt, err)
		if fmt.Sprint(got.Results) != fmt.Sprint(want) || got.Total != len(want) {
			rt.Fatalf("got %v\nwant %v", got.Results, want)
		}
	})
}
