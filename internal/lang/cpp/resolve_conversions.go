package cpp

import (
	"slices"
	"strings"

	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file ranks implicit conversions, as [over.ics.rank] in the standard does.

type rank uint8

const (
	exact rank = iota
	promotion
	conversion
	userDefined
	ellipsis
	impossible
)

// cost is the range in which a conversion's rank must lie, since the facts leave some types open.
type cost struct{ best, worst rank }

var (
	anyCost = cost{exact, impossible}
	refused = cost{impossible, impossible}
)

func exactly(r rank) cost { return cost{r, r} }

// The arithmetic types. Each alias is one of the others, but which depends on the platform.
const (
	floatingTypes infer.Words = "float double"
	promotedTypes infer.Words = "bool char short wchar_t char8_t char16_t"
	integerTypes  infer.Words = promotedTypes + " char32_t int long signed unsigned " + c.Zero
	aliasTypes    infer.Words = `size_t ssize_t ptrdiff_t intptr_t uintptr_t int8_t int16_t int32_t int64_t uint8_t
		uint16_t uint32_t uint64_t intmax_t uintmax_t __int64 off_t time_t size_type ` + c.SomeInteger
)

// costOf ranks the passing of an argument. One conversion by a constructor is allowed if viaConstructor is set.
func (r *rules) costOf(given, wanted *infer.Value, viaConstructor bool) cost {
	isSame := r.isSameType(given, wanted, maxTypeDepth)
	given, wanted = r.plain(given), r.declared(wanted)
	all := cost{impossible, exact}
	givens, wanteds := given.Alternatives(), wanted.Alternatives()
	for i, one := range givens {
		for j, other := range wanteds {
			if isSame == infer.Yes && i != j && len(givens) == len(wanteds) {
				continue
			}
			converted := exactly(exact)
			if isSame != infer.Yes {
				converted = r.conversionCost(one, r.plain(other), viaConstructor)
			}
			bound := r.bindingCost(converted, one, other)
			all = cost{min(all.best, bound.best), max(all.worst, bound.worst)}
		}
	}
	return all
}

// conversionCost leaves const and references aside.
func (r *rules) conversionCost(given, wanted *infer.Value, viaConstructor bool) cost {
	if wanted.IsOutside() && wanted.Name == "va_list" && isKnown(given) {
		return refused
	}
	switch r.isSameType(given, wanted, maxTypeDepth) {
	case infer.Yes:
		return exactly(exact)
	case infer.Maybe:
		areNumbers := isArithmetic(given) && isArithmetic(wanted)
		if !areNumbers && (given != infer.None || !isKnown(wanted)) {
			return r.openCost(given, wanted)
		}
	}
	if standard := r.standardCost(given, wanted); standard != refused || !viaConstructor {
		return standard
	}
	return r.userCost(given, wanted)
}

// openCost is for two types of which one is not known well enough.
func (r *rules) openCost(given, wanted *infer.Value) cost {
	switch {
	case isStream(given) && isOwnClass(wanted):
		return cost{userDefined, impossible}
	case isStream(given) && isKnown(wanted):
		return refused
	case wanted.Name != "nullptr_t" && !isStream(wanted), !isKnown(given), given.Name == c.Zero:
	case isStream(wanted) && isOwnClass(given) && r.Types.HasExternalAncestor(given.Symbol):
		return cost{conversion, impossible}
	case isOwnClass(given) && r.mayConvertItself(given.Symbol):
		return cost{userDefined, impossible}
	default:
		return refused
	}
	return anyCost
}

// standardCost is for two types that are known, and are not surely the same.
func (r *rules) standardCost(given, wanted *infer.Value) cost {
	isPointer := wanted.Kind == infer.KindList
	switch {
	case isPointer && (given == infer.None || given.Name == c.Zero):
		return exactly(conversion)
	case isPointer && given.Kind == infer.KindList:
		pointee := r.plain(wanted.Part(0))
		if pointee.Name == "void" {
			return exactly(conversion)
		}
		return r.baseCost(r.plain(given.Part(0)), pointee)
	case !isArithmetic(wanted):
		return r.baseCost(given, wanted)
	case isArithmetic(given):
		return arithmeticCost(given, wanted)
	case given.Kind == infer.KindList && wanted.Name == "bool":
		return exactly(conversion)
	case isEnum(given):
		return enumCost(given.Symbol, wanted)
	case given == infer.None:
		return cost{promotion, impossible} // NULL may be a plain 0.
	}
	return refused
}

// enumCost is that of taking an enum for a number.
func enumCost(enum infer.Symbol, wanted *infer.Value) cost {
	switch signature := enum.Facts().Signature; {
	case infer.Words(signature).Has("class") || infer.Words(signature).Has("struct"):
		return refused
	case isFloating(wanted) || wanted.Name == "bool":
		return exactly(conversion)
	case strings.Contains(signature, ":") || aliasTypes.Has(wanted.Name):
		return cost{promotion, conversion}
	case wanted.Name == "int":
		return exactly(promotion)
	}
	return exactly(conversion)
}

// baseCost is that of taking a class for one of its bases.
func (r *rules) baseCost(given, wanted *infer.Value) cost {
	if !isOwnClass(given) || !isOwnClass(wanted) && !isStandardClass(wanted) {
		return refused
	}
	if isOwnClass(wanted) && r.Types.IsSubtype(given.Symbol, wanted.Symbol) {
		return cost{conversion, max(conversion, rank(min(len(wanted.Parts), 1))*impossible)}
	}
	mayBeIt := func(base *infer.Value) bool {
		return base.Kind != infer.KindInstance && (!base.IsOutside() || wanted.IsOutside() || len(base.Parts) > 0)
	}
	if slices.ContainsFunc(r.Types.Ancestors(given.Symbol), mayBeIt) {
		return cost{conversion, impossible}
	}
	return refused
}

func arithmeticCost(given, wanted *infer.Value) cost {
	from, to := given.Name, wanted.Name
	if from == c.Zero {
		from = "int"
	}
	switch {
	case from == to && from != c.SomeInteger:
		return exactly(exact)
	case isFloating(given) != isFloating(wanted), to == "bool":
		return exactly(conversion)
	case aliasTypes.Has(from) || aliasTypes.Has(to):
		if differInWidth(from, to) || differInWidth(to, from) {
			return exactly(conversion)
		}
		return cost{exact, conversion}
	case from == "float" && to == "double", to == "int" && promotedTypes.Has(lastWord(from)):
		return exactly(promotion)
	}
	return exactly(conversion)
}

// differInWidth reports whether an alias is surely neither another type nor promoted to or from it.
func differInWidth(alias, other string) bool {
	const wide, narrow infer.Words = "int64_t uint64_t __int64", "int int32_t uint32_t unsigned char short bool"
	return wide.Has(alias) && narrow.Has(other) || alias == "size_t" && (other == "int" || other == "char")
}

// userCost is that of a conversion by a constructor or by an operator.
func (r *rules) userCost(given, wanted *infer.Value) cost {
	found := refused
	switch {
	case isOwnClass(wanted):
		found = r.constructorCost(given, wanted)
	case isStandardClass(wanted):
		found = libraryCost(given, r.plain(given.Part(0)), wanted)
	}
	if isOwnClass(given) && r.mayConvertItself(given.Symbol) {
		return cost{userDefined, impossible}
	}
	return found
}

func (r *rules) constructorCost(given, class *infer.Value) cost {
	if class.Symbol.Facts().Declaration || inheritsConstructors(class.Symbol) {
		return cost{userDefined, impossible}
	}
	found := refused
	for constructor := range class.Symbol.Children() {
		if !constructor.IsConstructor() || !constructor.Accepts(1) || r.headerOf(constructor).isExplicit {
			continue
		}
		switch first := r.costOf(given, infer.TupleOf(r.Overloads.ParameterTypes(constructor)...).Part(0), false); {
		case first.worst < impossible && !r.headerOf(constructor).isTemplate():
			return exactly(userDefined)
		case first.best < impossible:
			found.best = userDefined
		}
	}
	return found
}

func inheritsConstructors(class infer.Symbol) bool {
	for range class.Bindings(inheritsOverloads) {
		return true
	}
	return false
}

// mayConvertItself reports whether a class may have a conversion operator.
func (r *rules) mayConvertItself(class infer.Symbol) bool {
	for _, t := range append([]*infer.Value{infer.InstanceOf(class)}, r.Types.Ancestors(class)...) {
		if t.Kind != infer.KindInstance || t.Symbol.Facts().Declaration {
			return true
		}
		for member := range t.Symbol.Children() {
			if strings.HasPrefix(member.Name(), "operator ") {
				return true
			}
		}
	}
	return false
}
