package c

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file finds the names that a macro gives to the function whose header it makes.

// maxForwards is how many macros may hand a header on to another.
const maxForwards = 8

// headerCall gives the call of the macro that is the header of s, or nil if s is no such function.
func headerCall(s infer.Symbol) *facts.Expr {
	if s.Kind() != facts.Function || s.Facts().Supers == 0 {
		return nil
	}
	return s.File.Exprs.At(s.File.Exprs.At(s.Facts().Supers).List[0])
}

// InEnclosing also looks among what a macro gives to a function.
func (r *Rules) InEnclosing(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	e := headerCall(s)
	if e == nil {
		return r.Base.InEnclosing(s, name, m)
	}
	t := &s.File.Declared
	call := infer.Call{From: s.File, Count: len(e.List), Arguments: r.Exprs.EvalList(t, e.List, infer.WantValue)}
	macros := r.macrosIn(r.Exprs.Eval(t, e.X, infer.WantMacro))
	if len(macros) > 0 {
		return r.givenBy(macros, call, name, m, maxForwards)
	}
	// A library's macro may take a fixture.
	for _, argument := range call.Arguments {
		if argument.Kind != infer.KindInstance || !argument.Symbol.IsType() || s.File.Language == "c" {
			continue
		}
		found := r.Members.Find(argument, name, m)
		if found != nil && r.Names.LookUp(s.Parent(), name, m).Symbol.File == nil {
			return infer.Union(found, infer.Unknown)
		}
	}
	return nil
}

func (r *Rules) macrosIn(found *infer.Value) (macros []infer.Symbol) {
	for _, alternative := range found.Alternatives() {
		for _, v := range alternative.Group() {
			if v.Symbol.Kind() == facts.Macro {
				macros = append(macros, v.Symbol)
			}
		}
	}
	return macros
}

// givenBy searches the variants of one macro, and the macros that they end in.
func (r *Rules) givenBy(macros []infer.Symbol, call infer.Call, name string, m infer.Mode, depth int) *infer.Value {
	for _, macro := range macros {
		t := &macro.File.Declared
		for b := range macro.Bindings(name) {
			if m != infer.WantType {
				return r.expand(call, t, b.Value, infer.WantValue)
			}
		}
		for field := range macro.Children() {
			if field.Name() == name && m != infer.WantType {
				return infer.Named(field)
			}
		}
		for b := range macro.Bindings(blockBase) {
			if base := r.expand(call, t, b.Value, infer.WantValue); base.Kind == infer.KindInstance {
				if found := r.Members.Find(base, name, m); found != nil {
					return found
				}
			}
		}
		next := t.At(t.At(macro.Facts().Value).X)
		if next.Op != facts.OpCall || depth == 0 {
			continue
		}
		inner := r.macrosIn(r.Exprs.Eval(t, next.X, infer.WantMacro))
		if found := r.givenBy(inner, r.expandCall(call, t, next), name, m, depth-1); found != nil {
			return found
		}
	}
	return nil
}

// Elsewhere does not take a name for a library's where one of the project's macros may have declared it.
func (r *Rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Base.Elsewhere(scope, name, m)
	if found.Kind == infer.KindExternal {
		if shared := r.sharedByInclusion(scope.File, name, m, found); shared != nil {
			return shared
		}
	}
	e := headerCall(scope)
	if e == nil || found.Kind != infer.KindExternal || m == infer.WantType || name == "std" {
		return found
	}
	if len(r.macrosIn(r.Exprs.Eval(&scope.File.Declared, e.X, infer.WantMacro))) > 0 {
		return infer.Unknown
	}
	return found
}
