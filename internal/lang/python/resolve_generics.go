package python

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file gives arguments to the type variables that TypeVar makes.

// symbolOf gives the symbol of a variable or a constant.
func symbolOf(v *infer.Value) infer.Symbol {
	if v.Kind == infer.KindVariable {
		for s := range v.Symbol.File.SymbolsNamed(v.Name) {
			if s.Parent() == v.Symbol {
				return s
			}
		}
	}
	return v.Symbol
}

// typeVariablesIn adds to found the symbols of the type variables in some types, in order.
func typeVariablesIn(types []*infer.Value, found []infer.Symbol) []infer.Symbol {
	for _, t := range types {
		switch {
		case t.Kind != infer.KindTypeVar:
			found = typeVariablesIn(t.Parts, found)
		case facts.HoldsValue(t.Symbol.Kind()) && !slices.Contains(found, t.Symbol):
			found = append(found, t.Symbol)
		}
	}
	return found
}

// classParameters makes the type variables in a class's bases its own parameters. Generic[…] decides their order.
func (r *rules) classParameters(class infer.Symbol) (env *infer.Environment) {
	bases := r.Types.Supertypes(class)
	ordered := infer.Keep(bases, func(v *infer.Value) bool { return v.Name == "Generic" || v.Name == "Protocol" })
	for i, variable := range typeVariablesIn(bases, typeVariablesIn(ordered, nil)) {
		bound := r.Values.Instantiate(class.File, infer.Named(variable)).Part(0)
		env = env.Then(infer.Bind(variable, []*infer.Value{infer.TypeParameter(class, i, bound)}))
	}
	return env
}

func (r *rules) OwnMember(class infer.Symbol, name string, m infer.Mode) *infer.Value {
	own := r.Base.OwnMember(class, name, m)
	if own == nil || own.Group()[0].IsType() {
		return own
	}
	return infer.Under(own, r.classParameters(class))
}

// withTypeVariables gives the type variables in what a function returns the types of the call's arguments.
func (r *rules) withTypeVariables(call infer.Call, function, result *infer.Value) *infer.Value {
	for _, variable := range typeVariablesIn([]*infer.Value{result}, nil) {
		result = infer.Substitute(result, infer.Bind(variable, r.Calls.InferTypeArguments(call, function, variable)))
	}
	return result
}

// withOwnSelf makes the Self that an inherited method returns the class that it is called on.
func withOwnSelf(member *infer.Value) *infer.Value {
	if member.Kind != infer.KindNamed || member.Via == nil || member.Via.Kind != infer.KindInstance {
		return member
	}
	header, result, _ := strings.Cut(member.Symbol.Facts().Signature, "->")
	if !strings.Contains(result, "Self") && !strings.Contains(header, "self:") && !strings.Contains(header, "cls:") {
		return member
	}
	return infer.Under(member, infer.Replace(member.Symbol.Parent(), member.Via))
}
