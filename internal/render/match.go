package render

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/query"
)

// maxMatchBytes is how much of a match a list shows.
const maxMatchBytes = 200

// Match writes each match of a pattern on one line. What may be missing comes first, so that no cut hides it.
func (w *Writer) Match(r *query.MatchResult, req query.MatchRequest) {
	w.maskedNote(slices.ContainsFunc(r.Results, func(m query.Match) bool { return m.Masked }))
	if r.Total == 0 {
		var readings []string
		for _, language := range slices.Sorted(maps.Keys(r.ReadAs)) {
			readings = append(readings, fmt.Sprintf("; in %s it is read as %s", language, r.ReadAs[language]))
		}
		w.note("no match for the pattern %q in %s%s%s",
			req.Pattern, Count(r.Searched, "file"), narrowedBy(req.FilePattern), strings.Join(readings, ""))
	}
	if len(r.NotIn) > 0 {
		w.note("not searched, since the pattern does not parse there: %s", strings.Join(r.NotIn, ", "))
	}
	if len(r.Unread) > 0 {
		w.note("more may be in code that was not parsed: %s",
			w.some(min(len(r.Unread), maxUsesShown), len(r.Unread), func(i int) string { return passed(r.Unread[i]) }))
	}
	l := &lister{Writer: w}
	w.page(req.Offset, len(r.Results), r.Total, func(i int) {
		m := r.Results[i]
		text := onOneLine(m.Text)
		if w.Shell {
			w.Print(w.name(m.Path), ":", w.styled(styleNumber, strconv.Itoa(m.Line)), ":", w.code(text), "\n")
			return
		}
		l.heading(m.Path)
		l.place(m.Line, m.Symbol)
		l.line(text, "")
	})
}

func passed(place query.Passed) string {
	if place.Line == 0 {
		return fmt.Sprintf("%s (%s)", place.Path, place.Reason)
	}
	return fmt.Sprintf("%s:%d (%s)", place.Path, place.Line, place.Reason)
}

// onOneLine marks each line break, so that what follows a comment is not taken for part of it.
func onOneLine(code string) string {
	lines := strings.Split(textfile.Shorten(code, 10*maxMatchBytes), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return textfile.Shorten(strings.Join(lines, " ⏎ "), maxMatchBytes)
}

// Rewrite writes what became of each file.
func (w *Writer) Rewrite(r *query.RewriteResult) { w.Edits(r.Files) }

// Unused writes the symbols that nothing refers to.
func (w *Writer) Unused(r *query.UnusedResult, req query.UnusedRequest) {
	if r.Total == 0 {
		w.note("no symbol is surely unused%s", narrowedBy(req.FilePattern))
	}
	if !req.Exported {
		w.note("exported symbols are left out: %s adds them", w.either("exported=true", "--exported"))
	} else if r.Total > 0 {
		w.note("other projects, and frameworks that go by names, may still use an exported symbol")
	}
	if len(r.Unsearched) > 0 {
		w.unsearched(r.Unsearched, len(r.Unsearched))
	}
	w.page(req.Offset, len(r.Results), r.Total, func(i int) { w.listed(&r.Results[i]) })
}
