package cpp

import (
	"strings"

	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// Library is what is known of the standard library.
var Library = infer.Library{Untyped: c.Untyped, Wrappers: "unique_ptr shared_ptr"}

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: c.Family, Namespaces: true, Global: true, MembersInScope: true,
		Reopens: true, OneDefinition: true, MembersApart: infer.Anywhere, NestedTypesApart: true,
		CapitalFunctions: true, Overloaded: true,
	},
	Library: Library,
	New:     func(base infer.Base) infer.Rules { return &rules{c.Rules{Base: base}} },
}

// rules allow for what the facts do not say: whether an argument is a value or a pointer to one.
type rules struct{ c.Rules }

// AreParts joins a class only with its forward declarations.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	areBothDefined := !a.Facts().Declaration && !b.Facts().Declaration
	return (!a.IsType() || !areBothDefined) && r.Rules.AreParts(a, b)
}

// arithmeticTypes has the first word of each type that converts to all the others.
const arithmeticTypes infer.Words = `bool char short int long float double signed unsigned size_t ssize_t ptrdiff_t
	intptr_t uintptr_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t`

func isArithmetic(v *infer.Value) bool {
	first, _, _ := strings.Cut(v.Name, " ")
	return v.IsOutside() && arithmeticTypes.Has(first)
}

// Assignable refuses little: numbers and truth values convert to one another, a pointer to a truth value
// or an array, and a pointer to characters to a string.
func (r *rules) Assignable(argument, parameter *infer.Value) infer.Certainty {
	switch {
	case r.Overloads.IsExactly(argument, parameter):
		return infer.Yes
	case infer.ScalarOf(argument) == infer.Text && isArithmetic(parameter) && parameter.Name != "bool":
		return infer.No
	case isArithmetic(argument) && argument.Name != "char" && infer.ScalarOf(parameter) == infer.Text:
		return infer.No
	}
	return infer.Maybe
}

func (r *rules) Beats(a, b infer.Fit) bool {
	isBetter := false
	for i, verdict := range a.Verdicts {
		switch {
		case r.takesBetter(a, b, i):
			isBetter = true
		case verdict > b.Verdicts[i] || !r.Overloads.IsNoWorse(a, b, i):
			return false // What looks like the better match may be the worse.
		}
	}
	return isBetter
}

// takesBetter reports whether a surely takes argument i better than b does.
func (r *rules) takesBetter(a, b infer.Fit, i int) bool {
	argument, rival := a.Arguments[i], b.Parameters[i]
	isPointer := takesPointer(a.Function.Symbol, i)
	switch {
	case argument.Name == "char" && !isPointer, infer.IsVague(rival):
		return false
	case a.Verdicts[i] != infer.Yes:
		// A built-in conversion is preferred to a constructor's.
		isBuiltIn := isArithmetic(argument) && isArithmetic(a.Parameters[i]) && !isPointer
		return isBuiltIn && rival.Kind == infer.KindInstance
	case b.Verdicts[i] == infer.Yes:
		return false
	case isPointer == takesPointer(b.Function.Symbol, i):
		return true
	}
	// One takes a pointer and the other does not, so the rival wins if it can take the argument's other form.
	areClasses := argument.Kind == infer.KindInstance && rival.Kind == infer.KindInstance
	if areClasses {
		return !r.Types.IsSubtype(argument.Symbol, rival.Symbol)
	}
	return rival.Name != "void" && (!isArithmetic(argument) || !isArithmetic(rival))
}

// takesPointer reads a parameter in a function's signature.
func takesPointer(function infer.Symbol, position int) bool {
	_, parameters, _ := strings.Cut(function.Facts().Signature, function.Name()+"(")
	depth, at := 0, 0
	for _, char := range parameters {
		switch {
		case strings.ContainsRune("(<{", char):
			depth++
		case strings.ContainsRune(")>}", char):
			depth--
		case depth < 0:
			return false
		case depth == 0 && char == ',':
			at++
		case depth == 0 && char == '*' && at == position:
			return true
		}
	}
	return false
}
