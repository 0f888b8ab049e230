package python

import (
	"strings"
	"unicode"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// visitAnnotation gives a value of the type that n spells.
func visitAnnotation(x *kit.Extractor, n kit.Node) kit.Expr {
	if t := visitType(x, n); t != kit.Null {
		return x.Instance(t)
	}
	return x.Builtin(facts.Null)
}

func visitType(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "type", "parenthesized_expression":
		return visitType(x, n.First())
	case "identifier", "attribute":
		if n.Text() == "Self" {
			return x.Self()
		}
		if t := x.As(facts.RoleType, x.Visit(n)); n.Text() != "Any" && n.Text() != "object" {
			return t
		}
		return kit.Unknown
	case "binary_operator", "union_type":
		return x.Union(visitType(x, n.First()), visitType(x, n.Last()))
	case "member_type":
		return x.As(facts.RoleType, x.Member(visitType(x, n.First()), n.Last()))
	case "generic_type":
		return visitGeneric(x, n.First(), n.Last().First())
	case "subscript":
		return visitGeneric(x, n.First(), n.First().Next())
	case "string":
		return quotedType(x, n.Child("string_content").Text())
	case "none":
		return kit.Null
	case "list":
		var items []kit.Expr
		for item := range n.Children() {
			items = append(items, visitType(x, item))
		}
		return x.Tuple(items...)
	}
	x.Visit(n)
	return kit.Unknown
}

// visitGeneric reads a type with arguments, which start at first.
func visitGeneric(x *kit.Extractor, generic, first kit.Node) kit.Expr {
	t := visitType(x, generic)
	var arguments []kit.Expr
	for argument := first; argument.Exists(); argument = argument.Next() {
		arguments = append(arguments, visitType(x, argument))
	}
	if len(arguments) == 0 {
		return t
	}
	switch generic.Field("attribute").Or(generic).Text() {
	case "Optional", "Union":
		return x.Union(arguments...)
	case "Annotated", "Final", "ClassVar", "Required", "NotRequired":
		return arguments[0]
	case "type", "Type":
		return x.Wrap(facts.OpValueOf, arguments[0])
	case "tuple", "Tuple":
		if first.Next().Text() == "..." {
			return x.ListOf(arguments[0])
		}
		return x.Tuple(arguments...)
	case "Callable":
		return x.Function(arguments[len(arguments)-1], 0)
	}
	return x.Apply(t, arguments...)
}

// quotedType reads a forward reference. It is a string, so it is not a reference itself.
func quotedType(x *kit.Extractor, text string) kit.Expr {
	var alternatives []kit.Expr
	for alternative := range strings.SplitSeq(text, "|") {
		alternative = strings.TrimSpace(alternative)
		if strings.ContainsFunc(alternative, isOutsideName) {
			return kit.Unknown
		}
		if alternative == "None" {
			continue
		}
		parts := strings.Split(alternative, ".")
		t := x.Named(parts[0])
		for _, part := range parts[1:] {
			t = x.Dot(t, part)
		}
		alternatives = append(alternatives, t)
	}
	return x.Union(alternatives...)
}

func isOutsideName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '_'
}
