package relevance

import (
	"slices"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// Hit is a symbol, or with an Index of -1 the lines of a file that are in no symbol.
type Hit struct {
	view.Definition
	File  *gitindex.File
	Score float64

	in *candidate
	// matches are the question's terms in its lines, which have length terms in all.
	matches          []match
	length, branches int32
	// text scores its words, and clue what points at it by name, by line or by a phrase.
	text, clue float64
	// coverage is the share of the title that it has.
	coverage float64
}

// HasMembers reports whether some of the hit's lines belong to other symbols, as a class's do to its methods.
func (h *Hit) HasMembers() bool {
	next := h.Index + 1
	for next < len(h.Outline.Symbols) && h.Outline.Symbols[next].Minor {
		next++
	}
	holdsNext := next < len(h.Outline.Symbols) && majorParent(h.Outline, next) == h.Index
	return holdsNext && (h.Index < 0 || !h.Facts().Kind.IsCallable())
}

// majorParent passes over minor symbols, whose lines count as those of the symbol around them.
func majorParent(outline *facts.Outline, index int) int {
	return facts.Major(outline, int(outline.Symbols[index].Parent))
}

// LineScores says how much of the question each of the hit's own lines has, by line number.
// A line that a clue points at scores above all others.
func (h *Hit) LineScores() []float64 {
	scores := slices.Clone(h.in.lines)
	highest := 1 + slices.Max(scores)
	for line, clue := range h.in.lineClues {
		if line < len(scores) {
			scores[line] += highest * (2 + clue)
		}
	}
	for line := range scores {
		if !h.Owns(line) {
			scores[line] = 0
		}
	}
	return scores
}

// Owns is false for the lines of a hit's members.
func (h *Hit) Owns(line int) bool {
	return !h.HasMembers() || line < len(h.in.owners) && int(h.in.owners[line]) == h.Index
}

// HitAt makes a hit of a symbol that is wanted for one of its lines, whatever the question's words.
func (p *Project) HitAt(symbol resolve.Symbol, line int) (*Hit, error) {
	f := p.Snapshot.File(symbol.Path)
	outline, err := p.Snapshot.Outline(f)
	if err != nil {
		return nil, err
	}
	c := &candidate{File: f, lines: make([]float64, f.Lines+1), lineClues: map[int]float64{line: 1}}
	return &Hit{Definition: view.At(f.Path, outline, facts.Major(outline, symbol.Index)), File: f, in: c}, nil
}
