package relevance

import (
	"math"
	"slices"
	"sync"

	"codetree/internal/base/words"
)

// termWeights has a number for each of a ranker's terms.
type termWeights [maxTerms]float64

// matcher finds a question's terms among the hashes of a text's.
type matcher struct {
	// maybe turns away nearly every other hash before the map is asked.
	maybe [1 << 13]bool
	forms map[uint32]match
}

// match is one mention of a term.
type match struct {
	line int32
	term uint8
	// percent is the weight of the form in which it was found.
	percent uint8
}

func (m match) weight() float64 { return float64(m.percent) / 100 }

func newMatcher(terms []term) *matcher {
	m := &matcher{forms: map[uint32]match{}}
	for i, t := range terms {
		for _, f := range t.forms {
			if m.forms[f.hash].weight() < f.weight {
				m.maybe[f.hash%uint32(len(m.maybe))] = true
				m.forms[f.hash] = match{term: uint8(i), percent: uint8(math.Round(100 * f.weight))}
			}
		}
	}
	return m
}

func (m *matcher) find(hash uint32) (match, bool) {
	if !m.maybe[hash%uint32(len(m.maybe))] {
		return match{}, false
	}
	found, ok := m.forms[hash]
	return found, ok
}

// mark raises each term that text has to weight.
func (m *matcher) mark(weights *termWeights, text string, weight float64) {
	words.Each([]byte(text), func(word []byte, _ bool) {
		if found, ok := m.find(words.Hash(word)); ok {
			weights[found.term] = max(weights[found.term], weight*found.weight())
		}
	})
}

// markHashes is mark for a name that was split before. It adds the terms that it finds to a set,
// and gives the share of the name's parts that were asked for.
func (m *matcher) markHashes(weights *termWeights, hashes []uint32, parts int, set *termSet) float64 {
	asked := 0.0
	for i, hash := range hashes {
		if found, ok := m.find(hash); ok {
			weights[found.term] = max(weights[found.term], found.weight())
			*set |= 1 << found.term
			if i < parts {
				asked += found.weight()
			}
		}
	}
	return share(asked, float64(parts))
}

// matching is the scratch space for one file.
type matching struct {
	byToken lists[match]
	all     []match
}

var matchings = sync.Pool{New: func() any { return new(matching) }}

// matchesIn gives a file's matches in order of line.
func (m *matcher) matchesIn(text *tokens) []match {
	scratch := matchings.Get().(*matching)
	defer matchings.Put(scratch)
	byToken, all := &scratch.byToken, scratch.all[:0]
	byToken.reset()
	for t := range text.names {
		for _, hash := range text.terms.at(t) {
			if found, ok := m.find(hash); ok {
				byToken.items = append(byToken.items, found)
			}
		}
		byToken.end()
	}
	line, bounds := int32(1), byToken.bounds
	for at, t := range text.lines.items {
		if bounds[t] == bounds[t+1] {
			continue
		}
		for _, found := range byToken.at(int(t)) {
			for int32(at) >= text.lines.bounds[line+1] {
				line++
			}
			found.line = line
			all = append(all, found)
		}
	}
	scratch.all = all
	return slices.Clone(all)
}
