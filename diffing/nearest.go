package diffing

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// nearest finds up to three runs of lines that look like a text which was not found. It compares
// trigrams, blind to case and spacing, in one pass.
func nearest(text, wanted string) []Span {
	const (
		shown      = 3
		leastScore = 0.3
		// extraWeight is small, because the text may well be only part of a line.
		extraWeight = 0.2
	)
	wantedLines, lines := splitLines(strings.Trim(wanted, "\n")), splitLines(text)
	lastSeen := map[string]int{} // the last line, from 1, in which a wanted trigram counted
	for _, line := range wantedLines {
		eachTrigram(line, func(trigram string) { lastSeen[trigram] = 0 })
	}
	measure := func(line string, number int) (shared, extra int) {
		eachTrigram(line, func(trigram string) {
			if seen, isWanted := lastSeen[trigram]; !isWanted {
				extra++
			} else if seen != number {
				lastSeen[trigram] = number
				shared++
			}
		})
		return shared, extra
	}
	perfect := 0
	for i, line := range wantedLines {
		n, _ := measure(line, -1-i)
		perfect += n
	}
	// Running totals make each window's sum one subtraction.
	shared, extra := make([]int, len(lines)+1), make([]int, len(lines)+1)
	for i, line := range lines {
		s, e := measure(line, i+1)
		shared[i+1], extra[i+1] = shared[i]+s, extra[i]+e
	}
	type window struct {
		Span
		score float64
	}
	var windows []window
	height := min(len(wantedLines), len(lines))
	for end := len(lines); perfect > 0 && height > 0 && end >= height; end-- {
		s, e := shared[end]-shared[end-height], extra[end]-extra[end-height]
		score := float64(min(s, perfect))/float64(max(s, perfect)) - extraWeight*float64(e)/float64(max(1, s+e))
		if score >= leastScore {
			windows = append(windows, window{Span{end - height + 1, end}, score})
		}
	}
	slices.SortFunc(windows, func(a, b window) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.First, b.First))
	})
	var best []Span
	for _, w := range windows {
		// Runners-up are only worth their bytes when they come close.
		if len(best) == shown || w.score < 0.8*windows[0].score {
			break
		}
		if !slices.ContainsFunc(best, func(s Span) bool { return !s.Intersect(w.Span).Empty() }) {
			best = append(best, w.Span)
		}
	}
	return best
}

func eachTrigram(line string, visit func(string)) {
	line = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, line)
	if len(line) > 0 && len(line) < 3 {
		visit(line)
	}
	for i := 0; i+3 <= len(line); i++ {
		visit(line[i : i+3])
	}
}
