package render

import (
	"slices"
	"strings"

	"codetree/cas"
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

// maxUsesShown is how many remaining uses of one deleted symbol are listed.
const maxUsesShown = 20

// Edits writes what became of each file, or after a dry run what would. Warnings come before
// the diffs, so that a long diff cannot crowd them out.
func (w *Writer) Edits(results []*query.EditResult) {
	if len(results) > 0 && results[0].DryRun {
		w.note("dry run: nothing was written")
	}
	for _, r := range results {
		for _, renamed := range r.Renames {
			w.renamed(renamed, r.DryRun)
		}
	}
	// Files with warnings come first, since a long list is cut.
	var warned, plain []*query.EditResult
	for _, r := range results {
		if len(r.SyntaxErrors)+len(r.Notes)+len(r.StillUsed) > 0 {
			warned = append(warned, r)
		} else {
			plain = append(plain, r)
		}
	}
	listed := slices.Concat(warned, plain)
	if shown := w.fitting(len(listed), func(i int) { w.edit(listed[i]) }); shown < len(listed) {
		w.note("and %s, of %d in all", Count(len(listed)-shown, "more file"), len(listed))
	}
	w.editBreaks(results)
	var lines []string
	for _, r := range results {
		lines = slices.AppendSeq(lines, strings.Lines(r.Diff))
	}
	if shown := w.fitting(len(lines), func(i int) { w.diff(lines[i]) }); shown < len(lines) {
		w.note("the diff is cut, with %s left: raise max_tokens", Count(len(lines)-shown, "line"))
	}
}

func (w *Writer) edit(r *query.EditResult) {
	w.Print(w.name(r.Path))
	if r.Hash != (cas.Hash{}) {
		w.Print(" hash=", r.Hash.Short())
	}
	if r.DryRun && r.Changed {
		w.Print(" would be")
	}
	switch {
	case r.Created:
		w.Print(" created\n")
	case r.Removed:
		w.Print(" removed\n")
	case r.MovedFrom != "":
		w.Print(" moved from ", w.name(r.MovedFrom), "\n")
	case !r.Changed:
		w.Print(" already had this text\n")
	case r.Replacements > 1:
		w.Printf(" edited in %d places, from line %d\n", r.Replacements, r.Line)
	default:
		w.Printf(" edited at line %d\n", r.Line)
	}
	if lines := joinNumbers(r.SyntaxErrors); lines != "" && r.DryRun {
		w.note("warning: the parser would find a new syntax error at line %s", lines)
	} else if lines != "" {
		w.note("warning: saved, but the parser finds a new syntax error at line %s", lines)
	}
	for _, note := range r.Notes {
		w.note("%s", note)
	}
	for _, uses := range r.StillUsed {
		w.stillUsedAt(uses)
	}
}

func (w *Writer) stillUsedAt(uses *query.ReferencesResult) {
	if resolved := uses.Total - uses.Possible; resolved > 0 {
		w.note("warning: %s is still used on %s", uses.Target, Count(resolved, "line"))
	} else {
		w.note("warning: %s may still be used", uses.Target)
	}
	l, last := &lister{Writer: w}, query.Reference{}
	for _, site := range uses.Results[:min(len(uses.Results), maxUsesShown)] {
		if site.Certainty == query.Possible && last.Certainty != query.Possible {
			w.Print(w.styled(styleName, "possible"), ":\n")
			*l, last = lister{Writer: w}, query.Reference{}
		}
		l.site(query.Usages, site, last)
		last = site
	}
	if uses.Total > maxUsesShown {
		w.note("%d more: search for the name", uses.Total-maxUsesShown)
	}
	w.elsewhere(uses.Elsewhere, "")
}

// Undo writes the files that an undo put back.
func (w *Writer) Undo(r *query.UndoResult) {
	w.Edits(r.Results)
	if len(r.Results) == 0 || !r.Results[0].DryRun {
		w.note("undone; %s can be undone", Count(r.Earlier, "earlier edit"))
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
