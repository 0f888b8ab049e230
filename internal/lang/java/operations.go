package java

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// This file gives the types of literals, operations and arrays, which decide among overloads.

func builtin(n kit.Node) string {
	switch n.Kind() {
	case "integral_type", "floating_point_type", "boolean_type", "void_type":
		return n.Text()
	case "string_literal":
		return "String"
	case "true", "false":
		return "boolean"
	case "character_literal":
		return "char"
	case "decimal_floating_point_literal", "hex_floating_point_literal":
		if strings.HasSuffix(strings.ToUpper(n.Text()), "F") {
			return "float"
		}
		return "double"
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal":
		if strings.HasSuffix(strings.ToUpper(n.Text()), "L") {
			return "long"
		}
		return "int"
	}
	return ""
}

// operation leaves numeric promotion to the resolver, as the subscript of a tuple: the operator and two operands.
func operation(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.Field("left").Or(n.Field("operand"))), x.Visit(n.Field("right"))
	operator := n.Field("operator").Text()
	switch operator {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||", "!":
		return x.Builtin("boolean")
	case "<<", ">>", ">>>":
		right = left
	}
	if n.Kind() == "unary_expression" {
		right = left
	}
	switch {
	case operator == "+" && (isBuiltin(x, left, "String") || isBuiltin(x, right, "String")):
		return x.Builtin("String")
	case isBuiltin(x, left, "int") && isBuiltin(x, right, "int"):
		return left
	}
	return x.Index(x.Tuple(x.Builtin(operator), left, right))
}

func isBuiltin(x *kit.Extractor, value kit.Expr, name string) bool {
	return x.Op(value) == facts.OpBuiltin && x.NameOf(value) == name
}

// withDimensions makes an array of a type for each pair of brackets that n has.
func withDimensions(x *kit.Extractor, t kit.Expr, n kit.Node) kit.Expr {
	for child := range n.Children() {
		switch child.Kind() {
		case "dimensions_expr":
			t = x.ListOf(t)
		case "dimensions":
			for range strings.Count(child.Text(), "[") {
				t = x.ListOf(t)
			}
		}
	}
	return t
}
