package edit

import (
	"slices"
	"sort"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/all"
)

// tokens is what edits need of a syntax tree. All its lists are in source order, and empty
// for a language without a grammar.
type tokens struct {
	code, comments, literals []extent
	// bodies are the here-documents, which lie after the line that they belong to.
	bodies []extent
	items  []item
}

// item is one member of a list with commas between its members.
type item struct {
	extent
	// before and after are the commas beside it, or empty.
	before, after extent
	// list runs from the first member to the last, and holder is the node that has them.
	list, holder extent
}

func (s *Source) parsed() *tokens {
	if s.tokens == nil {
		s.tokens = tokenize(s.dialect, s.Text)
	}
	return s.tokens
}

func tokenize(dialect *facts.Dialect, text string) *tokens {
	t := &tokens{}
	parsed, err := all.Parse(dialect, text)
	if err != nil {
		return t
	}
	defer parsed.Close()
	t.visit(parsed.Tree.Root(), false)
	slices.SortStableFunc(t.items, func(a, b item) int { return a.from - b.from })
	return t
}

func extentOf(n syntax.Node) extent {
	text := n.Text()
	end := n.Start() + len(strings.TrimRight(text, " \t\n"))
	return extent{min(end, n.End()-len(strings.TrimLeft(text, " \t\n"))), end}
}

// IsLiteral reports whether a node is a string or the like, or a part of one.
func IsLiteral(n syntax.Node) bool { return lang.IsLiteral(n.Kind()) }

func (t *tokens) visit(n syntax.Node, inLiteral bool) {
	if n.IsComment() {
		t.comments = append(t.comments, extentOf(n))
		return
	}
	kind := n.Kind()
	if IsLiteral(n) && !inLiteral {
		t.literals, inLiteral = append(t.literals, extent{n.Start(), n.End()}), true
		if kind == "heredoc_body" {
			t.bodies = append(t.bodies, extent{n.Start(), n.End()})
		}
	}
	isLeaf, hasComma := true, false
	for child := range n.Tokens() {
		isLeaf, hasComma = false, hasComma || child.Text() == ","
		t.visit(child, inLiteral)
	}
	if e := extentOf(n); isLeaf && e.to > e.from {
		t.code = append(t.code, e)
	}
	if hasComma && !inLiteral {
		t.addItems(n)
	}
}

func (t *tokens) addItems(holder syntax.Node) {
	children := slices.DeleteFunc(slices.Collect(holder.Tokens()), syntax.Node.IsComment)
	comma := func(i int) extent {
		if i < 0 || i >= len(children) || children[i].Text() != "," {
			return extent{}
		}
		return extentOf(children[i])
	}
	var run []item
	for i, child := range children {
		member := item{extent: extentOf(child), before: comma(i - 1), after: comma(i + 1), holder: extentOf(holder)}
		if child.Kind() != "" && (member.before != extent{} || member.after != extent{}) {
			run = append(run, member)
		}
		listGoesOn := child.Text() == "," || member.after != extent{}
		if !listGoesOn || i == len(children)-1 {
			for _, member := range run {
				member.list = extent{run[0].from, run[len(run)-1].to}
				t.items = append(t.items, member)
			}
			run = nil
		}
	}
}

// firstFrom indexes the first extent that starts at or after an offset.
func firstFrom(extents []extent, offset int) int {
	return sort.Search(len(extents), func(i int) bool { return extents[i].from >= offset })
}

// within gives the extents that start inside e.
func within(extents []extent, e extent) []extent {
	return extents[firstFrom(extents, e.from):firstFrom(extents, e.to)]
}

// codeBefore is the last token that starts before an offset, or empty.
func (t *tokens) codeBefore(offset int) extent {
	if i := firstFrom(t.code, offset); i > 0 {
		return t.code[i-1]
	}
	return extent{}
}

// codeFrom is the first token that starts at or after an offset, or empty.
func (t *tokens) codeFrom(offset int) extent {
	if i := firstFrom(t.code, offset); i < len(t.code) {
		return t.code[i]
	}
	return extent{}
}

// lines describes each line of a part of the text that was tokenized.
func (t *tokens) lines(text string, part extent) textedit.Code {
	code, start := textedit.PlainCode(text[part.from:part.to]), part.from
	for i := range code {
		end := start + len(code[i].Text)
		if n := firstFrom(t.literals, start+1); n > 0 && i > 0 {
			literal := t.literals[n-1]
			isBody := slices.Contains(within(t.bodies, extent{start, start + 1}), literal)
			code[i].InLiteral = start < literal.to && (literal.from < start || isBody)
		}
		for _, comment := range within(t.comments, extent{start, end}) {
			if isBlank(text[min(comment.to, end):end]) {
				code[i].Comment = end - comment.from
			}
		}
		start = end
	}
	return code
}

func isBlank(text string) bool { return strings.TrimLeft(text, " \t\n") == "" }
