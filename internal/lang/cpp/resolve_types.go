package cpp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file says what kind of type a value has, and whether two types are one.

func isFloating(v *infer.Value) bool { return v.IsOutside() && floatingTypes.Has(lastWord(v.Name)) }

func isArithmetic(v *infer.Value) bool {
	return isFloating(v) || v.IsOutside() && (integerTypes.Has(lastWord(v.Name)) || aliasTypes.Has(v.Name))
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, ' ')+1:] }

func isEnum(v *infer.Value) bool {
	return v.Kind == infer.KindInstance && v.Symbol.Kind() == facts.Enum
}

func isOwnClass(v *infer.Value) bool {
	return v.Kind == infer.KindInstance && v.Symbol.IsType() && !isEnum(v)
}

// isKnown reports whether enough is known of a type to say what it converts to.
func isKnown(v *infer.Value) bool {
	isPlain := v.Kind == infer.KindList || isArithmetic(v) || v.Kind == infer.KindBuiltin && v.Name == "void"
	return isPlain || isEnum(v) || isOwnClass(v) || isStandardClass(v)
}

// plain looks through variables and aliases.
func (r *rules) plain(v *infer.Value) *infer.Value {
	return r.Values.Through(v, func(v *infer.Value) *infer.Value {
		if v.Kind == infer.KindGroup && !v.Parts[0].Symbol.Kind().IsCallable() {
			return infer.Union(infer.Transform(infer.PreferDefinitions(v.Parts), r.plain)...)
		}
		return byUsualName(v)
	})
}

// declared is plain for a parameter, and keeps a template's parameters.
func (r *rules) declared(v *infer.Value) *infer.Value {
	return r.Values.Each(v, func(v *infer.Value) *infer.Value {
		if next := r.Values.Underlying(v); next != nil && v.Kind != infer.KindTypeVar {
			return r.declared(next)
		}
		return byUsualName(v)
	})
}

// isIdentical is isSameType that also minds the const of what a pointer points to.
func (r *rules) isIdentical(a, b *infer.Value) infer.Certainty {
	verdict := r.isSameType(a, b, maxTypeDepth)
	if one, other := r.plain(a), r.plain(b); one.Kind == infer.KindList && other.Kind == infer.KindList {
		return min(verdict, not(max(r.pointsToLessConst(one, other), r.pointsToLessConst(other, one))))
	}
	return verdict
}

func (r *rules) areSameTypes(a, b []*infer.Value) infer.Certainty {
	if len(a) != len(b) {
		return infer.Maybe
	}
	verdict := infer.Yes
	for i := range a {
		verdict = min(verdict, r.isIdentical(a[i], b[i]))
	}
	return verdict
}

// isSameType tells whether two types are one, apart from const.
func (r *rules) isSameType(a, b *infer.Value, depth int) infer.Certainty {
	if one, other := r.declared(a), r.declared(b); one.Kind == infer.KindTypeVar && other.Kind == infer.KindTypeVar {
		if one.Symbol == other.Symbol && one.Expr == other.Expr {
			return infer.Yes
		}
	}
	a, b = r.plain(a), r.plain(b)
	switch {
	case a.Kind == infer.KindUnion || b.Kind == infer.KindUnion:
		return r.isSameChoice(a.Alternatives(), b.Alternatives(), depth)
	case a.Name == iterator && b.Name == iterator:
		return infer.Maybe
	case a.IsOutside() && b.IsOutside() && a.Name == b.Name && a.Name != "":
	case !isKnown(a) || !isKnown(b) || depth == 0:
		return infer.Maybe
	case isArithmetic(a) && isArithmetic(b):
		return infer.MaybeIf(arithmeticCost(a, b).best == exact)
	case a.Kind != b.Kind, a.IsOutside(), a.Kind == infer.KindInstance && !r.Types.Same(a.Symbol, b.Symbol):
		return infer.MaybeIf(a.Symbol.Exists() && b.Symbol.Exists() && a.Symbol.FullName() == b.Symbol.FullName())
	}
	verdict := infer.Yes
	for i := range max(len(a.Parts), len(b.Parts)) {
		verdict = min(verdict, r.isSameType(a.Part(i), b.Part(i), max(depth-1, 0)))
	}
	return verdict
}

// isSameChoice compares types that depend on the build. Two with the same alternatives have one condition.
func (r *rules) isSameChoice(a, b []*infer.Value, depth int) infer.Certainty {
	inStep, anyPair := infer.No, infer.No
	if len(a) == len(b) {
		inStep = infer.Yes
	}
	for i := range a {
		for j := range b {
			verdict := r.isSameType(a[i], b[j], depth)
			anyPair = max(anyPair, min(verdict, infer.Maybe))
			if i == j && verdict != infer.Yes {
				inStep = infer.No
			}
		}
	}
	return max(inStep, anyPair)
}

const maxTypeDepth = 4
