package lang

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func golang() *language { return &language{name: "go", grammar: syntax.Go, visit: visitGo} }

func visitGo(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier", "package_identifier":
		return x.use(n)
	case "type_identifier":
		return x.as(facts.RoleType, x.use(n))
	case "selector_expression":
		return x.member(x.visit(n.First()), n.Field("field"))
	case "qualified_type":
		return x.as(facts.RoleType, x.member(x.visit(n.First()), n.Last()))
	case "call_expression":
		return goCall(x, n)
	case "interpreted_string_literal", "raw_string_literal", "int_literal", "float_literal", "rune_literal", "true", "false":
		return x.builtin("literal")
	case "nil":
		return null
	case "parenthesized_expression", "parenthesized_type", "pointer_type", "literal_element", "variadic_argument",
		"type_elem", "type_constraint":
		return x.last(n)
	case "unary_expression":
		if n.Field("operator").Text() == "<-" {
			return x.element(x.last(n))
		}
		return x.last(n)
	case "binary_expression":
		return goBinary(x, n)
	case "index_expression":
		operand := x.visit(n.First())
		x.visit(n.Field("index"))
		return x.index(operand)
	case "slice_expression":
		return x.first(n)
	case "type_assertion_expression":
		x.visit(n.Field("operand"))
		return x.typed(n.Field("type"))
	case "type_conversion_expression":
		// A call of a generic function with one argument parses as a conversion.
		if t := n.Field("type"); t.Kind() == "generic_type" {
			return x.callWith(x.visit(t), x.visit(n.Field("operand")))
		}
		x.visit(n.Field("operand"))
		return x.typed(n.Field("type"))
	case "composite_literal":
		return x.visitAs(n.Field("body"), x.typed(n.Field("type")))
	case "literal_value":
		return goLiteral(x, n)
	case "slice_type", "array_type", "implicit_length_array_type", "channel_type":
		return x.listOf(x.last(n))
	case "map_type":
		return x.mapOf(x.visit(n.Field("key")), x.visit(n.Field("value")))
	case "generic_type", "type_instantiation_expression":
		return goGeneric(x, n)
	case "struct_type", "interface_type":
		return goUnnamedType(x, n)
	case "func_literal", "function_type":
		x.enterFunc()
		return goFunction(x, n)
	}
	return goStatement(x, n)
}

func goStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "block", "if_statement", "for_statement", "expression_switch_statement", "expression_case", "default_case", "communication_case":
		x.block(n)
	case "short_var_declaration", "receive_statement":
		goDeclare(x, n)
	case "range_clause":
		goRange(x, n)
	case "type_switch_statement":
		goTypeSwitch(x, n)
	case "package_clause":
		x.outline.Package = n.First().Text()
	case "import_spec":
		goImport(x, n)
	case "function_declaration":
		x.enter(goDefinition(n, facts.Function))
		goFunction(x, n)
	case "method_declaration":
		goMethod(x, n)
	case "type_spec", "type_alias":
		goType(x, n)
	case "const_declaration":
		goConstants(x, n)
	case "var_spec":
		goValues(x, n, facts.Var, unknown)
	default:
		x.children(n)
	}
	return unknown
}

// goValueAt is the value of name i of count, in a declaration with these values.
func goValueAt(x *extractor, values []expr, i, count int) expr {
	switch {
	case len(values) == count:
		return values[i]
	case len(values) != 1:
		return unknown
	case x.draft(values[0]).op == facts.OpCall:
		return x.item(values[0], i)
	case i == 0:
		return values[0]
	}
	return x.builtin("bool")
}

func goDeclare(x *extractor, n node) {
	left, right := n.Field("left"), n.Field("right")
	if !n.Has(":=") {
		x.children(n)
		return
	}
	var values []expr
	if right.Kind() == "expression_list" {
		values = x.values(right)
	} else {
		values = []expr{x.visit(right)}
	}
	i, count := 0, left.Count()
	for name := range left.Children() {
		x.bind(name, goValueAt(x, values, i, count))
		i++
	}
}

func goRange(x *extractor, n node) {
	if !n.Has(":=") {
		x.children(n)
		return
	}
	over, first := x.visit(n.Field("right")), n.Field("left").First()
	x.bind(first, x.key(over))
	x.bind(first.Next(), x.element(over))
}

func goTypeSwitch(x *extractor, n node) {
	x.open()
	x.visit(n.Field("initializer"))
	subject, name := x.visit(n.Field("value")), n.Field("alias").First()
	for clause := range n.Children() {
		if clause.Kind() != "type_case" && clause.Kind() != "default_case" {
			continue
		}
		x.open()
		value, types := subject, 0
		part := clause.First()
		for ; part.FieldName() == "type"; part = part.Next() {
			value = x.typed(part)
			types++
		}
		if types > 1 {
			value = subject
		}
		x.bind(name, value)
		for ; part.Exists(); part = part.Next() {
			x.visit(part)
		}
		x.close()
	}
	x.close()
}

func goCall(x *extractor, n node) expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	switch function.Text() {
	case "new", "make":
		value := x.typed(arguments.First())
		x.childrenExcept(arguments, arguments.First())
		return value
	case "append":
		return x.first(arguments)
	}
	if function.Kind() == "index_expression" {
		// f[T](x) and fs[i](x) look alike; indexing a function gives that function.
		callee := x.visit(function.First())
		x.visit(function.Field("index"))
		x.callAny(callee)
		return x.call(x.index(callee), arguments)
	}
	return x.call(x.apply(x.visit(function), x.values(n.Field("type_arguments"))...), arguments)
}

func goBinary(x *extractor, n node) expr {
	left, right := x.visit(n.Field("left")), x.visit(n.Field("right"))
	switch n.Field("operator").Text() {
	case "==", "!=", "<", "<=", ">", ">=", "&&", "||":
		return x.builtin("bool")
	}
	if x.draft(left).op == facts.OpBuiltin {
		return right
	}
	// An untyped constant takes the type of the other operand.
	return x.all(left, right)
}

func goGeneric(x *extractor, n node) expr {
	if n.Kind() == "generic_type" {
		return x.apply(x.visit(n.Field("type")), x.values(n.Field("type_arguments"))...)
	}
	parts := x.values(n)
	if len(parts) == 0 {
		return unknown
	}
	return x.apply(parts[0], parts[1:]...)
}

// goLiteral visits the braces of a composite literal, whose type is the expected one.
func goLiteral(x *extractor, n node) expr {
	t := x.expected(n)
	keysAreValues := n.Parent().Field("type").Kind() == "map_type"
	for element := range n.Children() {
		if element.Kind() == "keyed_element" {
			if key := element.First().First(); keysAreValues || key.Kind() != "identifier" {
				x.visit(key)
			}
			element = element.Last()
		}
		x.visit(element)
	}
	return t
}
