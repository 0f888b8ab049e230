package lua

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// Visit handles a node and all below it. Languages that build on this one call it too.
func Visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		return x.Use(n)
	case "dot_index_expression", "method_index_expression", "field_type":
		return x.Member(x.Visit(n.First()), n.Last())
	case "function_call":
		return call(x, n)
	case "function_definition":
		x.EnterFunc()
		return functionParts(x, n)
	case "table_constructor":
		return x.Record(visitFields(x, n)...)
	case "parenthesized_expression", "optional_type":
		return x.Last(n)
	case "generic_type", "cast_expression":
		x.ChildrenExcept(n, n.First())
		return x.Visit(n.First())
	case "string":
		x.Children(n)
		return x.Builtin("string")
	case "nil":
		return kit.Null
	case "chunk":
		chunk(x, n)
	case "block", "for_statement":
		x.Block(n)
	case "for_generic_clause", "for_numeric_clause":
		x.ChildrenExcept(n, n.First())
		x.Bind(n.Field("name"), kit.Unknown)
		for name := range n.Child("variable_list").Children() {
			x.Bind(name, kit.Unknown)
		}
	case "return_statement":
		x.Returns(x.Visit(n.First().First()))
		x.ChildrenExcept(n.First(), n.First().First())
	case "function_declaration":
		visitFunction(x, n, n.Field("name"), n)
	case "variable_declaration", "assignment_statement":
		assign(x, n, nil)
	case "type_definition":
		name := n.Field("name")
		d := kit.Definition{Node: n, Name: name.First().Or(name), Kind: facts.TypeAlias, Exported: n.Has("export")}
		x.Initializer(x.Define(d), name.Next(), kit.Unknown)
	default:
		x.Children(n)
	}
	return kit.Unknown
}

// chunk visits a file. A top-level table that is given functions is a symbol, which owns them.
func chunk(x *kit.Extractor, n kit.Node) {
	owners := map[string]bool{}
	for statement := range n.Children() {
		name := statement.Field("name")
		if statement.Kind() == "assignment_statement" && statement.Last().First().Kind() == "function_definition" {
			name = statement.First().First()
		}
		if statement.Kind() != "function_call" {
			owners[name.Field("table").Text()] = true
		}
	}
	for statement := range n.Children() {
		switch statement.Kind() {
		case "variable_declaration", "assignment_statement":
			assign(x, statement, owners)
		case "return_statement":
			export(x, statement.First().First())
		default:
			x.Visit(statement)
		}
	}
}

// export makes what a file returns its module.
func export(x *kit.Extractor, value kit.Node) {
	returned := map[string]bool{value.Text(): true}
	for field := range value.Children() {
		returned[field.Field("value").Text()] = true
	}
	for i := range x.Outline.Symbols {
		if s := &x.Outline.Symbols[i]; s.Parent < 0 && returned[s.Qualified] {
			s.Exported = true
		}
	}
	x.Export(facts.Default, x.Visit(value))
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	arguments := n.Field("arguments")
	switch n.First().Text() {
	case "describe", "context", "it", "spec", "test", "insulate", "expose":
		if title, body := arguments.First(), arguments.Last(); title.Is("string") && body.Is("function_definition") {
			x.CallAny(x.Visit(n.First()))
			x.EnterTest(n, title, body)
			functionParts(x, body)
			return kit.Unknown
		}
	case "require":
		return x.Imports(module(arguments.First()), n)
	case "setmetatable":
		// By far the commonest use makes an instance of the second argument.
		if values := x.Values(arguments); len(values) == 2 && arguments.Last().Kind() == "identifier" {
			return x.Instance(values[1])
		}
		return kit.Unknown
	}
	callee := x.Visit(n.First())
	x.Children(arguments)
	return x.CallAny(callee)
}

// module is the name that require is given. Roblox passes a place in its tree, such as script.Parent.Util.
func module(argument kit.Node) string {
	switch argument.Kind() {
	case "string":
		return argument.Field("content").Text()
	case "dot_index_expression":
		parts := strings.Split(argument.Text(), ".")[1:]
		return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "Parent" }), ".")
	}
	return ""
}

// visitFields visits a table's fields, of which those that are functions are symbols.
func visitFields(x *kit.Extractor, table kit.Node) []kit.Expr {
	var fields []kit.Expr
	for field := range table.Children() {
		name, value := field.Field("name"), field.Field("value")
		if name.Kind() == "string" {
			name = name.Field("content")
		}
		switch {
		case name.Kind() != "string_content" && (name.Kind() != "identifier" || field.Has("[")):
			x.Children(field)
		case value.Kind() == "function_definition":
			fields = append(fields, x.Field(name.Text(), visitFunction(x, field, name, value)))
		default:
			if x.EnclosingKind() == facts.Object && !table.Parent().Is("field", "arguments") {
				x.Define(kit.Definition{
					Node: field, Name: name, Kind: facts.Field, Exported: true, Body: kit.Multiline(value),
				})
			}
			fields = append(fields, x.Field(name.Text(), x.Visit(value)))
		}
	}
	return fields
}

func visitTable(x *kit.Extractor, statement, name, value kit.Node) {
	d := kit.Definition{
		Node: statement, Name: name, Kind: facts.Object, Exported: statement.Kind() != "variable_declaration",
	}
	d.Body = kit.Multiline(value)
	x.Enter(d)
	switch function := value.Field("name"); {
	case value.Kind() == "table_constructor":
		for _, field := range visitFields(x, value) {
			if value := x.Operand(field); x.Op(value) != facts.OpSymbol {
				x.BindName(x.NameOf(field), value)
			}
		}
	case function.Text() == "setmetatable":
		x.Visit(value.Field("arguments").First())
		meta := value.Field("arguments").Last()
		if base := meta.First().Field("value"); meta.Count() == 1 && base.Kind() == "identifier" {
			meta = base
		}
		if super := x.Visit(meta); meta.Kind() != "table_constructor" {
			x.Extends(x.Instance(super))
		}
	case function.Kind() == "method_index_expression":
		// Base:extend() and its like make a subclass.
		base := x.Visit(function.First())
		x.CallAny(x.Member(base, function.Last()))
		x.Visit(value.Field("arguments"))
		x.Extends(x.Instance(base))
	default:
		x.Visit(value)
	}
	x.Leave()
}

// visitFunction defines the function that a statement or a table's field gives a name.
func visitFunction(x *kit.Extractor, statement, name, function kit.Node) kit.Expr {
	d := kit.Definition{
		Node: statement, Name: name, Kind: facts.Function, Exported: !statement.Has("local") && !x.IsLocal(),
	}
	d.Body = function.Field("body").Or(function.Token("end"))
	if strings.HasSuffix(x.Source[:statement.Start()], "declare ") {
		d.Declaration, d.Body = true, kit.Node{}
	}
	if table := name.Field("table"); table.Exists() {
		d.Name, d.Owner = name.Last(), strings.ReplaceAll(table.Text(), ".", facts.Separator)
		d.OwnerType = x.Instance(x.Visit(table))
	}
	first := function.Field("parameters").First()
	if name.Kind() == "method_index_expression" || first.Text() == "self" || first.First().Text() == "self" {
		d.Kind = facts.Method
	}
	// A field's name is not a variable, so it must not hide one.
	if statement.Kind() == "field" && x.IsLocal() {
		x.OpenScope()
		defer x.CloseScope()
	}
	symbol := x.Enter(d)
	if d.Kind == facts.Method {
		x.BindName("self", x.Self())
	}
	functionParts(x, function)
	return x.SymbolExpr(symbol)
}

// functionParts visits a function that has been entered, and leaves it.
func functionParts(x *kit.Extractor, n kit.Node) kit.Expr {
	parameters := n.Field("parameters")
	for p := range parameters.Children() {
		name, value := p, kit.Unknown
		if p.Kind() == "parameter" {
			name, value = p.First(), x.Typed(p.First().Next())
		}
		if name.Text() == "self" {
			value = kit.Known(x.Self(), value)
		}
		x.Param(name, value, kit.Optional)
	}
	if result := parameters.Next(); result != n.Field("body") {
		x.Typed(result)
	}
	x.Children(n.Field("body"))
	return x.Leave()
}
