package resolve

import (
	"slices"

	"codetree/internal/code/infer"
)

// Implementations gives the subtypes and implementers of a type, or the overrides of a method, by
// path and line. Each site is a definition, which From indexes.
func (r *Resolver) Implementations(s Symbol) ([]Site, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) []Site {
		var found []infer.Implementation
		if target.IsType() {
			found = w.Subtypes.Of(target)
		} else if owner := w.Types.OwnerOf(target); owner.Kind == infer.KindInstance && !target.IsExtension() {
			found = w.Subtypes.Overrides(target, owner.Symbol)
		}
		sites := definitionSites(found)
		slices.SortStableFunc(sites, compareSites)
		return sites
	})
}

// Owner gives the type that a symbol is a member of, if that is one of the project's.
func (r *Resolver) Owner(s Symbol) (owner Symbol, ok bool, err error) {
	found, err := askAbout(r, s, func(w *worker, member infer.Symbol) *infer.Value { return w.Types.OwnerOf(member) })
	if found == nil || found.Kind != infer.KindInstance {
		return Symbol{}, false, err
	}
	return symbolOf(found.Symbol), true, nil
}

// MembersOutside gives the members of a type that are defined outside its body, by path and line.
func (r *Resolver) MembersOutside(s Symbol) ([]Symbol, error) {
	return askAbout(r, s, func(w *worker, t infer.Symbol) (members []Symbol) {
		for _, member := range w.Members.Outside(t) {
			members = append(members, symbolOf(member))
		}
		return members
	})
}
