package c

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// expression visits any node that is no declaration.
func expression(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "field_expression":
		return x.Member(x.Visit(n.First()), n.Field("field"))
	case "call_expression":
		if containerMacros.Has(n.First().Text()) && n.Field("arguments").Count() == 3 {
			return containerOf(x, n)
		}
		return x.Call(x.Visit(n.First()), n.Field("arguments"))
	case "number_literal", "string_literal", "raw_string_literal", "char_literal":
		return literal(x, n)
	case "concatenated_string":
		x.Children(n)
		return literal(x, n)
	case "true", "false":
		return x.Builtin("bool")
	case "null":
		return x.Builtin(facts.Null)
	case "sizeof_expression", "alignof_expression":
		x.Children(n)
		return x.Builtin("size_t")
	case "parenthesized_expression", "comma_expression", "extension_expression":
		return x.Last(n)
	case "update_expression":
		return x.Write(x.Last(n), kit.Unknown)
	case "initializer_list":
		return initializers(x, n, x.Expected(n))
	case "offsetof_expression":
		x.Member(x.Typed(n.Field("type")), n.Field("member"))
		return x.Builtin("size_t")
	case "assignment_expression":
		target := x.Visit(n.Field("left"))
		return x.Write(target, x.VisitAs(n.Field("right"), target))
	case "pointer_expression":
		if n.Has("&") {
			return x.ListOf(x.Last(n))
		}
		return x.Unwrap(x.Last(n))
	case "subscript_expression":
		return x.Index(x.First(n))
	case "conditional_expression":
		x.Visit(n.Field("condition"))
		return x.Union(x.Visit(n.Field("consequence")), x.Visit(n.Field("alternative")))
	case "binary_expression":
		// All that matters in C is a pointer that is moved.
		if left := x.First(n); x.Op(x.Unmarked(left)) != facts.OpBuiltin && (n.Has("+") || n.Has("-")) {
			return left
		}
		return kit.Unknown
	case "cast_expression", "compound_literal_expression":
		t := x.Typed(n.Field("type"))
		if value := x.VisitAs(n.Field("value"), t); t != kit.Unknown && x.Op(value) == facts.OpName {
			return x.Holding(t, value)
		}
		return t
	}
	return x.Children(n)
}

// containerMacros take a pointer to a field, a struct and the field's name, and give a pointer to the struct.
const containerMacros infer.Words = `container_of containerof CONTAINER_OF CONTAINING_RECORD list_entry hlist_entry
	list_first_entry list_last_entry rb_entry`

func containerOf(x *kit.Extractor, call kit.Node) kit.Expr {
	arguments := call.Field("arguments")
	x.CallWith(x.Visit(call.First()), x.Visit(arguments.First()), kit.Unknown, kit.Unknown)
	t := x.Typed(arguments.First().Next())
	if field := arguments.Last(); field.Is("identifier") {
		x.Member(t, field)
	} else {
		x.Visit(field)
	}
	return x.ListOf(t)
}
