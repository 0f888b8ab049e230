package explore

import (
	"slices"

	"codetree/diffing"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/explore/relevance"
	"codetree/query/internal/view"
)

// Passage is the source of one definition, or the best lines of a file that are in none.
type Passage struct {
	view.Definition
	// Lines are all of its lines, and Runs those to show.
	Lines diffing.Span
	Runs  []diffing.Span
	Text  excerpt.Shown
}

// IsWhole reports whether no line is left out.
func (p Passage) IsWhole() bool { return len(p.Runs) == 1 && p.Runs[0] == p.Lines }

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

// allowance is the bytes that passages may take.
type allowance struct {
	// room is for them all. The first may take first of it, and each of the others later.
	room, first, later int
	// spare is beyond room, for hits that score nearly as well as the best.
	spare int
}

// showBest picks the passages from the best hits. spare is how far the budget may stretch.
func (x *exploration) showBest(hits []*relevance.Hit, spare int) error {
	const weakPassages = 3
	isPoor := func(h *relevance.Hit) bool { return h.Score < leastScore*hits[0].Score }
	if end := slices.IndexFunc(hits, isPoor); end >= 0 {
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
		if slices.ContainsFunc(x.result.Passages, func(p Passage) bool { return nested(p.Definition, h.Definition) }) {
			continue
		}
		isCloseRival := i > 0 && h.Score >= closeScore*hits[0].Score
		if isCloseRival && a.room < leastExcerptBytes && a.spare >= a.later {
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
		shown := excerpt.Show(h.File.Path, text, x.req.FilePattern)
		passage, size := passageOf(h, shown, min(a.room, allowed), min(a.room, allowed+allowed/4))
		if i > 0 && !passage.IsWhole() && a.room < leastExcerptBytes {
			break
		}
		if len(passage.Runs) > 0 {
			x.result.Passages = append(x.result.Passages, passage)
			a.room -= size
		}
	}
	return nil
}

func (x *exploration) hitsOnPath() ([]*relevance.Hit, error) {
	var hits []*relevance.Hit
	for _, c := range append(slices.Clip(x.path), call{From: x.path[len(x.path)-1].To}) {
		h, err := x.HitAt(c.From, c.Line)
		if err != nil {
			return nil, err
		}
		hits = append(hits, h)
	}
	return hits, nil
}

// nested is true of a function and one that is defined inside it.
func nested(a, b view.Definition) bool {
	if a.Path != b.Path || a.Index < 0 || b.Index < 0 {
		return false
	}
	outer, inner := &a.Outline.Symbols[min(a.Index, b.Index)], &a.Outline.Symbols[max(a.Index, b.Index)]
	return inner.Start.Line < outer.End.Line && outer.Kind.IsCallable()
}

// passageOf gives a hit whole if that takes at most wholeRoom bytes, and else its best lines in room.
func passageOf(h *relevance.Hit, text excerpt.Shown, room, wholeRoom int) (p Passage, size int) {
	p = Passage{Definition: h.Definition, Lines: between(1, text.Masked.LineCount()), Text: text}
	symbol, heading := h.Facts(), h.Path
	if symbol != nil {
		p.Lines, heading = between(int(symbol.Start.Line), min(int(symbol.End.Line), p.Lines.Last)), h.ID()
	}
	lines := &linePicker{
		Span: p.Lines, text: text.Masked, owns: h.Owns, spent: len(heading) + passageBytes,
		picked: make([]bool, max(0, p.Lines.Last-p.Lines.First+1)),
	}
	// The members of a type are hits of their own, so its passage leaves them out.
	hasMembers := h.HasMembers()
	if hasMembers || !lines.pick(p.Lines, wholeRoom+gapBytes) {
		if symbol != nil {
			lines.pick(between(int(symbol.NameLine), int(symbol.NameLine)), room)
		}
		lines.pickBest(h.LineScores(), room, !hasMembers)
	}
	p.Runs = lines.runs()
	return p, lines.spent
}
