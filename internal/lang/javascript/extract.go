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
		return identifier(x, n)
	case "member_expression", "nested_identifier":
		if isExports(x, n.First()) {
			return x.Member(x.Root(), n.Last())
		}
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
		return kit.Known(docBefore(x, n.Start()).typeOf(x, "@type"), value)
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
		declareDocTypes(x)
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
	case "yield_expression":
		yielded := x.Last(n)
		if !n.Has("*") {
			yielded = x.ListOf(yielded)
		}
		x.Returns(yielded)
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

func identifier(x *kit.Extractor, n kit.Node) kit.Expr {
	// Only a repair makes an identifier of import('module').
	if module, _, ok := importedType(n.Text()); ok {
		return x.Imports(module, n)
	}
	return x.Use(n)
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
