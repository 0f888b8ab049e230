package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Narrower tells whether a value is of a type, for a language. Neither is a union, an alias or a variable, and not
// both are instances of the project's types.
type Narrower func(v, t *Value) Certainty

// Narrowed evaluates a call of facts.NarrowTo or one of its kin. It gives nil for any other builtin.
func (x *Values) Narrowed(call Call, builtin string, is Narrower) *Value {
	isGuard := builtin == facts.GuardHolds || builtin == facts.GuardFails
	if !isGuard && builtin != facts.NarrowTo && builtin != facts.NarrowAway {
		return nil
	}
	v, t := x.Calls.Argument(call, 0), x.Calls.Argument(call, 1)
	if isGuard {
		t = x.guardedType(t, builtin == facts.GuardFails)
		if t == nil {
			return v
		}
	}
	types := x.Bare(t).Alternatives()
	if builtin == facts.NarrowTo || builtin == facts.GuardHolds {
		return x.narrowedTo(v, types, is)
	}
	return x.Filter(v, func(alternative *Value) bool {
		return !slices.ContainsFunc(types, func(t *Value) bool { return x.isOf(alternative, t, is) == Yes })
	})
}

// guardedType gives the type that a function's result tells of, or nil if it tells nothing. Where overloads make
// that several, any may hold, but only a class that all of them name can be ruled out.
func (x *Values) guardedType(result *Value, fails bool) *Value {
	var types []*Value
	for _, guard := range x.Bare(result).Alternatives() {
		says := func(i int, name string) bool { return guard.Kind == KindTuple && guard.Part(i).Name == name }
		if !says(0, facts.NarrowTo) || fails && !says(2, facts.NarrowAway) {
			return nil
		}
		t := guard.Part(1)
		if fails && len(types) > 0 && (t.Kind != KindInstance || t.Symbol != types[0].Symbol) {
			return nil
		}
		types = append(types, t)
	}
	return Union(types...)
}

// Bare looks through aliases, variables and bounds.
func (x *Values) Bare(v *Value) *Value { return x.Through(v, func(v *Value) *Value { return v }) }

// Filter keeps the alternatives of v that pass a test. If that is all of them or none, it gives v as it is.
func (x *Values) Filter(v *Value, test func(*Value) bool) *Value {
	anyFailed := false
	kept := x.Through(v, func(alternative *Value) *Value {
		if test(alternative) {
			return alternative
		}
		anyFailed = true
		return None
	})
	if !anyFailed || kept == None {
		return v
	}
	return kept
}

func (x *Values) narrowedTo(v *Value, types []*Value, is Narrower) *Value {
	if slices.Contains(types, Unknown) {
		return v
	}
	var kept []*Value
	for _, t := range types {
		verdicts := map[Certainty][]*Value{}
		x.Through(v, func(alternative *Value) *Value {
			verdict := x.isOf(alternative, t, is)
			switch {
			case !isEvaluated(alternative), x.isSupertype(alternative, t):
				verdict, alternative = Yes, t
			case verdict != Yes && t.Kind == KindInstance:
				alternative = &Value{Kind: KindAll, Parts: []*Value{t, alternative}}
			}
			verdicts[verdict] = append(verdicts[verdict], alternative)
			return None
		})
		kept = slices.Concat(kept, verdicts[Yes], verdicts[Maybe])
		switch {
		case len(verdicts[Yes])+len(verdicts[Maybe]) > 0:
		case len(verdicts[No]) == 1 && t.Kind == KindInstance:
			kept = append(kept, verdicts[No]...)
		default:
			kept = append(kept, t)
		}
	}
	return Union(kept...)
}

func isEvaluated(v *Value) bool {
	return v.Kind != KindUnknown && v.Kind != KindLost && v.Kind != KindMissing && v.Kind != KindExternal
}

func (x *Values) isSupertype(v, t *Value) bool {
	return v.Kind == KindInstance && t.Kind == KindInstance && v.Symbol != t.Symbol &&
		x.Types.IsSubtype(t.Symbol, v.Symbol)
}

func (x *Values) isOf(v, t *Value, is Narrower) Certainty {
	switch {
	case !isEvaluated(v) || !isEvaluated(t):
		return Maybe
	case v.Kind == KindAll && t.Kind == KindAll:
		worst := Yes
		for _, part := range t.Parts {
			worst = min(worst, x.isOf(v, x.Bare(part), is))
		}
		return worst
	case v.Kind == KindAll:
		best := No
		for _, part := range v.Parts {
			best = max(best, x.isOf(x.Bare(part), t, is))
		}
		return best
	case v.Kind == KindRecord && t.Kind == KindRecord && v.Table == t.Table && v.Expr == t.Expr:
		return Yes
	case v.Kind != KindInstance || t.Kind != KindInstance:
		return is(v, t)
	case x.Types.IsSubtype(v.Symbol, t.Symbol):
		return Yes
	}
	// An interface without methods would be satisfied by anything.
	return MaybeIf(len(x.Types.Requirements(t.Symbol)) > 0 && v.Symbol.File.Rules.MayBe(v.Symbol, t.Symbol))
}
