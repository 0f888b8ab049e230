package search

import (
	"cmp"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/index/segment"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// Match is a symbol with its score. It is found in the indexes alone; facts are loaded only for those shown.
type Match struct {
	resolve.Symbol
	Score float64
}

// MatchIn makes a match of the symbol at an index of a file's outline.
func MatchIn(f *gitindex.File, index int, score float64) Match {
	return Match{resolve.Symbol{Path: f.Path, Index: index}, score}
}

// compareMatches breaks ties by place, so that order never depends on how the store is laid out.
func compareMatches(a, b Match) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Index-b.Index)
}

// Best gives the first count matches in order, without sorting the rest. It reorders matches.
func Best(matches []Match, count int) []Match {
	const sortAllFrom = 256
	count = min(count, len(matches))
	if count >= sortAllFrom || count == 0 {
		slices.SortFunc(matches, compareMatches)
		return matches[:count]
	}
	top := matches[:count]
	slices.SortFunc(top, compareMatches)
	for i := count; i < len(matches); i++ {
		if m := matches[i]; compareMatches(m, top[count-1]) < 0 {
			at, _ := slices.BinarySearchFunc(top, m, compareMatches)
			matches[i] = top[count-1]
			copy(top[at+1:], top[at:])
			top[at] = m
		}
	}
	return top
}

// Load gives the definitions of matches.
func Load(s *view.Snapshot, matches []Match) ([]view.Definition, error) {
	found := make([]view.Definition, 0, len(matches))
	for _, m := range matches {
		outline, err := s.Source().Outline(m.Path)
		if err != nil {
			return nil, err
		}
		// Facts that had to be parsed again may have run out of time where the first parse did not.
		if m.Index < len(outline.Symbols) {
			found = append(found, view.At(m.Path, outline, m.Index))
		}
	}
	return found, nil
}

// scoring rates a symbol. Prominence scales base, and nothing outweighs tier. A base of noMatch drops the symbol.
type scoring func(segment.Symbol) (tier, base float64)

// collector turns symbols of the indexes into matches, one for each file that has the symbol.
type collector struct {
	filter  Filter
	score   scoring
	matches []Match
	// minor are the matches of minor symbols. nameTaken is set once another symbol had the very name asked for.
	minor     []Match
	nameTaken bool

	// kept are the files that pass the filter, among those whose first is seen. A file's symbols come together.
	seen *gitindex.File
	kept []*gitindex.File
}

func (c *collector) add(indexed gitindex.IndexedSymbol) {
	if c.seen != indexed.Files[0] {
		c.seen, c.kept = indexed.Files[0], c.kept[:0]
		for _, f := range indexed.Files {
			if c.filter.KeepsFile(f) {
				c.kept = append(c.kept, f)
			}
		}
	}
	if len(c.kept) == 0 {
		return
	}
	symbol := indexed.Record()
	if !c.filter.KeepsKind(symbol.Kind) {
		return
	}
	tier, base := c.score(symbol)
	if base < 0 {
		return
	}
	for _, f := range c.kept {
		weight := RoleWeight(role.OfSymbol(f.Role, symbol.Qualified))
		match := MatchIn(f, indexed.Index, tier+base*prominence(symbol)*weight)
		if symbol.Minor {
			c.minor = append(c.minor, match)
		} else {
			c.matches, c.nameTaken = append(c.matches, match), c.nameTaken || tier >= tierSameName
		}
	}
}

// result puts minor symbols last, unless they alone have the very name that was asked for.
func (c *collector) result() []Match {
	const belowAllOthers = 1e-7
	for i := range c.minor {
		if m := &c.minor[i]; c.nameTaken || m.Score < tierSameName {
			m.Score *= belowAllOthers
		}
	}
	return append(c.matches, c.minor...)
}

// scoreAll offers every symbol of the snapshot.
func scoreAll(s *view.Snapshot, filter Filter, score scoring) []Match {
	c := collector{filter: filter, score: score}
	s.EachSymbol(c.add)
	return c.result()
}

// RoleWeight puts product code before the rest.
func RoleWeight(r role.Role) float64 {
	if r == role.Product {
		return 1
	}
	return 0.5
}

// prominence says which of two symbols that match equally well someone is likelier to want.
func prominence(symbol segment.Symbol) float64 {
	weight := 1.0
	switch kind := symbol.Kind; {
	case kind.IsType():
		weight = 1.15
	case kind == facts.Heading || kind == facts.Impl || kind == facts.Extension:
		weight = 0.7
	case !kind.IsCallable():
		weight = 0.85
	}
	if symbol.Declaration {
		weight *= 0.4
	}
	if symbol.Exported {
		weight *= 1.05
	}
	return weight
}
