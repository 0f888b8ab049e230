package relevance

import (
	"math"
	"slices"
)

// A line's odds of being the one that is needed rise with the question's words around it: over a few lines, and
// more so over a wider stretch. A clue that points at a line outweighs both.
var lineEvidence = [...]struct {
	reach  int
	weight float64
}{{2, 1.4}, {8, 1.5}}

const pointerReach, pointerWeight = 8, 5.0

// Lines says where in a hit the answer is likely to be.
type Lines struct {
	first int
	// words has the weight of each line's terms, and sums the chances of the lines before each.
	words, sums []float64
}

// Lines weighs each of the hit's own lines.
func (h *Hit) Lines() Lines {
	first := int(h.shape().first)
	count := max(0, int(h.shape().last)-first+1)
	l := Lines{first, make([]float64, count), make([]float64, count+1)}
	seen := termSet(0)
	for i, m := range h.matches {
		if i > 0 && h.matches[i-1].line != m.line {
			seen = 0
		}
		if at := int(m.line) - first; seen&(1<<m.term) == 0 && 0 <= at && at < count {
			l.words[at] += m.weight() * h.in.terms[m.term].local
		}
		seen |= 1 << m.term
	}
	odds, near := l.sums[1:], make([]float64, count)
	for _, e := range lineEvidence {
		clear(near)
		for at, weight := range l.words {
			spread(near, at, e.reach, weight*weight)
		}
		addScaled(odds, near, e.weight)
	}
	clear(near)
	for _, p := range h.in.pointers {
		if at := p.line - first; 0 <= at && at < count && h.Owns(p.line) {
			spread(near, at, pointerReach, p.strength)
			l.words[at] += p.strength
		}
	}
	addScaled(odds, near, pointerWeight)
	for at := range odds {
		odds[at] = math.Exp(odds[at])
		if !h.Owns(first + at) {
			odds[at] = 0
		}
		l.sums[at+1] += l.sums[at]
	}
	return l
}

// spread adds a value at one place, and less of it at each step away.
func spread(sums []float64, at, reach int, value float64) {
	if value == 0 {
		return
	}
	for i := max(0, at-reach); i <= min(len(sums)-1, at+reach); i++ {
		sums[i] += value * float64(reach+1-max(i-at, at-i))
	}
}

// addScaled adds the roots of some values, on a scale on which the highest has a weight.
func addScaled(sums, values []float64, weight float64) {
	if len(values) == 0 {
		return
	}
	highest := slices.Max(values)
	for i, value := range values {
		if value > 0 {
			sums[i] += weight * math.Sqrt(value/highest)
		}
	}
}

// Chance says how likely it is that what is needed of the hit lies in some of its lines.
func (l Lines) Chance(first, last int) float64 {
	before := func(line int) float64 { return l.sums[min(max(0, line-l.first), len(l.words))] }
	return share(max(0, before(last+1)-before(first)), l.sums[len(l.words)])
}

// Matches reports whether a line has one of the question's words, or a clue points at it.
func (l Lines) Matches(line int) bool {
	at := line - l.first
	return 0 <= at && at < len(l.words) && l.words[at] > 0
}
