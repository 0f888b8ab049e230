package render

import (
	"strings"
	"time"

	"codetree/internal/base/textfile"
	"codetree/internal/session/state"
	"codetree/query"
)

const listedNoteBytes = 100

func (w *Writer) warnings(warnings []string) {
	for _, warning := range warnings {
		w.note("%s", warning)
	}
}

// Notes writes notes whole, or if brief, the start of each.
func (w *Writer) Notes(r *query.NotesResult, offset int, brief bool) {
	w.warnings(r.Warnings)
	if r.Total == 0 {
		w.note("no notes found")
	}
	w.page(offset, len(r.Results), r.Total, func(i int) {
		n := &r.Results[i]
		w.Print(w.noteLabel(n), " ", n.SavedAt.Format(time.DateOnly))
		if brief {
			w.Print(": ", OneLine(textfile.Shorten(oneSpaced(n.Content), listedNoteBytes)), "\n")
			return
		}
		w.Print("\n")
		for line := range strings.Lines(n.Content) {
			w.Print("  ", w.source(strings.TrimRight(line, "\r\n")), "\n")
		}
	})
}

func (w *Writer) noteLabel(n *query.Note) string {
	return w.styled(styleName, OneLine((&state.Note{Key: n.Key, Symbol: w.clip(n.Symbol), Stale: n.Stale}).Label()))
}

// NoteChanged confirms that a note was saved or deleted.
func (w *Writer) NoteChanged(r *query.NotesResult, verb string) {
	w.warnings(r.Warnings)
	if r.Total == 0 {
		w.note("no note has that key; list shows them")
	}
	for i := range r.Results {
		w.Print(verb, " ", w.noteLabel(&r.Results[i]), "\n")
	}
}
