package javascript

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// visitObject lists the functions of an object as symbols, unless they are mere options of some call.
func visitObject(x *kit.Extractor, n kit.Node) kit.Expr {
	hint := x.Expected(n)
	holder := n.Parent()
	named := !holder.Is("jsx_expression") && (!holder.Is("pair", "arguments") || !x.IsLocal())
	var fields, spread []kit.Expr
	var methods []int32
	for part := range n.Children() {
		key, value := part.Field("key").Or(part.Field("name")).Or(part), part.Field("value")
		var field kit.Expr
		next := int32(len(x.Outline.Symbols))
		switch part.Kind() {
		case "method_definition":
			field = Method(x, part, x.Dot(hint, key.Text()))
		case "pair":
			field = visitPair(x, part, named && key.Kind() != "computed_property_name" && isFunction(value), hint)
		case "spread_element":
			spread = append(spread, x.Last(part))
			continue
		default:
			field = x.Visit(part)
		}
		if x.Op(field) == facts.OpSymbol && int(next) < len(x.Outline.Symbols) && x.Symbol(next).Kind == facts.Method {
			methods = append(methods, next)
		}
		if x.Op(field) != facts.OpBuiltin {
			fields = append(fields, x.Field(kit.Unquote(key), field))
		}
	}
	noteObject(x, methods, fields, hint, len(spread) > 0)
	return x.All(append([]kit.Expr{x.Record(fields...)}, spread...)...)
}

// objectBinding is what a method of an object literal calls the type that is expected of that object, together with
// the names of all its members. Those tell which calls can reach the method.
const objectBinding = "(object)"

func noteObject(x *kit.Extractor, methods []int32, fields []kit.Expr, expected kit.Expr, isOpen bool) {
	if len(methods) == 0 {
		return
	}
	members := kit.Unknown
	if !isOpen {
		var names []kit.Expr
		for _, field := range fields {
			names = append(names, x.Field(x.NameOf(field), kit.Unknown))
		}
		members = x.Record(names...)
	}
	description := x.Tuple(expected, members)
	for _, method := range methods {
		x.Declare(objectBinding, kit.Variable{Value: description, Member: true, Parent: method})
	}
}

func visitPair(x *kit.Extractor, pair kit.Node, isMethod bool, object kit.Expr) kit.Expr {
	key, value := pair.Field("key"), pair.Field("value")
	x.Visit(key)
	hint := kit.Unknown
	if object != kit.Unknown && value.First().Exists() {
		hint = x.Dot(object, kit.Unquote(key))
	}
	if !isMethod {
		return x.VisitAs(value, hint)
	}
	symbol := x.Enter(kit.Definition{
		Node: pair, Name: key, Text: kit.Unquote(key), Kind: facts.Method, Body: value.Field("body"),
	})
	Function(x, value, hint)
	return x.SymbolExpr(symbol)
}

func visitClass(x *kit.Extractor, n kit.Node, d kit.Definition) kit.Expr {
	d.Kind, d.Body = facts.Class, n.Field("body")
	symbol := x.Enter(d)
	if symbol < 0 {
		x.Frame().Class = -1
	}
	ExportIfDefault(x, n, symbol)
	TypeParameters(x, n)
	decorators(x, n)
	for clause := range n.Child("class_heritage").Children() {
		switch clause.Kind() {
		case "extends_clause":
			super := x.As(facts.RoleType, x.Visit(clause.Field("value")))
			x.Extends(x.Instance(x.Apply(super, x.Values(clause.Field("type_arguments"))...)))
		case "implements_clause":
			for t := range clause.Children() {
				x.Extends(x.Typed(t))
			}
		default:
			x.Extends(x.Instance(x.As(facts.RoleType, x.Visit(clause))))
		}
	}
	Members(x, d.Body)
	x.Leave()
	return x.SymbolExpr(symbol)
}

func decorators(x *kit.Extractor, n kit.Node) {
	for part := range n.Children() {
		if part.Kind() == "decorator" {
			x.Visit(part)
		}
	}
}

// Members visits the body of a class or an interface.
func Members(x *kit.Extractor, body kit.Node) {
	for member := range body.Children() {
		switch member.Kind() {
		case "method_definition", "method_signature", "abstract_method_signature":
			Method(x, member, kit.Unknown)
		case "field_definition", "public_field_definition", "property_signature":
			visitField(x, member)
		case "call_signature", "construct_signature":
			x.EnterFunc()
			x.BindName(facts.CallSignature, Function(x, member, kit.Unknown))
		default:
			x.Visit(member)
		}
	}
}

func visitMember(n kit.Node) kit.Definition {
	d := kit.Definition{
		Node: n, Name: n.Field("name").Or(n.Field("property")), Kind: facts.Method,
		Header: kit.FirstTokenExcept(n, "decorator"),
	}
	for before := n.Previous(); before.Kind() == "decorator"; before = before.Previous() {
		d.First = before
	}
	if d.Name.Kind() == "string" {
		d.Text = kit.Unquote(d.Name)
	}
	d.Exported = n.Parent().Kind() != "object" && d.Name.Kind() != "private_property_identifier" &&
		n.Child("accessibility_modifier").Text() != "private"
	return d
}

// Method visits a method or its signature.
func Method(x *kit.Extractor, n kit.Node, hint kit.Expr) kit.Expr {
	d := visitMember(n)
	d.Body = n.Field("body")
	d.Declaration = !d.Body.Exists()
	symbol := x.Enter(d)
	decorators(x, n)
	x.Visit(d.Name)
	function := Function(x, n, hint)
	for keyword := range n.Tokens() {
		switch {
		case keyword == d.Name:
			return x.SymbolExpr(symbol)
		case keyword.Text() == "get":
			x.SetValue(symbol, x.Operand(function))
		case keyword.Text() == "set":
			x.SetValue(symbol, x.Builtin(facts.Null))
		}
	}
	return x.SymbolExpr(symbol)
}

func visitField(x *kit.Extractor, n kit.Node) {
	d, annotation, value := visitMember(n), n.Field("type"), n.Field("value")
	decorators(x, n)
	x.Visit(d.Name)
	declared := kit.Known(x.Typed(annotation), docAbove(x, n).typeOf(x, "@type"))
	if _, ok := defineValue(x, d, value, declared); ok {
		return
	}
	if given := x.VisitAs(value, declared); annotation.Exists() || declared != kit.Unknown {
		x.DeclareField(kit.Unquote(d.Name), declared)
	} else if value.Exists() {
		x.BindField(kit.Unquote(d.Name), given)
	}
}
