package query

import (
	"slices"

	"codetree/internal/base/textfile"
	"codetree/query/internal/relevance"
)

// Passage is the source of one definition, or of the best lines of a file that are in none.
type Passage struct {
	// ID is empty for lines that are in no symbol.
	ID        string `json:"id,omitempty"`
	Path      string `json:"path"`
	LineStart int    `json:"line_start"`
	LineEnd   int    `json:"line_end"`
	// Parts is one if the passage is Whole, and otherwise has the runs of lines that bear most on the question.
	Parts []PassagePart `json:"parts"`
	Whole bool          `json:"whole"`
	// Masked is set if a password, a token or a key is hidden in the parts.
	Masked bool `json:"masked,omitempty"`
}

// PassagePart is consecutive lines.
type PassagePart struct {
	LineStart int    `json:"line_start"`
	LineEnd   int    `json:"line_end"`
	Content   string `json:"content"`
}

const (
	// sourceShare of the budget is for passages, and the rest for chains and runners-up.
	sourceShare = 0.86
	// firstShare of that is the most for the best passage while others wait, and laterShare for each of those.
	firstShare, laterShare = 0.45, 0.2
	// leastScore of the best hit's score makes another worth showing, and closeScore worth a longer reply.
	leastScore, closeScore = 0.3, 0.7
)

const (
	// passageBytes is what a passage's heading takes beside its id, and gapBytes the note on lines left out.
	passageBytes, gapBytes = 12, 28
	leastExcerptBytes      = 500
	linesAroundHit         = 2
)

// allowance is the bytes that passages may take: in all, for the first, for each other, and beyond all that for close rivals.
type allowance struct{ room, first, later, spare int }

// showBest picks the passages from the best hits. spare is how far the budget may stretch.
func (x *exploration) showBest(hits []*relevance.Hit, spare int) error {
	const weakPassages = 3
	if end := slices.IndexFunc(hits, func(h *relevance.Hit) bool { return h.Score < leastScore*hits[0].Score }); end >= 0 {
		hits = hits[:end]
	}
	if x.result.Weak {
		hits, spare = hits[:min(len(hits), weakPassages)], 0
	}
	total := sourceShare * float64(x.result.Budget)
	a := allowance{room: int(total), later: int(laterShare * total), spare: spare}
	a.first = max(int(firstShare*total), a.room-a.later*(len(hits)-1))
	return x.show(hits, a)
}

// showPath gives each function on the call path an equal part, around the line of its call.
func (x *exploration) showPath() error {
	hits, err := x.hitsOnPath()
	if err != nil {
		return err
	}
	room := int(sourceShare*float64(x.result.Budget)) - len(hits)*2*gapBytes
	return x.show(hits, allowance{room: room, first: room / len(hits), later: room / len(hits)})
}

func (x *exploration) show(hits []*relevance.Hit, a allowance) error {
	for i, h := range hits {
		if slices.ContainsFunc(x.shown, func(shown *relevance.Hit) bool { return nested(shown, h) }) {
			continue
		}
		if i > 0 && a.room < leastExcerptBytes && a.spare >= a.later && h.Score >= closeScore*hits[0].Score {
			a.room, a.spare, x.result.Budget = a.room+a.later, a.spare-a.later, x.result.Budget+a.later
		}
		text, err := x.Snapshot.Text(h.File)
		if err != nil {
			return err
		}
		allowed := a.later
		if i == 0 {
			allowed = a.first
		}
		// A little more is better spent than a cut.
		shown := showText(h.File.Path, text, x.filePattern)
		passage, size := passageOf(h, shown.masked, min(a.room, allowed), min(a.room, allowed+allowed/4))
		hides := func(part PassagePart) bool { return shown.hides(part.LineStart, part.LineEnd) }
		passage.Masked = slices.ContainsFunc(passage.Parts, hides)
		if i > 0 && !passage.Whole && a.room < leastExcerptBytes {
			break
		}
		if len(passage.Parts) > 0 {
			x.result.Passages, x.shown, a.room = append(x.result.Passages, passage), append(x.shown, h), a.room-size
		}
	}
	return nil
}

func (x *exploration) hitsOnPath() ([]*relevance.Hit, error) {
	var hits []*relevance.Hit
	for _, call := range append(slices.Clip(x.path), relevance.Call{From: x.path[len(x.path)-1].To}) {
		h, err := x.HitAt(call.From, call.Line)
		if err != nil {
			return nil, err
		}
		hits = append(hits, h)
	}
	return hits, nil
}

// nested is true of a function and one that is defined inside it.
func nested(a, b *relevance.Hit) bool {
	if a.File != b.File || a.Index < 0 || b.Index < 0 {
		return false
	}
	outer, inner := &a.Outline.Symbols[min(a.Index, b.Index)], &a.Outline.Symbols[max(a.Index, b.Index)]
	return inner.Start.Line < outer.End.Line && outer.Kind.IsCallable()
}

// passageOf gives a hit whole if that takes at most wholeRoom bytes, and else its best lines in room.
func passageOf(h *relevance.Hit, text *textfile.Text, room, wholeRoom int) (p Passage, size int) {
	p = Passage{Path: h.File.Path, LineStart: 1, LineEnd: text.LineCount()}
	if symbol := h.Symbol(); symbol != nil {
		p.ID, p.LineStart, p.LineEnd = symbol.ID(p.Path), int(symbol.Start.Line), min(int(symbol.End.Line), p.LineEnd)
	}
	lines := &linePicker{text: text, owns: h.Owns, lineRange: lineRange{p.LineStart, p.LineEnd}, spent: max(len(p.ID), len(p.Path)) + passageBytes}
	lines.picked = make([]bool, max(0, p.LineEnd-p.LineStart+1))
	// The members of a type are hits of their own, so its passage leaves them out.
	hasMembers := h.HasMembers()
	if hasMembers || !lines.pick(lines.lineRange, wholeRoom+gapBytes) {
		if symbol := h.Symbol(); symbol != nil {
			lines.pick(lineRange{int(symbol.NameLine), int(symbol.NameLine)}, room)
		}
		lines.pickBest(h.LineScores(), room, !hasMembers)
	}
	p.Parts = lines.parts()
	p.Whole = len(p.Parts) == 1 && p.Parts[0].LineStart == p.LineStart && p.Parts[0].LineEnd == p.LineEnd
	return p, lines.spent
}

// linePicker chooses lines of a range within a budget.
type linePicker struct {
	lineRange
	text   *textfile.Text
	owns   func(line int) bool
	picked []bool
	spent  int
}

func (l *linePicker) has(line int) bool {
	return l.first <= line && line <= l.last && l.picked[line-l.first]
}

// pick takes all of some lines, if they fit.
func (l *linePicker) pick(wanted lineRange, room int) bool {
	first, last, cost := max(wanted.first, l.first), min(wanted.last, l.last), gapBytes
	for line := first - 1; line <= last+1; line++ {
		if l.has(line) {
			cost = 0
		}
	}
	for line := first; line <= last; line++ {
		if !l.has(line) && l.owns(line) {
			cost += len(l.text.Line(line)) + numberingBytes
		}
	}
	if l.spent+cost > room {
		return false
	}
	for line := first; line <= last; line++ {
		l.picked[line-l.first] = l.owns(line)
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
		for line := l.first; line <= min(l.last, len(scores)-1); line++ {
			score := 2 * scores[line]
			for near := max(l.first, line-linesAroundHit); near <= min(l.last, line+linesAroundHit, len(scores)-1); near++ {
				score += scores[near]
			}
			if scores[line] > 0 && score > bestScore {
				best, bestScore = line, score
			}
		}
		if best == 0 || !l.pick(lineRange{best - linesAroundHit, best + linesAroundHit}, room) && !l.pick(lineRange{best, best}, room) {
			break
		}
		clear(scores[max(0, best-linesAroundHit):min(len(scores), best+linesAroundHit+1)])
		centres = append(centres, best)
	}
	if centres == nil {
		centres = []int{l.first}
	}
	for reach := 1; fill && reach <= l.last-l.first; reach++ {
		fill = false
		for _, centre := range centres {
			fill = l.pick(lineRange{centre - reach/2, centre + reach}, room) || fill
		}
	}
}

func (l *linePicker) parts() (parts []PassagePart) {
	for line := l.first; line <= l.last; line++ {
		if first := line; l.has(line) {
			for l.has(line + 1) {
				line++
			}
			parts = append(parts, PassagePart{first, line, string(l.text.Lines(first, line))})
		}
	}
	return parts
}
