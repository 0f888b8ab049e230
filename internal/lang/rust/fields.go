package rust

import (
	"strconv"

	"codetree/internal/base/words"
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

// structFields makes a symbol of each field.
func structFields(x *kit.Extractor, list kit.Node) {
	fields(x, list, func(part kit.Node, name string, value kit.Expr) {
		d := kit.Definition{Node: part, Text: name, Kind: facts.Field}
		if part.Is("field_declaration") {
			d = definition(x, part, facts.Field)
		} else if visibility := part.Previous(); visibility.Is("visibility_modifier") {
			d.First, d.Header, d.Exported = visibility, visibility, true
		}
		x.DefineValue(d, value)
		x.BindName(name, value)
	})
}

// mayBeTupleStruct reports whether a path ends in a capital name that is not spelled as an enum's variant.
func mayBeTupleStruct(n kit.Node) bool {
	name, outer := n.Field("name").Or(n), n.Field("path")
	isVariant := words.StartsUpper(outer.Field("name").Or(outer).Text()) || name.Text() == "Err"
	return name.Is("identifier") && words.StartsUpper(name.Text()) && !isVariant
}

// numbered records that the code at n stands for a numbered field of owner.
func numbered(x *kit.Extractor, owner kit.Expr, position int, n kit.Node) kit.Expr {
	return x.ReferAt(x.Dot(owner, strconv.Itoa(position)), n.Start(), x.Frame().Innermost)
}

// fillNumbered records the writes of "Meters(3)".
func fillNumbered(x *kit.Extractor, owner kit.Expr, arguments kit.Node) {
	position := 0
	for argument := range arguments.Children() {
		x.Write(numbered(x, owner, position, argument), kit.Unknown)
		position++
	}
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
		d := definition(x, variant, facts.Variant)
		d.Exported, d.Body = whole.Exported, kit.Multiline(variant.Field("body"))
		symbol := x.DefineValue(d, kit.Unknown)
		value := kit.Unknown
		x.Attribute(symbol, func() { value = variantValue(x, variant.Field("body"), d) })
		x.SetValue(symbol, value)
		x.Visit(variant.Field("value"))
		x.Bind(d.Name, value)
	}
	x.Leave()
}

// variantValue visits a variant's fields, and makes a symbol of each that has a name.
func variantValue(x *kit.Extractor, body kit.Node, variant kit.Definition) kit.Expr {
	var parts []kit.Expr
	fields(x, body, func(part kit.Node, name string, value kit.Expr) {
		if part.Is("field_declaration") {
			d := definition(x, part, facts.Field)
			d.Owner, d.Exported = variant.Name.Text(), variant.Exported
			value = x.Field(name, x.SymbolExpr(x.DefineValue(d, value)))
		}
		parts = append(parts, value)
	})
	switch body.Kind() {
	case "ordered_field_declaration_list":
		return x.Function(x.Self(), 0, parts...)
	case "field_declaration_list":
		return x.All(x.Instance(x.Record(parts...)), x.Self())
	}
	return x.Self()
}

func structLiteral(x *kit.Extractor, n kit.Node) kit.Expr {
	t := x.Typed(n.Field("name"))
	for part := range n.Field("body").Children() {
		switch name := part.Field("field"); {
		case part.Is("shorthand_field_initializer"):
			shorthand(x, t, part.Last())
		case name.Is("field_identifier"):
			field := x.Member(t, name)
			x.Write(field, x.VisitAs(part.Field("value"), field))
		case part.Is("base_field_initializer"):
			lastAs(x, part, t)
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

func assignment(x *kit.Extractor, n kit.Node) {
	left, right := n.Field("left"), n.Field("right")
	if !left.Is("field_expression", "identifier") {
		assign(x, left, x.Visit(right))
		return
	}
	target := x.Visit(left)
	value := x.VisitAs(right, target)
	x.Write(target, value)
	if left.Kind() == "identifier" && n.Kind() == "assignment_expression" {
		x.Gather(left.Text(), value)
	}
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
