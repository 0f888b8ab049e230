package kotlin

import (
	"cmp"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func definition(x *kit.Extractor, n, name kit.Node, kind facts.Kind) kit.Definition {
	modifiers := n.Child("modifiers")
	header := kit.FirstTokenExcept(n, "modifiers")
	for modifier := range modifiers.Children() {
		if !strings.HasPrefix(modifier.Text(), "@") {
			header = modifier
			break
		}
	}
	return kit.Definition{
		Node: n, Name: name, Kind: kind, Text: strings.Trim(name.Text(), "`"),
		Body:     n.Child("function_body").Or(n.Child("class_body")).Or(n.Child("enum_class_body")),
		Header:   header,
		Exported: !x.IsLocal() && !modifiers.Has("private") && !modifiers.Has("internal"),
	}
}

func visitClass(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, n.Child("type_identifier"), facts.Class)
	switch {
	case n.Kind() == "object_declaration":
		d.Kind = facts.Object
	case n.Has("interface"):
		d.Kind = facts.Interface
	case n.Has("enum"):
		d.Kind = facts.Enum
	}
	if prefix := strings.TrimSuffix(x.Source[:n.Start()], "fun "); len(prefix) < n.Start() {
		d.Doc = x.CommentAbove(len(prefix))
	}
	x.Enter(d)
	typeParameters(x, n)
	x.Visit(n.Child("modifiers"))
	primaryConstructor(x, n.Child("primary_constructor"), d)
	supertypes(x, n)
	x.Children(d.Body)
	x.Leave()
}

// primaryConstructor is a symbol only beside other constructors: alone, the class stands for it.
func primaryConstructor(x *kit.Extractor, n kit.Node, class kit.Definition) {
	constructor := int32(-1)
	if n.Exists() && class.Body.Child("secondary_constructor").Exists() {
		d := definition(x, n, n, facts.Constructor)
		d.Text = class.Text
		constructor = x.Define(d)
	}
	var types []kit.Expr
	needed := 0
	for p := range n.Children() {
		if p.Kind() != "class_parameter" {
			continue
		}
		name, symbol := p.Child("simple_identifier"), int32(-1)
		if p.Child("binding_pattern_kind").Exists() {
			symbol = x.Define(definition(x, p, name, facts.Property))
		}
		value := x.Typed(p.Token(":").Next())
		types = append(types, value)
		if !p.Has("=") {
			needed++
		}
		x.Initializer(symbol, p.Token("=").Next(), value)
		x.SetValue(symbol, value)
		if symbol < 0 {
			x.Bind(name, value)
		}
	}
	x.SetValue(constructor, x.Function(kit.Unknown, facts.PackArity(needed, false), types...))
}

func supertypes(x *kit.Extractor, n kit.Node) {
	for part := range n.Children() {
		if part.Kind() == "delegation_specifier" {
			x.Extends(x.Instance(x.Visit(part)))
		}
	}
}

// companion makes a companion's members those of its class, which is how callers name them.
func companion(x *kit.Extractor, n kit.Node) {
	for part := range n.Children() {
		if part.Kind() == "delegation_specifier" {
			x.Visit(part)
		}
	}
	x.Alias(cmp.Or(n.Child("type_identifier").Text(), "Companion"), x.SymbolExpr(x.Frame().Class))
	x.Children(n.Child("class_body"))
}

func objectLiteral(x *kit.Extractor, n kit.Node) kit.Expr {
	var supers []kit.Expr
	for part := range n.Children() {
		if part.Kind() == "delegation_specifier" {
			supers = append(supers, x.Instance(x.Visit(part)))
		}
	}
	x.Block(n.Child("class_body"))
	return x.All(append(supers, kit.Unknown)...)
}

// visitReceiver is the type before the name of an extension function or property.
func visitReceiver(x *kit.Extractor, name kit.Node) kit.Expr {
	if before := name.Previous(); strings.HasSuffix(before.Kind(), "_type") {
		return x.Typed(before)
	}
	return kit.Unknown
}

func visitFunction(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, n.Child("simple_identifier"), facts.Function)
	if strings.HasSuffix(n.Parent().Kind(), "class_body") {
		d.Kind = facts.Method
	}
	if n.Kind() == "secondary_constructor" {
		d.Kind, d.Name = facts.Constructor, n.Token("constructor")
		d.Text = n.Parent().Parent().Child("type_identifier").Text()
		d.Body = n.Child("constructor_delegation_call").Or(n.Token("{"))
	} else {
		d.Declaration, d.OwnerType = !d.Body.Exists(), visitReceiver(x, d.Name)
	}
	x.Enter(d)
	typeParameters(x, n)
	x.Visit(n.Child("modifiers"))
	functionParts(x, n)
}

// functionParts visits a function that has been entered, and leaves it.
func functionParts(x *kit.Extractor, n kit.Node) kit.Expr {
	parameters, needed := n.Child("function_value_parameters"), 0
	for p := range parameters.Children() {
		if p.Kind() != "parameter" {
			x.Visit(p)
			continue
		}
		how := kit.Required
		switch {
		case p.Previous().Has("vararg"):
			how = kit.Variadic
		case p.Next().Exists() && !strings.HasPrefix(p.Next().Kind(), "parameter"):
			how = kit.Optional
		default:
			needed++
		}
		x.Param(p.First(), x.Typed(p.Last()), how)
	}
	// Named arguments let a call leave out parameters before the last.
	x.Frame().Required = needed
	for part := parameters.Next(); part.Exists(); part = part.Next() {
		if strings.HasSuffix(part.Kind(), "_type") {
			x.Result(x.Typed(part))
		} else if value := x.Visit(part); part.Has("=") {
			x.Returns(value)
		}
	}
	return x.Leave()
}

func property(x *kit.Extractor, n kit.Node) {
	variable := n.Child("variable_declaration")
	given := n.Token("=").Next()
	if x.IsLocal() || !variable.Exists() {
		value := x.Visit(given)
		x.Visit(n.Child("property_delegate"))
		x.Visit(n.Child("getter"))
		bind(x, variable.Or(n.Child("multi_variable_declaration")), value)
		return
	}
	d := definition(x, n, variable.Child("simple_identifier"), facts.Property)
	if n.Child("modifiers").Has("const") {
		d.Kind = facts.Const
	}
	d.Body = variable.Next()
	if d.Body == given && !kit.Multiline(given).Exists() {
		d.Body = given.Next()
	}
	d.OwnerType = visitReceiver(x, variable)
	symbol := x.Define(d)
	x.EnterValue(symbol)
	if f := x.Frame(); d.OwnerType != kit.Unknown && symbol >= 0 {
		f.Class, f.Namespace = symbol, symbol
	}
	x.OpenScope()
	x.Visit(n.Child("modifiers"))
	value := x.Typed(variable.Token(":").Next())
	for part := variable.Next(); part.Exists(); part = part.Next() {
		if inferred := x.Visit(part); part == given {
			value = kit.Known(value, inferred)
		}
	}
	x.CloseScope()
	for accessor := n.Next(); isKtAccessor(accessor) && symbol >= 0; accessor = accessor.Next() {
		visitAccessor(x, accessor)
		x.Symbol(symbol).End = x.Position(accessor.End())
	}
	x.Leave()
	x.SetValue(symbol, value)
}

func isKtAccessor(n kit.Node) bool { return n.Is("getter", "setter") }

// followsProperty reports whether an accessor, being on a line of its own, was parsed as its property's sibling.
func followsProperty(x *kit.Extractor, n kit.Node) bool {
	before := n.Previous()
	if isKtAccessor(before) {
		before = before.Previous()
	}
	return before.Kind() == "property_declaration" && !x.IsLocal()
}

func visitAccessor(x *kit.Extractor, n kit.Node) {
	x.EnterFunc()
	x.Bind(n.Child("parameter_with_optional_type").Child("simple_identifier"), kit.Unknown)
	x.Visit(n.Child("function_body"))
	x.Leave()
}

// typeParameters declares the type parameters of a definition.
func typeParameters(x *kit.Extractor, n kit.Node) {
	position := 0
	for p := range n.Child("type_parameters").Children() {
		x.TypeParam(p.Child("type_identifier"), position, x.Typed(p.Token(":").Next()))
		position++
	}
}
