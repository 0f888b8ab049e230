package java

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file gives what a call returns and what it passes to a lambda, inferring a method's type arguments.

// ResultOf takes a callee that is no function for the component of a record, which its accessor gives.
func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	switch callee.Kind {
	case infer.KindInstance, infer.KindForeign, infer.KindBuiltin, infer.KindList:
		return callee
	case infer.KindFunc:
		if s := r.genericSignature(callee); s.symbol.Exists() {
			return r.inferResult(call, s)
		}
	case infer.KindExternal:
		if result := r.implicitResult(callee); result != nil {
			return result
		}
		if methods := r.libraryMethods(callee); len(methods) > 0 {
			return r.libraryResult(call, methods)
		}
		if callee.Via != nil && listed(callee.Via) == nil && callee.Name != "toString" && len(callee.Via.Parts) == 0 {
			return infer.Unknown
		}
	}
	return r.Rules.ResultOf(call, callee)
}

// implicitResult knows the methods that the compiler makes. It gives nil for others.
func (r *rules) implicitResult(method *infer.Value) *infer.Value {
	switch receiver := method.Via; {
	case receiver == nil:
	case receiver.Kind == infer.KindList && method.Name == "clone":
		return receiver
	case receiver.Symbol.Kind() == facts.Enum && method.Name == "values":
		return infer.ListOf(infer.InstanceOf(receiver.Symbol))
	case receiver.Symbol.Kind() == facts.Enum && method.Name == "valueOf":
		return infer.InstanceOf(receiver.Symbol)
	}
	return nil
}

func (r *rules) libraryResult(call infer.Call, methods []signature) *infer.Value {
	if call.Count >= 0 && len(methods) > 1 {
		chosen := r.mostSpecific(call, methods)
		methods = nil
		for _, a := range chosen {
			methods = append(methods, a.signature)
		}
	}
	var results []*infer.Value
	for _, s := range methods {
		result := r.inferResult(call, s)
		if !slices.ContainsFunc(results, func(other *infer.Value) bool { return sameType(other, result) }) {
			results = append(results, result)
		}
	}
	if len(results) == 0 {
		return infer.Unknown
	}
	return infer.Union(results...)
}

// genericSignature is signatureOf with the symbol set, if the function is a method that has type parameters.
func (r *rules) genericSignature(function *infer.Value) signature {
	s := r.signatureOf(function)
	replaceVariables(infer.TupleOf(append(slices.Clone(s.parameters), s.result)...), func(v *infer.Value) *infer.Value {
		owner := v.Symbol
		if owner.Exists() && function.Table == &owner.File.Declared && owner.Facts().Value == function.Expr {
			s.symbol = owner
		}
		return v
	})
	return s
}

// replaceVariables gives a type with each of its type parameters replaced.
func replaceVariables(t *infer.Value, replace func(*infer.Value) *infer.Value) *infer.Value {
	switch {
	case t.Kind == infer.KindTypeVar:
		return replace(t)
	case len(t.Parts) == 0:
		return t
	}
	parts := infer.Transform(t.Parts, func(part *infer.Value) *infer.Value { return replaceVariables(part, replace) })
	return t.With(func(t *infer.Value) { t.Parts = parts })
}

// inference gathers what a call's arguments say of a method's type parameters, by their positions.
type inference struct {
	*rules
	method infer.Symbol
	// exact has what stands among an argument's type arguments, and passed the types of whole arguments.
	exact  map[facts.ExprID]*infer.Value
	passed map[facts.ExprID][]*infer.Value
}

// inferResult leaves unknown the type parameters that the arguments do not settle.
func (r *rules) inferResult(call infer.Call, s signature) *infer.Value {
	var in *inference
	return replaceVariables(s.result, func(variable *infer.Value) *infer.Value {
		if variable.Symbol != s.symbol {
			return variable
		}
		if in == nil {
			in = r.inferFrom(r.argumentsOf(call), s)
		}
		return in.argument(variable.Expr)
	})
}

func (r *rules) inferFrom(arguments []*infer.Value, s signature) *inference {
	in := &inference{r, s.symbol, map[facts.ExprID]*infer.Value{}, map[facts.ExprID][]*infer.Value{}}
	count := len(s.parameters)
	passesArray := len(arguments) == count && count > 0 && arguments[count-1].Kind == infer.KindList
	spread := s.variadic && count > 0 && !passesArray
	for i, argument := range arguments {
		if spread || i < count {
			in.match(s.parameter(i, spread), argument, false)
		}
	}
	return in
}

func (in *inference) match(parameter, argument *infer.Value, isExact bool) {
	switch {
	case argument == infer.None:
	case parameter.Kind == infer.KindTypeVar:
		if parameter.Symbol != in.method {
			return
		}
		in.passed[parameter.Expr] = append(in.passed[parameter.Expr], boxed(argument))
		if isExact && argument != infer.Unknown && in.exact[parameter.Expr] == nil {
			in.exact[parameter.Expr] = argument
		}
	case len(parameter.Parts) == 0:
	case argument.Kind == infer.KindFunc:
		if method, isFunctional := in.functionOf(parameter); isFunctional {
			in.match(method.result, in.typeOf(in.signatureOf(argument).result), false)
		}
	case parameter.Kind == infer.KindList && argument.Kind == infer.KindList:
		in.match(parameter.Part(0), argument.Part(0), isExact)
	default:
		super := in.asSuper(argument, parameter).Or(infer.Unknown)
		for i, part := range parameter.Parts {
			in.match(part, super.Part(i), true)
		}
	}
}

func (in *inference) argument(position facts.ExprID) *infer.Value {
	if exact := in.exact[position]; exact != nil {
		return exact
	}
	passed := in.passed[position]
	differs := func(v *infer.Value) bool { return !sameType(v, passed[0]) }
	if len(passed) == 0 || slices.ContainsFunc(passed[1:], differs) {
		return infer.Unknown
	}
	return passed[0]
}

// ParameterOf is asked only to type the parameters of lambdas: first of a method, then of what that takes.
func (r *rules) ParameterOf(from *infer.File, callee *infer.Value, position int) *infer.Value {
	switch callee.Kind {
	case infer.KindFunc:
		return uninferred(r.Rules.ParameterOf(from, callee, position), r.genericSignature(callee).symbol)
	case infer.KindExternal:
		if methods := r.libraryMethods(callee); len(methods) > 0 {
			return parameterOfAny(methods, position)
		}
	case infer.KindInstance, infer.KindForeign:
		if method, isFunctional := r.functionOf(callee); isFunctional {
			return parameterOfAny([]signature{method}, position)
		}
		if listed(callee) != nil {
			return infer.None
		}
	}
	return r.Rules.ParameterOf(from, callee, position)
}

func parameterOfAny(methods []signature, position int) *infer.Value {
	var found []*infer.Value
	for _, s := range methods {
		if position < len(s.parameters) || s.variadic {
			found = append(found, uninferred(s.parameter(position, s.variadic), s.symbol))
		}
	}
	return infer.Union(found...)
}

// uninferred makes a method's type parameters unknown, since their bounds would hide the arguments' own members.
func uninferred(t *infer.Value, method infer.Symbol) *infer.Value {
	return replaceVariables(t, func(variable *infer.Value) *infer.Value {
		if variable.Symbol == method {
			return infer.Unknown
		}
		return variable
	})
}

// functionOf gives the one abstract method of a functional interface.
func (r *rules) functionOf(t *infer.Value) (method signature, isFunctional bool) {
	if t.Kind == infer.KindInstance {
		if !t.Symbol.IsInterface() {
			return method, false
		}
		if own := r.CallMethod(t); own != nil {
			return r.abstractOf(own.Group())
		}
	}
	for _, super := range r.lineage(t) {
		if abstract := abstractMethods(super); len(abstract) > 0 {
			return abstract[0], len(abstract) == 1
		}
	}
	return method, false
}

func (r *rules) abstractOf(overloads []*infer.Value) (signature, bool) {
	for _, v := range overloads {
		if v.Symbol.Facts().Declaration {
			return r.methodOf(v)
		}
	}
	return signature{}, false
}
