package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func csharp() *language {
	return &language{name: "csharp", grammar: syntax.CSharp, visit: visitCSharp, blank: blankCSharp, implicitSelf: true, overloads: true}
}

func blankCSharp(text []byte) {
	t := tokenize(text, true)
	t.blankDirectives()
	for i := range t.tokens {
		// The grammar allows params only before an array.
		if t.wordAt(i) == "params" && classAt(t.tokens, t.find(i, "[)")) == ')' {
			t.blank(i, i+1)
		}
	}
}

func visitCSharp(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		return x.use(n)
	case "generic_name":
		return x.apply(x.useGlobal(n.First()), x.allTyped(n.Child("type_argument_list"))...)
	case "qualified_name", "member_access_expression":
		return csMember(x, csReceiver(x, firstTokenExcept(n)), n.Field("name"))
	case "alias_qualified_name":
		return csMember(x, x.root(), n.Field("name"))
	case "conditional_access_expression":
		receiver := csReceiver(x, firstTokenExcept(n))
		if binding := n.Last(); binding.Kind() == "member_binding_expression" {
			return csMember(x, receiver, binding.Field("name"))
		}
		x.visit(n.Last())
		return x.index(receiver)
	case "invocation_expression":
		return x.call(x.visit(n.First()), n.Field("arguments"))
	case "argument", "attribute_argument":
		return csArgument(x, n)
	case "object_creation_expression":
		return csNew(x, n, x.typed(n.Field("type")))
	case "implicit_object_creation_expression":
		return csNew(x, n, x.expected(n))
	case "element_access_expression":
		operand := csReceiver(x, firstTokenExcept(n))
		x.visit(n.Field("subscript"))
		return x.index(operand)
	case "cast_expression":
		x.visit(n.Field("value"))
		return x.typed(n.Field("type"))
	case "as_expression":
		x.visit(n.Field("left"))
		return x.typed(n.Field("right"))
	case "await_expression":
		return x.unwrap(x.last(n))
	case "parenthesized_expression", "postfix_unary_expression", "nullable_type", "ref_type", "arrow_expression_clause":
		return x.last(n)
	case "array_type":
		x.visit(n.Field("rank"))
		return x.listOf(x.typed(n.Field("type")))
	case "predefined_type":
		return x.builtin(n.Text())
	case "string_literal", "verbatim_string_literal", "raw_string_literal":
		return x.builtin("string")
	case "boolean_literal":
		return x.builtin("bool")
	case "integer_literal":
		return x.builtin("int")
	case "null_literal":
		return null
	case "lambda_expression", "anonymous_method_expression":
		hint := x.expected(n)
		x.enterFunc()
		csParameters(x, n.Field("parameters"), hint)
		x.returns(x.visit(n.Last()))
		return x.leave()
	}
	return csStatement(x, n)
}

func csStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "block", "for_statement", "using_statement", "catch_clause", "switch_expression_arm", "switch_section":
		x.block(n)
	case "foreach_statement":
		x.open()
		x.bind(n.Field("left"), known(x.typed(n.Field("type")), x.element(x.visit(n.Field("right")))))
		x.visit(n.Field("body"))
		x.close()
	case "declaration_pattern", "declaration_expression", "catch_declaration":
		x.bind(n.Field("name"), x.typed(n.Field("type")))
	case "variable_declaration":
		csVariables(x, n)
	case "attribute":
		// [Foo] is short for FooAttribute, by convention always.
		if name := n.Field("name"); name.Kind() == "identifier" && !strings.HasSuffix(name.Text(), "Attribute") {
			x.call(x.refer(x.global(name.Text()+"Attribute"), name), n.Child("attribute_argument_list"))
		} else {
			x.call(x.typed(name), n.Child("attribute_argument_list"))
		}
	case "using_directive":
		csUsing(x, n)
	case "file_scoped_namespace_declaration":
		x.outline.Package = n.Field("name").Text()
		x.childrenExcept(n, n.Field("name"))
	case "namespace_declaration":
		d := csDefinition(x, n, facts.Namespace)
		d.exported = true
		x.enter(d)
		x.children(d.body)
		x.leave()
	case "class_declaration", "struct_declaration", "interface_declaration", "enum_declaration", "record_declaration":
		csType(x, n)
	case "method_declaration", "constructor_declaration", "destructor_declaration", "operator_declaration",
		"conversion_operator_declaration", "local_function_statement", "delegate_declaration":
		csMethod(x, n)
	case "property_declaration", "indexer_declaration", "event_declaration":
		csProperty(x, n)
	case "enum_member_declaration":
		symbol := x.define(csDefinition(x, n, facts.Const))
		x.setValue(symbol, x.self())
		x.initializer(symbol, n.Field("value"), unknown)
	case "constructor_initializer":
		csChain(x, n)
	default:
		x.children(n)
	}
	return unknown
}

// csReceiver visits n, which may be the keyword this or base.
func csReceiver(x *extractor, n node) expr {
	switch n.Text() {
	case "this":
		return x.self()
	case "base":
		return x.super()
	}
	return x.visit(n)
}

func csMember(x *extractor, receiver expr, name node) expr {
	if name.Kind() == "generic_name" {
		return x.apply(x.member(receiver, name.First()), x.allTyped(name.Child("type_argument_list"))...)
	}
	return x.member(receiver, name)
}

func csArgument(x *extractor, n node) expr {
	if n.Has("this") {
		return x.self()
	}
	return x.visitAs(n.Last(), x.expected(n))
}

func csNew(x *extractor, n node, t expr) expr {
	x.call(t, n.Child("argument_list"))
	for item := range n.Child("initializer_expression").Children() {
		if left := item.Field("left"); item.Kind() == "assignment_expression" && left.Kind() == "identifier" {
			x.member(t, left)
			item = item.Field("right")
		}
		x.visit(item)
	}
	return t
}

// csChain records ": this(...)" or ": base(...)" as a call of that class.
func csChain(x *extractor, n node) {
	name := n.Parent().Field("name")
	if n.Has("base") {
		name = n.Parent().Parent().Parent().Child("base_list").First()
		name = name.Field("name").Or(name)
		name = name.Child("identifier").Or(name)
	}
	x.call(x.refer(x.global(name.Text()), n), n.Child("argument_list"))
}

func csUsing(x *extractor, n node) {
	target, alias := n.Last(), n.Field("name")
	if alias.Exists() && alias != target {
		x.imports(target.Text(), n)
		x.alias(alias.Text(), x.as(facts.RoleImport, x.visit(target)))
		return
	}
	name := strings.TrimPrefix(target.Text(), "global::")
	x.imports(name, n)
	x.alias(facts.Wildcard, x.as(facts.RoleImport, x.referPath(name, ".", target)))
}

func csDefinition(x *extractor, n node, kind facts.Kind) definition {
	d := definition{node: n, name: n.Field("name"), kind: kind, body: n.Field("body"), header: firstTokenExcept(n, "attribute_list")}
	outer := x.enclosingKind()
	d.exported = n.Has("public") || n.Has("protected") && !n.Has("private") ||
		(outer == facts.Interface || outer == facts.Enum) && !n.Has("private")
	d.doc = x.commentAbove(n.Start())
	if before, summary, found := strings.Cut(d.doc.text, "<summary>"); found {
		summary, rest, _ := strings.Cut(summary, "</summary>")
		d.doc.text = strings.TrimSpace(before + strings.TrimSpace(summary) + rest)
	}
	return d
}

func csType(x *extractor, n node) {
	d := csDefinition(x, n, facts.Kind(strings.TrimSuffix(n.Kind(), "_declaration")))
	x.enter(d)
	csAnnotations(x, n)
	for p := range n.Child("parameter_list").Children() {
		value := x.typed(p.Field("type"))
		if d.kind != facts.Record {
			x.bind(p.Field("name"), value)
			continue
		}
		x.setValue(x.define(definition{node: p, name: p.Field("name"), kind: facts.Property, exported: true}), value)
	}
	for base := range n.Child("base_list").Children() {
		if base.Kind() == "argument_list" {
			x.visit(base)
			continue
		}
		super := x.typed(base.Field("type").Or(base))
		x.extends(super)
		if base.Child("argument_list").Exists() {
			x.call(super, base.Child("argument_list"))
		}
	}
	x.children(d.body)
	x.leave()
}

// csAnnotations visits the attributes and declares the type parameters of what was just entered.
func csAnnotations(x *extractor, n node) {
	bounds := map[string]expr{}
	for part := range n.Children() {
		switch part.Kind() {
		case "attribute_list", "explicit_interface_specifier":
			x.typed(part)
		case "type_parameter_constraints_clause":
			for constraint := part.First().Next(); constraint.Exists(); constraint = constraint.Next() {
				bounds[part.First().Text()] = known(bounds[part.First().Text()], x.typed(constraint.Field("type")))
			}
		}
	}
	position := 0
	for p := range n.Child("type_parameter_list").Children() {
		x.typeParam(p.Field("name"), position, bounds[p.Field("name").Text()])
		position++
	}
}

func csMethod(x *extractor, n node) {
	d := csDefinition(x, n, facts.Method)
	d.declaration = !d.body.Exists()
	switch n.Kind() {
	case "constructor_declaration":
		d.kind, d.body = facts.Constructor, n.Child("constructor_initializer").Or(d.body)
	case "destructor_declaration":
		d.text = "~" + d.name.Text()
	case "operator_declaration":
		d.name = n.Token("operator")
		d.text = "operator" + n.Field("operator").Text()
	case "conversion_operator_declaration":
		d.name = n.Token("operator")
		d.text = "operator " + n.Field("type").Text()
	case "local_function_statement":
		d.kind = facts.Function
	case "delegate_declaration":
		d.kind, d.declaration = facts.TypeAlias, false
	}
	symbol := x.enter(d)
	if d.kind == facts.TypeAlias {
		x.enterFunc()
	}
	csAnnotations(x, n)
	x.result(x.typed(n.Field("returns").Or(n.Field("type"))))
	csParameters(x, n.Field("parameters"), unknown)
	if f := x.frame(); symbol >= 0 && len(f.params) > 0 && n.Field("parameters").First().Has("this") {
		// An extension method is also a member of its first parameter's type, and is then called without it.
		x.outline.Symbols[symbol].Owner = facts.ExprID(f.params[0])
		f.required--
	}
	x.visit(n.Child("constructor_initializer"))
	x.visit(n.Field("body"))
	if d.kind == facts.TypeAlias {
		x.setValue(symbol, x.leave())
	}
	x.leave()
}

func csParameters(x *extractor, list node, hint expr) {
	if list.Kind() == "implicit_parameter" {
		x.param(list, x.paramOf(hint, 0), required)
	}
	for p := range list.Children() {
		switch {
		case p.Kind() == "parameter":
			how := required
			if p.Has("=") {
				how = optional
				x.visit(p.Token("=").Next())
			}
			x.visit(p.Child("attribute_list"))
			x.param(p.Field("name"), known(x.typed(p.Field("type")), x.paramOf(hint, len(x.frame().params))), how)
		case p.FieldName() == "name":
			x.param(p, x.element(x.typed(list.Field("type"))), variadic)
		}
	}
}

func csProperty(x *extractor, n node) {
	d := csDefinition(x, n, facts.Property)
	d.name, d.body = d.name.Or(n.Token("this")), n.Field("accessors").Or(n.Field("value"))
	if n.Kind() == "event_declaration" {
		d.kind = facts.Event
	}
	symbol := x.define(d)
	x.enterValue(symbol)
	x.enterFunc()
	csAnnotations(x, n)
	value := x.typed(n.Field("type"))
	x.setValue(symbol, value)
	csParameters(x, n.Field("parameters"), unknown)
	x.bindName("value", value)
	x.visit(n.Field("accessors"))
	x.visitAs(n.Field("value"), value)
	x.leave()
	x.leave()
}

// csVariables declares locals and fields. Constants and events are symbols.
func csVariables(x *extractor, n node) {
	declared, statement := x.typed(n.Field("type")), n.Parent()
	for variable := range n.Children() {
		if variable.Kind() != "variable_declarator" {
			continue
		}
		name, symbol := variable.Field("name"), int32(-1)
		if event := statement.Kind() == "event_field_declaration"; event || statement.Kind() == "field_declaration" && statement.Has("const") {
			d := csDefinition(x, statement, facts.Const)
			d.name = name
			if event {
				d.kind = facts.Event
			}
			symbol = x.define(d)
		}
		value := known(declared, x.initializer(symbol, variable.Token("=").Next(), declared))
		x.setValue(symbol, value)
		if symbol < 0 {
			x.bind(name, value)
		}
		for part := range variable.Child("tuple_pattern").Children() {
			x.bind(part, unknown)
		}
	}
}
