package lang

import (
	"cmp"
	"strings"

	"codetree/internal/code/facts"
)

func ktDefinition(x *extractor, n, name node, kind facts.Kind) definition {
	modifiers := n.Child("modifiers")
	header := firstTokenExcept(n, "modifiers")
	for modifier := range modifiers.Children() {
		if !strings.HasPrefix(modifier.Text(), "@") {
			header = modifier
			break
		}
	}
	return definition{
		node: n, name: name, kind: kind, text: strings.Trim(name.Text(), "`"),
		body:     n.Child("function_body").Or(n.Child("class_body")).Or(n.Child("enum_class_body")),
		header:   header,
		exported: !x.local() && !modifiers.Has("private") && !modifiers.Has("internal"),
	}
}

func ktClass(x *extractor, n node) {
	d := ktDefinition(x, n, n.Child("type_identifier"), facts.Class)
	switch {
	case n.Kind() == "object_declaration":
		d.kind = facts.Object
	case n.Has("interface"):
		d.kind = facts.Interface
	case n.Has("enum"):
		d.kind = facts.Enum
	}
	if prefix := strings.TrimSuffix(x.source[:n.Start()], "fun "); len(prefix) < n.Start() {
		d.doc = x.commentAbove(len(prefix))
	}
	x.enter(d)
	angleTypeParameters(x, n)
	x.visit(n.Child("modifiers"))
	ktPrimaryConstructor(x, n.Child("primary_constructor"), d)
	ktSupertypes(x, n)
	x.children(d.body)
	x.leave()
}

// ktPrimaryConstructor is a symbol only beside other constructors: alone, the class stands for it.
func ktPrimaryConstructor(x *extractor, n node, class definition) {
	constructor := int32(-1)
	if n.Exists() && class.body.Child("secondary_constructor").Exists() {
		d := ktDefinition(x, n, n, facts.Constructor)
		d.text = class.text
		constructor = x.define(d)
	}
	var types []expr
	needed := 0
	for p := range n.Children() {
		if p.Kind() != "class_parameter" {
			continue
		}
		name, symbol := p.Child("simple_identifier"), int32(-1)
		if p.Child("binding_pattern_kind").Exists() {
			symbol = x.define(ktDefinition(x, p, name, facts.Property))
		}
		value := x.typed(p.Token(":").Next())
		types = append(types, value)
		if !p.Has("=") {
			needed++
		}
		x.initializer(symbol, p.Token("=").Next(), value)
		x.setValue(symbol, value)
		if symbol < 0 {
			x.bind(name, value)
		}
	}
	x.setValue(constructor, x.add(draft{op: facts.OpFunc, n: facts.PackArity(needed, false)}, types...))
}

func ktSupertypes(x *extractor, n node) {
	for part := range n.Children() {
		if part.Kind() == "delegation_specifier" {
			x.extends(x.instance(x.visit(part)))
		}
	}
}

// ktCompanion makes a companion's members those of its class, which is how callers name them.
func ktCompanion(x *extractor, n node) {
	for part := range n.Children() {
		if part.Kind() == "delegation_specifier" {
			x.visit(part)
		}
	}
	x.alias(cmp.Or(n.Child("type_identifier").Text(), "Companion"), x.symbolExpr(x.frame().class))
	x.children(n.Child("class_body"))
}

func ktObjectLiteral(x *extractor, n node) expr {
	var supers []expr
	for part := range n.Children() {
		if part.Kind() == "delegation_specifier" {
			supers = append(supers, x.instance(x.visit(part)))
		}
	}
	x.block(n.Child("class_body"))
	return x.all(append(supers, unknown)...)
}

// ktReceiver is the type before the name of an extension function or property.
func ktReceiver(x *extractor, name node) expr {
	if before := name.Previous(); strings.HasSuffix(before.Kind(), "_type") {
		return x.typed(before)
	}
	return unknown
}

func ktFunction(x *extractor, n node) {
	d := ktDefinition(x, n, n.Child("simple_identifier"), facts.Function)
	if strings.HasSuffix(n.Parent().Kind(), "class_body") {
		d.kind = facts.Method
	}
	if n.Kind() == "secondary_constructor" {
		d.kind, d.name = facts.Constructor, n.Token("constructor")
		d.text, d.body = n.Parent().Parent().Child("type_identifier").Text(), n.Child("constructor_delegation_call").Or(n.Token("{"))
	} else {
		d.declaration, d.ownerType = !d.body.Exists(), ktReceiver(x, d.name)
	}
	x.enter(d)
	angleTypeParameters(x, n)
	x.visit(n.Child("modifiers"))
	ktFunctionParts(x, n)
}

// ktFunctionParts visits a function that has been entered, and leaves it.
func ktFunctionParts(x *extractor, n node) expr {
	parameters, needed := n.Child("function_value_parameters"), 0
	for p := range parameters.Children() {
		if p.Kind() != "parameter" {
			x.visit(p)
			continue
		}
		how := required
		switch {
		case p.Previous().Has("vararg"):
			how = variadic
		case p.Next().Exists() && !strings.HasPrefix(p.Next().Kind(), "parameter"):
			how = optional
		default:
			needed++
		}
		x.param(p.First(), x.typed(p.Last()), how)
	}
	// Named arguments let a call leave out parameters before the last.
	x.frame().required = needed
	for part := parameters.Next(); part.Exists(); part = part.Next() {
		if strings.HasSuffix(part.Kind(), "_type") {
			x.result(x.typed(part))
		} else if value := x.visit(part); part.Has("=") {
			x.returns(value)
		}
	}
	return x.leave()
}

func ktProperty(x *extractor, n node) {
	variable := n.Child("variable_declaration")
	given := n.Token("=").Next()
	if x.local() || !variable.Exists() {
		value := x.visit(given)
		x.visit(n.Child("property_delegate"))
		x.visit(n.Child("getter"))
		ktBind(x, variable.Or(n.Child("multi_variable_declaration")), value)
		return
	}
	d := ktDefinition(x, n, variable.Child("simple_identifier"), facts.Property)
	if n.Child("modifiers").Has("const") {
		d.kind = facts.Const
	}
	d.body = variable.Next()
	if d.body == given && !multiline(given).Exists() {
		d.body = given.Next()
	}
	d.ownerType = ktReceiver(x, variable)
	symbol := x.define(d)
	x.enterValue(symbol)
	if f := x.frame(); d.ownerType != unknown && symbol >= 0 {
		f.class, f.namespace = symbol, symbol
	}
	x.open()
	x.visit(n.Child("modifiers"))
	value := x.typed(variable.Token(":").Next())
	for part := variable.Next(); part.Exists(); part = part.Next() {
		if inferred := x.visit(part); part == given {
			value = known(value, inferred)
		}
	}
	x.close()
	for accessor := n.Next(); isKtAccessor(accessor) && symbol >= 0; accessor = accessor.Next() {
		ktAccessor(x, accessor)
		x.outline.Symbols[symbol].End = x.position(accessor.End())
	}
	x.leave()
	x.setValue(symbol, value)
}

func isKtAccessor(n node) bool { return n.Kind() == "getter" || n.Kind() == "setter" }

// ktFollowsProperty reports whether an accessor, being on a line of its own, was parsed as its property's sibling.
func ktFollowsProperty(x *extractor, n node) bool {
	before := n.Previous()
	if isKtAccessor(before) {
		before = before.Previous()
	}
	return before.Kind() == "property_declaration" && !x.local()
}

func ktAccessor(x *extractor, n node) {
	x.enterFunc()
	x.bind(n.Child("parameter_with_optional_type").Child("simple_identifier"), unknown)
	x.visit(n.Child("function_body"))
	x.leave()
}
