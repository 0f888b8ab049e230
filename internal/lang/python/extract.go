package python

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		return x.Use(n)
	case "attribute":
		return x.Member(x.Visit(n.First()), n.Field("attribute"))
	case "call":
		return call(x, n)
	case "string", "concatenated_string":
		x.Children(n)
		return x.Builtin("str")
	case "integer", "float", "true", "false":
		return x.Builtin("literal")
	case "none":
		return kit.Null
	case "keyword_argument":
		return x.Visit(n.Field("value"))
	case "parenthesized_expression":
		return x.Last(n)
	case "await":
		return x.Unwrap(x.Last(n))
	case "subscript":
		value := x.First(n)
		if n.Field("subscript").Kind() == "slice" {
			return value
		}
		return x.Index(value)
	case "conditional_expression":
		chosen := x.Visit(n.First())
		x.Visit(n.First().Next())
		return x.Union(chosen, x.Visit(n.First().Next().Next()))
	case "boolean_operator":
		return x.Union(x.Values(n)...)
	case "list", "set":
		return x.ListOf(x.Union(x.Values(n)...))
	case "tuple", "expression_list":
		return x.Tuple(x.Values(n)...)
	case "dictionary":
		x.Children(n)
		return x.MapOf(kit.Unknown, kit.Unknown)
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return comprehension(x, n)
	case "lambda":
		x.EnterFunc()
		parameters(x, n.Field("parameters"), kit.Unknown)
		x.Returns(x.Visit(n.Field("body")))
		return x.Leave()
	case "named_expression":
		value := x.Visit(n.Field("value"))
		x.Assign(n.Field("name"), value)
		return value
	case "assignment":
		return assignment(x, n)
	case "type":
		return visitAnnotation(x, n)
	}
	return visitStatement(x, n)
}

func visitStatement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "decorated_definition":
		x.Visit(n.Field("definition"))
	case "function_definition":
		visitFunction(x, n)
	case "class_definition":
		class(x, n)
	case "type_alias_statement":
		name := n.First().First()
		symbol := x.Define(kit.Definition{
			Node: n, Name: name.First().Or(name), Kind: facts.TypeAlias, Exported: public(name),
		})
		x.SetValue(symbol, visitAnnotation(x, n.Last()))
	case "return_statement":
		if n.First().Exists() {
			x.Returns(x.Last(n))
		}
	case "yield":
		x.Returns(x.ListOf(x.Last(n)))
	case "for_statement", "for_in_clause":
		left, right := n.Field("left"), n.Field("right")
		visitTarget(x, left, x.Element(x.Visit(right)))
		x.ChildrenExcept(n, left, right)
	case "as_pattern":
		as(x, n)
	case "global_statement":
		for name := range n.Children() {
			if x.IsLocal() {
				x.Alias(name.Text(), x.UseGlobal(name))
			}
		}
	case "import_statement":
		visitImport(x, n)
	case "import_from_statement":
		importFrom(x, n)
	case "future_import_statement":
	case "dotted_name":
		value := x.Use(n.First())
		for part := n.First().Next(); part.Exists(); part = part.Next() {
			value = x.Member(value, part)
		}
	case "keyword_pattern":
		x.ChildrenExcept(n, n.First())
	default:
		x.Children(n)
	}
	return kit.Unknown
}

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

// enter goes inside a definition, and counts its decorators as part of it.
func enter(x *kit.Extractor, d kit.Definition) int32 {
	symbol := x.Define(d)
	if d.First.Exists() {
		x.Attribute(symbol, func() {
			for decorator := range d.First.Children() {
				if decorator.Kind() == "decorator" {
					x.CallAny(x.Last(decorator))
				}
			}
		})
	}
	x.GoInside(symbol)
	position := 0
	for parameter := range d.Node.Field("type_parameters").Children() {
		typeParameter(x, parameter, position)
		position++
	}
	return symbol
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
	x.Result(visitAnnotation(x, n.Field("return_type")))
	parameters(x, n.Field("parameters"), receiver)
	x.Children(d.Body)
	function := x.Leave()
	switch {
	case decorated(d, "property", "cached_property"):
		x.SetValue(symbol, x.Operand(function))
	case decorated(d, "setter", "deleter"):
		x.SetValue(symbol, x.Builtin(facts.Null))
	}
}

func parameters(x *kit.Extractor, list kit.Node, receiver kit.Expr) {
	type parameter struct {
		name  kit.Node
		value kit.Expr
		how   kit.Need
	}
	// Defaults and annotations are evaluated outside the function, so they come before any parameter is bound.
	var all []parameter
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
		case "keyword_separator", "positional_separator":
			continue
		}
		all = append(all, p)
	}
	for i, p := range all {
		if i == 0 && receiver != kit.Unknown && p.how == kit.Required {
			x.Bind(p.name, receiver)
		} else {
			x.Param(p.name, p.value, p.how)
		}
	}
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
	x.Children(d.Body)
	x.Leave()
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	if function.Kind() == "list_splat" { // The grammar takes [*f()] for a call of *f.
		x.Call(x.Last(function), arguments)
		return kit.Unknown
	}
	switch {
	case arguments.Kind() == "generator_expression":
		return x.CallWith(x.Visit(function), x.Visit(arguments))
	case function.Text() == "super":
		x.Children(arguments)
		return x.Super()
	case function.Text() == "cast" || function.Text() == "typing.cast":
		x.CallAny(x.Visit(function))
		x.ChildrenExcept(arguments, arguments.First())
		return visitAnnotation(x, arguments.First())
	}
	return x.Call(x.Visit(function), arguments)
}

func comprehension(x *kit.Extractor, n kit.Node) kit.Expr {
	x.OpenScope()
	body := n.Field("body")
	x.ChildrenExcept(n, body)
	value := x.Visit(body)
	x.CloseScope()
	return x.ListOf(value)
}

func assignment(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right, annotation := n.Field("left"), n.Field("right"), n.Field("type")
	name := left.Text()
	isGlobal := left.Is("identifier") && x.Frame().Innermost < 0 && !x.IsLocal()
	if isGlobal && name == strings.ToUpper(name) && name != strings.ToLower(name) {
		d := kit.Definition{Node: n, Name: left, Kind: facts.Const, Exported: public(left), Body: kit.Multiline(right)}
		symbol := x.Define(d)
		x.EnterValue(symbol)
		declared, value := visitAnnotation(x, annotation), x.Visit(right)
		x.Leave()
		x.SetValue(symbol, kit.Known(declared, value))
		return value
	}
	declared, value := visitAnnotation(x, annotation), x.Visit(right)
	switch {
	case !annotation.Exists() || annotation.Text() == "TypeAlias":
		visitTarget(x, left, value)
	case left.Kind() == "identifier":
		x.Bind(left, declared)
	default:
		x.Visit(left)
		if left.First().Text() == "self" {
			x.DeclareField(left.Last().Text(), declared)
		}
	}
	return value
}

func visitTarget(x *kit.Extractor, target kit.Node, value kit.Expr) {
	switch target.Kind() {
	case "identifier":
		x.Assign(target, value)
	case "attribute":
		x.Visit(target)
		if target.First().Text() == "self" {
			x.BindField(target.Last().Text(), value)
		}
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		position := 0
		for part := range target.Children() {
			visitTarget(x, part, x.Item(value, position))
			position++
		}
	case "list_splat_pattern":
		visitTarget(x, target.First(), x.ListOf(kit.Unknown))
	default:
		x.Visit(target)
	}
}

func as(x *kit.Extractor, n kit.Node) {
	value, target := x.Visit(n.First()), n.Last()
	if n.Parent().Kind() == "except_clause" {
		value = x.Instance(value)
	} else if statement := n.Parent().Parent().Parent(); statement.Has("async") {
		value = x.CallAny(x.Dot(value, "__aenter__"))
	} else {
		value = x.CallAny(x.Dot(value, "__enter__"))
	}
	visitTarget(x, target.First().Or(target), value)
}

func visitImport(x *kit.Extractor, n kit.Node) {
	for item := range n.Children() {
		name := item.Field("name").Or(item)
		module := x.Imports(name.Text(), item)
		if alias := item.Field("alias"); alias.Exists() {
			x.Alias(alias.Text(), module)
			continue
		}
		// "import a.b" binds a.
		top := name.First().Text()
		if top != name.Text() {
			x.NarrowImport(module, top)
		}
		x.Alias(top, module)
	}
}

func importFrom(x *kit.Extractor, n kit.Node) {
	from := n.Field("module_name")
	module := x.Imports(from.Text(), n)
	for item := from.Next(); item.Exists(); item = item.Next() {
		if item.Kind() == "wildcard_import" {
			x.Alias(facts.Wildcard, module)
			continue
		}
		name := item.Field("name").Or(item)
		x.Alias(item.Field("alias").Or(name).Text(), x.As(facts.RoleImport, x.Member(module, name)))
	}
}
