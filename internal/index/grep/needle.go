package grep

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

// maxNeedles bounds the passes over a text, one for each needle.
const maxNeedles = 24

// Rough costs, in units of the automaton's time for one byte.
const (
	passCost      = 0.02 // IndexByte moves over one byte
	stopCost      = 8    // it stops, and the rest of the needle is compared
	candidateCost = 70   // a line is cut out and given to the automaton
)

// A needle finds a literal by its rarest byte, which bytes.IndexByte seeks with vector instructions.
type needle struct {
	literal      // in lower case, if anyCase
	rare    byte // one case of it: the other has a needle of its own
	rareAt  int
}

// needlesFor picks the cheapest needles such that a line that meets r holds one.
// It gives none if running the automaton over everything is faster.
func needlesFor(r requirement) []needle {
	needles, cost := cheapest(r)
	if cost >= 1 {
		return nil
	}
	return needles
}

func cheapest(r requirement) ([]needle, float64) {
	best, bestCost := []needle(nil), math.Inf(1)
	switch {
	case r.literal.text != "":
		best = needlesOf(r.literal)
		bestCost = costOf(best)
	case r.anyOf:
		for _, part := range r.parts {
			needles, _ := cheapest(part)
			if needles == nil {
				return nil, bestCost
			}
			for _, n := range needles {
				if !slices.Contains(best, n) {
					best = append(best, n)
				}
			}
			if len(best) > maxNeedles {
				return nil, bestCost
			}
		}
		bestCost = costOf(best)
	default:
		for _, part := range r.parts {
			if needles, cost := cheapest(part); cost < bestCost {
				best, bestCost = needles, cost
			}
		}
	}
	return best, bestCost
}

func needlesOf(l literal) []needle {
	text := []byte(l.text)
	rareAt := 0
	for i := range text {
		if l.anyCase {
			text[i] = lowerASCII(text[i])
		}
		if frequency(text[i]) < frequency(text[rareAt]) {
			rareAt = i
		}
	}
	l.text = string(text)
	rare := text[rareAt]
	needles := []needle{{l, rare, rareAt}}
	if !l.anyCase {
		return needles
	}
	if 'a' <= rare && rare <= 'z' {
		needles = append(needles, needle{l, rare - 'a' + 'A', rareAt})
	}
	// These two are so rare that any line with one is simply left to the automaton.
	if strings.Contains(l.text, "k") {
		needles = append(needles, needlesOf(literal{text: kelvinSign})...)
	}
	if strings.Contains(l.text, "s") {
		needles = append(needles, needlesOf(literal{text: longS})...)
	}
	return needles
}

func costOf(needles []needle) float64 {
	cost := 0.0
	for _, n := range needles {
		stops := frequency(n.rare)
		hits := stops
		for i := range len(n.text) {
			if i != n.rareAt {
				// Neighbouring bytes are far from independent.
				hits *= min(0.9, 0.2+5*frequency(n.text[i]))
			}
		}
		cost += passCost + stops*stopCost + hits*candidateCost
	}
	return cost
}

// frequency estimates the share of a byte in source code, from its rank.
func frequency(b byte) float64 {
	const commonestFirst = " et\tr\nnaiosc,ld0ufp)(m.h_g/x=\"b1v:yAS2T{}ERICk-wN*DPOLM3'4F6;[]85B" +
		"><U9V7G&jHzqW\\X#!K+`Y|%$@QZJ?^~"
	rank := strings.IndexByte(commonestFirst, b)
	if rank < 0 {
		return 0.0001
	}
	return 0.3/float64(rank+3) - 0.0028
}

func lowerASCII(b byte) byte {
	if b-'A' < 26 {
		return b | 0x20
	}
	return b
}

// index gives the needle's first place in text at or after from, or len(text).
func (n *needle) index(text []byte, from int) int {
	lastRare := len(text) - len(n.text) + n.rareAt
	for at := from + n.rareAt; at <= lastRare; at++ {
		skip := bytes.IndexByte(text[at:lastRare+1], n.rare)
		if skip < 0 {
			break
		}
		at += skip
		if start := at - n.rareAt; n.equals(text[start : start+len(n.text)]) {
			return start
		}
	}
	return len(text)
}

func (n *needle) equals(candidate []byte) bool {
	if !n.anyCase {
		return candidate[0] == n.text[0] && string(candidate) == n.text
	}
	for i, b := range candidate {
		if lowerASCII(b) != n.text[i] {
			return false
		}
	}
	return true
}

// A finder merges the places of several needles in one text, passing over it once for each.
type finder struct {
	needles []needle
	text    []byte
	after   [maxNeedles]int // one more than each needle's last place found; 0 at first
}

// next gives the first place of any needle at or after from, which must not decrease, or -1.
func (f *finder) next(from int) int {
	first := len(f.text)
	for i := range f.needles {
		if f.after[i] <= from {
			f.after[i] = f.needles[i].index(f.text, from) + 1
		}
		first = min(first, f.after[i]-1)
	}
	if first == len(f.text) {
		return -1
	}
	return first
}
