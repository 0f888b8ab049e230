package c

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// Declarator is what C writes around a declared name.
type Declarator struct {
	Name kit.Node
	// Parameters is set if the name is a function's, and Signature if it points to one.
	Parameters, Signature kit.Node
	Value                 kit.Node
	// steps lead from the declaration's type to the name's.
	steps string
}

// The steps of a declarator.
const (
	toPointer         = '*'
	toArray           = '['
	toFunction        = '('
	toConst           = 'c'
	toReference       = '&'
	toRvalueReference = 'r'
)

// DeclaratorIn is DeclaratorOf for the only declarator of a declaration, which may have none.
func DeclaratorIn(x *kit.Extractor, declaration kit.Node) Declarator {
	if n := declaration.Field("declarator"); n.Exists() || !declaration.Has("const") {
		return DeclaratorOf(x, n)
	}
	return Declarator{steps: string(toConst)}
}

// DeclaratorOf takes a declarator apart, and visits the sizes of its arrays.
func DeclaratorOf(x *kit.Extractor, n kit.Node) Declarator {
	const maxSteps = 16
	var d Declarator
	step := func(to rune) {
		if len(d.steps) < maxSteps {
			d.steps += string(to)
		}
	}
	if n.Parent().Has("const") {
		step(toConst)
	}
	for {
		inner := n.Field("declarator")
		switch strings.TrimPrefix(n.Kind(), "abstract_") {
		case "init_declarator":
			d.Value = n.Field("value")
		case "function_declarator":
			d.Parameters = n
			step(toFunction)
		case "array_declarator":
			x.Visit(n.Field("size"))
			step(toArray)
		case "pointer_declarator", "block_pointer_declarator":
			// A pointer to a function is called as the function is.
			if !d.Parameters.Exists() {
				step(toPointer)
			}
			if n.Has("const") {
				step(toConst)
			}
			d.Signature, d.Parameters = d.Parameters.Or(d.Signature), kit.Node{}
		case "reference_declarator":
			if n.Has("&&") {
				step(toRvalueReference)
			} else {
				step(toReference)
			}
			d.Signature, d.Parameters = d.Parameters.Or(d.Signature), kit.Node{}
			inner = inner.Or(n.Last())
		case "attributed_declarator":
			inner = n.First()
		case "parenthesized_declarator", "variadic_declarator":
			inner = n.Last()
		default:
			d.Name = n
			return d
		}
		n = inner
	}
}

// TypeOf gives the name's type, from that of its declaration. A pointer is a list, as an array is.
func (d Declarator) TypeOf(x *kit.Extractor, t kit.Expr) kit.Expr {
	if t == kit.Unknown {
		return t
	}
	for _, step := range d.steps {
		switch step {
		case toPointer:
			t = x.ListOf(t)
		case toArray:
			t = x.Marked(x.ListOf(t), Array, 0)
		case toFunction:
			t = x.Function(t, facts.PackArity(0, true))
		case toConst:
			t = x.Marked(t, Const, 0)
		case toReference:
			t = x.Marked(t, Reference, 0)
		case toRvalueReference:
			t = x.Marked(t, RvalueReference, 0)
		}
	}
	return t
}

// Deduced gives the type of a name that is declared with "auto", and has this initial value.
func (d Declarator) Deduced(x *kit.Extractor, initial kit.Expr) kit.Expr {
	switch {
	case strings.HasPrefix(d.steps, "c*"):
		return d.TypeOf(x, x.Unwrap(initial))
	case d.IsPointer():
		return x.Marked(initial, 0, AllMarks)
	case strings.ContainsAny(d.steps, string(toReference)+string(toRvalueReference)):
		return d.TypeOf(x, x.Marked(initial, 0, Temporary))
	}
	return d.TypeOf(x, x.Marked(initial, 0, AllMarks))
}

// IsPointer reports whether the name is that of a pointer or an array.
func (d Declarator) IsPointer() bool {
	return strings.ContainsAny(d.steps, string(toPointer)+string(toArray))
}

// resultOf is TypeOf for what a declared function returns.
func (d Declarator) resultOf(x *kit.Extractor, t kit.Expr) kit.Expr {
	d.steps = strings.TrimSuffix(d.steps, string(toFunction))
	return d.TypeOf(x, t)
}

// Parameters declares those of the function that was just entered.
func Parameters(x *kit.Extractor, list kit.Node) {
	for p := range list.Tokens() {
		switch {
		case p.Text() == "..." || p.Kind() == "variadic_parameter_declaration":
			x.Param(DeclaratorOf(x, p.Field("declarator")).Name, kit.Unknown, kit.Variadic)
		case p.Kind() == "identifier":
			x.Param(p, kit.Unknown, kit.Required)
		case p.Kind() == "optional_parameter_declaration":
			x.Visit(p.Field("default_value"))
			parameter(x, p, kit.Optional)
		case p.Kind() == "parameter_declaration" && followsThis(x, p):
			// An explicit object parameter takes no argument.
			d := DeclaratorOf(x, p.Field("declarator"))
			x.Bind(d.Name, d.TypeOf(x, x.Typed(p.Field("type"))))
		case p.Kind() == "parameter_declaration" && p.Text() != "void":
			parameter(x, p, kit.Required)
		}
	}
}

func followsThis(x *kit.Extractor, p kit.Node) bool {
	return strings.HasSuffix(x.Source[:p.Start()], "(this ")
}

func parameter(x *kit.Extractor, p kit.Node, need kit.Need) {
	t, d := x.Typed(p.Field("type")), DeclaratorIn(x, p)
	x.Visit(d.Parameters.Or(d.Signature).Field("parameters"))
	x.Param(d.Name, d.TypeOf(x, t), need)
}

// Bind declares a variable, or each name of a structured binding.
func Bind(x *kit.Extractor, name kit.Node, value kit.Expr) {
	if name.Kind() != "structured_binding_declarator" {
		x.Bind(name, value)
		return
	}
	position := 0
	for part := range name.Children() {
		x.Bind(part, x.Item(value, position))
		position++
	}
}
