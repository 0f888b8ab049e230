package infer

import "slices"

// SymbolSet is definitions of one name, about which it matters only whether a reference means any of them.
type SymbolSet struct {
	All []Symbol
	Has map[Symbol]bool
}

// MeansAny is Means for a set: a call that may go to either of two symbols is certain if both are in it.
func (x *References) MeansAny(ref Reference, set SymbolSet) Certainty {
	verdict, contested := No, false
	for _, meaning := range ref.Meanings {
		own := x.meaningIsIn(ref, meaning, set)
		verdict = max(verdict, own)
		contested = contested || own != Yes && !isRuledOut(meaning[0])
	}
	if contested {
		return min(verdict, Maybe)
	}
	return verdict
}

func (x *References) meaningIsIn(ref Reference, meaning []*Value, set SymbolSet) (verdict Certainty) {
	isInSet := func(v *Value) bool { return v.Kind == KindNamed && set.Has[v.Symbol] }
	if !ref.Limited && slices.ContainsFunc(meaning, isInSet) {
		return Yes
	}
	for _, target := range set.All {
		for _, v := range meaning {
			verdict = max(verdict, x.ValueMeans(ref, v, target))
		}
	}
	return verdict
}
