package relevance

import (
	"math"

	"codetree/internal/base/words"
)

// holders lists, for each of some things, the hits that have it.
type holders [][]*Hit

// add must be given one hit's things before the next one's.
func (all holders) add(thing int, h *Hit) {
	if have := all[thing]; len(have) == 0 || have[len(have)-1] != h {
		all[thing] = append(have, h)
	}
}

// eachPair yields a hash of each two neighbouring terms.
func eachPair(hashes []uint32, yield func(pair uint32)) {
	for i := 1; i < len(hashes); i++ {
		yield(hashes[i-1]*31 + hashes[i])
	}
}

// measurePairs credits the finalists that have two words of the title side by side, the more so the fewer do.
func (r *ranker) measurePairs() {
	var hashes []uint32
	words.Each([]byte(r.question.Title), func(term []byte, _ bool) { hashes = append(hashes, words.Hash(term)) })
	pairs := newHashSet()
	eachPair(hashes, func(pair uint32) { pairs.add(pair) })
	found := make(holders, len(pairs.numbers))
	for _, h := range r.finalists {
		for i, m := range h.matches {
			if i > 0 && h.matches[i-1].line == m.line {
				continue
			}
			hashes = hashes[:0]
			for _, t := range h.in.digest.lines.at(int(m.line)) {
				hashes = append(hashes, h.in.digest.terms.at(int(t))...)
			}
			eachPair(hashes, func(pair uint32) {
				if number, ok := pairs.find(pair); ok {
					found.add(number, h)
				}
			})
		}
	}
	for _, have := range found {
		for _, h := range have {
			h.Signals.add(titlePairs, 1/float64(len(have)))
		}
	}
	for _, h := range r.finalists {
		h.Signals.set(titlePairs, h.prior*math.Log1p(float64(h.Signals[titlePairs])))
	}
}
