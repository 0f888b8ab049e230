package edit

import (
	"fmt"
	"slices"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/directive"
	"codetree/internal/code/facts"
)

// delete removes the symbol with what means nothing without it: its separator, its doc comment, and the
// directives about it. It refuses to leave code that no longer parses.
func (t *target) delete() (*Source, error) {
	if heir := t.heir(); heir != nil {
		return nil, fmt.Errorf("%s repeats the value of %s, and would lose it; nothing changed. Use old_string",
			heir.Qualified, t.symbol.Qualified)
	}
	a, err := t.best(t.waysToDelete(), t.owns)
	switch {
	case err != nil:
		return nil, err
	case len(a.lost) > 0:
		return nil, t.loss(a)
	case len(a.errors) > 0:
		return nil, fmt.Errorf("the code around %s does not parse without it (line %d); nothing changed. "+
			"Use old_string", t.symbol.Qualified, t.symbol.Start.Line)
	}
	return a.next, nil
}

// heir is the next constant, if that has no value of its own and takes the target's.
func (t *target) heir() *facts.Symbol {
	hasValue := func(s *facts.Symbol) bool { return strings.Contains(t.text(t.spanOf(s)), "=") }
	if !t.rules().ConstantsRepeat || t.symbol.Kind != facts.Const || !hasValue(t.symbol) {
		return nil
	}
	next, symbols := t.parsed().codeFrom(t.span.to), t.Outline().Symbols
	for i := range symbols {
		if s := &symbols[i]; s.Kind == facts.Const && t.spanOf(s).from == next.from && !hasValue(s) {
			return s
		}
	}
	return nil
}

func (t *target) waysToDelete() (ways [][]textedit.Span) {
	if t.member != nil {
		return [][]textedit.Span{t.removeMember()}
	}
	if filler := t.filler(); filler != "" {
		return [][]textedit.Span{append(t.removeComments(t.span.from), t.span.replaced(filler))}
	}
	if next := t.parsed().codeFrom(t.span.to); t.text(next) == ";" && next.from < t.LineEnd(t.span.to) {
		ways = append(ways, t.remove(extent{t.span.from, next.to}))
	}
	return append(ways, t.remove(t.span))
}

// filler is the statement to leave if the symbol is all there is in a block that may not be empty.
func (t *target) filler() string {
	rules := t.rules()
	if rules.EmptyStatement == "" {
		return ""
	}
	before, after := t.parsed().codeBefore(t.span.from), t.parsed().codeFrom(t.span.to)
	if t.text(after) == ";" {
		after = t.parsed().codeFrom(after.to)
	}
	isLast := slices.Contains(rules.BlockClosers, t.text(after))
	if rules.IndentedBlocks {
		onLaterLine := after.from > t.LineEnd(t.span.to)
		isShallower := len(t.margin(after.from)) < len(t.margin(t.span.from)) || !t.startsLine(t.span.from)
		isLast = after == extent{} || onLaterLine && isShallower
	}
	if isLast && slices.Contains(rules.BlockOpeners, t.text(before)) {
		return rules.EmptyStatement
	}
	return ""
}

// removeMember takes one comma with the member: the next, or for the last member the one before it.
func (t *target) removeMember() []textedit.Span {
	m, all := t.member, t.parsed()
	if m.after == (extent{}) {
		if len(within(all.comments, extent{m.before.from, m.from})) == 0 && !t.endsLine(t.pastRemark(m.to)) {
			return []textedit.Span{extent{m.before.from, m.to}.replaced("")}
		}
		if !t.startsLine(m.from) && isBlank(t.Text[m.before.to:m.from]) {
			return []textedit.Span{extent{m.before.from, m.to}.replaced("")}
		}
		return append(t.remove(m.extent), m.before.replaced(""))
	}
	own := extent{m.from, m.after.to}
	if next := all.codeFrom(own.to); !t.startsLine(m.from) && m.before == (extent{}) && m.to < m.list.to {
		if isBlank(t.Text[own.to:next.from]) {
			return []textedit.Span{extent{m.from, next.from}.replaced("")}
		}
	}
	return t.remove(own)
}

// remove takes out some code, with its lines and the comments about it if nothing else is on those lines.
func (t *target) remove(code extent) []textedit.Span {
	end := t.pastRemark(code.to)
	if !t.startsLine(code.from) || !t.endsLine(end) {
		return []textedit.Span{t.withSpace(code).replaced("")}
	}
	lines := extent{t.LineStart(code.from), min(t.LineEnd(end)+1, len(t.Text))}
	var spans []textedit.Span
	comments := t.removeComments(code.from)
	for i := len(comments) - 1; i >= 0; i-- {
		if comments[i].To == lines.from {
			lines.from = comments[i].From
		} else {
			spans = append(spans, comments[i])
		}
	}
	return append(spans, t.withGap(lines).replaced(""))
}

func (t *target) removeComments(offset int) (spans []textedit.Span) {
	for _, c := range t.commentsAbove(offset) {
		if c.scope != directive.Wider {
			spans = append(spans, c.lines.replaced(""))
		}
	}
	return spans
}

// withSpace adds the space on one side of code that shares its line.
func (s *Source) withSpace(code extent) extent {
	if s.endsLine(code.to) {
		return extent{len(strings.TrimRight(s.Text[:code.from], " \t")), code.to}
	}
	return extent{code.from, code.to + len(textedit.Indentation(s.Text[code.to:]))}
}

// withGap adds the blank lines on one side of some lines, so that what surrounds them stays as far apart
// as its neighbours are, and no block starts or ends with a blank line that it did not have.
func (s *Source) withGap(lines extent) extent {
	above, below := s.blankAbove(lines.from), s.blankBelow(lines.to)
	margin := len(s.margin(lines.from))
	isFirst := above.from == 0 || len(s.margin(above.from-1)) < margin && above.from == above.to
	isLast := below.to == len(s.Text) || len(s.margin(below.to)) < margin
	switch {
	case isLast:
		return extent{above.from, lines.to}
	case isFirst:
		return extent{lines.from, below.to}
	case s.height(above) < s.height(below):
		return extent{above.from, lines.to}
	}
	return extent{lines.from, below.to}
}

func (s *Source) height(lines extent) int { return strings.Count(s.text(lines), "\n") }

// blankAbove gives the blank lines that end at a line's start.
func (s *Source) blankAbove(start int) extent {
	from := start
	for from > 0 && s.startsLine(from-1) {
		from = s.LineStart(from - 1)
	}
	return extent{from, start}
}

// blankBelow gives the blank lines that begin at a line's start.
func (s *Source) blankBelow(start int) extent {
	to := start
	for to < len(s.Text) && s.endsLine(to) {
		to = min(s.LineEnd(to)+1, len(s.Text))
	}
	return extent{start, to}
}
