package query

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/internal/index/segment"
	"codetree/internal/index/segment/ranking"
)

// BM25's usual constants, and how much a word counts in each part of a symbol.
const (
	saturation   = 1.2
	lengthEffect = 0.75
	nameWeight   = 3.0
	ownerWeight  = 1.0
	maxTerms     = 32
)

// queryTerm is one word of a query.
type queryTerm struct {
	text string
	// whole is set for an identifier of several words, which are terms too.
	whole bool
	idf   float64
	// postings has the snapshot's symbols with this term, for each shard.
	postings [][]posting
}

type posting struct {
	symbol int32
	hit    ranking.Hit
}

func termsOf(text string) (terms []*queryTerm) {
	add := func(term []byte, whole bool) {
		if len(terms) < maxTerms && !slices.ContainsFunc(terms, func(t *queryTerm) bool { return t.text == string(term) }) {
			terms = append(terms, &queryTerm{text: string(term), whole: whole})
		}
	}
	words.Each([]byte(text), add)
	// This finds x, and fooBar when it is typed as foobar.
	if folded := words.Fold(text); folded != "" {
		add([]byte(folded), len(terms) > 0)
	}
	return terms
}

// load reads a term's postings. Only the snapshot's own symbols count towards its frequency,
// so scores do not depend on what else the store holds.
func (t *queryTerm) load(s *gitindex.Snapshot) error {
	t.postings = make([][]posting, len(s.Shards()))
	frequency := 0
	for i, shard := range s.Shards() {
		unit := 0
		err := shard.Ranking.Each(t.text, func(symbol int, hit ranking.Hit) {
			unit = shard.UnitOf(symbol, unit)
			if len(shard.Files[unit]) > 0 {
				frequency += len(shard.Files[unit])
				t.postings[i] = append(t.postings[i], posting{int32(symbol), hit})
			}
		})
		if err != nil {
			return err
		}
	}
	t.idf = inverseFrequency(frequency, s.Totals().Symbols)
	return nil
}

func inverseFrequency(having, total int) float64 {
	return math.Log(1 + (float64(total-having)+0.5)/(float64(having)+0.5))
}

// rankedMatches scores each symbol that has any word of text, unless text is one name and some
// symbols have all its words. complete says whether one has them all.
func rankedMatches(s *gitindex.Snapshot, text string, filter symbolFilter) (matches []match, complete bool, err error) {
	if !strings.ContainsFunc(text, unicode.IsSpace) {
		matches, err = narrowMatches(s, text, filter)
		if err != nil || len(matches) > 0 {
			return matches, true, err
		}
	}
	scorer := newSymbolScorer(s, text)
	for _, term := range scorer.terms {
		if err := term.load(s); err != nil {
			return nil, false, err
		}
	}
	matches = scorer.collect(s, filter)
	return matches, scorer.complete, nil
}

// symbolScorer walks the terms' postings together, one symbol at a time.
type symbolScorer struct {
	terms        []*queryTerm
	qualified    []byte
	averageWords float64
	// hits says where each term is in the current symbol.
	hits     []ranking.Hit
	complete bool
}

func newSymbolScorer(s *gitindex.Snapshot, text string) *symbolScorer {
	terms := termsOf(text)
	return &symbolScorer{
		terms: terms, qualified: asQualified(text), hits: make([]ranking.Hit, len(terms)),
		averageWords: 1 + float64(s.Totals().SymbolWords)/float64(max(1, s.Totals().Symbols)),
	}
}

// collect scores each symbol in the terms' postings, using them up.
func (sc *symbolScorer) collect(s *gitindex.Snapshot, filter symbolFilter) []match {
	c, score := collector{filter: filter}, sc.score
	for i, shard := range s.Shards() {
		for symbol := sc.next(i); symbol >= 0; symbol = sc.next(i) {
			c.add(shard, symbol, score)
		}
	}
	return c.matches
}

// next moves to a shard's next symbol that has any term, and gives its number or -1.
func (sc *symbolScorer) next(shard int) int {
	lowest := int32(math.MaxInt32)
	for _, term := range sc.terms {
		if rest := term.postings[shard]; len(rest) > 0 {
			lowest = min(lowest, rest[0].symbol)
		}
	}
	if lowest == math.MaxInt32 {
		return -1
	}
	for i, term := range sc.terms {
		sc.hits[i] = 0
		if rest := term.postings[shard]; len(rest) > 0 && rest[0].symbol == lowest {
			sc.hits[i], term.postings[shard] = rest[0].hit, rest[1:]
		}
	}
	return int(lowest)
}

func (sc *symbolScorer) score(symbol segment.Symbol) (tier, base float64) {
	wanted, found, inName, wholeName := 0, 0, 0, false
	lengthNorm := saturation * (1 - lengthEffect + lengthEffect*float64(symbol.Words)/sc.averageWords)
	for i, term := range sc.terms {
		hit := sc.hits[i]
		if !term.whole {
			wanted++
		}
		if hit == 0 {
			continue
		}
		prose := float64(hit.InProse())
		weight := prose * (saturation + 1) / (prose + lengthNorm)
		if hit.InOwner() {
			weight += ownerWeight
		}
		if hit.InName() {
			weight += nameWeight
		}
		base += term.idf * weight
		if term.whole {
			wholeName = wholeName || hit.InName()
		} else if found++; hit.InName() {
			inName++
		}
	}
	if wholeName {
		found, inName = max(found, min(wanted, symbol.NameWords), 1), max(inName, symbol.NameWords)
	}
	tier = nameTier(symbol, sc.qualified)
	sc.complete = sc.complete || found == wanted || tier > 0
	// A symbol gains by having more of the query's words, and by its name having few others.
	coverage := float64(found) / float64(max(1, wanted))
	focus := float64(1+inName) / float64(1+max(inName, symbol.NameWords))
	return tier, base * coverage * (0.4 + 0.6*focus)
}
