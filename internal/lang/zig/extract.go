package zig

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

func blank(text []byte) {
	t := scan.Tokenize(text, false)
	t.EndInBrace()
}

// repair hides the struct that lists what assembly clobbers.
var repair = kit.InTurn(scan.Rewriter(scan.Rewrite{Pattern: `:\s*(\.\{[^{}]*\})\s*\)`}), blank)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		if n.Text() != "_" {
			return x.Use(n)
		}
	case "field_expression":
		if object := n.Field("object"); object.Exists() {
			return x.Member(x.Visit(object), n.Field("member"))
		}
		return x.Member(x.Expected(n), n.Field("member"))
	case "anonymous_struct_initializer":
		return initializers(x, n.Last(), x.Expected(n))
	case "assignment_expression":
		assign(x, n)
	case "call_expression":
		callee := x.VisitAs(n.First(), x.Expected(n))
		var arguments []kit.Expr
		for argument := n.First().Next(); argument.Exists(); argument = argument.Next() {
			arguments = append(arguments, x.Visit(argument))
		}
		return x.CallWith(callee, arguments...)
	case "builtin_function":
		return builtin(x, n)
	case "index_expression":
		operand := x.First(n)
		if n.Field("index").Kind() == "range_expression" {
			return operand
		}
		return x.Index(operand)
	case "struct_initializer":
		return initializers(x, n.Last(), x.Typed(n.First()))
	case "try_expression", "pointer_type", "nullable_type", "error_union_type", "parenthesized_expression",
		"null_coercion_expression", "dereference_expression", "unary_expression", "comptime_expression":
		return x.Last(n)
	case "slice_type", "array_type":
		return x.ListOf(x.Instance(x.Last(n)))
	case "catch_expression", "binary_expression":
		if value := x.First(n); n.Kind() == "catch_expression" || n.Has("orelse") {
			return value
		}
	case "builtin_type":
		if n.Text() != "anytype" && n.Text() != "type" {
			return x.Builtin(n.Text())
		}
	case "error_type", "error_set_declaration", "block_label", "break_label":
	default:
		statement(x, n)
	}
	return kit.Unknown
}

func statement(x *kit.Extractor, n kit.Node) {
	switch n.Kind() {
	case "source_file":
		members(x, n)
	case "block", "switch_case":
		x.Block(n)
	case "if_statement", "if_expression", "while_statement", "while_expression", "for_statement", "for_expression":
		capture(x, n)
	case "payload":
		for name := range n.Children() {
			x.Bind(name, kit.Unknown)
		}
	case "variable_declaration":
		variable(x, n)
	case "container_field":
		field(x, n)
	case "return_expression":
		x.VisitAs(n.First(), x.Frame().Result)
	case "using_namespace_declaration":
		x.Export(facts.Wildcard, x.Last(n))
	case "test_declaration":
		title := n.Child("string").Or(n.Child("identifier"))
		name := strings.TrimSpace("test " + kit.Unquote(title))
		x.Enter(kit.Definition{Node: n, Text: name, Kind: facts.Function, Body: n.Last()})
		x.Children(n)
		x.Leave()
	case "struct_declaration", "union_declaration", "enum_declaration", "opaque_declaration":
		// An unnamed type's members are listed under the function or constant that holds it.
		x.Push(x.Frame().Innermost, false)
		x.Frame().Namespace, x.Frame().Class = x.Frame().Innermost, x.Frame().Innermost
		members(x, n)
		x.Leave()
	case "parameter":
		x.Typed(n.Field("type"))
	default:
		x.Children(n)
	}
}

// members visits a file or a type. A type's functions are methods, and so are those of a file
// whose first parameter is the file's own type.
func members(x *kit.Extractor, n kit.Node) {
	self := map[string]bool{"@This()": true}
	for member := range n.Children() {
		if member.Kind() == "variable_declaration" && member.Last().Text() == "@This()" {
			self[member.First().Text()] = true
		}
	}
	for member := range n.Children() {
		if member.Kind() != "function_declaration" {
			x.Visit(member)
			continue
		}
		receiver := member.Child("parameters").First().Field("type")
		if receiver.Kind() == "pointer_type" {
			receiver = receiver.Last()
		}
		if n.Parent().Exists() || self[receiver.Text()] {
			function(x, member, facts.Method)
		} else {
			function(x, member, facts.Function)
		}
	}
}

func function(x *kit.Extractor, n kit.Node, kind facts.Kind) {
	body := n.Field("body")
	x.Enter(kit.Definition{
		Node: n, Name: n.Field("name"), Kind: kind, Body: body, Exported: n.Has("pub") || n.Has("export"),
		Declaration: !body.Exists(),
	})
	for p := range n.Child("parameters").Children() {
		x.Param(p.Field("name"), x.Typed(p.Field("type")), kit.Required)
	}
	x.Result(x.Typed(n.Field("type")))
	returned := body.Last().First()
	if returned.Is("return_expression") && strings.HasSuffix(returned.First().Kind(), "_declaration") {
		// A generic type is the function that returns it.
		x.Result(x.SymbolExpr(x.Frame().Symbol))
	}
	x.Visit(body)
	x.Leave()
}

func builtin(x *kit.Extractor, n kit.Node) kit.Expr {
	arguments := n.Child("arguments")
	switch n.First().Text() {
	case "@import":
		return x.Imports(kit.Unquote(arguments.First()), n)
	case "@This":
		if class := x.Frame().Class; class >= 0 {
			return x.SymbolExpr(class)
		}
		return x.Root()
	case "@as":
		x.Visit(arguments.First().Next())
		return x.Typed(arguments.First())
	}
	return x.Children(arguments)
}

// capture visits "if (optional) |value|" or a loop, whose payload names what the operands hold.
func capture(x *kit.Extractor, n kit.Node) {
	x.OpenScope()
	var operands []kit.Expr
	for part := range n.Children() {
		if part.Kind() != "payload" {
			operands = append(operands, x.Visit(part))
			continue
		}
		for name := range part.Children() {
			value := kit.Unknown
			if len(operands) > 0 {
				value, operands = operands[0], operands[1:]
			}
			if strings.HasPrefix(n.Kind(), "for") {
				value = x.Element(value)
			}
			x.Bind(name, value)
		}
		// A second payload is the error after "else".
		operands = []kit.Expr{kit.Unknown}
	}
	x.CloseScope()
}

func variable(x *kit.Extractor, n kit.Node) {
	if !n.Has("const") && !n.Has("var") {
		// The grammar gives assignments this kind too.
		assign(x, n)
		return
	}
	name, given := n.First(), n.Token("=").Next()
	d := kit.Definition{Node: n, Name: name, Kind: facts.Const, Exported: n.Has("pub") || n.Has("export")}
	switch {
	case strings.HasSuffix(given.Kind(), "_declaration"):
		visitType(x, d, given)
	case isAlias(name, given) && (!x.IsLocal() || strings.HasPrefix(given.Text(), "@")):
		x.Alias(name.Text(), x.As(facts.RoleImport, x.Visit(given)))
	case x.IsLocal():
		declared := x.Typed(n.Field("type"))
		value := kit.Known(declared, x.VisitAs(given, declared))
		for part := range n.Children() {
			if part.Kind() == "identifier" && part.FieldName() == "" && part != given {
				x.Bind(part, value)
			}
		}
	default:
		if n.Has("var") {
			d.Kind = facts.Var
		}
		d.Body = kit.Multiline(given)
		symbol := x.Define(d)
		declared := x.Typed(n.Field("type"))
		x.SetValue(symbol, kit.Known(declared, x.Initializer(symbol, given, declared)))
	}
}

// isAlias reports whether a constant only brings something into scope, as an import does.
func isAlias(name, value kit.Node) bool {
	return value.Text() == "@This()" || value.Field("member").Text() == name.Text() ||
		strings.HasPrefix(value.Text(), "@import(") && value.Kind() != "call_expression"
}

func visitType(x *kit.Extractor, d kit.Definition, t kit.Node) {
	d.Kind, d.Body = facts.Struct, t.Token("{")
	if t.Is("enum_declaration", "error_set_declaration") {
		d.Kind = facts.Enum
	}
	x.Enter(d)
	if t.Kind() != "error_set_declaration" {
		members(x, t)
	} else {
		for name := range t.Children() {
			x.DefineValue(kit.Definition{Node: name, Name: name, Kind: facts.Variant, Exported: true}, x.Self())
		}
	}
	x.Leave()
}
