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
		return x.Current(placeOf(n), visitDot(x, n))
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
		return this(x, n)
	case "super":
		return x.Super()
	case "parenthesized_expression", "non_null_expression":
		if n.Kind() == "non_null_expression" && n.First().Is("unary_expression", "binary_expression") {
			return lastOperand(x, n.First())
		}
		value := x.VisitAs(n.First(), x.Expected(n))
		x.ChildrenExcept(n, n.First())
		return kit.Known(docBefore(x, n.Start()).typeOf(x, "@type"), value)
	case "await_expression":
		return x.Unwrap(x.VisitAs(n.First(), x.Expected(n)))
	case "subscript_expression":
		object := x.Visit(n.First())
		return x.Current(placeOf(n), subscript(x, object, n.Field("index")))
	case "ternary_expression":
		return choose(x, n.Field("condition"), n.Field("consequence"), n.Field("alternative"), x.Expected(n))
	case "update_expression":
		write(x, n.First(), kit.Unknown)
		return x.Builtin("literal")
	case "unary_expression":
		if operand := x.Last(n); n.Field("operator").Text() == "delete" {
			x.Write(operand, kit.Unknown)
		}
		return x.Builtin("literal")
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
		// Its name is no second call, but must change with the first.
		if name := n.Field("name"); isComponent(name) {
			x.Visit(name)
		}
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
	case "statement_block", "class_static_block":
		x.Block(n)
	case "catch_clause":
		x.OpenScope()
		visitPattern(x, n.Field("parameter"), kit.Unknown, x.Bind)
		x.Visit(n.Field("body"))
		x.CloseScope()
	case "return_statement":
		if value := n.First(); value.Exists() {
			x.Returns(x.VisitAs(value, x.Frame().Expected))
		}
	case "yield_expression":
		if n.Has("*") {
			x.Returns(x.Last(n))
		} else {
			x.Returns(x.ListOf(x.VisitAs(n.Last(), x.Element(x.Frame().Expected))))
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
		if !visitFlow(x, n) {
			x.Children(n)
		}
	}
	return kit.Unknown
}

// lastOperand serves "!rule!.test()", which the grammar takes for "(!rule)!.test()".
func lastOperand(x *kit.Extractor, n kit.Node) kit.Expr {
	if !n.Is("unary_expression", "binary_expression") {
		return x.Visit(n)
	}
	x.ChildrenExcept(n, n.Last())
	return lastOperand(x, n.Last())
}

// staticSide is the builtin that makes an instance stand for its class, as "this" does in a static method.
// Unlike the class itself, that may be any subclass.
const staticSide = "(static)"

func this(x *kit.Extractor, n kit.Node) kit.Expr {
	if x.Frame().Class < 0 {
		return x.Named("this")
	}
	if !x.IsLocalAlias(staticSide) {
		return x.Self()
	}
	for n.Exists() && n.Parent().Kind() != "class_body" {
		n = n.Parent()
	}
	if n.Has("static") {
		return x.CallWith(x.Builtin(staticSide), x.Self())
	}
	return x.Self()
}

func identifier(x *kit.Extractor, n kit.Node) kit.Expr {
	// Only a repair makes an identifier of import('module').
	if module, _, ok := importedType(n.Text()); ok {
		return x.Imports(module, n)
	}
	return x.Use(n)
}

func visitDot(x *kit.Extractor, n kit.Node) kit.Expr {
	if isExports(x, n.First()) {
		return x.Member(x.Root(), n.Last())
	}
	return x.Member(x.Visit(n.First()), n.Last())
}

// subscript gives a member with a computed name, if the index may be the constant that names one.
func subscript(x *kit.Extractor, object kit.Expr, index kit.Node) kit.Expr {
	x.Visit(index)
	if index.Kind() == "string" && x.Outline.Language != "javascript" {
		x.Refer(x.Dot(object, kit.Unquote(index)), index)
	}
	// What is called or assigned there is an entry of a table.
	mayBeMember := x.Outline.Language != "javascript" &&
		!index.Parent().Parent().Is("call_expression", "assignment_expression")
	if mayBeMember && object > 0 && index.Kind() == "identifier" && !x.IsVisibleLocal(index.Text()) {
		return x.Dot(object, "["+index.Text()+"]")
	}
	if digit := index.Text(); len(digit) == 1 && index.Kind() == "number" && mayBeMember && object > 0 {
		return x.Dot(object, digit)
	}
	return x.Index(object)
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, arguments, hint := n.Field("function"), n.Field("arguments"), x.Expected(n)
	if body := testBody(n); body.Exists() {
		visitTest(x, n, body)
		return kit.Unknown
	}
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
	if only := arguments.First(); hint != kit.Unknown && only.Kind() == "object" && !only.Next().Exists() {
		passed := x.CallWith(x.Builtin(passedThrough), x.ParamOf(callee, 0), x.Wrap(facts.OpCall, callee), hint)
		return x.CallWith(callee, x.VisitAs(only, passed))
	}
	return callWith(x, callee, arguments)
}

// afterArguments is the builtin that gives a generic function's parameter the type arguments that follow from the
// arguments before it. It takes the parameter, the function, and those arguments.
const afterArguments = "(after arguments)"

// callWith lets a function that is passed after other values take its parameters' types from those.
func callWith(x *kit.Extractor, callee kit.Expr, arguments kit.Node) kit.Expr {
	if x.Outline.Language == "javascript" || !isFunction(arguments.Last()) || isLiteral(arguments.First()) {
		return x.Call(callee, arguments)
	}
	var values []kit.Expr
	followsValue := false
	for argument := range arguments.Children() {
		hint := x.ParamOf(callee, len(values))
		if followsValue && isFunction(argument) {
			hint = x.CallWith(x.Builtin(afterArguments), append([]kit.Expr{hint, x.Detach(callee)}, values...)...)
		}
		value := x.VisitAs(argument, hint)
		followsValue = followsValue || !isFunction(argument) && x.Op(value) != facts.OpBuiltin
		values = append(values, value)
	}
	return x.CallWith(callee, values...)
}

// passedThrough is the builtin that gives what is expected of an argument, from the parameter, the function's
// result, and what is expected of the call. The last counts if the function returns what it is given, as freeze does.
const passedThrough = "(passed through)"

func binary(x *kit.Extractor, n kit.Node) kit.Expr {
	hint := x.Expected(n)
	operator := n.Field("operator")
	left, right := x.VisitAs(n.Field("left"), hint), kit.Unknown
	if text := operator.Text(); text == "&&" || text == "||" || text == "??" {
		x.Perhaps(func() {
			if text != "??" {
				assume(x, n.Field("left"), text == "&&", 0)
			}
			if text != "&&" {
				hint = kit.Known(hint, left)
			}
			right = x.VisitAs(n.Field("right"), hint)
		})
	} else {
		right = x.Visit(n.Field("right"))
	}
	switch operator.Text() {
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
	const maxTupleItems = 4
	expected := x.Expected(n)
	hint, mayBeTuple := x.Element(expected), n.Count() > 1 && n.Count() <= maxTupleItems
	var items []kit.Expr
	for item := range n.Children() {
		switch {
		case item.Kind() == "spread_element":
			items, mayBeTuple = append(items, x.Element(x.VisitAs(item.First(), x.ListOf(hint)))), false
		case mayBeTuple && item.Kind() != n.First().Kind(), mayBeTuple && item.Kind() != n.Last().Kind():
			items = append(items, x.VisitAs(item, x.Item(expected, len(items))))
		default:
			items = append(items, x.VisitAs(item, hint))
		}
	}
	if len(items) == 0 && n.Parent().Is("binary_expression", "ternary_expression") {
		return x.ListOf(x.Builtin(facts.Null)) // As in "items ?? []", which adds nothing to the other side.
	}
	return x.ListOf(x.Union(items...))
}
