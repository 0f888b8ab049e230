package lang

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func typescript(declarations bool) *language {
	plain := language{name: "typescript", grammar: syntax.TypeScript, visit: visitJS, declarations: declarations}
	repaired := plain
	repaired.blank = repairTypeScript
	plain.retry = &repaired
	return &plain
}

func tsx() *language {
	l := typescript(false)
	l.grammar, l.retry.grammar = syntax.TSX, syntax.TSX
	return l
}

// visitTypeScript handles what TypeScript adds to JavaScript.
func visitTypeScript(x *extractor, n node) expr {
	switch n.Kind() {
	case "type_identifier":
		return x.as(facts.RoleType, x.use(n))
	case "nested_type_identifier":
		return x.as(facts.RoleType, x.member(x.visit(n.First()), n.Last()))
	case "type_annotation", "parenthesized_type", "readonly_type", "optional_type", "constraint", "default_type", "literal_type":
		return x.last(n)
	case "predefined_type":
		return tsPredefined(x, n.Text())
	case "this_type":
		return x.self()
	case "generic_type":
		return tsGeneric(x, n)
	case "array_type":
		return x.listOf(x.last(n))
	case "tuple_type":
		return x.tuple(x.values(n)...)
	case "required_parameter", "optional_parameter":
		return x.visit(n.Field("type"))
	case "rest_type":
		return x.element(x.last(n))
	case "union_type":
		return x.union(x.values(n)...)
	case "intersection_type":
		return x.all(x.values(n)...)
	case "function_type", "constructor_type":
		x.enterFunc()
		return jsFunction(x, n, unknown)
	case "object_type":
		return tsObjectType(x, n)
	case "type_query":
		return x.wrap(facts.OpValueOf, x.last(n))
	case "lookup_type":
		object, key := x.instance(x.visit(n.First())), n.Last()
		x.visit(key)
		if key.First().Kind() == "string" {
			return x.wrap(facts.OpValueOf, x.dot(object, unquote(key)))
		}
		return x.index(object)
	case "conditional_type":
		x.open()
		x.visit(n.Field("left"))
		x.visit(n.Field("right"))
		value := x.union(x.visit(n.Field("consequence")), x.visit(n.Field("alternative")))
		x.close()
		return value
	case "infer_type", "mapped_type_clause":
		x.childrenExcept(n, n.First())
		x.bind(n.First(), unknown)
	case "index_signature":
		x.open()
		x.visit(n.Child("mapped_type_clause"))
		value := x.visit(n.Field("type"))
		x.close()
		return value
	case "type_predicate", "asserts":
		x.visit(n.Field("type").Or(n.Child("type_predicate")))
	case "as_expression", "satisfies_expression":
		return tsAssertion(x, n)
	case "type_assertion":
		t := x.instance(x.last(n.First()))
		x.visit(n.Last())
		return t
	case "instantiation_expression":
		x.children(n.Field("type_arguments"))
		return x.visit(n.First())
	default:
		tsDeclaration(x, n)
	}
	return unknown
}

func tsDeclaration(x *extractor, n node) {
	switch n.Kind() {
	case "interface_declaration":
		jsDefault(x, n, x.enter(jsDefinition(n, facts.Interface)))
		tsTypeParameters(x, n)
		for super := range n.Child("extends_type_clause").Children() {
			x.extends(x.typed(super))
		}
		jsMembers(x, n.Field("body"))
		x.leave()
	case "type_alias_declaration":
		d := jsDefinition(n, facts.TypeAlias)
		d.body = multiline(n.Field("value"))
		symbol := x.enter(d)
		tsTypeParameters(x, n)
		x.setValue(symbol, x.typed(n.Field("value")))
		x.leave()
	case "enum_declaration":
		x.enter(jsDefinition(n, facts.Enum))
		x.children(n.Field("body"))
		x.leave()
	case "internal_module", "module":
		d := jsDefinition(n, facts.Namespace)
		d.text = unquote(d.name)
		x.enter(d)
		x.children(d.body)
		x.leave()
	case "ambient_declaration":
		// The names in "declare global { }" belong to the file, not to a block.
		x.children(n.Child("statement_block").Or(n))
	case "import_alias":
		x.alias(n.First().Text(), x.visit(n.Last()))
	default:
		x.children(n)
	}
}

func tsPredefined(x *extractor, name string) expr {
	switch name {
	case "any", "unknown", "object":
		return unknown
	case "void", "never":
		return x.builtin(facts.Null)
	}
	return x.builtin("literal")
}

func tsAssertion(x *extractor, n node) expr {
	hint, annotation := x.expected(n), n.First().Next()
	t := x.typed(annotation)
	value := x.visitAs(n.First(), known(t, hint))
	if n.Kind() == "as_expression" && annotation.Exists() {
		return t
	}
	return value
}

// tsGeneric knows the built-in generics that compute a type from another.
func tsGeneric(x *extractor, n node) expr {
	name := n.Field("name")
	generic, arguments := x.visit(name), x.values(n.Field("type_arguments"))
	if len(arguments) == 0 {
		return generic
	}
	switch name.Text() {
	case "Partial", "Required", "Readonly", "NonNullable", "Omit", "Pick", "Exclude", "Extract":
		return arguments[0]
	case "Array", "ReadonlyArray":
		return x.listOf(arguments[0])
	case "Record":
		return x.mapOf(arguments[0], arguments[len(arguments)-1])
	case "ReturnType", "InstanceType":
		return x.wrap(facts.OpCall, arguments[0])
	case "Awaited":
		return x.unwrap(arguments[0])
	}
	return x.apply(generic, arguments...)
}

func tsObjectType(x *extractor, n node) expr {
	var fields, others []expr
	for member := range n.Children() {
		name := unquote(member.Field("name"))
		switch member.Kind() {
		case "property_signature":
			fields = append(fields, x.field(name, x.visit(member.Field("type"))))
		case "method_signature":
			x.enterFunc()
			fields = append(fields, x.field(name, jsFunction(x, member, unknown)))
		case "call_signature", "construct_signature":
			x.enterFunc()
			others = append(others, jsFunction(x, member, unknown))
		default:
			others = append(others, x.mapOf(unknown, x.visit(member)))
		}
	}
	if len(fields) > 0 || len(others) == 0 {
		others = append([]expr{x.record(fields...)}, others...)
	}
	return x.all(others...)
}

func tsTypeParameters(x *extractor, n node) {
	position := 0
	for parameter := range n.Field("type_parameters").Children() {
		bound, fallback := x.typed(parameter.Field("constraint")), x.typed(parameter.Field("value"))
		x.typeParam(parameter.Field("name"), position, known(bound, fallback))
		position++
	}
}
