package csharp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		return x.Use(n)
	case "generic_name":
		return x.Apply(x.UseGlobal(n.First()), x.AllTyped(n.Child("type_argument_list"))...)
	case "qualified_name", "member_access_expression":
		return member(x, visitReceiver(x, kit.FirstTokenExcept(n)), n.Field("name"))
	case "alias_qualified_name":
		return member(x, x.Root(), n.Field("name"))
	case "conditional_access_expression":
		receiver := visitReceiver(x, kit.FirstTokenExcept(n))
		if binding := n.Last(); binding.Kind() == "member_binding_expression" {
			return member(x, receiver, binding.Field("name"))
		}
		x.Visit(n.Last())
		return x.Index(receiver)
	case "invocation_expression":
		return x.Call(x.Visit(n.First()), n.Field("arguments"))
	case "argument", "attribute_argument":
		return argument(x, n)
	case "object_creation_expression":
		return visitNew(x, n, x.Typed(n.Field("type")))
	case "implicit_object_creation_expression":
		return visitNew(x, n, x.Expected(n))
	case "element_access_expression":
		operand := visitReceiver(x, kit.FirstTokenExcept(n))
		x.Visit(n.Field("subscript"))
		return x.Index(operand)
	case "cast_expression":
		x.Visit(n.Field("value"))
		return x.Typed(n.Field("type"))
	case "as_expression":
		x.Visit(n.Field("left"))
		return x.Typed(n.Field("right"))
	case "await_expression":
		return x.Unwrap(x.Last(n))
	case "parenthesized_expression", "nullable_type", "ref_type", "arrow_expression_clause":
		return x.Last(n)
	case "postfix_unary_expression":
		return visitOperator(x, n)
	case "prefix_unary_expression":
		visitOperator(x, n)
		return kit.Unknown
	case "with_expression":
		return visitWith(x, n)
	case "array_type":
		x.Visit(n.Field("rank"))
		return x.ListOf(x.Typed(n.Field("type")))
	case "predefined_type":
		return x.Builtin(n.Text())
	case "string_literal", "verbatim_string_literal", "raw_string_literal":
		return x.Builtin("string")
	case "boolean_literal":
		return x.Builtin("bool")
	case "integer_literal":
		return x.Builtin("int")
	case "null_literal":
		return kit.Null
	case "lambda_expression", "anonymous_method_expression":
		hint := x.Expected(n)
		x.EnterFunc()
		parameters(x, n.Field("parameters"), hint)
		x.Returns(x.Visit(n.Last()))
		return x.Leave()
	}
	return visitStatement(x, n)
}

func visitStatement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "block", "for_statement", "using_statement", "catch_clause", "switch_expression_arm", "switch_section":
		x.Block(n)
	case "foreach_statement":
		x.OpenScope()
		x.Bind(n.Field("left"), kit.Known(x.Typed(n.Field("type")), x.Element(x.Visit(n.Field("right")))))
		x.Visit(n.Field("body"))
		x.CloseScope()
	case "declaration_pattern", "declaration_expression", "catch_declaration":
		x.Bind(n.Field("name"), x.Typed(n.Field("type")))
	case "assignment_expression":
		assign(x, n.Field("left"), x.Visit(n.Field("right")))
	case "recursive_pattern":
		visitProperties(x, n)
	case "variable_declaration":
		variables(x, n)
	case "attribute":
		// [Foo] is short for FooAttribute, by convention always.
		if name := n.Field("name"); name.Kind() == "identifier" && !strings.HasSuffix(name.Text(), "Attribute") {
			x.Call(x.Refer(x.Global(name.Text()+"Attribute"), name), n.Child("attribute_argument_list"))
		} else {
			x.Call(x.Typed(name), n.Child("attribute_argument_list"))
		}
	case "using_directive":
		using(x, n)
	case "file_scoped_namespace_declaration":
		x.Outline.Package = n.Field("name").Text()
		x.ChildrenExcept(n, n.Field("name"))
	case "namespace_declaration":
		d := definition(x, n, facts.Namespace)
		d.Exported = true
		x.Enter(d)
		x.Children(d.Body)
		x.Leave()
	case "class_declaration", "struct_declaration", "interface_declaration", "enum_declaration", "record_declaration":
		visitType(x, n)
	case "method_declaration", "constructor_declaration", "destructor_declaration", "operator_declaration",
		"conversion_operator_declaration", "local_function_statement", "delegate_declaration":
		method(x, n)
	case "property_declaration", "indexer_declaration", "event_declaration":
		property(x, n)
	case "enum_member_declaration":
		symbol := x.Define(definition(x, n, facts.Const))
		x.SetValue(symbol, x.Self())
		x.Initializer(symbol, n.Field("value"), kit.Unknown)
	case "constructor_initializer":
		chain(x, n)
	default:
		x.Children(n)
	}
	return kit.Unknown
}

// visitReceiver visits n, which may be the keyword this or base.
func visitReceiver(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Text() {
	case "this":
		return x.Self()
	case "base":
		return x.Super()
	}
	return x.Visit(n)
}

func member(x *kit.Extractor, receiver kit.Expr, name kit.Node) kit.Expr {
	if name.Kind() == "generic_name" {
		return x.Apply(x.Member(receiver, name.First()), x.AllTyped(name.Child("type_argument_list"))...)
	}
	return x.Member(receiver, name)
}

func argument(x *kit.Extractor, n kit.Node) kit.Expr {
	if n.Has("this") {
		return x.Self()
	}
	value := x.VisitAs(n.Last(), x.Expected(n))
	if n.Has("out") || n.Has("ref") {
		x.Write(value, kit.Unknown)
	}
	return value
}

func visitNew(x *kit.Extractor, n kit.Node, t kit.Expr) kit.Expr {
	x.Call(t, n.Child("argument_list"))
	for item := range n.Child("initializer_expression").Children() {
		if left := item.Field("left"); item.Kind() == "assignment_expression" && left.Kind() == "identifier" {
			x.Write(x.Member(t, left), x.Visit(item.Field("right")))
		} else {
			x.Visit(item)
		}
	}
	return t
}

// chain records ": this(...)" or ": base(...)" as a call of that class.
func chain(x *kit.Extractor, n kit.Node) {
	name := n.Parent().Field("name")
	if n.Has("base") {
		name = n.Parent().Parent().Parent().Child("base_list").First()
		name = name.Field("name").Or(name)
		name = name.Child("identifier").Or(name)
	}
	x.Call(x.Refer(x.Global(name.Text()), n), n.Child("argument_list"))
}

func using(x *kit.Extractor, n kit.Node) {
	target, alias := n.Last(), n.Field("name")
	if alias.Exists() && alias != target {
		x.Imports(target.Text(), n)
		x.Alias(alias.Text(), x.As(facts.RoleImport, x.Visit(target)))
		return
	}
	name := strings.TrimPrefix(target.Text(), "global::")
	x.Imports(name, n)
	x.Alias(facts.Wildcard, x.As(facts.RoleImport, x.ReferPath(name, ".", target)))
}

func definition(x *kit.Extractor, n kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{
		Node: n, Name: n.Field("name"), Kind: kind, Body: n.Field("body"),
		Header: kit.FirstTokenExcept(n, "attribute_list"),
	}
	outer := x.EnclosingKind()
	d.Exported = n.Has("public") || n.Has("protected") && !n.Has("private") ||
		(outer == facts.Interface || outer == facts.Enum) && !n.Has("private")
	d.Doc = x.CommentAbove(n.Start())
	if before, summary, found := strings.Cut(d.Doc.Text, "<summary>"); found {
		summary, rest, _ := strings.Cut(summary, "</summary>")
		d.Doc.Text = strings.TrimSpace(before + strings.TrimSpace(summary) + rest)
	}
	return d
}

func visitType(x *kit.Extractor, n kit.Node) {
	if isExtensionBlock(n) {
		x.Children(n.Field("body"))
		return
	}
	d := definition(x, n, facts.Kind(strings.TrimSuffix(n.Kind(), "_declaration")))
	x.Enter(d)
	annotations(x, n)
	for p := range n.Child("parameter_list").Children() {
		value := x.Typed(p.Field("type"))
		if d.Kind != facts.Record {
			x.Bind(p.Field("name"), value)
			continue
		}
		d := kit.Definition{Node: p, Name: p.Field("name"), Kind: facts.Property, Exported: true}
		x.SetValue(x.Define(d), value)
	}
	for base := range n.Child("base_list").Children() {
		if base.Kind() == "argument_list" {
			x.Visit(base)
			continue
		}
		super := x.Typed(base.Field("type").Or(base))
		x.Extends(super)
		if base.Child("argument_list").Exists() {
			x.Call(super, base.Child("argument_list"))
		}
	}
	x.Children(d.Body)
	x.Leave()
}

// annotations visits the attributes and declares the type parameters of what was just entered.
func annotations(x *kit.Extractor, n kit.Node) {
	bounds := map[string]kit.Expr{}
	for part := range n.Children() {
		switch part.Kind() {
		case "attribute_list", "explicit_interface_specifier":
			x.Typed(part)
		case "type_parameter_constraints_clause":
			for constraint := part.First().Next(); constraint.Exists(); constraint = constraint.Next() {
				bounds[part.First().Text()] = kit.Known(bounds[part.First().Text()], x.Typed(constraint.Field("type")))
			}
		}
	}
	position := 0
	for p := range n.Child("type_parameter_list").Children() {
		x.TypeParam(p.Field("name"), position, bounds[p.Field("name").Text()])
		position++
	}
}

func method(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, facts.Method)
	d.Declaration = !d.Body.Exists()
	switch n.Kind() {
	case "constructor_declaration":
		d.Kind, d.Body = facts.Constructor, n.Child("constructor_initializer").Or(d.Body)
	case "destructor_declaration":
		d.Text = "~" + d.Name.Text()
	case "operator_declaration":
		d.Name = n.Token("operator")
		d.Text = "operator" + n.Field("operator").Text()
	case "conversion_operator_declaration":
		d.Name = n.Token("operator")
		d.Text = "operator " + n.Field("type").Text()
	case "local_function_statement":
		d.Kind = facts.Function
	case "delegate_declaration":
		d.Kind, d.Declaration = facts.TypeAlias, false
	}
	symbol := x.Enter(d)
	if d.Kind == facts.TypeAlias {
		x.EnterFunc()
	}
	extend(x, n, symbol)
	annotations(x, n)
	x.Result(x.Typed(n.Field("returns").Or(n.Field("type"))))
	parameters(x, n.Field("parameters"), kit.Unknown)
	extends := n.Field("parameters").First().Has("this") || symbol >= 0 && x.Symbol(symbol).Owner != 0
	if f := x.Frame(); symbol >= 0 && len(f.Params) > 0 && extends {
		// An extension method is also a member of its first parameter's type, and is then called without it.
		x.Symbol(symbol).Owner = facts.ExprID(f.Params[0])
		f.Required--
	}
	x.Visit(n.Child("constructor_initializer"))
	x.Visit(n.Field("body"))
	if d.Kind == facts.TypeAlias {
		x.SetValue(symbol, x.Leave())
	}
	x.Leave()
}

func parameters(x *kit.Extractor, list kit.Node, hint kit.Expr) {
	if list.Kind() == "implicit_parameter" {
		x.Param(list, x.ParamOf(hint, 0), kit.Required)
	}
	for p := range list.Children() {
		switch {
		case p.Kind() == "parameter":
			how := kit.Required
			if p.Has("=") {
				how = kit.Optional
				x.Visit(p.Token("=").Next())
			}
			x.Visit(p.Child("attribute_list"))
			x.Param(p.Field("name"), kit.Known(x.Typed(p.Field("type")), x.ParamOf(hint, len(x.Frame().Params))), how)
		case p.FieldName() == "name":
			x.Param(p, x.Element(x.Typed(list.Field("type"))), kit.Variadic)
		}
	}
}
