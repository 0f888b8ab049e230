package cpp

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file pairs a prototype with its body, among overloads.

// AreParts joins a class only with its forward declarations.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	areBothDefined := !a.Facts().Declaration && !b.Facts().Declaration
	return (!a.IsType() || !areBothDefined) && r.Rules.AreParts(a, b)
}

// TakeSame tells a const method from its twin, "T&&" from "const T&", and a template from its specialisations.
func (r *rules) TakeSame(a, b infer.Symbol) bool {
	one, other := r.headerOf(a), r.headerOf(b)
	if one.isWhole && other.isWhole && one.object != other.object || one.isSpecialisation != other.isSpecialisation {
		return false
	}
	if one.isSpecialisation && r.areSameTypes(r.specialisedTypes(a), r.specialisedTypes(b)) == infer.No {
		return false
	}
	return r.Rules.TakeSame(a, b) &&
		slices.EqualFunc(r.Overloads.ParameterTypes(a), r.Overloads.ParameterTypes(b), r.mayBeOneParameter)
}

func (r *rules) mayBeOneParameter(a, b *infer.Value) bool {
	one, other := r.declared(a), r.declared(b)
	haveOtherArguments := len(one.Parts) > 0 && one.Kind != infer.KindUnion &&
		r.isSameType(a, b, maxTypeDepth) == infer.No
	return !haveOtherArguments && r.agreeInAliases(a, b) && r.bindAlike(one, other, maxTypeDepth)
}

// bindAlike compares the marks that are part of a function's type: a parameter's own const is not.
func (r *rules) bindAlike(a, b *infer.Value, depth int) bool {
	const references = c.Reference | c.RvalueReference
	switch {
	case a == infer.Unknown || b == infer.Unknown || a.Kind == infer.KindUnion || b.Kind == infer.KindUnion:
		return true
	case a.Kind != b.Kind && (a.Kind == infer.KindForeign || b.Kind == infer.KindForeign):
		return true // A library's alias may have marks that the project does not show.
	case a.Marks&references != b.Marks&references:
		return false
	case (a.Marks&references != 0 || depth < maxTypeDepth) && isConst(a) != isConst(b):
		return false
	case a.Kind == infer.KindList && b.Kind == infer.KindList && depth > 0:
		return r.bindAlike(r.declared(a.Part(0)), r.declared(b.Part(0)), depth-1)
	}
	return true
}

// agreeInAliases takes an alias for another name only if the two are surely one type. Otherwise the prototype that
// takes an alias would be paired with the body of every overload.
func (r *rules) agreeInAliases(a, b *infer.Value) bool {
	if a.Kind == infer.KindList && b.Kind == infer.KindList {
		return r.agreeInAliases(a.Part(0), b.Part(0))
	}
	one, other := a.Alternatives()[0].Group()[0], b.Alternatives()[0].Group()[0]
	isAlias := func(v *infer.Value) bool { return v.Kind == infer.KindInstance && v.Symbol.Kind() == facts.TypeAlias }
	isOpen := func(v *infer.Value) bool { return infer.IsVague(v) && !isAlias(v) }
	nameOf := func(v *infer.Value) string {
		if v.Kind == infer.KindInstance {
			return v.Symbol.Name()
		}
		return v.Name
	}
	if !isAlias(one) && !isAlias(other) || isOpen(one) || isOpen(other) || nameOf(one) == nameOf(other) {
		return true
	}
	return r.isSameType(a, b, maxTypeDepth) == infer.Yes
}

// Settle joins the bodies that conditions give one function in one file.
func (r *rules) Settle(ref infer.Reference) [][]*infer.Value {
	if len(ref.Meanings) < 2 {
		return r.Rules.Settle(ref)
	}
	last := func(meaning []*infer.Value) *infer.Value {
		definitions := infer.PreferDefinitions(meaning)
		return definitions[len(definitions)-1]
	}
	first := last(ref.Meanings[0]).Symbol
	for _, meaning := range ref.Meanings[1:] {
		if v := last(meaning); v.Kind != infer.KindNamed || !r.areVariants(first, v.Symbol) {
			return r.Rules.Settle(ref)
		}
	}
	return [][]*infer.Value{slices.Concat(ref.Meanings...)}
}

func (r *rules) areVariants(a, b infer.Symbol) bool {
	areAlike := a.File == b.File && a.Facts().Qualified == b.Facts().Qualified && a.Kind() == b.Kind()
	if a.Parent() != b.Parent() && strings.HasPrefix(b.Parent().Facts().Signature, "template") {
		return false
	}
	if !areAlike || a.Signature() == nil || b.Signature() == nil || a.Kind() == facts.Macro {
		return false
	}
	return !r.headerOf(a).isTemplate() && !r.headerOf(b).isTemplate() && !r.headerOf(a).isSpecialisation &&
		r.TakeSame(a, b) && r.areSameTypes(r.Overloads.ParameterTypes(a), r.Overloads.ParameterTypes(b)) == infer.Yes
}
