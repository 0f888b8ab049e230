package java

import (
	"slices"
	"strings"

	"codetree/internal/code/infer"
)

// This file chooses among overloads, as section 15.12.2 of the language specification does. Where an argument's type
// is not known, it keeps each overload that the compiler could choose.

// signature is a method of the project or of the JDK, as its receiver's type arguments make it.
type signature struct {
	// function is what a search for the method found. symbol does not exist if it is the JDK's.
	function *infer.Value
	symbol   infer.Symbol
	// The last of the parameters is an array if the method is variadic.
	parameters []*infer.Value
	variadic   bool
	result     *infer.Value
}

// signatureOf reads a function type, which may be that of a method.
func (r *rules) signatureOf(function *infer.Value) signature {
	e := function.Table.At(function.Expr)
	s := signature{function: function, result: r.Exprs.Inner(function, e.X)}
	for _, parameter := range e.List {
		s.parameters = append(s.parameters, r.Exprs.Inner(function, parameter))
	}
	_, s.variadic = e.Arity()
	if last := len(s.parameters) - 1; s.variadic && last >= 0 {
		s.parameters[last] = infer.ListOf(s.parameters[last])
	}
	return s
}

// methodOf reads a method of the project.
func (r *rules) methodOf(method *infer.Value) (s signature, ok bool) {
	if method.Kind != infer.KindNamed || method.Symbol.Signature() == nil {
		return s, false
	}
	function := r.Values.Underlying(method)
	if function == nil || function.Kind != infer.KindFunc {
		return s, false
	}
	s = r.signatureOf(function)
	s.function, s.symbol = method, method.Symbol
	return s, true
}

// parameter gives the type of argument i, with a variadic parameter spread out or not.
func (s signature) parameter(i int, spread bool) *infer.Value {
	if last := len(s.parameters) - 1; spread && i >= last {
		return s.parameters[last].Part(0)
	}
	return s.parameters[i]
}

// phase is one of the compiler's three tries to find a method.
type phase struct{ boxing, spread bool }

var phases = [...]phase{{}, {boxing: true}, {boxing: true, spread: true}}

// attempt is a method that may take a call's arguments in some phase.
type attempt struct {
	signature
	phase
	verdicts []infer.Certainty
}

func (a attempt) isSure() bool { return !slices.Contains(a.verdicts, infer.Maybe) }

// covers reports whether a can take the arguments if b can.
func (a attempt) covers(b attempt) bool {
	for i, verdict := range a.verdicts {
		if verdict != infer.Yes && !sameType(a.parameter(i, a.spread), b.parameter(i, b.spread)) {
			return false
		}
	}
	return true
}

func sameType(a, b *infer.Value) bool {
	alike := func(a, b *infer.Value) bool { return a == b || sameType(a, b) }
	return sameErasure(a, b) && (a.Kind == infer.KindTypeVar || slices.EqualFunc(a.Parts, b.Parts, alike))
}

func (r *rules) attempt(from *infer.File, s signature, p phase, arguments []*infer.Value) (attempt, bool) {
	a := attempt{signature: s, phase: p}
	count := len(s.parameters)
	if p.spread && (!s.variadic || len(arguments) < count-1) || !p.spread && len(arguments) != count {
		return a, false
	}
	for i, argument := range arguments {
		verdict := conversion{r, from, s.symbol, p.boxing}.allows(argument, s.parameter(i, p.spread))
		if verdict == infer.No {
			return a, false
		}
		a.verdicts = append(a.verdicts, verdict)
	}
	return a, true
}

// isAsSpecific reports whether b could surely take whatever a can.
func (r *rules) isAsSpecific(a, b attempt) bool {
	for i := range max(len(a.verdicts), len(a.parameters), len(b.parameters)) {
		given, wanted := a.parameter(i, a.spread), b.parameter(i, b.spread)
		if (conversion{rules: r, method: b.symbol}).allows(given, wanted) != infer.Yes {
			return false
		}
	}
	return true
}

// mostSpecific gives the methods that a call may mean. One may be given twice.
func (r *rules) mostSpecific(call infer.Call, methods []signature) (kept []attempt) {
	arguments := r.argumentsOf(call)
	var earlier []attempt
	for _, p := range phases {
		var attempts []attempt
		for _, s := range methods {
			if a, mayApply := r.attempt(call.From, s, p, arguments); mayApply {
				attempts = append(attempts, a)
			}
		}
		for _, a := range attempts {
			beats := func(rival attempt) bool {
				return rival.covers(a) && r.isAsSpecific(rival, a) && !r.isAsSpecific(a, rival)
			}
			precedes := func(rival attempt) bool { return p.spread && rival.covers(a) }
			if !slices.ContainsFunc(attempts, beats) && !slices.ContainsFunc(earlier, precedes) {
				kept = append(kept, a)
			}
		}
		if slices.ContainsFunc(attempts, attempt.isSure) {
			break
		}
		earlier = attempts
	}
	return kept
}

// argumentsOf gives the type of each argument of a call whose count is known.
func (r *rules) argumentsOf(call infer.Call) []*infer.Value {
	arguments := make([]*infer.Value, max(call.Count, 0))
	for i := range arguments {
		arguments[i] = r.typeOf(infer.TupleOf(call.Arguments...).Part(i))
	}
	return arguments
}

// Choose leaves the methods of the JVM's other languages, which may have defaults, to the looser rules.
func (r *rules) Choose(call infer.Call, overloads []*infer.Value) []*infer.Value {
	if call.Count < 0 {
		return ownOrAll(overloads)
	}
	if len(overloads) == 1 {
		return overloads
	}
	var methods []signature
	var inherited *infer.Value
	for _, v := range overloads {
		s, isMethod := r.methodOf(v)
		switch {
		case v.Kind == infer.KindExternal:
			inherited = v
		case !isMethod || !isJava(v.Symbol.File.Path):
			return r.Rules.Choose(call, ownOrAll(overloads))
		case isAccessible(call.From, v.Symbol):
			methods = append(methods, s)
		}
	}
	if inherited != nil && len(methods) > 0 {
		inherited = inherited.With(func(v *infer.Value) { v.Via = methods[0].function.Via.Or(v.Via) })
		methods = append(methods, notOverridden(r.libraryMethods(inherited), methods)...)
	}
	var chosen []*infer.Value
	for _, a := range r.mostSpecific(call, methods) {
		if !slices.Contains(chosen, a.function) {
			chosen = append(chosen, a.function)
		}
	}
	switch {
	case len(chosen) > 0:
		return chosen
	case inherited != nil && listed(inherited.Via) == nil:
		return []*infer.Value{inherited}
	}
	return overloads
}

func ownOrAll(overloads []*infer.Value) []*infer.Value {
	if own := infer.Keep(overloads, func(v *infer.Value) bool { return v.Kind != infer.KindExternal }); len(own) > 0 {
		return own
	}
	return overloads
}

// notOverridden drops the inherited methods that have the parameters of one of own.
func notOverridden(inherited, own []signature) []signature {
	return slices.DeleteFunc(inherited, func(s signature) bool {
		return slices.ContainsFunc(own, func(o signature) bool {
			return slices.EqualFunc(s.parameters, o.parameters, mayEraseAlike)
		})
	})
}

func isAccessible(from *infer.File, method infer.Symbol) bool {
	if method.File == from || method.Facts().Exported {
		return true
	}
	return method.File.Package == from.Package && !hasModifier(method, "private")
}

func hasModifier(s infer.Symbol, modifier string) bool {
	header, _, _ := strings.Cut(s.Facts().Signature, "(")
	return infer.Words(header).Has(modifier)
}

// TakeSame compares erasures. A class's type parameter may stand for any type that a subclass gives it.
func (r *rules) TakeSame(a, b infer.Symbol) bool {
	one, isMethod := r.methodOf(infer.Named(a))
	other, isOtherMethod := r.methodOf(infer.Named(b))
	if !isMethod || !isOtherMethod || !isJava(b.File.Path) {
		return r.Rules.TakeSame(a, b)
	}
	return a == b || a.Parent() != b.Parent() && slices.EqualFunc(one.parameters, other.parameters, mayEraseAlike)
}

func mayEraseAlike(a, b *infer.Value) bool {
	a, b = erasure(a), erasure(b)
	switch {
	case a.Kind == infer.KindList && b.Kind == a.Kind:
		return mayEraseAlike(a.Part(0), b.Part(0))
	case infer.IsVague(a) || infer.IsVague(b):
		return !isPrimitive(a) && !isPrimitive(b)
	}
	return sameErasure(a, b) || areTwins(a.Symbol, b.Symbol)
}

// erasure gives the first bound of a method's type parameter.
func erasure(t *infer.Value) *infer.Value {
	if t.Kind == infer.KindAll || t.Kind == infer.KindTypeVar && t.Symbol.Kind().IsCallable() {
		return erasure(t.Part(0))
	}
	return t
}
