package cpp

import (
	"cmp"
	"slices"

	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file deduces a function template's arguments, and tells which explicit specialisation they select.

// deduction gathers the type arguments of one template from the arguments of a call.
type deduction struct {
	*rules
	template infer.Symbol
	// types has a template's arguments by position. The first spelled of them are written in the call.
	types   []*infer.Value
	spelled int
	// succeeds tells whether the template can be called at all.
	succeeds infer.Certainty
}

func (r *rules) newDeduction(function *infer.Value) *deduction {
	h := r.headerOf(function.Symbol)
	d := &deduction{r, function.Symbol, make([]*infer.Value, len(h.templateParameters)), len(function.Parts), infer.Yes}
	copy(d.types, function.Parts)
	if h.isConstrained || d.spelled > len(d.types) {
		d.succeeds = infer.Maybe
	}
	return d
}

// isOpen reports whether a type has a parameter of the template that the call does not spell out.
func (d *deduction) isOpen(t *infer.Value, depth int) bool {
	if t.Kind == infer.KindTypeVar {
		return t.Symbol == d.template && int(t.Expr) >= d.spelled
	}
	return depth > 0 && slices.ContainsFunc(t.Parts, func(part *infer.Value) bool { return d.isOpen(part, depth-1) })
}

// take gives the type that an open parameter has for an argument, and what passing that costs.
func (d *deduction) take(parameter, argument *infer.Value) (*infer.Value, cost) {
	argument = d.plain(argument)
	matched := d.match(parameter, argument, maxTypeDepth)
	if matched != exactly(exact) || argument.Kind == infer.KindUnion {
		return parameter, matched
	}
	marks := parameter.Marks
	if parameter.Kind == infer.KindTypeVar && bindingOf(parameter) != byValue {
		if isConst(argument) == infer.Yes {
			marks |= c.Const
		}
		// "T&&" binds to anything.
		if bindingOf(parameter) == byRvalue && isTemporary(argument) != infer.Yes {
			marks = marks&^c.RvalueReference | c.Reference
		}
	}
	taken := infer.Remark(argument, marks, c.AllMarks)
	if parameter.Kind == infer.KindList && isConst(parameter.Part(0)) == infer.Yes {
		taken = infer.Marked(infer.ListOf(infer.Marked(argument.Part(0), c.Const)), marks)
	}
	if argument == infer.Unknown {
		taken = parameter
	}
	if bindingOf(parameter) == byMutable || bindingOf(parameter) == byRvalue && parameter.Kind != infer.KindTypeVar {
		matched = d.bindingCost(matched, argument, taken)
	}
	return taken, matched
}

// match costs nothing if the argument surely has the parameter's shape. Deduction allows no conversion but to a base.
func (d *deduction) match(parameter, argument *infer.Value, depth int) cost {
	parameter, argument = d.declared(parameter), d.plain(argument)
	switch {
	case !d.isOpen(parameter, depth):
		return exactly(exact).unless(not(d.isSameType(parameter, argument, depth)))
	case parameter.Kind == infer.KindTypeVar:
		d.deduce(int(parameter.Expr), argument)
		return exactly(exact)
	case argument == infer.None && parameter.Kind != infer.KindForeign:
		return refused
	case !isKnown(argument) || !isKnown(parameter):
	case parameter.Kind == infer.KindList && argument.Kind == infer.KindList:
		if parameter.Marks&c.Array != 0 && bindingOf(parameter) != byValue {
			d.leaveOpen(parameter, depth)
			return cost{exact, impossible} // Only an array will do, and a literal does not show that it is one.
		}
		return d.match(parameter.Part(0), argument.Part(0), depth-1)
	case isOwnClass(parameter) && d.Types.IsInstanceOf(argument, parameter.Symbol),
		isStandardClass(parameter) && isStandardClass(argument) && parameter.Name == argument.Name:
		all := exactly(exact)
		for i, part := range parameter.Parts {
			one := d.match(part, argument.Part(i), depth-1)
			all = cost{max(all.best, one.best), max(all.worst, one.worst)}
		}
		return all
	case d.baseCost(argument, parameter) == refused:
		return refused
	}
	d.leaveOpen(parameter, depth)
	return anyCost
}

func (d *deduction) deduce(position int, t *infer.Value) {
	switch {
	case position >= len(d.types):
	case d.types[position] == nil:
		d.types[position] = t
	case !d.headerOf(d.template).templateParameters[position].isOptional:
		d.succeeds = min(d.succeeds, d.isIdentical(d.types[position], t))
	}
}

// leaveOpen notes that the template's parameters in a type get arguments that are not known.
func (d *deduction) leaveOpen(t *infer.Value, depth int) {
	if t.Kind == infer.KindTypeVar && d.isOpen(t, 0) {
		d.deduce(int(t.Expr), infer.Unknown)
		return
	}
	for i := 0; i < len(t.Parts) && depth > 0; i++ {
		d.leaveOpen(t.Parts[i], depth-1)
	}
}

// isComplete tells whether each of the template's parameters got an argument. One may hide where no type shows it:
// in the size of an array, or in a function's type.
func (d *deduction) isComplete(parameters []*infer.Value) infer.Certainty {
	isPlain := func(t *infer.Value) bool {
		t = d.plain(t)
		return isKnown(t) && t.Marks&c.Array == 0 && (len(t.Parts) == 0 || isKnown(d.plain(t.Part(0))))
	}
	for i, t := range d.types {
		if t == nil && !d.headerOf(d.template).templateParameters[i].isOptional {
			return infer.MaybeIf(slices.ContainsFunc(parameters, func(t *infer.Value) bool { return !isPlain(t) }))
		}
	}
	return infer.Yes
}

// specialisedTypes gives the type arguments that a specialisation spells out.
func (r *rules) specialisedTypes(s infer.Symbol) []*infer.Value {
	if !s.Exists() {
		return nil
	}
	return r.Exprs.Eval(&s.File.Declared, r.headerOf(s).specialisedFor, infer.WantValue).Parts
}

// selects tells whether a call that has chosen a template runs one of its specialisations.
func (r *rules) selects(template candidate, specialisation infer.Symbol) infer.Certainty {
	wanted, given := r.specialisedTypes(specialisation), template.typeArguments
	if len(wanted) == 0 || len(wanted) > len(given) {
		wanted, given = r.Overloads.ParameterTypes(specialisation), template.parameters
	}
	verdict := infer.Yes
	if len(wanted) == 0 || len(wanted) > len(given) {
		return infer.Maybe
	}
	for i := range wanted {
		verdict = min(verdict, r.isIdentical(wanted[i], given[i].Or(infer.Unknown)))
	}
	return verdict
}

// specialise replaces a template that a call may mean with the specialisations that it may run.
func (r *rules) specialise(template candidate, specialisations []*infer.Value) (functions []*infer.Value) {
	var sure []*infer.Value
	for _, v := range specialisations {
		switch r.selects(template, v.Symbol) {
		case infer.Yes:
			sure = append(sure, v)
		case infer.Maybe:
			functions = append(functions, v)
		}
	}
	if len(sure) > 0 {
		return sure
	}
	return append(functions, template.function)
}

// inSpecialisations keeps, of a member that was found in several classes of one name, that of each class which the
// type arguments may select.
func (r *rules) inSpecialisations(receiver, member *infer.Value) *infer.Value {
	if found := member.Group()[0]; receiver.Kind == infer.KindGroup && found.Via != nil && receiver.Parts[0].IsType() {
		if len(receiver.Parts) > mostAlternatives {
			return infer.Unknown
		}
		name, m := cmp.Or(found.Name, found.Symbol.Name()), infer.WantCallee
		if found.IsType() {
			m = infer.WantType
		}
		memberOf := func(class *infer.Value) *infer.Value { return r.Members.Find(class, name, m).Or(infer.None) }
		member = infer.Union(infer.Transform(infer.PreferDefinitions(receiver.Parts), memberOf)...)
	}
	if member.Kind != infer.KindUnion {
		return member
	}
	var sure, possible []*infer.Value
	for _, v := range member.Parts {
		class := v.Group()[0].Via.Or(infer.Unknown)
		wanted := r.specialisedTypes(class.Symbol)
		switch {
		case len(wanted) == 0 || len(class.Parts) == 0:
			possible = append(possible, v)
		case r.areSameTypes(wanted, class.Parts) == infer.Yes:
			sure = append(sure, v)
		case r.areSameTypes(wanted, class.Parts) == infer.Maybe:
			possible = append(possible, v)
		}
	}
	switch {
	case len(sure) > 0:
		return infer.Union(sure...)
	case len(possible) > 0:
		return infer.Union(possible...)
	}
	return member
}

// Specialisations ties a template to its explicit specialisations.
func (r *rules) Specialisations(s infer.Symbol, namesakes []infer.Symbol) (found []infer.Symbol) {
	isGeneric := func(f infer.Symbol) bool {
		return f.Signature() != nil && (r.headerOf(f).isTemplate() || r.headerOf(f).isSpecialisation)
	}
	if !isGeneric(s) {
		return nil
	}
	isSpecialised := false
	for _, other := range namesakes {
		isAlike := other.FullName() == s.FullName() && isGeneric(other)
		if isAlike && len(other.Signature().List) == len(s.Signature().List) {
			found, isSpecialised = append(found, other), isSpecialised || r.headerOf(other).isSpecialisation
		}
	}
	if !isSpecialised {
		return nil
	}
	return found
}
