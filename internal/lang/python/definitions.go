package python

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

func public(name kit.Node) bool {
	text := name.Text()
	return !strings.HasPrefix(text, "_") || strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__")
}

func definition(x *kit.Extractor, n kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{Node: n, Name: n.Field("name"), Kind: kind, Body: n.Field("body")}
	d.Exported = public(d.Name) && !x.IsLocal()
	if parent := n.Parent(); parent.Kind() == "decorated_definition" {
		d.First = parent
	}
	if first := d.Body.First(); first.Kind() == "expression_statement" && first.First().Kind() == "string" {
		d.Doc.Text = facts.CleanDoc(first.First().Child("string_content").Text(), strings.TrimSpace, facts.MaxDocBytes)
	}
	return d
}

// decorated reports whether a definition has a decorator whose last name is one of names.
func decorated(d kit.Definition, names ...string) bool {
	for decorator := range d.First.Children() {
		if decorator.Kind() != "decorator" {
			break
		}
		if slices.Contains(names, decorator.First().Field("attribute").Or(decorator.First()).Text()) {
			return true
		}
	}
	return false
}

// conditionalBinding marks a local definition that a branch makes, so that a name may mean it or a namesake.
const conditionalBinding = "(conditional)"

// branchBinding marks a definition that is made for some versions of Python only, mostly as a fallback.
const branchBinding = "(branch)"

func dependsOnVersion(definition kit.Node) bool {
	statement := definition.Parent().Parent()
	if statement.Is("elif_clause", "else_clause") {
		statement = statement.Parent()
	}
	return statement.Kind() == "if_statement" && strings.Contains(statement.First().Text(), "version_info")
}

// enter goes inside a definition, and counts its decorators as part of it.
func enter(x *kit.Extractor, d kit.Definition) int32 {
	d.Rebinds = x.IsLocal() && x.IsVisibleLocal(d.Name.Text())
	symbol := x.Define(d)
	x.Narrow(d.Name.Text(), kit.Unknown)
	if x.IsLocal() && d.First.Or(d.Node).Parent().Parent().Kind() != "function_definition" && symbol >= 0 {
		x.Declare(conditionalBinding, kit.Variable{Member: true, Parent: symbol})
	}
	if !x.IsLocal() && symbol >= 0 && dependsOnVersion(d.First.Or(d.Node)) {
		x.Declare(branchBinding, kit.Variable{Member: true, Parent: symbol})
	}
	if d.First.Exists() {
		x.Attribute(symbol, func() {
			decorators(x, d, symbol)
		})
	}
	x.GoInside(symbol)
	useFixtures(x, d)
	typeParameters(x, d.Node.Field("type_parameters"))
	return symbol
}

// decoratedBinding is what the outermost decorator makes of a function, which may be an object of any class.
const decoratedBinding = "(decorated)"

func decorators(x *kit.Extractor, d kit.Definition, symbol int32) {
	const builtIn infer.Words = `property staticmethod classmethod cached_property overload abstractmethod setter
		deleter`
	for decorator := range d.First.Children() {
		if decorator.Kind() != "decorator" {
			break
		}
		made := x.CallAny(x.Last(decorator))
		isPlain := d.Kind == facts.Class || builtIn.Has(lastName(decorator.First())) ||
			strings.HasPrefix(d.Name.Text(), "test")
		if decorator == d.First.First() && !isPlain && symbol >= 0 {
			x.Declare(decoratedBinding, kit.Variable{Value: made, Member: true, Parent: symbol})
		}
	}
}

func typeParameters(x *kit.Extractor, list kit.Node) {
	position := 0
	for parameter := range list.Children() {
		typeParameter(x, parameter, position)
		position++
	}
}

func typeAlias(x *kit.Extractor, n kit.Node) {
	left := n.First().First()
	name := left.First().Or(left)
	symbol := x.Enter(kit.Definition{Node: n, Name: name, Kind: facts.TypeAlias, Exported: public(name)})
	typeParameters(x, left.Child("type_parameter"))
	x.SetValue(symbol, visitAnnotation(x, n.Last()))
	x.Leave()
}

// lambda visits a lambda that has been entered, and leaves it.
func lambda(x *kit.Extractor, n kit.Node, hint kit.Expr) kit.Expr {
	parameters(x, n.Field("parameters"), kit.Unknown, hint, nil)
	x.Returns(x.Visit(n.Field("body")))
	return x.Leave()
}

// reserveNames notes the names that a file or a class imports or defines, so that an assignment to one of them,
// wherever it stands, is not taken for a new variable.
func reserveNames(x *kit.Extractor, block kit.Node) {
	for n := range block.Children() {
		switch n.Kind() {
		case "function_definition", "class_definition":
			x.Reserve(n.Field("name").Text())
		case "import_statement", "import_from_statement":
			for item := range n.Children() {
				if item.FieldName() == "name" {
					x.Reserve(item.Field("alias").Or(item.First()).Text())
				}
			}
		case "decorated_definition", "block", "if_statement", "elif_clause", "else_clause", "try_statement",
			"except_clause":
			reserveNames(x, n)
		}
	}
}

// typeParameter reads "T: Bound = Default", where a repair has made the default look like a further bound.
func typeParameter(x *kit.Extractor, n kit.Node, position int) {
	name, bound := n.First(), kit.Unknown
	for name.Kind() == "constrained_type" {
		part, rest := name, name.Last().First()
		name = part.First().First()
		if rest.Kind() == "constrained_type" {
			x.Visit(rest.Last())
			rest = rest.First()
		}
		if value := visitAnnotation(x, rest); part.Has(":") {
			bound = value
		}
	}
	x.TypeParam(name.Child("identifier").Or(name), position, bound)
}

func visitFunction(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, x.FunctionOrMethod())
	d.Declaration = decorated(d, "overload")
	receiver := kit.Unknown
	switch {
	case d.Kind != facts.Method || decorated(d, "staticmethod"):
	case decorated(d, "classmethod") || d.Name.Text() == "__new__":
		receiver = x.SymbolExpr(x.Frame().Class)
	default:
		receiver = x.Self()
	}
	symbol := enter(x, d)
	result := visitAnnotation(x, n.Field("return_type"))
	if receiver != kit.Unknown && returnsReceiver(n) {
		result = x.Self()
	}
	x.Result(result)
	parameters(x, n.Field("parameters"), receiver, overridden(x, d), requestFixtures(x, d))
	x.Children(d.Body)
	provideFixture(x, d, symbol)
	function := x.Leave()
	nameFixture(x, d, symbol)
	switch {
	case decorated(d, "property", "cached_property"):
		x.SetValue(symbol, x.Operand(function))
	case decorated(d, "setter", "deleter"):
		x.SetValue(symbol, x.Builtin(facts.Null))
	}
}

// returnsReceiver knows "def copy(self: T) -> T", the older way to write Self.
func returnsReceiver(function kit.Node) bool {
	own := function.Field("parameters").First().Field("type").Text()
	result := strings.Trim(function.Field("return_type").Text(), `"'`)
	own = strings.Trim(own, `"'`)
	isClass := strings.HasSuffix(own, "type["+result+"]") || strings.HasSuffix(own, "Type["+result+"]")
	return result != "" && (own == result || isClass)
}

// overridden gives the method that one without annotations takes its parameters' types from, or Unknown.
func overridden(x *kit.Extractor, d kit.Definition) kit.Expr {
	class := x.Frame().Class
	isSpecial := strings.HasPrefix(d.Name.Text(), "__") || strings.HasPrefix(d.Name.Text(), "test")
	if d.Kind != facts.Method || class < 0 || isSpecial || !strings.Contains(x.Symbol(class).Signature, "(") {
		return kit.Unknown
	}
	return x.Dot(x.Super(), d.Name.Text())
}

// parameters declares a function's parameters. Those without annotations have the types of those of the function
// like, or the values in given, which fixtures supply.
func parameters(x *kit.Extractor, list kit.Node, receiver, like kit.Expr, given map[string]kit.Expr) {
	type parameter struct {
		name  kit.Node
		value kit.Expr
		how   kit.Need
	}
	// Defaults and annotations are evaluated outside the function, so they come before any parameter is bound.
	var all []parameter
	var names []string
	for n := range list.Children() {
		p := parameter{name: n.Field("name").Or(n.First()).Or(n), value: visitAnnotation(x, n.Field("type"))}
		if n.Field("value").Exists() {
			x.Visit(n.Field("value"))
			p.how = kit.Optional
		}
		switch splat := n.Child("list_splat_pattern").Or(n.Child("dictionary_splat_pattern")).Or(n); splat.Kind() {
		case "list_splat_pattern":
			p.name, p.how = splat.First(), kit.Variadic
		case "dictionary_splat_pattern":
			p.name, p.value, p.how = splat.First(), x.MapOf(kit.Unknown, p.value), kit.Optional
			names = append(names, "**")
		case "keyword_separator", "positional_separator":
			continue
		}
		p.value = kit.Known(p.value, given[p.name.Text()])
		all = append(all, p)
	}
	for i, p := range all {
		if i == 0 && receiver != kit.Unknown && p.how == kit.Required {
			x.Bind(p.name, receiver)
		} else {
			if p.value == kit.Unknown && p.name.Parent() == list {
				p.value = x.ParamOf(like, len(x.Frame().Params))
			}
			x.Param(p.name, p.value, p.how)
			names = append(names, p.name.Text())
		}
	}
	x.NameParams(names)
}

func class(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, facts.Class)
	enter(x, d)
	for super := range n.Field("superclasses").Children() {
		if super.Kind() == "keyword_argument" {
			x.Visit(super)
		} else {
			x.Extends(visitAnnotation(x, super))
		}
	}
	reserveNames(x, d.Body)
	x.Children(d.Body)
	x.Leave()
}
