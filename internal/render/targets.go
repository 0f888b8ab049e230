package render

import (
	"slices"

	"codetree/cas"
	"codetree/query"
)

// Targets writes the source of each target, under one heading for those that follow one another in a file.
func (w *Writer) Targets(r *query.TargetsResult, withDocs bool) {
	defer func(budget int) { w.Budget = budget }(w.Budget)
	heading := ""
	startUnder := func(path string, hash cas.Hash) {
		next := w.name(path) + " hash=" + hash.Short()
		if next != heading {
			w.Print(next)
		}
		w.Print("\n")
		heading = next
	}
	for _, t := range r.Results {
		if t.Budget > 0 {
			w.Budget = len(w.buf) + t.Budget
		}
		switch {
		case t.Symbol != nil && t.Symbol.Delta == nil:
			startUnder(t.Symbol.Path, t.Symbol.Hash)
			if withDocs {
				w.doc(t.Symbol)
			}
			w.symbolSource(t.Symbol)
			continue
		case t.File != nil && t.File.Excerpt != nil && t.File.TotalLines > 0 && t.File.Symbols == nil:
			startUnder(t.File.Path, t.File.Hash)
			w.targetLines(t.File.Path, t.File.Excerpt)
			continue
		case t.Symbol != nil:
			w.Symbol(t.Symbol)
		case t.File != nil:
			w.Read(t.File)
		default:
			w.note("%s", t.Error)
		}
		heading = ""
	}
}

// targetLines says how to go on in the words of a target, since a call with targets takes no offset.
func (w *Writer) targetLines(path string, e *query.Excerpt) {
	shown := *e
	shown.NextOffset = 0
	w.excerpt(&shown)
	if e.NextOffset > 0 {
		w.note("cut at the reply's cap; the rest of the file is %s:%d-%d", path, e.NextOffset, e.TotalLines)
	}
}

// symbolSource lists the members whose lines it leaves out, and only counts those that are defined elsewhere.
func (w *Writer) symbolSource(r *query.SymbolResult) {
	w.targetLines(r.Path, r.Excerpt)
	inside := *r
	inside.Members = slices.DeleteFunc(slices.Clone(r.Members), func(m query.Symbol) bool {
		return m.Path != r.Path || m.LineStart > r.LineEnd || m.LineEnd < r.LineStart
	})
	w.members(&inside)
	if outside := len(r.Members) - len(inside.Members); outside > 0 {
		w.note("%d more members: symbol_id lists them", outside)
	}
	if r.Partial {
		w.note("still indexing, so members in other files are missing")
	}
}
