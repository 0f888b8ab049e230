package pattern

import (
	"slices"
	"sort"
	"strings"

	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

// tokens lists a tree's leaves in source order. A literal counts as one.
type tokens struct {
	// code lacks semicolons, which may or may not be part of the statement that they end.
	code, comments, literals []part
	// bareBreaks are the line breaks in an expression that no bracket holds. Where indentation makes blocks they
	// end the statement, although the grammar lets them pass.
	bareBreaks []part
}

func tokensOf(c code) *tokens {
	t, depth := &tokens{}, 0
	var visit func(n syntax.Node)
	visit = func(n syntax.Node) {
		p := part{extent: extent{n.Start(), n.End()}, node: n, kind: n.Kind()}
		switch {
		case n.IsComment():
			p.extent = c.trim(p.extent)
			t.comments = append(t.comments, p)
		case lang.IsLiteral(p.kind):
			t.code, t.literals = append(t.code, p), append(t.literals, p)
		case hasChildren(n):
			at := p.from
			for child := range n.Tokens() {
				gap := c.text[min(at, child.Start()):child.Start()]
				isBare := depth == 0 && strings.Contains(gap, "\n") && !strings.Contains(gap, "\\")
				if isBare && kindHas(p.kind, "operator", "expression", "attribute", "call", "assignment") {
					t.bareBreaks = append(t.bareBreaks, part{extent: extent{at, child.Start()}})
				}
				visit(child)
				at = child.End()
			}
		default:
			p.extent = c.trim(p.extent)
			if c.is(p, "(", "[", "{") {
				depth++
			} else if c.is(p, ")", "]", "}") {
				depth--
			}
			if !p.isEmpty() && c.slice(p.extent) != ";" {
				t.code = append(t.code, p)
			}
		}
	}
	visit(c.tree.Root())
	return t
}

// firstPast indexes the first part that ends after an offset.
func firstPast(parts []part, offset int) int {
	return sort.Search(len(parts), func(i int) bool { return parts[i].to > offset })
}

// startsInLiteral reports whether the indentation of the line that starts at an offset is part of a value.
func (t *tokens) startsInLiteral(offset int) bool {
	i := firstPast(t.literals, offset)
	if i == len(t.literals) {
		return false
	}
	return t.literals[i].from < offset || t.literals[i].from == offset && kindHas(t.literals[i].kind, "heredoc_")
}

// endsInComment reports whether a comment starts in a piece of text and runs past its end.
func (t *tokens) endsInComment(e extent) bool {
	i := firstPast(t.comments, e.to)
	return i < len(t.comments) && e.from <= t.comments[i].from && t.comments[i].from < e.to
}

// takeBareBreaks reports whether a piece of text has any, and forgets them, since parentheses there will mend them.
func (t *tokens) takeBareBreaks(e extent) bool {
	first, end := firstPast(t.bareBreaks, e.from), firstPast(t.bareBreaks, e.to)
	t.bareBreaks = slices.Delete(t.bareBreaks, first, end)
	return first < end
}

// holdsTogether reports whether a piece of text is a node or a run of siblings.
// That is false of "a + b" in "a + b * 2".
func (t *tokens) holdsTogether(e extent) bool {
	first := firstPast(t.code, e.from)
	last := sort.Search(len(t.code), func(i int) bool { return t.code[i].from >= e.to }) - 1
	if first >= last {
		return true
	}
	before, after := extent{}, extent{}
	if first > 0 {
		before = t.code[first-1].extent
	}
	if last+1 < len(t.code) {
		after = t.code[last+1].extent
	}
	holds := func(n syntax.Node, token extent) bool {
		return !token.isEmpty() && extent{n.Start(), n.End()}.holds(token)
	}
	// left and right become the children, of the node that holds both ends, that hold one each.
	left, right := t.code[first].node, t.code[last].node
	for left.Parent().Exists() && !holds(left.Parent(), t.code[last].extent) {
		left = left.Parent()
	}
	for right.Parent().Exists() && right.Parent() != left.Parent() {
		right = right.Parent()
	}
	// Some grammars lay a chain of operators out flat, as Python's does with a < b == c.
	if whole := left.Parent(); kindHas(whole.Kind(), "operator") {
		left, right = whole, whole
	}
	return !holds(left, before) && !holds(right, after)
}
