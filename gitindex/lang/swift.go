package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func swift() *language {
	return &language{name: "swift", grammar: syntax.Swift, visit: visitSwift, blank: blankSwift, implicitSelf: true, overloads: true}
}

func visitSwift(x *extractor, n node) expr {
	switch n.Kind() {
	case "simple_identifier", "user_type":
		switch {
		case n.Text() == "Self":
			return x.self()
		case n.Kind() == "user_type":
			return dottedType(x, n)
		}
		return x.use(n)
	case "self_expression":
		return x.self()
	case "super_expression":
		return x.super()
	case "navigation_expression":
		return x.member(x.visit(n.First()), n.Field("suffix").Child("simple_identifier"))
	case "prefix_expression":
		if n.Field("operation").Text() == "." {
			return swiftImplicitMember(x, n.Field("target"), x.expected(n))
		}
		return x.last(n)
	case "call_expression", "constructor_expression":
		return swiftCall(x, n)
	case "value_argument":
		return x.visitAs(n.Field("value"), x.expected(n))
	case "as_expression":
		x.visit(n.First())
		return x.typed(n.Last())
	case "postfix_expression", "optional_type", "nil_coalescing_expression":
		x.childrenExcept(n, n.First())
		return x.visit(n.First())
	case "try_expression", "await_expression", "type_annotation", "opaque_type", "existential_type", "tuple_type_item":
		return x.visit(n.Last())
	case "tuple_expression", "tuple_type":
		if values := x.values(n); len(values) == 1 {
			return values[0]
		}
		return unknown
	case "array_type":
		return x.listOf(x.typed(n.Last()))
	case "dictionary_type":
		return x.mapOf(x.typed(n.First()), x.typed(n.Last()))
	case "function_type":
		x.enterFunc()
		for p := range n.Field("params").Children() {
			x.param(node{}, x.typed(p), required)
		}
		x.result(x.typed(n.Last()))
		return x.leave()
	case "line_string_literal", "multi_line_string_literal":
		x.children(n)
		return x.instance(x.global("String"))
	case "lambda_literal":
		return swiftClosure(x, n)
	}
	return swiftStatement(x, n)
}

func swiftStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "statements", "switch_entry":
		x.block(n)
	case "catch_block", "computed_setter", "willset_clause", "didset_clause":
		x.open()
		for _, implicit := range [...]string{"error", "newValue", "oldValue"} {
			if (implicit == "error") == (n.Kind() == "catch_block") {
				x.bindName(implicit, unknown)
			}
		}
		x.children(n)
		x.close()
	case "if_statement", "while_statement":
		x.open()
		swiftConditions(x, n)
		x.close()
	case "guard_statement":
		swiftConditions(x, n)
	case "for_statement":
		x.open()
		item, over := n.Field("item"), n.Field("collection")
		swiftPattern(x, item, x.element(x.visit(over)), true)
		x.childrenExcept(n, item, over)
		x.close()
	case "pattern":
		swiftPattern(x, n, unknown, false)
	case "import_declaration":
		x.imports(n.Child("identifier").Text(), n)
	case "class_declaration", "protocol_declaration":
		swiftType(x, n)
	case "function_declaration", "protocol_function_declaration", "init_declaration", "deinit_declaration", "subscript_declaration":
		swiftFunction(x, n)
	case "property_declaration", "protocol_property_declaration":
		swiftProperty(x, n)
	case "typealias_declaration", "associatedtype_declaration":
		d := swiftDefinition(x, n, n.Field("name"), facts.TypeAlias)
		symbol := x.enter(d)
		angleTypeParameters(x, n)
		if n.Last() != d.name {
			x.setValue(symbol, x.typed(n.Last()))
		}
		x.leave()
	case "enum_entry":
		for part := range n.Children() {
			if part.FieldName() == "name" {
				x.setValue(x.define(swiftDefinition(x, n, part, facts.Const)), x.self())
			} else {
				x.visit(part)
			}
		}
	case "enum_type_parameters":
		for part := range n.Children() {
			if part.Kind() != "simple_identifier" {
				x.visit(part)
			}
		}
	case "attribute":
		x.visit(n.First())
	case "value_argument_label", "availability_condition", "capture_list":
	default:
		x.children(n)
	}
	return unknown
}

// swiftImplicitMember is ".name", a member of the type that the context expects.
func swiftImplicitMember(x *extractor, target node, expected expr) expr {
	if target.Kind() != "simple_identifier" {
		return x.visit(target)
	}
	return x.member(expected, target)
}

func swiftCall(x *extractor, n node) expr {
	function, suffix := n.First(), n.Last()
	var callee expr
	if function.Kind() == "navigation_expression" && function.Field("suffix").Last().Text() == "init" &&
		function.First().Kind() == "simple_identifier" && function.First().Text() != "Self" {
		callee = x.visit(function.First())
	} else {
		callee = x.visitAs(function, x.expected(n))
	}
	list := suffix.Child("value_arguments")
	if strings.HasPrefix(list.Text(), "[") {
		x.children(suffix)
		return x.index(callee)
	}
	var arguments []expr
	for argument := range list.Children() {
		value := x.visitAs(argument, swiftHint(x, callee, argument, len(arguments)))
		if label := argument.Field("name"); label.Exists() {
			value = swiftLabel(x, label.Text())
		}
		arguments = append(arguments, value)
	}
	for closure := range suffix.Children() {
		if closure.Kind() == "lambda_literal" {
			arguments = append(arguments, x.visit(closure))
		}
	}
	return x.callWith(callee, arguments...)
}

// swiftLabel stands in for the type of an argument or a parameter that has a label, since labels
// tell overloads apart far more often than types do.
func swiftLabel(x *extractor, label string) expr { return x.builtin(strings.Trim(label, "`") + ":") }

// swiftHint is the expected type of an argument. Only the first is sure to be in its parameter's
// place, and only without a label: defaults can be left out anywhere.
func swiftHint(x *extractor, callee expr, argument node, position int) expr {
	if position > 0 || argument.Field("name").Exists() {
		return unknown
	}
	return x.paramOf(callee, 0)
}

func swiftClosure(x *extractor, n node) expr {
	hint := x.expected(n)
	x.enterFunc()
	x.bindName("$0", x.paramOf(hint, 0))
	x.bindName("$1", x.paramOf(hint, 1))
	for p := range n.Field("type").Child("lambda_function_type_parameters").Children() {
		x.param(p.Field("name"), known(x.typed(p.Token(":").Next()), x.paramOf(hint, len(x.frame().params))), required)
	}
	x.visit(n.Child("statements"))
	x.leave()
	return unknown
}

// swiftConditions visits a statement whose children include those of "let name: Type = value".
func swiftConditions(x *extractor, n node) {
	var name node
	value := unknown
	for part := range n.Tokens() {
		switch {
		case part.IsComment() || part.Text() == "=":
		case part.FieldName() == "bound_identifier":
			name, value = part, unknown
		case !name.Exists():
			x.visit(part)
		case part.Kind() == "type_annotation":
			value = x.typed(part)
		case part.FieldName() == "condition" && part.Kind() != "":
			x.bind(name, known(value, x.visit(part)))
			name = node{}
		default:
			// "if let name" unwraps the outer name.
			x.bind(name, x.use(name))
			name = node{}
			x.visit(part)
		}
	}
}

// swiftPattern binds the names in a pattern. Those after a dot are cases of an enum.
func swiftPattern(x *extractor, n node, value expr, binding bool) {
	afterDot := false
	for part := range n.Tokens() {
		switch kind := part.Kind(); {
		case kind == "value_binding_pattern":
			binding = true
		case kind == "pattern":
			swiftPattern(x, part, unknown, binding)
		case kind == "simple_identifier" && afterDot:
			x.member(unknown, part)
		case kind == "simple_identifier" && (binding || part.FieldName() == "bound_identifier"):
			x.bind(part, value)
		case !part.IsComment():
			x.visit(part)
		}
		afterDot = part.Text() == "."
	}
}

func swiftDefinition(x *extractor, n, name node, kind facts.Kind) definition {
	modifiers := n.Child("modifiers")
	d := definition{
		node: n, name: name, kind: kind, text: strings.Trim(name.Text(), "`"), body: n.Field("body"),
		header: firstTokenExcept(modifiers, "attribute").Or(firstTokenExcept(n, "modifiers", "attribute")),
	}
	switch outer := x.enclosingKind(); {
	case modifiers.Has("public") || modifiers.Has("open"):
		d.exported = true
	case modifiers.Has("private") || modifiers.Has("fileprivate") || modifiers.Has("internal"):
	case outer == facts.Protocol || outer == facts.Extension || n.Kind() == "enum_entry" && outer != "":
		d.exported = x.outline.Symbols[x.frame().symbol].Exported
	}
	return d
}

func swiftType(x *extractor, n node) {
	name := n.Field("name")
	d := swiftDefinition(x, n, name, facts.Class)
	switch keyword := facts.Kind(n.Field("declaration_kind").Text()); keyword {
	case facts.Struct, facts.Enum, facts.Protocol:
		d.kind = keyword
	case facts.Extension:
		d.kind, d.ownerType = keyword, x.typed(name)
		for part := range name.Children() {
			if part.Kind() == "type_identifier" {
				if part != name.First() {
					d.owner = joinOwner(d.owner, d.text)
				}
				d.text = part.Text()
			}
		}
	}
	x.enter(d)
	angleTypeParameters(x, n)
	for part := range n.Children() {
		switch part.Kind() {
		case "inheritance_specifier":
			if !strings.HasSuffix(x.source[:part.Start()], "~") {
				x.extends(x.typed(part.Last()))
			}
		case "modifiers", "type_constraints":
			x.visit(part)
		}
	}
	x.children(d.body)
	x.leave()
}

func swiftFunction(x *extractor, n node) {
	d := swiftDefinition(x, n, n.Field("name"), x.functionOrMethod())
	switch n.Kind() {
	case "init_declaration":
		d.kind = facts.Init
	case "deinit_declaration":
		d.name, d.text = n.Token("deinit"), "deinit"
	case "subscript_declaration":
		d.name, d.text, d.body = n.Token("subscript"), "subscript", n.Child("computed_property")
	}
	d.declaration = !d.body.Exists()
	x.enter(d)
	angleTypeParameters(x, n)
	needed, latest, result := 0, unknown, n.Token("->").Next()
	for part := range n.Children() {
		switch {
		case part.Kind() == "parameter":
			how := required
			switch {
			case part.Has("..."):
				how = variadic
			case part.Next().FieldName() == "default_value":
				how = optional
			default:
				needed++
			}
			latest = x.typed(part.Last())
			x.param(part.Field("name"), latest, how)
			if label := part.First().Text(); label != "_" && d.text != "" && isWordByte(d.text[0]) {
				x.frame().params[len(x.frame().params)-1] = swiftLabel(x, label)
			}
		case part.FieldName() == "default_value":
			x.visitAs(part, latest)
		case part == result:
			x.result(x.typed(part))
		case part != d.name && part.Kind() != "type_parameters":
			x.visit(part)
		}
	}
	x.frame().required = needed
	x.leave()
}

// swiftProperty declares each name of "let a: A = x, b = y".
func swiftProperty(x *extractor, n node) {
	x.visit(n.Child("modifiers"))
	for pattern := range n.Children() {
		if pattern.Kind() != "pattern" {
			continue
		}
		symbol := int32(-1)
		if !x.local() {
			d := swiftDefinition(x, n, pattern.Child("simple_identifier"), facts.Property)
			d.body = multiline(n.Field("value")).Or(n.Field("computed_value")).Or(n.Child("willset_didset_block"))
			d.declaration = n.Kind() == "protocol_property_declaration"
			symbol = x.define(d)
		}
		value := unknown
		for part := pattern.Next(); part.Exists() && part.Kind() != "pattern"; part = part.Next() {
			given := x.initializer(symbol, part, value)
			if part.Kind() == "type_annotation" {
				given = x.instance(given)
			}
			value = known(value, given)
		}
		x.setValue(symbol, value)
		if symbol < 0 {
			swiftPattern(x, pattern, value, true)
		}
	}
}
