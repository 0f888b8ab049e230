package routing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/base/textedit"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/code/routes"
	"codetree/internal/code/sketch"
	"codetree/internal/code/syntax"
	"codetree/internal/index/derived"
	"codetree/internal/lang/all"
	"codetree/internal/lang/table"
	"codetree/query/internal/view"
)

// project is the files of one family of languages, as a routes.Project.
type project struct {
	ctx      context.Context
	s        *view.Snapshot
	store    *cas.Store
	resolver *resolve.Resolver
	// drawers is by the name of each language in the family.
	drawers map[string]sketch.Drawer
	wanted  func(path string) bool

	sketches map[string]*sketch.Node
	outlines map[string]*facts.Outline
	writes   map[routes.Symbol][]routes.Place
	// unread are the files that could not be parsed, or only in part.
	unread []string
	err    error
}

func (p *project) Err() error { return cmp.Or(p.err, p.ctx.Err()) }

func (p *project) note(err error) { p.err = cmp.Or(p.err, err) }

func (p *project) ours(files []*gitindex.File) (paths []string) {
	for _, f := range files {
		if p.drawers[f.Language] != nil {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Paths asks keep first, since a file's language is known only once it is parsed.
func (p *project) Paths(keep func(path string) bool) []string {
	var kept []*gitindex.File
	for path := range p.s.Paths("") {
		if p.mayBeOurs(path) && keep(path) {
			kept = append(kept, p.s.File(path))
		}
	}
	return p.ours(kept)
}

// mayBeOurs goes by a file's name alone.
func (p *project) mayBeOurs(path string) bool {
	isDrawn := func(language string) bool { return p.drawers[language] != nil }
	return slices.ContainsFunc(p.s.Config().Dialect(path).Languages, isDrawn)
}

func (p *project) Wanted(path string) bool { return p.s.Has(path) && p.wanted(path) }

func (p *project) WantedMentioning(name string) []string {
	return p.ours(p.s.MentioningAmong(name, func(path string) bool { return p.mayBeOurs(path) && p.wanted(path) }))
}

func (p *project) Defining(name string) []string { return p.ours(p.s.Defining(name)) }

func (p *project) Outline(path string) *facts.Outline {
	if p.outlines[path] == nil {
		outline, err := p.s.Source().Outline(path)
		p.note(err)
		p.outlines[path] = cmp.Or(outline, &facts.Outline{})
	}
	return p.outlines[path]
}

func (p *project) Text(path string) string {
	if p.s.File(path) == nil {
		return ""
	}
	text, err := p.s.Source().Text(path)
	p.note(err)
	return string(text)
}

func (p *project) Sketch(path string) *sketch.Node {
	if p.sketches[path] != nil {
		return p.sketches[path]
	}
	p.sketches[path] = &sketch.Node{}
	f := p.s.File(path)
	if f == nil || p.drawers[f.Language] == nil || p.Err() != nil {
		return p.sketches[path]
	}
	drawn, err := p.loadSketch(f)
	isBroken := func(gap facts.Gap) bool { return gap.Cause != facts.Skipped }
	if errors.Is(err, syntax.ErrBudget) || f.Partial && slices.ContainsFunc(facts.Gaps(p.Outline(path)), isBroken) {
		p.unread = append(p.unread, path)
	}
	if err == nil {
		p.sketches[path] = drawn
	} else if !errors.Is(err, syntax.ErrBudget) {
		p.note(err)
	}
	return p.sketches[path]
}

// loadSketch parses a file only if the store has no sketch of its bytes.
func (p *project) loadSketch(f *gitindex.File) (*sketch.Node, error) {
	if f.Unparsed != "" {
		return nil, syntax.ErrBudget
	}
	dialect := p.s.Dialect(f.Path)
	kind := derived.SketchKind(dialect.Recipe() + "/" + table.SketchRecipe)
	if data, ok := p.store.Derived(f.Hash, kind); ok {
		if drawn, err := sketch.Decode(data); err == nil {
			return drawn, nil
		}
	}
	text, err := p.s.Text(f)
	if err != nil {
		return nil, err
	}
	source := textedit.WithLF(string(text.Bytes))
	parsed, err := all.Parse(dialect, source)
	if errors.Is(err, all.ErrNoGrammar) {
		return &sketch.Node{}, nil
	} else if err != nil {
		return nil, err
	}
	defer parsed.Close()
	drawn := sketch.Draw(parsed.Tree, source, p.drawers[f.Language])
	p.store.PutDerived(f.Hash, kind, drawn.Encode())
	return drawn, nil
}

func (p *project) Meaning(path string, line, column int) routes.Symbol {
	found, err := p.resolver.At(path, line, column)
	p.note(err)
	return routes.Symbol(found)
}

func (p *project) Module(from, spelled string) string {
	found, err := p.resolver.Module(from, spelled)
	p.note(err)
	return found
}

func (p *project) Users(s routes.Symbol) []routes.Place {
	if s.Index < 0 {
		return p.places(p.resolver.Importers(s.Path))
	}
	return p.places(p.resolver.Usages(resolve.Symbol(s)))
}

func (p *project) Writes(s routes.Symbol) []routes.Place {
	found, isKnown := p.writes[s]
	if !isKnown {
		found = p.places(p.resolver.Writes(resolve.Symbol(s)))
		p.writes[s] = found
	}
	return found
}

func (p *project) Supertypes(s routes.Symbol) []routes.Symbol {
	found, err := p.resolver.Supertypes(resolve.Symbol(s))
	return p.symbols(found.Sites, err)
}

func (p *project) Implementations(s routes.Symbol) []routes.Symbol {
	return p.symbols(p.resolver.Implementations(resolve.Symbol(s)))
}

func (p *project) places(sites []resolve.Site, err error) (places []routes.Place) {
	p.note(err)
	for _, site := range sites {
		if site.Resolved {
			places = append(places, routes.Place{Path: site.Path, Line: site.Line})
		}
	}
	return places
}

func (p *project) symbols(sites []resolve.Site, err error) (symbols []routes.Symbol) {
	p.note(err)
	for _, site := range sites {
		if site.Resolved {
			symbols = append(symbols, routes.Symbol{Path: site.Path, Index: site.From})
		}
	}
	return symbols
}
