package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

// One set of rules serves JavaScript and TypeScript, whose grammar extends it.
func javascript() *language {
	// Flow's annotations are close enough to TypeScript's.
	typed := &language{name: "javascript", grammar: syntax.TSX, visit: visitJS}
	return &language{name: "javascript", grammar: syntax.JavaScript, visit: visitJS, retry: typed}
}

func visitJS(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier":
		return x.use(n)
	case "member_expression", "nested_identifier":
		return x.member(x.visit(n.First()), n.Last())
	case "call_expression":
		return jsCall(x, n)
	case "new_expression":
		class := x.apply(x.visit(n.Field("constructor")), x.values(n.Field("type_arguments"))...)
		x.call(class, n.Field("arguments"))
		return x.instance(class)
	case "string", "number", "true", "false", "regex":
		return x.builtin("literal")
	case "template_string":
		x.children(n)
		return x.builtin("literal")
	case "null", "undefined":
		return null
	case "this":
		return x.self()
	case "super":
		return x.super()
	case "parenthesized_expression", "non_null_expression":
		value := x.visitAs(n.First(), x.expected(n))
		x.childrenExcept(n, n.First())
		return value
	case "await_expression":
		return x.unwrap(x.last(n))
	case "subscript_expression":
		object := x.visit(n.First())
		x.visit(n.Field("index"))
		return x.index(object)
	case "ternary_expression":
		hint := x.expected(n)
		x.visit(n.Field("condition"))
		return x.union(x.visitAs(n.Field("consequence"), hint), x.visitAs(n.Field("alternative"), hint))
	case "binary_expression":
		return jsBinary(x, n)
	case "array":
		return jsArray(x, n)
	case "object":
		return jsObject(x, n)
	case "arrow_function", "function_expression", "generator_function":
		return jsFunctionValue(x, n)
	case "class":
		return jsClass(x, n, definition{node: n, name: n.Field("name")})
	case "assignment_expression", "augmented_assignment_expression":
		return jsAssignment(x, n)
	case "jsx_opening_element", "jsx_self_closing_element":
		return jsElement(x, n)
	case "jsx_closing_element":
		return unknown
	case "decorator":
		return x.callAny(x.last(n))
	}
	return jsStatement(x, n)
}

func jsStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "program":
		x.children(n)
		jsMarkExported(x)
	case "statement_block", "for_statement", "switch_body", "class_static_block":
		x.block(n)
	case "for_in_statement":
		jsLoop(x, n)
	case "catch_clause":
		x.open()
		jsPattern(x, n.Field("parameter"), unknown, x.bind)
		x.visit(n.Field("body"))
		x.close()
	case "return_statement":
		if value := n.First(); value.Exists() {
			x.returns(x.visitAs(value, x.unwrap(x.frame().result)))
		}
	case "variable_declarator":
		jsVariable(x, n)
	case "function_declaration", "generator_function_declaration", "function_signature":
		d := jsDefinition(n, facts.Function)
		d.declaration = d.declaration || !d.body.Exists()
		jsDefault(x, n, x.enter(d))
		jsFunction(x, n, unknown)
	case "class_declaration", "abstract_class_declaration":
		jsClass(x, n, jsDefinition(n, facts.Class))
	case "import_statement":
		jsImport(x, n)
	case "export_statement":
		jsExport(x, n)
	default:
		return visitTypeScript(x, n)
	}
	return unknown
}

func jsCall(x *extractor, n node) expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	if module := arguments.First(); module.Kind() == "string" && (function.Kind() == "import" || function.Text() == "require") {
		return x.imports(unquote(module), n)
	}
	if function.Kind() == "super" {
		return x.call(x.refer(x.dot(x.super(), "constructor"), function), arguments)
	}
	// The grammar takes "await f<T>()" for a call of "await f".
	if function.Kind() == "await_expression" {
		x.children(n.Field("type_arguments"))
		return x.unwrap(x.call(x.last(function), arguments))
	}
	callee := x.apply(x.visit(function), x.values(n.Field("type_arguments"))...)
	if arguments.Kind() == "template_string" {
		x.visit(arguments)
		return x.callAny(callee)
	}
	return x.call(callee, arguments)
}

func jsBinary(x *extractor, n node) expr {
	left, right := x.visit(n.Field("left")), x.visit(n.Field("right"))
	switch operator := n.Field("operator"); operator.Text() {
	case "||", "??":
		return x.union(left, right)
	case "&&":
		return right
	case "<":
		// The grammar takes some calls with type arguments, such as "await f<A<B>>()", for comparisons.
		if n.First().End() != operator.Start() {
			break
		}
		if d := x.draft(left); d.op == facts.OpUnwrap {
			x.callAny(d.x)
		} else if strings.HasPrefix(x.source[n.End():], ">(") {
			x.callAny(left)
		}
	}
	return x.builtin("literal")
}

func jsArray(x *extractor, n node) expr {
	hint := x.element(x.expected(n))
	var items []expr
	for item := range n.Children() {
		items = append(items, x.visitAs(item, hint))
	}
	return x.listOf(x.union(items...))
}

// jsElement counts a component's tag as a call. A name that starts with a to z is an HTML element.
func jsElement(x *extractor, n node) expr {
	name := n.Field("name")
	if text := name.Text(); name.Kind() != "identifier" || text != "" && (text[0] < 'a' || text[0] > 'z') {
		x.callAny(x.visit(name))
	}
	return x.childrenExcept(n, name)
}

func jsLoop(x *extractor, n node) {
	left, value := n.Field("left"), x.element(x.visit(n.Field("right")))
	if n.Field("operator").Text() == "in" {
		value = x.builtin("literal")
	}
	x.open()
	if n.Field("kind").Exists() {
		jsPattern(x, left, value, x.bind)
	} else {
		x.visit(left)
	}
	x.visit(n.Field("body"))
	x.close()
}

// jsPattern calls declare for each name that a pattern takes out of value.
func jsPattern(x *extractor, n node, value expr, declare func(name node, value expr)) {
	switch n.Kind() {
	case "identifier":
		declare(n, value)
	case "shorthand_property_identifier_pattern":
		declare(n, jsProperty(x, value, n))
	case "object_pattern":
		for part := range n.Children() {
			jsPattern(x, part, value, declare)
		}
	case "pair_pattern":
		jsPattern(x, n.Field("value"), jsProperty(x, value, n.Field("key")), declare)
	case "array_pattern":
		position := 0
		for part := range n.Tokens() {
			if part.Text() == "," {
				position++
			} else if part.Kind() != "" {
				jsPattern(x, part, x.item(value, position), declare)
			}
		}
	case "assignment_pattern", "object_assignment_pattern":
		x.visit(n.Field("right"))
		jsPattern(x, n.Field("left"), value, declare)
	case "rest_pattern":
		jsPattern(x, n.First(), unknown, declare)
	default:
		x.visit(n)
	}
}

func jsProperty(x *extractor, object expr, key node) expr {
	if key.Kind() == "computed_property_name" {
		return x.children(key)
	}
	if key.Kind() == "string" {
		return x.dot(object, unquote(key))
	}
	property := x.member(object, key)
	if jsIsImported(x, object) {
		x.as(facts.RoleImport, property)
	}
	return property
}

// jsIsImported reports whether a value comes straight from require() or import().
func jsIsImported(x *extractor, value expr) bool {
	d := x.draft(value)
	for d.op == facts.OpMember || d.op == facts.OpUnwrap {
		d = x.draft(d.x)
	}
	return d.op == facts.OpImport
}

func jsImport(x *extractor, n node) {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		x.alias(clause.First().Text(), x.imports(unquote(clause.Field("source")), n))
		return
	}
	module := x.imports(unquote(n.Field("source")), n)
	for part := range n.Child("import_clause").Children() {
		switch part.Kind() {
		case "identifier":
			x.alias(part.Text(), x.as(facts.RoleImport, x.refer(x.dot(module, facts.Default), part)))
		case "namespace_import":
			x.alias(part.First().Text(), module)
		case "named_imports":
			for specifier := range part.Children() {
				name := specifier.Field("name")
				x.alias(specifier.Field("alias").Or(name).Text(), x.as(facts.RoleImport, x.member(module, name)))
			}
		}
	}
}

func jsExport(x *extractor, n node) {
	source := n.Field("source")
	module := x.imports(unquote(source), n)
	switch clause := n.Child("export_clause"); {
	case clause.Exists():
		for specifier := range clause.Children() {
			name := specifier.Field("name")
			var target expr
			if source.Exists() {
				target = x.member(module, name)
			} else {
				target = x.use(name)
			}
			x.export(specifier.Field("alias").Or(name).Text(), x.as(facts.RoleImport, target))
		}
	case n.Child("namespace_export").Exists():
		x.export(n.Child("namespace_export").First().Text(), module)
	case source.Exists():
		x.export(facts.Wildcard, module)
	case n.Field("declaration").Exists():
		x.children(n)
	case n.Has("default") || n.Has("="):
		x.export(facts.Default, jsNamedValue(x, definition{node: n, text: facts.Default, exported: true}, n.Last()))
	}
}

// jsDefault exports a symbol as the default if its declaration says so.
func jsDefault(x *extractor, declaration node, symbol int32) {
	if parent := declaration.Parent(); parent.Kind() == "export_statement" && parent.Has("default") {
		x.declare(facts.Default, variable{value: x.symbolExpr(symbol), alias: true, exported: true, member: true, parent: -1})
	}
}

// jsMarkExported flags the symbols that are exported apart from their declarations.
func jsMarkExported(x *extractor) {
	names := map[string]bool{}
	mark := func(value expr) {
		if d := x.draft(value); d.op == facts.OpName {
			names[x.names[d.name].text] = true
		}
	}
	for _, v := range x.variables {
		if !v.exported {
			continue
		}
		mark(v.value)
		if d := x.draft(v.value); d.op == facts.OpRecord {
			for _, field := range x.operands(d) {
				mark(x.draft(field).x)
			}
		}
	}
	for i := range x.outline.Symbols {
		if s := &x.outline.Symbols[i]; s.Parent < 0 && names[s.Qualified] {
			s.Exported = true
		}
	}
}
