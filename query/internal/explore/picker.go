package explore

import (
	"bytes"
	"slices"

	"codetree/diffing"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/explore/relevance"
)

const (
	// headingBytes is what a passage's heading takes beside its id, and gapBytes the note on lines left out.
	headingBytes, gapBytes = 12, 24
	// headLines open a function that is cut, to say what it takes.
	headLines = 4
	// leastRunLines can be understood by themselves.
	leastRunLines = 8
	// A gap below both of these is closed, unless the passage is so small that this would tell.
	leastGapLines, slightGapBytes = 4, 200
	// looseLines surround a match in text that is no function, where more would not help.
	looseLines = 5
)

// cutter makes passages of one hit.
type cutter struct {
	hit   *relevance.Hit
	whole Passage
	// lines and the size of each are worked out when the hit is first cut.
	lines relevance.Lines
	sizes []int
}

func newCutter(h *relevance.Hit, text excerpt.Shown) *cutter {
	p := Passage{Definition: h.Definition, Lines: between(1, text.Masked.LineCount()), Text: text}
	if symbol := h.Facts(); symbol != nil {
		p.Lines = between(int(symbol.Start.Line), min(int(symbol.End.Line), p.Lines.Last))
	}
	p.Runs = []diffing.Span{p.Lines}
	return &cutter{hit: h, whole: p}
}

func (c *cutter) bytesOf(run diffing.Span) (size int) {
	if run.First > run.Last {
		return 0
	}
	return len(c.whole.Text.Masked.Lines(run.First, run.Last)) + (excerpt.NumberingBytes-1)*lengthOf(run)
}

// sizeOf is about what a passage takes in a reply.
func (c *cutter) sizeOf(p Passage) int {
	size := headingBytes + len(p.Path)
	if p.Facts() != nil {
		size += len(p.ID()) - len(p.Path)
	}
	for _, run := range p.Runs {
		size += c.bytesOf(run)
	}
	if !p.IsWhole() {
		size += gapBytes * len(p.Runs)
	}
	return size
}

// chanceOf says how likely a passage is to have the lines that are needed of the hit.
func (c *cutter) chanceOf(p Passage) (chance float64) {
	for _, run := range p.Runs {
		chance += c.lines.Chance(run.First, run.Last)
	}
	return min(1, chance)
}

// within gives the hit whole if that fits, and else its head and one or two long runs around the best lines.
// The members of a type are hits of their own, so its passage leaves them out. It has no runs if no line fits.
func (c *cutter) within(allowed int) Passage {
	p := c.whole
	if !c.hit.HasMembers() && c.sizeOf(p) <= allowed {
		return p
	}
	if c.sizes == nil {
		c.lines, c.sizes = c.hit.Lines(), make([]int, max(0, lengthOf(p.Lines)))
		for i := range c.sizes {
			c.sizes[i] = c.bytesOf(between(p.Lines.First+i, p.Lines.First+i))
		}
	}
	p.Runs = nil
	room := allowed - c.sizeOf(p) - gapBytes
	head := c.head(room)
	room -= c.bytesOf(head) + gapBytes
	rest := between(max(p.Lines.First, head.Last+1), p.Lines.Last)
	runs := c.bestRuns(rest, room)
	isScrap := len(runs) == 0 || c.hit.IsCallable() && lengthOf(runs[0]) < min(leastRunLines, lengthOf(rest))
	if isScrap && lengthOf(head) > 0 && c.hit.IsCallable() {
		runs = []diffing.Span{c.widen(head, p.Lines, room+c.bytesOf(head))}
	}
	p.Runs = c.joined(append(runs, head), min(slightGapBytes, allowed/5))
	return p
}

// head gives a function's first lines, or those of a type up to its first member. It may be empty.
func (c *cutter) head(room int) diffing.Span {
	symbol := c.hit.Facts()
	if symbol == nil {
		return between(1, 0)
	}
	name, most := int(symbol.NameLine), headLines
	if c.hit.HasMembers() {
		most = 3 * headLines
	}
	head := between(name, name-1)
	for lengthOf(head) < most && head.Last < c.whole.Lines.Last {
		next := between(name, head.Last+1)
		if c.bytesOf(next) > room || next.Last > name && (!c.hit.Owns(next.Last) || 2*c.bytesOf(next) > room) {
			break
		}
		head = next
	}
	return c.trimmed(head)
}

// bestRuns gives one run, or two if the lines that matter are far apart and there is room for both.
func (c *cutter) bestRuns(among diffing.Span, room int) []diffing.Span {
	const gainOfTwo = 1.15
	one, score := c.bestRun(among, room)
	if score == 0 {
		return nil
	}
	half := (room - gapBytes) / 2
	first, firstScore := c.bestRun(among, half)
	second, secondScore := c.bestRun(between(among.First, first.First-1), half)
	if later, laterScore := c.bestRun(between(first.Last+1, among.Last), half); laterScore > secondScore {
		second, secondScore = later, laterScore
	}
	if firstScore+secondScore > gainOfTwo*score && min(lengthOf(first), lengthOf(second)) >= leastRunLines {
		return []diffing.Span{first, second}
	}
	return []diffing.Span{one}
}

// bestRun slides a window over some lines, and gives the likeliest with its chance.
func (c *cutter) bestRun(among diffing.Span, room int) (best diffing.Span, bestChance float64) {
	lines, isCode := c.lines, c.hit.IsCallable()
	best = between(among.First, among.First-1)
	first, size, lastMatch := among.First, 0, 0
	for last := among.First; last <= among.Last; last++ {
		if !c.hit.Owns(last) {
			first, size = last+1, 0
			continue
		}
		for size += c.sizes[last-c.whole.Lines.First]; size > room && first <= last; first++ {
			size -= c.sizes[first-c.whole.Lines.First]
		}
		if lines.Matches(last) {
			lastMatch = last
		}
		if chance := lines.Chance(first, last); chance > bestChance && (isCode || lastMatch >= first) {
			best, bestChance = between(first, last), chance
		}
	}
	if !isCode && bestChance > 0 {
		best = c.aroundMatches(best)
	}
	return c.trimmed(best), bestChance
}

// aroundMatches narrows a run that has a match.
func (c *cutter) aroundMatches(run diffing.Span) diffing.Span {
	first, last := run.First, run.Last
	for !c.lines.Matches(first) {
		first++
	}
	for !c.lines.Matches(last) {
		last--
	}
	return between(max(run.First, first-looseLines), min(run.Last, last+looseLines))
}

// widen adds lines on both sides of a run while they fit.
func (c *cutter) widen(run, limits diffing.Span, room int) diffing.Span {
	room -= c.bytesOf(run)
	take := func(line int) bool {
		if line < limits.First || line > limits.Last || !c.hit.Owns(line) || c.bytesOf(between(line, line)) > room {
			return false
		}
		room -= c.bytesOf(between(line, line))
		return true
	}
	for before := between(0, 0); run != before; {
		before = run
		if take(run.Last + 1) {
			run.Last++
		}
		if take(run.First - 1) {
			run.First--
		}
	}
	return run
}

// trimmed drops blank lines from the end of a run.
func (c *cutter) trimmed(run diffing.Span) diffing.Span {
	for run.Last > run.First && len(bytes.TrimSpace(c.whole.Text.Masked.Line(run.Last))) == 0 {
		run.Last--
	}
	return run
}

// joined puts runs in order, and closes the gaps that take about as much to announce as to show.
func (c *cutter) joined(runs []diffing.Span, mostClosed int) (joined []diffing.Span) {
	runs = slices.DeleteFunc(runs, func(run diffing.Span) bool { return lengthOf(run) <= 0 })
	slices.SortFunc(runs, func(a, b diffing.Span) int { return a.First - b.First })
	isSlight := func(gap diffing.Span) bool {
		isShort := lengthOf(gap) < leastGapLines && c.bytesOf(gap) <= mostClosed
		return lengthOf(gap) <= 0 || isShort && !c.hit.HasMembers()
	}
	for _, run := range runs {
		if last := len(joined) - 1; last >= 0 && isSlight(between(joined[last].Last+1, run.First-1)) {
			joined[last].Last = max(joined[last].Last, run.Last)
		} else {
			joined = append(joined, run)
		}
	}
	if last, all := len(joined)-1, c.whole.Lines; last >= 0 {
		if isSlight(between(all.First, joined[0].First-1)) {
			joined[0].First = all.First
		}
		if isSlight(between(joined[last].Last+1, all.Last)) {
			joined[last].Last = all.Last
		}
	}
	return joined
}

func between(first, last int) diffing.Span { return diffing.Span{First: first, Last: last} }

func lengthOf(run diffing.Span) int { return run.Last - run.First + 1 }
