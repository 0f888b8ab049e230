package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func java() *language {
	return &language{name: "java", grammar: syntax.Java, visit: visitJava, implicitSelf: true, overloads: true}
}

func visitJava(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		return x.use(n)
	case "type_identifier":
		if n.Text() == "var" {
			return unknown
		}
		return x.as(facts.RoleType, x.use(n))
	case "scoped_type_identifier", "scoped_identifier":
		return x.as(facts.RoleType, x.member(x.visit(n.First()), n.Last()))
	case "field_access":
		if n.Field("field").Kind() == "this" {
			return x.typed(n.First())
		}
		return x.member(x.visit(n.First()), n.Field("field"))
	case "method_invocation":
		if object := n.Field("object"); object.Exists() {
			return x.call(x.member(x.visit(object), n.Field("name")), n.Field("arguments"))
		}
		return x.call(x.useGlobal(n.Field("name")), n.Field("arguments"))
	case "method_reference":
		if receiver := x.visit(n.First()); n.Has("new") {
			x.callAny(receiver)
		} else {
			x.callAny(x.member(receiver, n.Last()))
		}
		return unknown
	case "object_creation_expression":
		return javaNew(x, n)
	case "explicit_constructor_invocation":
		keyword := n.Field("constructor")
		return x.call(x.refer(x.dot(x.visit(keyword), facts.ConstructorName), keyword), n.Field("arguments"))
	case "this":
		return x.self()
	case "super":
		return x.super()
	case "null_literal":
		return null
	case "parenthesized_expression", "annotated_type", "wildcard", "assignment_expression":
		return x.last(n)
	case "class_literal":
		return x.instance(x.apply(x.global("Class"), x.typed(n.First())))
	case "binary_expression":
		left, right := x.visit(n.Field("left")), x.visit(n.Field("right"))
		if n.Field("operator").Text() == "+" && (javaIsString(x, left) || javaIsString(x, right)) {
			return x.builtin("String")
		}
		return unknown
	case "cast_expression":
		x.visit(n.Field("value"))
		return x.typed(n.Field("type"))
	case "ternary_expression":
		x.visit(n.Field("condition"))
		return x.union(x.visit(n.Field("consequence")), x.visit(n.Field("alternative")))
	case "array_access":
		x.visit(n.Field("index"))
		return x.index(x.visit(n.Field("array")))
	case "array_type", "array_creation_expression":
		x.childrenExcept(n, n.First())
		return x.listOf(x.typed(n.First()))
	case "generic_type":
		return x.apply(x.visit(n.First()), x.values(n.Child("type_arguments"))...)
	case "lambda_expression":
		return javaLambda(x, n)
	}
	if name := javaBuiltin(n); name != "" {
		return x.builtin(name)
	}
	return javaStatement(x, n)
}

func javaIsString(x *extractor, value expr) bool {
	d := x.draft(value)
	return d.op == facts.OpBuiltin && x.names[d.name].text == "String"
}

func javaBuiltin(n node) string {
	switch n.Kind() {
	case "integral_type", "floating_point_type", "boolean_type", "void_type":
		return n.Text()
	case "string_literal":
		return "String"
	case "true", "false":
		return "boolean"
	case "character_literal":
		return "char"
	case "decimal_floating_point_literal":
		return "double"
	case "decimal_integer_literal", "hex_integer_literal":
		if strings.HasSuffix(strings.ToUpper(n.Text()), "L") {
			return "long"
		}
		return "int"
	}
	return ""
}

func javaStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "block", "for_statement", "switch_block", "catch_clause", "try_with_resources_statement":
		x.block(n)
	case "local_variable_declaration", "field_declaration", "constant_declaration":
		javaVariables(x, n)
	case "enhanced_for_statement":
		value := known(x.typed(n.Field("type")), x.element(x.visit(n.Field("value"))))
		x.open()
		x.bind(n.Field("name"), value)
		x.visit(n.Field("body"))
		x.close()
	case "resource":
		x.bind(n.Field("name"), known(x.typed(n.Field("type")), x.visit(n.Field("value").Or(n.Last()))))
	case "catch_formal_parameter":
		x.bind(n.Field("name"), x.instance(x.union(x.values(n.Child("catch_type"))...)))
	case "instanceof_expression":
		x.visit(n.Field("left"))
		x.visit(n.Field("pattern"))
		x.bind(n.Field("name"), x.typed(n.Field("right")))
	case "type_pattern", "record_pattern_component":
		x.bind(n.Last(), x.typed(n.First()))
	case "annotation", "marker_annotation":
		x.typed(n.Field("name"))
		x.children(n.Field("arguments"))
	case "element_value_pair", "labeled_statement":
		x.visit(n.Last())
	case "break_statement", "continue_statement", "module_declaration":
	case "package_declaration":
		x.outline.Package = n.Last().Text()
	case "import_declaration":
		javaImport(x, n)
	case "class_declaration":
		javaType(x, n, facts.Class)
	case "interface_declaration", "annotation_type_declaration":
		javaType(x, n, facts.Interface)
	case "enum_declaration":
		javaType(x, n, facts.Enum)
	case "record_declaration":
		javaType(x, n, facts.Record)
	case "method_declaration", "annotation_type_element_declaration":
		javaMethod(x, n, facts.Method)
	case "constructor_declaration", "compact_constructor_declaration":
		javaMethod(x, n, facts.Constructor)
	case "enum_constant":
		javaEnumConstant(x, n)
	default:
		x.children(n)
	}
	return unknown
}

func javaImport(x *extractor, n node) {
	name := n.First()
	parts := strings.Split(name.Text(), ".")
	target := x.as(facts.RoleImport, x.refer(x.path(parts...), name))
	if n.Child("asterisk").Exists() {
		x.imports(name.Text()+".*", n)
		x.alias(facts.Wildcard, target)
		return
	}
	if n.Has("static") {
		x.as(facts.RoleImport, x.refer(x.draft(target).x, name))
	}
	x.imports(name.Text(), n)
	x.alias(parts[len(parts)-1], target)
}

func javaDefinition(x *extractor, n node, kind facts.Kind) definition {
	modifiers := n.Child("modifiers")
	d := definition{node: n, name: n.Field("name"), kind: kind, body: n.Field("body")}
	d.exported = modifiers.Has("public") || modifiers.Has("protected") ||
		x.enclosingKind() == facts.Interface && !modifiers.Has("private")
	for part := range modifiers.Tokens() {
		if part.Kind() == "" {
			d.header = part
			return d
		}
	}
	d.header = firstTokenExcept(n, "modifiers")
	return d
}

func javaType(x *extractor, n node, kind facts.Kind) {
	x.enter(javaDefinition(x, n, kind))
	javaTypeParameters(x, n)
	x.visit(n.Child("modifiers"))
	x.extends(x.typed(n.Field("superclass").Last()))
	for super := range n.Field("interfaces").Or(n.Child("extends_interfaces")).Last().Children() {
		x.extends(x.typed(super))
	}
	x.visit(n.Field("permits"))
	for component := range n.Field("parameters").Children() {
		// A component is both a field and the method that reads it.
		value := x.typed(component.Field("type"))
		x.bind(component.Field("name"), x.all(value, x.add(draft{op: facts.OpFunc, x: value})))
	}
	x.children(n.Field("body"))
	x.leave()
}

func javaTypeParameters(x *extractor, n node) {
	position := 0
	for parameter := range n.Field("type_parameters").Children() {
		bound := unknown
		if bounds := x.values(parameter.Child("type_bound")); len(bounds) > 0 {
			bound = x.instance(x.all(bounds...))
		}
		x.typeParam(parameter.Child("type_identifier"), position, bound)
		position++
	}
}

func javaMethod(x *extractor, n node, kind facts.Kind) {
	d := javaDefinition(x, n, kind)
	d.declaration = !d.body.Exists()
	symbol := x.enter(d)
	javaTypeParameters(x, n)
	x.visit(n.Child("modifiers"))
	x.result(x.typed(n.Field("type")))
	javaParameters(x, n.Field("parameters"), unknown)
	x.visit(n.Child("throws"))
	x.children(d.body)
	x.leave()
	if n.Kind() == "compact_constructor_declaration" {
		x.setValue(symbol, unknown)
	}
}

func javaParameters(x *extractor, list node, hint expr) {
	for parameter := range list.Children() {
		x.visit(parameter.Child("modifiers"))
		inferred := x.paramOf(hint, len(x.frame().params))
		switch parameter.Kind() {
		case "identifier":
			x.param(parameter, inferred, required)
		case "formal_parameter":
			x.param(parameter.Field("name"), known(javaDeclared(x, x.typed(parameter.Field("type")), parameter), inferred), required)
		case "spread_parameter":
			x.param(parameter.Last().Field("name"), x.typed(parameter.Last().Previous()), variadic)
		}
	}
}

// javaDeclared allows for brackets after a variable's name.
func javaDeclared(x *extractor, value expr, declarator node) expr {
	if declarator.Field("dimensions").Exists() {
		return x.listOf(value)
	}
	return value
}

func javaLambda(x *extractor, n node) expr {
	hint, parameters := x.expected(n), n.Field("parameters")
	x.enterFunc()
	if parameters.Kind() == "identifier" {
		x.param(parameters, x.paramOf(hint, 0), required)
	}
	javaParameters(x, parameters, hint)
	x.visit(n.Field("body"))
	return x.leave()
}

func javaVariables(x *extractor, n node) {
	modifiers := n.Child("modifiers")
	isConstant := n.Kind() == "constant_declaration" || modifiers.Has("static") && modifiers.Has("final")
	x.visit(modifiers)
	declared := x.typed(n.Field("type"))
	for declarator := range n.Children() {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		name, value := declarator.Field("name"), declarator.Field("value")
		if !isConstant {
			x.bind(name, known(javaDeclared(x, declared, declarator), x.visitAs(value, declared)))
			continue
		}
		d := javaDefinition(x, n, facts.Const)
		d.name, d.body = name, multiline(value)
		symbol := x.define(d)
		x.setValue(symbol, javaDeclared(x, declared, declarator))
		x.attribute(symbol, func() { x.visitAs(value, declared) })
	}
}

func javaEnumConstant(x *extractor, n node) {
	d := javaDefinition(x, n, facts.Const)
	d.exported = true
	symbol := x.define(d)
	x.setValue(symbol, x.self())
	x.attribute(symbol, func() {
		x.call(x.refer(x.dot(x.self(), facts.ConstructorName), n.Field("arguments")), n.Field("arguments"))
		javaAnonymousClass(x, n, d.body, n.Parent().Parent().Field("name").Text(), x.self())
	})
}

func javaNew(x *extractor, n node) expr {
	t := n.Field("type")
	if n.First() != t {
		x.visit(n.First())
	}
	class := x.visit(t)
	x.call(class, n.Field("arguments"))
	name, _, _ := strings.Cut(t.Text(), "<")
	javaAnonymousClass(x, n, n.Child("class_body"), name, x.instance(class))
	return x.instance(class)
}

// javaAnonymousClass lists a class without a name as "new Super", so that it counts among implementations.
func javaAnonymousClass(x *extractor, n, body node, superName string, super expr) {
	if !body.Exists() {
		return
	}
	x.enter(definition{node: n, text: "new " + superName, kind: facts.Class, body: body})
	x.extends(super)
	x.children(body)
	x.leave()
}
