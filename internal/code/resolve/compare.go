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
	parameters []*value
	verdicts   []certainty
}

func (r *worker) fitOf(function *value, arguments []*value) fit {
	f := fit{function: function, parameters: make([]*value, len(arguments)), verdicts: make([]certainty, len(arguments))}
	declared := tupleOf()
	if signature := function.symbol.signature; function.kind == kindNamed && signature() != nil {
		declared.parts = r.parameterTypes(function.symbol)
		if _, variadic := signature().Arity(); variadic && len(declared.parts) > 0 {
			declared.parts = declared.parts[:len(declared.parts)-1]
		}
	}
	for i, argument := range arguments {
		f.parameters[i] = declared.part(i)
		f.verdicts[i] = r.assignable(argument, f.parameters[i], function.kind == kindNamed && function.symbol.file.is(familyJVM))
	}
	return f
}

// beats reports whether a matches some argument exactly where b does not, and is like b or exact in the rest.
func (r *worker) beats(a, b fit) bool {
	better := false
	for i, verdict := range a.verdicts {
		if verdict != yes && r.sameType(a.parameters[i], b.parameters[i], 2) != yes {
			return false
		}
		better = better || verdict > b.verdicts[i]
	}
	return better
}

// assignable is strict in languages without conversions that users define.
func (r *worker) assignable(argument, parameter *value, strict bool) certainty {
	refused := false
	switch {
	case r.sameType(argument, parameter, 1) == yes:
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
