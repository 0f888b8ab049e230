package rust

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// This file gives the values of arithmetic, and of calls such as Box::new, which depend on what the project defines.

// Each of these builtins is called with one tuple.
const (
	// operatorBuiltin takes the name of the operator's method, and the two operands.
	operatorBuiltin = "(operator)"
	// wrapperBuiltin takes a function such as Box::new, and its argument.
	wrapperBuiltin = "(wrapper)"
)

func operation(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.Field("left")), x.Visit(n.Field("right"))
	return operated(x, n.Field("operator").Text(), left, right)
}

func operated(x *kit.Extractor, operator string, left, right kit.Expr) kit.Expr {
	const comparisons infer.Words = "== != < <= > >= && ||"
	method := operatorMethod(operator)
	switch {
	case comparisons.Has(operator):
		return x.Builtin("bool")
	case operator == "..":
		return rangeOf(x, right)
	case left == kit.Unknown || method == "":
		return kit.Unknown
	}
	return x.CallWith(x.Builtin(operatorBuiltin), x.Tuple(x.Builtin(method), left, right))
}

func operatorMethod(operator string) string {
	for _, pair := range [...][2]string{
		{"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"/", "div"}, {"%", "rem"},
		{"&", "bitand"}, {"|", "bitor"}, {"^", "bitxor"}, {"<<", "shl"}, {">>", "shr"},
	} {
		if pair[0] == operator {
			return pair[1]
		}
	}
	return ""
}

func wrapped(x *kit.Extractor, function, value kit.Expr) kit.Expr {
	x.CallWith(function, kit.Unknown)
	return x.Holding(x.CallWith(x.Builtin(wrapperBuiltin), x.Tuple(function, value)), value)
}

// wrappedBy lets the library's smart pointer stand for what it holds. The project may have a Box or an Arc of its own.
func (r *rules) wrappedBy(from *infer.File, function, value *infer.Value) *infer.Value {
	s := function.Group()[0].Symbol
	if pointer := function.Via; function.Kind == infer.KindExternal && pointer != nil && function.Name != "clone" {
		return infer.Foreign(from, pointer.With(func(v *infer.Value) { v.Parts = []*infer.Value{value} }))
	}
	if !s.Exists() || s.File.IsMounted() || r.Members.Own(r.ownerOf(s), "Target", infer.WantType) != nil {
		return value
	}
	return r.Calls.Result(infer.Call{From: from, Count: 1, Arguments: []*infer.Value{value}}, function)
}

func (r *rules) ownerOf(function infer.Symbol) infer.Symbol {
	if owner := r.Types.OwnerOf(function); owner.Kind == infer.KindInstance {
		return owner.Symbol
	}
	return function
}

// operate gives what the implementations of an operator that may take these operands return.
func (r *rules) operate(from *infer.File, method string, left, right *infer.Value) *infer.Value {
	left, right = r.operand(left), r.operand(right)
	var implementations []*infer.Value
	switch {
	case isNumber(left) && isPlain(right):
		if left.Name == "literal" && isNumber(right) && !strings.HasPrefix(method, "sh") {
			return right
		}
		return left
	case isPlain(left) && isPlain(right):
		return infer.Opaque
	case isConcrete(left):
		implementations = r.Members.Find(left, method, infer.WantCallee).Or(infer.Unknown).Alternatives()
	case isPlain(left) && isConcrete(right):
		// As in "impl Mul<Vector> for f64".
		for s := range r.Files.Definitions(from, method) {
			if s.Kind() == facts.Method && s.Parent().IsExtension() && r.Types.OwnerOf(s).Kind != infer.KindInstance {
				implementations = append(implementations, infer.Named(s))
			}
		}
	}
	call := infer.Call{From: from, Count: 1, Arguments: []*infer.Value{right}}
	var results []*infer.Value
	for _, function := range implementations {
		if !differ(r.Values.Bare(r.Calls.Parameter(from, function, 0)), right) {
			results = append(results, r.Calls.Result(call, function))
		}
	}
	if len(results) == 0 {
		return infer.Unknown
	}
	return infer.Union(results...)
}

// operand takes a library's constant for a number, and alternatives that are all plain for the best known of them.
func (r *rules) operand(v *infer.Value) *infer.Value {
	v = r.Values.Bare(v)
	if v.Kind == infer.KindExternal && v.Name == strings.ToUpper(v.Name) {
		return builtin("literal")
	}
	if v.Kind != infer.KindUnion {
		return v
	}
	// All branches have one type, so any that is known tells it.
	for _, tells := range [...]func(*infer.Value) bool{isConcrete, isPrimitive, isPlain} {
		i := slices.IndexFunc(v.Parts, tells)
		if i >= 0 && !slices.ContainsFunc(v.Parts, differsFrom(v.Parts[i])) {
			return v.Parts[i]
		}
	}
	return v
}

func differsFrom(a *infer.Value) func(*infer.Value) bool {
	return func(b *infer.Value) bool { return differ(a, b) }
}

func builtin(name string) *infer.Value { return &infer.Value{Kind: infer.KindBuiltin, Name: name} }

func isNumber(v *infer.Value) bool {
	return v.Kind == infer.KindBuiltin && (v.Name == "literal" || numberTypes.Has(v.Name))
}

// isPrimitive reports whether it is known which of the built-in types v has.
func isPrimitive(v *infer.Value) bool { return v.Kind == infer.KindBuiltin && v.Name != "literal" }

func isConcrete(v *infer.Value) bool { return v.Kind == infer.KindInstance && !v.Symbol.IsInterface() }

// isSequence goes by bytes, since other lists stand for iterators too, which may be collected into text.
func isSequence(v *infer.Value) bool {
	return (v.Kind == infer.KindList || v.Name == "Vec") && v.Part(0).Name == "u8"
}

// differ reports whether two values are surely of different types.
func differ(a, b *infer.Value) bool {
	if isConcrete(a) && isConcrete(b) {
		return a.Symbol.Name() != b.Symbol.Name()
	}
	if isPrimitive(a) && isPrimitive(b) {
		return a.Name != b.Name
	}
	if isText(a) && isSequence(b) || isSequence(a) && isText(b) {
		return true
	}
	isLibrarys := func(v *infer.Value) bool {
		return isPlain(v) || v.Kind == infer.KindTuple || v.Kind == infer.KindList
	}
	return isConcrete(a) && isLibrarys(b) || isLibrarys(a) && isConcrete(b)
}
