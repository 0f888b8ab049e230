package lang

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

// jsDefinition describes a declaration, with the export and declare keywords before it.
func jsDefinition(n node, kind facts.Kind) definition {
	d := definition{node: n, name: n.Field("name"), kind: kind, body: n.Field("body")}
	outer := n
	if statement := n.Parent(); n.Kind() == "variable_declarator" {
		outer = statement
		if statement.First() == n {
			d.first, d.header = statement, statement
		}
	}
	for outer = outer.Parent(); outer.Kind() == "export_statement" || outer.Kind() == "ambient_declaration"; outer = outer.Parent() {
		d.exported = d.exported || outer.Kind() == "export_statement"
		d.declaration = d.declaration || outer.Kind() == "ambient_declaration"
		if n.Kind() != "variable_declarator" || d.first.Exists() {
			d.first, d.header = outer, firstTokenExcept(outer, "decorator")
		}
	}
	if !d.header.Exists() {
		d.header = firstTokenExcept(n, "decorator")
	}
	return d
}

func jsIsFunction(n node) bool {
	return n.Kind() == "arrow_function" || n.Kind() == "function_expression" || n.Kind() == "generator_function"
}

// jsUnwrap looks through parentheses and type assertions.
func jsUnwrap(n node) node {
	for n.Kind() == "parenthesized_expression" || n.Kind() == "as_expression" || n.Kind() == "satisfies_expression" {
		n = n.First()
	}
	return n
}

// jsWrappedFunction finds the function in forwardRef(() => {}) or debounce(function () {}, 10). A
// call such as items.map(() => {}) looks the same, so the wrapper or the new name must give it away.
func jsWrappedFunction(name string, n node) node {
	for n.Kind() == "call_expression" {
		callee := n.Field("function")
		switch callee.Field("property").Or(callee).Text() {
		case "forwardRef", "memo", "observer", "useCallback", "debounce", "throttle", "once", "memoize", "cache":
		default:
			if callee.Kind() != "identifier" || name == strings.ToUpper(name) || !words.StartsUpper(name) {
				return node{}
			}
		}
		n = jsUnwrap(n.Field("arguments").First())
		if jsIsFunction(n) {
			return n
		}
	}
	return node{}
}

// jsNamedValue visits a value that d names. A function or a class becomes that symbol.
func jsNamedValue(x *extractor, d definition, value node) expr {
	if symbol, ok := jsDefineValue(x, d, value, unknown); ok {
		return symbol
	}
	return x.visit(value)
}

// jsDefineValue makes a symbol of value if it is a function or a class, and otherwise visits nothing.
func jsDefineValue(x *extractor, d definition, value node, declared expr) (symbol expr, ok bool) {
	inner := jsUnwrap(value)
	if d.text == facts.Default && inner.Field("name").Exists() {
		d.text, d.name = "", inner.Field("name")
	}
	if inner.Kind() == "class" {
		return jsClass(x, inner, d), true
	}
	name := d.text + d.name.Text()
	if name == "" {
		return unknown, false
	}
	function := inner
	if !jsIsFunction(inner) {
		function = jsWrappedFunction(name, inner)
		if !function.Exists() {
			return unknown, false
		}
	}
	d.body = function.Field("body")
	if d.kind != facts.Method {
		d.kind = facts.Function
	}
	index := x.enter(d)
	if function != inner {
		x.visit(value)
		x.leave()
		x.setValue(index, declared)
		return x.symbolExpr(index), true
	}
	for wrapper := inner.Parent(); wrapper != value.Parent(); wrapper = wrapper.Parent() {
		declared = known(declared, x.typed(wrapper.First().Next()))
	}
	if own := function.Field("name"); own.Exists() && own.Text() != name {
		x.alias(own.Text(), x.symbolExpr(index))
	}
	x.setValue(index, known(declared, jsFunction(x, function, known(declared, x.expected(value)))))
	return x.symbolExpr(index), true
}

func jsFunctionValue(x *extractor, n node) expr {
	hint, name := x.expected(n), n.Field("name")
	if !name.Exists() {
		x.enterFunc()
		return jsFunction(x, n, hint)
	}
	// A function expression's name is seen only inside it.
	x.open()
	symbol := x.enter(definition{node: n, name: name, kind: facts.Function, body: n.Field("body")})
	jsFunction(x, n, hint)
	x.close()
	return x.symbolExpr(symbol)
}

// jsFunction visits the parts of a function that has been entered, and leaves it. hint is the type that it should have.
func jsFunction(x *extractor, n node, hint expr) expr {
	if f := x.frame(); n.Kind() != "arrow_function" && n.Parent().Kind() != "class_body" && f.class != f.symbol &&
		n.Field("body").Exists() {
		f.class = -1 // Its caller decides what "this" is.
	}
	tsTypeParameters(x, n)
	if single := n.Field("parameter"); single.Exists() {
		x.param(single, x.paramOf(hint, 0), required)
	}
	for parameter := range n.Field("parameters").Children() {
		jsParameter(x, parameter, hint)
	}
	declared := n.Field("return_type").Or(n.Field("type"))
	x.result(x.typed(declared))
	contextual := x.frame().result
	if !declared.Exists() {
		contextual = x.wrap(facts.OpCall, hint)
	}
	if body := n.Field("body"); body.Kind() == "statement_block" {
		x.children(body)
	} else if body.Exists() {
		x.returns(x.visitAs(body, contextual))
	}
	if declared.Exists() {
		x.frame().returned = nil
	}
	return x.leave()
}

func jsParameter(x *extractor, n node, hint expr) {
	pattern, how := n.Field("pattern").Or(n.Field("left")).Or(n), required
	initial := n.Field("value").Or(n.Field("right"))
	if initial.Exists() || n.Kind() == "optional_parameter" {
		how = optional
	}
	jsDecorators(x, n)
	value := x.paramOf(hint, len(x.frame().params))
	if given := x.visit(initial); value == unknown && given > 0 {
		value = x.union(given, unknown)
	}
	if n.Field("type").Exists() {
		value = x.typed(n.Field("type"))
	}
	switch pattern.Kind() {
	case "this":
	case "rest_pattern":
		x.param(node{}, x.element(value), variadic)
		jsPattern(x, pattern.First(), value, x.bind)
	default:
		x.param(node{}, value, how)
		jsPattern(x, pattern, value, func(name node, value expr) {
			x.declare(name.Text(), variable{value: value, alias: jsIsDestructured(name)})
		})
	}
	if n.Child("accessibility_modifier").Exists() || n.Has("readonly") {
		x.declareField(pattern.Text(), value)
	}
}

func jsVariable(x *extractor, n node) {
	name, value, annotation := n.Field("name"), n.Field("value"), n.Field("type")
	d := definition{node: n, name: name}
	if !x.local() || value.Exists() {
		d = jsDefinition(n, facts.Var)
	}
	isConst := strings.HasPrefix(n.Parent().Text(), "const")
	if isConst {
		d.kind = facts.Const
	}
	declared := x.typed(annotation)
	if name.Kind() == "identifier" {
		if _, ok := jsDefineValue(x, d, value, declared); ok {
			return
		}
	}
	listed := !x.local() && (d.exported || d.declaration || isConst && name.Kind() == "identifier" && !jsIsRequire(value))
	d.body = multiline(value)
	if listed && name.Kind() == "identifier" {
		symbol := x.define(d)
		x.enterValue(symbol)
		given := x.visitAs(value, declared)
		x.leave()
		x.setValue(symbol, jsDeclaredOr(annotation, declared, given))
		return
	}
	given := null
	if value.Exists() {
		given = x.visitAs(value, declared)
	}
	jsPattern(x, name, jsDeclaredOr(annotation, declared, given), func(name node, value expr) {
		switch {
		case listed:
			d.name = name
			x.setValue(x.define(d), value)
		case jsIsImported(x, value), isConst && jsIsDestructured(name):
			x.alias(name.Text(), value)
		case annotation.Exists():
			x.declare(name.Text(), variable{value: value})
		default:
			x.assign(name, value)
		}
	})
}

// jsIsDestructured reports whether a name is taken out of an object, and so stands for that object's member.
func jsIsDestructured(name node) bool {
	return name.Kind() == "shorthand_property_identifier_pattern" || name.Parent().Kind() == "pair_pattern"
}

func jsDeclaredOr(annotation node, declared, given expr) expr {
	if annotation.Exists() {
		return declared
	}
	return given
}

func jsIsRequire(n node) bool {
	for n.Kind() == "member_expression" || n.Kind() == "await_expression" {
		n = n.First()
	}
	callee := n.Field("function")
	return callee.Kind() == "import" || callee.Text() == "require"
}

func jsAssignment(x *extractor, n node) expr {
	left, right := n.Field("left"), n.Field("right")
	if left.Kind() == "identifier" {
		value := x.visitAs(right, x.named(left.Text()))
		x.store(left, value)
		return value
	}
	object, property := left.Field("object"), left.Field("property")
	d := definition{node: n, name: property, exported: true}
	switch {
	case left.Kind() != "member_expression":
	case left.Text() == "module.exports":
		d.name, d.text = node{}, facts.Default
		x.export(facts.Default, jsNamedValue(x, d, right))
		return unknown
	case object.Text() == "exports" || object.Text() == "module.exports":
		value := jsNamedValue(x, d, right)
		x.export(property.Text(), value)
		return value
	case object.Kind() == "this":
		value := x.visitAs(right, x.visit(left))
		x.bindField(property.Text(), value)
		return value
	case !jsIsFunction(jsUnwrap(right)):
	case object.Field("property").Text() == "prototype" || object.Kind() == "identifier" && !x.local():
		owner := object.Field("object").Or(object)
		d.kind, d.owner, d.ownerType = facts.Method, owner.Field("property").Or(owner).Text(), x.instance(x.visit(owner))
		return jsNamedValue(x, d, right)
	}
	return x.visitAs(right, x.visit(left))
}
