package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func objc() *language {
	return &language{name: "objc", grammar: syntax.ObjC, visit: visitObjC, blank: blankC, implicitSelf: true}
}

// objcSource lets C++ compete for an Objective-C++ file that defines no Objective-C class.
func objcSource(source string) *language {
	l := objc()
	if !strings.Contains(source, "@implementation") {
		l.retry = cpp()
		l.retry.name = l.name
	}
	return l
}

func visitObjC(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier", "type_identifier":
		switch n.Text() {
		case "self", "instancetype":
			return x.self()
		case "super":
			return x.super()
		case "nil":
			return null
		case "YES", "NO":
			return x.builtin("literal")
		}
		return visitC(x, n)
	case "field_expression":
		return objcGetter(x, x.member(x.visit(n.First()), n.Field("field")))
	case "message_expression":
		return objcMessage(x, n)
	case "selector_expression":
		_, selector, _ := strings.Cut(strings.TrimSuffix(n.Text(), ")"), "(")
		x.refer(x.dot(unknown, strings.TrimSpace(selector)), n)
	case "block_literal":
		x.enterFunc()
		cParameters(x, n.Child("parameter_list"))
		x.childrenExcept(n, n.Child("parameter_list"))
		return x.leave()
	case "method_type":
		return x.visit(n.First())
	case "type_name", "generic_specifier":
		t := firstTokenExcept(n, "type_qualifier")
		x.childrenExcept(n, t)
		return x.visit(t)
	case "typedefed_specifier":
		// An id may be of any class, whatever protocols it adopts.
		if protocols := x.values(n.Child("protocol_reference_list")); len(protocols) > 0 {
			return x.all(objcInstances(x, protocols)...)
		}
	default:
		return objcStatement(x, n)
	}
	return unknown
}

// objcGetter is the value of a property or the result of a method: either syntax reaches both.
func objcGetter(x *extractor, member expr) expr {
	return x.all(x.wrap(facts.OpCall, member), member)
}

func objcInstances(x *extractor, types []expr) []expr {
	for i, t := range types {
		types[i] = x.instance(x.as(facts.RoleType, t))
	}
	return types
}

func objcStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "class_interface", "class_implementation", "protocol_declaration":
		objcClass(x, n)
	case "method_declaration", "method_definition":
		objcMethod(x, n)
	case "property_declaration":
		objcFields(x, n.Child("struct_declaration"), n)
	case "struct_declaration":
		objcFields(x, n, node{})
	case "module_import":
		x.imports(n.Field("path").Text(), n)
	case "for_statement":
		if !n.Has("in") {
			return x.block(n)
		}
		x.open()
		t := n.Field("type")
		x.bind(cDeclarator(x, t.Next()).name, x.typed(t))
		x.childrenExcept(n, t, t.Next())
		x.close()
	case "class_declaration", "protocol_forward_declaration", "property_implementation", "availability_attribute_specifier":
	default:
		return visitC(x, n)
	}
	return unknown
}

func objcClass(x *extractor, n node) {
	name := n.Child("identifier")
	d := cDefinition(x, n, name, facts.Class)
	d.exported, d.declaration = true, n.Kind() == "class_interface"
	switch {
	case n.Kind() == "protocol_declaration":
		d.kind = facts.Protocol
	case n.Has("("):
		d.kind, d.ownerType = facts.Extension, x.instance(x.as(facts.RoleType, x.useGlobal(name)))
	}
	var supers []node
	for part := name.Next(); part.Exists() && !d.body.Exists(); part = part.Next() {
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
			d.body = part
		}
	}
	members := d.body
	d.body = members.Or(n.Token("@end"))
	x.enter(d)
	for _, super := range supers {
		x.extends(x.typed(super))
	}
	for ; members.Exists(); members = members.Next() {
		x.visit(members)
	}
	x.leave()
}

// objcFields declares instance variables, or the properties of a declaration.
func objcFields(x *extractor, fields, property node) {
	value := x.typed(firstTokenExcept(fields, "type_qualifier"))
	for field := range fields.Children() {
		if field.Kind() != "struct_declarator" {
			continue
		}
		d := cDeclarator(x, field.First())
		x.visit(d.signature.Field("parameters"))
		if !property.Exists() {
			x.bind(d.name, value)
			continue
		}
		x.setValue(x.define(cDefinition(x, property, d.name, facts.Property)), value)
		x.bindName("_"+d.name.Text(), value)
	}
}

func objcMethod(x *extractor, n node) {
	d := cDefinition(x, n, n.Child("identifier"), facts.Method)
	d.body, d.declaration = n.Child("compound_statement"), n.Kind() == "method_declaration"
	for part := range n.Children() {
		switch part.Kind() {
		case "identifier":
			d.text += part.Text()
		case "method_parameter":
			d.text += ":"
		}
	}
	x.enter(d)
	x.result(x.typed(n.Child("method_type")))
	for part := range n.Children() {
		if part.Kind() == "method_parameter" {
			x.param(part.Child("identifier"), x.typed(part.Child("method_type")), required)
		}
	}
	x.visit(d.body)
	x.leave()
}

func objcMessage(x *extractor, n node) expr {
	receiver := x.visit(n.Field("receiver"))
	var selector strings.Builder
	for part := range n.Tokens() {
		switch {
		case part.FieldName() == "method" || part.Text() == ":":
			selector.WriteString(part.Text())
		case part.FieldName() != "receiver" && !part.IsComment():
			x.visit(part)
		}
	}
	name := selector.String()
	result := x.callAny(x.refer(x.dot(receiver, name), n.Field("method")))
	// By convention these give the receiver's own class, and most are inherited from outside the repository.
	if rest, initializer := strings.CutPrefix(name, "init"); initializer && (rest == "" || rest[0] <= 'Z') ||
		name == "alloc" || name == "new" || name == "class" || name == "copy" {
		return x.instance(receiver)
	}
	if !strings.HasSuffix(name, ":") {
		return objcGetter(x, x.dot(receiver, name))
	}
	return result
}

// objcDeclaration is macroBlanker.step for what starts with "@", "-" or "+".
func (b *macroBlanker) objcDeclaration(i int) int {
	if b.tokens[i].class != '@' && !b.startsLine(i) {
		return i + 1
	}
	b.settle(0)
	b.reset()
	switch {
	case b.tokens[i].class != '@':
		return b.objcSelector(i + 1)
	case b.wordAt(i+1) == "property" && classAt(b.tokens, i+2) == '(':
		return groupEnd(b.tokens, i+2)
	case b.wordAt(i+1) == "interface" || b.wordAt(i+1) == "implementation" || b.wordAt(i+1) == "protocol":
		for i++; i < len(b.tokens) && b.tokens[i].class != '{' && !b.startsLine(i); {
			i++
		}
		return i
	}
	return i + 2
}

// objcSelector blanks the attributes in a method's header: macros that neither follow a type nor precede a colon.
func (b *macroBlanker) objcSelector(i int) int {
	for afterType := false; i < len(b.tokens); {
		switch class := b.tokens[i].class; {
		case class == ';' || class == '{' || class == '@':
			return i
		case class == '(':
			i, afterType = groupEnd(b.tokens, i), true
		case !afterType && looksLikeMacro(b.wordAt(i)) && classAt(b.tokens, i+1) != ':':
			i = b.blankMacro(i)
		default:
			i, afterType = i+1, false
		}
	}
	return i
}

// objcEnum turns "typedef NS_ENUM(T, Name)", with the typedef at i, into "enum Name".
func (b *macroBlanker) objcEnum(i int) int {
	macro := b.wordAt(i + 1)
	if !strings.HasSuffix(macro, "_ENUM") && !strings.HasSuffix(macro, "_OPTIONS") || classAt(b.tokens, i+2) != '(' {
		return i + 1
	}
	end := groupEnd(b.tokens, i+2)
	b.replace(i, "enum")
	b.blank(i+1, end-2)
	b.blank(end-1, end)
	b.tagged = true
	return end
}
