package relevance

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"codetree/internal/base/parallel"
	"codetree/internal/code/facts"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

func (r *ranker) readFiles(ctx context.Context, files []*candidate) error {
	r.read = files
	return parallel.Workers(ctx, len(files), func() func(int) error {
		return func(i int) error { return r.readFile(files[i]) }
	})
}

func (p *Project) open(c *candidate) (err error) {
	c.reading = new(reading)
	c.outline, err = p.Snapshot.Outline(c.File)
	if err != nil {
		return err
	}
	c.hits = make([]*Hit, len(c.outline.Symbols)+1)
	c.digest, err = p.digestOf(c.File, c.outline)
	return err
}

// readFile makes a hit of each symbol in a file that has a match.
func (r *ranker) readFile(c *candidate) error {
	if err := r.open(c); err != nil {
		return err
	}
	c.terms, c.spelled = r.terms, r.spelled
	c.prior = r.priorAs(c.File, c.roleAsRead())
	c.shareOut(r.matcher.matchesIn(&c.digest.tokens))
	for i := range slices.Backward(c.outline.Symbols) {
		if c.hits[i+1] == nil {
			continue
		}
		inner := c.hits[i+1].matches
		// The matches of the functions inside it are all there by now.
		slices.SortStableFunc(inner, func(a, b match) int { return cmp.Compare(a.line, b.line) })
		if parent := functionAround(c.outline, i); parent >= 0 {
			outer := c.hit(parent)
			outer.matches = append(outer.matches, inner...)
		}
	}
	return nil
}

// shareOut gives each hit its matches. Most hits have one run of them, which then needs no copy.
func (c *candidate) shareOut(matches []match) {
	for owners := c.digest.owners; len(matches) > 0; {
		owner, end := owners[matches[0].line], 1
		for end < len(matches) && owners[matches[end].line] == owner {
			end++
		}
		if h := c.hit(int(owner)); h.matches == nil {
			h.matches = matches[:end:end]
		} else {
			h.matches = append(h.matches, matches[:end]...)
		}
		matches = matches[end:]
	}
}

// target gives the hit that a clue points at, or nil.
func (c *candidate) target(p pointer) *Hit {
	switch {
	case p.line == 0 && p.symbol+1 < len(c.hits):
		return c.hit(facts.Major(c.outline, p.symbol))
	case p.line > 0 && p.line < len(c.digest.owners):
		return c.hit(int(c.digest.owners[p.line]))
	}
	return nil
}

// termSet has a bit for each of a ranker's terms.
type termSet uint64

func termsIn(matches []match) (set termSet) {
	for _, m := range matches {
		set |= 1 << m.term
	}
	return set
}

func (s termSet) each(yield func(term int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

// weighLocally asks how well each term tells apart the symbols that were read. The word that picked
// a file is often in all of its symbols.
func (r *ranker) weighLocally() {
	var having [maxTerms]int
	total := 0
	for _, c := range r.read {
		for i, h := range c.hits {
			if i == 0 || !c.outline.Symbols[i-1].Minor {
				total++
			}
			if h == nil {
				continue
			}
			for term := range termsIn(h.matches).each {
				having[term]++
			}
		}
	}
	for i := range r.terms {
		t := &r.terms[i]
		t.local = (t.weight + t.Weight*search.InverseFrequency(having[i], total)) / 2
		if t.InTitle {
			r.title.weight += t.weight
		}
		if t.InTitle && !t.Compound {
			r.title.words++
		}
	}
}

// pickFinalists keeps the symbols that do best by the signals that are cheap to measure, and all that a clue points at.
func (r *ranker) pickFinalists() {
	var matching []*Hit
	for _, c := range r.read {
		for _, h := range c.hits {
			if h != nil {
				h.prior = r.hitPrior(h)
				h.text = r.scoreWords(h) * h.prior
				r.bestText = max(r.bestText, h.text)
				matching = append(matching, h)
			}
		}
	}
	r.measureFiles()
	for _, h := range matching {
		var signals Signals
		r.measureAlone(h, &signals)
		h.Chance = r.weights.score(&signals)
	}
	sortHits(matching)
	for _, h := range view.First(matching, mostFinalists) {
		r.admit(h)
	}
	for _, c := range r.read {
		for _, p := range c.pointers {
			if h := c.target(p); h != nil {
				r.admit(h)
				h.Signals.raise(p.signal, p.strength)
			}
		}
	}
}

func (r *ranker) admit(h *Hit) {
	if h.Signals == nil {
		h.prior = r.hitPrior(h)
		h.Signals, r.finalists = new(Signals), append(r.finalists, h)
		r.measureAlone(h, h.Signals)
	}
}
