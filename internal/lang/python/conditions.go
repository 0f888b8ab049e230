package python

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// maxConditionDepth bounds how far a condition is taken apart, and how far a statement is searched for its end.
const maxConditionDepth = 8

// visitFlow visits the statements that decide what runs next. It reports whether n is one.
func visitFlow(x *kit.Extractor, n kit.Node) bool {
	switch n.Kind() {
	case "if_statement":
		visitClause(x, n)
	case "assert_statement":
		x.Children(n)
		assume(x, n.First(), true, 0)
	case "for_statement":
		element := x.Element(x.Visit(n.Field("right")))
		x.Loop(func() {
			visitTarget(x, n.Field("left"), element)
			x.Visit(n.Field("body"))
		})
		x.Perhaps(func() { x.Visit(n.Field("alternative")) })
	case "while_statement":
		x.Loop(func() {
			x.Visit(n.Field("condition"))
			assume(x, n.Field("condition"), true, 0)
			x.Visit(n.Field("body"))
		})
		x.Perhaps(func() { x.Visit(n.Field("alternative")) })
	case "try_statement":
		for part := range n.Children() {
			x.Perhaps(func() { x.Visit(part) })
		}
	case "match_statement":
		visitMatch(x, n)
	default:
		return false
	}
	return true
}

// visitClause visits an if statement from one of its clauses on, and reports whether all of those leave.
func visitClause(x *kit.Extractor, clause kit.Node) (allLeave bool) {
	condition, body := clause.Field("condition"), clause.Field("consequence").Or(clause.Field("body"))
	next := clause.Next()
	if clause.Kind() == "if_statement" {
		next = clause.Field("alternative")
	}
	if !condition.Exists() {
		x.Visit(body)
		return leaves(body, 0)
	}
	x.Visit(condition)
	x.Branches(func() bool {
		assume(x, condition, true, 0)
		x.Visit(body)
		allLeave = leaves(body, 0)
		return allLeave
	}, func() bool {
		assume(x, condition, false, 0)
		othersLeave := visitClause(x, next)
		allLeave = allLeave && othersLeave
		return othersLeave
	})
	return allLeave
}

// leaves reports whether the code after a block is surely not reached through it.
func leaves(n kit.Node, depth int) bool {
	switch {
	case depth > maxConditionDepth:
		return false
	case n.Is("block", "else_clause", "elif_clause"):
		return leaves(n.Last(), depth+1)
	case n.Kind() == "if_statement":
		for part := n.Field("consequence"); part.Exists(); part = part.Next() {
			if !leaves(part, depth+1) {
				return false
			}
		}
		return n.Last().Kind() == "else_clause"
	}
	return n.Is("return_statement", "raise_statement", "break_statement", "continue_statement")
}

func conditional(x *kit.Extractor, n kit.Node) kit.Expr {
	condition := n.First().Next()
	x.Visit(condition)
	var values []kit.Expr
	branch := func(value kit.Node, holds bool) func() bool {
		return func() bool {
			assume(x, condition, holds, 0)
			values = append(values, x.Visit(value))
			return false
		}
	}
	x.Branches(branch(n.First(), true), branch(condition.Next(), false))
	return x.Union(values...)
}

func boolean(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := x.Visit(n.First()), kit.Unknown
	isAnd := n.Field("operator").Text() == "and"
	x.Perhaps(func() {
		assume(x, n.First(), isAnd, 0)
		right = x.Visit(n.Last())
	})
	if isAnd {
		return right // The left counts only if it is false, and then it is seldom used.
	}
	return x.Union(left, right)
}

// placeOf gives a variable or a short path from one, such as "self.title", and is empty for anything else.
func placeOf(n kit.Node) string {
	const maxBytes = 80
	if n.Kind() == "named_expression" {
		n = n.First()
	}
	if !n.Is("identifier", "attribute") || len(n.Text()) > maxBytes || strings.ContainsFunc(n.Text(), isOutsideName) {
		return ""
	}
	return n.Text()
}

// assume narrows what a condition tests, given that it holds or fails. The condition has been visited.
func assume(x *kit.Extractor, condition kit.Node, holds bool, depth int) {
	if depth > maxConditionDepth {
		return
	}
	switch condition.Kind() {
	case "parenthesized_expression":
		assume(x, condition.First(), holds, depth+1)
	case "not_operator":
		assume(x, condition.First(), !holds, depth+1)
	case "boolean_operator":
		first := func() { assume(x, condition.First(), holds, depth+1) }
		second := func() { assume(x, condition.Last(), holds, depth+1) }
		if holds != (condition.Field("operator").Text() == "and") {
			x.Either(first, second)
			return
		}
		first()
		second()
	case "call":
		assumeCall(x, condition, holds)
	}
}

func assumeCall(x *kit.Extractor, call kit.Node, holds bool) {
	function, tested := placeOf(call.Field("function")), call.Field("arguments").First()
	narrowing, guard := facts.NarrowTo, facts.GuardHolds
	if !holds {
		narrowing, guard = facts.NarrowAway, facts.GuardFails
	}
	switch function {
	case "", "len", "hasattr", "getattr", "callable", "any", "all", "issubclass":
	case "isinstance":
		x.NarrowBy(placeOf(tested), narrowing, instanceOf(x, tested.Next()))
	default:
		x.NarrowBy(placeOf(tested), guard, x.Wrap(facts.OpCall, x.Place(function)))
	}
}

// instanceOf gives an instance of any of the classes that isinstance is given. It records no reference.
func instanceOf(x *kit.Extractor, classes kit.Node) kit.Expr {
	if classes.Is("tuple", "binary_operator") {
		var instances []kit.Expr
		for class := range classes.Children() {
			instances = append(instances, instanceOf(x, class))
		}
		return x.Union(instances...)
	}
	if place := placeOf(classes); place != "" {
		return x.Instance(x.Place(place))
	}
	return kit.Unknown
}
