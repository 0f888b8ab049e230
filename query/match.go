package query

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/spelling"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/index/grep"
	"codetree/internal/index/segment"
	"codetree/internal/project/role"
)

// match is a symbol with its score. It is found in the segments alone; facts are loaded only for those shown.
type match struct {
	file  *gitindex.File
	index int
	score float64
}

// compareMatches breaks ties by place, so that order never depends on how the store is laid out.
func compareMatches(a, b match) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(strings.Compare(a.file.Path, b.file.Path), a.index-b.index)
}

// best gives the first count matches in order, without sorting the rest. It reorders matches.
func best(matches []match, count int) []match {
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

func definitionsOfMatches(s *gitindex.Snapshot, matches []match) ([]definition, error) {
	found := make([]definition, 0, len(matches))
	for _, m := range matches {
		d, err := definitionIn(s, m.file, m.index)
		if err != nil {
			return nil, err
		}
		// Facts that had to be parsed again may have run out of time where the first parse did not.
		if d.index < len(d.outline.Symbols) {
			found = append(found, d)
		}
	}
	return found, nil
}

// collector turns scored symbols of one shard at a time into matches, one for each file that has the symbol.
type collector struct {
	filter  symbolFilter
	matches []match

	// The last unit's files that pass the filter.
	shard *gitindex.Shard
	unit  int
	files []*gitindex.File
}

// add takes symbol number n. Its score is base, which prominence scales, plus tier, which nothing outweighs.
func (c *collector) add(shard *gitindex.Shard, n int, score func(segment.Symbol) (tier, base float64)) {
	if c.shard != shard {
		c.shard, c.unit = shard, 0
		c.enter(shard.UnitOf(n, 0))
	} else if unit := shard.UnitOf(n, c.unit); unit != c.unit {
		c.enter(unit)
	}
	if len(c.files) == 0 {
		return
	}
	symbol := shard.Symbol(n)
	if !c.filter.keepsKind(symbol.Kind) {
		return
	}
	if tier, base := score(symbol); base >= 0 {
		for _, f := range c.files {
			c.matches = append(c.matches, match{f, n - shard.Units[c.unit].FirstSymbol, tier + base*prominence(symbol)*roleWeight(role.OfSymbol(f.Role, symbol.Qualified))})
		}
	}
}

func (c *collector) enter(unit int) {
	c.unit, c.files = unit, c.files[:0]
	for _, f := range c.shard.Files[unit] {
		if c.filter.keepsFile(f) {
			c.files = append(c.files, f)
		}
	}
}

// addAll offers every symbol of the snapshot.
func (c *collector) addAll(s *gitindex.Snapshot, score func(segment.Symbol) (tier, base float64)) []match {
	for _, shard := range s.Shards() {
		for unit, files := range shard.Files {
			for u, i := &shard.Units[unit], 0; len(files) > 0 && i < u.Symbols; i++ {
				c.add(shard, u.FirstSymbol+i, score)
			}
		}
	}
	return c.matches
}

func roleWeight(r role.Role) float64 {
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

// Tiers put a symbol that has the very name asked for above every other.
const (
	tierSameName  = 2000
	tierOtherCase = 1000
	noMatch       = -1
)

// nameTier compares a qualified name's last parts with a query whose parts are joined by ::.
func nameTier(symbol segment.Symbol, query []byte) float64 {
	at := len(symbol.Qualified) - len(query)
	if at < 0 || at > 0 && symbol.Qualified[at-1] != ':' {
		return 0
	}
	switch tail := symbol.Qualified[at:]; {
	case !bytes.EqualFold(tail, query):
		return 0
	case bytes.Equal(tail, query) && symbol.Kind != facts.Heading:
		return tierSameName
	}
	return tierOtherCase
}

func asQualified(query string) []byte { return []byte(strings.ReplaceAll(query, ".", facts.Separator)) }

func ownName(symbol segment.Symbol) []byte {
	if at := bytes.LastIndex(symbol.Qualified, []byte(facts.Separator)); at >= 0 {
		return symbol.Qualified[at+len(facts.Separator):]
	}
	return symbol.Qualified
}

func allMatches(s *gitindex.Snapshot, filter symbolFilter) []match {
	c := collector{filter: filter}
	return c.addAll(s, func(segment.Symbol) (float64, float64) { return 0, 0 })
}

// exactMatches scans the names as lines of text. A dot in the query also stands for ::.
func exactMatches(s *gitindex.Snapshot, text string, filter symbolFilter) ([]match, error) {
	parts := strings.Split(text, ".")
	for i := range parts {
		parts[i] = regexp.QuoteMeta(parts[i])
	}
	pattern, err := grep.Compile(strings.Join(parts, `(?:\.|::)`), grep.Options{IgnoreCase: true})
	if err != nil {
		return nil, err
	}
	qualified, lower := asQualified(text), bytes.ToLower([]byte(text))
	c := collector{filter: filter}
	for _, shard := range s.Shards() {
		pattern.EachLine(shard.Names, func(start, _, _ int) bool {
			c.add(shard, shard.SymbolAt(start), func(symbol segment.Symbol) (float64, float64) {
				if name := ownName(symbol); bytes.Contains(bytes.ToLower(name), lower) {
					return nameTier(symbol, qualified), 1 + float64(len(text))/float64(len(name))
				}
				return nameTier(symbol, qualified), float64(len(text)) / float64(1+len(symbol.Qualified))
			})
			return true
		})
	}
	return c.matches, nil
}

// fuzzyMatches gives the symbols whose similarity to text is above least.
func fuzzyMatches(s *gitindex.Snapshot, text string, filter symbolFilter, least float64) []match {
	qualified := asQualified(text)
	typed := words.Fold(string(qualified))
	withOwner := strings.Contains(typed, facts.Separator)
	var folded []byte
	c := collector{filter: filter}
	return c.addAll(s, func(symbol segment.Symbol) (float64, float64) {
		name := symbol.Qualified
		if !withOwner {
			name = ownName(symbol)
		}
		folded = words.AppendFold(folded[:0], name)
		similarity := spelling.Similarity(typed, string(folded))
		if similarity <= least {
			return 0, noMatch
		}
		// Spelling comes first, and prominence only breaks near ties.
		return nameTier(symbol, qualified) + 20*similarity, 1
	})
}
