package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"codetree/diffing"
	"codetree/internal/code/facts"
	"codetree/query"
)

const (
	maxCallers       = 6
	maxOutsidePlaces = 5
)

// Changes writes changed symbols under their files, and then the files in which none changed.
func (w *Writer) Changes(r *query.ChangesResult, offset int) {
	w.preamble(r, offset)
	w.breaks(r.Breaks, "breaks")
	r = withoutSettledCallers(r)
	if r.TotalLines > 0 {
		w.diffParts(r, offset)
		return
	}
	w.Print(w.name(r.Base), "..", w.name(r.Head), ": ")
	if r.TotalFiles == 0 {
		w.Print("no changes\n")
		return
	}
	w.Print(Count(r.TotalFiles, "file"), ", ", Count(r.Total, "symbol change"), "\n")
	var others []query.FileChange
	byPath := map[string]*query.FileChange{}
	for i, f := range r.Files {
		if f.Symbols == 0 {
			others = append(others, f)
		}
		// A symbol that was removed from a renamed file has the old path.
		byPath[f.Path], byPath[f.OldPath] = &r.Files[i], &r.Files[i]
	}
	var current *query.FileChange
	w.page(offset, len(r.Results)+len(others), r.Total+r.OtherFiles, func(i int) {
		if i >= len(r.Results) {
			w.changedFile(&others[i-len(r.Results)])
			return
		}
		c := &r.Results[i]
		if f := byPath[c.Path]; f != current {
			w.changedFile(f)
			current = f
		}
		// The file's line has said that its symbols moved with it.
		cameWithFile := current.OldPath != "" && strings.HasPrefix(c.OldID, current.OldPath+facts.Separator)
		if c.Change != diffing.Moved || !cameWithFile {
			w.changedSymbol(c)
		}
	})
}

// fileRemarks says what happened to a file as a whole.
func (w *Writer) fileRemarks(f *query.FileChange) (remarks []string) {
	switch {
	case f.Skipped != "":
		remarks = append(remarks, "not compared: "+f.Skipped)
	case f.OldPath != "":
		remarks = append(remarks, "moved from "+w.name(f.OldPath))
	case f.Change != "modified":
		remarks = append(remarks, f.Change)
	}
	if f.Unparsed != "" {
		remarks = append(remarks, "not parsed: "+f.Unparsed)
	}
	return remarks
}

func (w *Writer) changedFile(f *query.FileChange) {
	remarks := w.fileRemarks(f)
	switch whole := f.Change == "added" || f.Change == "removed"; {
	case f.OutsideAdded+f.OutsideRemoved > 0 && (f.Symbols == 0 || !whole):
		remark := fmt.Sprintf("+%d -%d", f.OutsideAdded, f.OutsideRemoved)
		if f.Symbols > 0 {
			remark += " outside symbols"
		}
		if n := len(f.OutsideLines); n > 0 && n <= maxOutsidePlaces && !whole {
			remark += " at " + joinNumbers(f.OutsideLines)
		}
		remarks = append(remarks, remark)
	case f.Symbols == 0 && len(remarks) == 0:
		remarks = append(remarks, "only spacing, line ends or encoding")
	}
	w.fileLine(f, remarks)
}

func (w *Writer) fileLine(f *query.FileChange, remarks []string) {
	w.Print(w.name(f.Path))
	if len(remarks) > 0 {
		w.Print(" (", strings.Join(remarks, "; "), ")")
	}
	w.Print("\n")
}

func joinNumbers(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, ",")
}

func (w *Writer) changedSymbol(c *query.SymbolChange) {
	w.Print(" ", string(c.Change), " ", w.styled(styleName, w.clip(OneLine(shortID(c.ID, c.Path)))))
	if c.Change != diffing.Removed {
		w.Print(" ", w.styled(styleNumber, strconv.Itoa(c.LineStart)))
	}
	if c.Change == diffing.Moved && !strings.HasPrefix(cmp.Or(c.OldID, c.ID), c.Path+facts.Separator) {
		w.Print(" from ", w.name(c.OldID))
	}
	if c.Untested {
		w.Print(" (", noTest, ")")
	}
	w.Print("\n")
	w.signatures(c)
	if len(c.Callers) > 0 {
		w.Print("  still used by ", w.callerList(c.Callers), "\n")
	}
	w.elsewhere(c.Elsewhere, "  ")
}

func (w *Writer) callerList(callers []query.Caller) string {
	var places []string
	size := 0
	for _, caller := range callers[:min(len(callers), maxCallers)] {
		if size > w.itemRoom() {
			break
		}
		place := w.name(caller.Path) + ":" + strconv.Itoa(caller.Line)
		if caller.From != "" {
			place += " " + w.clip(OneLine(shortID(caller.From, caller.Path)))
		}
		if caller.Certainty != query.Resolved {
			place += " (possible)"
		}
		places, size = append(places, place), size+len(place)
	}
	if more := len(callers) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more (%s)", more, w.either("probe for the name", "see --json")))
	}
	return strings.Join(places, ", ")
}

// shortID leaves out the path, and the commonest kinds. What is left still names the symbol in its file.
func shortID(id, path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(id, path+facts.Separator), "#function"), "#method")
}

func (w *Writer) signatures(c *query.SymbolChange) {
	if c.Change == diffing.Signature {
		w.Print("  - ", w.code(c.OldSignature), "\n  + ", w.code(c.Signature), "\n")
	}
}
