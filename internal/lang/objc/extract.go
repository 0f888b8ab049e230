package objc

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/lang/c"
)

// base reads what Objective-C shares with C.
var base c.Visitor

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier", "type_identifier":
		switch n.Text() {
		case "self", "instancetype":
			return x.Self()
		case "super":
			return x.Super()
		case "nil":
			return kit.Null
		case "YES", "NO":
			return x.Builtin("literal")
		}
		return base.Visit(x, n)
	case "field_expression":
		member := x.Member(x.Visit(n.First()), n.Field("field"))
		parent := n.Parent()
		if parent.Is("update_expression") || parent.Is("assignment_expression") && parent.First() == n {
			return x.Write(member, kit.Unknown)
		}
		return getter(x, member)
	case "message_expression":
		return message(x, n)
	case "selector_expression":
		_, selector, _ := strings.Cut(strings.TrimSuffix(n.Text(), ")"), "(")
		x.Refer(x.Dot(kit.Unknown, strings.TrimSpace(selector)), n)
	case "block_literal":
		x.EnterFunc()
		c.Parameters(x, n.Child("parameter_list"))
		x.ChildrenExcept(n, n.Child("parameter_list"))
		return x.Leave()
	case "method_type":
		return x.Visit(n.First())
	case "type_name", "generic_specifier":
		t := kit.FirstTokenExcept(n, "type_qualifier")
		x.ChildrenExcept(n, t)
		return x.Visit(t)
	case "typedefed_specifier":
		// An id may be of any class, whatever protocols it adopts.
		if protocols := x.Values(n.Child("protocol_reference_list")); len(protocols) > 0 {
			return x.All(instances(x, protocols)...)
		}
	default:
		return statement(x, n)
	}
	return kit.Unknown
}

// getter is the value of a property or the result of a method: either syntax reaches both.
func getter(x *kit.Extractor, member kit.Expr) kit.Expr {
	return x.All(x.Wrap(facts.OpCall, member), member)
}

func instances(x *kit.Extractor, types []kit.Expr) []kit.Expr {
	for i, t := range types {
		types[i] = x.Instance(x.As(facts.RoleType, t))
	}
	return types
}

func statement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "class_interface", "class_implementation", "protocol_declaration":
		class(x, n)
	case "method_declaration", "method_definition":
		method(x, n)
	case "property_declaration":
		visitFields(x, n.Child("struct_declaration"), n)
	case "struct_declaration":
		visitFields(x, n, kit.Node{})
	case "module_import":
		x.Imports(n.Field("path").Text(), n)
	case "for_statement":
		if !n.Has("in") {
			return x.Block(n)
		}
		x.OpenScope()
		t := n.Field("type")
		x.Bind(c.DeclaratorOf(x, t.Next()).Name, x.Typed(t))
		x.ChildrenExcept(n, t, t.Next())
		x.CloseScope()
	case "class_declaration", "protocol_forward_declaration", "property_implementation",
		"availability_attribute_specifier":
	default:
		return base.Visit(x, n)
	}
	return kit.Unknown
}

func class(x *kit.Extractor, n kit.Node) {
	name := n.Child("identifier")
	d := base.Definition(x, n, name, facts.Class)
	d.Exported, d.Declaration = true, n.Kind() == "class_interface"
	switch {
	case n.Kind() == "protocol_declaration":
		d.Kind = facts.Protocol
	case n.Has("("):
		d.Kind, d.OwnerType = facts.Extension, x.Instance(x.As(facts.RoleType, x.UseGlobal(name)))
	}
	var supers []kit.Node
	for part := name.Next(); part.Exists() && !d.Body.Exists(); part = part.Next() {
		switch part.Kind() {
		case "identifier":
			if part.FieldName() == "superclass" {
				supers = append(supers, part)
			}
		case "parameterized_arguments", "protocol_reference_list", "generic_arguments":
			// Before the superclass, the same brackets hold type parameters.
			if part.Start() > n.Field("superclass").Start() {
				for protocol := range part.Children() {
					supers = append(supers, protocol)
				}
			}
		default:
			d.Body = part
		}
	}
	members := d.Body
	d.Body = members.Or(n.Token("@end"))
	x.Enter(d)
	for _, super := range supers {
		x.Extends(x.Typed(super))
	}
	for ; members.Exists(); members = members.Next() {
		x.Visit(members)
	}
	x.Leave()
}

// visitFields declares instance variables, or the properties of a declaration.
func visitFields(x *kit.Extractor, fields, property kit.Node) {
	value := x.Typed(kit.FirstTokenExcept(fields, "type_qualifier"))
	for field := range fields.Children() {
		if field.Kind() != "struct_declarator" {
			continue
		}
		d := c.DeclaratorOf(x, field.First())
		x.Visit(d.Signature.Field("parameters"))
		if !property.Exists() {
			x.DefineValue(base.Definition(x, fields, d.Name, facts.Field), value)
			x.Bind(d.Name, value)
			continue
		}
		x.SetValue(x.Define(base.Definition(x, property, d.Name, facts.Property)), value)
		x.BindName("_"+d.Name.Text(), value)
	}
}

func method(x *kit.Extractor, n kit.Node) {
	d := base.Definition(x, n, n.Child("identifier"), facts.Method)
	d.Body, d.Declaration = n.Child("compound_statement"), n.Kind() == "method_declaration"
	for part := range n.Children() {
		switch part.Kind() {
		case "identifier":
			d.Text += part.Text()
		case "method_parameter":
			d.Text += ":"
		}
	}
	x.Enter(d)
	x.Result(x.Typed(n.Child("method_type")))
	for part := range n.Children() {
		if part.Kind() == "method_parameter" {
			x.Param(part.Child("identifier"), x.Typed(part.Child("method_type")), kit.Required)
		}
	}
	x.Visit(d.Body)
	x.Leave()
}

func message(x *kit.Extractor, n kit.Node) kit.Expr {
	receiver := x.Visit(n.Field("receiver"))
	var selector strings.Builder
	for part := range n.Tokens() {
		switch {
		case part.FieldName() == "method" || part.Text() == ":":
			selector.WriteString(part.Text())
		case part.FieldName() != "receiver" && !part.IsComment():
			x.Visit(part)
		}
	}
	name := selector.String()
	result := x.CallAny(x.Refer(x.Dot(receiver, name), n.Field("method")))
	// By convention these give the receiver's own class, and most are inherited from outside the repository.
	if rest, initializer := strings.CutPrefix(name, "init"); initializer && (rest == "" || rest[0] <= 'Z') ||
		name == "alloc" || name == "new" || name == "class" || name == "copy" {
		return x.Instance(receiver)
	}
	if !strings.HasSuffix(name, ":") {
		return getter(x, x.Dot(receiver, name))
	}
	return result
}
