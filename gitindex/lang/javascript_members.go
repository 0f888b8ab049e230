package lang

import "codetree/internal/code/facts"

// jsObject lists the functions of an object as symbols, unless they are mere options of some call.
func jsObject(x *extractor, n node) expr {
	hint := x.expected(n)
	holder := n.Parent().Kind()
	named := holder != "arguments" && holder != "array" && holder != "jsx_expression" && (holder != "pair" || !x.local())
	var fields, spread []expr
	for part := range n.Children() {
		key, value := part.Field("key").Or(part.Field("name")).Or(part), part.Field("value")
		var field expr
		switch part.Kind() {
		case "method_definition":
			field = jsMethod(x, part, x.dot(hint, key.Text()))
		case "pair":
			field = jsPair(x, part, named && key.Kind() != "computed_property_name" && jsIsFunction(value), hint)
		case "spread_element":
			spread = append(spread, x.last(part))
			continue
		default:
			field = x.visit(part)
		}
		if op := x.draft(field).op; op != facts.OpBuiltin {
			fields = append(fields, x.field(unquote(key), field))
		}
	}
	return x.all(append([]expr{x.record(fields...)}, spread...)...)
}

func jsPair(x *extractor, pair node, isMethod bool, object expr) expr {
	key, value := pair.Field("key"), pair.Field("value")
	x.visit(key)
	hint := unknown
	if object != unknown && value.First().Exists() {
		hint = x.dot(object, unquote(key))
	}
	if !isMethod {
		return x.visitAs(value, hint)
	}
	symbol := x.enter(definition{node: pair, name: key, text: unquote(key), kind: facts.Method, body: value.Field("body")})
	jsFunction(x, value, hint)
	return x.symbolExpr(symbol)
}

func jsClass(x *extractor, n node, d definition) expr {
	d.kind, d.body = facts.Class, n.Field("body")
	symbol := x.enter(d)
	if symbol < 0 {
		x.frame().class = -1
	}
	jsDefault(x, n, symbol)
	tsTypeParameters(x, n)
	jsDecorators(x, n)
	for clause := range n.Child("class_heritage").Children() {
		switch clause.Kind() {
		case "extends_clause":
			super := x.as(facts.RoleType, x.visit(clause.Field("value")))
			x.extends(x.instance(x.apply(super, x.values(clause.Field("type_arguments"))...)))
		case "implements_clause":
			for t := range clause.Children() {
				x.extends(x.typed(t))
			}
		default:
			x.extends(x.instance(x.as(facts.RoleType, x.visit(clause))))
		}
	}
	jsMembers(x, d.body)
	x.leave()
	return x.symbolExpr(symbol)
}

func jsDecorators(x *extractor, n node) {
	for part := range n.Children() {
		if part.Kind() == "decorator" {
			x.visit(part)
		}
	}
}

// jsMembers visits the body of a class or an interface.
func jsMembers(x *extractor, body node) {
	for member := range body.Children() {
		switch member.Kind() {
		case "method_definition", "method_signature", "abstract_method_signature":
			jsMethod(x, member, unknown)
		case "field_definition", "public_field_definition", "property_signature":
			jsField(x, member)
		case "call_signature", "construct_signature":
			x.enterFunc()
			x.bindName(facts.CallSignature, jsFunction(x, member, unknown))
		default:
			x.visit(member)
		}
	}
}

func jsMember(n node) definition {
	d := definition{node: n, name: n.Field("name").Or(n.Field("property")), kind: facts.Method, header: firstTokenExcept(n, "decorator")}
	for before := n.Previous(); before.Kind() == "decorator"; before = before.Previous() {
		d.first = before
	}
	if d.name.Kind() == "string" {
		d.text = unquote(d.name)
	}
	d.exported = n.Parent().Kind() != "object" && d.name.Kind() != "private_property_identifier" &&
		n.Child("accessibility_modifier").Text() != "private"
	return d
}

func jsMethod(x *extractor, n node, hint expr) expr {
	d := jsMember(n)
	d.body = n.Field("body")
	d.declaration = !d.body.Exists()
	symbol := x.enter(d)
	jsDecorators(x, n)
	x.visit(d.name)
	function := jsFunction(x, n, hint)
	for keyword := range n.Tokens() {
		switch {
		case keyword == d.name:
			return x.symbolExpr(symbol)
		case keyword.Text() == "get":
			x.setValue(symbol, x.draft(function).x)
		case keyword.Text() == "set":
			x.setValue(symbol, x.builtin(facts.Null))
		}
	}
	return x.symbolExpr(symbol)
}

func jsField(x *extractor, n node) {
	d, annotation, value := jsMember(n), n.Field("type"), n.Field("value")
	jsDecorators(x, n)
	declared := x.typed(annotation)
	if _, ok := jsDefineValue(x, d, value, declared); ok {
		return
	}
	if given := x.visitAs(value, declared); annotation.Exists() {
		x.declareField(unquote(d.name), declared)
	} else if value.Exists() {
		x.bindField(unquote(d.name), given)
	}
}
