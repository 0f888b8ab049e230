package infer

import "codetree/internal/code/facts"

// Environment gives the type parameters of owner their arguments. outer applies to the result.
// A nil environment changes nothing.
type Environment struct {
	owner     Symbol
	arguments []*Value
	// replacement, if set, stands for the type owner itself.
	replacement *Value
	outer       *Environment
}

// Replace makes a placeholder, such as an interface's associated type, stand for another type.
func Replace(placeholder Symbol, replacement *Value) *Environment {
	return &Environment{owner: placeholder, replacement: replacement}
}

// Bind gives the type parameters of owner their arguments, in order.
func Bind(owner Symbol, arguments []*Value) *Environment {
	if len(arguments) == 0 {
		return nil
	}
	return &Environment{owner: owner, arguments: arguments}
}

// Then is the environment that applies e, and next after it.
func (e *Environment) Then(next *Environment) *Environment {
	if e == nil {
		return next
	}
	if next == nil {
		return e
	}
	return &Environment{e.owner, e.arguments, e.replacement, e.outer.Then(next)}
}

// TypeParameter gives parameter number i of a generic symbol. It has at most one bound.
func TypeParameter(owner Symbol, i int, bound ...*Value) *Value {
	return &Value{Kind: KindTypeVar, Symbol: owner, Expr: facts.ExprID(i), Parts: bound}
}

// maxSubstitutionDepth bounds the work on types that grow with each use. What lies deeper is unknown.
const maxSubstitutionDepth = 5

// Substitute replaces type parameters by their arguments.
func Substitute(v *Value, env *Environment) *Value {
	for ; env != nil; env = env.outer {
		v = substituteOnce(v, env, maxSubstitutionDepth)
	}
	return v
}

func substituteOnce(v *Value, env *Environment, depth int) *Value {
	switch {
	case v.Kind == KindTypeVar:
		if v.Symbol == env.owner && int(v.Expr) < len(env.arguments) && env.arguments[v.Expr] != Unknown {
			return Marked(env.arguments[v.Expr], v.Marks)
		}
		if v.Part(0) == Unknown || depth == 0 {
			return v
		}
		// Its bound may have the parameters of the type around it.
		return TypeParameter(v.Symbol, int(v.Expr), substituteOnce(v.Parts[0], env, depth-1))
	case v.Kind == KindInstance && v.Symbol == env.owner && env.replacement != nil:
		return env.replacement
	case v.Table != nil:
		alone := &Environment{owner: env.owner, arguments: env.arguments, replacement: env.replacement}
		return v.With(func(v *Value) { v.Env = v.Env.Then(alone) })
	case len(v.Parts) == 0:
		return v
	case depth == 0:
		return Unknown
	}
	parts := Transform(v.Parts, func(part *Value) *Value { return substituteOnce(part, env, depth-1) })
	if v.Kind == KindUnion {
		return Union(parts...)
	}
	return v.With(func(v *Value) { v.Parts = parts })
}

// Under gives what a search found, which may be nil, with env to be applied to its types.
func Under(found *Value, env *Environment) *Value {
	if found == nil || env == nil {
		return found
	}
	return changeLeaves(found, func(leaf *Value) { leaf.Env = leaf.Env.Then(env) })
}

// changeLeaves changes copies of the symbols and variables that a search found.
func changeLeaves(v *Value, change func(*Value)) *Value {
	switch v.Kind {
	case KindGroup, KindUnion:
		parts := Transform(v.Parts, func(part *Value) *Value { return changeLeaves(part, change) })
		return &Value{Kind: v.Kind, Parts: parts}
	case KindNamed, KindVariable:
		return v.With(change)
	}
	return v
}
