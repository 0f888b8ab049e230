package rust

import (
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
	method := ""
	switch {
	case left == kit.Unknown:
		return kit.Unknown
	case n.Has("+"):
		method = "add"
	case n.Has("-"):
		method = "sub"
	case n.Has("*"):
		method = "mul"
	case n.Has("/"):
		method = "div"
	default:
		return kit.Unknown
	}
	return x.CallWith(x.Builtin(operatorBuiltin), x.Tuple(x.Builtin(method), left, right))
}

func wrapped(x *kit.Extractor, function, value kit.Expr) kit.Expr {
	x.CallWith(function, kit.Unknown)
	return x.Holding(x.CallWith(x.Builtin(wrapperBuiltin), x.Tuple(function, value)), value)
}

// wrappedBy lets the library's smart pointer stand for what it holds. The project may have a Box or an Arc of its own.
func (r *rules) wrappedBy(from *infer.File, function, value *infer.Value) *infer.Value {
	s := function.Group()[0].Symbol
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
	left, right = r.Values.Bare(left), r.Values.Bare(right)
	var implementations []*infer.Value
	switch {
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

func isConcrete(v *infer.Value) bool { return v.Kind == infer.KindInstance && !v.Symbol.IsInterface() }

// differ reports whether two values are surely of different types.
func differ(a, b *infer.Value) bool {
	if isConcrete(a) && isConcrete(b) {
		return a.Symbol.Name() != b.Symbol.Name()
	}
	return isConcrete(a) && isPlain(b) || isPlain(a) && isConcrete(b)
}
