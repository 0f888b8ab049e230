package all

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/langtest"
)

// Each archive in a language's testdata/references folder is a small project. A comment lists every symbol that its
// line calls: "=> Cart::Total" if resolved, "?> Cart::Total" if possible. A line without one must call none.
// "^> Pricer" says that the definition on the line implements Pricer, and "<> a/b.go" that the line
// imports that file. Where two files define a name, it is written with its path: a/b.go::Total.
var marker = regexp.MustCompile(`(=>|\?>|\^>|<>) ([\w./:$#~]+)`)

var commentStart = regexp.MustCompile(`(//|#|--) (=>|\?>|\^>|<>) `)

type markedProject struct{ *langtest.Project }

func (p markedProject) symbols() (symbols []resolve.Symbol) {
	for _, path := range p.Paths {
		for i := range p.Outlines[path].Symbols {
			symbols = append(symbols, resolve.Symbol{Path: path, Index: i})
		}
	}
	return symbols
}

func (p markedProject) nameOf(s resolve.Symbol) string {
	symbol := p.Outlines[s.Path].Symbols[s.Index]
	name := symbol.Qualified
	if slices.ContainsFunc(p.symbols(), func(other resolve.Symbol) bool {
		return other.Path != s.Path && p.Outlines[other.Path].Symbols[other.Index].Qualified == name
	}) {
		name = s.Path + facts.Separator + name
	}
	if symbol.Ordinal > 1 {
		name += fmt.Sprint("~", symbol.Ordinal)
	}
	return name
}

func (p markedProject) expected() map[string]bool {
	expected := map[string]bool{}
	for _, path := range p.Paths {
		for i, line := range strings.Split(string(p.Texts[path]), "\n") {
			if start := commentStart.FindStringIndex(line); start != nil {
				for _, mark := range marker.FindAllString(line[start[0]:], -1) {
					expected[fmt.Sprintf("%s:%d %s", path, i+1, mark)] = true
				}
			}
		}
	}
	return expected
}

func answerOf[T any](answer T, err error) T {
	if err != nil {
		panic(err)
	}
	return answer
}

var arrows = map[bool]string{true: "=>", false: "?>"}

// found asks about every symbol, with the resolver that next gives.
func (p markedProject) found(symbols []resolve.Symbol, next func() *resolve.Resolver) map[string]bool {
	found := map[string]bool{}
	add := func(site resolve.Site, arrow, name string) {
		found[fmt.Sprintf("%s:%d %s %s", site.Path, site.Line, arrow, name)] = true
	}
	for _, s := range symbols {
		kind := p.Outlines[s.Path].Symbols[s.Index].Kind
		if kind == facts.Impl {
			continue
		}
		for _, site := range answerOf(next().Callers(s)) {
			add(site, arrows[site.Resolved], p.nameOf(s))
		}
		for _, site := range answerOf(next().Implementations(s)) {
			add(site, "^>", p.nameOf(s))
		}
		// A resolved callee must be among the expected callers too.
		for _, edge := range answerOf(next().Callees(s)) {
			if edge.Resolved {
				add(edge.Site, "=>", p.nameOf(edge.To))
			}
		}
	}
	for _, path := range p.Paths {
		for _, site := range answerOf(next().Importers(path)) {
			add(site, "<>", path)
		}
	}
	return found
}

func TestMarkedReferences(t *testing.T) {
	for _, l := range Languages {
		if l.Rules != nil && l.Base == nil && !hasMarkedProject(t, l.Name) {
			t.Errorf("%s has rules, but no project in its testdata/references folder", l.Name)
		}
	}
	eachMarkedProject(t, func(t *testing.T, p markedProject) {
		fresh := func() *resolve.Resolver { return resolve.NewPool(p, Rulebooks{}).Resolver(t.Context()) }
		expected, symbols := p.expected(), p.symbols()
		found := p.found(symbols, fresh)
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
		shared := fresh()
		if !maps.Equal(found, p.found(symbols, func() *resolve.Resolver { return shared })) {
			t.Error("earlier questions changed an answer")
		}
	})
}

// A resolver that is asked about a name again and again builds an index, which must lose nothing.
func TestIndexedReferencesAreTheSame(t *testing.T) {
	eachMarkedProject(t, func(t *testing.T, p markedProject) {
		for _, s := range p.symbols() {
			r := resolve.NewPool(p, Rulebooks{}).Resolver(t.Context())
			first := answerOf(r.Walk().Usages(s))
			for range 4 {
				if again := answerOf(r.Walk().Usages(s)); !slices.Equal(first, again) {
					t.Fatalf("%s had the usages %v, and then %v", p.nameOf(s), first, again)
				}
			}
		}
	})
}

func markedArchives(t *testing.T) []string {
	return answerOf(filepath.Glob(filepath.Join(langtest.Root(t), "*", "testdata", "references", "*.txtar")))
}

func eachMarkedProject(t *testing.T, run func(*testing.T, markedProject)) {
	for _, archive := range markedArchives(t) {
		folder := filepath.Base(filepath.Join(archive, "..", "..", ".."))
		t.Run(folder+"/"+filepath.Base(archive), func(t *testing.T) {
			run(t, markedProject{langtest.NewProject(answerOf(txtar.ParseFile(archive)).Files, Extract)})
		})
	}
}

func hasMarkedProject(t *testing.T, language string) bool {
	isOfFamily := func(f txtar.File) bool {
		book := Rulebooks{}.OfPath(f.Name)
		return book != nil && book.Family == Named(language).Rules.Family
	}
	return slices.ContainsFunc(markedArchives(t), func(archive string) bool {
		return slices.ContainsFunc(answerOf(txtar.ParseFile(archive)).Files, isOfFamily)
	})
}
