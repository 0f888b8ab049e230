package pattern

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/syntax"
)

// wholeSite stands for the whole replacement where the number of a template's variable is expected.
const wholeSite = -1

// site is a match, and how it is rewritten.
type site struct {
	match
	// taken is the text that is replaced. The template takes the place of core, and the rest is kept, such as
	// an "async" before what the pattern spells or an "else" after it.
	taken, core extent
	// fills has what each of the template's variables is replaced by.
	fills []fill
	// instead is what a deletion leaves.
	instead string
	// reason says why the match is left as it is.
	reason string
	// wrapped has the variables that need parentheses.
	wrapped map[int]bool
	// written is set once the site is in the output, and dropped if an outer match's template has no place for it.
	written, dropped bool
}

// fill is the source that is copied in place of a variable.
type fill struct {
	extent
	// node is what was captured, if that is one node. first is where its first code is.
	node  extent
	first int
	// isList is set for $$$A. opens and closes are set if the extent reaches the token before or after the capture,
	// so that it takes the place of the template's own spaces.
	isList, opens, closes bool
}

func (w *writer) plan(matches []match, damage []extent) {
	deleted := map[syntax.Node]int{}
	// around holds the sites that are rewritten and have not ended yet.
	var around []*site
	for _, m := range matches {
		s := &site{match: m, taken: m.extent, core: m.extent, wrapped: map[int]bool{}}
		w.sites = append(w.sites, s)
		for len(around) > 0 && around[len(around)-1].to <= s.from {
			around = around[:len(around)-1]
		}
		for _, v := range w.variables {
			s.fills = append(s.fills, w.fillOf(s, v))
		}
		if len(around) > 0 {
			s.placeIn(around[len(around)-1])
		}
		if slices.ContainsFunc(damage, m.overlaps) {
			s.reason = "it has a syntax error"
		}
		s.reason = cmp.Or(s.reason, w.keepEnds(s), w.findLoss(s))
		if s.reason == "" && w.text == "" && !s.dropped {
			s.reason = w.planDeletion(s, deleted)
		}
		if s.reason == "" {
			around = append(around, s)
		}
	}
}

// placeIn decides what becomes of a match inside another. It is rewritten if the outer one copies all of it.
func (s *site) placeIn(outer *site) {
	isCopied := !outer.core.overlaps(s.extent) ||
		slices.ContainsFunc(outer.fills, func(f fill) bool { return f.holds(s.extent) })
	isCaptured := slices.ContainsFunc(outer.captures, func(c capture) bool { return c.span().holds(s.extent) })
	s.dropped = outer.dropped || !isCopied && isCaptured
	if !isCopied && !isCaptured {
		s.reason = "it overlaps a match that was rewritten"
	}
}

func (c capture) span() extent {
	if c.first == c.end {
		return extent{}
	}
	return extent{c.siblings[c.first].from, c.siblings[c.end-1].to}
}

// keepEnds narrows the core to what the pattern spells. It says so if what follows cannot be kept apart from that.
func (w *writer) keepEnds(s *site) (reason string) {
	skipped := slices.SortedFunc(slices.Values(s.skipped), func(a, b part) int { return a.from - b.from })
	for _, p := range skipped {
		if p.from == s.core.from && p.to < s.core.to {
			s.core = w.source.trim(extent{p.to, s.core.to})
		}
	}
	var next part
	for _, p := range slices.Backward(skipped) {
		belongsInside := p.kind != "" && !p.aside && p.node.Parent() != s.node
		if p.to != s.core.to || p.from <= s.core.from || belongsInside {
			break
		}
		s.core = w.source.trim(extent{s.core.from, p.from})
		if !p.aside {
			next = p
		}
	}
	first := w.source.text[next.from]
	if next.isEmpty() || isWordByte(first) || strings.IndexByte("{:;", first) >= 0 {
		return ""
	}
	return fmt.Sprintf("it goes on with %q, which the pattern does not mention", w.quote(extent{next.from, s.to}))
}

// findLoss names the first thing that the code has, the pattern passes over, and the template would drop.
func (w *writer) findLoss(s *site) string {
	for _, p := range s.skipped {
		isCopied := slices.ContainsFunc(s.fills, func(f fill) bool { return f.holds(p.extent) })
		switch {
		case isCopied || !s.core.overlaps(p.extent) || w.source.is(p, ",", ";"):
		case p.node.IsComment():
			return "a comment in it would be lost"
		default:
			return fmt.Sprintf("%q in it would be lost", w.quote(p.extent))
		}
	}
	literals := w.tokens.literals[firstPast(w.tokens.literals, s.from):]
	for i := 0; i < len(literals) && literals[i].from < s.to; i++ {
		if kindHas(literals[i].kind, "heredoc_beginning") {
			return "a here-document starts in it"
		}
	}
	return ""
}

func (w *writer) quote(e extent) string { return textfile.Shorten(w.source.slice(e), 40) }

// fillOf gives a capture's text. Where the template has the same token beside the variable as the code has, the
// comments, line breaks and last comma between them come along.
func (w *writer) fillOf(s *site, v variable) fill {
	c := s.captures[slices.IndexFunc(s.captures, func(c capture) bool { return c.name == v.name })]
	f := fill{extent: c.span(), isList: c.isList}
	if code := withoutAsides(c.parts()); len(code) > 0 {
		f.first = code[0].from
	}
	if !c.isList {
		f.node = f.extent
	}
	opener, closer := c.first-1, c.end
	for opener >= 0 && c.siblings[opener].aside {
		opener--
	}
	for closer < len(c.siblings) && (c.siblings[closer].aside || w.isLastComma(c, closer)) {
		closer++
	}
	before, after := strings.TrimRight(w.text[:v.from], " "), strings.TrimLeft(w.text[v.to:], " ")
	opens := opener >= 0 && c.siblings[opener].isToken() &&
		strings.HasSuffix(before, w.source.slice(c.siblings[opener].extent))
	closes := closer < len(c.siblings) && c.siblings[closer].isToken() &&
		strings.HasPrefix(after, w.source.slice(c.siblings[closer].extent))
	if f.isEmpty() {
		if opens && closes && closer > opener+1 {
			f.extent, f.opens, f.closes = extent{c.siblings[opener].to, c.siblings[closer].from}, true, true
		}
		return f
	}
	if opens {
		gap := extent{c.siblings[opener].to, f.from}
		startsBlock := w.pattern.language.Edits.IndentedBlocks && strings.HasSuffix(before, ":")
		breaksLine := (c.isList || startsBlock) && strings.Contains(w.source.slice(gap), "\n")
		if breaksLine || opener < c.first-1 || c.siblings[c.first].aside {
			f.from, f.opens = gap.from, true
		}
	}
	hasComment := slices.ContainsFunc(c.siblings[c.end:closer], func(p part) bool { return p.aside })
	// A list keeps its layout, and so does a chain of calls.
	keepsLayout := closes && (c.isList || strings.HasPrefix(after, ".")) &&
		(closer > c.end || w.breaksLine(f.to, c.siblings[closer].from))
	switch {
	case closes && hasComment || keepsLayout:
		f.to, f.closes = c.siblings[closer].from, true
	case hasComment && strings.HasPrefix(after, "\n"):
		f.to = c.siblings[closer-1].to
	}
	return f
}

func (w *writer) breaksLine(from, to int) bool { return strings.Contains(w.source.text[from:to], "\n") }

func (w *writer) isLastComma(c capture, i int) bool {
	if !w.source.is(c.siblings[i], ",") {
		return false
	}
	next := slices.IndexFunc(c.siblings[i+1:], func(p part) bool { return !p.aside })
	return next >= 0 && w.source.is(c.siblings[i+1+next], ")", "]", "}")
}

// planDeletion takes a statement with its semicolon, and its lines if it has them to itself. Anything else cannot
// be deleted: without its only statement, an "if" would take the next one.
func (w *writer) planDeletion(s *site, deleted map[syntax.Node]int) (reason string) {
	text, statement := w.source.text, s.node
	bare := func(e extent) string { return strings.TrimRight(w.source.slice(e), spaces+";") }
	for parent := statement.Parent(); !holdsStatements(parent); parent = parent.Parent() {
		if e := w.source.partOf(parent).extent; e.from != s.from || len(bare(e)) != len(bare(s.extent)) {
			break
		}
		statement = parent
	}
	holder := statement.Parent()
	isMember := holdsStatements(holder) || kindHas(holder.Kind(), "case", "modifiers", "decorated")
	if !isMember || s.core.from != s.from || bare(s.core) != bare(s.extent) {
		return "it is only part of a statement, which would not be whole without it"
	}
	s.taken = extent{s.from, max(s.to, w.source.partOf(statement).to)}
	s.taken.to = len(text) - len(strings.TrimPrefix(text[s.taken.to:], ";"))
	s.core = s.taken
	deleted[holder]++
	if filler := w.pattern.language.Edits.EmptyStatement; filler != "" && holder.Parent().Exists() {
		if !statement.Next().Exists() && deleted[holder] == holder.Count() {
			s.instead = filler
			return ""
		}
	}
	rest := strings.TrimLeft(text[s.taken.to:], " \t")
	s.taken.to = len(text) - len(rest)
	start := len(strings.TrimRight(text[:s.from], " \t"))
	if (start == 0 || text[start-1] == '\n') && (rest == "" || rest[0] == '\n') {
		s.taken = extent{start, min(s.taken.to+1, len(text))}
	}
	s.core = s.taken
	return ""
}
