package c

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// This file reads the definitions of structs, unions, enums and classes.

// typeOf is Typed for a type that may have a body, where names are not those of types.
func typeOf(x *kit.Extractor, t kit.Node) kit.Expr {
	if t.Field("body").Exists() {
		return x.Instance(x.Visit(t))
	}
	return x.Typed(t)
}

// typeName is a type's tag, or else the name that a typedef gives it.
func typeName(n kit.Node) kit.Node {
	if name := n.Field("name"); name.Exists() || n.Parent().Kind() != "type_definition" {
		return name
	}
	for sibling := range n.Parent().Children() {
		if sibling != n && (sibling.Is("type_identifier", "primitive_type")) {
			return sibling
		}
	}
	return kit.Node{}
}

func (v Visitor) namedType(x *kit.Extractor, n kit.Node) kit.Expr {
	name, body := typeName(n), n.Field("body")
	if !body.Exists() {
		// A variable may have the name of its tag.
		if name.Kind() == "type_identifier" {
			return x.As(facts.RoleType, x.UseGlobal(name))
		}
		return x.Visit(name)
	}
	if !name.Exists() {
		return unnamedType(x, n)
	}
	def := v.Definition(x, n, name, facts.Struct)
	if n.Parent().Kind() == "type_definition" {
		def = v.Definition(x, n.Parent(), name, facts.Struct)
	}
	def.Body = body
	switch n.Kind() {
	case "enum_specifier":
		def.Kind = facts.Enum
	case "class_specifier":
		def.Kind = facts.Class
	}
	if v.Classes != nil {
		v.Classes.NameType(&def)
	}
	symbol := x.Enter(def)
	if v.Classes != nil {
		v.Classes.Entered(x, def)
	}
	for base := range n.Child("base_class_clause").Children() {
		x.Extends(x.Typed(base))
	}
	if symbol >= 0 && !n.Field("name").Exists() {
		x.Symbol(symbol).Signature += " " + name.Text()
	}
	if def.Kind != facts.Enum {
		fieldMacrosIn(x, symbol, body)
	}
	x.Visit(body)
	return x.Leave()
}

// typeHeldBy makes the fields of a struct that has no name the children of the symbol that is declared with it.
func typeHeldBy(x *kit.Extractor, symbol int32, t kit.Node, declaredType func() kit.Expr) (value kit.Expr) {
	if !t.Is("struct_specifier", "union_specifier") || typeName(t).Exists() {
		return declaredType()
	}
	x.Attribute(symbol, func() { value = declaredType() })
	return value
}

// unnamedType gives a tuple of the symbol that holds the type's fields, if there is one.
func unnamedType(x *kit.Extractor, n kit.Node) kit.Expr {
	holder, body := x.Frame().Innermost, n.Field("body")
	isAnonymousMember := n.Parent().Kind() == "field_declaration" && !n.Parent().Field("declarator").Exists()
	switch {
	case n.Kind() == "enum_specifier" || isAnonymousMember:
		return x.Children(body)
	case x.IsLocal() || holder == x.Frame().Symbol:
		x.Block(body)
		return kit.Unknown
	}
	x.Children(body)
	return x.Tuple(x.SymbolExpr(holder))
}
