package render

import (
	"strings"

	"codetree/query"
)

// diff keeps every byte for an agent, and the line ends for a shell, so that patch can apply it.
func (w *Writer) diff(diff string) {
	if !w.Shell {
		w.Print(diff)
		return
	}
	for line := range strings.Lines(diff) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		w.Print(OneLine(text), line[len(text):])
	}
}

// Edit writes what became of a file.
func (w *Writer) Edit(r *query.EditResult) {
	w.Print(w.name(r.Path), " hash=", r.Hash.Short())
	switch {
	case r.Created:
		w.Print(" created\n")
	case !r.Changed:
		w.Print(" already had this text\n")
	case r.Replacements > 1:
		w.Printf(" edited in %d places, from line %d\n", r.Replacements, r.Line)
	default:
		w.Printf(" edited at line %d\n", r.Line)
	}
	if len(r.SyntaxErrors) > 0 {
		w.note("warning: saved, but the parser finds a new syntax error at line %s", joinNumbers(r.SyntaxErrors))
	}
}

// Refusal writes what explains a refused edit.
func (w *Writer) Refusal(r *query.Refusal) {
	for _, candidate := range r.Candidates {
		w.note("candidate at line %s", lineRange(candidate.LineStart, candidate.LineEnd))
		w.numbered(candidate.Content, candidate.LineStart)
	}
	w.diff(r.Diff)
}
