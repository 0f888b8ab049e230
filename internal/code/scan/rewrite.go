package scan

import (
	"regexp"
	"sync"
)

// Rewrite is syntax that a grammar lacks, with what to show the grammar in its place.
type Rewrite struct {
	// Pattern is a regular expression, whose first group is overwritten.
	Pattern string
	// With is followed by as many spaces as it takes. Where the group is shorter, nothing changes.
	With string
}

// Rewriter applies rewrites in order. It takes no notice of strings and comments, whose text matters to no
// grammar. It is slow, so it suits a second try at a file that did not parse.
func Rewriter(rewrites ...Rewrite) func(text []byte) {
	compiled := sync.OnceValue(func() (patterns []*regexp.Regexp) {
		for _, r := range rewrites {
			patterns = append(patterns, regexp.MustCompile(r.Pattern))
		}
		return patterns
	})
	return func(text []byte) {
		for i, pattern := range compiled() {
			for _, match := range pattern.FindAllSubmatchIndex(text, -1) {
				if group := text[match[2]:match[3]]; len(group) >= len(rewrites[i].With) {
					BlankOut(group)
					copy(group, rewrites[i].With)
				}
			}
		}
	}
}
