package javascript

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// Definition describes a declaration, with the export and declare keywords before it.
func Definition(n kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{Node: n, Name: n.Field("name"), Kind: kind, Body: n.Field("body")}
	outer := n
	if statement := n.Parent(); n.Kind() == "variable_declarator" {
		outer = statement
		if statement.First() == n {
			d.First, d.Header = statement, statement
		}
	}
	for outer = outer.Parent(); outer.Is("export_statement", "ambient_declaration"); outer = outer.Parent() {
		d.Exported = d.Exported || outer.Kind() == "export_statement"
		d.Declaration = d.Declaration || outer.Kind() == "ambient_declaration"
		if n.Kind() != "variable_declarator" || d.First.Exists() {
			d.First, d.Header = outer, kit.FirstTokenExcept(outer, "decorator")
		}
	}
	if !d.Header.Exists() {
		d.Header = kit.FirstTokenExcept(n, "decorator")
	}
	return d
}

func isFunction(n kit.Node) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

// unwrap looks through parentheses and type assertions.
func unwrap(n kit.Node) kit.Node {
	for n.Is("parenthesized_expression", "as_expression", "satisfies_expression") {
		n = n.First()
	}
	return n
}

// wrappedFunction finds the function in forwardRef(() => {}) or debounce(function () {}, 10). A
// call such as items.map(() => {}) looks the same, so the wrapper or the new name must give it away.
func wrappedFunction(name string, n kit.Node) kit.Node {
	for n.Kind() == "call_expression" {
		callee := n.Field("function")
		switch callee.Field("property").Or(callee).Text() {
		case "forwardRef", "memo", "observer", "useCallback", "debounce", "throttle", "once", "memoize", "cache":
		default:
			if callee.Kind() != "identifier" || name == strings.ToUpper(name) || !words.StartsUpper(name) {
				return kit.Node{}
			}
		}
		n = unwrap(n.Field("arguments").First())
		if isFunction(n) {
			return n
		}
	}
	return kit.Node{}
}

// namedValue visits a value that d names. A function or a class becomes that symbol.
func namedValue(x *kit.Extractor, d kit.Definition, value kit.Node) kit.Expr {
	if symbol, ok := defineValue(x, d, value, kit.Unknown); ok {
		return symbol
	}
	return x.Visit(value)
}

// defineValue makes a symbol of value if it is a function or a class, and otherwise visits nothing.
func defineValue(x *kit.Extractor, d kit.Definition, value kit.Node, declared kit.Expr) (symbol kit.Expr, ok bool) {
	inner := unwrap(value)
	if d.Text == facts.Default && inner.Field("name").Exists() {
		d.Text, d.Name = "", inner.Field("name")
	}
	if inner.Kind() == "class" {
		return visitClass(x, inner, d), true
	}
	name := d.Text + d.Name.Text()
	if name == "" {
		return kit.Unknown, false
	}
	function := inner
	if !isFunction(inner) {
		function = wrappedFunction(name, inner)
		if !function.Exists() {
			return kit.Unknown, false
		}
	}
	d.Body = function.Field("body")
	if d.Kind != facts.Method {
		d.Kind = facts.Function
	}
	index := x.Enter(d)
	if function != inner {
		x.Visit(value)
		x.Leave()
		x.SetValue(index, declared)
		return x.SymbolExpr(index), true
	}
	for wrapper := inner.Parent(); wrapper != value.Parent(); wrapper = wrapper.Parent() {
		declared = kit.Known(declared, x.Typed(wrapper.First().Next()))
	}
	if own := function.Field("name"); own.Exists() && own.Text() != name {
		x.Alias(own.Text(), x.SymbolExpr(index))
	}
	x.SetValue(index, kit.Known(declared, Function(x, function, kit.Known(declared, x.Expected(value)))))
	return x.SymbolExpr(index), true
}

func functionValue(x *kit.Extractor, n kit.Node) kit.Expr {
	hint, name := x.Expected(n), n.Field("name")
	if !name.Exists() {
		x.EnterFunc()
		return Function(x, n, hint)
	}
	// A function expression's name is seen only inside it.
	x.OpenScope()
	symbol := x.Enter(kit.Definition{Node: n, Name: name, Kind: facts.Function, Body: n.Field("body")})
	Function(x, n, hint)
	x.CloseScope()
	return x.SymbolExpr(symbol)
}

// Function visits the parts of a function that has been entered, and leaves it. hint is the type that it should have.
func Function(x *kit.Extractor, n kit.Node, hint kit.Expr) kit.Expr {
	var comment doc
	if n.Field("body").Exists() {
		comment = docAbove(x, n)
		chooseThis(x, n)
	}
	TypeParameters(x, n)
	if single := n.Field("parameter"); single.Exists() {
		x.Param(single, kit.Known(comment.parameter(x, single.Text()), x.ParamOf(hint, 0)), kit.Required)
	}
	for parameter := range n.Field("parameters").Children() {
		visitParameter(x, parameter, hint, comment)
	}
	declared := n.Field("return_type").Or(n.Field("type"))
	x.Result(kit.Known(x.Typed(declared), comment.typeOf(x, "@returns", "@return")))
	contextual := x.Frame().Result
	if !declared.Exists() {
		contextual = kit.Known(contextual, x.Wrap(facts.OpCall, hint))
	}
	if n.Has("async") {
		contextual = x.Unwrap(contextual)
	}
	if body := n.Field("body"); body.Kind() == "statement_block" {
		x.Frame().Expected = contextual
		x.Children(body)
	} else if body.Exists() {
		x.Returns(x.VisitAs(body, contextual))
	}
	if declared.Exists() {
		x.Frame().Returned = nil
	} else if x.Frame().Result == kit.Unknown && n.Has("async") && !n.Has("*") {
		returned := x.Wrap(facts.OpValueOf, x.Unwrap(x.Union(x.Frame().Returned...)))
		x.Result(x.Instance(x.Apply(x.Global("Promise"), returned)))
	}
	return x.Leave()
}

// chooseThis gives "this" its meaning in a function that has just been entered.
func chooseThis(x *kit.Extractor, function kit.Node) {
	switch f := x.Frame(); {
	case function.Kind() == "arrow_function", function.Parent().Kind() == "class_body", f.Class == f.Symbol:
	case f.Symbol >= 0 && isConstructorFunction(x, f.Symbol):
		f.Class = f.Symbol
	default:
		f.Class = -1
		x.BindName("this", holderOf(x, function))
	}
	// As a variable, it can start a path that a condition narrows.
	if f := x.Frame(); f.Class >= 0 && f.Symbol >= 0 {
		x.BindName("this", x.Self())
		if function.Parent().Kind() == "class_body" && function.Has("static") {
			x.Alias(staticSide, kit.Unknown)
		}
	}
}

// holderOf gives the variable whose object literal has a function as a method. Of any other function, only its
// caller knows what "this" is.
func holderOf(x *kit.Extractor, function kit.Node) kit.Expr {
	object := function.Parent()
	if object.Kind() == "pair" {
		object = object.Parent()
	}
	if name := object.Parent().Field("name"); object.Kind() == "object" && name.Kind() == "identifier" {
		return x.Named(name.Text())
	}
	return kit.Unknown
}

func visitParameter(x *kit.Extractor, n kit.Node, hint kit.Expr, comment doc) {
	pattern, how := n.Field("pattern").Or(n.Field("left")).Or(n), kit.Required
	initial := n.Field("value").Or(n.Field("right"))
	if initial.Exists() || n.Kind() == "optional_parameter" {
		how = kit.Optional
	}
	decorators(x, n)
	value := x.ParamOf(hint, len(x.Frame().Params))
	if n.Field("type").Exists() {
		value = x.Typed(n.Field("type"))
	}
	if given := x.VisitAs(initial, value); value == kit.Unknown && given > 0 && !n.Field("type").Exists() {
		value = given
		if x.Outline.Language == "javascript" {
			value = x.Union(given, kit.Unknown) // No compiler holds callers to the default's type.
		}
	}
	value = kit.Known(comment.parameter(x, pattern.Text()), value)
	switch pattern.Kind() {
	case "this":
		x.BindName("this", value)
	case "rest_pattern":
		x.Param(kit.Node{}, x.Element(value), kit.Variadic)
		visitPattern(x, pattern.First(), value, x.Bind)
	default:
		x.Param(kit.Node{}, value, how)
		visitPattern(x, pattern, value, func(name kit.Node, value kit.Expr) {
			if isDestructured(name) {
				x.TakeOut(name, value)
			} else {
				x.Bind(name, value)
			}
		})
	}
	if n.Child("accessibility_modifier").Exists() || n.Has("readonly") {
		parameterProperty(x, n, pattern, value)
	}
}

// TypeParameters declares the type parameters of a definition that was just entered, if it has any.
func TypeParameters(x *kit.Extractor, n kit.Node) {
	position := 0
	for parameter := range n.Field("type_parameters").Children() {
		bound, fallback := x.Typed(parameter.Field("constraint")), x.Typed(parameter.Field("value"))
		x.TypeParam(parameter.Field("name"), position, kit.Known(bound, fallback))
		position++
	}
}
