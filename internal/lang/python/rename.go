package python

import (
	"strings"

	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

var renames = lang.Renames{
	Keywords: `
		False None True and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`,
	Hooks:         "__*__",
	Entries:       "__*__",
	OverrideMarks: "@override",
	FormOf:        formOf,
}

// formOf finds the strings that are names: those in __all__, and annotations in quotes.
func formOf(token syntax.Node) lang.Form {
	if token.Kind() != "string_content" {
		return lang.Plain
	}
	for n := token.Parent().Parent(); n.Exists(); n = n.Parent() {
		switch n.Kind() {
		case "type":
			if outer := n.Parent(); outer.Kind() != "type_parameter" && outer.Kind() != "union_type" {
				return lang.Quoted
			}
		case "assignment", "augmented_assignment":
			if n.Field("left").Text() == "__all__" {
				return lang.Quoted
			}
			return lang.Plain
		case "subscript", "generic_type":
			if name := n.First().Text(); strings.HasSuffix(name, "Literal") || strings.HasSuffix(name, "Annotated") {
				return lang.Plain
			}
		case "list", "tuple", "binary_operator", "type_parameter", "union_type", "parenthesized_expression":
		default:
			return lang.Plain
		}
	}
	return lang.Plain
}
