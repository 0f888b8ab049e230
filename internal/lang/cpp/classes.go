package cpp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
	"codetree/internal/lang/c"
)

// base reads what C++ shares with C.
var base = c.Visitor{Classes: classes{}}

// classes is what C++ adds to the declarations of C.
type classes struct{}

func (classes) NameVariable(x *kit.Extractor, d *kit.Definition) {
	if d.Name.Kind() == "qualified_identifier" {
		qualify(x, d)
	}
}

func (classes) NameType(d *kit.Definition) {
	for ; d.Name.Kind() == "qualified_identifier"; d.Name = d.Name.Field("name") {
		d.Owner = kit.JoinOwner(d.Owner, bareName(d.Name.Field("scope")).Text())
	}
	d.Name = bareName(d.Name)
}

// MacroOwner knows the macros of GoogleTest, Google Benchmark, Catch2, doctest and Boost that make a fixture's method.
func (classes) MacroOwner(x *kit.Extractor, macro string, arguments []string) kit.Expr {
	const fixtureFirst infer.Words = `TEST_F TEST_P TYPED_TEST TYPED_TEST_P BENCHMARK_F BENCHMARK_DEFINE_F
		TEST_CASE_METHOD SCENARIO_METHOD TEST_CASE_FIXTURE`
	switch {
	case len(arguments) < 2:
	case fixtureFirst.Has(macro):
		return x.Instance(x.Global(arguments[0]))
	case macro == "BOOST_FIXTURE_TEST_CASE":
		return x.Instance(x.Global(arguments[1]))
	}
	return kit.Unknown
}

// qualify moves the "A::B" of a definition's name "A::B::c" to its owner.
func qualify(x *kit.Extractor, d *kit.Definition) {
	owner := kit.Unknown
	for ; d.Name.Kind() == "qualified_identifier"; d.Name = d.Name.Field("name") {
		scope := bareName(d.Name.Field("scope"))
		if d.Owner == "" {
			owner = x.UseGlobal(scope)
		} else {
			owner = x.Member(owner, scope)
		}
		d.Owner = kit.JoinOwner(d.Owner, scope.Text())
		x.As(facts.RoleType, owner)
	}
	d.Name, d.OwnerType = bareName(d.Name), x.Instance(owner)
}

// NameFunction gives a function its owner, its name and its kind.
func (classes) NameFunction(x *kit.Extractor, d *kit.Definition) {
	qualify(x, d)
	class := d.Owner[strings.LastIndexByte(d.Owner, ':')+1:]
	if class == "" && x.EnclosingKind().IsType() && d.Node.Parent().Kind() != "friend_declaration" {
		class = x.Symbol(x.Frame().Symbol).Name
	}
	switch d.Name.Kind() {
	case "operator_name":
		symbol := strings.TrimSpace(strings.TrimPrefix(d.Name.Text(), "operator"))
		if symbol != "" && !scan.IsWordByte(symbol[0]) {
			d.Text = "operator" + symbol
		}
	case "operator_cast":
		d.Text, _, _ = strings.Cut(x.Signature(d.Name.Start(), d.Name.End()), "(")
	}
	switch class {
	case "":
	case d.Name.Text():
		d.Kind = facts.Constructor
	default:
		d.Kind = facts.Method
	}
}

// Entered declares the template parameters of the definition that was just entered.
func (classes) Entered(x *kit.Extractor, d kit.Definition) {
	for parent := d.Node.Parent(); parent.Kind() == "template_declaration"; parent = parent.Parent() {
		position := 0
		for p := range parent.Field("parameters").Children() {
			if name := p.Child("type_identifier"); strings.Contains(p.Kind(), "type_parameter") {
				x.TypeParam(name, position, kit.Unknown)
				x.Typed(p.Field("default_type"))
			} else {
				x.TypeParam(c.DeclaratorOf(x, p.Field("declarator")).Name, position, x.Typed(p.Field("type")))
				x.Visit(p.Field("default_value"))
			}
			position++
		}
	}
	if name := d.Name.Parent(); name.Is("template_function", "template_method", "template_type") {
		arguments := x.Tuple(typeArguments(x, name)...)
		x.Declare(specialisedFor, kit.Variable{Value: arguments, Member: true, Parent: x.Frame().Symbol})
	}
}

// Construct records the constructor call in "T t(a);", which may have been parsed as a function's declaration.
func (classes) Construct(x *kit.Extractor, declaration kit.Node, d c.Declarator, t kit.Expr) {
	if d.IsPointer() {
		t = kit.Unknown
	}
	switch {
	case d.Value.Kind() == "argument_list":
		x.Call(t, d.Value)
	case d.Value.Kind() == "initializer_list" && !c.HasDesignators(d.Value):
		x.CallAny(t) // The list as a whole may be one argument.
	case d.Parameters.Exists():
		var arguments []kit.Expr
		for p := range d.Parameters.Field("parameters").Children() {
			arguments = append(arguments, misreadArgument(x, p))
		}
		x.CallWith(t, arguments...)
	case x.IsLocal() && d.Name == declaration.Field("declarator"):
		x.CallWith(t)
	default:
		x.Visit(d.Signature.Field("parameters"))
	}
}

// misreadArgument visits an argument that was parsed as a parameter: "a", "a::b", "f(c)" or "a[i]".
func misreadArgument(x *kit.Extractor, p kit.Node) kit.Expr {
	t, declarator := p.Field("type"), p.Field("declarator")
	if !t.Is("type_identifier", "qualified_identifier") {
		return x.Children(p)
	}
	value := x.As(facts.RoleValue, x.Visit(t))
	switch declarator.Kind() {
	case "":
		return value
	case "abstract_function_declarator":
		var arguments []kit.Expr
		for inner := range declarator.Field("parameters").Children() {
			arguments = append(arguments, misreadArgument(x, inner))
		}
		return x.CallWith(value, arguments...)
	case "parenthesized_declarator":
		return x.CallWith(value, x.Last(declarator))
	case "abstract_array_declarator":
		x.Children(declarator)
		return x.Index(value)
	}
	return x.Children(declarator)
}
