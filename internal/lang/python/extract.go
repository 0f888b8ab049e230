package python

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		return x.Use(n)
	case "attribute":
		return x.Current(placeOf(n), x.Member(x.Visit(n.First()), n.Field("attribute")))
	case "call":
		return call(x, n)
	case "string", "concatenated_string":
		x.Children(n)
		if strings.ContainsAny(n.Text()[:max(0, strings.IndexAny(n.Text(), `"'`))], "bB") {
			return x.Builtin("bytes")
		}
		return x.Builtin("str")
	case "integer":
		return x.Builtin("int")
	case "float":
		return x.Builtin("float")
	case "true", "false":
		return x.Builtin("bool")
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
		return conditional(x, n)
	case "boolean_operator":
		return boolean(x, n)
	case "comparison_operator", "not_operator":
		x.Children(n)
		return x.Builtin("literal")
	case "binary_operator":
		return arithmetic(x, n)
	case "unary_operator":
		return unary(x, n)
	case "list_splat":
		return x.Element(x.Last(n))
	case "list", "set":
		if !n.First().Exists() && n.Parent().Is("boolean_operator", "conditional_expression") {
			return x.ListOf(x.Builtin(facts.Null)) // As in "items or []", which adds nothing to the other side.
		}
		return x.ListOf(x.Union(x.Values(n)...))
	case "tuple", "expression_list":
		return x.Tuple(x.Values(n)...)
	case "dictionary":
		return dictionary(x, n)
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return comprehension(x, n)
	case "lambda":
		hint := x.Expected(n)
		x.EnterFunc()
		return lambda(x, n, hint)
	case "named_expression":
		value := x.Visit(n.Field("value"))
		assignName(x, n.Field("name"), value)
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
	case "module":
		reserveNames(x, n)
		x.Children(n)
	case "augmented_assignment":
		update(x, n.Field("left"), x.Visit(n.Field("right")))
	case "delete_statement":
		update(x, n.First(), kit.Unknown)
	case "decorated_definition":
		x.Visit(n.Field("definition"))
	case "function_definition":
		visitFunction(x, n)
	case "class_definition":
		class(x, n)
	case "type_alias_statement":
		typeAlias(x, n)
	case "return_statement":
		if n.First().Exists() {
			x.Returns(x.Last(n))
		}
	case "yield":
		if yielded := x.Last(n); n.Has("from") {
			x.Returns(yielded)
		} else {
			x.Returns(x.ListOf(yielded))
		}
	case "for_in_clause":
		left, right := n.Field("left"), n.Field("right")
		visitTarget(x, left, x.Element(x.Visit(right)))
		x.ChildrenExcept(n, left, right)
	case "as_pattern":
		as(x, n)
	case "global_statement", "nonlocal_statement":
		declareOuter(x, n)
	case "import_statement":
		visitImport(x, n)
	case "import_from_statement":
		importFrom(x, n)
	case "future_import_statement":
	default:
		if !visitFlow(x, n) {
			x.Children(n)
		}
	}
	return kit.Unknown
}

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	if function.Kind() == "list_splat" { // The grammar takes [*f()] for a call of *f.
		callWith(x, x.Last(function), function.Last(), arguments)
		return kit.Unknown
	}
	switch {
	case arguments.Kind() == "generator_expression":
		return x.CallWith(x.Visit(function), x.Visit(arguments))
	case function.Text() == "super":
		x.Children(arguments)
		return x.Super()
	case isFromTyping(function, "cast"):
		x.CallAny(x.Visit(function))
		x.ChildrenExcept(arguments, arguments.First())
		return visitAnnotation(x, arguments.First())
	case lastName(function) == "TypeVar":
		return typeVariable(x, function, arguments)
	}
	return callWith(x, x.Visit(function), function, arguments)
}

// keywordsMember is what a class calls the fields that its keyword arguments set, as those of a dataclass do.
const keywordsMember = "(keywords)"

func callWith(x *kit.Extractor, callee kit.Expr, function, arguments kit.Node) kit.Expr {
	var values []kit.Expr
	var keywords []string
	for argument := range arguments.Children() {
		if argument.Kind() == "lambda" {
			values = append(values, x.VisitAs(argument, x.ParamOf(callee, len(values))))
			continue
		}
		if argument.Kind() != "keyword_argument" {
			values = append(values, x.Visit(argument))
			continue
		}
		name, hint := argument.Field("name"), kit.Unknown
		if name.Text() == "key" {
			hint = keyFunction(x, callee, function, values)
		}
		value := x.VisitAs(argument.Field("value"), hint)
		if object := setByKeywords(x, callee, function, values); object != kit.Unknown {
			x.Write(x.Member(object, name), value)
		}
		values, keywords = append(values, x.Field(name.Text(), value)), append(keywords, name.Text())
	}
	x.NameArguments(callee, keywords)
	return x.CallWith(callee, values...)
}

// keyFunction gives the type of the key that sorted and its like take, or Unknown.
func keyFunction(x *kit.Extractor, callee kit.Expr, function kit.Node, arguments []kit.Expr) kit.Expr {
	switch name := lastName(function); {
	case name == "sort" && function.Kind() == "attribute":
		return x.Function(kit.Unknown, 0, x.Element(x.Operand(callee)))
	case len(arguments) == 1 && (name == "sorted" || name == "min" || name == "max" || name == "groupby"):
		return x.Function(kit.Unknown, 0, x.Element(arguments[0]))
	}
	return kit.Unknown
}

// setByKeywords gives the object whose fields the keywords of a call may name, or Unknown.
func setByKeywords(x *kit.Extractor, callee kit.Expr, function kit.Node, arguments []kit.Expr) kit.Expr {
	name := lastName(function)
	isReplace := function.Text() == "replace" || function.Text() == "dataclasses.replace" || name == "evolve"
	switch {
	case name == "cls" || name == "__class__" || words.StartsUpper(strings.TrimLeft(name, "_")):
		return x.Dot(callee, keywordsMember)
	case name == "_replace":
		return x.Operand(callee)
	case isReplace && len(arguments) > 0:
		return arguments[0]
	}
	return kit.Unknown
}

// lastName gives the text of a name, or of what follows the last dot.
func lastName(n kit.Node) string { return n.Field("attribute").Or(n).Text() }

func comprehension(x *kit.Extractor, n kit.Node) kit.Expr {
	body, value := n.Field("body"), kit.Unknown
	x.OpenScope()
	x.Loop(func() {
		for clause := body.Next(); clause.Exists(); clause = clause.Next() {
			x.Visit(clause)
			if clause.Kind() == "if_clause" {
				assume(x, clause.First(), true, 0)
			}
		}
		if body.Kind() == "pair" {
			value = x.MapOf(x.Visit(body.First()), x.Visit(body.Last()))
		} else {
			value = x.ListOf(x.Visit(body))
		}
	})
	x.CloseScope()
	return value
}

func dictionary(x *kit.Extractor, n kit.Node) kit.Expr {
	var values []kit.Expr
	for entry := range n.Children() {
		values = append(values, x.Last(entry))
		if entry.Kind() != "pair" {
			values[len(values)-1] = x.Index(values[len(values)-1])
		}
	}
	return x.MapOf(kit.Unknown, x.Union(values...))
}
