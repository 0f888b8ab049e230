package infer

import (
	"slices"
	"strings"
)

// Overloads tells which of several functions of one name a call may mean.
// It must never drop one that the arguments could pick, since a single one that is left counts as resolved.
type Overloads struct{ *World }

// OverloadRules are asked of the calling file.
type OverloadRules interface {
	// Choose keeps the overloads that a call may mean, of those that take its number of arguments.
	Choose(call Call, overloads []*Value) []*Value
	// Assignable gives Yes if an argument is exactly of a parameter's type, and No if it cannot be passed.
	Assignable(argument, parameter *Value) Certainty
	// Beats reports whether a is surely chosen over b. Both can take the arguments.
	Beats(a, b Fit) bool
	// TakeSame reports whether two functions with signatures may take the same parameters. It is asked of a's file.
	TakeSame(a, b Symbol) bool
	// ByArguments adds to what a call's bare name found the functions that only its arguments bring into sight.
	ByArguments(call Call, name string, found *Value) *Value
}

// Fit says of each argument of a call how well a function takes it.
type Fit struct {
	Function              *Value
	Arguments, Parameters []*Value
	Verdicts              []Certainty
}

// Narrow keeps the overloads that a call may mean. If none fits, it keeps all.
func (x *Overloads) Narrow(call Call, group []*Value) []*Value {
	fitting := Keep(group, func(v *Value) bool { return v.Kind != KindNamed || v.Symbol.Accepts(call.Count) })
	if len(fitting) == 0 {
		return group
	}
	return call.From.Rules.Choose(call, fitting)
}

func (x *Overloads) fitOf(rules Rules, function *Value, arguments []*Value) Fit {
	declared := TupleOf()
	if signature := function.Symbol.Signature(); function.Kind == KindNamed && signature != nil {
		declared.Parts = x.ParameterTypes(function.Symbol)
		if _, variadic := signature.Arity(); variadic && len(declared.Parts) > 0 {
			declared.Parts = declared.Parts[:len(declared.Parts)-1]
		}
	}
	fit := Fit{Function: function, Arguments: arguments}
	for i, argument := range arguments {
		fit.Parameters = append(fit.Parameters, declared.Part(i))
		fit.Verdicts = append(fit.Verdicts, rules.Assignable(argument, declared.Part(i)))
	}
	return fit
}

// ParameterTypes gives the declared types of a function that has a signature.
func (x *Overloads) ParameterTypes(function Symbol) []*Value {
	return x.Exprs.EvalList(&function.File.Declared, function.Signature().List, WantValue)
}

// SameParameters reports whether two functions may take the same parameters.
func (x *Overloads) SameParameters(a, b Symbol) bool {
	if a.Signature() == nil || b.Signature() == nil {
		return true
	}
	return a.File.Rules.TakeSame(a, b)
}

// SameSignature tells whether two functions take the same parameters and return the same.
func (x *Overloads) SameSignature(a, b Symbol) Certainty {
	if a.Signature() == nil || b.Signature() == nil {
		return Maybe
	}
	typesOf := func(s Symbol) []*Value {
		return append(x.ParameterTypes(s), x.Exprs.Eval(&s.File.Declared, s.Signature().X, WantValue))
	}
	return x.Types.AllEqual(typesOf(a), typesOf(b), maxSubstitutionDepth)
}

// IsExactly reports whether an argument is of a parameter's type, type arguments included.
func (x *Overloads) IsExactly(argument, parameter *Value) bool {
	if x.Types.Equal(argument, parameter, 1) != Yes {
		return false
	}
	return len(parameter.Parts) == 0 || x.Types.AllEqual(argument.Parts, parameter.Parts, 2) == Yes
}

// IsNoWorse reports whether a takes argument i exactly, or else as the same type as b does.
func (x *Overloads) IsNoWorse(a, b Fit, i int) bool {
	return a.Verdicts[i] == Yes || x.Types.Equal(a.Parameters[i], b.Parameters[i], 2) == Yes
}

// Scalar groups the simple types that most languages convert to one another.
type Scalar uint8

// The scalars.
const (
	NotScalar Scalar = iota
	Text
	Truth
	Number
)

// ScalarOf goes by the usual names of such types.
func ScalarOf(v *Value) Scalar {
	if !v.IsOutside() {
		return NotScalar
	}
	switch strings.ToLower(v.Name) {
	case "string":
		return Text
	case "bool", "boolean":
		return Truth
	case "byte", "short", "int", "integer", "long", "float", "double", "char", "character":
		return Number
	}
	return NotScalar
}

type baseOverloads struct{ *World }

func (b baseOverloads) TakeSame(one, other Symbol) bool {
	x := &b.Overloads
	return b.Types.AllEqual(x.ParameterTypes(one), x.ParameterTypes(other), maxSubstitutionDepth) != No
}

func (baseOverloads) ByArguments(_ Call, _ string, found *Value) *Value { return found }

// Choose drops the overloads that cannot take the arguments, and those that another beats.
func (b baseOverloads) Choose(call Call, overloads []*Value) []*Value {
	if len(overloads) == 1 || len(call.Arguments) == 0 {
		return overloads
	}
	rules := call.From.Rules
	arguments := Transform(call.Arguments, func(argument *Value) *Value {
		return b.Values.Through(argument, func(v *Value) *Value { return v })
	})
	var passable []Fit
	for _, v := range overloads {
		if fit := b.Overloads.fitOf(rules, v, arguments); !slices.Contains(fit.Verdicts, No) {
			passable = append(passable, fit)
		}
	}
	var kept []*Value
	for _, fit := range passable {
		b.Work.Tick()
		if !slices.ContainsFunc(passable, func(other Fit) bool { return rules.Beats(other, fit) }) {
			kept = append(kept, fit.Function)
		}
	}
	if len(kept) == 0 {
		return overloads
	}
	return kept
}

// Assignable refuses only scalars, since a language may let its users define other conversions.
func (b baseOverloads) Assignable(argument, parameter *Value) Certainty {
	switch {
	case b.Overloads.IsExactly(argument, parameter):
		return Yes
	case ScalarOf(argument) != NotScalar && (ScalarOf(parameter) != NotScalar || parameter.Kind == KindList):
		return MaybeIf(ScalarOf(argument) == ScalarOf(parameter))
	}
	return Maybe
}

// Beats reports whether one takes some argument exactly where the other does not, and none worse.
func (b baseOverloads) Beats(one, other Fit) bool {
	isBetter := false
	for i, verdict := range one.Verdicts {
		if !b.Overloads.IsNoWorse(one, other, i) {
			return false
		}
		isBetter = isBetter || verdict > other.Verdicts[i]
	}
	return isBetter
}
