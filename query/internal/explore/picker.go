package explore

import (
	"codetree/diffing"
	"codetree/internal/base/textfile"
	"codetree/query/internal/excerpt"
)

// linePicker chooses lines of a range within a budget.
type linePicker struct {
	diffing.Span
	text   *textfile.Text
	owns   func(line int) bool
	picked []bool
	spent  int
}

func (l *linePicker) has(line int) bool {
	return l.First <= line && line <= l.Last && l.picked[line-l.First]
}

// pick takes all of some lines, if they fit.
func (l *linePicker) pick(wanted diffing.Span, room int) bool {
	first, last, cost := max(wanted.First, l.First), min(wanted.Last, l.Last), gapBytes
	for line := first - 1; line <= last+1; line++ {
		if l.has(line) {
			cost = 0
		}
	}
	for line := first; line <= last; line++ {
		if !l.has(line) && l.owns(line) {
			cost += len(l.text.Line(line)) + excerpt.NumberingBytes
		}
	}
	if l.spent+cost > room {
		return false
	}
	for line := first; line <= last; line++ {
		l.picked[line-l.First] = l.owns(line)
	}
	l.spent += cost
	return true
}

// pickBest grows runs around the lines that score best. With fill it spends what is left on widening them.
func (l *linePicker) pickBest(scores []float64, room int, fill bool) {
	const mostRuns = 5
	var centres []int
	for len(centres) < mostRuns {
		best, bestScore := 0, 0.0
		for line := l.First; line <= min(l.Last, len(scores)-1); line++ {
			score := 2 * scores[line]
			lastNear := min(l.Last, line+linesAroundHit, len(scores)-1)
			for near := max(l.First, line-linesAroundHit); near <= lastNear; near++ {
				score += scores[near]
			}
			if scores[line] > 0 && score > bestScore {
				best, bestScore = line, score
			}
		}
		if best == 0 {
			break
		}
		fits := l.pick(between(best-linesAroundHit, best+linesAroundHit), room) || l.pick(between(best, best), room)
		if !fits {
			break
		}
		clear(scores[max(0, best-linesAroundHit):min(len(scores), best+linesAroundHit+1)])
		centres = append(centres, best)
	}
	if centres == nil {
		centres = []int{l.First}
	}
	for reach := 1; fill && reach <= l.Last-l.First; reach++ {
		fill = false
		for _, centre := range centres {
			fill = l.pick(between(centre-reach/2, centre+reach), room) || fill
		}
	}
}

func (l *linePicker) runs() (runs []diffing.Span) {
	for line := l.First; line <= l.Last; line++ {
		if first := line; l.has(line) {
			for l.has(line + 1) {
				line++
			}
			runs = append(runs, between(first, line))
		}
	}
	return runs
}

func between(first, last int) diffing.Span { return diffing.Span{First: first, Last: last} }
