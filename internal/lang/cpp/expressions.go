package cpp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
	"codetree/internal/lang/c"
)

// This file reads the expressions that C++ adds to those of C.

// makers are the functions that hand their arguments to the constructor of their type argument.
const makers infer.Words = "make_unique make_shared"

// made visits a call of one of the makers, whose name and type arguments are the node name.
func made(x *kit.Extractor, call, name kit.Node) kit.Expr {
	// The project may have its own.
	maker := x.Visit(call.First())
	x.CallAny(maker)
	t := kit.Unknown
	if x.Op(maker) == facts.OpApply {
		t = x.List(maker)[0]
	}
	x.Call(t, call.Field("arguments"))
	holder := x.Path("std", strings.TrimPrefix(name.Field("name").Text(), "make_")+"_ptr")
	return x.Marked(x.Instance(x.Apply(holder, t)), c.Temporary, 0)
}

// cast is a function such as static_cast<T>, which gives a T.
func cast(x *kit.Extractor, n kit.Node) kit.Expr {
	t := x.Typed(n.Field("arguments").First())
	if strings.HasSuffix(n.Field("name").Text(), "_pointer_cast") {
		t = x.Instance(x.Apply(x.Path("std", "shared_ptr"), t))
	}
	return x.Function(t, facts.PackArity(0, true), kit.Unknown)
}

// self gives the object of the method that the walk is in. Of those in a class, only a const one is a namespace.
func self(x *kit.Extractor) kit.Expr {
	if f := x.Frame(); f.Namespace > f.Class && x.Symbol(f.Namespace).Kind == facts.Method {
		return x.Marked(x.Self(), c.Const, 0)
	}
	return x.Self()
}

// captures makes the copies that a lambda takes const, unless it is mutable.
func captures(x *kit.Extractor, lambda kit.Node) {
	list := lambda.Field("captures")
	x.Visit(list)
	if lambda.Field("declarator").Has("mutable") {
		return
	}
	if list.Has("=") {
		// Which names are copies shows only where they are used.
		seen := map[string]bool{}
		body := lambda.Field("body").Text()
		for _, token := range scan.Tokens(body, false) {
			name := token.In(body)
			if !seen[name] && x.IsVisibleLocal(name) && !x.IsLocalAlias(name) {
				x.BindName(name, x.Marked(x.Named(name), c.MaybeConst, 0))
			}
			seen[name] = true
		}
	}
	for name := range list.Children() {
		if name.Kind() == "identifier" && !strings.HasSuffix(x.Source[:name.Start()], "&") {
			x.Bind(name, x.Marked(x.Named(name.Text()), c.Const, c.Reference))
		}
	}
}

// receiverOf gives the object whose member n names.
func receiverOf(x *kit.Extractor, n kit.Node) kit.Expr {
	switch {
	case n.First().Kind() == "this":
		return self(x)
	case n.Has("->"):
		return x.Unwrap(x.Visit(n.First()))
	}
	return x.Visit(n.First())
}

// operation leaves arithmetic conversions to the resolver, as the subscript of a tuple: the operator and its operands.
func operation(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.Field("left").Or(n.Field("argument"))), x.Visit(n.Field("right"))
	operator := n.Field("operator").Text()
	switch operator {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||", "!", "and", "or", "not":
		return x.Builtin("bool")
	case "<=>":
		return kit.Unknown
	}
	if n.Kind() == "unary_expression" {
		return x.Index(x.Tuple(x.Builtin(operator), left))
	}
	return x.Index(x.Tuple(x.Builtin(operator), left, right))
}
