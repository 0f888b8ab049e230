package javascript

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// Visit handles a node and all below it. Languages that build on this one call it too.
func Visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier":
		return x.Use(n)
	case "member_expression", "nested_identifier":
		return x.Member(x.Visit(n.First()), n.Last())
	case "call_expression":
		return call(x, n)
	case "new_expression":
		class := x.Apply(x.Visit(n.Field("constructor")), x.Values(n.Field("type_arguments"))...)
		x.Call(class, n.Field("arguments"))
		return x.Instance(class)
	case "string", "number", "true", "false", "regex":
		return x.Builtin("literal")
	case "template_string":
		x.Children(n)
		return x.Builtin("literal")
	case "null", "undefined":
		return kit.Null
	case "this":
		return x.Self()
	case "super":
		return x.Super()
	case "parenthesized_expression", "non_null_expression":
		value := x.VisitAs(n.First(), x.Expected(n))
		x.ChildrenExcept(n, n.First())
		return value
	case "await_expression":
		return x.Unwrap(x.Last(n))
	case "subscript_expression":
		object := x.Visit(n.First())
		x.Visit(n.Field("index"))
		return x.Index(object)
	case "ternary_expression":
		hint := x.Expected(n)
		x.Visit(n.Field("condition"))
		return x.Union(x.VisitAs(n.Field("consequence"), hint), x.VisitAs(n.Field("alternative"), hint))
	case "binary_expression":
		return binary(x, n)
	case "array":
		return array(x, n)
	case "object":
		return visitObject(x, n)
	case "arrow_function", "function_expression", "generator_function":
		return functionValue(x, n)
	case "class":
		return visitClass(x, n, kit.Definition{Node: n, Name: n.Field("name")})
	case "assignment_expression", "augmented_assignment_expression":
		return assignment(x, n)
	case "jsx_opening_element", "jsx_self_closing_element":
		return element(x, n)
	case "jsx_closing_element":
		return kit.Unknown
	case "decorator":
		return x.CallAny(x.Last(n))
	}
	return visitStatement(x, n)
}

func visitStatement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "program":
		x.Children(n)
		markExported(x)
	case "statement_block", "for_statement", "switch_body", "class_static_block":
		x.Block(n)
	case "for_in_statement":
		loop(x, n)
	case "catch_clause":
		x.OpenScope()
		visitPattern(x, n.Field("parameter"), kit.Unknown, x.Bind)
		x.Visit(n.Field("body"))
		x.CloseScope()
	case "return_statement":
		if value := n.First(); value.Exists() {
			x.Returns(x.VisitAs(value, x.Unwrap(x.Frame().Result)))
		}
	case "variable_declarator":
		variable(x, n)
	case "function_declaration", "generator_function_declaration", "function_signature":
		d := Definition(n, facts.Function)
		d.Declaration = d.Declaration || !d.Body.Exists()
		ExportIfDefault(x, n, x.Enter(d))
		Function(x, n, kit.Unknown)
	case "class_declaration", "abstract_class_declaration":
		visitClass(x, n, Definition(n, facts.Class))
	case "import_statement":
		visitImport(x, n)
	case "export_statement":
		export(x, n)
	default:
		x.Children(n)
	}
	return kit.Unknown
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	loadsModule := function.Is("import") || function.Text() == "require"
	if module := arguments.First(); loadsModule && module.Is("string") {
		return x.Imports(kit.Unquote(module), n)
	}
	if function.Kind() == "super" {
		return x.Call(x.Refer(x.Dot(x.Super(), "constructor"), function), arguments)
	}
	// The grammar takes "await f<T>()" for a call of "await f".
	if function.Kind() == "await_expression" {
		x.Children(n.Field("type_arguments"))
		return x.Unwrap(x.Call(x.Last(function), arguments))
	}
	callee := x.Apply(x.Visit(function), x.Values(n.Field("type_arguments"))...)
	if arguments.Kind() == "template_string" {
		x.Visit(arguments)
		return x.CallAny(callee)
	}
	return x.Call(callee, arguments)
}

func binary(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.Field("left")), x.Visit(n.Field("right"))
	switch operator := n.Field("operator"); operator.Text() {
	case "||", "??":
		return x.Union(left, right)
	case "&&":
		return right
	case "<":
		// The grammar takes some calls with type arguments, such as "await f<A<B>>()", for comparisons.
		if n.First().End() != operator.Start() {
			break
		}
		if x.Op(left) == facts.OpUnwrap {
			x.CallAny(x.Operand(left))
		} else if strings.HasPrefix(x.Source[n.End():], ">(") {
			x.CallAny(left)
		}
	}
	return x.Builtin("literal")
}

func array(x *kit.Extractor, n kit.Node) kit.Expr {
	hint := x.Element(x.Expected(n))
	var items []kit.Expr
	for item := range n.Children() {
		items = append(items, x.VisitAs(item, hint))
	}
	return x.ListOf(x.Union(items...))
}

// element counts a component's tag as a call. A name that starts with a to z is an HTML element.
func element(x *kit.Extractor, n kit.Node) kit.Expr {
	name := n.Field("name")
	if text := name.Text(); name.Kind() != "identifier" || text != "" && (text[0] < 'a' || text[0] > 'z') {
		x.CallAny(x.Visit(name))
	}
	return x.ChildrenExcept(n, name)
}

func loop(x *kit.Extractor, n kit.Node) {
	left, value := n.Field("left"), x.Element(x.Visit(n.Field("right")))
	if n.Field("operator").Text() == "in" {
		value = x.Builtin("literal")
	}
	x.OpenScope()
	if n.Field("kind").Exists() {
		visitPattern(x, left, value, x.Bind)
	} else {
		x.Visit(left)
	}
	x.Visit(n.Field("body"))
	x.CloseScope()
}

// visitPattern calls declare for each name that a pattern takes out of value.
func visitPattern(x *kit.Extractor, n kit.Node, value kit.Expr, declare func(name kit.Node, value kit.Expr)) {
	switch n.Kind() {
	case "identifier":
		declare(n, value)
	case "shorthand_property_identifier_pattern":
		declare(n, visitProperty(x, value, n))
	case "object_pattern":
		for part := range n.Children() {
			visitPattern(x, part, value, declare)
		}
	case "pair_pattern":
		visitPattern(x, n.Field("value"), visitProperty(x, value, n.Field("key")), declare)
	case "array_pattern":
		position := 0
		for part := range n.Tokens() {
			if part.Text() == "," {
				position++
			} else if part.Kind() != "" {
				visitPattern(x, part, x.Item(value, position), declare)
			}
		}
	case "assignment_pattern", "object_assignment_pattern":
		x.Visit(n.Field("right"))
		visitPattern(x, n.Field("left"), value, declare)
	case "rest_pattern":
		visitPattern(x, n.First(), kit.Unknown, declare)
	default:
		x.Visit(n)
	}
}

func visitProperty(x *kit.Extractor, object kit.Expr, key kit.Node) kit.Expr {
	if key.Kind() == "computed_property_name" {
		return x.Children(key)
	}
	if key.Kind() == "string" {
		return x.Dot(object, kit.Unquote(key))
	}
	property := x.Member(object, key)
	if isImported(x, object) {
		x.As(facts.RoleImport, property)
	}
	return property
}

// isImported reports whether a value comes straight from require() or import().
func isImported(x *kit.Extractor, value kit.Expr) bool {
	for x.Op(value) == facts.OpMember || x.Op(value) == facts.OpUnwrap {
		value = x.Operand(value)
	}
	return x.Op(value) == facts.OpImport
}

func visitImport(x *kit.Extractor, n kit.Node) {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		x.Alias(clause.First().Text(), x.Imports(kit.Unquote(clause.Field("source")), n))
		return
	}
	module := x.Imports(kit.Unquote(n.Field("source")), n)
	for part := range n.Child("import_clause").Children() {
		switch part.Kind() {
		case "identifier":
			x.Alias(part.Text(), x.As(facts.RoleImport, x.Refer(x.Dot(module, facts.Default), part)))
		case "namespace_import":
			x.Alias(part.First().Text(), module)
		case "named_imports":
			for specifier := range part.Children() {
				name := specifier.Field("name")
				x.Alias(specifier.Field("alias").Or(name).Text(), x.As(facts.RoleImport, x.Member(module, name)))
			}
		}
	}
}

func export(x *kit.Extractor, n kit.Node) {
	source := n.Field("source")
	module := x.Imports(kit.Unquote(source), n)
	switch clause := n.Child("export_clause"); {
	case clause.Exists():
		for specifier := range clause.Children() {
			name := specifier.Field("name")
			var target kit.Expr
			if source.Exists() {
				target = x.Member(module, name)
			} else {
				target = x.Use(name)
			}
			x.Export(specifier.Field("alias").Or(name).Text(), x.As(facts.RoleImport, target))
		}
	case n.Child("namespace_export").Exists():
		x.Export(n.Child("namespace_export").First().Text(), module)
	case source.Exists():
		x.Export(facts.Wildcard, module)
	case n.Field("declaration").Exists():
		x.Children(n)
	case n.Has("default") || n.Has("="):
		x.Export(facts.Default, namedValue(x, kit.Definition{Node: n, Text: facts.Default, Exported: true}, n.Last()))
	}
}

// ExportIfDefault exports a symbol as the default if its declaration says so.
func ExportIfDefault(x *kit.Extractor, declaration kit.Node, symbol int32) {
	if parent := declaration.Parent(); parent.Kind() == "export_statement" && parent.Has("default") {
		x.Declare(facts.Default, kit.Variable{
			Value: x.SymbolExpr(symbol), Alias: true, Exported: true, Member: true, Parent: -1,
		})
	}
}

// markExported flags the symbols that are exported apart from their declarations.
func markExported(x *kit.Extractor) {
	names := map[string]bool{}
	mark := func(value kit.Expr) {
		if x.Op(value) == facts.OpName {
			names[x.NameOf(value)] = true
		}
	}
	for _, value := range x.ExportedValues() {
		mark(value)
		if x.Op(value) == facts.OpRecord {
			for _, field := range x.List(value) {
				mark(x.Operand(field))
			}
		}
	}
	for i := range x.Outline.Symbols {
		if s := &x.Outline.Symbols[i]; s.Parent < 0 && names[s.Qualified] {
			s.Exported = true
		}
	}
}
