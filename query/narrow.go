package query

import (
	"cmp"
	"slices"

	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/internal/index/segment/ranking"
)

// narrowMatches serves a query of one name. It gives the symbols that have every word of it, and those
// named so in another style, as foobar is for foo_bar. Its cost follows the rarest word, where scoring
// every symbol with "get" or "init" would follow the project. All have the same words, so none needs an idf.
func narrowMatches(s *gitindex.Snapshot, text string, filter symbolFilter) ([]match, error) {
	scorer := newSymbolScorer(s, text)
	var parts []*queryTerm
	name := &queryTerm{}
	for _, term := range scorer.terms {
		term.idf, term.postings = 1, make([][]posting, len(s.Shards()))
		if !term.whole {
			parts = append(parts, term)
		}
		if term.text == words.Fold(text) {
			name = term
		}
	}
	if len(parts) == 0 || name.text == "" {
		return nil, nil
	}
	sortRarestFirst(s, parts)
	for i, shard := range s.Shards() {
		symbols, err := narrowShard(shard, parts, name)
		for _, term := range scorer.terms {
			if len(symbols) > 0 && err == nil {
				err = shard.Ranking.Among(term.text, symbols, func(symbol int, hit ranking.Hit) {
					term.postings[i] = append(term.postings[i], posting{int32(symbol), hit})
				})
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return scorer.collect(s, filter), nil
}

// narrowShard gives, in order, the symbols that have all the parts, or the name term in their own name.
func narrowShard(shard *gitindex.Shard, parts []*queryTerm, name *queryTerm) (symbols []int, err error) {
	keep := func(symbol int, _ ranking.Hit) { symbols = append(symbols, symbol) }
	if err := shard.Ranking.Each(parts[0].text, keep); err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		among := symbols
		symbols = symbols[:0]
		if err := shard.Ranking.Among(part.text, among, keep); err != nil {
			return nil, err
		}
	}
	if !name.whole {
		return symbols, nil
	}
	err = shard.Ranking.Each(name.text, func(symbol int, hit ranking.Hit) {
		if hit.InName() {
			keep(symbol, hit)
		}
	})
	slices.Sort(symbols)
	return slices.Compact(symbols), err
}

// sortRarestFirst judges from a few shards. The order changes the work done, not the result.
func sortRarestFirst(s *gitindex.Snapshot, terms []*queryTerm) {
	const sampled = 6
	shards, weights := s.Shards(), map[*queryTerm]int{}
	for _, term := range terms {
		for i := 0; i < len(shards); i += 1 + len(shards)/sampled {
			weights[term] += shards[i].Words.Weight(words.Hash(term.text))
		}
	}
	slices.SortFunc(terms, func(a, b *queryTerm) int { return cmp.Compare(weights[a], weights[b]) })
}
