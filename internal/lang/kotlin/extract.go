package kotlin

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "simple_identifier", "interpolated_identifier":
		return x.Use(n)
	case "type_identifier":
		return x.As(facts.RoleType, x.Use(n))
	case "user_type":
		return x.DottedType(n, "type_arguments")
	case "this_expression":
		if label := n.Child("type_identifier"); label.Exists() {
			return labelledThis(x, label)
		}
		return x.Self()
	case "super_expression":
		return x.Super()
	case "directly_assignable_expression":
		return target(x, n)
	case "assignment":
		x.Write(x.Visit(n.First()), x.Visit(n.Last()))
		return kit.Unknown
	case "prefix_expression", "postfix_expression":
		x.ChildrenExcept(n, n.Last())
		operand := x.Visit(n.Last())
		if n.Has("++") || n.Has("--") {
			x.Write(operand, kit.Unknown)
		}
		if n.Is("postfix_expression") {
			return operand
		}
		return kit.Unknown
	case "navigation_expression":
		if suffix := n.Last(); suffix.Kind() == "navigation_suffix" && n.Count() == 2 {
			return x.Member(x.Visit(n.First()), suffix.Last())
		}
		return x.Children(n)
	case "navigation_suffix":
		return x.Member(kit.Unknown, n.Last())
	case "call_expression":
		return call(x, n)
	case "constructor_invocation":
		t := x.Typed(n.First())
		x.Call(t, n.Child("value_arguments"))
		return t
	case "infix_expression":
		name := n.First().Next()
		return x.CallWith(x.Member(x.Visit(n.First()), name), x.Visit(name.Next()))
	case "callable_reference":
		if name := n.Child("simple_identifier"); n.Child("type_identifier").Exists() {
			return x.Member(x.Visit(n.First()), name)
		}
		return x.UseGlobal(n.First())
	case "value_argument", "annotated_lambda":
		return x.VisitAs(n.Last(), x.Expected(n))
	case "indexing_expression":
		return x.Index(x.First(n))
	case "as_expression":
		x.Visit(n.First())
		return x.Typed(n.Last())
	case "elvis_expression":
		value := x.Visit(n.First())
		x.Visit(n.Last())
		return value
	case "parenthesized_expression", "nullable_type", "parenthesized_type", "type_projection",
		"delegation_specifier", "function_body", "receiver_type":
		return x.Last(n)
	case "explicit_delegation":
		x.Visit(n.Last())
		return x.Visit(n.First())
	case "string_literal":
		x.Children(n)
		return x.Instance(x.Global("String"))
	case "lambda_literal":
		return visitLambda(x, n, x.ParamOf(x.Expected(n), 0))
	case "function_type":
		x.EnterFunc()
		for p := range n.Child("function_type_parameters").Children() {
			x.Param(kit.Node{}, x.Typed(p.Token(":").Next().Or(p)), kit.Required)
		}
		x.Result(x.Typed(n.Last()))
		return x.Leave()
	case "anonymous_function":
		x.EnterFunc()
		return functionParts(x, n)
	}
	return statement(x, n)
}

func statement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "statements", "when_expression":
		x.Block(n)
	case "for_statement":
		x.OpenScope()
		over := n.Token("in").Next()
		bind(x, over.Previous(), x.Element(x.Visit(over)))
		x.Visit(over.Next())
		x.CloseScope()
	case "catch_block":
		x.OpenScope()
		x.Bind(n.Child("simple_identifier"), x.Typed(n.Token(":").Next()))
		x.Visit(n.Child("statements"))
		x.CloseScope()
	case "variable_declaration":
		bind(x, n, kit.Unknown)
	case "annotation":
		// Without the mark, it is a modifier that blankKotlin disguised.
		if strings.HasPrefix(n.Text(), "@") {
			x.Children(n)
		}
	case "package_header":
		x.Outline.Package = n.Child("identifier").Text()
	case "import_header":
		visitImport(x, n)
	case "class_declaration", "object_declaration":
		visitClass(x, n)
	case "companion_object":
		companion(x, n)
	case "object_literal":
		return objectLiteral(x, n)
	case "function_declaration", "secondary_constructor":
		visitFunction(x, n)
	case "property_declaration":
		property(x, n)
	case "getter", "setter":
		if !followsProperty(x, n) {
			visitAccessor(x, n)
		}
	case "enum_entry":
		symbol := x.Define(definition(x, n, n.Child("simple_identifier"), facts.Const))
		x.SetValue(symbol, x.Self())
		x.Initializer(symbol, n.Child("value_arguments"), kit.Unknown)
		x.Initializer(symbol, n.Child("class_body"), kit.Unknown)
	case "type_alias":
		symbol := x.Enter(definition(x, n, n.Child("type_identifier"), facts.TypeAlias))
		typeParameters(x, n)
		x.SetValue(symbol, x.Typed(n.Last()))
		x.Leave()
	default:
		x.Children(n)
	}
	return kit.Unknown
}

// labelledThis is "this@Outer", where the label names a class, or else a function or a lambda.
func labelledThis(x *kit.Extractor, label kit.Node) kit.Expr {
	for symbol := x.Frame().Innermost; symbol >= 0; symbol = x.Symbol(symbol).Parent {
		if s := x.Symbol(symbol); s.Name == label.Text() && s.Kind.IsType() {
			return x.Instance(x.SymbolExpr(symbol))
		}
	}
	return kit.Unknown
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, suffix := n.First(), n.Last()
	lambda := suffix.Child("annotated_lambda")
	// f(a) { } is parsed as a call of f(a).
	lacksLambda := function.Is("call_expression") && !function.Last().Child("annotated_lambda").Exists()
	if lambda.Exists() && suffix.Count() == 1 && lacksLambda {
		function, suffix = function.First(), function.Last()
	}
	callee := x.Visit(function)
	var arguments []kit.Expr
	for argument := range suffix.Child("value_arguments").Children() {
		value := x.VisitAs(argument, x.ParamOf(callee, len(arguments)))
		if argument.Has("=") {
			namedArgument(x, callee, argument.First(), value)
		}
		arguments = append(arguments, value)
	}
	result := kit.Unknown
	if lambda.Exists() {
		it := x.ParamOf(x.ParamOf(callee, len(arguments)), 0)
		// The standard library's functions say what they pass on and give back.
		if function.Text() == "apply" {
			result = x.Self()
		} else if x.Op(callee) == facts.OpMember {
			switch receiver := x.Operand(callee); x.NameOf(callee) {
			case "let", "use":
				it = receiver
			case "also", "apply", "takeIf", "takeUnless":
				it, result = receiver, receiver
			case "forEach", "map", "mapNotNull", "filter", "any", "all", "none", "first", "firstOrNull", "find",
				"flatMap":
				it = x.Element(receiver)
			}
		}
		arguments = append(arguments, visitLambda(x, lambda.Last(), it))
	}
	types := x.AllTyped(suffix.Child("type_arguments"))
	return kit.Known(result, x.CallWith(x.Apply(callee, types...), arguments...))
}

// visitLambda visits a lambda whose first parameter is expected to have the value it.
func visitLambda(x *kit.Extractor, n kit.Node, it kit.Expr) kit.Expr {
	x.EnterFunc()
	parameters := n.Child("lambda_parameters")
	if !parameters.Exists() {
		x.BindName("it", it)
	}
	for p := range parameters.Children() {
		bind(x, p, it)
		it = kit.Unknown
	}
	x.Visit(n.Child("statements"))
	x.Leave()
	return kit.Unknown
}

func bind(x *kit.Extractor, variable kit.Node, value kit.Expr) {
	if variable.Kind() == "variable_declaration" {
		x.Bind(variable.Child("simple_identifier"), kit.Known(x.Typed(variable.Token(":").Next()), value))
		return
	}
	for part := range variable.Children() {
		bind(x, part, kit.Unknown)
	}
}

func visitImport(x *kit.Extractor, n kit.Node) {
	path := n.Child("identifier")
	x.Imports(path.Text(), n)
	target := x.As(facts.RoleImport, x.ReferPath(strings.ReplaceAll(path.Text(), "`", ""), ".", path))
	if n.Child("wildcard_import").Exists() {
		x.Alias(facts.Wildcard, target)
	} else {
		x.Alias(n.Child("import_alias").Last().Or(path.Last()).Text(), target)
	}
}
