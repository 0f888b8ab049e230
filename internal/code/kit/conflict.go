package kit

import (
	"sort"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/scan"
	"codetree/internal/code/syntax"
)

// conflict is a merge that git left unresolved. Its span runs from the first marker to the end of the last.
type conflict struct {
	span
	// ours and theirs are the two sides, without markers and without the base that the diff3 style adds.
	ours, theirs span
}

// IsConflictMarker reports whether a line is a conflict marker made of the byte mark.
func IsConflictMarker(line string, mark byte) bool {
	const leastLength = 7
	if len(line) < leastLength || line[0] != mark {
		return false
	}
	label := strings.TrimLeft(line, string(mark))
	return len(line)-len(label) >= leastLength && (label == "" || label[0] == ' ' || label[0] == '\n')
}

func findConflicts(source string) []conflict {
	if !strings.Contains(source, "<<<<<<<") {
		return nil
	}
	var found []conflict
	var open *conflict
	offset := 0
	for line := range strings.Lines(source) {
		start, end := offset, offset+len(line)
		offset = end
		switch {
		case IsConflictMarker(line, '<'):
			open = &conflict{span: span{start: start}, ours: span{start: end}}
		case open == nil:
		case IsConflictMarker(line, '|') && open.ours.end == 0:
			open.ours.end = start
		case IsConflictMarker(line, '=') && open.theirs.start == 0:
			if open.ours.end == 0 {
				open.ours.end = start
			}
			open.theirs.start = end
		case IsConflictMarker(line, '>') && open.theirs.start != 0:
			open.theirs.end, open.end = start, start+len(strings.TrimRight(line, " \n"))
			found, open = append(found, *open), nil
		}
	}
	return found
}

// readPastConflicts blanks the markers of merge conflicts. It keeps both sides if they can stand one after the
// other, and otherwise one. Markers inside a string or a comment stay.
func (p *Parsed) readPastConflicts(first *Reader) {
	source := p.source
	conflicts := findConflicts(source)
	if len(conflicts) == 0 || !p.Tree.HasError && !isOperator(p.Tree, conflicts[0].start) {
		return
	}
	for _, keep := range []struct{ ours, theirs bool }{{true, true}, {true, false}, {false, true}} {
		text := []byte(source)
		for _, c := range conflicts {
			scan.BlankOut(text[c.start:c.end])
			if keep.ours {
				copy(text[c.ours.start:], source[c.ours.start:c.ours.end])
			}
			if keep.theirs {
				copy(text[c.theirs.start:], source[c.theirs.start:c.theirs.end])
			}
		}
		merged, err := first.parseBest(string(text))
		if err != nil {
			p.gaveUp = true
			break
		}
		if merged.Tree.HasError && damage(merged.Tree) >= damage(p.Tree) {
			merged.Close()
			continue
		}
		p.Close()
		*p = *merged
		p.conflicts = conflicts
		if !p.Tree.HasError {
			break
		}
	}
	for _, c := range p.conflicts {
		p.errorStarts = append(p.errorStarts, c.start)
	}
}

// isOperator reports whether the marker at offset was taken for an operator, as where a program may define its own.
func isOperator(tree *syntax.Tree, offset int) bool {
	for token := range tree.Leaves() {
		if token.End() > offset {
			return token.Start() == offset && strings.Trim(token.Text(), "<") == ""
		}
	}
	return false
}

// fitToConflicts deals with the symbols that hold only part of a conflict. Their spans are in doubt,
// and grow to take in the whole conflict where no other symbol is in the way.
func (x *Extractor) fitToConflicts(conflicts []conflict) {
	if len(conflicts) == 0 {
		return
	}
	for _, c := range conflicts {
		x.addGap(c.start, c.end, facts.Conflict)
	}
	around := func(offset int) (conflict, bool) {
		i := sort.Search(len(conflicts), func(i int) bool { return conflicts[i].end >= offset })
		if i == len(conflicts) || conflicts[i].start > offset {
			return conflict{}, false
		}
		return conflicts[i], true
	}
	symbols := x.Outline.Symbols
	for i := range symbols {
		s := &symbols[i]
		start, end := x.offset(s.Start), x.offset(s.End)
		if c, ok := around(start); ok && !c.ours.holds(start, end) && !c.theirs.holds(start, end) {
			s.SpanInDoubt = true
			if i == 0 || int32(i-1) == s.Parent && x.offset(symbols[i-1].Start) <= c.start ||
				x.offset(symbols[i-1].End) <= c.start {
				s.Start = x.Position(c.start)
			}
		}
		if c, ok := around(end); ok && !c.ours.holds(start, end) && !c.theirs.holds(start, end) {
			s.SpanInDoubt = true
			next := i + sort.Search(len(symbols)-i, func(n int) bool { return x.offset(symbols[i+n].Start) >= end })
			if next == len(symbols) || x.offset(symbols[next].Start) >= c.end {
				s.End = x.Position(c.end)
			}
		}
	}
}

func (s span) holds(start, end int) bool { return s.start <= start && end <= s.end }
