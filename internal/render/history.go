package render

import (
	"fmt"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query"
)

const (
	// commitDigits tell a commit from the others: among a million, one in 4,000 has a twin, which git then names.
	commitDigits    = 8
	maxSubjectBytes = 100
	// A reply with a cap shares a quarter of it among the bodies of its commits, but gives each leastBodyBytes.
	leastBodyBytes = 200
)

// Commits writes the answer to any question about history.
func (w *Writer) Commits(req query.CommitsRequest, r *query.CommitsResult) {
	offset := max(req.Offset, 0)
	if r.Symbol != nil {
		// The id says which symbol was meant, unless the question has already spelled that out.
		if !strings.HasPrefix(r.Symbol.ID, req.Target+"#") && r.Symbol.ID != req.Target {
			w.Print(w.name(r.Symbol.ID), "\n")
		}
		w.symbolHistory(r.Symbol, offset)
		if r.Lines == nil {
			return
		}
	}
	var shown int
	if r.Lines != nil {
		shown = w.blame(r, offset)
	} else {
		shown = w.fitting(len(r.Results), func(i int) { w.logEntry(r.Results, i) })
	}
	switch {
	case r.More || shown < len(r.Results):
		w.moreCommits(offset + shown)
	case shown == 0 && offset > 0:
		w.note("past the end of the list")
	case shown == 0 && r.Lines == nil && len(r.Notes) == 0:
		w.note("no commits; merges are not examined")
	}
	for _, note := range r.Notes {
		w.note("%s", note)
	}
}

func (w *Writer) moreCommits(next int) {
	w.note("more commits; %s%d", w.either("next_cursor=", "--offset "), next)
}

// authorAfter does not repeat the author of the line before.
func authorAfter(previous, author string) string {
	const same = "same"
	if author == previous && len(author) > len(same) {
		return same
	}
	return author
}

func (w *Writer) logEntry(entries []query.CommitEntry, i int) {
	c := entries[i]
	if i > 0 {
		c.Author = authorAfter(entries[i-1].Author, c.Author)
	}
	var what []string
	if c.Added > 0 {
		what = append(what, fmt.Sprintf("+%d", c.Added))
	}
	if c.Removed > 0 {
		what = append(what, fmt.Sprintf("-%d", c.Removed))
	}
	if c.Change != "" && c.Change != "modified" {
		what = append(what, c.Change)
	}
	w.commitLine(c.CommitInfo, strings.Join(what, " "), maxSubjectBytes)
	if c.OldPath != "" {
		w.Print(" from ", w.name(c.OldPath), "\n")
	}
}

func (w *Writer) blame(r *query.CommitsResult, offset int) (shown int) {
	if offset == 0 && len(r.Uncommitted) > 0 {
		w.Print(w.lineSpans(r.Uncommitted), " not committed yet\n")
	}
	if offset == 0 && len(r.Older) > 0 {
		w.Print(w.lineSpans(r.Older), " unchanged in these commits\n")
	}
	return w.fitting(len(r.Results), func(i int) {
		c := &r.Results[i]
		switch {
		case r.Symbol != nil:
			w.Print("line ", w.lineSpans(c.Lines), ": ")
		case !slices.Equal(c.Lines, []query.LineSpan{*r.Lines}):
			w.Print(w.lineSpans(c.Lines), " ")
		}
		w.message(c.CommitInfo, len(r.Results))
	})
}

func (w *Writer) lineSpans(spans []query.LineSpan) string {
	texts := make([]string, len(spans))
	for i, s := range spans {
		texts[i] = lineRange(s.LineStart, s.LineEnd)
	}
	return w.clip(strings.Join(texts, ","))
}

func (w *Writer) commitLine(c query.CommitInfo, what string, subjectBytes int) {
	w.Print(w.styled(styleNumber, c.Commit[:commitDigits]), " ", c.Date, " ")
	if what != "" {
		w.Print(what, " ")
	}
	w.Print(OneLine(textfile.Shorten(c.Subject, subjectBytes)), " (", w.clip(OneLine(c.Author)), ")\n")
}

// message writes a commit with its body, which is indented so that it cannot pass for another entry.
func (w *Writer) message(c query.CommitInfo, among int) {
	body := withoutBookkeeping(c.Body)
	room := len(c.Subject) + len(body)
	if w.Budget > 0 {
		room = max(w.Budget/4/among, leastBodyBytes)
	}
	w.commitLine(c, "", room)
	for line := range strings.Lines(textfile.Shorten(body, room)) {
		w.Print(" ", OneLine(strings.TrimSuffix(line, "\n")), "\n")
	}
	if len(body) > room && among == 1 {
		w.note("a larger max_tokens gives the rest of the message")
	}
}

// withoutBookkeeping drops blank lines, and the trailers that name people or machines and so give no reason.
func withoutBookkeeping(body string) string {
	var kept []string
	for line := range strings.Lines(body) {
		line = strings.TrimRight(line, " \t\r\n")
		key, _, isTrailer := strings.Cut(strings.ToLower(line), ": ")
		credits := strings.HasSuffix(key, "-by") || key == "cc"
		tracks := strings.HasSuffix(key, "-id") || strings.HasSuffix(key, "-revid")
		bookkeeping := isTrailer && (credits || tracks) && !strings.Contains(key, " ")
		if strings.Trim(line, "-") != "" && !bookkeeping {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

// symbolHistory writes a symbol's commits. Most change only its body, which therefore goes without saying.
func (w *Writer) symbolHistory(r *query.HistoryResult, offset int) {
	shown := w.fitting(len(r.Results), func(i int) {
		c := &r.Results[i]
		what := string(c.Change)
		if c.Change == diffing.Body {
			what = ""
		}
		info := query.CommitInfo{Commit: c.Commit, Date: c.Date, Author: c.Author, Subject: c.Subject}
		if i > 0 {
			info.Author = authorAfter(r.Results[i-1].Author, c.Author)
		}
		w.commitLine(info, what, maxSubjectBytes)
		if path, name, _ := strings.Cut(c.OldID, facts.Separator); c.OldID != "" {
			if c.ID == c.Path+facts.Separator+name {
				w.Print(" from ", w.name(path), "\n")
			} else {
				w.Print(" from ", w.name(strings.TrimPrefix(c.OldID, c.Path+facts.Separator)), "\n")
			}
		}
		if c.Change == diffing.Signature {
			w.Print(" was ", w.code(c.OldSignature), "\n")
		}
	})
	switch {
	case r.More || shown < len(r.Results):
		w.moreCommits(offset + shown)
	case r.Note != "":
		w.note("%s", r.Note)
	case shown == 0:
		w.note("past the end of the list")
	}
}
