package search

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/internal/index/segment"
	"codetree/internal/index/segment/ranking"
	"codetree/query/internal/view"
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
	// idf is BM25's inverse document frequency: the rarer the term, the higher.
	idf float64
}

func termsOf(text string) (terms []*queryTerm) {
	add := func(term []byte, whole bool) {
		isRepeat := slices.ContainsFunc(terms, func(t *queryTerm) bool { return t.text == string(term) })
		if len(terms) < maxTerms && !isRepeat {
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

// InverseFrequency says how rare a term is that some of a total of texts have.
func InverseFrequency(having, total int) float64 {
	return math.Log(1 + (float64(total-having)+0.5)/(float64(having)+0.5))
}

// LengthNorm is what BM25 adds to a term's count before dividing by it, in a text of some length against the usual.
func LengthNorm(length, usual float64) float64 {
	return saturation * (1 - lengthEffect + lengthEffect*length/usual)
}

// rankedMatches scores each symbol that has any word of text, unless text is one name and some
// symbols have all its words. complete says whether one has them all.
func rankedMatches(s *view.Snapshot, text string, filter Filter) (matches []Match, complete bool, err error) {
	if !strings.ContainsFunc(text, unicode.IsSpace) {
		matches, err = narrowMatches(s, text, filter)
		if err != nil || len(matches) > 0 {
			return matches, true, err
		}
	}
	scorer := newSymbolScorer(s, text)
	postings, err := s.WithAnyTerm(scorer.texts())
	if err != nil {
		return nil, false, err
	}
	for i, term := range scorer.terms {
		term.idf = InverseFrequency(postings.Frequencies[i], s.MajorSymbols())
	}
	matches = scorer.collect(postings, filter)
	return matches, scorer.complete, nil
}

// narrowMatches serves a query of one name. It gives the symbols that have every word of it, and those
// named so in another style, as foobar is for foo_bar. Its cost follows the rarest word, where scoring
// every symbol with "get" or "init" would follow the project. All have the same words, so none needs an idf.
func narrowMatches(s *view.Snapshot, text string, filter Filter) ([]Match, error) {
	scorer := newSymbolScorer(s, text)
	var parts []string
	var name *queryTerm
	for _, term := range scorer.terms {
		term.idf = 1
		if !term.whole {
			parts = append(parts, term.text)
		}
		if term.text == words.Fold(text) {
			name = term
		}
	}
	if len(parts) == 0 || name == nil {
		return nil, nil
	}
	inOtherStyle := ""
	if name.whole {
		inOtherStyle = name.text
	}
	postings, err := s.WithAllTerms(scorer.texts(), parts, inOtherStyle)
	if err != nil {
		return nil, err
	}
	return scorer.collect(postings, filter), nil
}

// symbolScorer scores one symbol at a time by BM25.
type symbolScorer struct {
	terms        []*queryTerm
	qualified    []byte
	averageWords float64
	// hits says where each term is in the current symbol.
	hits []ranking.Hit
	// complete is set once a symbol had all the terms.
	complete bool
}

func newSymbolScorer(s *view.Snapshot, text string) *symbolScorer {
	return &symbolScorer{
		terms: termsOf(text), qualified: asQualified(text),
		averageWords: 1 + float64(s.Totals().SymbolWords)/float64(max(1, s.MajorSymbols())),
	}
}

func (sc *symbolScorer) texts() (texts []string) {
	for _, term := range sc.terms {
		texts = append(texts, term.text)
	}
	return texts
}

func (sc *symbolScorer) collect(postings *gitindex.Postings, filter Filter) []Match {
	c := collector{filter: filter, score: sc.score}
	postings.Each(func(symbol gitindex.IndexedSymbol, hits []ranking.Hit) {
		sc.hits = hits
		c.add(symbol)
	})
	return c.result()
}

func (sc *symbolScorer) score(symbol segment.Symbol) (tier, base float64) {
	wanted, found, inName, wholeName := 0, 0, 0, false
	lengthNorm := LengthNorm(float64(symbol.Words), sc.averageWords)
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
			continue
		}
		found++
		if hit.InName() {
			inName++
		}
	}
	if wholeName {
		found, inName = max(found, min(wanted, symbol.NameWords), 1), max(inName, symbol.NameWords)
	}
	tier = nameTier(symbol, sc.qualified)
	if symbol.Minor && tier == 0 && (found < wanted || inName == 0) {
		return 0, noMatch
	}
	sc.complete = sc.complete || found == wanted || tier > 0
	// A symbol gains by having more of the query's words, and by its name having few others.
	coverage := float64(found) / float64(max(1, wanted))
	focus := float64(1+inName) / float64(1+max(inName, symbol.NameWords))
	return tier, base * coverage * (0.4 + 0.6*focus)
}
