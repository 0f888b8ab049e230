package python

import (
	"slices"
	"strings"

	"codetree/internal/code/kit"
)

// This file reads pytest's fixtures, which a test or another fixture asks for by the names of its parameters.

const (
	// fixtureBinding marks a function as a fixture, and holds what it provides.
	fixtureBinding = "(fixture)"
	// fixturesMember is what a file or a class calls the fixtures that it sees. outerFixturesMember leaves out its own,
	// for a fixture that builds on the one that it overrides.
	fixturesMember      = "(fixtures)"
	outerFixturesMember = "(outer fixtures)"
	// providedPrefix, before a fixture's name, asks for what it provides rather than for the function.
	providedPrefix = "="
)

// decoratorsNamed gives the arguments of each decorator with this last name. Those of a bare one do not exist.
func decoratorsNamed(d kit.Definition, name string) (arguments []kit.Node) {
	for decorator := range d.First.Children() {
		if decorator.Kind() != "decorator" {
			break
		}
		if called := decorator.First(); lastName(called.Field("function").Or(called)) == name {
			arguments = append(arguments, called.Field("arguments"))
		}
	}
	return arguments
}

func isFixture(d kit.Definition) bool { return len(decoratorsNamed(d, "fixture")) > 0 }

// fixturesAround gives the fixtures that the code at this point sees.
func fixturesAround(x *kit.Extractor, member string) kit.Expr {
	return x.Dot(kit.Known(x.Self(), x.Root()), member)
}

// useFixtures records the fixtures that a test or a class names in @pytest.mark.usefixtures.
func useFixtures(x *kit.Extractor, d kit.Definition) {
	for _, arguments := range decoratorsNamed(d, "usefixtures") {
		for argument := range arguments.Children() {
			x.Member(fixturesAround(x, fixturesMember), argument.Child("string_content"))
		}
	}
}

// requestFixtures records the fixtures that a function, which has just been entered, names as its parameters.
// It gives their values. A parameter is one name with its fixture, so its uses are references too.
func requestFixtures(x *kit.Extractor, d kit.Definition) map[string]kit.Expr {
	if !strings.HasPrefix(d.Name.Text(), "test") && !isFixture(d) {
		return nil
	}
	values, members := map[string]kit.Expr{}, map[string]string{}
	for parameter := range d.Node.Field("parameters").Children() {
		if parameter.Kind() == "typed_parameter" {
			parameter = parameter.First()
		}
		name := parameter.Text()
		if parameter.Kind() != "identifier" || name == "self" || name == "cls" || isParametrized(d, name) {
			continue
		}
		members[name] = fixturesMember
		if name == d.Name.Text() {
			members[name] = outerFixturesMember
		}
		values[name] = x.Dot(fixturesAround(x, members[name]), providedPrefix+name)
	}
	if len(members) > 0 {
		referToFixtures(x, d.Node.Field("parameters"), members)
		referToFixtures(x, d.Body, members)
	}
	return values
}

// isParametrized reports whether @pytest.mark.parametrize, on a test or on its class, gives a parameter its values.
func isParametrized(d kit.Definition, name string) bool {
	class := kit.Definition{First: d.First.Or(d.Node).Parent().Parent().Parent()}
	for _, arguments := range append(decoratorsNamed(d, "parametrize"), decoratorsNamed(class, "parametrize")...) {
		isDirect := !strings.HasPrefix(arguments.Last().Text(), "indirect")
		if isDirect && slices.Contains(strings.FieldsFunc(arguments.First().Text(), isOutsideName), name) {
			return true
		}
	}
	return false
}

func referToFixtures(x *kit.Extractor, n kit.Node, members map[string]string) {
	for child := range n.Children() {
		isLabel := child.FieldName() == "attribute" || n.Kind() == "keyword_argument" && child.FieldName() == "name"
		if child.Kind() != "identifier" {
			referToFixtures(x, child, members)
		} else if member := members[child.Text()]; member != "" && !isLabel {
			x.Member(fixturesAround(x, member), child)
		}
	}
}

// provideFixture notes what a fixture gives its users. The function's body has just been visited.
func provideFixture(x *kit.Extractor, d kit.Definition, symbol int32) {
	if !isFixture(d) || symbol < 0 {
		return
	}
	value := kit.Known(x.Frame().Result, x.Union(x.Frame().Returned...))
	if yields(d.Body) {
		value = x.Element(value)
	}
	x.Declare(fixtureBinding, kit.Variable{Value: value, Member: true, Parent: symbol})
}

func yields(n kit.Node) bool {
	for child := range n.Children() {
		if child.Kind() == "yield" || child.Kind() != "function_definition" && yields(child) {
			return true
		}
	}
	return false
}

// nameFixture gives a fixture the name that @pytest.fixture(name="…") asks for.
func nameFixture(x *kit.Extractor, d kit.Definition, symbol int32) {
	for _, arguments := range decoratorsNamed(d, "fixture") {
		for argument := range arguments.Children() {
			name := argument.Field("value").Child("string_content").Text()
			if argument.Field("name").Text() == "name" && name != d.Name.Text() {
				x.Alias(name, x.SymbolExpr(symbol))
			}
		}
	}
}
