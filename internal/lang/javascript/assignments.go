package javascript

import (
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func assignment(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := n.Field("left"), n.Field("right")
	switch left.Kind() {
	case "identifier":
		value := x.VisitAs(right, x.Named(left.Text()))
		x.Store(left, value)
		return value
	case "member_expression":
		return assignMember(x, n, left, right)
	}
	return x.VisitAs(right, x.Visit(left))
}

func assignMember(x *kit.Extractor, n, left, right kit.Node) kit.Expr {
	object, property := left.Field("object"), left.Field("property")
	d := kit.Definition{Node: n, Name: property, Exported: true}
	switch {
	case left.Text() == "module.exports":
		d.Name, d.Text = kit.Node{}, facts.Default
		value := namedValue(x, d, right)
		x.Export(facts.Default, value)
		return value
	case isExports(x, object):
		value := namedValue(x, d, right)
		x.Export(property.Text(), value)
		return value
	case object.Kind() == "this":
		return assignToThis(x, d, left, right)
	case !isFunction(unwrap(right)):
	case object.Field("property").Text() == "prototype":
		return attach(x, d, object.Field("object"), right)
	case !x.IsLocal() && isDottedName(object):
		return attach(x, d, object, right)
	}
	return x.VisitAs(right, x.Visit(left))
}

// isExports reports whether n is the object that a CommonJS module exports.
func isExports(x *kit.Extractor, n kit.Node) bool {
	return n.Text() == "module.exports" || n.Text() == "exports" && !x.IsVisibleLocal("exports")
}

func isDottedName(n kit.Node) bool {
	for n.Kind() == "member_expression" {
		n = n.First()
	}
	return n.Kind() == "identifier"
}

// attach makes a function that is assigned to a member of owner a method of it.
func attach(x *kit.Extractor, d kit.Definition, owner, function kit.Node) kit.Expr {
	d.Kind, d.Owner = facts.Method, owner.Field("property").Or(owner).Text()
	d.OwnerType = x.Instance(x.Visit(owner))
	return namedValue(x, d, function)
}

func assignToThis(x *kit.Extractor, d kit.Definition, left, right kit.Node) kit.Expr {
	if f := x.Frame(); f.Symbol >= 0 && f.Symbol == f.Class && isConstructorFunction(x, f.Symbol) {
		d.Kind, d.OwnerType = facts.Method, x.Self()
		if method, ok := defineValue(x, d, right, kit.Unknown); ok {
			return method
		}
	}
	declared := docAbove(x, d.Node).typeOf(x, "@type")
	value := x.VisitAs(right, x.Visit(left))
	x.BindField(d.Name.Text(), kit.Known(declared, value))
	return value
}

// isConstructorFunction goes by the capital letter, which is all that marks a function as one to call with new.
func isConstructorFunction(x *kit.Extractor, symbol int32) bool {
	s := x.Symbol(symbol)
	return s.Kind == facts.Function && x.Outline.Language == "javascript" && words.StartsUpper(s.Name)
}
