package csharp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func property(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, facts.Property)
	d.Name, d.Body = d.Name.Or(n.Token("this")), n.Field("accessors").Or(n.Field("value"))
	if n.Kind() == "event_declaration" {
		d.Kind = facts.Event
	}
	symbol := x.Define(d)
	x.EnterValue(symbol)
	x.EnterFunc()
	extend(x, n, symbol)
	annotations(x, n)
	value := x.Typed(n.Field("type"))
	x.SetValue(symbol, value)
	parameters(x, n.Field("parameters"), kit.Unknown)
	x.BindName("value", value)
	x.BindName("field", value)
	x.Visit(n.Field("accessors"))
	x.VisitAs(n.Field("value"), value)
	x.Leave()
	x.Leave()
}

// variables declares locals and fields. All but locals are symbols.
func variables(x *kit.Extractor, n kit.Node) {
	declared, statement := x.Typed(n.Field("type")), n.Parent()
	for variable := range n.Children() {
		if variable.Kind() != "variable_declarator" {
			continue
		}
		name, symbol := variable.Field("name"), int32(-1)
		event := statement.Is("event_field_declaration")
		if event || statement.Is("field_declaration") && statement.Has("const") {
			d := definition(x, statement, facts.Const)
			d.Name = name
			if event {
				d.Kind = facts.Event
			}
			symbol = x.Define(d)
		} else if statement.Is("field_declaration") {
			d := definition(x, statement, facts.Field)
			d.Name, d.Body = name, kit.Multiline(variable.Token("=").Next())
			symbol = x.Define(d)
		}
		given := x.Initializer(symbol, variable.Token("=").Next(), declared)
		value := kit.Known(declared, given)
		x.SetValue(symbol, value)
		x.StoreIn(x.SymbolExpr(symbol), given)
		if symbol < 0 || x.Symbol(symbol).Kind == facts.Field {
			x.Bind(name, value)
		}
		for part := range variable.Child("tuple_pattern").Children() {
			x.Bind(part, kit.Unknown)
		}
	}
}

// isExtensionBlock is true of what repair has made a class of.
func isExtensionBlock(n kit.Node) bool {
	return n.Is("class_declaration") && strings.HasPrefix(n.Text(), "extension")
}

// extend makes a member of an extension block, which has been entered, one of the block's receiver, as if it
// had a first parameter marked this.
func extend(x *kit.Extractor, member kit.Node, symbol int32) {
	block := member.Parent().Parent()
	if !isExtensionBlock(block) || symbol < 0 {
		return
	}
	annotations(x, block)
	if receiver := block.Child("parameter_list").First(); receiver.Exists() {
		value := x.Typed(receiver.Field("type"))
		x.Param(receiver.Field("name"), value, kit.Required)
		x.Symbol(symbol).Owner = facts.ExprID(max(value, 0))
	}
}

func assign(x *kit.Extractor, target kit.Node, value kit.Expr) {
	if !target.Is("tuple_expression") {
		x.Write(x.Visit(target), value)
		return
	}
	for part := range target.Children() {
		assign(x, part.Last(), kit.Unknown)
	}
}

// visitOperator visits a unary expression, and gives its operand.
func visitOperator(x *kit.Extractor, n kit.Node) kit.Expr {
	operand := x.Last(n)
	if n.Has("++") || n.Has("--") {
		x.Write(operand, kit.Unknown)
	}
	return operand
}

// visitWith visits "old with { Size = 2 }".
func visitWith(x *kit.Extractor, n kit.Node) kit.Expr {
	value := visitReceiver(x, kit.FirstTokenExcept(n))
	for part := range n.Children() {
		if part.Is("with_initializer") {
			x.Write(x.Member(value, part.First()), x.Visit(part.Last()))
		}
	}
	return value
}

// visitProperties visits a pattern such as "Bed { depth: 2 } bed".
func visitProperties(x *kit.Extractor, n kit.Node) {
	t, clause := x.Typed(n.Field("type")), n.Child("property_pattern_clause")
	for part := range clause.Children() {
		if part.First().Is("identifier") && part.Has(":") {
			x.Member(t, part.First())
			part = part.Last()
		}
		x.Visit(part)
	}
	x.ChildrenExcept(n, n.Field("type"), clause, n.Field("name"))
	x.Bind(n.Field("name"), t)
}
