package rust

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Settle passes over an inherent method that is private to another module, for a trait's method of the same name.
func (r *rules) Settle(ref infer.Reference) [][]*infer.Value {
	var meanings [][]*infer.Value
	for _, meaning := range r.chosen(ref) {
		v := meaning[0]
		var public *infer.Value
		if v.Via != nil && v.Via.Kind == infer.KindInstance && r.isHiddenFrom(ref.File.Symbol(ref.From), v.Symbol) {
			public = r.traitMember(v.Via.Symbol, v.Symbol.Name())
		}
		if public == nil {
			meanings = append(meanings, meaning)
			continue
		}
		for _, alternative := range public.Alternatives() {
			meanings = append(meanings, alternative.Group())
		}
	}
	return meanings
}

// traitMember gives what a type's traits have under a name, or nil.
func (r *rules) traitMember(t infer.Symbol, name string) *infer.Value {
	var implemented []*infer.Value
	for _, block := range r.Types.Blocks(t) {
		if found := r.Names.DeclaredIn(block, name, infer.WantCallee); found != nil && block.Facts().Supers != 0 {
			implemented = append(implemented, found)
		}
	}
	if len(implemented) > 0 {
		return infer.Union(implemented...)
	}
	return r.Base.InheritedMember(t, name, infer.WantCallee)
}

// isHiddenFrom reports whether member is an inherent method that the code in user cannot see.
func (r *rules) isHiddenFrom(user, member infer.Symbol) bool {
	block := member.Parent()
	if member.Kind() != facts.Method || block.Kind() != facts.Impl || block.Facts().Supers != 0 {
		return false
	}
	home := moduleAround(member)
	switch signature := member.Facts().Signature; {
	case strings.HasPrefix(signature, "pub(super)"):
		home = r.parentOf(home).Or(infer.ModuleOf(home)).Symbol
	case member.Facts().Exported && !strings.HasPrefix(signature, "pub(self)"):
		return false
	}
	var outward []infer.Symbol
	for module := infer.ModuleOf(moduleAround(user)); module != nil; module = r.parentOf(module.Symbol) {
		if module.Symbol == home || slices.Contains(outward, module.Symbol) {
			return false
		}
		outward = append(outward, module.Symbol)
	}
	return true
}

func moduleAround(s infer.Symbol) infer.Symbol {
	for s.Exists() && s.Kind() != facts.Mod {
		s = s.Parent()
	}
	return s
}
