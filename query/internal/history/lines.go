package history

import (
	"bytes"
	"maps"
	"slices"

	"codetree/diffing"
	"codetree/internal/base/align"
	"codetree/internal/base/textfile"
)

// takeKept removes the lines of a later text that an earlier one has too, apart from spacing, and gives them by
// their earlier numbers. With rewritten, a changed line counts as the one that stood in its place.
func (s suspects) takeKept(earlier, later *textfile.Text, rewritten bool) suspects {
	changes := align.Lines(unspaced(earlier), unspaced(later))
	kept, shift := suspects{}, 0
	for _, line := range s.sorted() {
		for len(changes) > 0 && changes[0].NewTo < line {
			shift = changes[0].To - changes[0].NewTo
			changes = changes[1:]
		}
		changed := len(changes) > 0 && changes[0].NewFrom < line
		if !changed || rewritten && line+shift <= changes[0].To {
			kept[line+shift] = s[line]
			delete(s, line)
		}
	}
	return kept
}

func (s suspects) sorted() []int { return slices.Sorted(maps.Keys(s)) }

// unspaced gives lines without any of their spacing, as git's -w compares them.
func unspaced(text *textfile.Text) []string {
	lines := make([]string, text.LineCount())
	for i := range lines {
		lines[i] = string(bytes.Join(bytes.Fields(text.Line(i+1)), nil))
	}
	return lines
}

// withLine adds a line to spans that all lie above it.
func withLine(spans []diffing.Span, line int) []diffing.Span {
	if n := len(spans); n > 0 && spans[n-1].Last == line-1 {
		spans[n-1].Last = line
		return spans
	}
	return append(spans, diffing.Span{First: line, Last: line})
}
