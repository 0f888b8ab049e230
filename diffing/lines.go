// Package diffing compares and edits file contents: line diffs, symbol diffs and text replacement.
// Its functions are pure.
package diffing

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"codetree/internal/base/align"
)

// contextLines surround each change, as in git.
const contextLines = 3

// Span is a run of lines, counted from 1, with both ends included.
type Span struct{ First, Last int }

// Everything is the span of a whole file of any length.
func Everything() Span { return Span{1, math.MaxInt32 - 1} }

// Empty reports whether the span holds no line.
func (s Span) Empty() bool { return s.Last < s.First }

// Intersect gives the lines that are in both spans.
func (s Span) Intersect(other Span) Span {
	return Span{max(s.First, other.First), min(s.Last, other.Last)}
}

// Patch is the difference between two runs of lines.
type Patch struct {
	before, after excerpt
	hunks         []hunk
}

// excerpt is a run of lines, each with its line end.
type excerpt struct {
	lines []string
	// skipped counts the file's lines above the run.
	skipped int
	// atEnd is set when none follow it.
	atEnd bool
}

// hunk is a group of nearby changes; extent takes in their context.
type hunk struct {
	extent  align.Change
	changes []align.Change
}

// Lines compares a span of one text with a span of another. A line ends at LF, and differs if any
// of its bytes does. The time is close to linear; in return the patch is not always the shortest.
func Lines(before []byte, beforeSpan Span, after []byte, afterSpan Span) *Patch {
	p := &Patch{before: cut(before, beforeSpan), after: cut(after, afterSpan)}
	changes := align.Lines(p.before.lines, p.after.lines)
	for len(changes) > 0 {
		n := 1
		for n < len(changes) && changes[n].From-changes[n-1].To <= 2*contextLines {
			n++
		}
		p.hunks = append(p.hunks, p.withContext(changes[:n]))
		changes = changes[n:]
	}
	return p
}

func cut(text []byte, span Span) excerpt {
	var e excerpt
	for line := range strings.Lines(string(text)) {
		switch number := e.skipped + len(e.lines) + 1; {
		case number < span.First:
			e.skipped++
		case number <= span.Last:
			e.lines = append(e.lines, line)
		default:
			return e
		}
	}
	e.atEnd = true
	return e
}

func (p *Patch) withContext(changes []align.Change) hunk {
	first, last := changes[0], changes[len(changes)-1]
	above, below := min(contextLines, first.From), min(contextLines, len(p.before.lines)-last.To)
	// patch takes uneven context to mean that the hunk touches that end of the file.
	if above < below && p.before.skipped > 0 || below < above && !p.before.atEnd {
		above = min(above, below)
		below = above
	}
	extent := align.Change{
		From: first.From - above, To: last.To + below, NewFrom: first.NewFrom - above, NewTo: last.NewTo + below,
	}
	return hunk{extent, changes}
}

// Empty reports whether the two runs hold the same bytes.
func (p *Patch) Empty() bool { return len(p.hunks) == 0 }

// Shows reports whether p displays every place that other changes. Both must lead to the same lines.
func (p *Patch) Shows(other *Patch) bool {
	for _, h := range other.hunks {
		for _, c := range h.changes {
			i := sort.Search(len(p.hunks), func(i int) bool { return p.hunks[i].extent.NewTo >= c.NewTo })
			if i == len(p.hunks) || p.hunks[i].extent.NewFrom > c.NewFrom {
				return false
			}
		}
	}
	return true
}

// Unified writes the patch for `patch -p1`, with the line numbers of the whole files.
// It is empty if the patch is.
func (p *Patch) Unified(path string) string {
	if p.Empty() {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", headerName("a/"+path), headerName("b/"+path))
	for _, h := range p.hunks {
		fmt.Fprintf(&out, "@@ -%s +%s @@\n",
			p.before.position(h.extent.From, h.extent.To), p.after.position(h.extent.NewFrom, h.extent.NewTo))
		next := h.extent.From
		for _, c := range h.changes {
			writeLines(&out, ' ', p.before.lines[next:c.From])
			writeLines(&out, '-', p.before.lines[c.From:c.To])
			writeLines(&out, '+', p.after.lines[c.NewFrom:c.NewTo])
			next = c.To
		}
		writeLines(&out, ' ', p.before.lines[next:h.extent.To])
	}
	return out.String()
}

func (e *excerpt) position(from, to int) string {
	switch to - from {
	case 0: // An empty run is named by the line above it.
		return fmt.Sprintf("%d,0", e.skipped+from)
	case 1:
		return fmt.Sprint(e.skipped + from + 1)
	}
	return fmt.Sprintf("%d,%d", e.skipped+from+1, to-from)
}

func writeLines(out *strings.Builder, mark byte, lines []string) {
	for _, line := range lines {
		out.WriteByte(mark)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// headerName quotes a name as C does when patch would misread it, or it could forge a line.
func headerName(name string) string {
	special := func(b byte) bool { return b <= ' ' || b == '"' || b == '\\' || b == 0x7f }
	if !slices.ContainsFunc([]byte(name), special) {
		return name
	}
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		if b != ' ' && special(b) {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}

// splitLines keeps the line ends.
func splitLines(text string) []string { return slices.Collect(strings.Lines(text)) }
