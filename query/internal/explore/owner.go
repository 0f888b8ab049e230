package explore

import (
	"slices"

	"codetree/query/internal/explore/relevance"
	"codetree/query/internal/view"
)

const (
	// leastOwnerChance is what a type's members must have between them for it to be listed early.
	leastOwnerChance = 0.4
	// earlyResults is how many results a reply names.
	earlyResults = 10
)

// withLikelyOwner puts among the first results the type whose members are likeliest. A report often asks for
// a member that is yet to be written, and then the type is the place to change.
func withLikelyOwner(symbols []view.Definition, hits []*relevance.Hit) []view.Definition {
	owner, ok := likelyOwner(hits)
	isOwner := func(d view.Definition) bool { return d.Symbol == owner.Symbol }
	if !ok || slices.ContainsFunc(view.First(symbols, earlyResults), isOwner) {
		return symbols
	}
	symbols = slices.DeleteFunc(symbols, isOwner)
	return slices.Insert(symbols, min(len(symbols), earlyResults-1), owner)
}

func likelyOwner(hits []*relevance.Hit) (owner view.Definition, ok bool) {
	chances := map[view.Definition]float64{}
	for _, h := range hits {
		if !h.IsCallable() || h.Facts().Parent < 0 {
			continue
		}
		parent := view.At(h.Path, h.Outline, int(h.Facts().Parent))
		if !parent.Facts().Kind.IsType() {
			continue
		}
		chances[parent] += h.Chance
		if chances[parent] > chances[owner] {
			owner = parent
		}
	}
	return owner, chances[owner] >= leastOwnerChance
}
