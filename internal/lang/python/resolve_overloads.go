package python

import (
	"slices"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// overloadedResult gives what the first overload that surely takes a call's arguments returns, or any before it
// that may.
func (r *rules) overloadedResult(call infer.Call, group *infer.Value) *infer.Value {
	var fitting []*infer.Value
	for _, overload := range group.Parts {
		if overload.Kind != infer.KindNamed || !overload.Symbol.Facts().Declaration {
			continue
		}
		verdict := r.takes(call, overload)
		if verdict != infer.No {
			fitting = append(fitting, overload)
		}
		if verdict == infer.Yes {
			break
		}
	}
	return r.Base.ResultOf(call, &infer.Value{Kind: infer.KindGroup, Parts: infer.GroupOf(fitting).Or(group).Group()})
}

func (r *rules) takes(call infer.Call, function *infer.Value) infer.Certainty {
	if call.Count < 0 {
		return infer.Maybe
	}
	if !function.Symbol.Accepts(call.Count) && !strings.Contains(function.Symbol.Facts().Signature, "**") {
		return infer.No
	}
	signature := function.Symbol.Signature()
	if signature == nil {
		return infer.Maybe
	}
	names := facts.ParamNames(signature)
	takesAny := len(names) == 0 || names[0] == "**"
	if len(names) > 0 && takesAny {
		names = names[1:]
	}
	verdict, named := infer.Yes, 0
	for i := range call.Count {
		keyword, argument := r.Calls.Keyword(call, i)
		position := i
		if keyword != "" {
			position = slices.Index(names, keyword)
		}
		if position < 0 {
			verdict = min(verdict, infer.MaybeIf(takesAny))
			continue
		}
		named++
		verdict = min(verdict, r.mayPass(argument, r.Calls.Parameter(call.From, function, position), maxContainerDepth))
	}
	if required, _ := signature.Arity(); named < required && len(names) > 0 {
		return infer.No
	}
	return verdict
}

const maxContainerDepth = 2

// mayPass tells whether a value is of a parameter's type.
func (r *rules) mayPass(argument, parameter *infer.Value, depth int) (best infer.Certainty) {
	for _, t := range r.Values.Bare(parameter).Alternatives() {
		best = max(best, r.mayBeOf(r.Values.Bare(argument), t, depth))
	}
	return best
}

func (r *rules) mayBeOf(v, t *infer.Value, depth int) infer.Certainty {
	const promotions infer.Words = "bool:int bool:float int:float int:complex float:complex"
	// The abstract types of the standard library have capitals, unlike classes such as datetime.
	isLibraryClass := t.Kind == infer.KindForeign && !words.StartsUpper(t.Name)
	isKnown := v.Kind == infer.KindInstance || v.Kind == infer.KindList || isConcrete(v) && v.Name != "literal"
	switch {
	case !isKnown:
		return infer.Maybe
	case t.Kind == infer.KindInstance && v.Kind == infer.KindInstance:
		if r.Types.IsSubtype(v.Symbol, t.Symbol) {
			return infer.Yes
		}
		return infer.MaybeIf(r.IsStructural(t.Symbol) || slices.Contains(r.Types.Ancestors(v.Symbol), infer.Unknown))
	case t.Kind == infer.KindInstance:
		mayBeTypedDict := v.Kind == infer.KindMap && r.Types.HasExternalAncestor(t.Symbol)
		return infer.MaybeIf(r.IsStructural(t.Symbol) || mayBeTypedDict)
	case t.Kind == infer.KindFunc:
		return infer.MaybeIf(v.Kind == infer.KindInstance)
	case !isLibraryClass && !isStandardContainer(t):
		return infer.Maybe
	case v.Kind == infer.KindInstance:
		return infer.MaybeIf(!isLibraryClass || r.Types.HasExternalAncestor(v.Symbol))
	case isStandardContainer(t) && !isScalar(v):
		return r.mayHold(v, t, depth)
	case typeName(v) == typeName(t):
		return infer.Yes
	}
	// A list stands for any sequence here, and a string is one too.
	isSequence := v.Kind == infer.KindList && isConcrete(t) && !isScalar(t) || !isLibraryClass && v.Name != "int"
	return infer.MaybeIf(isSequence || promotions.Has(typeName(v)+":"+typeName(t)))
}

// mayHold is mayBeOf for two containers.
func (r *rules) mayHold(v, t *infer.Value, depth int) infer.Certainty {
	const takesAny infer.Words = "Sequence Iterable Collection"
	lower := strings.ToLower(t.Name)
	isMap, wantsMap := typeName(v) == "dict", strings.Contains(lower, "dict") || strings.Contains(lower, "mapping")
	if isMap != wantsMap {
		return infer.MaybeIf(t.Name == "Iterable" || t.Name == "Collection")
	}
	verdict, wanted := infer.Maybe, t.Part(len(t.Parts)-1)
	if wanted == infer.Unknown {
		verdict = infer.Yes
	} else if depth > 0 && v.Kind != infer.KindTuple {
		verdict = r.mayPass(v.Part(len(v.Parts)-1), wanted, depth-1)
	}
	if !isMap && !takesAny.Has(t.Name) && typeName(v) != lower {
		return min(verdict, infer.Maybe)
	}
	return verdict
}
