package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func kotlin() *language {
	return &language{name: "kotlin", grammar: syntax.Kotlin, visit: visitKotlin, blank: blankKotlin, implicitSelf: true, overloads: true}
}

func visitKotlin(x *extractor, n node) expr {
	switch n.Kind() {
	case "simple_identifier", "interpolated_identifier":
		return x.use(n)
	case "type_identifier":
		return x.as(facts.RoleType, x.use(n))
	case "user_type":
		return dottedType(x, n)
	case "this_expression":
		if label := n.Child("type_identifier"); label.Exists() {
			return ktLabelledThis(x, label)
		}
		return x.self()
	case "super_expression":
		return x.super()
	case "navigation_expression", "directly_assignable_expression":
		if suffix := n.Last(); suffix.Kind() == "navigation_suffix" && n.Count() == 2 {
			return x.member(x.visit(n.First()), suffix.Last())
		}
		return x.children(n)
	case "navigation_suffix":
		return x.member(unknown, n.Last())
	case "call_expression":
		return ktCall(x, n)
	case "constructor_invocation":
		t := x.typed(n.First())
		x.call(t, n.Child("value_arguments"))
		return t
	case "infix_expression":
		name := n.First().Next()
		return x.callWith(x.member(x.visit(n.First()), name), x.visit(name.Next()))
	case "callable_reference":
		if name := n.Child("simple_identifier"); n.Child("type_identifier").Exists() {
			return x.member(x.visit(n.First()), name)
		}
		return x.useGlobal(n.First())
	case "value_argument", "annotated_lambda":
		return x.visitAs(n.Last(), x.expected(n))
	case "indexing_expression":
		return x.index(x.first(n))
	case "as_expression":
		x.visit(n.First())
		return x.typed(n.Last())
	case "elvis_expression":
		value := x.visit(n.First())
		x.visit(n.Last())
		return value
	case "parenthesized_expression", "postfix_expression", "nullable_type", "parenthesized_type", "type_projection",
		"delegation_specifier", "function_body":
		return x.last(n)
	case "explicit_delegation":
		x.visit(n.Last())
		return x.visit(n.First())
	case "string_literal":
		x.children(n)
		return x.instance(x.global("String"))
	case "lambda_literal":
		return ktLambda(x, n, x.paramOf(x.expected(n), 0))
	case "function_type":
		x.enterFunc()
		for p := range n.Child("function_type_parameters").Children() {
			x.param(node{}, x.typed(p.Token(":").Next().Or(p)), required)
		}
		x.result(x.typed(n.Last()))
		return x.leave()
	case "anonymous_function":
		x.enterFunc()
		return ktFunctionParts(x, n)
	}
	return ktStatement(x, n)
}

func ktStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "statements", "when_expression":
		x.block(n)
	case "for_statement":
		x.open()
		over := n.Token("in").Next()
		ktBind(x, over.Previous(), x.element(x.visit(over)))
		x.visit(over.Next())
		x.close()
	case "catch_block":
		x.open()
		x.bind(n.Child("simple_identifier"), x.typed(n.Token(":").Next()))
		x.visit(n.Child("statements"))
		x.close()
	case "variable_declaration":
		ktBind(x, n, unknown)
	case "annotation":
		// Without the mark, it is a modifier that blankKotlin disguised.
		if strings.HasPrefix(n.Text(), "@") {
			x.children(n)
		}
	case "package_header":
		x.outline.Package = n.Child("identifier").Text()
	case "import_header":
		ktImport(x, n)
	case "class_declaration", "object_declaration":
		ktClass(x, n)
	case "companion_object":
		ktCompanion(x, n)
	case "object_literal":
		return ktObjectLiteral(x, n)
	case "function_declaration", "secondary_constructor":
		ktFunction(x, n)
	case "property_declaration":
		ktProperty(x, n)
	case "getter", "setter":
		if !ktFollowsProperty(x, n) {
			ktAccessor(x, n)
		}
	case "enum_entry":
		symbol := x.define(ktDefinition(x, n, n.Child("simple_identifier"), facts.Const))
		x.setValue(symbol, x.self())
		x.initializer(symbol, n.Child("value_arguments"), unknown)
		x.initializer(symbol, n.Child("class_body"), unknown)
	case "type_alias":
		symbol := x.enter(ktDefinition(x, n, n.Child("type_identifier"), facts.TypeAlias))
		angleTypeParameters(x, n)
		x.setValue(symbol, x.typed(n.Last()))
		x.leave()
	default:
		x.children(n)
	}
	return unknown
}

// dottedType visits a user_type of Kotlin or Swift: names, each perhaps followed by type arguments.
func dottedType(x *extractor, n node) expr {
	t := unknown
	for part := range n.Children() {
		switch {
		case part.Kind() == "type_arguments":
			t = x.apply(t, x.allTyped(part)...)
		case t == unknown:
			t = x.as(facts.RoleType, x.use(part))
		default:
			t = x.as(facts.RoleType, x.member(t, part))
		}
	}
	return t
}

// angleTypeParameters declares the type parameters of a Kotlin or Swift definition.
func angleTypeParameters(x *extractor, n node) {
	position := 0
	for p := range n.Child("type_parameters").Children() {
		x.typeParam(p.Child("type_identifier"), position, x.typed(p.Token(":").Next()))
		position++
	}
}

// ktLabelledThis is "this@Outer", where the label names a class, or else a function or a lambda.
func ktLabelledThis(x *extractor, label node) expr {
	for symbol := x.frame().innermost; symbol >= 0; symbol = x.outline.Symbols[symbol].Parent {
		if s := &x.outline.Symbols[symbol]; s.Name == label.Text() && s.Kind.IsType() {
			return x.instance(x.symbolExpr(symbol))
		}
	}
	return unknown
}

func ktCall(x *extractor, n node) expr {
	function, suffix := n.First(), n.Last()
	lambda := suffix.Child("annotated_lambda")
	// f(a) { } is parsed as a call of f(a).
	if lambda.Exists() && suffix.Count() == 1 && function.Kind() == "call_expression" && !function.Last().Child("annotated_lambda").Exists() {
		function, suffix = function.First(), function.Last()
	}
	callee := x.visit(function)
	var arguments []expr
	for argument := range suffix.Child("value_arguments").Children() {
		arguments = append(arguments, x.visitAs(argument, x.paramOf(callee, len(arguments))))
	}
	result := unknown
	if lambda.Exists() {
		it := x.paramOf(x.paramOf(callee, len(arguments)), 0)
		// The standard library's functions say what they pass on and give back.
		if function.Text() == "apply" {
			result = x.self()
		} else if d := x.draft(callee); d.op == facts.OpMember {
			switch receiver := d.x; x.names[d.name].text {
			case "let", "use":
				it = receiver
			case "also", "apply", "takeIf", "takeUnless":
				it, result = receiver, receiver
			case "forEach", "map", "mapNotNull", "filter", "any", "all", "none", "first", "firstOrNull", "find", "flatMap":
				it = x.element(receiver)
			}
		}
		arguments = append(arguments, ktLambda(x, lambda.Last(), it))
	}
	types := x.allTyped(suffix.Child("type_arguments"))
	return known(result, x.callWith(x.apply(callee, types...), arguments...))
}

// ktLambda visits a lambda whose first parameter is expected to have the value it.
func ktLambda(x *extractor, n node, it expr) expr {
	x.enterFunc()
	parameters := n.Child("lambda_parameters")
	if !parameters.Exists() {
		x.bindName("it", it)
	}
	for p := range parameters.Children() {
		ktBind(x, p, it)
		it = unknown
	}
	x.visit(n.Child("statements"))
	x.leave()
	return unknown
}

func ktBind(x *extractor, variable node, value expr) {
	if variable.Kind() == "variable_declaration" {
		x.bind(variable.Child("simple_identifier"), known(x.typed(variable.Token(":").Next()), value))
		return
	}
	for part := range variable.Children() {
		ktBind(x, part, unknown)
	}
}

func ktImport(x *extractor, n node) {
	path := n.Child("identifier")
	x.imports(path.Text(), n)
	target := x.as(facts.RoleImport, x.referPath(strings.ReplaceAll(path.Text(), "`", ""), ".", path))
	if n.Child("wildcard_import").Exists() {
		x.alias(facts.Wildcard, target)
	} else {
		x.alias(n.Child("import_alias").Last().Or(path.Last()).Text(), target)
	}
}
