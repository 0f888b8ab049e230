package java

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func variables(x *kit.Extractor, n kit.Node) {
	modifiers := n.Child("modifiers")
	isConstant := n.Kind() == "constant_declaration" || modifiers.Has("static") && modifiers.Has("final")
	x.Visit(modifiers)
	declared := x.Typed(n.Field("type"))
	for declarator := range n.Children() {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		name, value, t := declarator.Field("name"), declarator.Field("value"), withDimensions(x, declared, declarator)
		if x.IsLocal() {
			x.Bind(name, kit.Known(t, x.VisitAs(value, t)))
			continue
		}
		d := definition(x, n, facts.Field)
		d.Name, d.Body = name, kit.Multiline(value)
		switch {
		case isConstant:
			d.Kind = facts.Const
		case !x.EnclosingKind().IsType():
			d.Kind, d.Minor = facts.Var, true // A compact source file has no class around it.
		default:
			lombokAccessors(x, n, name.Text(), t)
		}
		symbol := x.Define(d)
		x.SetValue(symbol, t)
		x.Attribute(symbol, func() { x.StoreIn(x.SymbolExpr(symbol), x.VisitAs(value, t)) })
	}
}

// component defines a part of a record, which is both a field and the method that reads it.
func component(x *kit.Extractor, n kit.Node) {
	x.Visit(n.Child("modifiers"))
	d := definition(x, n, facts.Field)
	d.Exported = true
	if n.Kind() == "spread_parameter" {
		d.Name = n.Last().Field("name")
		x.DefineValue(d, x.ListOf(x.Typed(n.Last().Previous())))
		return
	}
	x.DefineValue(d, x.Typed(n.Field("type")))
}

// lombokAccessors gives a type to the getter that Lombok makes for a field, so that calls on its result are found.
func lombokAccessors(x *kit.Extractor, field kit.Node, name string, t kit.Expr) {
	isLombok := func(imported facts.Import) bool { return strings.HasPrefix(imported.Module, "lombok.") }
	if name == "" || !slices.ContainsFunc(x.Outline.Imports, isLombok) {
		return
	}
	for _, annotated := range []kit.Node{field, field.Parent().Parent()} {
		for annotation := range annotated.Child("modifiers").Children() {
			if slices.Contains([]string{"Getter", "Data", "Value"}, annotation.Field("name").Text()) {
				x.BindName("get"+strings.ToUpper(name[:1])+name[1:], x.Function(t, 0))
				return
			}
		}
	}
}

// recordPattern visits a record's name, which blankNewSyntax may have made of several.
func recordPattern(x *kit.Extractor, n kit.Node) {
	name := n.First()
	x.ChildrenExcept(n, name)
	if name.Kind() != "identifier" {
		x.Typed(name)
		return
	}
	t, offset := kit.Unknown, name.Start()
	for part := range strings.SplitSeq(name.Text(), ".") {
		if t == kit.Unknown {
			t = x.Named(part)
		} else {
			t = x.Dot(t, part)
		}
		if t != kit.Unknown {
			x.As(facts.RoleType, x.ReferAt(t, offset, x.Frame().Innermost))
		}
		offset += len(part) + 1
	}
}

// visitSwitch reads a bare label as a member of a pair: the subject, whose constant it is if that is an enum,
// and what the name means otherwise.
func visitSwitch(x *kit.Extractor, n kit.Node) {
	subject := x.Visit(n.Field("condition"))
	x.OpenScope()
	for group := range n.Field("body").Children() {
		for part := range group.Children() {
			if part.Kind() != "switch_label" {
				x.Visit(part)
				continue
			}
			for label := range part.Children() {
				if label.Kind() == "identifier" && label.Text() != "default" {
					x.Member(x.Tuple(subject, x.Named(label.Text())), label)
				} else {
					x.Visit(label)
				}
			}
		}
	}
	x.CloseScope()
}

// annotation takes each key for a use of the element of that name.
func annotation(x *kit.Extractor, n kit.Node) {
	t := x.Typed(n.Field("name"))
	for argument := range n.Field("arguments").Children() {
		if argument.Kind() == "element_value_pair" {
			x.Member(t, argument.Field("key"))
			argument = argument.Last()
		}
		x.Visit(argument)
	}
}
