package relevance

import (
	"codetree/cas"
	"codetree/gitindex"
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
	line, term int32
	weight     float64
}

func newMatcher(terms []term) *matcher {
	m := &matcher{forms: map[uint32]match{}}
	for i, t := range terms {
		for _, f := range t.forms {
			if m.forms[f.hash].weight < f.weight {
				m.maybe[f.hash%uint32(len(m.maybe))] = true
				m.forms[f.hash] = match{term: int32(i), weight: f.weight}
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

// mark raises each term that text has to weight, and gives the share of text's words that were asked for.
func (m *matcher) mark(weights *termWeights, text string, weight float64) float64 {
	asked, all := 0.0, 0.0
	words.Each([]byte(text), func(word []byte, whole bool) {
		found, ok := m.find(words.Hash(word))
		if ok {
			weights[found.term] = max(weights[found.term], weight*found.weight)
		}
		if !whole {
			asked, all = asked+found.weight, all+1
		}
	})
	return share(asked, all)
}

// fileTerms is the hashes of a file's terms, in order. Line n has those from ends[n-1] up to ends[n].
type fileTerms struct {
	hashes []uint32
	ends   []int32
}

func (p *Project) termsOf(f *gitindex.File) (*fileTerms, error) {
	return cas.Cached(p.Store, f.Hash, "terms", func() (*fileTerms, int, error) {
		text, err := p.Snapshot.Text(f)
		if err != nil {
			return nil, 0, err
		}
		terms := &fileTerms{make([]uint32, 0, f.Words+f.Words/4), make([]int32, text.LineCount()+1)}
		add := func(word []byte, _ bool) { terms.hashes = append(terms.hashes, words.Hash(word)) }
		for n := 1; n < len(terms.ends); n++ {
			words.Each(text.Line(n), add)
			terms.ends[n] = int32(len(terms.hashes))
		}
		return terms, 4 * (cap(terms.hashes) + len(terms.ends)), nil
	})
}

// appendMatches adds a file's matches in order of line.
func (m *matcher) appendMatches(matches []match, terms *fileTerms) []match {
	line := int32(1)
	for i, hash := range terms.hashes {
		if found, ok := m.find(hash); ok {
			for int32(i) >= terms.ends[line] {
				line++
			}
			found.line = line
			matches = append(matches, found)
		}
	}
	return matches
}
