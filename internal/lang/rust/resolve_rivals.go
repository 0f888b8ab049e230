package rust

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file chooses among the methods of one name that a type has from several traits, or from one trait that it
// implements for several arguments.

// blockMembers gives the methods of a name in the blocks for a library's type, which v is or is an instance of.
func (r *rules) blockMembers(from *infer.File, v *infer.Value, name string) (found []*infer.Value) {
	if v.Name == "" || v.Name == "literal" || v.IsWrapper() {
		return nil
	}
	for block := range r.Files.Definitions(from, v.Name) {
		if !block.IsExtension() || block.File.IsMounted() {
			continue
		}
		method := r.Names.DeclaredIn(block, name, infer.WantCallee)
		for _, trait := range r.Types.DeclaredSupertypes(block) {
			if method == nil && trait.Kind == infer.KindInstance {
				method = r.providedBy(trait.Symbol, name)
			}
		}
		if method != nil && r.Types.OwnerOf(block).IsOutside() {
			found = append(found, method)
		}
	}
	return found
}

// providedBy gives the method of a name that has its body in a trait, or nil.
func (r *rules) providedBy(trait infer.Symbol, name string) *infer.Value {
	method := r.Names.DeclaredIn(trait, name, infer.WantCallee)
	if method == nil || method.Kind != infer.KindNamed || method.Symbol.Facts().Declaration {
		return nil
	}
	return method
}

// isInherent reports whether a number or a string has a method by itself, which then comes before any trait's.
func isInherent(v *infer.Value, name string) bool {
	const textMethods infer.Words = `len is_empty as_bytes as_str as_ptr bytes chars char_indices lines get contains
		starts_with ends_with find split split_at trim replace parse to_lowercase to_uppercase`
	if v.Name == "str" || v.Name == "String" {
		return textMethods.Has(name)
	}
	isOfNumber := isNumber(v) || v.Kind == infer.KindExternal && numberTypes.Has(v.Name)
	return isOfNumber && (numberMethods.Has(name) || strings.HasPrefix(name, "checked_"))
}

// extensionMember gives what the project's own traits add to a library's type under a name, or nil.
func (r *rules) extensionMember(from *infer.File, v *infer.Value, name string) *infer.Value {
	methods := r.blockMembers(from, v, name)
	isLibrarys := func(method *infer.Value) bool { return r.libraryTraitOf(method.Symbol) != nil }
	if len(methods) == 0 || len(v.Parts) > 0 || isInherent(v, name) || slices.ContainsFunc(methods, isLibrarys) {
		return nil
	}
	return infer.Union(methods...)
}

// chosen keeps the meanings that suit what the extractor has noted of a call: its argument, the trait that it
// names, and the trait whose implementation it stands in.
func (r *rules) chosen(ref infer.Reference) [][]*infer.Value {
	if ref.ArgTypes == 0 {
		return ref.Meanings
	}
	noted := r.Exprs.Eval(&ref.File.Used, ref.ArgTypes, infer.WantValue)
	argument, named, enclosing := r.operand(noted.Part(0)), noted.Part(1).Name, noted.Part(2).Name
	meanings := ref.Meanings
	// No library implements its own trait for one of the project's types.
	if v := meanings[0][0]; len(meanings) == 1 && v.Kind == infer.KindExternal && v.Via != nil && isConcrete(argument) {
		meanings = nil
		for _, method := range r.blockMembers(ref.File, v.Via, v.Name) {
			if parameter := r.Values.Bare(r.Calls.Parameter(ref.File, method, 0)); isConcrete(parameter) {
				meanings = append(meanings, method.Group())
			}
		}
	}
	meanings = slices.DeleteFunc(slices.Clone(meanings), func(meaning []*infer.Value) bool {
		parameter := r.Values.Bare(r.Calls.Parameter(ref.File, meaning[0], 0))
		return r.traitNameOf(meaning[0]) != "" && differ(parameter, argument)
	})
	if len(meanings) == 0 {
		meanings = ref.Meanings
	}
	return r.ofTrait(meanings, named+enclosing, named != "")
}

// ofTrait keeps the methods that implement a trait. If the type has none, it may have derived one.
func (r *rules) ofTrait(meanings [][]*infer.Value, trait string, isNamed bool) [][]*infer.Value {
	kept := slices.DeleteFunc(slices.Clone(meanings), func(meaning []*infer.Value) bool {
		own := r.traitNameOf(meaning[0])
		return methodTraits.Has(trait) && methodTraits.Has(own) && own != trait
	})
	switch {
	case len(kept) > 0:
		return kept
	case isNamed:
		return [][]*infer.Value{{infer.Opaque}}
	case trait == "Debug":
		return append(meanings, []*infer.Value{infer.Opaque})
	}
	return meanings
}

// traitNameOf is empty unless v is a method in a block that implements a trait.
func (r *rules) traitNameOf(v *infer.Value) string {
	if v.Kind != infer.KindNamed || v.Symbol.Parent().Kind() != facts.Impl {
		return ""
	}
	for _, trait := range r.Types.DeclaredSupertypes(v.Symbol.Parent()) {
		return trait.Name + trait.Symbol.Name()
	}
	return ""
}
