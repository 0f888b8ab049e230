// Package routing gives the routes of a snapshot, and picks those that a URL or a word asks for.
// Nothing is done for routes until a question needs them.
package routing

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/code/routes"
	"codetree/internal/code/sketch"
	"codetree/internal/lang"
	"codetree/internal/lang/all"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// Route is a route with what replies need of it.
type Route struct {
	routes.Route
	// Shown is the full path, and HandlerID is empty if the handler is no symbol and is in none.
	Shown, HandlerID string
	matcher          func() routes.Matcher
}

// Table lists routes by file, with product code first, and then by line.
type Table struct {
	Routes []*Route
	// Notes say why some may be missing.
	Notes []string
}

// Finder works out the routes of a snapshot.
type Finder struct {
	Snapshot *view.Snapshot
	// Store keeps the sketches of files.
	Store *cas.Store
}

// tablesKey leads to a snapshot's finished tables, each under its extent.
type tablesKey struct{}

// extent is the code that a table is made from.
type extent struct {
	family *lang.Language
	// productOnly leaves out examples, of which a framework's own repository has hundreds.
	productOnly bool
}

func (e extent) has(path string) bool {
	r := role.Of(path)
	return isServed(r) && (!e.productOnly || r <= role.Generated)
}

// isServed reports whether a file's routes are listed without being asked for by its name.
func isServed(r role.Role) bool { return r != role.Test && r != role.Vendored }

// All gives the routes in every language. Tests and vendored code are read only if also, which may be nil, says so.
func (x Finder) All(ctx context.Context, also func(path string) bool) (*Table, error) {
	isAdded := func(f *gitindex.File) bool { return also != nil && !isServed(f.Role) && also(f.Path) }
	whole := &Table{}
	for _, l := range all.Languages {
		if familyOf(l) != l {
			continue
		}
		part, err := x.kept(ctx, extent{family: l})
		if err == nil && slices.ContainsFunc(x.Snapshot.Files(), isAdded) {
			part, err = x.find(ctx, l, func(path string) bool { return isServed(role.Of(path)) || also(path) })
		}
		if err != nil {
			return nil, err
		}
		whole.Routes, whole.Notes = append(whole.Routes, part.Routes...), append(whole.Notes, part.Notes...)
	}
	slices.SortStableFunc(whole.Routes, func(a, b *Route) int {
		return cmp.Or(
			cmp.Compare(x.Snapshot.File(a.Path).Role, x.Snapshot.File(b.Path).Role),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line),
		)
	})
	return whole, nil
}

// Of gives the routes that a symbol handles.
func (x Finder) Of(ctx context.Context, d view.Definition) (found []*Route, err error) {
	f := x.Snapshot.File(d.Path)
	family := familyOf(all.Named(f.Language))
	if family == nil || !isServed(f.Role) || d.Facts() == nil || d.Facts().Kind == facts.Test {
		return nil, nil
	}
	t, err := x.kept(ctx, extent{family, f.Role == role.Product})
	if err != nil {
		return nil, err
	}
	for _, r := range t.Routes {
		if r.Handler.Symbol == routes.Symbol(d.Symbol) && !r.Handler.Inline {
			found = append(found, r)
		}
	}
	return found, nil
}

// familyOf gives the language, l or one of its bases, whose frameworks serve l.
func familyOf(l *lang.Language) *lang.Language {
	for l != nil && l.Routes.Frameworks == nil {
		l = l.Base
	}
	return l
}

// kept remembers only a finished table, so one request's cancel neither fails nor holds up another.
func (x Finder) kept(ctx context.Context, e extent) (*Table, error) {
	tables := gitindex.Memo(x.Snapshot.Snapshot, tablesKey{}, func() *sync.Map { return &sync.Map{} })
	if t, ok := tables.Load(e); ok {
		return t.(*Table), nil
	}
	t, err := x.find(ctx, e.family, e.has)
	if err == nil {
		tables.Store(e, t)
	}
	return t, err
}

func (x Finder) find(
	ctx context.Context, family *lang.Language, wanted func(path string) bool,
) (t *Table, err error) {
	// Code that trips one framework's rules must not fail the questions to which routes only add.
	defer func() {
		if testing.Testing() {
			return
		}
		if fault := recover(); fault != nil {
			slog.Error("finding routes failed", "language", family.Name, "cause", fault, "stack", string(debug.Stack()))
			t, err = &Table{Notes: []string{fmt.Sprintf("routes in %s are missing: %v", family.Title, fault)}}, nil
		}
	}()
	p := &project{
		ctx: ctx, s: x.Snapshot, store: x.Store, resolver: x.Snapshot.Resolver(ctx), wanted: wanted,
		drawers: drawersOf(family), sketches: map[string]*sketch.Node{}, outlines: map[string]*facts.Outline{},
		writes: map[routes.Symbol][]routes.Place{},
	}
	found, err := routes.Find(p, family.Routes.Frameworks())
	t = &Table{}
	for _, r := range found.Routes {
		route := &Route{Route: r, Shown: r.Pattern.String()}
		route.matcher = sync.OnceValue(func() routes.Matcher { return routes.NewMatcher(r) })
		if s := r.Handler.Symbol; s.Exists() && s.Index >= 0 && s.Index < len(p.Outline(s.Path).Symbols) {
			route.HandlerID = p.Outline(s.Path).Symbols[s.Index].ID(s.Path)
		}
		t.Routes = append(t.Routes, route)
	}
	if found.IsCut {
		t.Notes = append(t.Notes, fmt.Sprintf("routes in %s may be missing: a limit on work was reached", family.Title))
	}
	if len(p.unread) > 0 {
		const mostNamed = 3
		slices.Sort(p.unread)
		t.Notes = append(t.Notes, fmt.Sprintf("routes may be missing where files were not fully parsed (%d): %s",
			len(p.unread), strings.Join(view.First(p.unread, mostNamed), ", ")))
	}
	return t, cmp.Or(err, p.Err())
}

// drawersOf gives each language of a family its own way to be sketched, or else that of its nearest base.
func drawersOf(family *lang.Language) map[string]sketch.Drawer {
	drawers := map[string]sketch.Drawer{}
	for _, l := range all.Languages {
		if familyOf(l) != family {
			continue
		}
		for from := l; drawers[l.Name] == nil && from != nil; from = from.Base {
			drawers[l.Name] = from.Routes.Draw
		}
	}
	return drawers
}

// HandlerOf gives the symbol of a route that has a HandlerID.
func HandlerOf(r *Route) resolve.Symbol { return resolve.Symbol(r.Handler.Symbol) }
