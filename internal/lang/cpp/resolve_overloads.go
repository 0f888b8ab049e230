package cpp

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file chooses among overloads, as [over.match.best] in the standard does. Since the code compiles, one of them
// is no worse than any other for each argument. So one that is surely worse than another that can be called is out.

// candidate is an overload, with what each argument costs it.
type candidate struct {
	function              *infer.Value
	header                *header
	arguments, parameters []*infer.Value
	costs                 []cost
	// deduced says which parameters take any type. typeArguments has nil for what was not deduced.
	deduced       []bool
	typeArguments []*infer.Value
	// callable tells whether its object and its template allow the call.
	callable infer.Certainty
}

func (c candidate) isViable() bool {
	return c.callable != infer.No && !slices.Contains(c.costs, refused)
}

// Choose keeps each overload that the compiler could pick.
func (r *rules) Choose(call infer.Call, overloads []*infer.Value) []*infer.Value {
	if call.Count != 1 {
		written := infer.Keep(overloads, func(v *infer.Value) bool { return v.Name != implicitCopy })
		if len(written) > 0 {
			overloads = written
		}
	}
	if r.isElided(call, overloads[0].Symbol) {
		return []*infer.Value{infer.External(implicitCopy)}
	}
	if len(overloads) == 1 || call.Count < 0 {
		return overloads
	}
	var viable []candidate
	var specialisations []*infer.Value
	for _, v := range r.withoutBodies(overloads) {
		if r.headerOf(v.Symbol).isSpecialisation {
			specialisations = append(specialisations, v)
		} else if c := r.candidateOf(v, call); c.isViable() {
			viable = append(viable, c)
		}
	}
	var kept []*infer.Value
	for _, c := range viable {
		r.Work.Tick()
		switch {
		case slices.ContainsFunc(viable, func(rival candidate) bool { return r.excludes(rival, c) }):
		case c.header.isTemplate():
			kept = append(kept, r.specialise(c, specialisations)...)
		default:
			kept = append(kept, c.function)
			// These specialise the class around the function.
			kept = append(kept, infer.Keep(specialisations, r.specialisesClass)...)
		}
	}
	if len(kept) == 0 {
		return overloads
	}
	return kept
}

func (r *rules) specialisesClass(v *infer.Value) bool {
	return v.Symbol.IsApart() && r.specialisedTypes(v.Symbol) == nil
}

// withoutBodies drops the functions whose prototypes are there too, which say more: "static", say.
func (r *rules) withoutBodies(overloads []*infer.Value) []*infer.Value {
	const maxPaired = 200
	prototypes := infer.Keep(overloads, func(v *infer.Value) bool { return v.Symbol.Facts().Declaration })
	if len(prototypes) > maxPaired {
		return overloads
	}
	return infer.Keep(overloads, func(v *infer.Value) bool {
		declares := func(prototype *infer.Value) bool { return r.Types.Same(prototype.Symbol, v.Symbol) }
		return !v.Symbol.IsApart() || v.Symbol.Facts().Declaration || !slices.ContainsFunc(prototypes, declares)
	})
}

func (r *rules) candidateOf(function *infer.Value, call infer.Call) candidate {
	c := candidate{function: function, header: r.headerOf(function.Symbol), callable: infer.Maybe}
	declared := infer.TupleOf()
	isCopy := function.Name == implicitCopy
	if signature := function.Symbol.Signature(); function.Kind == infer.KindNamed && signature != nil {
		env := infer.Bind(function.Symbol, function.Parts).Then(function.Env)
		declared = infer.Substitute(infer.TupleOf(r.Overloads.ParameterTypes(function.Symbol)...), env)
		c.callable = r.takesObject(c)
	} else if isCopy {
		declared.Parts, c.callable = function.Parts, infer.Yes
	}
	d := r.newDeduction(function)
	for i := range call.Count {
		argument := r.Calls.Argument(call, i)
		parameter, passed := r.declared(declared.Part(i)), exactly(ellipsis)
		c.deduced = append(c.deduced, parameter.Kind == infer.KindTypeVar && d.isOpen(parameter, 0))
		switch {
		case c.header.hasEllipsis && i >= len(declared.Parts)-1:
		case c.header.isTemplate() && d.isOpen(parameter, maxTypeDepth):
			parameter, passed = d.take(parameter, argument)
		default:
			// A constructor that takes the argument itself is better than a copy of what it makes.
			passed = r.costOf(argument, parameter, !isCopy)
		}
		c.arguments, c.parameters = append(c.arguments, argument), append(c.parameters, parameter)
		c.costs = append(c.costs, passed)
	}
	switch {
	case c.header.isTemplate():
		c.callable, c.typeArguments = min(c.callable, d.succeeds, d.isComplete(declared.Parts)), d.types
	case len(function.Parts) > 0 && c.header.isWhole && !isCopy:
		c.callable = infer.No // The call has type arguments.
	}
	return c
}

// hasObject reports whether a candidate is a method whose object takes part in the choice.
func (c candidate) hasObject() bool {
	return c.function.Symbol.Kind() == facts.Method && !c.header.isStatic && c.function.Via != nil
}

// takesObject tells whether a method can be called on the object that it was found in.
func (r *rules) takesObject(method candidate) infer.Certainty {
	object, marks := method.function.Via.Or(infer.Unknown), method.header.object
	switch {
	case !method.hasObject():
		return infer.Yes
	case !method.header.isWhole:
		return infer.Maybe
	case marks&c.RvalueReference != 0 && marks&c.Const != 0:
		return isTemporary(object)
	case marks&c.RvalueReference != 0:
		return min(isTemporary(object), not(isConst(object)))
	case marks&c.Const != 0:
		return infer.Yes
	case marks&c.Reference != 0:
		return not(max(isTemporary(object), isConst(object)))
	}
	return not(isConst(object))
}
