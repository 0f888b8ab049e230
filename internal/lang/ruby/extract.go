package ruby

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		if x.IsVisibleLocal(n.Text()) {
			return x.Named(n.Text())
		}
		if n.Text() == "it" {
			return kit.Unknown // It is the parameter of the block.
		}
		return send(x, n, kit.Node{}, n)
	case "constant":
		return x.UseGlobal(n)
	case "scope_resolution":
		scope := x.Root()
		if n.Field("scope").Exists() {
			scope = x.Visit(n.Field("scope"))
		}
		return x.Member(scope, n.Field("name"))
	case "instance_variable", "class_variable":
		return x.Member(x.Self(), n)
	case "global_variable":
		return x.UseGlobal(n)
	case "self":
		return x.Self()
	case "super":
		return x.CallAny(visitSuper(x, n))
	case "nil":
		return kit.Null
	case "string", "regex", "simple_symbol", "integer":
		x.Children(n)
		return x.Builtin(n.Kind())
	case "array", "hash":
		x.Children(n)
		return x.ListOf(kit.Unknown)
	case "call":
		if !n.Field("receiver").Exists() && declaration(x, n) || example(x, n) {
			return kit.Unknown
		}
		return send(x, n, n.Field("receiver"), n.Field("method"))
	case "block_argument":
		if name := n.First(); name.Kind() == "simple_symbol" {
			x.CallAny(x.Refer(x.Dot(kit.Unknown, name.Text()[1:]), name))
		}
		return x.Children(n)
	case "assignment", "operator_assignment":
		return assign(x, n)
	case "parenthesized_statements", "argument_list":
		return x.Last(n)
	case "return":
		x.Returns(x.Last(n))
	case "exception_variable":
		visitTarget(x, n.First(), kit.Unknown)
	case "for":
		visitTarget(x, n.Field("pattern"), kit.Unknown)
		x.ChildrenExcept(n, n.Field("pattern"))
	case "block", "do_block", "lambda":
		x.EnterFunc()
		parameters(x, n.Field("parameters"))
		x.ChildrenExcept(n, n.Field("parameters"))
		x.Leave()
	case "program":
		x.Block(n)
	case "class", "module":
		class(x, n)
	case "singleton_class":
		members(x, n.Field("body"))
	case "method", "singleton_method":
		visitMethod(x, n)
	case "alias":
		alias(x, n, n.Field("name"), n.Field("alias"))
	default:
		x.Children(n)
	}
	return kit.Unknown
}

// send visits a call n of a method, which may have no receiver.
func send(x *kit.Extractor, n, receiver, method kit.Node) kit.Expr {
	var callee kit.Expr
	switch name := method.Text(); {
	case method.Kind() == "super":
		callee = visitSuper(x, method)
	case name == "class" && receiver.Kind() == "self":
		return x.Self()
	case name == "new" && (receiver.Is("constant", "scope_resolution")):
		callee = x.Visit(receiver)
	case name == "new" && (!receiver.Exists() || receiver.Text() == "self" || receiver.Text() == "self.class"):
		x.Call(x.Refer(x.Dot(x.Self(), "initialize"), method), n.Field("arguments"))
		x.Visit(n.Field("block"))
		return x.Self()
	case receiver.Exists():
		callee = x.Member(x.Visit(receiver), method)
	default:
		callee = x.UseGlobal(method)
	}
	result := x.Call(callee, n.Field("arguments"))
	x.Visit(n.Field("block"))
	return result
}

// visitSuper is the inherited method that has the name of the enclosing one.
func visitSuper(x *kit.Extractor, n kit.Node) kit.Expr {
	if symbol := x.Frame().Innermost; symbol >= 0 && x.Symbol(symbol).Kind == facts.Method {
		return x.Refer(x.Dot(x.Super(), x.Symbol(symbol).Name), n)
	}
	return kit.Unknown
}

// declaration handles the calls that act as declarations, and reports whether n is one.
func declaration(x *kit.Extractor, n kit.Node) bool {
	method, arguments := n.Field("method").Text(), n.Field("arguments")
	switch method {
	case "require", "require_relative", "load", "autoload":
		path := arguments.Last()
		if path.Kind() != "string" || path.Count() != 1 {
			return false
		}
		if module := path.First().Text(); method == "require_relative" && !strings.HasPrefix(module, ".") {
			x.Imports("./"+module, n)
		} else {
			x.Imports(module, n)
		}
	case "include", "extend", "prepend":
		if x.FunctionOrMethod() != facts.Method {
			return false
		}
		for module := range arguments.Children() {
			if module.Kind() != "self" {
				x.Extends(x.Typed(module))
			}
		}
	case "attr_reader", "attr_writer", "attr_accessor":
		for name := range arguments.Children() {
			attribute(x, n, name)
		}
	case "alias_method":
		alias(x, n, arguments.First(), arguments.Last())
	case "private", "protected", "private_class_method":
		first := len(x.Outline.Symbols)
		x.Children(arguments)
		x.Unexport(first, x.Frame().Innermost)
		hide(x, arguments)
	default:
		return false
	}
	return true
}

// hide makes private the methods that "private :a, :b" names.
func hide(x *kit.Extractor, arguments kit.Node) {
	parent := x.Frame().Innermost
	for name := range arguments.Children() {
		for i := int(parent) + 1; name.Kind() == "simple_symbol" && i < len(x.Outline.Symbols); i++ {
			if s := &x.Outline.Symbols[i]; s.Parent == parent && s.Name == name.Text()[1:] {
				s.Exported = false
			}
		}
	}
}

// visitName is the method that a symbol, a plain string or a bare word names.
func visitName(n kit.Node) string {
	if n.Kind() == "string" && n.Count() == 1 {
		return n.First().Text()
	}
	if n.Kind() == "simple_symbol" || n.Parent().Kind() == "alias" {
		return strings.TrimPrefix(n.Text(), ":")
	}
	return ""
}

func attribute(x *kit.Extractor, call, argument kit.Node) {
	name, method := visitName(argument), call.Field("method").Text()
	if name == "" {
		x.Visit(argument)
		return
	}
	if method != "attr_writer" {
		x.Enter(kit.Definition{Node: call, Name: argument, Text: name, Kind: facts.Method, Exported: true})
		x.Result(x.Refer(x.Dot(x.Self(), "@"+name), argument))
		x.Leave()
	}
	if method != "attr_reader" {
		x.Define(kit.Definition{Node: call, Name: argument, Text: name + "=", Kind: facts.Method, Exported: true})
		x.Write(x.Refer(x.Dot(x.Self(), "@"+name), argument), kit.Unknown)
	}
}

func alias(x *kit.Extractor, n, name, target kit.Node) {
	if visitName(name) == "" {
		x.Children(n.Field("arguments"))
		return
	}
	x.Enter(kit.Definition{Node: n, Name: name, Text: visitName(name), Kind: facts.Method, Exported: true})
	x.Param(kit.Node{}, kit.Unknown, kit.Variadic)
	x.Result(x.CallAny(x.Refer(x.Global(visitName(target)), target)))
	x.Leave()
}

func class(x *kit.Extractor, n kit.Node) {
	d := kit.Definition{
		Node: n, Name: n.Field("name"), Kind: facts.Class, Exported: true, Body: n.Field("body").Or(n.Token("end")),
	}
	if n.Kind() == "module" {
		d.Kind = facts.Module
	}
	if d.Name.Kind() == "scope_resolution" {
		x.Visit(d.Name.Field("scope"))
		d.Owner, d.Name = strings.TrimPrefix(d.Name.Field("scope").Text(), "::"), d.Name.Field("name")
	}
	super := x.Typed(n.Field("superclass").First())
	x.Enter(d)
	x.Extends(super)
	members(x, n.Field("body"))
	x.Leave()
}

func members(x *kit.Extractor, body kit.Node) {
	private := false
	for member := range body.Children() {
		switch first := len(x.Outline.Symbols); member.Text() {
		case "private", "protected":
			private = true
		case "public", "module_function":
			private = false
		default:
			x.Visit(member)
			if private && (member.Is("method", "call", "alias")) {
				x.Unexport(first, x.Frame().Innermost)
			}
		}
	}
}

func visitMethod(x *kit.Extractor, n kit.Node) {
	body := n.Field("body")
	d := kit.Definition{
		Node: n, Name: n.Field("name"), Kind: facts.Method, Exported: true, Body: body.Or(n.Token("end")),
	}
	if object := n.Field("object"); object.Kind() == "constant" && x.Frame().Class < 0 {
		d.Owner, d.OwnerType = object.Text(), x.Typed(object)
	}
	if n.Parent().Kind() == "argument_list" {
		d.First = n.Parent().Parent()
	}
	x.Enter(d)
	parameters(x, n.Field("parameters"))
	if body.Kind() == "body_statement" {
		x.Returns(x.Last(body))
	} else {
		x.Returns(x.Visit(body))
	}
	x.Leave()
}

func parameters(x *kit.Extractor, list kit.Node) {
	for p := range list.Children() {
		x.Visit(p.Field("value"))
		switch p.Kind() {
		case "identifier":
			x.Param(p, kit.Unknown, kit.Required)
		case "destructured_parameter":
			parameters(x, p)
		case "optional_parameter", "keyword_parameter":
			x.Param(p.Field("name"), kit.Unknown, kit.Optional)
		case "splat_parameter", "hash_splat_parameter", "forward_parameter":
			x.Param(p.Field("name"), kit.Unknown, kit.Variadic)
		default:
			x.Bind(p.Field("name"), kit.Unknown)
		}
	}
}
