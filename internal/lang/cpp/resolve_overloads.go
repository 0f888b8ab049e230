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

// implicitCopy stands for the copy constructor that the compiler gives a class.
const implicitCopy = "(copy)"

// Constructors adds the implicit copy constructor to a class that has others.
func (r *rules) Constructors(t infer.Symbol) []*infer.Value {
	if t.Kind() == facts.TypeAlias {
		return r.aliasConstructors(t)
	}
	declared := r.Rules.Constructors(t)
	for twin := range t.File.SymbolsNamed(t.Name()) {
		// Conditions or type arguments choose among these.
		if twin != t && twin.Kind() == t.Kind() && twin.Facts().Qualified == t.Facts().Qualified {
			declared = append(declared, r.Base.Constructors(twin)...)
		}
	}
	copies := func(v *infer.Value) bool {
		if v.Symbol.Signature() == nil || !v.Symbol.Accepts(1) {
			return false
		}
		return r.Types.IsInstanceOf(infer.TupleOf(r.Overloads.ParameterTypes(v.Symbol)...).Part(0), t)
	}
	if len(declared) == 0 || slices.ContainsFunc(declared, copies) {
		return declared
	}
	parameters := []*infer.Value{infer.Marked(infer.InstanceOf(t), c.Const|c.Reference)}
	return append(declared, &infer.Value{Kind: infer.KindExternal, Name: implicitCopy, Parts: parameters})
}

// aliasConstructors gives those of each class that an alias stands for in some build.
func (r *rules) aliasConstructors(alias infer.Symbol) (found []*infer.Value) {
	isOpen := false
	for twin := range alias.File.SymbolsNamed(alias.Name()) {
		if twin.Kind() != facts.TypeAlias || twin.Facts().Qualified != alias.Facts().Qualified {
			continue
		}
		for _, class := range r.plain(infer.InstanceOf(twin)).Alternatives() {
			if !isOwnClass(class) {
				isOpen = true
				continue
			}
			for _, constructor := range r.Constructors(class.Symbol) {
				found = append(found, infer.Under(constructor, infer.Bind(class.Symbol, class.Parts)))
			}
		}
	}
	if isOpen && len(found) > 0 {
		found = append(found, infer.External(alias.Name()))
	}
	return found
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

// isElided reports whether a constructor is given a new object of its own class, which is then made in place.
func (r *rules) isElided(call infer.Call, function infer.Symbol) bool {
	if call.Count != 1 || !function.IsConstructor() {
		return false
	}
	given := r.plain(r.Calls.Argument(call, 0))
	isNew := given.Marks&(c.Temporary|c.Reference|c.RvalueReference) == c.Temporary
	return isNew && len(given.Parts) == 0 && r.Types.IsInstanceOf(given, r.Types.OwnerOf(function).Symbol)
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

// excludes reports whether b cannot be the best, because of a.
func (r *rules) excludes(a, b candidate) bool {
	if a.function == b.function || !r.isViableIf(a, b) {
		return false
	}
	wins, loses := r.advantage(a, b), r.advantage(b, a)
	if wins == infer.Yes {
		return true
	}
	if loses != infer.No {
		return false
	}
	// Where b is better in nothing, a tie is all that it can hope for.
	switch {
	case a.header.isTemplate() && b.header.isTemplate():
		return isMoreSpecial(a, b)
	case b.header.isTemplate():
		return true
	}
	return !a.header.isTemplate() && wins == infer.Maybe
}

// isViableIf reports whether a can be called if b can.
func (r *rules) isViableIf(a, b candidate) bool {
	takesSameObject := !a.header.isTemplate() && a.hasObject() && b.hasObject() && a.header.isWhole &&
		b.header.isWhole && a.header.object == b.header.object
	if a.callable != infer.Yes && !takesSameObject {
		return false
	}
	for i, own := range a.costs {
		if own.worst < impossible {
			continue
		}
		one, other := a.parameters[i], b.parameters[i]
		isAlike := !a.header.isTemplate() && r.isSameType(one, other, maxTypeDepth) == infer.Yes
		if !isAlike || r.bindsBetter(one, other) != infer.No || bindingOf(other) == byValue && !takesAny(one) {
			return false
		}
		if !takesAny(one) && bindingOf(one) != bindingOf(other) {
			return false
		}
	}
	return true
}

func takesAny(parameter *infer.Value) bool {
	return bindingOf(parameter) == byValue || bindingOf(parameter) == byConst
}

// advantage tells whether a takes its object, or some argument, better than b does. Both can be called.
func (r *rules) advantage(a, b candidate) (verdict infer.Certainty) {
	if a.hasObject() && b.hasObject() {
		one, other := a.header.object, b.header.object
		isLessConst := one&c.Const < other&c.Const
		if isLessConst || one&c.RvalueReference > other&c.RvalueReference {
			verdict = infer.Yes
		}
		if !a.header.isWhole || !b.header.isWhole {
			verdict = infer.Maybe
		}
	}
	for i := range a.costs {
		verdict = max(verdict, r.takesBetter(a, b, i))
	}
	return verdict
}

func (r *rules) takesBetter(a, b candidate, i int) infer.Certainty {
	own, rival := a.costs[i], b.costs[i]
	one, other := a.parameters[i], b.parameters[i]
	switch {
	case own.worst < rival.best:
		return infer.Yes
	case own.best > rival.worst:
		return infer.No
	}
	isSame := r.isSameType(one, other, maxTypeDepth)
	switch {
	case isSame == infer.Yes && !isUncertain(a, i) && !isUncertain(b, i):
		return r.bindsBetter(one, other)
	case own == exactly(conversion) && rival == own:
		return r.isNearerBase(one, other)
	case own.best < rival.worst:
		return infer.Maybe
	case own.best == conversion:
		return infer.MaybeIf(!isArithmetic(r.plain(one)))
	}
	// At best the ranks are equal, and then only a better binding to the same type counts.
	mayBindBetter := r.bindsBetter(one, other) != infer.No || isUncertain(a, i) && bindingOf(other) != byValue
	if given := r.plain(b.arguments[i]); given.Kind == infer.KindList && bindingOf(other) == byValue {
		mayBindBetter = mayBindBetter && r.isAnyConst(pointee(given)) != infer.Yes
	}
	return infer.MaybeIf(mayBindBetter && (isSame != infer.No || own.best == exact))
}

// isUncertain reports whether a parameter's binding depends on an argument of which too little is known.
func isUncertain(c candidate, i int) bool {
	parameter := c.parameters[i]
	return c.deduced[i] && bindingOf(parameter) == byMutable && !isOwnClass(parameter) && !isStandardClass(parameter)
}

// isNearerBase compares two conversions. A class is better than its base, that than void*, and that than bool.
func (r *rules) isNearerBase(a, b *infer.Value) infer.Certainty {
	a, b = r.plain(a), r.plain(b)
	if isArithmetic(a) {
		return infer.No
	}
	if a.Kind == infer.KindList && b.Kind == infer.KindList {
		a, b = r.plain(a.Part(0)), r.plain(b.Part(0))
	}
	switch {
	case isOwnClass(a) && isOwnClass(b):
		return infer.MaybeIf(r.Types.IsSubtype(a.Symbol, b.Symbol))
	case a.Name == "void":
		return infer.No
	}
	return infer.Maybe
}

// isMoreSpecial knows the simplest case of partial ordering: b takes any type where a wants a certain shape.
func isMoreSpecial(a, b candidate) bool {
	isMore := false
	for i := range a.deduced {
		if !b.deduced[i] && (a.deduced[i] || a.costs[i] != b.costs[i]) {
			return false
		}
		isMore = isMore || b.deduced[i] && !a.deduced[i]
	}
	return isMore && !slices.Contains(b.deduced, false)
}
