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
		value := x.VisitAs(right, x.Unnarrowed(left.Text()))
		if n.Kind() == "assignment_expression" {
			store(x, left, value)
		} else {
			x.Write(x.Store(left, value), value)
			x.Forget(left.Text())
		}
		return value
	case "member_expression":
		value := assignMember(x, n, left, right)
		forget(x, left)
		return value
	case "object_pattern", "array_pattern":
		value := x.Visit(right)
		visitPattern(x, left, value, func(name kit.Node, value kit.Expr) { store(x, name, value) })
		return value
	}
	forget(x, left)
	return assignTo(x, left, right)
}

// store gives a new value to a variable that is declared elsewhere. One with a declared type stays within that.
func store(x *kit.Extractor, name kit.Node, value kit.Expr) {
	x.Write(x.Store(name, value), value)
	x.ReassignWithin(name, value, assigned)
}

// assignedBuiltin gives what a variable of a declared type holds after an assignment.
const assignedBuiltin = "(assigned)"

func assigned(x *kit.Extractor, declared, value kit.Expr) kit.Expr {
	if x.Outline.Language == "javascript" || x.Op(declared) == facts.OpBuiltin || value <= kit.Unknown {
		return declared
	}
	return x.CallWith(x.Builtin(assignedBuiltin), declared, value)
}

func forget(x *kit.Extractor, target kit.Node) {
	if place := placeOf(target); place != "" {
		x.Forget(place)
	}
}

// write visits something that is changed in place.
func write(x *kit.Extractor, target kit.Node, value kit.Expr) {
	forget(x, target)
	x.Write(x.Visit(target), value)
}

func assignTo(x *kit.Extractor, left, right kit.Node) kit.Expr {
	// The target has its declared type here, whatever a condition has said of it.
	var target kit.Expr
	if left.Kind() == "member_expression" {
		target = visitDot(x, left)
	} else {
		target = x.Visit(left)
	}
	value := x.VisitAs(right, target)
	x.Write(target, value)
	return value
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
		return assignProperty(x, left, right)
	case object.Field("property").Text() == "prototype":
		return attach(x, d, object.Field("object"), right)
	case !x.IsLocal() && isDottedName(object):
		return attach(x, d, object, right)
	}
	return assignTo(x, left, right)
}

// assignProperty notes what the top of a file gives a function or a class, as "parse.Lexer = Lexer" does.
// It is kept in a binding that has the whole path for its name.
func assignProperty(x *kit.Extractor, left, right kit.Node) kit.Expr {
	value := assignTo(x, left, right)
	if !x.IsLocal() && left.First().Kind() == "identifier" && x.Op(value) != facts.OpBuiltin {
		x.BindName(left.Text(), value)
	}
	return value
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
	if class := x.Frame().Class; class >= 0 && x.Outline.Language == "javascript" && x.Symbol(class).Owner == 0 {
		d.Kind, d.Body, d.Exported = facts.Field, kit.Multiline(right), d.Name.Kind() != "private_property_identifier"
		x.DefineAttribute(d)
	}
	value := assignTo(x, left, right)
	x.BindField(d.Name.Text(), kit.Known(declared, value))
	return value
}

// isConstructorFunction goes by the capital letter, which is all that marks a function as one to call with new.
func isConstructorFunction(x *kit.Extractor, symbol int32) bool {
	s := x.Symbol(symbol)
	return s.Kind == facts.Function && x.Outline.Language == "javascript" && words.StartsUpper(s.Name)
}
