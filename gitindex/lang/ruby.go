package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func ruby() *language {
	return &language{name: "ruby", grammar: syntax.Ruby, visit: visitRuby, implicitSelf: true, keywordBlocks: true}
}

func visitRuby(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		if x.isVisibleLocal(n.Text()) {
			return x.named(n.Text())
		}
		return rubySend(x, n, node{}, n)
	case "constant":
		return x.useGlobal(n)
	case "scope_resolution":
		scope := x.root()
		if n.Field("scope").Exists() {
			scope = x.visit(n.Field("scope"))
		}
		return x.member(scope, n.Field("name"))
	case "instance_variable":
		return x.dot(x.self(), n.Text())
	case "self":
		return x.self()
	case "super":
		return x.callAny(rubySuper(x, n))
	case "nil":
		return null
	case "string", "regex", "simple_symbol", "integer":
		x.children(n)
		return x.builtin(n.Kind())
	case "array", "hash":
		x.children(n)
		return x.listOf(unknown)
	case "call":
		if !n.Field("receiver").Exists() && rubyDeclaration(x, n) {
			return unknown
		}
		return rubySend(x, n, n.Field("receiver"), n.Field("method"))
	case "block_argument":
		if name := n.First(); name.Kind() == "simple_symbol" {
			x.callAny(x.refer(x.dot(unknown, name.Text()[1:]), name))
		}
		return x.children(n)
	case "assignment", "operator_assignment":
		return rubyAssign(x, n)
	case "parenthesized_statements", "argument_list":
		return x.last(n)
	case "return":
		x.returns(x.last(n))
	case "exception_variable":
		rubyTarget(x, n.First(), unknown)
	case "for":
		rubyTarget(x, n.Field("pattern"), unknown)
		x.childrenExcept(n, n.Field("pattern"))
	case "block", "do_block", "lambda":
		x.enterFunc()
		rubyParameters(x, n.Field("parameters"))
		x.childrenExcept(n, n.Field("parameters"))
		x.leave()
	case "program":
		x.block(n)
	case "class", "module":
		rubyClass(x, n)
	case "singleton_class":
		rubyMembers(x, n.Field("body"))
	case "method", "singleton_method":
		rubyMethod(x, n)
	case "alias":
		rubyAlias(x, n, n.Field("name"), n.Field("alias"))
	default:
		x.children(n)
	}
	return unknown
}

// rubySend visits a call n of a method, which may have no receiver.
func rubySend(x *extractor, n, receiver, method node) expr {
	var callee expr
	switch name := method.Text(); {
	case method.Kind() == "super":
		callee = rubySuper(x, method)
	case name == "class" && receiver.Kind() == "self":
		return x.self()
	case name == "new" && (receiver.Kind() == "constant" || receiver.Kind() == "scope_resolution"):
		callee = x.visit(receiver)
	case name == "new" && (!receiver.Exists() || receiver.Text() == "self" || receiver.Text() == "self.class"):
		x.call(x.refer(x.dot(x.self(), "initialize"), method), n.Field("arguments"))
		x.visit(n.Field("block"))
		return x.self()
	case receiver.Exists():
		callee = x.member(x.visit(receiver), method)
	default:
		callee = x.useGlobal(method)
	}
	result := x.call(callee, n.Field("arguments"))
	x.visit(n.Field("block"))
	return result
}

// rubySuper is the inherited method that has the name of the enclosing one.
func rubySuper(x *extractor, n node) expr {
	if symbol := x.frame().innermost; symbol >= 0 && x.outline.Symbols[symbol].Kind == facts.Method {
		return x.refer(x.dot(x.super(), x.outline.Symbols[symbol].Name), n)
	}
	return unknown
}

// rubyDeclaration handles the calls that act as declarations, and reports whether n is one.
func rubyDeclaration(x *extractor, n node) bool {
	method, arguments := n.Field("method").Text(), n.Field("arguments")
	switch method {
	case "require", "require_relative", "load", "autoload":
		path := arguments.Last()
		if path.Kind() != "string" || path.Count() != 1 {
			return false
		}
		if module := path.First().Text(); method == "require_relative" && !strings.HasPrefix(module, ".") {
			x.imports("./"+module, n)
		} else {
			x.imports(module, n)
		}
	case "include", "extend", "prepend":
		if x.functionOrMethod() != facts.Method {
			return false
		}
		for module := range arguments.Children() {
			if module.Kind() != "self" {
				x.extends(x.typed(module))
			}
		}
	case "attr_reader", "attr_writer", "attr_accessor":
		for name := range arguments.Children() {
			rubyAttribute(x, n, name)
		}
	case "alias_method":
		rubyAlias(x, n, arguments.First(), arguments.Last())
	case "private", "protected", "private_class_method":
		first := len(x.outline.Symbols)
		x.children(arguments)
		x.unexport(first, x.frame().innermost)
		rubyHide(x, arguments)
	default:
		return false
	}
	return true
}

// rubyHide makes private the methods that "private :a, :b" names.
func rubyHide(x *extractor, arguments node) {
	parent := x.frame().innermost
	for name := range arguments.Children() {
		for i := int(parent) + 1; name.Kind() == "simple_symbol" && i < len(x.outline.Symbols); i++ {
			if s := &x.outline.Symbols[i]; s.Parent == parent && s.Name == name.Text()[1:] {
				s.Exported = false
			}
		}
	}
}

// rubyName is the method that a symbol, a plain string or a bare word names.
func rubyName(n node) string {
	if n.Kind() == "string" && n.Count() == 1 {
		return n.First().Text()
	}
	if n.Kind() == "simple_symbol" || n.Parent().Kind() == "alias" {
		return strings.TrimPrefix(n.Text(), ":")
	}
	return ""
}

func rubyAttribute(x *extractor, call, argument node) {
	name, method := rubyName(argument), call.Field("method").Text()
	if name == "" {
		x.visit(argument)
		return
	}
	if method != "attr_writer" {
		x.enter(definition{node: call, name: argument, text: name, kind: facts.Method, exported: true})
		x.result(x.dot(x.self(), "@"+name))
		x.leave()
	}
	if method != "attr_reader" {
		x.define(definition{node: call, name: argument, text: name + "=", kind: facts.Method, exported: true})
	}
}

func rubyAlias(x *extractor, n, name, target node) {
	if rubyName(name) == "" {
		x.children(n.Field("arguments"))
		return
	}
	x.enter(definition{node: n, name: name, text: rubyName(name), kind: facts.Method, exported: true})
	x.param(node{}, unknown, variadic)
	x.result(x.callAny(x.refer(x.global(rubyName(target)), target)))
	x.leave()
}

func rubyAssign(x *extractor, n node) expr {
	left, right := n.Field("left"), n.Field("right")
	if left.Kind() != "constant" {
		value := x.visit(right)
		if n.Kind() == "operator_assignment" && !n.Has("||=") {
			value = unknown
		}
		rubyTarget(x, left, value)
		return value
	}
	d := definition{node: n, name: left, kind: facts.Const, exported: true, body: multiline(right)}
	switch maker := right.Field("receiver").Text() + "." + right.Field("method").Text(); maker {
	case "Struct.new", "Class.new", "Data.define", "Module.new":
		d.kind, d.body = facts.Class, right.Field("block")
		x.enter(d)
		for argument := range right.Field("arguments").Children() {
			if maker == "Class.new" {
				x.extends(x.typed(argument))
			} else {
				x.visit(argument)
			}
		}
		rubyMembers(x, d.body.Field("body"))
		x.leave()
	default:
		symbol := x.define(d)
		x.setValue(symbol, x.initializer(symbol, right, unknown))
	}
	return unknown
}

func rubyTarget(x *extractor, n node, value expr) {
	switch n.Kind() {
	case "identifier":
		if x.isVisibleLocal(n.Text()) {
			x.store(n, value)
		} else if x.local() {
			x.assign(n, value)
		}
	case "instance_variable":
		x.bindField(n.Text(), value)
	case "call":
		method := n.Field("method")
		x.callWith(x.refer(x.dot(x.visit(n.Field("receiver")), method.Text()+"="), method), value)
	case "left_assignment_list", "destructured_left_assignment", "rest_assignment":
		for part := range n.Children() {
			rubyTarget(x, part, unknown)
		}
	default:
		x.visit(n)
	}
}

func rubyClass(x *extractor, n node) {
	d := definition{node: n, name: n.Field("name"), kind: facts.Class, exported: true, body: n.Field("body").Or(n.Token("end"))}
	if n.Kind() == "module" {
		d.kind = facts.Module
	}
	if d.name.Kind() == "scope_resolution" {
		x.visit(d.name.Field("scope"))
		d.owner, d.name = strings.TrimPrefix(d.name.Field("scope").Text(), "::"), d.name.Field("name")
	}
	super := x.typed(n.Field("superclass").First())
	x.enter(d)
	x.extends(super)
	rubyMembers(x, n.Field("body"))
	x.leave()
}

func rubyMembers(x *extractor, body node) {
	private := false
	for member := range body.Children() {
		switch first := len(x.outline.Symbols); member.Text() {
		case "private", "protected":
			private = true
		case "public", "module_function":
			private = false
		default:
			x.visit(member)
			if private && (member.Kind() == "method" || member.Kind() == "call" || member.Kind() == "alias") {
				x.unexport(first, x.frame().innermost)
			}
		}
	}
}

func rubyMethod(x *extractor, n node) {
	body := n.Field("body")
	d := definition{node: n, name: n.Field("name"), kind: facts.Method, exported: true, body: body.Or(n.Token("end"))}
	if object := n.Field("object"); object.Kind() == "constant" && x.frame().class < 0 {
		d.owner, d.ownerType = object.Text(), x.typed(object)
	}
	if n.Parent().Kind() == "argument_list" {
		d.first = n.Parent().Parent()
	}
	x.enter(d)
	rubyParameters(x, n.Field("parameters"))
	if body.Kind() == "body_statement" {
		x.returns(x.last(body))
	} else {
		x.returns(x.visit(body))
	}
	x.leave()
}

func rubyParameters(x *extractor, list node) {
	for p := range list.Children() {
		x.visit(p.Field("value"))
		switch p.Kind() {
		case "identifier":
			x.param(p, unknown, required)
		case "destructured_parameter":
			rubyParameters(x, p)
		case "optional_parameter", "keyword_parameter":
			x.param(p.Field("name"), unknown, optional)
		case "splat_parameter", "hash_splat_parameter", "forward_parameter":
			x.param(p.Field("name"), unknown, variadic)
		default:
			x.bind(p.Field("name"), unknown)
		}
	}
}
