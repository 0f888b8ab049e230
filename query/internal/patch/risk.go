package patch

import (
	"cmp"
	"slices"

	"codetree/diffing"
	"codetree/internal/project/role"
)

// Risk is what is known of a part beyond its lines. The caller fills it in.
type Risk struct {
	// StillUsed is set if something still uses what the part removes, or calls what it gives a new signature.
	StillUsed bool
	// Callers counts the calls of the part's symbol.
	Callers int
	// Untested is set only if it is known that no test reaches the symbol.
	Untested bool
}

// The tiers of parts, in the order in which they are shown.
const (
	breaksUsers = iota
	changesInterface
	changesCode
	addsCode
	changesTests
	changesProse
	showsNoLines
)

// RiskiestFirst orders parts for a reviewer who may not read them all.
func RiskiestFirst(parts []Part) {
	type ranked struct {
		Part
		tier int
	}
	order := make([]ranked, len(parts))
	for i := range parts {
		order[i] = ranked{parts[i], parts[i].tier()}
	}
	slices.SortStableFunc(order, func(a, b ranked) int {
		return cmp.Or(a.tier-b.tier, b.Risk.weight()-a.Risk.weight())
	})
	for i := range parts {
		parts[i] = order[i].Part
	}
}

// weight counts callers by their order of magnitude, so that parts of much the same risk keep their file's order.
func (r Risk) weight() int {
	const step = 4
	weight := 0
	for callers := r.Callers; callers >= step; callers /= step {
		weight++
	}
	if r.Untested {
		weight += 2
	}
	return weight
}

func (p *Part) tier() int {
	purpose := role.Of(p.Path)
	if p.Symbol != nil {
		purpose = role.OfSymbol(purpose, p.Symbol.Qualified)
	}
	switch {
	case p.Risk.StillUsed:
		return breaksUsers
	case len(p.Hunks) == 0:
		return showsNoLines
	case purpose == role.Test:
		return changesTests
	case purpose == role.Docs || purpose == role.Example:
		return changesProse
	case p.changesHeader || p.Change == Renamed:
		return changesInterface
	case p.Change == diffing.Added:
		return addsCode
	}
	return changesCode
}

// WantsCallers reports whether the part's place depends on how often its symbol is called.
func (p *Part) WantsCallers() bool {
	survives := p.Change != diffing.Added && p.Change != diffing.Removed
	return p.Symbol != nil && p.Symbol.Kind.IsCallable() && survives && p.tier() <= changesCode
}
