package relevance

import (
	"math"
	"slices"
)

// A line's odds of being the one that is needed are the exponential of a sum with these weights.
const (
	// The question's words count on the line itself, the more so the fewer of the hit's lines have them,
	// and over a stretch around it.
	ownWordsWeight                  = 1.7
	nearWordsWeight, nearWordsReach = 1.6, 8
	// The question has the very identifiers that the line, or one close by, is made of.
	spelledWeight, spelledReach = 0.9, 2
	// A clue that points at a line outweighs the words.
	pointerWeight, pointerReach = 5.0, 8
	// noCodeWeight is for comments, blank lines and mere brackets.
	noCodeWeight = -0.8
	// A function's first lines have many of the words, and seldom the fault.
	headWeight, headLines = -1.1, 5.0
	// commentShare is what a word in a comment counts for on its own line.
	commentShare = 0.3
)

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
	odds, near := l.sums[1:], make([]float64, count)
	weigh := func(values []float64, reach int, weight float64) {
		clear(near)
		for at, value := range values {
			spread(near, at, reach, value*value)
		}
		addScaled(odds, near, weight)
	}
	weigh(h.weighWords(l.words), 0, ownWordsWeight)
	weigh(l.words, nearWordsReach, nearWordsWeight)
	weigh(h.sharesSpelled(count), spelledReach, spelledWeight)
	clear(near)
	for _, p := range h.in.pointers {
		if at := p.line - first; 0 <= at && at < count && h.Owns(p.line) {
			spread(near, at, pointerReach, p.strength)
			l.words[at] += p.strength
		}
	}
	addScaled(odds, near, pointerWeight)
	for at := range odds {
		if h.Owns(first + at) {
			l.sums[at+1] = l.sums[at] + math.Exp(odds[at]+h.linePrior(first+at))
		} else {
			l.sums[at+1] = l.sums[at]
		}
	}
	return l
}

// weighWords adds up the weights of each line's terms. It gives the same with less for the terms that many lines have.
func (h *Hit) weighWords(plain []float64) (telling []float64) {
	var mentions termWeights
	for _, m := range h.matches {
		mentions[m.term]++
	}
	telling, seen := make([]float64, len(plain)), termSet(0)
	for i, m := range h.matches {
		if i > 0 && h.matches[i-1].line != m.line {
			seen = 0
		}
		if at := int(m.line - h.shape().first); seen&(1<<m.term) == 0 && 0 <= at && at < len(plain) {
			weight := m.weight() * h.in.terms[m.term].local
			plain[at] += weight
			if h.in.digest.kinds[m.line] == commentLine {
				weight *= commentShare
			}
			telling[at] += weight / math.Sqrt(mentions[m.term])
		}
		seen |= 1 << m.term
	}
	return telling
}

// sharesSpelled gives, for each line, about the share of its identifiers that the question has.
func (h *Hit) sharesSpelled(lines int) []float64 {
	shares, d := make([]float64, lines), h.in.digest
	if h.in.spelled == nil {
		return shares
	}
	for at := range shares {
		code := d.code(int(h.shape().first) + at)
		for _, t := range code {
			if _, ok := h.in.spelled.find(d.names[t]); ok {
				shares[at] += 1 / float64(len(code)+2)
			}
		}
	}
	return shares
}

// linePrior is the logarithm of a line's odds whatever the question is.
func (h *Hit) linePrior(line int) (prior float64) {
	if len(h.in.digest.code(line)) == 0 {
		prior += noCodeWeight
	}
	if h.IsCallable() {
		prior += headWeight * math.Exp(-float64(max(0, line-int(h.Facts().Start.Line)))/headLines)
	}
	return prior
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
