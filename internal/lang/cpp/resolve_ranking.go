package cpp

import (
	"slices"

	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file compares two overloads that a call may mean.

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
