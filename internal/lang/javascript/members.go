package javascript

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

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
	if x.Outline.Language == "javascript" && symbol >= 0 {
		for member := range d.Body.Children() {
			x.Reserve(member.Field("name").Or(member.Field("property")).Text())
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

// indexSignature names what a type has under any key.
const indexSignature = "(index)"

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
		case "index_signature":
			x.BindName(indexSignature, x.Typed(member))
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
	symbol := Field(x, n)
	given := x.VisitAs(value, declared)
	x.StoreIn(x.SymbolExpr(symbol), given)
	x.SetValue(symbol, OrAbsent(x, n, declaredOr(annotation, declared, given)))
	switch {
	case annotation.Exists() || declared != kit.Unknown:
		x.DeclareField(kit.Unquote(d.Name), declared)
	case given > kit.Unknown && x.Outline.Language != "javascript":
		x.DeclareField(kit.Unquote(d.Name), given) // It keeps the type of its first value.
	case value.Exists():
		x.BindField(kit.Unquote(d.Name), given)
	}
}

// OrAbsent gives the value of the field that n declares, which may be undefined if the field is optional.
func OrAbsent(x *kit.Extractor, n kit.Node, value kit.Expr) kit.Expr {
	if n.Has("?") {
		return x.Union(value, x.Builtin(facts.Null))
	}
	return value
}

// Field defines the field that a class, an interface or a type literal declares at n, and visits nothing.
func Field(x *kit.Extractor, n kit.Node) int32 {
	d := visitMember(n)
	d.Kind, d.Body = facts.Field, kit.Multiline(n.Field("value")).Or(kit.Multiline(n.Field("type")))
	return x.Define(d)
}

// parameterProperty defines the field that a constructor's parameter declares, as "private size: number" does.
// The parameter is one name with the field, so its uses are the field's.
func parameterProperty(x *kit.Extractor, n, name kit.Node, value kit.Expr) {
	isPublic := n.Child("accessibility_modifier").Text() != "private"
	symbol := x.DefineAttribute(kit.Definition{
		Node: n, Name: name, Header: kit.FirstTokenExcept(n, "decorator"), Exported: isPublic,
	})
	x.SetValue(symbol, value)
	x.DeclareField(name.Text(), value)
	if symbol >= 0 {
		x.Alias(name.Text(), x.SymbolExpr(symbol))
	}
}
