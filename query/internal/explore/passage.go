package explore

import (
	"cmp"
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

// sourceShare of the budget is for passages, and the rest for chains and runners-up.
const sourceShare = 0.9

func (x *exploration) cutterOf(h *relevance.Hit) (*cutter, error) {
	text, err := x.Snapshot.Text(h.File)
	if err != nil {
		return nil, err
	}
	return newCutter(h, excerpt.Show(h.File.Path, text, x.req.FilePattern)), nil
}

// showBest picks the passages from the best hits. spare is how far the budget may stretch.
func (x *exploration) showBest(hits []*relevance.Hit, isFault bool, spare int) error {
	const usualPassages, weakPassages, mostTimes = 12, 5, 4
	// leastChance of the best hit's makes another worth a look.
	const leastChance = 0.001
	room := int(sourceShare * float64(x.result.Budget))
	p := plan{room: room, isFault: isFault, most: usualPassages * min(max(1, x.result.Budget/usualBytes), mostTimes)}
	if x.result.Weak {
		spare = 0
	}
	// A report often tells of words that the code is yet to have.
	if x.result.Weak && !isFault {
		p.most = weakPassages
	}
	for _, h := range view.First(hits, 2*p.most) {
		if h.Chance < leastChance*hits[0].Chance {
			break
		}
		c, err := x.cutterOf(h)
		if err != nil {
			return err
		}
		p.offer(c, room+spare)
	}
	p.fill(spare)
	x.result.Passages = p.passages()
	x.result.Budget += max(0, p.spent()-room)
	return nil
}

// showPath gives each function on the call path an equal part, around the line of its call.
// What the short ones do not need goes to the others.
func (x *exploration) showPath() error {
	var cutters []*cutter
	for _, step := range append(slices.Clip(x.path), call{From: x.path[len(x.path)-1].To}) {
		h, err := x.HitAt(step.From, step.Line)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(cutters, func(c *cutter) bool { return c.hit.Symbol == h.Symbol }) {
			continue
		}
		c, err := x.cutterOf(h)
		if err != nil {
			return err
		}
		cutters = append(cutters, c)
	}
	bySize := slices.SortedStableFunc(slices.Values(cutters), func(a, b *cutter) int {
		return cmp.Compare(a.sizeOf(a.whole), b.sizeOf(b.whole))
	})
	room, passages := int(sourceShare*float64(x.result.Budget))-len(cutters)*gapBytes, map[*cutter]Passage{}
	for i, c := range bySize {
		passages[c] = c.within(room / (len(bySize) - i))
		room -= c.sizeOf(passages[c])
	}
	for _, c := range cutters {
		p := passages[c]
		if len(p.Runs) > 0 && !slices.ContainsFunc(x.result.Passages, p.isShownBy) {
			x.result.Passages = append(x.result.Passages, p)
		}
	}
	return nil
}

// isShownBy reports whether another passage has all of this one's runs, as a function may those of one inside it.
func (p Passage) isShownBy(other Passage) bool {
	isMissing := func(run diffing.Span) bool {
		holds := func(o diffing.Span) bool { return o.First <= run.First && run.Last <= o.Last }
		return !slices.ContainsFunc(other.Runs, holds)
	}
	return p.Path == other.Path && !slices.ContainsFunc(p.Runs, isMissing)
}

func (p Passage) overlaps(other Passage) bool {
	return p.Path == other.Path && slices.ContainsFunc(p.Runs, func(run diffing.Span) bool {
		meets := func(o diffing.Span) bool { return o.First <= run.Last && run.First <= o.Last }
		return slices.ContainsFunc(other.Runs, meets)
	})
}
