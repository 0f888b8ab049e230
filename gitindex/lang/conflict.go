package lang

import (
	"sort"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

// conflict is a merge that git left unresolved. Its span runs from the first marker to the end of the last.
type conflict struct {
	span
	// ours and theirs are the two sides, without markers and without the base that the diff3 style adds.
	ours, theirs span
}

// isMarker reports whether a line is a conflict marker made of the byte mark.
func isMarker(line string, mark byte) bool {
	const leastLength = 7
	if len(line) < leastLength || line[0] != mark {
		return false
	}
	label := strings.TrimLeft(line, string(mark))
	return len(line)-len(label) >= leastLength && (label == "" || label[0] == ' ' || label[0] == '\n')
}

func findConflicts(source string) []conflict {
	var found []conflict
	var open *conflict
	offset := 0
	for line := range strings.Lines(source) {
		start, end := offset, offset+len(line)
		offset = end
		switch {
		case isMarker(line, '<'):
			open = &conflict{span: span{start: start}, ours: span{start: end}}
		case open == nil:
		case isMarker(line, '|') && open.ours.end == 0:
			open.ours.end = start
		case isMarker(line, '=') && open.theirs.start == 0:
			if open.ours.end == 0 {
				open.ours.end = start
			}
			open.theirs.start = end
		case isMarker(line, '>') && open.theirs.start != 0:
			open.theirs.end, open.end = start, start+len(strings.TrimRight(line, " \n"))
			found, open = append(found, *open), nil
		}
	}
	return found
}

// mergedParse is the parse of a file from which the markers of its conflicts have been blanked.
type mergedParse struct {
	language  *language
	tree      *syntax.Tree
	source    string
	conflicts []conflict
}

// parseConflicted gives a better parse of a file with merge conflicts, or nil. It keeps both sides
// if they can stand one after the other, and otherwise one. Markers in a string cause no error, and stay.
func (l *language) parseConflicted(tree *syntax.Tree, source string) *mergedParse {
	if !tree.HasError {
		return nil
	}
	conflicts := findConflicts(source)
	if len(conflicts) == 0 {
		return nil
	}
	var best *mergedParse
	least := damage(tree)
	for _, keep := range []struct{ ours, theirs bool }{{true, true}, {true, false}, {false, true}} {
		text := []byte(source)
		for _, c := range conflicts {
			blankOut(text[c.start:c.end])
			if keep.ours {
				copy(text[c.ours.start:], source[c.ours.start:c.ours.end])
			}
			if keep.theirs {
				copy(text[c.theirs.start:], source[c.theirs.start:c.theirs.end])
			}
		}
		merged := string(text)
		winner, other, err := l.parse(merged)
		if err != nil {
			break
		}
		left := damage(other)
		if left >= least {
			other.Close()
			continue
		}
		if best != nil {
			best.tree.Close()
		}
		best, least = &mergedParse{winner, other, merged, conflicts}, left
		if least == 0 {
			break
		}
	}
	return best
}

// fitToConflicts deals with the symbols that hold only part of a conflict. Their spans are in doubt,
// and grow to take in the whole conflict where no other symbol is in the way.
func (x *extractor) fitToConflicts(conflicts []conflict) {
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
	symbols := x.outline.Symbols
	for i := range symbols {
		s := &symbols[i]
		start, end := x.offset(s.Start), x.offset(s.End)
		if c, ok := around(start); ok && !c.ours.holds(start, end) && !c.theirs.holds(start, end) {
			s.SpanInDoubt = true
			if i == 0 || int32(i-1) == s.Parent && x.offset(symbols[i-1].Start) <= c.start ||
				x.offset(symbols[i-1].End) <= c.start {
				s.Start = x.position(c.start)
			}
		}
		if c, ok := around(end); ok && !c.ours.holds(start, end) && !c.theirs.holds(start, end) {
			s.SpanInDoubt = true
			next := i + sort.Search(len(symbols)-i, func(n int) bool { return x.offset(symbols[i+n].Start) >= end })
			if next == len(symbols) || x.offset(symbols[next].Start) >= c.end {
				s.End = x.position(c.end)
			}
		}
	}
}

func (s span) holds(start, end int) bool { return s.start <= start && end <= s.end }
