// Package search finds symbols by their words, by part of their name or by its spelling, and lines by a pattern.
package search

import (
	"fmt"
	"strings"

	"codetree/internal/base/spelling"
	"codetree/internal/index/segment"
	"codetree/query/internal/view"
)

// The ways to match symbols.
const (
	Ranked = "ranked"
	Exact  = "exact"
	Fuzzy  = "fuzzy"
)

// Found has matches in no order.
type Found struct {
	Matches []Match
	// Mode is the one that gave the matches, and Notes say what the asker would not expect.
	Mode  string
	Notes []string
}

// All matches every symbol that the filter keeps, and none better than another.
func All(s *view.Snapshot, filter Filter) []Match {
	return scoreAll(s, filter, func(segment.Symbol) (tier, base float64) { return 0, 0 })
}

// ByWords is ranked search. Where that fails for one name, it looks for part of a name, and then for a misspelling.
func ByWords(s *view.Snapshot, text string, filter Filter) (Found, error) {
	matches, complete, err := rankedMatches(s, text, filter)
	found := Found{Matches: matches, Mode: Ranked}
	if len(termsOf(text)) == maxTerms {
		note := fmt.Sprintf("only the first %d words were looked for: explore takes longer texts", maxTerms)
		found.Notes = []string{note}
	}
	if err != nil || complete || strings.ContainsAny(text, " \t\n") {
		return found, err
	}
	if parts, err := ByPart(s, text, filter); err != nil || len(parts) > 0 {
		return Found{parts, Exact, found.Notes}, err
	}
	if near := BySpelling(s, text, filter, spelling.Typo); len(near) > 0 {
		return Found{near, Fuzzy, []string{fmt.Sprintf("no symbol matches %q; these are fuzzy matches", text)}}, nil
	}
	if len(matches) > 0 {
		found.Notes = []string{fmt.Sprintf("no symbol matches %q; these have some of its words", text)}
	}
	return found, nil
}
