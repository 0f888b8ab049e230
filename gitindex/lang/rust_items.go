package lang

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

func rustItem(x *extractor, n node) {
	switch n.Kind() {
	case "function_item", "function_signature_item":
		d := rustDefinition(x, n, x.functionOrMethod())
		d.declaration = !d.body.Exists()
		x.enter(d)
		rustFunction(x, n)
	case "struct_item", "union_item":
		d := rustDefinition(x, n, facts.Struct)
		body := d.body
		if body.Kind() != "field_declaration_list" {
			d.body = node{}
		}
		x.enter(d)
		rustTypeParameters(x, n)
		rustFields(x, body, x.bindName)
		x.leave()
	case "enum_item":
		rustEnum(x, n)
	case "trait_item":
		x.enter(rustDefinition(x, n, facts.Trait))
		rustTypeParameters(x, n)
		for _, bound := range rustTypes(x, n.Field("bounds")) {
			x.extends(x.instance(bound))
		}
		x.children(n.Field("body"))
		x.leave()
	case "impl_item":
		rustImpl(x, n)
	case "mod_item":
		rustMod(x, n)
	case "const_item", "static_item", "type_item", "associated_type":
		rustNamedValue(x, n)
	case "macro_definition":
		d := rustDefinition(x, n, facts.Macro)
		d.body = n.Token("{").Or(n.Token("("))
		d.exported = rustAttribute(n, "macro_export").Exists()
		symbol := x.enter(d)
		for rule := range n.Children() {
			rustTokens(x, rule.Field("right"))
		}
		x.leave()
		x.setValue(symbol, unknown)
	case "use_declaration":
		rustUse(x, n.Field("argument"), unknown, "")
	case "extern_crate_declaration":
		x.imports(n.Field("name").Text(), n)
		x.alias(n.Field("alias").Text(), x.global(n.Field("name").Text()))
	default:
		x.children(n)
	}
}

func rustDefinition(x *extractor, n node, kind facts.Kind) definition {
	d := definition{node: n, name: n.Field("name"), kind: kind, body: n.Field("body")}
	for before := n.Previous(); before.Kind() == "attribute_item"; before = before.Previous() {
		d.first = before
	}
	if d.first.Exists() && x.commentAbove(d.first.Start()).text == "" {
		d.doc = x.commentAbove(n.Start())
	}
	// A trait's methods are as visible as the trait.
	d.exported = n.Child("visibility_modifier").Exists() || x.enclosingKind() == facts.Trait ||
		n.Parent().Parent().Field("trait").Exists()
	return d
}

func rustAttribute(item node, name string) node {
	for before := item.Previous(); before.Kind() == "attribute_item"; before = before.Previous() {
		if before.First().First().Text() == name {
			return before.First()
		}
	}
	return node{}
}

// rustFunction visits the parts of a function that has been entered, and leaves it.
func rustFunction(x *extractor, n node) expr {
	rustTypeParameters(x, n)
	for parameter := range n.Field("parameters").Children() {
		switch parameter.Kind() {
		case "self_parameter", "attribute_item":
		case "parameter":
			value, pattern := x.typed(parameter.Field("type")), parameter.Field("pattern")
			if pattern.Kind() != "self" {
				x.param(node{}, value, required)
				rustPattern(x, pattern, value)
			}
		default:
			x.param(node{}, x.typed(parameter), required)
		}
	}
	x.result(x.typed(n.Field("return_type")))
	x.children(n.Field("body"))
	return x.leave()
}

func rustTypeParameters(x *extractor, n node) {
	var names []node
	bounds := map[string][]expr{}
	for parameter := range n.Field("type_parameters").Children() {
		if parameter.Kind() == "optional_type_parameter" {
			x.visit(parameter.Field("default_type"))
			parameter = parameter.Field("name")
		}
		if name := parameter.Field("left").Or(parameter.Field("name")).Or(parameter); name.Kind() != "lifetime" {
			names = append(names, name)
			bounds[name.Text()] = rustTypes(x, parameter.Field("bounds"))
		}
	}
	for predicate := range n.Child("where_clause").Children() {
		name := predicate.Field("left").Text()
		bounds[name] = append(bounds[name], rustTypes(x, predicate.Field("bounds"))...)
	}
	for position, name := range names {
		bound := unknown
		if all := bounds[name.Text()]; len(all) > 0 {
			bound = x.instance(x.all(all...))
		}
		x.typeParam(name, position, bound)
	}
}

// rustFields visits named or numbered fields.
func rustFields(x *extractor, list node, field func(name string, value expr)) {
	position := 0
	for part := range list.Children() {
		if part.Kind() == "field_declaration" {
			field(part.Field("name").Text(), x.typed(part.Field("type")))
		} else if part.FieldName() == "type" {
			field(strconv.Itoa(position), x.typed(part))
			position++
		}
	}
}

// rustEnum makes each variant a member: a function if it has numbered fields, else a value.
func rustEnum(x *extractor, n node) {
	x.enter(rustDefinition(x, n, facts.Enum))
	rustTypeParameters(x, n)
	for variant := range n.Field("body").Children() {
		value, body := x.self(), variant.Field("body")
		var parts []expr
		switch body.Kind() {
		case "ordered_field_declaration_list":
			rustFields(x, body, func(_ string, value expr) { parts = append(parts, value) })
			value = x.add(draft{op: facts.OpFunc, x: value}, parts...)
		case "field_declaration_list":
			rustFields(x, body, func(name string, value expr) { parts = append(parts, x.field(name, value)) })
			value = x.all(x.record(parts...), value)
		}
		x.visit(variant.Field("value"))
		x.bind(variant.Field("name"), value)
	}
	x.leave()
}

// rustImpl names the block after its type, so that a method is Type::method.
func rustImpl(x *extractor, n node) {
	d, subject := rustDefinition(x, n, facts.Impl), n.Field("type")
	d.name = subject
	for inner := subject; inner.Exists(); inner = inner.Field("type").Or(inner.Field("name")).Or(inner.Field("trait")) {
		d.name = inner
	}
	d.text = strings.Join(strings.Fields(d.name.Text()), " ")
	symbol := x.enter(d)
	rustTypeParameters(x, n)
	if owner := x.typed(subject); symbol >= 0 {
		x.outline.Symbols[symbol].Owner = facts.ExprID(max(owner, 0))
	}
	x.extends(x.typed(n.Field("trait")))
	x.children(d.body)
	x.leave()
}

func rustMod(x *extractor, n node) {
	d := rustDefinition(x, n, facts.Mod)
	d.declaration = !d.body.Exists()
	symbol := x.enter(d)
	x.children(d.body)
	x.leave()
	if d.declaration {
		x.setValue(symbol, x.imports(unquote(rustAttribute(n, "path").Field("value").Or(d.name)), n))
	}
}

func rustNamedValue(x *extractor, n node) {
	d := rustDefinition(x, n, facts.Const)
	d.body = multiline(n.Field("value"))
	if n.Has("type") {
		d.kind, d.declaration = facts.TypeAlias, n.Kind() == "associated_type"
	}
	symbol := x.define(d)
	x.enterValue(symbol)
	rustTypeParameters(x, n)
	x.setValue(symbol, x.typed(n.Field("type").Or(n.Field("bounds"))))
	x.visit(n.Field("value"))
	x.leave()
}

// rustUse reads one branch of a use declaration, below the path prefix, which is spelt written.
func rustUse(x *extractor, n node, prefix expr, written string) {
	switch n.Kind() {
	case "use_list":
		for item := range n.Children() {
			rustUse(x, item, prefix, written)
		}
	case "scoped_use_list":
		path := n.Field("path")
		rustUse(x, n.Field("list"), rustUsePath(x, path, prefix), written+path.Text()+"::")
	case "use_wildcard":
		x.imports(written+n.Text(), n)
		x.alias(facts.Wildcard, rustUsePath(x, n.First(), prefix))
	default:
		path := n
		if n.Kind() == "use_as_clause" {
			path = n.Field("path")
		}
		full := strings.TrimSuffix(written+path.Text(), "::self")
		x.imports(full, n)
		name := full[strings.LastIndex(full, ":")+1:]
		if alias := n.Field("alias"); alias.Exists() {
			name = alias.Text()
		}
		target := rustUsePath(x, path, prefix)
		x.alias(name, target)
		if x.local() && !words.StartsUpper(name) {
			// The first part of a path is looked up outside functions.
			x.declare(name, variable{value: target, alias: true, member: true, parent: x.frame().namespace})
		}
	}
}

func rustUsePath(x *extractor, path node, prefix expr) expr {
	var parts []node
	for ; path.Kind() == "scoped_identifier"; path = path.Field("path") {
		parts = append(parts, path.Field("name"))
	}
	if path.Exists() {
		parts = append(parts, path)
	}
	for _, part := range slices.Backward(parts) {
		switch {
		case prefix == unknown && part.Kind() == "identifier":
			prefix = x.as(facts.RoleImport, x.useGlobal(part))
		case prefix == unknown:
			prefix = rustPathHead(x, part)
		case part.Kind() == "super":
			prefix = x.dot(prefix, "super")
		case part.Kind() != "self":
			prefix = x.as(facts.RoleImport, x.member(prefix, part))
		}
	}
	return prefix
}
