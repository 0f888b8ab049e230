package cpp

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file follows const and temporaries, and says which references they bind to.

func isConst(v *infer.Value) infer.Certainty {
	switch {
	case v.Marks&c.Const != 0:
		return infer.Yes
	case v.Marks&c.MaybeConst != 0, v.Kind == infer.KindUnknown, v.Kind == infer.KindTypeVar:
		return infer.Maybe
	}
	return infer.No
}

// isTemporary is sure that something is none only of a class's instance. Numbers and pointers are not followed.
func isTemporary(v *infer.Value) infer.Certainty {
	switch {
	case v.Marks&c.Reference != 0:
		return infer.No
	case v.Marks&c.Temporary != 0, v == infer.None:
		return infer.Yes
	}
	return infer.MaybeIf(!isOwnClass(v) && !isStandardClass(v))
}

// partOf gives a field of an object, which is const or a temporary if the object is.
func partOf(object, field *infer.Value) *infer.Value {
	if isTemporary(object) == infer.Yes {
		field = infer.Marked(field, c.Temporary|c.RvalueReference)
	}
	return elementIn(object, field)
}

// elementIn gives what a container holds, which is const if the container is.
func elementIn(container, element *infer.Value) *infer.Value {
	return infer.Marked(element, [...]facts.Marks{infer.Maybe: c.MaybeConst, infer.Yes: c.Const}[isConst(container)])
}

// pointee gives what a pointer points to, or an element of an array.
func pointee(v *infer.Value) *infer.Value {
	if v.Marks&c.Array != 0 {
		return elementIn(v, v.Part(0))
	}
	return infer.Remark(v.Part(0), 0, c.Temporary)
}

// unless makes a conversion impossible as surely as something is in its way.
func (converted cost) unless(obstacle infer.Certainty) cost {
	switch obstacle {
	case infer.Yes:
		return refused
	case infer.Maybe:
		converted.worst = impossible
	}
	return converted
}

func not(c infer.Certainty) infer.Certainty { return infer.Yes - c }

// bindingCost adds to the cost of a conversion what const and references forbid.
func (r *rules) bindingCost(converted cost, given, wanted *infer.Value) cost {
	if given.Kind == infer.KindList && wanted.Kind == infer.KindList {
		losesConst := min(r.isAnyConst(pointee(given)), not(r.isAnyConst(wanted.Part(0))))
		converted = converted.unless(losesConst)
	}
	// An argument that must be converted is copied, unless it only needs to be seen as a base class.
	isCopied := infer.MaybeIf(converted.worst > exact && (!isOwnClass(given) || converted.worst > conversion))
	if converted.best > conversion || converted.best > exact && !isOwnClass(given) {
		isCopied = infer.Yes
	}
	if isCopied == infer.Yes && isOwnClass(given) {
		isCopied = infer.Maybe // Its conversion operator may give a reference.
	}
	switch losesConst := min(isConst(given), not(isConst(wanted))); {
	case wanted.Marks&c.Reference != 0 && isConst(wanted) != infer.Yes:
		return converted.unless(min(max(isConst(given), isTemporary(given), isCopied), not(isConst(wanted))))
	case wanted.Marks&(c.Reference|c.RvalueReference) == c.RvalueReference:
		return converted.unless(min(not(isCopied), max(not(isTemporary(given)), losesConst)))
	}
	return converted
}

// isAnyConst is isConst for what may be an alias, or one of several types.
func (r *rules) isAnyConst(v *infer.Value) infer.Certainty {
	alternatives := r.declared(v).Alternatives()
	verdict := isConst(alternatives[0])
	for _, other := range alternatives[1:] {
		if isConst(other) != verdict {
			return infer.Maybe
		}
	}
	return verdict
}

// passing is how a parameter takes its argument. Of two references to one type, the lesser is the better.
type passing uint8

const (
	byValue passing = iota
	byRvalue
	byMutable
	byConst
)

func bindingOf(parameter *infer.Value) passing {
	switch v := parameter.Alternatives()[0]; {
	case v.Marks&c.Reference != 0 && isConst(v) == infer.Yes:
		return byConst
	case v.Marks&c.Reference != 0:
		return byMutable
	case v.Marks&c.RvalueReference != 0:
		return byRvalue
	}
	return byValue
}

// bindsBetter compares two parameters that are of one type apart from their marks.
func (r *rules) bindsBetter(a, b *infer.Value) infer.Certainty {
	if one, other := bindingOf(a), bindingOf(b); one != byValue && one < other {
		return infer.Yes
	}
	if b.Kind == infer.KindList {
		return r.pointsToLessConst(a, b)
	}
	return infer.No
}

func (r *rules) pointsToLessConst(a, b *infer.Value) infer.Certainty {
	return min(r.isAnyConst(pointee(b)), not(r.isAnyConst(pointee(a))))
}
