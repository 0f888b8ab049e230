package render

import (
	"slices"
	"strconv"

	"codetree/query"
)

type place struct {
	path string
	line int
}

// breaks writes the broken lines under each reason. They may take half of the reply, since they are what to do next.
func (w *Writer) breaks(breaks []query.Break, verb string) {
	if len(breaks) == 0 {
		return
	}
	var reasons []string
	byReason := map[string][]query.Break{}
	for _, b := range breaks {
		if byReason[b.Reason] == nil {
			reasons = append(reasons, b.Reason)
		}
		byReason[b.Reason] = append(byReason[b.Reason], b)
	}
	w.Print(w.styled(styleName, verb), " ", Count(len(breaks), "place"), ":")
	start, shown := len(w.buf), 0
	for _, reason := range reasons {
		for i, b := range byReason[reason] {
			if w.Budget > 0 && len(w.buf)-start > w.Budget/2 {
				w.Print("\n")
				w.note("%d more: fix these, and changes lists the rest", len(breaks)-shown)
				return
			}
			switch {
			case i == 0:
				w.Print("\n ", w.code(reason), ": ", w.name(b.Path), ":")
			case b.Path == byReason[reason][i-1].Path:
				w.Print(",")
			default:
				w.Print(" ", w.name(b.Path), ":")
			}
			w.Print(strconv.Itoa(b.Line))
			shown++
		}
	}
	w.Print("\n")
}

// editBreaks leaves out the lines that the reply lists as uses of what was deleted.
func (w *Writer) editBreaks(results []*query.EditResult) {
	listed := map[place]bool{}
	for _, r := range results {
		for _, uses := range r.StillUsed {
			for _, site := range uses.Results[:min(len(uses.Results), maxUsesShown)] {
				listed[place{site.Path, site.Line}] = true
			}
		}
	}
	var breaks []query.Break
	verb := "breaks"
	for _, r := range results {
		if r.DryRun {
			verb = "would break"
		}
		for _, b := range r.Breaks {
			if !listed[place{b.Path, b.Line}] {
				breaks = append(breaks, b)
			}
		}
	}
	w.breaks(breaks, verb)
}

// withoutSettledCallers leaves out of "still used by" the calls that are listed as broken, or were updated.
func withoutSettledCallers(r *query.ChangesResult) *query.ChangesResult {
	broken := map[place]bool{}
	for _, b := range r.Breaks {
		broken[place{b.Path, b.Line}] = true
	}
	isSettled := func(c query.Caller) bool { return c.Updated || broken[place{c.Path, c.Line}] }
	unsettled := func(changes []query.SymbolChange) []query.SymbolChange {
		changes = slices.Clone(changes)
		for i := range changes {
			changes[i].Callers = slices.DeleteFunc(slices.Clone(changes[i].Callers), isSettled)
		}
		return changes
	}
	trimmed := *r
	trimmed.Results, trimmed.Diff = unsettled(r.Results), slices.Clone(r.Diff)
	for i := range trimmed.Diff {
		trimmed.Diff[i].Changes = unsettled(trimmed.Diff[i].Changes)
	}
	return &trimmed
}
