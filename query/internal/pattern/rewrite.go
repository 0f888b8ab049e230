package pattern

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/lang/all"
)

// A rewrite is written and parsed again until nothing more needs mending: for strings, and for parentheses.
const maxDrafts = 6

// Rewritten is what a template does to one text.
type Rewritten struct {
	Spans []textedit.Span
	// Done are the matches that the spans rewrite, and Left those that they do not. Both have the old text's lines,
	// except that a Left's Line is in the new text.
	Done []Match
	Left []Left
}

// Rewrite works out the changes to a text, whose lines end in LF, for the matches from line first to last.
// It parses the result, and fails unless that has the structure that the template spells.
func (t *Template) Rewrite(
	ctx context.Context, dialect *facts.Dialect, text string, first, last int,
) (*Rewritten, error) {
	if !t.pattern.mayOccurIn(text) {
		return &Rewritten{}, nil
	}
	parsed, err := all.Parse(dialect, text)
	if err != nil {
		return nil, err
	}
	defer parsed.Close()
	source := code{text, parsed.Tree}
	matches, err := t.pattern.matchesIn(ctx, source)
	if err != nil {
		return nil, err
	}
	within := linesOf(first, last, lineStarts(text))
	matches = slices.DeleteFunc(matches, func(m match) bool { return !within.holds(m.extent) })
	w := &writer{Template: t, source: source, tokens: tokensOf(source), unindented: map[int]bool{}}
	damage := damageOf(dialect, text, parsed)
	w.plan(matches, damage)
	for range maxDrafts {
		if err := errors.Join(ctx.Err(), w.write()); err != nil {
			return nil, err
		}
		mended, err := w.review(dialect, damage)
		if err != nil {
			return nil, err
		}
		if !mended {
			return w.result(), nil
		}
	}
	return nil, w.refusal(w.marks[0], "does not settle into code that parses")
}

// damageOf gives the lines of a text that do not fit the grammar.
func damageOf(dialect *facts.Dialect, text string, parsed *kit.Parsed) (damage []extent) {
	if !parsed.HasErrors() {
		return nil
	}
	outline, _ := all.Extract(dialect, []byte(text))
	starts := lineStarts(text)
	for _, gap := range facts.Gaps(outline) {
		if gap.Cause >= facts.SyntaxError {
			damage = append(damage, linesOf(int(gap.First), int(gap.Last), starts))
		}
	}
	if len(damage) == 0 {
		return []extent{{0, len(text)}}
	}
	return damage
}

// review parses a draft. It either mends the next draft, accepts this one, or refuses the rewrite.
func (w *writer) review(dialect *facts.Dialect, oldDamage []extent) (mended bool, err error) {
	if len(w.spans) == 0 {
		return false, nil
	}
	text := string(w.out)
	parsed, err := all.Parse(dialect, text)
	if err != nil {
		return false, err
	}
	defer parsed.Close()
	tokens := tokensOf(code{text, parsed.Tree})
	for _, line := range w.indented {
		if tokens.startsInLiteral(line.offset) {
			w.unindented[line.inTemplate], mended = true, true
		}
	}
	if mended {
		return true, nil
	}
	if err := w.checkDamage(damageOf(dialect, text, parsed), oldDamage); err != nil {
		return false, err
	}
	return w.wrapLoose(tokens)
}

// wrapLoose asks for parentheses around what does not hold together. Those around a whole replacement may be
// enough for the captures in it, which therefore wait for the next draft.
func (w *writer) wrapLoose(tokens *tokens) (mended bool, err error) {
	loose := map[*site][]int{}
	for _, m := range w.marks {
		runsOverLines := w.pattern.language.Edits.IndentedBlocks && tokens.takeBareBreaks(m.extent)
		switch {
		case tokens.endsInComment(m.extent):
			return false, w.refusal(m, "ends in a comment, which would swallow the code after it")
		case !runsOverLines && tokens.holdsTogether(m.extent):
		case m.site.wrapped[m.variable] || w.pattern.language.Patterns.ParenthesesAct:
			return false, w.refusal(m, "would not hold together where it stands")
		default:
			loose[m.site] = append(loose[m.site], m.variable)
		}
	}
	for s, variables := range loose {
		for _, variable := range variables {
			s.wrapped[variable] = variable == wholeSite || !slices.Contains(variables, wholeSite)
		}
	}
	return len(loose) > 0, nil
}

func (w *writer) checkDamage(damage, oldDamage []extent) error {
	nearest := w.marks[len(w.marks)-1]
	for _, m := range w.marks {
		if m.variable == wholeSite && slices.ContainsFunc(damage, m.overlaps) {
			return w.refusal(m, "would not parse there")
		}
		if m.variable == wholeSite && len(damage) > 0 && m.from <= damage[0].to {
			nearest = m
		}
	}
	if len(damage) > len(oldDamage) {
		return w.refusal(nearest, "would leave code that does not parse")
	}
	return nil
}

func (w *writer) refusal(m mark, problem string) error {
	if len(m.site.wrapped) > 0 {
		problem = "would not hold together where it stands, even in parentheses"
	}
	lines := lineCounter{text: w.source.text}
	written := textfile.Shorten(string(w.out[m.from:min(m.to, len(w.out))]), 200)
	return fmt.Errorf("at line %d, %q %s", lines.lineAt(m.site.from), written, problem)
}

func (w *writer) result() *Rewritten {
	r, lines := &Rewritten{Spans: w.spans}, lineCounter{text: w.source.text}
	// added is how many lines the spans that end before a site add.
	spans, added := w.spans, 0
	for _, s := range w.sites {
		found := lines.match(s.extent)
		for ; len(spans) > 0 && spans[0].To <= s.from; spans = spans[1:] {
			added += strings.Count(spans[0].New, "\n") - strings.Count(w.source.text[spans[0].From:spans[0].To], "\n")
		}
		switch {
		case s.written:
			r.Done = append(r.Done, found)
		case s.reason != "" && !s.dropped:
			r.Left = append(r.Left, Left{max(1, found.Line+added), s.reason})
		}
	}
	return r
}
