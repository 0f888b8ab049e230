package resolve

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// certainty is an answer that may be open.
type certainty uint8

const (
	no certainty = iota
	maybe
	yes
)

func (r *worker) parameterTypes(s symbol) []*value {
	return r.evalList(&s.file.declared, s.signature().List, wantValue)
}

// sameParameters reports whether two functions may take the same parameters.
func (r *worker) sameParameters(a, b symbol) bool {
	if a.signature() == nil || b.signature() == nil {
		return true
	}
	return r.sameTypes(r.parameterTypes(a), r.parameterTypes(b), maxSubstitutionDepth) != no
}

func (r *worker) sameSignature(a, b symbol) certainty {
	if a.signature() == nil || b.signature() == nil {
		return maybe
	}
	result := func(s symbol) *value { return r.eval(&s.file.declared, s.signature().X, wantValue) }
	return r.sameTypes(append(r.parameterTypes(a), result(a)), append(r.parameterTypes(b), result(b)), maxSubstitutionDepth)
}

func (r *worker) sameTypes(a, b []*value, depth int) certainty {
	if len(a) != len(b) {
		return no
	}
	verdict := yes
	for i := range a {
		verdict = min(verdict, r.sameType(a[i], b[i], depth))
	}
	return verdict
}

func isVague(v *value) bool {
	return v.kind == kindUnknown || v.kind == kindTypeVar || v.kind == kindUnion || v.kind == kindAll || v.kind == kindLost ||
		v.kind == kindInstance && v.symbol.kind() == facts.TypeAlias
}

func isOutside(v *value) bool { return v.kind == kindForeign || v.kind == kindBuiltin }

// isTop reports whether every value is of this type.
func isTop(v *value) bool {
	return isOutside(v) && (v.name == "any" || v.name == "Any" || v.name == "Object" || v.name == "object") ||
		v.kind == kindRecord && len(v.table.exprs.At(v.expr).List) == 0
}

func (r *worker) sameType(a, b *value, depth int) certainty {
	switch {
	case a.kind == kindInstance && b.kind == kindInstance && r.same(a.symbol, b.symbol), isTop(a) && isTop(b):
		return yes
	case isVague(a) || isVague(b) || depth == 0:
		return maybe
	case isOutside(a) && isOutside(b):
		if a.name == b.name {
			return yes
		}
		return no
	case a.kind != b.kind || a.kind == kindInstance:
		return no
	}
	return r.sameTypes(a.parts, b.parts, depth-1)
}

// accepts reports whether a function can be called with this many arguments, or -1 for any number.
func accepts(signature *facts.Expr, arguments int) bool {
	if signature == nil || arguments < 0 {
		return true
	}
	required, variadic := signature.Arity()
	return arguments >= required && (variadic || arguments <= len(signature.List))
}

// narrow keeps the overloads that a call may mean. types is empty if the arguments are not known.
func (r *worker) narrow(group []*value, arguments int, types []*value) []*value {
	fitting := slices.DeleteFunc(slices.Clone(group), func(v *value) bool {
		return v.kind == kindNamed && !accepts(v.symbol.signature(), arguments)
	})
	if len(fitting) == 0 {
		return group
	}
	if first := fitting[0].symbol; first.exists() && first.file.is(familySwift) && len(types) > 0 {
		labelled := slices.DeleteFunc(slices.Clone(fitting), func(v *value) bool { return !r.takesLabels(v, types) })
		if len(labelled) > 0 {
			fitting = labelled
		}
		if slices.ContainsFunc(types, isLabel) {
			return fitting
		}
	}
	if len(fitting) == 1 || len(types) == 0 {
		return fitting
	}
	return r.bestFitting(fitting, transform(types, func(argument *value) *value {
		return r.through(argument, func(v *value) *value { return v })
	}))
}

// bestFitting drops the overloads that cannot take the arguments, and those that another beats.
func (r *worker) bestFitting(overloads, arguments []*value) []*value {
	var passable []fit
	for _, v := range overloads {
		if f := r.fitOf(v, arguments); !slices.Contains(f.verdicts, no) {
			passable = append(passable, f)
		}
	}
	var kept []*value
	for _, f := range passable {
		if !slices.ContainsFunc(passable, func(other fit) bool { return r.beats(other, f) }) {
			kept = append(kept, f.function)
		}
	}
	if len(kept) == 0 {
		return overloads
	}
	return kept
}

// isLabel reports whether a value stands for a Swift argument label.
func isLabel(v *value) bool { return v.kind == kindBuiltin && strings.HasSuffix(v.name, ":") }

// takesLabels matches a call's arguments to parameters in order, passing over those that may have defaults.
func (r *worker) takesLabels(function *value, arguments []*value) bool {
	if function.kind != kindNamed || function.symbol.signature() == nil {
		return true
	}
	// Trailing closures are written without their labels.
	for len(arguments) > 0 && arguments[len(arguments)-1].kind == kindFunc {
		arguments = arguments[:len(arguments)-1]
	}
	parameters := r.parameterTypes(function.symbol)
	for _, argument := range arguments {
		at := slices.IndexFunc(parameters, func(p *value) bool {
			return isLabel(p) == isLabel(argument) && (!isLabel(p) || p.name == argument.name)
		})
		if at < 0 {
			return false
		}
		parameters = parameters[at+1:]
	}
	return true
}

// fit says of each argument whether it is exactly of its parameter's type, may be passed, or may not.
type fit struct {
	function   *value
	arguments  []*value
	parameters []*value
	verdicts   []certainty
}

func (r *worker) fitOf(function *value, arguments []*value) fit {
	f := fit{function: function, arguments: arguments, parameters: make([]*value, len(arguments)), verdicts: make([]certainty, len(arguments))}
	declared := tupleOf()
	if signature := function.symbol.signature; function.kind == kindNamed && signature() != nil {
		declared.parts = r.parameterTypes(function.symbol)
		if _, variadic := signature().Arity(); variadic && len(declared.parts) > 0 {
			declared.parts = declared.parts[:len(declared.parts)-1]
		}
	}
	for i, argument := range arguments {
		f.parameters[i] = declared.part(i)
		if function.kind == kindNamed && function.symbol.file.is(familyC) {
			f.verdicts[i] = r.assignableInCpp(argument, f.parameters[i])
			continue
		}
		f.verdicts[i] = r.assignable(argument, f.parameters[i], function.kind == kindNamed && function.symbol.file.is(familyJVM))
	}
	return f
}

// beats reports whether a takes some argument better than b does, and none worse.
func (r *worker) beats(a, b fit) bool {
	if r.hides(b.function.symbol, a.function.symbol) {
		return false
	}
	better := false
	for i, verdict := range a.verdicts {
		isBetter := verdict > b.verdicts[i]
		if a.function.symbol.exists() && a.function.symbol.file.is(familyC) {
			isBetter = r.takesBetterInCpp(a, b, i)
			if !isBetter && verdict > b.verdicts[i] {
				return false
			}
		}
		if !isBetter && verdict != yes && r.sameType(a.parameters[i], b.parameters[i], 2) != yes {
			return false
		}
		better = better || isBetter
	}
	return better
}

// hides reports whether a C# method is chosen over one of a base class whenever it fits at all.
func (r *worker) hides(method, inherited symbol) bool {
	if !method.exists() || !method.file.is(familyCSharp) {
		return false
	}
	derived, base := r.ownerOf(method).symbol, r.ownerOf(inherited).symbol
	return derived.exists() && !r.same(derived, base) && r.isSubtype(derived, base)
}

// takesBetterInCpp allows for what the facts do not say: whether an argument is a value or a pointer to one.
func (r *worker) takesBetterInCpp(a, b fit, i int) bool {
	argument, rival := a.arguments[i], b.parameters[i]
	isPointer := takesPointer(a.function.symbol, i)
	switch {
	case argument.name == "char" && !isPointer, isVague(rival):
		return false
	case a.verdicts[i] != yes:
		// A built-in conversion is preferred to a constructor's.
		return isArithmetic(argument) && isArithmetic(a.parameters[i]) && !isPointer && rival.kind == kindInstance
	case b.verdicts[i] == yes:
		return false
	case isPointer == takesPointer(b.function.symbol, i):
		return true
	}
	isBase := argument.kind == kindInstance && rival.kind == kindInstance && r.isSubtype(argument.symbol, rival.symbol)
	return !isBase && rival.name != "void" && (!isArithmetic(argument) || !isArithmetic(rival))
}

// takesPointer reads a parameter in a C++ function's signature.
func takesPointer(function symbol, position int) bool {
	_, parameters, _ := strings.Cut(function.facts().Signature, function.name()+"(")
	depth, at := 0, 0
	for _, c := range parameters {
		switch {
		case strings.ContainsRune("(<{", c):
			depth++
		case strings.ContainsRune(")>}", c):
			depth--
		case depth < 0:
			return false
		case depth == 0 && c == ',':
			at++
		case depth == 0 && c == '*' && at == position:
			return true
		}
	}
	return false
}

var cArithmetic = setOf(`bool char short int long float double signed unsigned size_t ssize_t ptrdiff_t intptr_t uintptr_t
	int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t`)

func isArithmetic(v *value) bool {
	first, _, _ := strings.Cut(v.name, " ")
	return isOutside(v) && cArithmetic[first]
}

// assignableInCpp refuses little: numbers and truth values convert to one another, a pointer to a truth value
// or an array, and a pointer to characters to a string.
func (r *worker) assignableInCpp(argument, parameter *value) certainty {
	isText := func(v *value) bool { return scalarClass(v) == "text" }
	switch {
	case r.isExactly(argument, parameter):
		return yes
	case isText(argument) && isArithmetic(parameter) && parameter.name != "bool":
		return no
	case isArithmetic(argument) && argument.name != "char" && isText(parameter):
		return no
	}
	return maybe
}

// isExactly also compares type arguments, which tell overloads apart wherever they are not erased.
func (r *worker) isExactly(argument, parameter *value) bool {
	return r.sameType(argument, parameter, 1) == yes &&
		(len(parameter.parts) == 0 || r.sameTypes(argument.parts, parameter.parts, 2) == yes)
}

// assignable is strict in languages without conversions that users define.
func (r *worker) assignable(argument, parameter *value, strict bool) certainty {
	refused := false
	switch {
	case r.isExactly(argument, parameter), strict && r.sameType(argument, parameter, 1) == yes:
		return yes
	case isVague(argument) || isVague(parameter) || isTop(parameter):
	case scalarClass(argument) != "" && (scalarClass(parameter) != "" || parameter.kind == kindList):
		refused = scalarClass(argument) != scalarClass(parameter)
	case !strict:
	case argument.kind == kindInstance && parameter.kind == kindInstance:
		refused = !r.isSubtype(argument.symbol, parameter.symbol) && !slices.Contains(r.ancestors(argument.symbol), unknown)
	case parameter.kind == kindInstance:
		refused = isOutside(argument) && argument.name != "" || argument.kind == kindList
	case argument.kind == kindInstance:
		refused = scalarClass(parameter) != "" || !r.hasExternalAncestor(argument.symbol) && argument.symbol.kind() != facts.Enum
	case scalarClass(argument) != "":
		refused = isOutside(parameter) && !slices.Contains([]string{"Comparable", "Serializable", scalarSupertypes[scalarClass(argument)]}, parameter.name)
	case scalarClass(parameter) != "":
		refused = argument.kind == kindForeign && argument.name != ""
	}
	if refused {
		return no
	}
	return maybe
}

var scalarSupertypes = map[string]string{"text": "CharSequence", "number": "Number"}

// scalarClass groups the simple types that convert to one another.
func scalarClass(v *value) string {
	if !isOutside(v) {
		return ""
	}
	switch strings.ToLower(v.name) {
	case "string":
		return "text"
	case "bool", "boolean":
		return "truth"
	case "byte", "short", "int", "integer", "long", "float", "double", "char", "character":
		return "number"
	}
	return ""
}
