package golang

import (
	"slices"
	"strings"

	"codetree/internal/code/infer"
)

// Satisfies compares signatures too, and so can be certain.
func (r *rules) Satisfies(t, iface infer.Symbol) infer.Certainty {
	most := infer.Yes
	if r.Types.HasExternalAncestor(iface) {
		most = infer.Maybe
	}
	return min(most, r.Types.HasMethods(t, iface, func(found *infer.Value, wanted infer.Symbol) infer.Certainty {
		if found == nil {
			return infer.No
		}
		return r.Overloads.SameSignature(found.Group()[0].Symbol, wanted)
	}))
}

// SilentImplementers tries the types that have the interface's rarest method.
func (r *rules) SilentImplementers(iface infer.Symbol) (found []infer.Implementation) {
	if !iface.IsInterface() {
		return nil
	}
	methods := r.Types.Requirements(iface)
	if len(methods) == 0 {
		return nil
	}
	commonness := func(method infer.Symbol) int { return len(r.Paths.Defining(method.Name()).All) }
	rarest := slices.MinFunc(methods, func(a, b infer.Symbol) int { return commonness(a) - commonness(b) })
	for method := range r.Files.Definitions(iface.File, rarest.Name()) {
		r.Work.Begin()
		owner := r.Types.OwnerOf(method)
		isVisible := rarest.Facts().Exported || method.File.Dir == iface.File.Dir
		if owner.Kind != infer.KindInstance || owner.Symbol.IsInterface() || !isVisible {
			continue
		}
		verdict := r.Satisfies(owner.Symbol, iface)
		found = append(found, infer.Implementation{Symbol: owner.Symbol, Certainty: verdict})
		if verdict != infer.No || len(methods) == 1 {
			continue
		}
		// A type that embeds this one may have the other methods.
		for _, embedder := range r.Subtypes.Of(owner.Symbol) {
			r.Work.Begin()
			embedder.Certainty = r.Satisfies(embedder.Symbol, iface)
			found = append(found, embedder)
		}
	}
	return found
}

// SilentSupertypes tries the interfaces that ask for one of the type's methods.
func (r *rules) SilentSupertypes(t infer.Symbol) (found []infer.Implementation) {
	tried := map[infer.Symbol]bool{t: true}
	for _, name := range r.methodNames(t) {
		for method := range r.Files.Definitions(t.File, name) {
			declaring := method.Parent()
			isVisible := method.Facts().Exported || method.File.Dir == t.File.Dir
			if !declaring.IsInterface() || tried[declaring] || !isVisible {
				continue
			}
			// An interface that embeds this one may declare no method of its own.
			candidates := []infer.Implementation{{Symbol: declaring}}
			for _, iface := range append(candidates, r.Subtypes.Of(declaring)...) {
				if iface.Symbol.IsInterface() && !tried[iface.Symbol] {
					tried[iface.Symbol] = true
					r.Work.Begin()
					iface.Certainty = r.Satisfies(t, iface.Symbol)
					found = append(found, iface)
				}
			}
		}
	}
	return found
}

// methodNames lists the names of a type's methods, and of those that it gets by embedding.
func (r *rules) methodNames(t infer.Symbol) (names []string) {
	r.Work.Begin()
	for _, each := range append([]*infer.Value{infer.InstanceOf(t)}, r.Types.Ancestors(t)...) {
		if each.Kind != infer.KindInstance {
			continue
		}
		for _, member := range slices.AppendSeq(r.Members.Outside(each.Symbol), each.Symbol.Children()) {
			if member.Kind().IsCallable() {
				names = append(names, member.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// MayOverrideLibrary also holds for a method that completes one of the well-known interfaces.
func (r *rules) MayOverrideLibrary(method infer.Symbol) bool {
	if !method.Facts().Exported {
		return false
	}
	owner := r.Types.OwnerOf(method)
	for line := range strings.Lines(standardInterfaces) {
		_, list, _ := strings.Cut(line, ":")
		if methods := strings.Fields(list); slices.Contains(methods, method.Name()) && r.mayHaveAll(owner, methods) {
			return true
		}
	}
	return r.Base.MayOverrideLibrary(method)
}
