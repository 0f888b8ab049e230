package infer

import "slices"

// withoutSharedPrototypes replaces each chosen prototype that has bodies in several files with those bodies. Only one
// of them is linked, yet the prototype would make a call certain for all. A file that has a body means its own.
func (x *References) withoutSharedPrototypes(from *File, group, chosen []*Value) (newGroup, newChosen []*Value) {
	var dropped, added []*Value
	for _, prototype := range Keep(chosen, isPrototype) {
		bodies := Keep(group, func(v *Value) bool {
			return v.Kind == KindNamed && !isPrototype(v) && x.Types.Same(v.Symbol, prototype.Symbol)
		})
		if !areInSeveralFiles(bodies) {
			continue
		}
		dropped, added = append(dropped, prototype), append(added, bodies...)
		elsewhere := Keep(bodies, func(v *Value) bool { return v.Symbol.File != from })
		if len(elsewhere) < len(bodies) {
			dropped = append(dropped, elsewhere...)
		}
	}
	if len(dropped) == 0 {
		return group, chosen
	}
	stays := func(v *Value) bool { return !slices.Contains(dropped, v) }
	return Keep(group, stays), Keep(slices.Concat(chosen, added), stays)
}

func areInSeveralFiles(values []*Value) bool {
	return slices.ContainsFunc(values, func(v *Value) bool { return v.Symbol.File != values[0].Symbol.File })
}
