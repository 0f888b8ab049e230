package python

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visitMatch(x *kit.Extractor, n kit.Node) {
	subject, body := n.Field("subject"), n.Field("body")
	value := x.Visit(subject)
	if subject.Next() != body {
		value = kit.Unknown
	}
	x.ChildrenExcept(n, subject, body)
	for clause := range body.Children() {
		x.Perhaps(func() {
			for part := range clause.Children() {
				if part.Kind() != "case_pattern" {
					x.Visit(part)
				} else if matched := visitPattern(x, part, value); value != kit.Unknown && matched != value {
					x.Narrow(placeOf(subject), matched)
				}
			}
		})
	}
}

// visitPattern binds the names in a pattern of a case, and gives what is known of a value that it matches.
func visitPattern(x *kit.Extractor, n kit.Node, value kit.Expr) kit.Expr {
	switch n.Kind() {
	case "case_pattern":
		return visitPattern(x, n.First(), value)
	case "identifier":
		assignName(x, n, value)
	case "dotted_name":
		if n.First() == n.Last() {
			assignName(x, n.First(), value)
		} else {
			dottedName(x, n)
		}
	case "as_pattern":
		value = visitPattern(x, n.First(), value)
		assignName(x, n.Last(), value)
	case "class_pattern":
		value = x.Instance(x.As(facts.RoleType, dottedName(x, n.First())))
		for part := n.First().Next(); part.Exists(); part = part.Next() {
			visitMemberPattern(x, part, value)
		}
	case "union_pattern":
		var alternatives []kit.Expr
		for part := range n.Children() {
			alternatives = append(alternatives, visitPattern(x, part, value))
		}
		return x.Union(alternatives...)
	default:
		for part := range n.Children() {
			visitPattern(x, part, kit.Unknown)
		}
	}
	return value
}

// visitMemberPattern visits an argument of a class pattern, such as the "x=0" of "Point(x=0)".
func visitMemberPattern(x *kit.Extractor, n kit.Node, object kit.Expr) {
	switch inner := n.First(); {
	case inner.Kind() == "keyword_pattern":
		visitPattern(x, inner.First().Next(), x.Member(object, inner.First()))
	case inner.Kind() == "as_pattern":
		visitMemberPattern(x, inner.First(), object)
		assignName(x, inner.Last(), kit.Unknown)
	default:
		visitPattern(x, n, kit.Unknown)
	}
}

func dottedName(x *kit.Extractor, n kit.Node) kit.Expr {
	value := x.Use(n.First())
	for part := n.First().Next(); part.Exists(); part = part.Next() {
		value = x.Member(value, part)
	}
	return value
}
