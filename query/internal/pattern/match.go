package pattern

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

// A file's budget of steps is far more than ordinary patterns take. Several $$$ in one long list can use it up.
const (
	baseSteps    = 5_000_000
	stepsPerByte = 100
	stepsPerPoll = 1 << 12
)

var errTooManySteps = errors.New("the pattern can be tried in too many ways: use fewer $$$ in one list")

// match is a node that fits a pattern.
type match struct {
	part
	captures []capture
	// skipped is what the code has and the pattern does not mention.
	skipped []part
}

// capture is what one mention of a variable stands for: siblings[first:end].
type capture struct {
	*variable
	siblings   []part
	first, end int
}

func (c capture) parts() []part { return c.siblings[c.first:c.end] }

// matcher backtracks. Each of its methods matches something and then calls a function for the rest of the pattern,
// so that a failure anywhere later can make a list take more. A method that fails leaves the state as it was.
type matcher struct {
	code
	ctx   context.Context
	steps int
	err   error

	captures []capture
	skipped  []part
}

// matchesIn lists the matches, outer ones before those inside them.
func (p *Pattern) matchesIn(ctx context.Context, c code) (found []match, err error) {
	m := &matcher{code: c, ctx: ctx, steps: baseSteps + stepsPerByte*len(c.text)}
	var visit func(n syntax.Node)
	visit = func(n syntax.Node) {
		if n.Kind() == p.root.kind {
			candidate := c.partOf(n)
			if m.node(p.root, candidate, func() bool { return true }) {
				found = append(found, match{candidate, m.captures, m.skipped})
				m.captures, m.skipped = nil, nil
			}
		}
		for child := range n.Tokens() {
			if m.err == nil && child.End()-child.Start() >= len(p.anchor.text) {
				visit(child)
			}
		}
	}
	visit(c.tree.Root())
	if m.err != nil {
		return nil, fmt.Errorf("cannot finish matching: %w", m.err)
	}
	return found, nil
}

// spend counts work, and is false once the matcher must stop.
func (m *matcher) spend(steps int) bool {
	before := m.steps
	m.steps -= steps
	switch {
	case m.err != nil:
	case m.steps < 0:
		m.err = errTooManySteps
	case before/stepsPerPoll != m.steps/stepsPerPoll:
		m.err = m.ctx.Err()
	}
	return m.err == nil
}

func (m *matcher) node(g *goal, p part, then func() bool) bool {
	if g.kind != p.kind {
		return false
	}
	if len(g.children) == 0 {
		return g.text == m.slice(p.extent) && g.spelling == p.node.Spelling() && then()
	}
	parts := m.partsOf(p)
	return m.spend(len(parts)) && m.sequence(list{g, parts}, 0, 0, then)
}

// list is a goal with children, and the parts that those must match.
type list struct {
	*goal
	parts []part
}

// sequence matches the goal's children from number next on to the parts from number at on.
func (m *matcher) sequence(l list, next, at int, then func() bool) bool {
	if next == len(l.children) {
		return m.finish(l, at, then)
	}
	g := l.children[next]
	if g.isList() {
		return m.listVariable(l, next, at, then)
	}
	if m.mayLack(l, next, at) && m.sequence(l, next+1, at, then) {
		return true
	}
	skippedBefore := len(m.skipped)
	for ; at < len(l.parts) && m.spend(1); at++ {
		p, rest := l.parts[at], func() bool { return m.sequence(l, next+1, at+1, then) }
		if g.variable == nil && m.node(g, p, rest) {
			return true
		}
		fitsVariable := g.variable != nil && !p.aside && (p.kind != "" || g.variable.takesTokens)
		if fitsVariable && m.capture(capture{g.variable, l.parts, at, at + 1}, rest) {
			return true
		}
		if !m.maySkip(l, next, p) {
			break
		}
		m.skipped = append(m.skipped, p)
	}
	m.skipped = m.skipped[:skippedBefore]
	return false
}

// maySkip is true of a comment, and of a keyword or punctuation that stands before a token of the pattern.
func (m *matcher) maySkip(l list, next int, p part) bool {
	g := l.children[next]
	switch {
	case p.aside:
		return true
	case g.variable != nil || len(g.children) > 0 || m.is(p, g.text):
		return false
	case next > 0 && l.children[next-1].isList():
		return m.is(p, ",") // Anything else belongs to the list.
	}
	return p.isToken()
}

// mayLack is true of a separator after a list that is empty, and of a semicolon for which a line end stands.
func (m *matcher) mayLack(l list, next, at int) bool {
	g := l.children[next]
	if !g.isToken(",", ";") || at < len(l.parts) && m.is(l.parts[at], g.text) {
		return false
	}
	if next > 0 && l.children[next-1].isList() && len(m.captures[len(m.captures)-1].parts()) == 0 {
		return true
	}
	isBetweenParts := at > 0 && at < len(l.parts)
	return g.text == ";" && isBetweenParts && strings.Contains(m.text[l.parts[at-1].to:l.parts[at].from], "\n")
}

// finish lets the code go on where the pattern ends, as an "if" does with "else". A literal must end there.
func (m *matcher) finish(l list, at int, then func() bool) bool {
	if at < len(l.parts) && lang.IsLiteral(l.kind) || !m.spend(1+len(l.parts)-at) {
		return false
	}
	skippedBefore := len(m.skipped)
	m.skipped = append(m.skipped, l.parts[at:]...)
	if then() {
		return true
	}
	m.skipped = m.skipped[:skippedBefore]
	return false
}

// listVariable takes as few parts as it can. The last child of a goal takes all, up to a part of another field.
func (m *matcher) listVariable(l list, next, at int, then func() bool) bool {
	g, end := l.children[next], at
	if next == len(l.children)-1 {
		for ; end < len(l.parts); end++ {
			if field := l.parts[end].node.FieldName(); field != "" && g.field != "" && field != g.field {
				break
			}
		}
		return m.capture(capture{g.variable, l.parts, at, end}, func() bool { return m.finish(l, end, then) })
	}
	rest := func() bool { return m.sequence(l, next+1, end, then) }
	for ; end <= len(l.parts) && m.spend(1); end++ {
		if m.capture(capture{g.variable, l.parts, at, end}, rest) {
			return true
		}
	}
	return false
}

func (m *matcher) capture(c capture, then func() bool) bool {
	if c.captures() {
		earlier := slices.IndexFunc(m.captures, func(other capture) bool { return other.name == c.name })
		if earlier >= 0 && !m.sameParts(m.captures[earlier].parts(), c.parts()) {
			return false
		}
	}
	m.captures = append(m.captures, c)
	if then() {
		return true
	}
	m.captures = m.captures[:len(m.captures)-1]
	return false
}

// sameParts compares code without its comments and layout.
func (m *matcher) sameParts(a, b []part) bool {
	if !m.spend(1 + (len(a)+len(b))/2) {
		return false
	}
	if len(a) == 1 && len(b) == 1 {
		return m.same(a[0], b[0])
	}
	return slices.EqualFunc(withoutAsides(a), withoutAsides(b), m.same)
}

func (m *matcher) same(a, b part) bool {
	if m.slice(a.extent) == m.slice(b.extent) {
		return true
	}
	if lang.IsLiteral(a.kind) || lang.IsLiteral(b.kind) {
		return false
	}
	// A grammar may wrap a node in one place and not in another.
	inA, inB := m.partsOf(a), m.partsOf(b)
	switch {
	case len(inA) == 1:
		return m.same(inA[0], b)
	case len(inB) == 1:
		return m.same(a, inB[0])
	}
	return len(inA) > 0 && len(inB) > 0 && m.sameParts(inA, inB)
}
