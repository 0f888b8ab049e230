package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Fields, variants and variables are evaluated as values of KindVariable, one for each of their bindings. This file
// ties such a value to the symbol that declares it, which is needed only once a reference has been resolved.

// HoldsValue reports whether s is read and written, rather than called or used as a type.
func (s Symbol) HoldsValue() bool { return facts.HoldsValue(s.Kind()) }

// isVariable reports whether s is evaluated through its bindings.
func (s Symbol) isVariable() bool { return s.Facts().Minor && s.HoldsValue() }

// isAttribute reports whether s is a field that a method makes by assigning to it.
func (s Symbol) isAttribute() bool { return s.Kind() == facts.Field && s.IsApart() }

// declares reports whether s is the symbol of a variable in scope.
func (s Symbol) declares(scope Symbol) bool {
	if !s.isAttribute() {
		return s.HoldsValue() && s.Parent() == scope && (!s.IsLocal() || scope.IsType())
	}
	mayBeAttached := s.File.Traits.AttachesFunctions && scope.Kind() != facts.Class
	return scope.Exists() && s.Facts().Qualified == scope.Facts().Qualified+facts.Separator+s.Name() &&
		(scope.Holds(s.Index) || mayBeAttached)
}

// variableOf gives the value of a symbol in scope that has no binding.
func variableOf(s, scope Symbol) *Value {
	return &Value{Kind: KindVariable, Name: s.Name(), Symbol: scope, Table: &s.File.Declared, Expr: s.Facts().Value}
}

// Declarations gives the symbols that a variable stands for, as values of KindNamed. Any other value, and a variable
// that has no symbol, stands for itself.
func (x *Members) Declarations(v *Value) (found []*Value) {
	if v.Kind != KindVariable || v.Symbol.File == nil {
		return []*Value{v}
	}
	for _, s := range x.declarationsIn(v.Symbol, v.Name) {
		found = append(found, &Value{Kind: KindNamed, Symbol: s, Via: v.Via, Virtual: v.Virtual, Env: v.Env})
	}
	if len(found) == 0 {
		return []*Value{v}
	}
	return found
}

func (x *Members) declarationsIn(scope Symbol, name string) []Symbol {
	found := ownDeclarations(scope, name)
	isDeclared := func(s Symbol) bool { return !s.isAttribute() || s.File.Traits.DeclaresFields }
	if !scope.IsType() || slices.ContainsFunc(found, isDeclared) {
		return found
	}
	// Assigning to an attribute that a supertype has too makes no second one.
	for _, ancestor := range x.Types.Ancestors(scope) {
		if ancestor.Kind == KindInstance {
			found = append(found, ownDeclarations(ancestor.Symbol, name)...)
		}
	}
	return found
}

func ownDeclarations(scope Symbol, name string) (found []Symbol) {
	for s := range scope.File.SymbolsNamed(name) {
		if s.declares(scope) {
			found = append(found, s)
		}
	}
	return found
}

// Declared is Declarations for each value of a group.
func (x *Members) Declared(group []*Value) []*Value {
	if !slices.ContainsFunc(group, func(v *Value) bool { return v.Kind == KindVariable }) {
		return group
	}
	var found []*Value
	for _, v := range group {
		found = append(found, x.Declarations(v)...)
	}
	return found
}

// mayTakePlace reports whether one member can override another at all. Where types are static, a field only hides.
func mayTakePlace(lower, upper Symbol) bool {
	isField := func(s Symbol) bool { return s.Kind() == facts.Field || s.Kind() == facts.Variant }
	return lower.File.Traits.Dynamic || !isField(lower) && !isField(upper)
}
