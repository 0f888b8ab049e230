// Package spelling measures how near a name is to what someone typed.
package spelling

import "strings"

// maxBytes bounds the work for one pair; longer names only match by being equal.
const maxBytes = 80

// Similarity is 1 for equal strings, above Typo for a slip of a few keys, lower for a name that
// holds the typed letters in order, and 0 for anything else. The caller folds case.
func Similarity(typed, name string) float64 {
	if typed == name {
		return 1
	}
	if name == "" || len(typed) < 2 || len(typed) > maxBytes || len(name) > maxBytes {
		return 0
	}
	allowed := min(3, 1+len(typed)/6)
	if edits := distance(typed, name, allowed); edits <= allowed && 3*edits <= max(len(typed), len(name)) {
		return 1 - float64(edits)/float64(max(len(typed), len(name)))
	}
	share := float64(len(typed)) / float64(len(name))
	switch {
	case strings.Contains(name, typed):
		return 0.3 + 0.3*share
	case share >= 0.25 && typed[0] == name[0] && isSubsequence(typed, name):
		return 0.5 * share
	}
	return 0
}

// Typo is the similarity above which a name differs only by a slip.
const Typo = 0.6

// distance counts insertions, deletions, changes and swaps of neighbours. Past limit it only says so.
func distance(a, b string, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	var rows [3][maxBytes + 1]uint8
	older, previous, current := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		previous[j] = uint8(j)
	}
	for i := 1; i <= len(a); i++ {
		current[0] = uint8(i)
		best := current[0]
		for j := 1; j <= len(b); j++ {
			cost := previous[j-1]
			if a[i-1] != b[j-1] {
				cost = min(cost, previous[j], current[j-1]) + 1
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					cost = min(cost, older[j-2]+1)
				}
			}
			current[j], best = cost, min(best, cost)
		}
		if int(best) > limit {
			return limit + 1
		}
		older, previous, current = previous, current, older
	}
	return int(previous[len(b)])
}

func isSubsequence(letters, name string) bool {
	for i := 0; i < len(name) && letters != ""; i++ {
		if name[i] == letters[0] {
			letters = letters[1:]
		}
	}
	return letters == ""
}
