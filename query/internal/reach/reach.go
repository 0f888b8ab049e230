// Package reach finds the tests that may run some code. It walks back from the code to its users, and from those to
// theirs, without a limit on depth. Missing a test costs more than running one too many, so it also follows what
// only may be a use: a call through an interface, a method that the language calls, a name in a string.
package reach

import (
	"context"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/query/internal/view"
)

// maxLinks bounds a walk in the very largest projects.
const maxLinks = 1_000_000

// Project keeps what the walks of one request have learnt about the files.
type Project struct {
	s        *view.Snapshot
	resolver *resolve.Resolver
	sources  map[string]*source
	suite    *suite
	// unread and quoted have the places of a name in tests that were not understood, and in strings. Thousands of
	// symbols may bear one name.
	unread, quoted map[string][]view.Place
	// methodCounts has the number of methods that are defined outside each type.
	methodCounts map[resolve.Symbol]int
}

// Open starts a request, whose walks fail once ctx is done.
func Open(ctx context.Context, s *view.Snapshot) *Project {
	return &Project{
		s: s, resolver: s.Resolver(ctx), sources: map[string]*source{},
		unread: map[string][]view.Place{}, quoted: map[string][]view.Place{},
		methodCounts: map[resolve.Symbol]int{},
	}
}

func (p *Project) source(file *gitindex.File) (*source, error) {
	if known := p.sources[file.Path]; known != nil {
		return known, nil
	}
	outline, err := p.s.Outline(file)
	if err != nil {
		return nil, err
	}
	text, err := p.s.Text(file)
	if err != nil {
		return nil, err
	}
	f := &source{File: file, text: text, outline: outline, rules: rulesOf(file.Language)}
	if mayHoldTests(file) {
		f.findTests()
	}
	p.sources[file.Path] = f
	return f, nil
}

// step is something whose users are to be found. An Index of -1 stands for the code that runs when a file is loaded.
type step struct {
	resolve.Symbol
	// asValue is set on a type of which only a method is reached, so that only its values matter.
	asValue bool
}

// visit is a step that the walk has come to.
type visit struct {
	*node
	// sure is set if resolved references lead to it all the way. Such steps are taken first.
	sure, taken bool
}

// reachedTest is a test that the walk has come to.
type reachedTest struct {
	end
	sure bool
}

// Walk is one search. Give it where to start, and then call Finish.
type Walk struct {
	*Project
	graph graph
	// start is the code that was asked about. Whatever is found is linked to from, under guard if that is set.
	start, from, guard *node
	// guarded is set if calls that only may lead to a method are to be guarded by its type.
	guarded bool

	visits       map[step]*visit
	sure, unsure []step
	folders      map[string]*node

	// These are the ends. whole has the files that are to be run whatever tests are known in them, and entries the
	// programs whose start was reached. loading stands for all that may load a file without an import.
	tests          map[string]map[*facts.Symbol]*reachedTest
	whole, entries map[string]end
	loading        end

	unfollowed []string
	stopped    bool
	// err is the first failure. Steps go on harmlessly after it, until the walk's loop looks.
	err error
}

// Walk starts a search.
func (p *Project) Walk() *Walk {
	w := &Walk{
		Project: p, guarded: true, visits: map[step]*visit{}, folders: map[string]*node{},
		tests: map[string]map[*facts.Symbol]*reachedTest{}, whole: map[string]end{}, entries: map[string]end{},
	}
	w.start = w.graph.newNode()
	w.from = w.start
	return w
}

func (w *Walk) linkTo(user *node) { w.graph.link(w.from, link{user, w.guard}) }

// linkToEnd links to the end of that name, which it makes if need be.
func (w *Walk) linkToEnd(ends map[string]end, name string) {
	if _, known := ends[name]; !known {
		ends[name] = w.graph.newEnd()
	}
	w.linkTo(ends[name].node)
}

// goOnFrom links what find finds to another node.
func (w *Walk) goOnFrom(n *node, find func()) {
	from, guard := w.from, w.guard
	w.from, w.guard = n, nil
	find()
	w.from, w.guard = from, guard
}

func (w *Walk) failed(err error) bool {
	if w.err == nil {
		w.err = err
	}
	return err != nil
}

// file is nil for a path that has no code, or that cannot be read.
func (w *Walk) file(path string) *source {
	file := w.s.File(path)
	if file == nil || file.Language == "" || table.IsProse(file.Language) {
		return nil
	}
	f, err := w.source(file)
	w.failed(err)
	return f
}

// FromSymbol starts at a symbol. A type stands for its members too.
func (w *Walk) FromSymbol(d view.Definition) {
	w.FromLine(d.Path, int(d.Facts().NameLine), d.Index)
	if d.Facts().Kind.IsCallable() {
		return
	}
	for i := d.Index + 1; i < len(d.Outline.Symbols) && int(d.Outline.Symbols[i].Parent) >= d.Index; i++ {
		w.FromLine(d.Path, int(d.Outline.Symbols[i].NameLine), i)
	}
}

// FromLine starts at a line, which is in the symbol with that index or in none if it is -1.
func (w *Walk) FromLine(path string, line, index int) {
	w.use(resolve.Site{Path: path, Line: line, From: index, Resolved: true})
}

func (w *Walk) add(s step, sure bool) { w.linkTo(w.visit(s, sure)) }

func (w *Walk) visit(s step, sure bool) *node {
	v, known := w.visits[s]
	if !known {
		v = &visit{node: w.graph.newNode()}
		w.visits[s] = v
	}
	if sure && !v.sure {
		v.sure, w.sure = true, append(w.sure, s)
	} else if !known {
		w.unsure = append(w.unsure, s)
	}
	return v.node
}

func (w *Walk) addFile(path string) {
	w.add(step{Symbol: resolve.Symbol{Path: path, Index: -1}}, false)
}

// run takes steps until none is left, or the graph has that many links, or enough says so.
func (w *Walk) run(mostLinks int, enough func() bool) {
	for w.err == nil && len(w.sure)+len(w.unsure) > 0 && !enough() {
		if w.graph.links > mostLinks {
			w.stopped = true
			return
		}
		queue := &w.sure
		if len(w.sure) == 0 {
			queue = &w.unsure
		}
		next := (*queue)[0]
		*queue = (*queue)[1:]
		v, f := w.visits[next], w.file(next.Path)
		if v.taken || f == nil {
			continue
		}
		v.taken, w.from = true, v.node
		if next.Index < 0 {
			w.followFile(f)
		} else {
			w.followSymbol(f, next, v.sure)
		}
	}
}

// use notes that the code at a site runs what was reached.
func (w *Walk) use(site resolve.Site) {
	f := w.file(site.Path)
	if f == nil {
		return
	}
	if test := f.testAt(site.Line); test != nil {
		w.selectTest(f, test, site.Resolved)
		return
	}
	index := site.From
	for index >= 0 && f.isPartOfParent(index) {
		index = int(f.outline.Symbols[index].Parent)
	}
	switch {
	case index < 0:
		w.addFile(f.Path)
	case f.outline.Symbols[index].Kind == facts.Test:
		w.selectWithin(f, &f.outline.Symbols[index])
	default:
		// A type that only uses what was reached matters through its values alone.
		asValue := f.outline.Symbols[index].Kind.IsType() && w.from != w.start
		w.add(step{resolve.Symbol{Path: f.Path, Index: index}, asValue}, site.Resolved)
	}
}
