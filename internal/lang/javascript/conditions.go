package javascript

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// Builtins that narrow their first argument by the member that the second names.
const (
	// memberIs and memberIsNot compare it with the third.
	memberIs    = "(member is)"
	memberIsNot = "(member is not)"
	memberIn    = "(in)"
	memberNotIn = "(not in)"
)

// maxConditionDepth bounds how far a condition is taken apart, and how far a statement is searched for its end.
const maxConditionDepth = 8

// assertions are the usual names of functions that throw unless their first argument holds.
const assertions infer.Words = "assert assert.ok invariant devAssert Debug.assert"

// visitFlow visits the statements that decide what runs next. It reports whether n is one.
func visitFlow(x *kit.Extractor, n kit.Node) bool {
	switch n.Kind() {
	case "if_statement":
		choose(x, n.Field("condition"), n.Field("consequence"), n.Field("alternative").First(), kit.Unknown)
	case "switch_statement":
		visitSwitch(x, n)
	case "for_in_statement":
		loop(x, n)
	case "for_statement", "while_statement":
		start, condition, body := n.Field("initializer"), n.Field("condition"), n.Field("body")
		x.OpenScope()
		x.Visit(start)
		x.Loop(func() {
			x.Visit(condition)
			x.Perhaps(func() {
				assume(x, condition, true, 0)
				x.Visit(body)
			})
			x.ChildrenExcept(n, start, condition, body)
		})
		x.CloseScope()
	case "expression_statement":
		x.Children(n)
		if call := n.First(); call.Is("call_expression") && assertions.Has(call.First().Text()) {
			assume(x, call.Field("arguments").First(), true, 0)
		}
	case "do_statement":
		x.Loop(func() { x.Children(n) })
	case "try_statement", "labeled_statement":
		for part := range n.Children() {
			x.Perhaps(func() { x.Visit(part) })
		}
	default:
		return false
	}
	return true
}

// choose visits a condition and its two branches, of which the second need not exist.
func choose(x *kit.Extractor, condition, then, otherwise kit.Node, hint kit.Expr) kit.Expr {
	x.Visit(condition)
	var values []kit.Expr
	branch := func(n kit.Node, holds bool) func() bool {
		return func() bool {
			assume(x, condition, holds, 0)
			values = append(values, x.VisitAs(n, hint))
			return leaves(n, 0)
		}
	}
	x.Branches(branch(then, true), branch(otherwise, false))
	return x.Union(values...)
}

// leaves reports whether the code after a statement is surely not reached through it.
func leaves(n kit.Node, depth int) bool {
	switch {
	case depth > maxConditionDepth:
		return false
	case n.Is("statement_block", "else_clause", "switch_case", "switch_default"):
		return leaves(n.Last(), depth+1)
	case n.Kind() == "if_statement":
		return leaves(n.Field("consequence"), depth+1) && leaves(n.Field("alternative"), depth+1)
	}
	return n.Is("return_statement", "throw_statement", "break_statement", "continue_statement")
}

func visitSwitch(x *kit.Extractor, n kit.Node) {
	subject := unwrap(n.Field("value"))
	x.Visit(n.Field("value"))
	x.OpenScope()
	// The labels that lead to a case: its own, and those that fall through to it. The default has no node.
	var labels []kit.Node
	for clause := range n.Field("body").Children() {
		labels = append(labels, clause.Field("value"))
		x.Perhaps(func() {
			if clause.Is("switch_default") && len(labels) == 1 {
				assumeNone(x, subject, clause.Parent())
			} else if clause.Field("body").Exists() {
				assumeAny(x, subject, labels)
			}
			x.Children(clause)
		})
		if leaves(clause, 0) {
			labels = nil
		}
	}
	x.CloseScope()
}

// assumeNone narrows the subject of a switch to what none of its cases takes.
func assumeNone(x *kit.Extractor, subject, cases kit.Node) {
	const maxCases = 40
	if cases.Count() > maxCases {
		return
	}
	var labels []kit.Node
	for clause := range cases.Children() {
		if label := clause.Field("value"); label.Exists() {
			labels = append(labels, label)
		}
	}
	if assumeAmong(x, subject, labels, false) {
		return
	}
	for _, label := range labels {
		assumeEqual(x, subject, label, false)
	}
}

// assumeAmong compares a member with several literals at once. It reports whether the labels are such.
func assumeAmong(x *kit.Extractor, subject kit.Node, labels []kit.Node, holds bool) bool {
	if subject.Kind() != "member_expression" || x.Outline.Language == "javascript" || len(labels) < 2 {
		return false
	}
	literals := anyOf(x, labels)
	assumeMember(x, subject, literals, holds)
	return literals != kit.Unknown
}

func assumeMember(x *kit.Extractor, subject kit.Node, constant kit.Expr, holds bool) {
	if constant != kit.Unknown {
		member := x.Builtin(subject.Last().Text())
		x.NarrowBy(placeOf(subject.First()), pick(holds, memberIs, memberIsNot), member, constant)
	}
}

func assumeAny(x *kit.Extractor, subject kit.Node, labels []kit.Node) {
	if assumeAmong(x, subject, labels, true) || len(labels) > maxConditionDepth {
		return
	}
	first := func() { assumeEqual(x, subject, labels[0], true) }
	if len(labels) == 1 {
		first()
		return
	}
	x.Either(first, func() { assumeAny(x, subject, labels[1:]) })
}

func loop(x *kit.Extractor, n kit.Node) {
	left, value := n.Field("left"), x.Element(x.Visit(n.Field("right")))
	if n.Field("operator").Text() == "in" {
		value = x.Builtin("literal")
	}
	x.OpenScope()
	x.Loop(func() {
		if n.Field("kind").Exists() {
			visitPattern(x, left, value, x.Bind)
		} else {
			visitPattern(x, left, value, func(name kit.Node, value kit.Expr) { store(x, name, value) })
		}
		x.Visit(n.Field("body"))
	})
	x.CloseScope()
}

// placeOf gives a variable or a short path from one, such as "this.items", and is empty for anything else.
func placeOf(n kit.Node) string {
	const maxBytes = 80
	if n.Kind() == "identifier" {
		return n.Text()
	}
	if !n.Is("member_expression", "subscript_expression") || len(n.Text()) > maxBytes {
		return ""
	}
	place := strings.ReplaceAll(n.Text(), "[0]", ".0")
	if strings.ContainsAny(place, "([/ \n\"'`") || strings.Contains(place, "..") {
		return ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(place, "?", ""), "!", "")
}

// assume narrows what a condition tests, given that it holds or fails. The condition has been visited.
func assume(x *kit.Extractor, condition kit.Node, holds bool, depth int) {
	if depth > maxConditionDepth {
		return
	}
	switch condition.Kind() {
	case "parenthesized_expression", "expression_statement":
		assume(x, condition.First(), holds, depth+1)
	case "unary_expression":
		if condition.Field("operator").Text() == "!" {
			assume(x, condition.Last(), !holds, depth+1)
		}
	case "binary_expression":
		assumeBinary(x, condition, holds, depth)
	case "call_expression":
		function, tested := placeOf(condition.Field("function")), placeOf(condition.Field("arguments").First())
		if function != "" && tested != "" {
			x.NarrowBy(tested, pick(holds, facts.GuardHolds, facts.GuardFails), x.Wrap(facts.OpCall, x.Place(function)))
		}
	}
}

func pick(holds bool, ifSo, ifNot string) string {
	if holds {
		return ifSo
	}
	return ifNot
}

func assumeBinary(x *kit.Extractor, condition kit.Node, holds bool, depth int) {
	left, right := condition.Field("left"), condition.Field("right")
	switch operator := condition.Field("operator").Text(); operator {
	case "&&", "||":
		first := func() { assume(x, left, holds, depth+1) }
		second := func() { assume(x, right, holds, depth+1) }
		if holds != (operator == "&&") {
			x.Either(first, second)
			return
		}
		first()
		second()
	case "instanceof":
		if class := placeOf(right); class != "" {
			x.NarrowBy(placeOf(left), pick(holds, facts.NarrowTo, facts.NarrowAway), x.Instance(x.Place(class)))
		}
	case "in":
		if left.Kind() == "string" {
			x.NarrowBy(placeOf(right), pick(holds, memberIn, memberNotIn), x.Builtin(kit.Unquote(left)))
		}
	case "===", "==", "!==", "!=":
		if left.Kind() == "string" {
			left, right = right, left
		}
		assumeEqual(x, left, right, holds == (operator[0] == '='))
	}
}

func assumeEqual(x *kit.Extractor, subject, other kit.Node, holds bool) {
	if subject.Kind() == "unary_expression" && subject.Field("operator").Text() == "typeof" {
		assumeTypeOf(x, placeOf(subject.Last()), kit.Unquote(other), holds)
		return
	}
	if subject.Kind() != "member_expression" || x.Outline.Language == "javascript" {
		return
	}
	assumeMember(x, subject, constantOf(x, other), holds)
}

func assumeTypeOf(x *kit.Extractor, place, name string, holds bool) {
	narrowing := pick(holds, facts.NarrowTo, facts.NarrowAway)
	switch name {
	case "function":
		x.NarrowBy(place, narrowing, x.Instance(x.Global("Function")))
	case "string", "number", "boolean", "bigint", "symbol":
		x.NarrowBy(place, narrowing, x.Builtin("literal"))
	}
}

// constantOf gives a value that may tell the members of a union apart: a literal, a constant or a variant.
func constantOf(x *kit.Extractor, n kit.Node) kit.Expr {
	if isLiteral(n) {
		return Exactly(x, kit.Unquote(n))
	}
	isConstant := n.Kind() == "member_expression" || words.StartsUpper(n.Text())
	if place := placeOf(n); place != "" && isConstant {
		return x.Place(place)
	}
	return kit.Unknown
}
