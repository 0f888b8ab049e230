package python

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// operatorBuiltin takes the name of an operator's method, without its underscores, and one or two operands.
const operatorBuiltin = "(operator)"

func arithmetic(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.Field("left")), x.Visit(n.Field("right"))
	operator := n.Field("operator").Text()
	switch {
	case x.Op(left) == facts.OpBuiltin && x.NameOf(left) == "str" && operator == "%":
		return left
	case left <= kit.Unknown:
		return kit.Unknown
	}
	return x.CallWith(x.Builtin(operatorBuiltin), x.Builtin(binaryMethod(operator)), left, right)
}

func binaryMethod(operator string) string {
	for _, pair := range [...][2]string{
		{"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"/", "truediv"}, {"//", "floordiv"}, {"%", "mod"}, {"**", "pow"},
		{"@", "matmul"}, {"&", "and"}, {"|", "or"}, {"^", "xor"}, {"<<", "lshift"}, {">>", "rshift"},
	} {
		if pair[0] == operator {
			return pair[1]
		}
	}
	return ""
}

func unary(x *kit.Extractor, n kit.Node) kit.Expr {
	operand, method := x.Last(n), "pos"
	switch {
	case operand <= kit.Unknown || x.Op(operand) == facts.OpBuiltin:
		return operand
	case n.Has("~"):
		method = "invert"
	case n.Has("-"):
		method = "neg"
	}
	return x.CallWith(x.Builtin(operatorBuiltin), x.Builtin(method), operand)
}

// operate gives what the left operand's method returns, or else the right operand's reflected one.
func (r *rules) operate(call infer.Call) *infer.Value {
	from, name := call.From, r.Calls.Argument(call, 0).Name
	right := r.Values.Bare(r.Calls.Argument(call, 2))
	apply := func(v *infer.Value, method string, other *infer.Value) *infer.Value {
		if v.Kind != infer.KindInstance || r.Members.Find(v, method, infer.WantCallee) == nil {
			return nil
		}
		function := withOwnSelf(r.Members.Find(v, method, infer.WantCallee))
		return r.Calls.Result(infer.Call{From: from, Count: call.Count - 2, Arguments: []*infer.Value{other}}, function)
	}
	return r.Values.Through(r.Calls.Argument(call, 1), func(left *infer.Value) *infer.Value {
		if result := apply(left, "__"+name+"__", right); result != nil {
			return result
		}
		switch isContainer := left.Kind == infer.KindList || isStandardContainer(left); {
		case isScalar(left) && (call.Count == 2 || isScalar(right)):
			return builtin("literal")
		case isPlain(left) && (isScalar(right) || isPlain(right)):
			return left
		case isScalar(left):
			return apply(right, "__r"+name+"__", left).Or(infer.Unknown)
		case isContainer && (name == "add" || name == "or"):
			return infer.Union(left, right)
		case isContainer && right.Kind != infer.KindInstance:
			return left
		}
		return infer.Unknown
	})
}
