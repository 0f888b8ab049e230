package search

import (
	"bytes"
	"regexp"
	"strings"

	"codetree/internal/base/spelling"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/index/grep"
	"codetree/internal/index/segment"
	"codetree/query/internal/view"
)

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

// ByPart scans the names as lines of text. A dot in the query also stands for ::.
func ByPart(s *view.Snapshot, text string, filter Filter) ([]Match, error) {
	parts := strings.Split(text, ".")
	for i := range parts {
		parts[i] = regexp.QuoteMeta(parts[i])
	}
	pattern, err := grep.Compile(strings.Join(parts, `(?:\.|::)`), grep.Options{IgnoreCase: true})
	if err != nil {
		return nil, err
	}
	qualified, lower := asQualified(text), bytes.ToLower([]byte(text))
	c := collector{filter: filter, score: func(symbol segment.Symbol) (tier, base float64) {
		if name := ownName(symbol); bytes.Contains(bytes.ToLower(name), lower) {
			return nameTier(symbol, qualified), 1 + float64(len(text))/float64(len(name))
		}
		return nameTier(symbol, qualified), float64(len(text)) / float64(1+len(symbol.Qualified))
	}}
	pickMatching := func(names []byte, pick func(offset int)) {
		pattern.EachLine(names, func(start, _, _ int) bool {
			pick(start)
			return true
		})
	}
	s.EachSymbolByName(pickMatching, c.add)
	return c.result(), nil
}

// BySpelling gives the symbols whose similarity to text is above least.
func BySpelling(s *view.Snapshot, text string, filter Filter, least float64) []Match {
	qualified := asQualified(text)
	typed := words.Fold(string(qualified))
	withOwner := strings.Contains(typed, facts.Separator)
	var folded []byte
	return scoreAll(s, filter, func(symbol segment.Symbol) (float64, float64) {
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
