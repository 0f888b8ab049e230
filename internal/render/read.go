package render

import (
	"fmt"
	"strconv"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query"
)

const (
	maxReferences = 12
	maxDocBytes   = 600
)

// Read writes a file, a range, or the outline that stands in for a large file.
func (w *Writer) Read(r *query.ReadResult) {
	if r.Outline != nil {
		w.Outline(r.Outline, 0)
		w.note("a large file, so this is its outline: read a symbol, or lines by offset and limit")
		return
	}
	w.Print(w.name(r.Path), " hash=", r.Hash.Short())
	if r.Delta != nil {
		w.delta(r.Delta)
		return
	}
	if r.TotalLines == 0 {
		w.Print(" (empty)\n")
		return
	}
	w.Printf(" lines %s of %d\n", lineRange(r.LineStart, r.LineEnd), r.TotalLines)
	w.excerpt(r.Excerpt)
	if len(r.Symbols) > 0 {
		w.Print("symbols:\n")
		if more := r.MoreSymbols + len(r.Symbols) - w.symbolLines(r.Symbols, r.Path); more > 0 {
			w.note("%d more symbols: the file's outline lists them", more)
		}
	}
}

// delta ends the first line of a read whose lines the reader has, and writes the diff if there is one.
func (w *Writer) delta(d *query.Delta) {
	if !d.Whole {
		w.Print(" lines ", lineRange(d.Lines.First, d.Lines.Last))
	}
	if !d.Unchanged {
		w.Print(" diff from ", d.Since.Short())
	} else {
		w.Print(" unchanged")
		if hasMoved := !d.Were.Empty() && d.Were.First > 0 && d.Were != d.Lines; hasMoved {
			w.Print(", were ", lineRange(d.Were.First, d.Were.Last))
		}
	}
	w.Print(" ", w.styled(styleComment, w.either("[full=true resends]", "[omit --expected-hash for the text]")), "\n")
	w.diff(d.Diff)
}

// numbered writes lines of a file, each after its number and a tab.
func (w *Writer) numbered(content string, first int) {
	for line := range strings.Lines(content) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		w.Print(w.styled(styleNumber, strconv.Itoa(first)), "\t", w.source(line), "\n")
		first++
	}
}

// excerpt writes numbered lines, and whatever the reader must know about them.
func (w *Writer) excerpt(e *query.Excerpt) {
	w.numbered(e.Content, e.LineStart)
	if e.CutLine {
		w.note("this is %d bytes of a longer line; read the line with a larger %s for the rest", len(e.Content),
			w.either("max_tokens", "range"))
	}
	if e.NextOffset > 0 {
		w.note("cut at the reply's cap; go on with offset=%d", e.NextOffset)
	}
	if e.Lossy {
		w.note("the file has bytes that are not UTF-8, shown as \uFFFD")
	}
}

// Symbol writes a symbol's source.
func (w *Writer) Symbol(r *query.SymbolResult) {
	w.Print(w.name(r.ID), " hash=", r.Hash.Short())
	if r.Delta != nil {
		w.delta(r.Delta)
		w.members(r)
		return
	}
	w.Print(" lines ", lineRange(r.LineStart, r.LineEnd), "\n")
	w.doc(r)
	if r.Excerpt == nil {
		w.Print(w.code(r.Signature), "\n")
		return
	}
	w.excerpt(r.Excerpt)
	w.members(r)
	if r.Excerpt.LineEnd < r.LineEnd && r.Excerpt.NextOffset == 0 {
		w.note("bodies left out: read a member, or %s", w.either(
			fmt.Sprintf("all with offset=%d limit=%d", r.LineStart, r.LineEnd-r.LineStart+1), "all with --full"))
	}
	if len(r.References) > 0 {
		w.uses(r)
	}
	w.warnings(r.Notes)
	w.elsewhere(r.Elsewhere, "")
	if r.Partial {
		w.note("still indexing, so members and references in other files are missing")
	}
}

// uses names what a symbol's source uses. For an agent, a symbol in the same file as the one before has only its name.
func (w *Writer) uses(r *query.SymbolResult) {
	name := func(i int) string {
		used := &r.References[i]
		switch {
		case w.Shell:
			return w.name(relativeID(used.ID, r.Path))
		case used.Path != r.Path && i > 0 && used.Path == r.References[i-1].Path:
			return w.name(elided + facts.Separator + symbolOf(used.ID, used.Path))
		}
		return w.name(symbolOf(used.ID, r.Path))
	}
	w.Print("uses: ", w.some(min(len(r.References), maxReferences), len(r.References), name), "\n")
}

// doc leaves out a docstring, which is in the source already.
func (w *Writer) doc(r *query.SymbolResult) {
	doc := oneSpaced(r.Doc)
	if strings.Contains(oneSpaced(r.Source), strings.TrimSuffix(doc, "…")) {
		return
	}
	isCut := !r.WholeDoc && len(doc) > maxDocBytes
	if isCut {
		doc = textfile.Shorten(doc, maxDocBytes)
	}
	w.Print(w.styled(styleComment, "doc: "+w.source(doc)))
	if isCut {
		w.Print(" ", w.styled(styleComment, w.either("[full=true gives all]", "[--full gives all]")))
	}
	w.Print("\n")
}

func oneSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func (w *Writer) members(r *query.SymbolResult) {
	if len(r.Members) > 0 {
		w.Print("members:\n")
		if shown := w.symbolLines(r.Members, r.Path); shown < len(r.Members) {
			w.note("%d more members; search for %s%s lists them", len(r.Members)-shown, r.Name, facts.Separator)
		}
	}
}
