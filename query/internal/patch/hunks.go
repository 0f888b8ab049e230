package patch

import (
	"slices"
	"strings"

	"codetree/internal/base/align"
)

// contextLines are shown on each side of a change. git shows three, but here the symbol is named as well.
const contextLines = 2

// Hunk is a run of lines, each after a mark: a minus, a plus, or a space if both sides have it.
type Hunk struct {
	// OldLine and Line are where it starts on each side. One is 0 if the whole part is only on the other.
	OldLine, Line int
	Lines         []string
}

// from gives the hunk without its first lines.
func (h Hunk) from(skipped int) Hunk {
	for _, line := range h.Lines[:skipped] {
		if line[0] != '+' {
			h.OldLine++
		}
		if line[0] != '-' {
			h.Line++
		}
	}
	h.Lines = h.Lines[skipped:]
	return h
}

// excerpt is some lines of a version, in order but not always adjacent.
type excerpt struct {
	side    *side
	numbers []int
	// end is the line that follows, for the position of what is added or removed there.
	end int
}

func (u *unit) own() excerpt { return excerpt{u.side, u.lines, u.last + 1} }

func (s *side) everyLine() excerpt {
	numbers := make([]int, s.text.LineCount())
	for i := range numbers {
		numbers[i] = i + 1
	}
	return excerpt{s, numbers, len(numbers) + 1}
}

func (e excerpt) texts() []string {
	texts := make([]string, len(e.numbers))
	for i, n := range e.numbers {
		texts[i] = string(e.side.text.Line(n))
	}
	return texts
}

func (e excerpt) shown(i int) string { return string(e.side.shown.Line(e.numbers[i])) }

func (e excerpt) isBlank(from, to int) bool {
	return excerpt{side: e.side, numbers: e.numbers[from:to]}.unspaced() == ""
}

func (e excerpt) unspaced() string {
	return strings.Join(strings.Fields(strings.Join(e.texts(), "")), "")
}

// position is the number of the line at an index, which may be just past the last.
func (e excerpt) position(i int) int {
	if i < len(e.numbers) {
		return e.numbers[i]
	}
	return e.end
}

// cut takes off the lines above a line.
func (e *excerpt) cut(line int) excerpt {
	n, _ := slices.BinarySearch(e.numbers, line)
	above := excerpt{e.side, e.numbers[:n], line}
	e.numbers = e.numbers[n:]
	return above
}

// stretch is the lines of a unit between two children that stayed in place. Stretches are compared one by one, so
// that a statement which moves past a function is a change.
type stretch struct{ before, after excerpt }

func stretchesOf(was, is *unit) []stretch {
	rest := stretch{was.own(), is.own()}
	var stretches []stretch
	for _, child := range is.children {
		if child.inPlace {
			stretches = append(stretches, stretch{rest.before.cut(child.partner.first), rest.after.cut(child.first)})
		}
	}
	return append(stretches, rest)
}

func hunksBetween(was, is *unit) []Hunk {
	// The blank lines between symbols come and go with them.
	hasChildren := len(was.children)+len(is.children) > 0
	var w hunkWriter
	for _, s := range stretchesOf(was, is) {
		changes := align.Lines(s.before.texts(), s.after.texts())
		for i, c := range changes {
			if hasChildren && s.before.isBlank(c.From, c.To) && s.after.isBlank(c.NewFrom, c.NewTo) {
				continue
			}
			sameAbove, sameBelow := c.From, len(s.before.numbers)-c.To
			if i > 0 {
				sameAbove = c.From - changes[i-1].To
			}
			if i+1 < len(changes) {
				sameBelow = changes[i+1].From - c.To
			}
			w.change(s, c, min(sameAbove, contextLines), min(sameBelow, contextLines))
		}
	}
	return w.finish()
}

func wholeHunks(u *unit, mark byte) []Hunk {
	var w hunkWriter
	lines := u.own()
	for i, number := range lines.numbers {
		if mark == '+' {
			w.add(mark, lines.shown(i), 0, number)
		} else {
			w.add(mark, lines.shown(i), number, 0)
		}
	}
	return slices.DeleteFunc(w.finish(), func(h Hunk) bool {
		return len(u.children) > 0 && !slices.ContainsFunc(h.Lines, hasText)
	})
}

func hasText(line string) bool { return strings.TrimSpace(line[1:]) != "" }

// hunkWriter starts a new hunk wherever a line does not follow on from the last.
type hunkWriter struct {
	hunks []Hunk
	// nextOld and next are the lines that would carry on the last hunk.
	nextOld, next int
}

func (w *hunkWriter) change(s stretch, c align.Change, above, below int) {
	same := func(i, j int) {
		// It may have been written already, as context of the change above.
		if s.after.numbers[j] >= w.next {
			w.add(' ', s.after.shown(j), s.before.numbers[i], s.after.numbers[j])
		}
	}
	for n := above; n > 0; n-- {
		same(c.From-n, c.NewFrom-n)
	}
	for i := c.From; i < c.To; i++ {
		w.add('-', s.before.shown(i), s.before.numbers[i], s.after.position(c.NewFrom))
	}
	for j := c.NewFrom; j < c.NewTo; j++ {
		w.add('+', s.after.shown(j), s.before.position(c.To), s.after.numbers[j])
	}
	for n := range below {
		same(c.To+n, c.NewTo+n)
	}
}

func (w *hunkWriter) add(mark byte, text string, oldLine, line int) {
	follows := len(w.hunks) > 0 && (mark == '+' || oldLine == w.nextOld) && (mark == '-' || line == w.next)
	if !follows {
		w.hunks = append(w.hunks, Hunk{OldLine: oldLine, Line: line})
		w.nextOld, w.next = oldLine, line
	}
	last := &w.hunks[len(w.hunks)-1]
	last.Lines = append(last.Lines, string(mark)+text)
	if mark != '+' {
		w.nextOld++
	}
	if mark != '-' {
		w.next++
	}
}

// finish drops the context that tells nothing: blank lines at a hunk's ends, and any that a symbol has cut off
// from its change.
func (w *hunkWriter) finish() []Hunk {
	isBlankContext := func(line string) bool { return line[0] == ' ' && !hasText(line) }
	var hunks []Hunk
	for _, h := range w.hunks {
		if !slices.ContainsFunc(h.Lines, func(line string) bool { return line[0] != ' ' }) {
			continue
		}
		for isBlankContext(h.Lines[0]) {
			h = h.from(1)
		}
		for isBlankContext(h.Lines[len(h.Lines)-1]) {
			h.Lines = h.Lines[:len(h.Lines)-1]
		}
		hunks = append(hunks, h)
	}
	return hunks
}
