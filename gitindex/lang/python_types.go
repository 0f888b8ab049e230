package lang

import (
	"strings"
	"unicode"

	"codetree/internal/code/facts"
)

// pythonAnnotation gives a value of the type that n spells.
func pythonAnnotation(x *extractor, n node) expr {
	if t := pythonType(x, n); t != null {
		return x.instance(t)
	}
	return x.builtin(facts.Null)
}

func pythonType(x *extractor, n node) expr {
	switch n.Kind() {
	case "type", "parenthesized_expression":
		return pythonType(x, n.First())
	case "identifier", "attribute":
		if n.Text() == "Self" {
			return x.self()
		}
		if t := x.as(facts.RoleType, x.visit(n)); n.Text() != "Any" && n.Text() != "object" {
			return t
		}
		return unknown
	case "binary_operator", "union_type":
		return x.union(pythonType(x, n.First()), pythonType(x, n.Last()))
	case "member_type":
		return x.as(facts.RoleType, x.member(pythonType(x, n.First()), n.Last()))
	case "generic_type":
		return pythonGeneric(x, n.First(), n.Last().First())
	case "subscript":
		return pythonGeneric(x, n.First(), n.First().Next())
	case "string":
		return pythonQuotedType(x, n.Child("string_content").Text())
	case "none":
		return null
	case "list":
		var items []expr
		for item := range n.Children() {
			items = append(items, pythonType(x, item))
		}
		return x.tuple(items...)
	}
	x.visit(n)
	return unknown
}

// pythonGeneric reads a type with arguments, which start at first.
func pythonGeneric(x *extractor, generic, first node) expr {
	t := pythonType(x, generic)
	var arguments []expr
	for argument := first; argument.Exists(); argument = argument.Next() {
		arguments = append(arguments, pythonType(x, argument))
	}
	if len(arguments) == 0 {
		return t
	}
	switch generic.Field("attribute").Or(generic).Text() {
	case "Optional", "Union":
		return x.union(arguments...)
	case "Annotated", "Final", "ClassVar", "Required", "NotRequired":
		return arguments[0]
	case "type", "Type":
		return x.wrap(facts.OpValueOf, arguments[0])
	case "tuple", "Tuple":
		if first.Next().Text() == "..." {
			return x.listOf(arguments[0])
		}
		return x.tuple(arguments...)
	case "Callable":
		return x.add(draft{op: facts.OpFunc, x: arguments[len(arguments)-1]})
	}
	return x.apply(t, arguments...)
}

// pythonQuotedType reads a forward reference. It is a string, so it is not a reference itself.
func pythonQuotedType(x *extractor, text string) expr {
	var alternatives []expr
	for alternative := range strings.SplitSeq(text, "|") {
		alternative = strings.TrimSpace(alternative)
		if strings.ContainsFunc(alternative, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' }) {
			return unknown
		}
		if alternative == "None" {
			continue
		}
		parts := strings.Split(alternative, ".")
		t := x.named(parts[0])
		for _, part := range parts[1:] {
			t = x.dot(t, part)
		}
		alternatives = append(alternatives, t)
	}
	return x.union(alternatives...)
}
