package zig

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// field visits a field of a struct or a union, or a value of an enum.
func field(x *kit.Extractor, n kit.Node) {
	given := n.Token("=").Next()
	d := kit.Definition{Node: n, Name: n.Field("name"), Kind: facts.Field, Exported: true, Body: kit.Multiline(given)}
	symbol := int32(-1)
	if n.Parent().Is("enum_declaration") {
		d.Kind = facts.Variant
	}
	if d.Name.Text() != "_" {
		symbol = x.Define(d)
	}
	value := x.Typed(n.Field("type"))
	x.SetValue(symbol, value)
	x.Bind(d.Name, value)
	x.VisitAs(given, value)
}

// initializers visits the braces of a literal of the type t.
func initializers(x *kit.Extractor, list kit.Node, t kit.Expr) kit.Expr {
	for item := range list.Children() {
		left := item.Field("left")
		if !item.Is("assignment_expression") || left.Field("object").Exists() {
			x.VisitAs(item, x.Element(t))
			continue
		}
		member := x.Member(t, left.Field("member"))
		x.Write(member, x.VisitAs(item.Field("right"), member))
	}
	return t
}

func assign(x *kit.Extractor, n kit.Node) {
	first, last := n.First(), n.Last()
	if n.Count() != 2 || first.Is("dereference_expression") {
		x.Children(n)
		return
	}
	target := x.Visit(first)
	x.Write(target, x.VisitAs(last, target))
}
