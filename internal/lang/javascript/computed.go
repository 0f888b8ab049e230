package javascript

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// This file has the types that are computed from type parameters, and so must wait for their arguments.

// Each of these builtins is called with a function, whose parameters are its operands.
const (
	conditionalType = "(conditional)"
	lookupType      = "(lookup)"
)

// Conditional is the type "checked extends wanted ? then : otherwise".
func Conditional(x *kit.Extractor, checked, wanted, then, otherwise kit.Expr) kit.Expr {
	isNever := func(t kit.Expr) bool { return t == kit.Null || x.NameOf(t) == facts.Null }
	if isNever(then) || isNever(otherwise) {
		return x.Union(then, otherwise)
	}
	return deferred(x, conditionalType, checked, wanted, then, otherwise)
}

// Lookup is the type of a member of another, as in "Env['Bindings']".
func Lookup(x *kit.Extractor, object kit.Expr, member string) kit.Expr {
	return deferred(x, lookupType, object, x.Builtin(member))
}

func deferred(x *kit.Extractor, builtin string, types ...kit.Expr) kit.Expr {
	for i, t := range types {
		types[i] = x.Instance(t)
	}
	return x.CallWith(x.Builtin(builtin), x.Function(kit.Unknown, 0, types...))
}

// deferredOf evaluates the builtins above. The parts only show a search for type parameters what the type mentions.
func (r *rules) deferredOf(builtin string, function *infer.Value) *infer.Value {
	if function.Kind != infer.KindFunc {
		return infer.Unknown
	}
	return function.With(func(v *infer.Value) {
		v.Kind, v.Name = infer.KindDeferred, builtin
		v.Parts = r.Exprs.EvalList(v.Table, v.Table.At(v.Expr).List, infer.WantValue)
	})
}

func (r *rules) Computed(v *infer.Value) *infer.Value {
	operand := func(i int) *infer.Value { return infer.Substitute(v.Part(i), v.Env) }
	if v.Name == lookupType {
		return r.Members.Of(v.Table.File, operand(0), v.Part(1).Name, infer.WantValue)
	}
	wanted := r.Values.Bare(operand(1)).Alternatives()
	// A union is checked one alternative at a time, and a branch that names the checked type means that alternative.
	return r.Values.Through(operand(0), func(checked *infer.Value) *infer.Value {
		branch := func(i int) *infer.Value {
			if ids := v.Table.At(v.Expr).List; ids[i] == ids[0] {
				return checked
			}
			return operand(i)
		}
		verdict := infer.No
		for _, t := range wanted {
			verdict = max(verdict, r.extends(checked, t))
		}
		switch verdict {
		case infer.Yes:
			return branch(2)
		case infer.No:
			return branch(3)
		}
		return r.oneOf(branch(2), branch(3))
	})
}

// extends tells whether a type is assignable to another, where their kinds, literals or names show that.
func (r *rules) extends(v, t *infer.Value) infer.Certainty {
	isList := func(v *infer.Value) bool { return v.Kind == infer.KindList || v.Kind == infer.KindTuple }
	isPlain := func(v *infer.Value) bool { return v.Kind == infer.KindBuiltin || isList(v) || isObject(v) }
	isOpen := !slices.ContainsFunc(t.Parts, func(part *infer.Value) bool { return part != infer.Unknown })
	switch {
	case t == infer.None:
		return infer.MaybeIf(!isPlain(v))
	case !isPlain(v) || !isPlain(t):
		return infer.Maybe
	case v.Kind == infer.KindBuiltin && t.Kind == infer.KindBuiltin:
		if areAmong(r.literalsOf(v), r.literalsOf(t)) {
			return infer.Yes
		}
		return infer.MaybeIf(mayBeEqual(r.literalsOf(v), r.literalsOf(t)))
	case v.Symbol.Kind() == facts.Enum || t.Symbol.Kind() == facts.Enum:
		return infer.Maybe
	case isObject(v) && isObject(t):
		areNamed := v.Kind == infer.KindInstance && t.Kind == infer.KindInstance
		if areNamed && isOpen && r.Types.IsSubtype(v.Symbol, t.Symbol) {
			return infer.Yes
		}
		return infer.MaybeIf(v.Kind == infer.KindRecord && !v.Declared || r.hasRequired(v, t))
	case v.Kind == infer.KindList && t.Kind == infer.KindList && isOpen:
		return infer.Yes
	case isList(t):
		return infer.MaybeIf(isList(v) || r.arrayBase(v) != nil)
	}
	return infer.MaybeIf(isObject(t) && len(r.requiredOf(t)) <= 1)
}
