package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// typeArguments works out a generic's type arguments from the arguments of a call.
type typeArguments struct {
	*World
	from *File
	// generic is the function or the type whose parameters are sought.
	generic Symbol
	// given has, by the number of a type parameter, the types that arguments give it.
	given [][]*Value
}

// InferTypeArguments matches a call's arguments to the parameters of a function. It gives the type arguments of
// generic that follow from them, with Unknown for the others, or nil if none does.
func (x *Calls) InferTypeArguments(call Call, function *Value, generic Symbol) (arguments []*Value) {
	search := typeArguments{World: x.World, from: call.From, generic: generic}
	isSought := func(v *Value) bool { return v.Symbol == generic }
	for position := range call.Count {
		parameter := x.Parameter(call.From, function, position)
		if x.someTypeVariable(parameter, maxSubstitutionDepth, isSought) != nil {
			search.match(parameter, x.Argument(call, position), maxSubstitutionDepth)
		}
	}
	isKnown := func(v *Value) bool { return v != Unknown }
	for _, types := range search.given {
		// Beside a known type, an unknown one may widen it. Alone, it leaves the parameter to its bound.
		if slices.ContainsFunc(types, isKnown) {
			arguments = append(arguments, Union(types...))
		} else {
			arguments = append(arguments, Unknown)
		}
	}
	if !slices.ContainsFunc(arguments, isKnown) {
		return nil
	}
	return arguments
}

// someTypeVariable gives the first type parameter in t that passes a test, or nil. Of a function, the result counts.
func (x *Calls) someTypeVariable(t *Value, depth int, test func(*Value) bool) *Value {
	switch {
	case t.Kind == KindTypeVar && test(t):
		return t
	case depth == 0:
		return nil
	case t.Kind == KindFunc:
		return x.someTypeVariable(x.Exprs.Inner(t, t.Table.At(t.Expr).X), depth-1, test)
	case t.Kind == KindRecord && t.Declared:
		member := func(field facts.ExprID) *Value { return x.Exprs.Inner(t, t.Table.At(field).X) }
		for _, field := range t.Table.At(t.Expr).List {
			if found := x.someTypeVariable(member(field), min(depth-1, 2), test); found != nil {
				return found
			}
		}
	}
	for _, part := range t.Parts {
		if found := x.someTypeVariable(part, depth-1, test); found != nil {
			return found
		}
	}
	return nil
}

func (s *typeArguments) match(parameter, argument *Value, depth int) {
	argument = s.Values.Plain(argument)
	switch {
	case depth == 0 || argument == None:
	case parameter.Kind == KindTypeVar && parameter.Symbol == s.generic:
		for len(s.given) <= int(parameter.Expr) {
			s.given = append(s.given, nil)
		}
		dropped := parameter.Marks
		if dropped == 0 && depth == maxSubstitutionDepth {
			dropped = argument.Marks // The parameter is a copy.
		}
		s.given[parameter.Expr] = append(s.given[parameter.Expr], Remark(asTypeArgument(argument), 0, dropped))
		s.match(parameter.Part(0), argument, depth-1) // Its bound may have the other parameters.
	case parameter.Kind == KindFunc:
		result := s.Exprs.Inner(parameter, parameter.Table.At(parameter.Expr).X)
		s.match(result, s.Calls.Result(ImpliedCall(s.from), argument), depth-1)
	case argument.Kind == KindUnion && parameter.Kind != KindUnion:
		for _, alternative := range argument.Parts {
			s.match(parameter, alternative, depth-1)
		}
	case s.haveSameShape(parameter, argument):
		for i, part := range parameter.Parts {
			s.match(part, argument.Parts[i], depth-1)
		}
	case argument.Kind == KindInstance:
		s.matchSupertypes(parameter, argument, depth)
	}
}

// asTypeArgument keeps what says something of a type.
func asTypeArgument(v *Value) *Value {
	switch v.Kind {
	case KindLost, KindExternal, KindMissing, KindNamespace, KindGroup:
		return Unknown
	}
	return v
}

// haveSameShape takes any two of a library's containers for alike if they have as many type arguments.
func (s *typeArguments) haveSameShape(parameter, argument *Value) bool {
	switch {
	case len(parameter.Parts) != len(argument.Parts):
		return false
	case parameter.Kind == KindInstance:
		return s.Types.IsInstanceOf(argument, parameter.Symbol)
	case parameter.Kind == KindTuple:
		return argument.Kind == KindTuple
	}
	isContainer := func(v *Value) bool { return v.Kind == KindForeign || v.Kind == KindList || v.Kind == KindMap }
	return isContainer(parameter) && isContainer(argument)
}

// matchSupertypes sees the argument as what it is an alias of, or as those of its supertypes that lead to parameter.
func (s *typeArguments) matchSupertypes(parameter, argument *Value, depth int) {
	if aliased := s.Values.Underlying(argument); aliased != nil {
		s.match(parameter, aliased, depth-1)
	}
	if parameter.Kind != KindInstance {
		return
	}
	for _, super := range s.Types.Supertypes(argument.Symbol) {
		if super.Kind == KindInstance && s.Types.IsSubtype(super.Symbol, parameter.Symbol) {
			s.match(parameter, Substitute(super, Bind(argument.Symbol, argument.Parts)), depth-1)
		}
	}
}

// genericResult gives what a function returns, with the type arguments that the call's arguments imply.
func (x *Calls) genericResult(call Call, function *Value) *Value {
	result := x.Exprs.Inner(function, function.Table.At(function.Expr).X)
	if !call.hasArguments() {
		return result
	}
	// The type parameters of an unnamed function belong to its file.
	isOwn := func(v *Value) bool {
		return v.Symbol.File == function.Table.File && (!v.Symbol.Exists() || v.Symbol.Facts().Value == function.Expr)
	}
	own := x.someTypeVariable(result, maxSubstitutionDepth, isOwn)
	if own == nil {
		return result
	}
	return Substitute(result, Bind(own.Symbol, x.InferTypeArguments(call, function, own.Symbol)))
}

// constructed gives an instance of a type that is called, with the type arguments that the call's arguments imply.
func (x *Calls) constructed(call Call, t *Value) *Value {
	instance := x.Values.Instantiate(call.From, t)
	if instance.Kind != KindInstance || len(instance.Parts) > 0 || !call.hasArguments() {
		return instance
	}
	constructor := x.Members.OfType(instance.Symbol, facts.ConstructorName, WantCallee)
	if constructor == nil || constructor.Kind != KindNamed {
		return instance
	}
	arguments := x.InferTypeArguments(call, constructor, instance.Symbol)
	return instance.With(func(v *Value) { v.Parts = arguments })
}

// Plain gives what a variable, a constant or a function holds. Unlike Through it keeps aliases and type parameters.
func (x *Values) Plain(v *Value) *Value {
	return x.Each(v, func(v *Value) *Value {
		if v.Kind != KindNamed && v.Kind != KindVariable || v.IsType() {
			return v
		}
		return x.Plain(x.held(v))
	})
}
