// Package notes ranks saved notes for a query, and tells whether the symbol that one is about has changed.
package notes

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/session/state"
	"codetree/query/internal/search"
)

// Rank is BM25 with the key counted twice. A note that merely holds the text comes after the rest.
func Rank(notes []state.Note, text string) []state.Note {
	var terms []string
	words.Each([]byte(text), func(term []byte, _ bool) { terms = append(terms, string(term)) })
	slices.Sort(terms)
	terms = slices.Compact(terms)

	counts, lengths := make([]map[string]int, len(notes)), make([]int, len(notes))
	holders, totalLength := map[string]int{}, 1
	scores := map[string]float64{}
	for i, n := range notes {
		all := strings.Join([]string{n.Key, n.Key, n.Symbol, n.Content}, "\n")
		counts[i] = map[string]int{}
		words.Each([]byte(all), func(term []byte, _ bool) {
			lengths[i]++
			if _, wanted := slices.BinarySearch(terms, string(term)); wanted {
				counts[i][string(term)]++
			}
		})
		for term := range counts[i] {
			holders[term]++
		}
		totalLength += lengths[i]
		if n.Key == text {
			scores[n.Key] = math.Inf(1)
		} else if strings.Contains(strings.ToLower(all), strings.ToLower(text)) {
			scores[n.Key] = math.SmallestNonzeroFloat64
		}
	}
	for i, n := range notes {
		norm := search.LengthNorm(float64(lengths[i]*len(notes)), float64(totalLength))
		for _, term := range terms {
			count := float64(counts[i][term])
			scores[n.Key] += search.InverseFrequency(holders[term], len(notes)) * count / (count + norm)
		}
	}
	notes = slices.DeleteFunc(notes, func(n state.Note) bool { return scores[n.Key] == 0 })
	slices.SortStableFunc(notes, func(a, b state.Note) int { return cmp.Compare(scores[b.Key], scores[a.Key]) })
	return notes
}
