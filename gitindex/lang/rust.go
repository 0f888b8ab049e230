package lang

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func rust() *language { return &language{name: "rust", grammar: syntax.Rust, visit: visitRust} }

func visitRust(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		if n.Text() == "None" {
			return null
		}
		return rustName(x, n)
	case "type_identifier":
		return x.as(facts.RoleType, rustName(x, n))
	case "self":
		return x.self()
	case "scoped_identifier":
		return rustPath(x, n)
	case "scoped_type_identifier":
		return x.as(facts.RoleType, rustPath(x, n))
	case "field_expression":
		if field := n.Field("field"); field.Kind() == "integer_literal" {
			return x.dot(x.visit(n.First()), field.Text())
		}
		return x.member(x.visit(n.First()), n.Field("field"))
	case "call_expression":
		return rustCall(x, n)
	case "macro_invocation":
		return rustMacroCall(x, n)
	case "primitive_type":
		return x.builtin(n.Text())
	case "string_literal", "raw_string_literal":
		return x.builtin("str")
	case "integer_literal", "float_literal", "boolean_literal", "char_literal":
		return x.builtin("literal")
	case "parenthesized_expression", "reference_expression", "unary_expression", "await_expression", "unsafe_block", "else_clause",
		"reference_type", "pointer_type", "abstract_type", "dynamic_type", "type_binding", "bracketed_type", "higher_ranked_trait_bound":
		return rustInner(x, n)
	case "try_expression":
		return x.unwrap(x.last(n))
	case "index_expression":
		operand := x.visit(n.First())
		x.visit(n.Last())
		if n.Last().Kind() == "range_expression" {
			return operand
		}
		return x.index(operand)
	case "type_cast_expression":
		x.visit(n.Field("value"))
		return x.typed(n.Field("type"))
	case "struct_expression":
		x.children(n.Field("body"))
		return x.typed(n.Field("name"))
	case "tuple_expression", "tuple_type":
		return x.tuple(x.values(n)...)
	case "array_expression":
		return x.listOf(x.union(x.values(n)...))
	case "array_type":
		x.visit(n.Field("length"))
		return x.listOf(x.visit(n.Field("element")))
	case "generic_type", "generic_type_with_turbofish", "generic_function":
		return x.apply(x.visit(n.First()), rustTypes(x, n.Field("type_arguments"))...)
	case "bounded_type", "trait_bounds":
		return x.all(rustTypes(x, n)...)
	case "qualified_type":
		return x.all(x.typed(n.Field("type")), x.typed(n.Field("alias")))
	case "function_type":
		x.enterFunc()
		return rustFunction(x, n)
	case "closure_expression":
		return rustClosure(x, n)
	case "lifetime", "label", "attribute_item", "inner_attribute_item", "visibility_modifier":
		return unknown
	}
	return rustControl(x, n)
}

func rustControl(x *extractor, n node) expr {
	switch n.Kind() {
	case "block", "while_expression":
		return x.block(n)
	case "if_expression":
		x.open()
		x.visit(n.Field("condition"))
		value := x.visit(n.Field("consequence"))
		x.close()
		return x.union(value, x.visit(n.Field("alternative")))
	case "expression_statement":
		if value := x.last(n); value == null || !n.Has(";") {
			return value
		}
	case "return_expression", "break_expression", "continue_expression":
		x.children(n)
		return null
	case "let_declaration", "let_condition":
		declared := x.typed(n.Field("type"))
		value := x.visitAs(n.Field("value"), declared)
		x.visit(n.Field("alternative"))
		rustPattern(x, n.Field("pattern"), known(declared, value))
	case "for_expression":
		value := x.element(x.visit(n.Field("value")))
		x.open()
		rustPattern(x, n.Field("pattern"), value)
		x.visit(n.Field("body"))
		x.close()
	case "match_expression":
		return rustMatch(x, n)
	default:
		rustItem(x, n)
	}
	return unknown
}

func rustInner(x *extractor, n node) expr {
	return x.visit(n.Field("type").Or(n.Field("trait")).Or(n.Last()))
}

// rustTypes visits a list of types, leaving out lifetimes.
func rustTypes(x *extractor, list node) []expr {
	var types []expr
	for t := range list.Children() {
		if t.Kind() != "lifetime" && t.Kind() != "removed_trait_bound" {
			types = append(types, x.visit(t))
		}
	}
	return types
}

func rustName(x *extractor, n node) expr {
	switch n.Text() {
	case "Self":
		return x.wrap(facts.OpValueOf, x.self())
	case "_":
		return unknown
	}
	return x.use(n)
}

// rustPathHead reads the first part of a path, which a local variable cannot hide.
func rustPathHead(x *extractor, n node) expr {
	switch text := n.Text(); {
	case text == "crate" || text == "$crate":
		return x.root()
	case text == "self" || text == "super":
		return x.global(text)
	case n.Kind() == "identifier" && !words.StartsUpper(text):
		return x.useGlobal(n)
	case n.Kind() == "identifier":
		return x.as(facts.RoleType, rustName(x, n))
	}
	return x.visit(n)
}

func rustPath(x *extractor, n node) expr {
	path, name := n.Field("path"), n.Field("name")
	switch {
	case !path.Exists():
		return x.useGlobal(name)
	case name.Kind() == "super":
		return x.dot(rustPathHead(x, path), "super")
	}
	return x.member(rustPathHead(x, path), name)
}

func rustCall(x *extractor, n node) expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	switch text := function.Text(); text {
	case "Some", "Ok":
		return x.apply(x.global("Option"), x.last(arguments))
	case "Box::new", "Rc::new", "Arc::new", "Box::pin", "Arc::clone", "Rc::clone":
		return x.last(arguments)
	case "RefCell::new", "Mutex::new", "RwLock::new":
		return x.instance(x.apply(x.global(strings.TrimSuffix(text, "::new")), x.last(arguments)))
	}
	return x.call(x.visit(function), arguments)
}

func rustClosure(x *extractor, n node) expr {
	hint := x.expected(n)
	x.enterFunc()
	for parameter := range n.Field("parameters").Tokens() {
		if text := parameter.Text(); text != "|" && text != "," && !parameter.IsComment() {
			value := x.paramOf(hint, len(x.frame().params))
			if parameter.Kind() == "parameter" {
				value = known(x.typed(parameter.Field("type")), value)
			}
			x.param(node{}, value, required)
			rustPattern(x, parameter.Field("pattern").Or(parameter), value)
		}
	}
	x.result(x.typed(n.Field("return_type")))
	x.returns(x.visit(n.Field("body")))
	return x.leave()
}

func rustMatch(x *extractor, n node) expr {
	subject := x.visit(n.Field("value"))
	var results []expr
	for arm := range n.Field("body").Children() {
		x.open()
		pattern := arm.Field("pattern")
		guard := pattern.Field("condition")
		if pattern.First() != guard {
			rustPattern(x, pattern.First(), subject)
		}
		x.visit(guard)
		results = append(results, x.visit(arm.Field("value")))
		x.close()
	}
	return x.union(results...)
}

// rustPattern binds the names that a pattern takes out of value.
func rustPattern(x *extractor, n node, value expr) {
	switch n.Kind() {
	case "identifier":
		if words.StartsUpper(n.Text()) {
			x.visit(n)
		} else {
			x.bind(n, value)
		}
	case "ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern":
		for part := range n.Children() {
			rustPattern(x, part, value)
		}
	case "slice_pattern":
		for part := range n.Children() {
			rustPattern(x, part, x.element(value))
		}
	case "tuple_pattern":
		rustPositions(x, n, func(i int) expr { return x.item(value, i) })
	case "tuple_struct_pattern":
		variant := n.Field("type")
		if text := variant.Text(); text == "Some" || text == "Ok" {
			rustPositions(x, n, func(int) expr { return x.unwrap(value) })
			return
		}
		constructor := x.visit(variant)
		rustPositions(x, n, func(i int) expr { return x.paramOf(constructor, i) })
	case "struct_pattern":
		t := x.typed(n.Field("type"))
		for field := range n.Children() {
			if name := field.Field("name"); field.Field("pattern").Exists() {
				rustPattern(x, field.Field("pattern"), x.dot(t, name.Text()))
			} else if field.Kind() == "field_pattern" {
				x.bind(name, x.dot(t, name.Text()))
			}
		}
	default:
		x.visit(n)
	}
}

func rustPositions(x *extractor, n node, at func(int) expr) {
	position, counted := 0, true
	for part := range n.Tokens() {
		switch {
		case part.Text() == ",":
			position++
		case part.Kind() == "remaining_field_pattern":
			counted = false
		case part.Kind() == "" || part.FieldName() == "type":
		case counted:
			rustPattern(x, part, at(position))
		default:
			rustPattern(x, part, unknown)
		}
	}
}
