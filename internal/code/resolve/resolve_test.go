package resolve_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/resolve"
	"codetree/internal/lang/all"
	"codetree/internal/lang/langtest"
)

// What references mean in each language is tested by the marked projects in internal/lang.

// project notes which files were loaded.
type project struct {
	*langtest.Project
	loaded map[string]bool
}

func newProject(files ...txtar.File) project {
	p := project{langtest.NewProject(files, all.Extract), map[string]bool{}}
	p.OnLoad = func(path string) error {
		p.loaded[path] = true
		return nil
	}
	return p
}

func (p project) pool() *resolve.Pool { return resolve.NewPool(p, all.Rulebooks{}) }

func (p project) resolver() *resolve.Resolver { return p.pool().Resolver(context.Background()) }

func file(name, format string, args ...any) txtar.File {
	return txtar.File{Name: name, Data: fmt.Appendf(nil, format, args...)}
}

func must[T any](answer T, err error) T {
	if err != nil {
		panic(err)
	}
	return answer
}

// packages makes a project in which each package has a method, and one call of it.
func packages(count int) project {
	files := []txtar.File{file("go.mod", "module m\n")}
	for i := range count {
		files = append(files,
			file(fmt.Sprintf("p%d/a.go", i), "package p\ntype T struct{}\nfunc (T) M%d() {}\n", i),
			file(fmt.Sprintf("p%d/b.go", i), "package p\nfunc f(t T) { t.M%d() }\n", i))
	}
	return newProject(files...)
}

func methodOf(pkg int) resolve.Symbol {
	return resolve.Symbol{Path: fmt.Sprintf("p%d/a.go", pkg), Index: 1}
}

func TestAQuestionLoadsOnlyWhatItNeeds(t *testing.T) {
	p := packages(20)
	sites := must(p.resolver().Callers(methodOf(7)))
	loaded := slices.Sorted(maps.Keys(p.loaded))
	if len(sites) != 1 || !slices.Equal(loaded, []string{"p7/a.go", "p7/b.go"}) {
		t.Errorf("found %v after loading %v", sites, loaded)
	}
}

func TestAFailureIsReportedAndNotRemembered(t *testing.T) {
	p := packages(1)
	r := p.resolver()
	p.OnLoad = func(path string) error {
		if path == "p0/b.go" {
			return errors.New("unreadable")
		}
		return nil
	}
	if _, err := r.Callers(methodOf(0)); err == nil {
		t.Error("an unreadable file went unreported")
	}
	p.OnLoad = nil
	if sites := must(r.Callers(methodOf(0))); len(sites) != 1 || !sites[0].Resolved {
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
	sites := must(newProject(file("a.ts", "%s", source)).resolver().Callers(resolve.Symbol{Path: "a.ts", Index: 1}))
	if len(sites) != 3 || sites[1].Resolved || !sites[2].Resolved {
		t.Errorf("got %v", sites)
	}
}

func TestCFilesThatKeepANameToThemselvesAreNotLoaded(t *testing.T) {
	p := newProject(
		file("main.c", "int main(void) { return probe(); }\n"),
		file("public.c", "int probe(void) { return 0; }\n"),
		file("private.c", "static int probe(void) { return 1; }\n"))
	edges := must(p.resolver().Callees(resolve.Symbol{Path: "main.c"}))
	if len(edges) != 1 || edges[0].To.Path != "public.c" || !edges[0].Resolved || p.loaded["private.c"] {
		t.Errorf("got %+v, having loaded %v", edges, p.loaded)
	}
}

func TestACancelledQuestionLoadsNothingMore(t *testing.T) {
	p, loads := packages(1), 0
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.OnLoad = func(string) error {
		loads++
		cancel()
		return nil
	}
	pool := p.pool()
	if _, err := pool.Resolver(ctx).Callers(methodOf(0)); !errors.Is(err, context.Canceled) || loads != 1 {
		t.Errorf("got %v after loading %d files", err, loads)
	}
	if sites := must(pool.Resolver(t.Context()).Callers(methodOf(0))); len(sites) != 1 || !sites[0].Resolved {
		t.Errorf("after the cancel: %v", sites)
	}
}

// The second question is asked in the middle of the first, so a lock would make it wait for ever.
func TestAQuestionDoesNotWaitForAnother(t *testing.T) {
	p := packages(2)
	pool := p.pool()
	var inner []resolve.Site
	p.OnLoad = func(path string) (err error) {
		if path == "p0/b.go" {
			inner, err = pool.Resolver(t.Context()).Callers(methodOf(1))
		}
		return err
	}
	outer := must(pool.Resolver(t.Context()).Callers(methodOf(0)))
	if len(outer) != 1 || len(inner) != 1 {
		t.Errorf("got %v and %v", outer, inner)
	}
}

func TestASiteBeyondTheLimitOnDepthIsPossible(t *testing.T) {
	files := []txtar.File{file("m0.ts", "export function f() {}\n")}
	for i := 1; i <= 150; i++ {
		files = append(files, file(fmt.Sprintf("m%d.ts", i), "export { f } from './m%d'\n", i-1))
	}
	// The nearer users come first, and what is remembered of them must not take a far one past the limit.
	for name, module := range map[string]int{"a.ts": 30, "b.ts": 60, "c.ts": 90, "far.ts": 150} {
		files = append(files, file(name, "import { f } from './m%d'\nf()\n", module))
	}
	sites := must(newProject(files...).resolver().Callers(resolve.Symbol{Path: "m0.ts"}))
	if len(sites) != 4 || !sites[0].Resolved || sites[2].Resolved || sites[3].Resolved {
		t.Errorf("got %v", sites)
	}
}
