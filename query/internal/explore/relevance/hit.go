package relevance

import (
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// Hit is a symbol, or with an Index of -1 the lines of a file that are in no symbol.
type Hit struct {
	view.Definition
	File *gitindex.File
	// Chance is how likely it is to be what the asker needs. Those of a ranking add up to 1.
	Chance float64
	// Signals is the evidence for it. Only finalists have any.
	Signals *Signals

	in *candidate
	// matches are the question's terms in its lines, in order.
	matches []match
	// text scores its words, and coverage is the share of the title that it has.
	text, coverage float64
	// prior says how much its evidence counts, by how likely the asker is to want its sort.
	prior      float64
	hasMembers bool
}

func (h *Hit) shape() *shape { return &h.in.digest.shapes[h.Index+1] }

// CodeLines counts the lines that are neither comments nor mere brackets.
func (h *Hit) CodeLines() int { return int(h.shape().codeLines) }

// IsCallable is true of functions and the like.
func (h *Hit) IsCallable() bool { return h.Index >= 0 && h.Facts().Kind.IsCallable() }

// eachLine yields the lines that count as the hit's. A function has those of the functions inside it.
// A type does not have its members', or it would outscore every one of them.
func (h *Hit) eachLine(yield func(line int) bool) {
	s, holdsAll := h.shape(), h.IsCallable()
	for line := int(s.first); line <= int(s.last); line++ {
		if (holdsAll || int(h.in.digest.owners[line]) == h.Index) && !yield(line) {
			return
		}
	}
}

// HasMembers reports whether some of the hit's lines belong to other symbols, as a class's do to its methods.
func (h *Hit) HasMembers() bool { return h.hasMembers }

// hit gives the one hit for a symbol of a file that was read.
func (c *candidate) hit(index int) *Hit {
	if c.hits[index+1] == nil {
		h := &Hit{Definition: view.At(c.Path, c.outline, index), File: c.File, in: c}
		next := index + 1
		for next < len(c.outline.Symbols) && c.outline.Symbols[next].Minor {
			next++
		}
		h.hasMembers = next < len(c.outline.Symbols) && majorParent(c.outline, next) == index && !h.IsCallable()
		c.hits[index+1] = h
	}
	return c.hits[index+1]
}

// majorParent passes over minor symbols, whose lines count as those of the symbol around them.
func majorParent(outline *facts.Outline, index int) int {
	return facts.Major(outline, int(outline.Symbols[index].Parent))
}

// Owns is false for the lines of a hit's members.
func (h *Hit) Owns(line int) bool {
	return !h.hasMembers || line < len(h.in.digest.owners) && int(h.in.digest.owners[line]) == h.Index
}

// HitAt makes a hit of a symbol that is wanted for one of its lines, whatever the question's words.
func (p *Project) HitAt(symbol resolve.Symbol, line int) (*Hit, error) {
	c := &candidate{File: p.Snapshot.File(symbol.Path)}
	if err := p.open(c); err != nil {
		return nil, err
	}
	c.pointAtLine(line, inFrame, 1)
	return c.hit(facts.Major(c.outline, symbol.Index)), nil
}
