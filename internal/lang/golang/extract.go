package golang

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier", "package_identifier":
		return x.Use(n)
	case "type_identifier":
		return x.As(facts.RoleType, x.Use(n))
	case "selector_expression":
		return x.Member(x.Visit(n.First()), n.Field("field"))
	case "qualified_type":
		return x.As(facts.RoleType, x.Member(x.Visit(n.First()), n.Last()))
	case "call_expression":
		return call(x, n)
	case "interpreted_string_literal", "raw_string_literal", "int_literal", "float_literal", "rune_literal", "true",
		"false":
		return x.Builtin("literal")
	case "nil":
		return kit.Null
	case "parenthesized_expression", "parenthesized_type", "pointer_type", "literal_element", "variadic_argument",
		"type_elem", "type_constraint", "negated_type":
		return x.Last(n)
	case "unary_expression":
		if n.Field("operator").Text() == "<-" {
			return x.Element(x.Last(n))
		}
		return x.Last(n)
	case "binary_expression":
		return binary(x, n)
	case "index_expression":
		operand := x.Visit(n.First())
		x.Visit(n.Field("index"))
		return x.Index(operand)
	case "slice_expression":
		return x.First(n)
	case "type_assertion_expression":
		x.Visit(n.Field("operand"))
		return x.Typed(n.Field("type"))
	case "type_conversion_expression":
		// A call of a generic function with one argument parses as a conversion.
		if t := n.Field("type"); t.Kind() == "generic_type" {
			return x.CallWith(x.Visit(t), x.Visit(n.Field("operand")))
		}
		x.Visit(n.Field("operand"))
		return x.Typed(n.Field("type"))
	case "composite_literal":
		return x.VisitAs(n.Field("body"), x.Typed(n.Field("type")))
	case "literal_value":
		return literal(x, n)
	case "slice_type", "array_type", "implicit_length_array_type", "channel_type":
		return x.ListOf(x.Last(n))
	case "map_type":
		return x.MapOf(x.Visit(n.Field("key")), x.Visit(n.Field("value")))
	case "generic_type", "type_instantiation_expression":
		return generic(x, n)
	case "struct_type", "interface_type":
		return unnamedType(x, n)
	case "func_literal", "function_type":
		x.EnterFunc()
		return visitFunction(x, n)
	}
	return statement(x, n)
}

func statement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "block", "if_statement", "for_statement", "expression_switch_statement", "expression_case", "default_case",
		"communication_case":
		x.Block(n)
	case "short_var_declaration", "receive_statement":
		declare(x, n)
	case "assignment_statement":
		assign(x, n)
	case "inc_statement", "dec_statement":
		write(x, n.First(), kit.Unknown)
	case "range_clause":
		visitRange(x, n)
	case "type_switch_statement":
		typeSwitch(x, n)
	case "package_clause":
		x.Outline.Package = n.First().Text()
	case "import_spec":
		visitImport(x, n)
	case "function_declaration":
		x.Enter(definition(n, facts.Function))
		visitFunction(x, n)
	case "method_declaration":
		visitMethod(x, n)
	case "type_spec", "type_alias":
		visitType(x, n)
	case "const_declaration":
		constants(x, n)
	case "var_spec":
		visitValues(x, n, facts.Var, kit.Unknown)
	default:
		x.Children(n)
	}
	return kit.Unknown
}

// valueAt is the value of name i of count, in a declaration with these values.
func valueAt(x *kit.Extractor, values []kit.Expr, i, count int) kit.Expr {
	switch {
	case len(values) == count:
		return values[i]
	case len(values) != 1:
		return kit.Unknown
	case x.Op(values[0]) == facts.OpCall:
		return x.Item(values[0], i)
	case i == 0:
		return values[0]
	}
	return x.Builtin("bool")
}

func declare(x *kit.Extractor, n kit.Node) {
	left, right := n.Field("left"), n.Field("right")
	if !n.Has(":=") {
		assign(x, n)
		return
	}
	var values []kit.Expr
	if right.Kind() == "expression_list" {
		values = x.Values(right)
	} else {
		values = []kit.Expr{x.Visit(right)}
	}
	i, count := 0, left.Count()
	for name := range left.Children() {
		x.Bind(name, valueAt(x, values, i, count))
		i++
	}
}

func visitRange(x *kit.Extractor, n kit.Node) {
	if !n.Has(":=") {
		assign(x, n)
		return
	}
	over, first := x.Visit(n.Field("right")), n.Field("left").First()
	x.Bind(first, x.Key(over))
	x.Bind(first.Next(), x.Element(over))
}

func typeSwitch(x *kit.Extractor, n kit.Node) {
	x.OpenScope()
	x.Visit(n.Field("initializer"))
	subject, name := x.Visit(n.Field("value")), n.Field("alias").First()
	for clause := range n.Children() {
		if clause.Kind() != "type_case" && clause.Kind() != "default_case" {
			continue
		}
		x.OpenScope()
		value, types := subject, 0
		part := clause.First()
		for ; part.FieldName() == "type"; part = part.Next() {
			value = x.Typed(part)
			types++
		}
		if types > 1 {
			value = subject
		}
		x.Bind(name, value)
		for ; part.Exists(); part = part.Next() {
			x.Visit(part)
		}
		x.CloseScope()
	}
	x.CloseScope()
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	switch function.Text() {
	case "new", "make":
		if first := arguments.First(); first.Is("call_expression", "binary_expression", "composite_literal") {
			return x.Visit(first)
		}
		value := x.Typed(arguments.First())
		x.ChildrenExcept(arguments, arguments.First())
		return value
	case "append":
		return x.First(arguments)
	}
	if isSubtest(function, arguments) {
		subtest(x, n, function, arguments)
		return x.Builtin("bool")
	}
	if function.Kind() == "index_expression" {
		// f[T](x) and fs[i](x) look alike; indexing a function gives that function.
		callee := x.Visit(function.First())
		x.Visit(function.Field("index"))
		x.CallAny(callee)
		return x.Call(x.Index(callee), arguments)
	}
	return x.Call(x.Apply(x.Visit(function), x.Values(n.Field("type_arguments"))...), arguments)
}

func binary(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.Field("left")), x.Visit(n.Field("right"))
	switch n.Field("operator").Text() {
	case "==", "!=", "<", "<=", ">", ">=", "&&", "||":
		return x.Builtin("bool")
	}
	if x.Op(left) == facts.OpBuiltin {
		return right
	}
	// An untyped constant takes the type of the other operand.
	return x.All(left, right)
}

func generic(x *kit.Extractor, n kit.Node) kit.Expr {
	if n.Kind() == "generic_type" {
		return x.Apply(x.Visit(n.Field("type")), x.Values(n.Field("type_arguments"))...)
	}
	parts := x.Values(n)
	if len(parts) == 0 {
		return kit.Unknown
	}
	return x.Apply(parts[0], parts[1:]...)
}

// literal visits the braces of a composite literal, whose type is the expected one.
func literal(x *kit.Extractor, n kit.Node) kit.Expr {
	t := x.Expected(n)
	keyType, elementType := x.Key(t), x.Index(t)
	isTable := x.Op(x.Operand(t)) == facts.OpList || x.Op(x.Operand(t)) == facts.OpMap
	if isTable {
		elementType = x.Instance(x.Operand(x.Operand(t)))
	}
	var elements []kit.Expr
	for element := range n.Children() {
		field := kit.Unknown
		if element.Kind() == "keyed_element" {
			if key := element.First().First(); isTable || key.Kind() != "identifier" {
				x.VisitAs(key, keyType)
			} else {
				field = x.Member(t, key)
			}
			element = element.Last()
		}
		if value := x.VisitAs(element.First(), elementType); field != kit.Unknown {
			x.Write(field, value)
		} else if x.Op(value) != facts.OpBuiltin {
			elements = append(elements, value)
		}
	}
	return x.Holding(t, elements...)
}

// assign visits a statement that gives values to what exists already.
func assign(x *kit.Extractor, n kit.Node) {
	right := n.Field("right")
	var values []kit.Expr
	if right.Kind() == "expression_list" {
		values = x.Values(right)
	} else {
		x.Visit(right)
	}
	i, count := 0, n.Field("left").Count()
	for target := range n.Field("left").Children() {
		write(x, target, valueAt(x, values, i, count))
		i++
	}
}

func write(x *kit.Extractor, target kit.Node, value kit.Expr) {
	// "*p.next = v" only reads the field.
	if e := x.Visit(target); target.Kind() != "unary_expression" {
		x.Write(e, value)
	}
}
