package render

import (
	"slices"
	"strconv"
	"strings"

	"codetree/diffing"
	"codetree/internal/code/facts"
	"codetree/query"
)

// maxRangeCommits are listed above a comparison.
const maxRangeCommits = 10

// preamble writes a comparison's notes and commits, on its first page. One commit under review has its message.
func (w *Writer) preamble(r *query.ChangesResult, offset int) {
	if offset > 0 {
		return
	}
	for _, note := range r.Notes {
		w.note("%s", note)
	}
	underReview := r.TotalLines > 0 || r.Base == r.Head+"^"
	if r.TotalCommits == 1 && underReview {
		w.message(r.Commits[0], 1)
		return
	}
	start, shown := len(w.buf), 0
	for shown < min(len(r.Commits), maxRangeCommits) && len(w.buf)-start < w.itemRoom()/2 {
		w.commitLine(r.Commits[shown], "", maxSubjectBytes)
		shown++
	}
	if more := r.TotalCommits - shown; more > 0 {
		w.note("%s; %s lists them", Count(more, "more commit"), w.either("symbol=.", "history . --since BASE"))
	}
}

// diffRow is what a page counts: a line of a hunk, or a part that has none.
type diffRow struct {
	part *query.DiffPart
	// hunk and line index the part's.
	hunk, line int
}

func (w *Writer) diffParts(r *query.ChangesResult, offset int) {
	var rows []diffRow
	for i := range r.Diff {
		part := &r.Diff[i]
		if len(part.Hunks) == 0 {
			rows = append(rows, diffRow{part: part})
		}
		for hunk := range part.Hunks {
			for line := range part.Hunks[hunk].Lines {
				rows = append(rows, diffRow{part, hunk, line})
			}
		}
	}
	w.page(offset, len(rows), r.TotalLines, func(i int) {
		row, part := rows[i], rows[i].part
		// A remark on the rest of a file stands beside the file's name.
		remarksOnFile := part.ID == "" && part.Remark != "" && row.hunk+row.line == 0
		startsFile := i == 0 || rows[i-1].part.File.Path != part.File.Path || remarksOnFile
		if startsFile {
			w.diffFile(part)
		}
		if row.line == 0 {
			w.hunkHeader(part, row.hunk, startsFile)
		}
		if len(part.Hunks) > 0 {
			w.Print(w.code(part.Hunks[row.hunk].Lines[row.line]), "\n")
		}
	})
}

func (w *Writer) diffFile(part *query.DiffPart) {
	f := &part.File
	remarks := w.fileRemarks(f)
	if part.ID == "" && part.Remark != "" {
		remarks = append(remarks, part.Remark)
	}
	// A name must not pass for a line of a hunk.
	if strings.ContainsAny(f.Path[:1], "+-@[ ") {
		w.Print("./")
	}
	w.fileLine(f, remarks)
}

// hunkHeader gives the line on the later side, or after a minus the earlier side's for what was removed whole.
// A part's first header also says what happened to its symbol.
func (w *Writer) hunkHeader(part *query.DiffPart, hunk int, startsFile bool) {
	line := part.Line
	switch {
	case len(part.Hunks) == 0:
	case part.Change == diffing.Removed:
		line = -part.Hunks[hunk].OldLine
	default:
		line = part.Hunks[hunk].Line
	}
	if line != 0 {
		w.Print("@@ ", w.styled(styleNumber, strconv.Itoa(line)))
		if hunk == 0 && part.ID != "" {
			w.Print(" ", w.describePart(part))
		} else if hunk == 0 && !startsFile {
			w.Print(" (top level)")
		}
		w.Print("\n")
	}
	if hunk > 0 {
		return
	}
	var untested []string
	for _, c := range part.Changes {
		if c.Untested && c.ID != part.ID && len(part.Hunks) > 0 {
			untested = append(untested, OneLine(shortID(c.ID, c.Path)))
		}
	}
	if len(untested) > 0 {
		w.note("no test reaches %s", strings.Join(untested, ", "))
	}
	for _, c := range part.Changes {
		if len(c.Callers) == 0 && c.Elsewhere == nil {
			continue
		}
		// These lines begin with a bracket, as remarks do, and so cannot pass for context.
		subject := ""
		if c.ID != part.ID {
			subject = w.clip(OneLine(shortID(c.ID, c.Path))) + " is "
		}
		if len(c.Callers) > 0 {
			w.Print("[", subject, "still used by ", w.callerList(c.Callers), "]\n")
		}
		w.elsewhere(c.Elsewhere, "")
	}
}

func (w *Writer) describePart(part *query.DiffPart) string {
	text := w.styled(styleName, w.clip(OneLine(shortID(part.ID, part.Path))))
	if part.Change != "" && part.Change != diffing.Body {
		text = string(part.Change) + " " + text
	}
	var remarks []string
	oldID := w.name(strings.TrimPrefix(part.OldID, part.Path+facts.Separator))
	switch {
	case part.Moved && part.OldID != "":
		remarks = append(remarks, "moved from "+oldID)
	case part.Moved:
		remarks = append(remarks, "moved")
	case part.OldID != "":
		remarks = append(remarks, "was "+oldID)
	}
	if part.Remark != "" {
		remarks = append(remarks, part.Remark)
	}
	if part.Callers > 1 && part.Change == diffing.Body {
		remarks = append(remarks, Count(part.Callers, "caller"))
	}
	if slices.ContainsFunc(part.Changes, func(c query.SymbolChange) bool { return c.Untested && c.ID == part.ID }) {
		remarks = append(remarks, noTest)
	}
	if len(remarks) > 0 {
		text += " (" + strings.Join(remarks, "; ") + ")"
	}
	return text
}
