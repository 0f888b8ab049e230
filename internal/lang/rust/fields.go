package rust

import (
	"strconv"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// fields visits named or numbered fields.
func fields(x *kit.Extractor, list kit.Node, field func(part kit.Node, name string, value kit.Expr)) {
	position := 0
	for part := range list.Children() {
		if part.Kind() == "field_declaration" {
			field(part, part.Field("name").Text(), x.Typed(part.Field("type")))
		} else if part.FieldName() == "type" {
			field(part, strconv.Itoa(position), x.Typed(part))
			position++
		}
	}
}

// structFields makes a symbol of each field that has a name.
func structFields(x *kit.Extractor, list kit.Node) {
	fields(x, list, func(part kit.Node, name string, value kit.Expr) {
		if part.Is("field_declaration") {
			x.DefineValue(definition(x, part, facts.Field), value)
		}
		x.BindName(name, value)
	})
}

// enum makes each variant a member: a function if it has numbered fields, else a value.
func enum(x *kit.Extractor, n kit.Node) {
	whole := definition(x, n, facts.Enum)
	x.Enter(whole)
	typeParameters(x, n)
	for variant := range n.Field("body").Children() {
		if !variant.Is("enum_variant") {
			continue
		}
		value, body := x.Self(), variant.Field("body")
		var parts []kit.Expr
		switch body.Kind() {
		case "ordered_field_declaration_list":
			fields(x, body, func(_ kit.Node, _ string, value kit.Expr) { parts = append(parts, value) })
			value = x.Function(value, 0, parts...)
		case "field_declaration_list":
			fields(x, body, func(_ kit.Node, name string, value kit.Expr) {
				parts = append(parts, x.Field(name, value))
			})
			value = x.All(x.Record(parts...), value)
		}
		d := definition(x, variant, facts.Variant)
		d.Exported, d.Body = whole.Exported, kit.Multiline(body)
		x.DefineValue(d, value)
		x.Visit(variant.Field("value"))
		x.Bind(d.Name, value)
	}
	x.Leave()
}

func structLiteral(x *kit.Extractor, n kit.Node) kit.Expr {
	t := x.Typed(n.Field("name"))
	for part := range n.Field("body").Children() {
		switch name := part.Field("field"); {
		case part.Is("shorthand_field_initializer"):
			shorthand(x, t, part.Last())
		case name.Is("field_identifier"):
			x.Write(x.Member(t, name), x.Visit(part.Field("value")))
		default:
			x.Visit(part)
		}
	}
	return t
}

// shorthand visits the "size" of "Shelf { size }".
func shorthand(x *kit.Extractor, owner kit.Expr, name kit.Node) {
	key, value := x.Member(owner, name), x.Visit(name)
	x.Shorthand(x.Write(key, value), value)
}

func assign(x *kit.Extractor, target kit.Node, value kit.Expr) {
	switch target.Kind() {
	case "tuple_expression", "array_expression":
		for part := range target.Children() {
			assign(x, part, kit.Unknown)
		}
	case "field_expression", "identifier", "scoped_identifier":
		x.Write(x.Visit(target), value)
	default:
		// What is behind a pointer or a subscript changes, and the field that leads there is only read.
		x.Visit(target)
	}
}
