package edit

import (
	"fmt"
	"slices"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/facts"
)

// maxNamed is how many symbols a refusal names.
const maxNamed = 5

// target is a symbol that is about to be edited.
type target struct {
	*Source
	symbol *facts.Symbol
	span   extent
	// member is set if the symbol is one of several with commas between them.
	member *item
}

func (s *Source) target(symbol *facts.Symbol) (*target, error) {
	if err := s.checkWhole(symbol); err != nil {
		return nil, err
	}
	if symbol.SpanInDoubt && symbol.NameColumn == symbol.NameEnd && len(s.Outline().ErrorLines) == 0 {
		return nil, fmt.Errorf("a macro makes %s, which has no text of its own; nothing changed. Use old_string",
			symbol.Qualified)
	}
	if symbol.SpanInDoubt {
		return nil, fmt.Errorf("a syntax error or a merge conflict leaves the end of %s in doubt; nothing changed. "+
			"Use old_string", symbol.Qualified)
	}
	t := &target{Source: s, symbol: symbol, span: s.spanOf(symbol)}
	t.takeInBodies()
	t.member = t.findMember()
	return t, nil
}

// takeInBodies extends the span over the here-documents that its last line opens.
func (t *target) takeInBodies() {
	if !strings.Contains(t.Text[max(t.span.from, t.LineStart(t.span.to)):t.span.to], "<<") {
		return
	}
	for _, body := range t.parsed().bodies {
		if body.from >= t.span.to && body.from <= t.LineEnd(t.span.to)+1 {
			t.span.to = body.to
		}
	}
}

// findMember gives the outermost list item that holds the symbol's name, if removing it leaves the others whole.
// In "var a, b = 1, 2" the names are items too, but what follows their list belongs to each of them.
func (t *target) findMember() *item {
	name := t.nameToken()
	for _, candidate := range t.parsed().items {
		if !t.span.holds(candidate.extent) || !candidate.holds(name) {
			continue
		}
		endsItself := strings.HasSuffix(t.text(candidate.extent), ";") || t.rules().CommasTerminate
		if candidate.after == (extent{}) && endsItself {
			return nil // The comma before it ends a field, and separates nothing.
		}
		afterList := t.Text[min(candidate.list.to, t.span.to):t.span.to]
		if strings.Trim(afterList, "; \t\n") == "" {
			return &candidate
		}
	}
	return nil
}

func (t *target) nameToken() extent {
	start := t.Offset(int(t.symbol.NameLine))
	line := extent{max(start, t.span.from), min(t.LineEnd(start), t.span.to)}
	for _, token := range within(t.parsed().code, extent{line.from, max(line.from, line.to)}) {
		if t.text(token) == t.symbol.Name {
			return token
		}
	}
	return t.span
}

// owns reports whether another symbol is the target itself or lies inside it, and so may go with it.
func (t *target) owns(other *facts.Symbol) bool {
	symbols := t.Outline().Symbols
	for {
		span := t.spanOf(other)
		// A type and its alias of the same name are one thing to the caller.
		if other == t.symbol || other.Name == t.symbol.Name && span.overlaps(t.span) && !t.isAncestor(other) {
			return true
		}
		if other.Parent < 0 || !span.overlaps(t.span) {
			return t.span.holds(span) && span.from > t.span.from && span.to < t.span.to
		}
		other = &symbols[other.Parent]
	}
}

func (t *target) isAncestor(other *facts.Symbol) bool {
	symbols := t.Outline().Symbols
	for i := t.symbol.Parent; i >= 0; i = symbols[i].Parent {
		if &symbols[i] == other {
			return true
		}
	}
	return false
}

// lostIn names the symbols that a new version lacks, apart from those that mayGo.
func (t *target) lostIn(next *Source, mayGo func(*facts.Symbol) bool) (lost []string) {
	remaining := map[string]int{}
	for _, symbol := range next.Outline().Symbols {
		remaining[symbol.Qualified]++
	}
	symbols := t.Outline().Symbols
	for i := range symbols {
		// A cell may be named after its first line, and a component goes with the last of its text.
		isSection := symbols[i].Kind == facts.Cell || symbols[i].Kind == facts.Component
		if name := symbols[i].Qualified; !isSection && !mayGo(&symbols[i]) {
			remaining[name]--
			if remaining[name] < 0 {
				lost = append(lost, name)
			}
		}
	}
	return append(lost, t.lostVariables(next)...)
}

// lostVariables names what a declaration such as "A = b = 1" also bound, and the outline lists as no symbol.
func (t *target) lostVariables(next *Source) (lost []string) {
	if t.symbol.Kind != facts.Const && t.symbol.Kind != facts.Var {
		return nil
	}
	remaining := map[string]bool{t.symbol.Name: true}
	for _, binding := range next.Outline().Bindings {
		remaining[binding.Name] = true
	}
	for _, symbol := range next.Outline().Symbols {
		remaining[symbol.Name] = true
	}
	for _, binding := range t.Outline().Bindings {
		if binding.Parent == t.symbol.Parent && !binding.Alias && !binding.Exported && !remaining[binding.Name] {
			lost = append(lost, binding.Name)
		}
	}
	chain := within(t.parsed().code, extent{t.nameToken().to, t.span.to})
	for ; len(chain) > 2 && t.text(chain[0]) == "=" && t.text(chain[2]) == "="; chain = chain[2:] {
		name, assignment := t.text(chain[1]), t.Text[chain[1].from:chain[2].to]
		if strings.Count(next.Text, assignment) < strings.Count(t.Text, assignment) && !slices.Contains(lost, name) {
			lost = append(lost, name)
		}
	}
	return lost
}

// attempt is one way to make an edit, and what parsing its result showed.
type attempt struct {
	next   *Source
	lost   []string
	errors []int
}

// best gives the first way that loses nothing and breaks no syntax, or else the first of all.
func (t *target) best(ways [][]textedit.Span, mayGo func(*facts.Symbol) bool) (first attempt, err error) {
	for i, spans := range ways {
		next, err := t.With(spans...)
		if err != nil {
			return attempt{}, err
		}
		a := attempt{next: next}
		if next != t.Source {
			a.lost, a.errors = t.lostIn(next, mayGo), next.NewSyntaxErrors(t.Source)
		}
		if len(a.lost) == 0 && len(a.errors) == 0 {
			return a, nil
		}
		if i == 0 {
			first = a
		}
	}
	return first, nil
}

// loss explains why an attempt that loses symbols is refused.
func (t *target) loss(a attempt) error {
	names := strings.Join(a.lost[:min(len(a.lost), maxNamed)], ", ")
	if len(a.lost) > maxNamed {
		names += fmt.Sprintf(" and %d more", len(a.lost)-maxNamed)
	}
	shares := func(other facts.Symbol) bool {
		return other.Qualified == a.lost[0] && t.spanOf(&other).overlaps(t.span)
	}
	switch {
	case t.member != nil || slices.ContainsFunc(t.Outline().Symbols, shares) || t.spansName(a.lost[0]):
		return fmt.Errorf("%s shares its declaration with %s, which would be lost; nothing changed. "+
			"Give the whole declaration, or use old_string", t.symbol.Qualified, names)
	case len(a.errors) > 0:
		return fmt.Errorf("the edit would cause a syntax error at line %d, which hides %s; nothing changed",
			a.errors[0], names)
	}
	return fmt.Errorf("after the edit %s would be gone or in another scope; nothing changed. "+
		"Check its indentation and brackets, or use old_string", names)
}

func (t *target) spansName(name string) bool {
	return slices.ContainsFunc(within(t.parsed().code, t.span), func(e extent) bool { return t.text(e) == name })
}
