package render

import (
	"slices"

	"codetree/query"
)

// Rename writes what a rename left before the files that it changed, since a long reply is cut at its end.
func (w *Writer) Rename(r *query.RenameResult) {
	w.renamed(&r.Renamed, r.Files[0].DryRun)
	w.Edits(r.Files)
}

func (w *Writer) renamed(r *query.Renamed, dryRun bool) {
	verb, left := "renamed", "the old name is left nowhere that matters"
	if dryRun {
		verb = "would rename"
	}
	if len(r.Left) > 0 {
		left = Count(len(r.Left), "line") + " left to check"
	} else if len(r.Unsearched) > 0 {
		left = "the old name is left in no file that was searched"
	}
	w.Printf("%s %s to %s in %s; %s\n", verb, w.name(r.Symbol), w.code(r.To), Count(len(r.Edits), "place"), left)
	for _, note := range r.Notes {
		w.note("%s", w.clip(note))
	}
	if len(r.Unsearched) > 0 {
		w.unsearched(r.Unsearched, len(r.Unsearched))
	}
	w.left(r.Left, dryRun)
}

// left keeps a third of the budget for the files.
func (w *Writer) left(sites []query.RenameSite, dryRun bool) {
	budget := w.Budget
	w.Budget -= budget / 3
	runs, lines := runsOf(sites), lister{Writer: w}
	shown := w.fitting(len(runs), func(i int) {
		first := runs[i][0]
		if i == 0 || runs[i-1][0].Reason != first.Reason {
			w.Print(w.styled(styleName, "left, "+first.Reason), w.adviceOn(first.Reason, dryRun), ":\n")
			lines = lister{Writer: w}
		}
		if first.Text != "" {
			lines.heading(first.Path)
			lines.place(first.Line, "")
			w.Print(": ", w.code(first.Text), "\n")
			return
		}
		var numbers []int
		for _, site := range runs[i] {
			numbers = append(numbers, site.Line)
		}
		w.Print(w.name(first.Path), ":", joinNumbers(numbers), "\n")
		lines = lister{Writer: w}
	})
	w.Budget = budget
	if rest := slices.Concat(runs[shown:]...); len(rest) > 0 {
		w.note("%s left, from %q on: search for the old name", Count(len(rest), "more line"), rest[0].Reason)
	}
}

// runsOf puts together the sites that are written on one line: those of a file that have no text.
func runsOf(sites []query.RenameSite) (runs [][]query.RenameSite) {
	const mostInRun = 30
	for i, site := range sites {
		joins := i > 0 && site.Text == "" && sites[i-1].Text == "" && len(runs[len(runs)-1]) < mostInRun
		if joins && site.Path == sites[i-1].Path && site.Reason == sites[i-1].Reason {
			runs[len(runs)-1] = append(runs[len(runs)-1], site)
		} else {
			runs = append(runs, []query.RenameSite{site})
		}
	}
	return runs
}

func (w *Writer) adviceOn(reason string, dryRun bool) string {
	if reason != query.Possible {
		return ""
	}
	option := w.either("possible=true", "--possible")
	if dryRun {
		return " (" + option + " changes them too)"
	}
	return " (if all mean it, undo, and rename with " + option + ")"
}
