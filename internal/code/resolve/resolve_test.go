package resolve_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/gitindex/lang"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
)

// Each file in testdata is a small project. A comment lists every symbol that its line calls:
// "=> Cart::Total" if resolved, "?> Cart::Total" if possible. A line without one must call none.
// "^> Pricer" says that the definition on the line implements Pricer, and "<> a/b.go" that the line
// imports that file. Where two files define a name, it is written with its path: a/b.go::Total.
var marker = regexp.MustCompile(`(=>|\?>|\^>|<>) ([\w./:$#~]+)`)

var commentStart = regexp.MustCompile(`(//|#|--) (=>|\?>|\^>|<>) `)

type project struct {
	paths    []string
	texts    map[string][]byte
	outlines map[string]*facts.Outline
	uses     map[string]*facts.Uses
	// loaded holds the paths whose facts were asked for, and broken fails to load.
	loaded map[string]bool
	broken string
	// onLoad, if set, runs before each outline is given.
	onLoad func(path string)
}

func newProject(files []txtar.File) *project {
	p := &project{texts: map[string][]byte{}, outlines: map[string]*facts.Outline{}, uses: map[string]*facts.Uses{}, loaded: map[string]bool{}}
	for _, f := range files {
		p.texts[f.Name] = f.Data
		p.outlines[f.Name], p.uses[f.Name] = lang.Extract(facts.DialectOf(f.Name), f.Data)
	}
	p.paths = slices.Sorted(maps.Keys(p.texts))
	return p
}

func (p *project) where(keep func(path string) bool) []string {
	return slices.DeleteFunc(slices.Clone(p.paths), func(path string) bool { return !keep(path) })
}

func (p *project) Has(path string) bool                  { return p.outlines[path] != nil }
func (p *project) Text(path string) ([]byte, error)      { return p.texts[path], nil }
func (p *project) Uses(path string) (*facts.Uses, error) { return p.uses[path], nil }

func (p *project) Under(prefix string) iter.Seq[string] {
	return slices.Values(p.where(func(path string) bool { return strings.HasPrefix(path, prefix) }))
}

func (p *project) Defining(name string) []string {
	return p.where(func(path string) bool {
		return slices.ContainsFunc(p.outlines[path].Symbols, func(s facts.Symbol) bool { return s.Name == name })
	})
}

func (p *project) Linking(name string) []string {
	return p.where(func(path string) bool {
		return slices.ContainsFunc(p.outlines[path].Symbols, func(s facts.Symbol) bool { return s.Name == name && s.Linkable() })
	})
}

func (p *project) Mentioning(name string) []string {
	return p.where(func(path string) (found bool) {
		p.uses[path].EachName(func(mentioned string, _ int) { found = found || mentioned == name })
		return found
	})
}

func (p *project) Outline(path string) (*facts.Outline, error) {
	if p.onLoad != nil {
		p.onLoad(path)
	}
	p.loaded[path] = true
	if path == p.broken {
		return nil, errors.New("unreadable")
	}
	return p.outlines[path], nil
}

func (p *project) symbols() (all []resolve.Symbol) {
	for _, path := range p.paths {
		for i := range p.outlines[path].Symbols {
			all = append(all, resolve.Symbol{Path: path, Index: i})
		}
	}
	return all
}

func (p *project) nameOf(s resolve.Symbol) string {
	symbol := p.outlines[s.Path].Symbols[s.Index]
	name := symbol.Qualified
	if slices.ContainsFunc(p.symbols(), func(other resolve.Symbol) bool {
		return other.Path != s.Path && p.outlines[other.Path].Symbols[other.Index].Qualified == name
	}) {
		name = s.Path + facts.Separator + name
	}
	if symbol.Ordinal > 1 {
		name += fmt.Sprint("~", symbol.Ordinal)
	}
	return name
}

func (p *project) expected() map[string]bool {
	expected := map[string]bool{}
	for _, path := range p.paths {
		for i, line := range strings.Split(string(p.texts[path]), "\n") {
			if start := commentStart.FindStringIndex(line); start != nil {
				for _, mark := range marker.FindAllString(line[start[0]:], -1) {
					expected[fmt.Sprintf("%s:%d %s", path, i+1, mark)] = true
				}
			}
		}
	}
	return expected
}

func must[T any](answer T, err error) T {
	if err != nil {
		panic(err)
	}
	return answer
}

func newResolver(p *project) *resolve.Resolver {
	return resolve.NewPool(p).Resolver(context.Background())
}

var arrows = map[bool]string{true: "=>", false: "?>"}

// found asks about every symbol, with the resolver that next gives.
func (p *project) found(symbols []resolve.Symbol, next func() *resolve.Resolver) map[string]bool {
	found := map[string]bool{}
	add := func(site resolve.Site, arrow, name string) {
		found[fmt.Sprintf("%s:%d %s %s", site.Path, site.Line, arrow, name)] = true
	}
	for _, s := range symbols {
		kind := p.outlines[s.Path].Symbols[s.Index].Kind
		if kind == facts.Impl {
			continue
		}
		for _, site := range must(next().Callers(s)) {
			add(site, arrows[site.Resolved], p.nameOf(s))
		}
		for _, site := range must(next().Implementations(s)) {
			add(site, "^>", p.nameOf(s))
		}
		// A resolved callee must be among the expected callers too.
		for _, edge := range must(next().Callees(s)) {
			if edge.Resolved {
				add(edge.Site, "=>", p.nameOf(edge.To))
			}
		}
	}
	for _, path := range p.paths {
		for _, site := range must(next().Importers(path)) {
			add(site, "<>", path)
		}
	}
	return found
}

func TestProjects(t *testing.T) {
	for _, name := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			p := newProject(must(txtar.ParseFile(name)).Files)
			expected, symbols := p.expected(), p.symbols()
			found := p.found(symbols, func() *resolve.Resolver { return newResolver(p) })
			for _, line := range slices.Sorted(maps.Keys(expected)) {
				if !found[line] {
					t.Error("missing:", line)
				}
			}
			for _, line := range slices.Sorted(maps.Keys(found)) {
				if !expected[line] {
					t.Error("unexpected:", line)
				}
			}
			slices.Reverse(symbols)
			shared := newResolver(p)
			if !maps.Equal(found, p.found(symbols, func() *resolve.Resolver { return shared })) {
				t.Error("earlier questions changed an answer")
			}
		})
	}
}

func goPackages(count int) *project {
	files := []txtar.File{{Name: "go.mod", Data: []byte("module m\n")}}
	for i := range count {
		files = append(files,
			txtar.File{Name: fmt.Sprintf("p%d/a.go", i), Data: fmt.Appendf(nil, "package p\ntype T struct{}\nfunc (T) M%d() {}\n", i)},
			txtar.File{Name: fmt.Sprintf("p%d/b.go", i), Data: fmt.Appendf(nil, "package p\nfunc f(t T) { t.M%d() }\n", i)})
	}
	return newProject(files)
}

func TestAQuestionLoadsOnlyWhatItNeeds(t *testing.T) {
	p := goPackages(20)
	sites := must(newResolver(p).Callers(resolve.Symbol{Path: "p7/a.go", Index: 1}))
	if loaded := slices.Sorted(maps.Keys(p.loaded)); len(sites) != 1 || !slices.Equal(loaded, []string{"p7/a.go", "p7/b.go"}) {
		t.Errorf("found %v after loading %v", sites, loaded)
	}
}

func TestAFailureIsReportedAndNotRemembered(t *testing.T) {
	p := goPackages(1)
	r, target := newResolver(p), resolve.Symbol{Path: "p0/a.go", Index: 1}
	p.broken = "p0/b.go"
	if _, err := r.Callers(target); err == nil {
		t.Error("an unreadable file went unreported")
	}
	p.broken = ""
	if sites := must(r.Callers(target)); len(sites) != 1 || !sites[0].Resolved {
		t.Errorf("after the failure: %v", sites)
	}
}

// Each type here is twice the size of the one before, or refers to itself.
func TestContrivedTypesEnd(t *testing.T) {
	source := "class A { m() {} }\ntype T0<X> = X | A\ntype Loop = Loop & Loop[] | Loop\n"
	for i := 1; i < 60; i++ {
		source += fmt.Sprintf("type T%d<X> = T%d<[X, X]> & T%d<() => X>\n", i, i-1, i-1)
	}
	source += "function f(t: T59<Loop>, l: Loop) {\n t.m()\n l.m()\n new A().m()\n}\n"
	sites := must(newResolver(newProject([]txtar.File{{Name: "a.ts", Data: []byte(source)}})).Callers(resolve.Symbol{Path: "a.ts", Index: 1}))
	if len(sites) != 3 || sites[1].Resolved || !sites[2].Resolved {
		t.Errorf("got %v", sites)
	}
}

func TestCFilesThatKeepANameToThemselvesAreNotLoaded(t *testing.T) {
	p := newProject([]txtar.File{
		{Name: "main.c", Data: []byte("int main(void) { return probe(); }\n")},
		{Name: "public.c", Data: []byte("int probe(void) { return 0; }\n")},
		{Name: "private.c", Data: []byte("static int probe(void) { return 1; }\n")},
	})
	edges, err := newResolver(p).Callees(resolve.Symbol{Path: "main.c"})
	if err != nil || len(edges) != 1 || edges[0].To.Path != "public.c" || !edges[0].Resolved || p.loaded["private.c"] {
		t.Errorf("got %+v, %v, having loaded %v", edges, err, p.loaded)
	}
}

func TestACancelledQuestionLoadsNothingMore(t *testing.T) {
	p := goPackages(1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.onLoad = func(string) { cancel() }
	pool, target := resolve.NewPool(p), resolve.Symbol{Path: "p0/a.go", Index: 1}
	if _, err := pool.Resolver(ctx).Callers(target); !errors.Is(err, context.Canceled) || len(p.loaded) != 1 {
		t.Errorf("got %v after loading %v", err, p.loaded)
	}
	if sites := must(pool.Resolver(t.Context()).Callers(target)); len(sites) != 1 || !sites[0].Resolved {
		t.Errorf("after the cancel: %v", sites)
	}
}

// The second question is asked in the middle of the first, so a lock would make it wait for ever.
func TestAQuestionDoesNotWaitForAnother(t *testing.T) {
	p := goPackages(2)
	pool := resolve.NewPool(p)
	var inner []resolve.Site
	p.onLoad = func(path string) {
		if path == "p0/b.go" {
			inner = must(pool.Resolver(t.Context()).Callers(resolve.Symbol{Path: "p1/a.go", Index: 1}))
		}
	}
	outer := must(pool.Resolver(t.Context()).Callers(resolve.Symbol{Path: "p0/a.go", Index: 1}))
	if len(outer) != 1 || len(inner) != 1 {
		t.Errorf("got %v and %v", outer, inner)
	}
}

func TestASiteBeyondTheLimitOnDepthIsPossible(t *testing.T) {
	files := []txtar.File{{Name: "m0.ts", Data: []byte("export function f() {}\n")}}
	for i := 1; i <= 150; i++ {
		files = append(files, txtar.File{
			Name: fmt.Sprintf("m%d.ts", i), Data: fmt.Appendf(nil, "export { f } from './m%d'\n", i-1),
		})
	}
	use := func(name string, module int) txtar.File {
		return txtar.File{Name: name, Data: fmt.Appendf(nil, "import { f } from './m%d'\nf()\n", module)}
	}
	// The nearer users come first, and what is remembered of them must not take the far one past the limit.
	p := newProject(append(files, use("a.ts", 30), use("b.ts", 60), use("c.ts", 90), use("far.ts", 150)))
	sites := must(newResolver(p).Callers(resolve.Symbol{Path: "m0.ts"}))
	if len(sites) != 4 || !sites[0].Resolved || sites[2].Resolved || sites[3].Resolved {
		t.Errorf("got %v", sites)
	}
}
