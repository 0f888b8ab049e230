package rust

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		if n.Text() == "None" {
			return kit.Null
		}
		return visitName(x, n)
	case "type_identifier":
		return x.As(facts.RoleType, visitName(x, n))
	case "self":
		return x.Self()
	case "scoped_identifier":
		return visitPath(x, n)
	case "scoped_type_identifier":
		return x.As(facts.RoleType, visitPath(x, n))
	case "field_expression":
		return x.Member(x.Visit(n.First()), n.Field("field"))
	case "call_expression":
		return call(x, n)
	case "macro_invocation":
		return macroCall(x, n)
	case "primitive_type":
		return x.Builtin(n.Text())
	case "string_literal", "raw_string_literal":
		if strings.HasPrefix(n.Text(), "b") {
			return x.ListOf(x.Builtin("u8"))
		}
		return x.Builtin("str")
	case "char_literal":
		if strings.HasPrefix(n.Text(), "b") {
			return x.Builtin("u8")
		}
		return x.Builtin("char")
	case "range_expression":
		return rangeOf(x, x.Last(n))
	case "integer_literal", "float_literal", "boolean_literal":
		return x.Builtin("literal")
	case "parenthesized_expression", "reference_expression", "unary_expression", "await_expression", "unsafe_block",
		"else_clause", "reference_type", "pointer_type", "abstract_type", "dynamic_type", "type_binding",
		"bracketed_type", "higher_ranked_trait_bound":
		return visitInner(x, n)
	case "binary_expression":
		return operation(x, n)
	case "try_expression":
		return x.Unwrap(x.Last(n))
	case "index_expression":
		operand := x.Visit(n.First())
		x.Visit(n.Last())
		if n.Last().Kind() == "range_expression" {
			return operand
		}
		return x.Index(operand)
	case "type_cast_expression":
		x.Visit(n.Field("value"))
		return x.Typed(n.Field("type"))
	case "struct_expression":
		return structLiteral(x, n)
	case "assignment_expression", "compound_assignment_expr":
		assignment(x, n)
		return kit.Null
	case "tuple_expression", "tuple_type":
		return x.Tuple(x.Values(n)...)
	case "array_expression":
		if length := n.Field("length"); length.Exists() {
			return x.ListOf(x.First(n))
		}
		return x.ListOf(x.Union(x.Values(n)...))
	case "array_type":
		x.Visit(n.Field("length"))
		return x.ListOf(x.Visit(n.Field("element")))
	case "generic_type", "generic_type_with_turbofish", "generic_function":
		return x.Apply(x.Visit(n.First()), visitTypes(x, n.Field("type_arguments"))...)
	case "bounded_type", "trait_bounds":
		return x.All(visitTypes(x, n)...)
	case "qualified_type":
		return x.All(x.Typed(n.Field("type")), x.Typed(n.Field("alias")))
	case "function_type":
		x.EnterFunc()
		return visitFunction(x, n)
	case "closure_expression":
		return closure(x, n)
	case "lifetime", "label", "attribute_item", "inner_attribute_item", "visibility_modifier", "use_bounds":
		return kit.Unknown
	}
	return control(x, n)
}

func control(x *kit.Extractor, n kit.Node) kit.Expr {
	switch hint := x.Expected(n); n.Kind() {
	case "block", "while_expression":
		x.OpenScope()
		defer x.CloseScope()
		return lastAs(x, n, hint)
	case "if_expression":
		x.OpenScope()
		x.Visit(n.Field("condition"))
		value := x.VisitAs(n.Field("consequence"), hint)
		x.CloseScope()
		return x.Union(value, x.VisitAs(n.Field("alternative"), hint))
	case "expression_statement":
		if !n.Has(";") {
			return lastAs(x, n, hint)
		}
		// Where a value is wanted of a block that ends in a statement, the block must leave.
		x.Children(n)
		return kit.Null
	case "return_expression":
		lastAs(x, n, x.Frame().Result)
		return kit.Null
	case "break_expression", "continue_expression":
		x.Children(n)
		return kit.Null
	case "let_declaration", "let_condition":
		let(x, n)
	case "for_expression":
		value := x.Element(x.Visit(n.Field("value")))
		x.OpenScope()
		visitPattern(x, n.Field("pattern"), value)
		x.Visit(n.Field("body"))
		x.CloseScope()
	case "match_expression":
		return match(x, n, hint)
	default:
		visitItem(x, n)
	}
	return kit.Unknown
}

// rangeType is the type of "a..b". No code can spell it, since many projects have a Range of their own.
const rangeType = "Range of"

func rangeOf(x *kit.Extractor, bound kit.Expr) kit.Expr {
	return x.Instance(x.Apply(x.Global(rangeType), x.Wrap(facts.OpValueOf, kit.Known(bound, x.Builtin("literal")))))
}

func visitInner(x *kit.Extractor, n kit.Node) kit.Expr {
	return x.VisitAs(n.Field("type").Or(n.Field("trait")).Or(n.Last()), x.Expected(n))
}

// visitTypes visits a list of types, leaving out lifetimes.
func visitTypes(x *kit.Extractor, list kit.Node) []kit.Expr {
	var types []kit.Expr
	for t := range list.Children() {
		if !t.Is("lifetime", "removed_trait_bound", "use_bounds") {
			types = append(types, x.Visit(t))
		}
	}
	return types
}

func visitName(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Text() {
	case "Self":
		return x.Wrap(facts.OpValueOf, x.Self())
	case "_":
		return kit.Unknown
	}
	return x.Use(n)
}

// pathHead reads the first part of a path, which a local variable cannot hide.
func pathHead(x *kit.Extractor, n kit.Node) kit.Expr {
	switch text := n.Text(); {
	case text == "crate" || text == "$crate":
		return x.Root()
	case text == "self" || text == "super":
		return x.Global(text)
	case n.Kind() == "identifier" && !words.StartsUpper(text):
		return x.UseGlobal(n)
	case n.Kind() == "identifier":
		return x.As(facts.RoleType, visitName(x, n))
	}
	return x.Visit(n)
}

// fromOutside starts a path at a crate, whatever else has its name.
const fromOutside = "::"

func visitPath(x *kit.Extractor, n kit.Node) kit.Expr {
	path, name := n.Field("path"), n.Field("name")
	switch {
	case !path.Exists():
		return x.Global(fromOutside + name.Text())
	case name.Kind() == "super":
		return x.Dot(pathHead(x, path), "super")
	}
	return x.Member(pathHead(x, path), name)
}

func closure(x *kit.Extractor, n kit.Node) kit.Expr {
	hint := x.Expected(n)
	x.EnterFunc()
	for parameter := range n.Field("parameters").Tokens() {
		if text := parameter.Text(); text != "|" && text != "," && !parameter.IsComment() {
			value := x.ParamOf(hint, len(x.Frame().Params))
			if parameter.Kind() == "parameter" {
				value = kit.Known(x.Typed(parameter.Field("type")), value)
			}
			x.Param(kit.Node{}, value, kit.Required)
			visitPattern(x, parameter.Field("pattern").Or(parameter), value)
		}
	}
	x.Result(x.Typed(n.Field("return_type")))
	x.Returns(x.Visit(n.Field("body")))
	return x.Leave()
}

func match(x *kit.Extractor, n kit.Node, hint kit.Expr) kit.Expr {
	subject := x.Visit(n.Field("value"))
	var results []kit.Expr
	for arm := range n.Field("body").Children() {
		x.OpenScope()
		pattern := arm.Field("pattern")
		guard := pattern.Field("condition")
		if pattern.First() != guard {
			visitPattern(x, pattern.First(), subject)
		}
		x.Visit(guard)
		results = append(results, x.VisitAs(arm.Field("value"), hint))
		x.CloseScope()
	}
	return x.Union(results...)
}

// visitPattern binds the names that a pattern takes out of value.
func visitPattern(x *kit.Extractor, n kit.Node, value kit.Expr) {
	switch n.Kind() {
	case "identifier":
		if words.StartsUpper(n.Text()) {
			x.Visit(n)
		} else {
			x.Bind(n, value)
		}
	case "ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern":
		for part := range n.Children() {
			visitPattern(x, part, value)
		}
	case "slice_pattern":
		for part := range n.Children() {
			visitPattern(x, part, x.Element(value))
		}
	case "tuple_pattern":
		positions(x, n, func(i int, _ kit.Node) kit.Expr { return x.Item(value, i) })
	case "tuple_struct_pattern":
		variant := n.Field("type")
		if text := variant.Text(); text == "Some" || text == "Ok" {
			positions(x, n, func(int, kit.Node) kit.Expr { return x.Unwrap(value) })
			return
		}
		constructor := x.Visit(variant)
		positions(x, n, func(i int, part kit.Node) kit.Expr {
			if mayBeTupleStruct(variant) {
				numbered(x, x.Instance(constructor), i, part)
			}
			return x.ParamOf(constructor, i)
		})
	case "struct_pattern":
		t := x.Typed(n.Field("type"))
		for field := range n.Children() {
			if name := field.Field("name"); field.Field("pattern").Exists() {
				visitPattern(x, field.Field("pattern"), x.Member(t, name))
			} else if field.Kind() == "field_pattern" {
				key := x.Member(t, name)
				x.Shorthand(key, kit.Unknown)
				x.Bind(name, key)
			}
		}
	default:
		x.Visit(n)
	}
}

func positions(x *kit.Extractor, n kit.Node, at func(position int, part kit.Node) kit.Expr) {
	position, counted := 0, true
	for part := range n.Tokens() {
		switch {
		case part.Text() == ",":
			position++
		case part.Kind() == "remaining_field_pattern":
			counted = false
		case part.Kind() == "" || part.FieldName() == "type":
		case counted:
			visitPattern(x, part, at(position, part))
		default:
			visitPattern(x, part, kit.Unknown)
		}
	}
}
