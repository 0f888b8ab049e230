package patch

import (
	"slices"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/lang/all"
)

// shape is what one node of a syntax tree means, apart from the spacing around it.
type shape struct {
	depth      int
	kind, text string
}

// sameButForSpacing reports whether two excerpts differ, if at all, only in spacing that means nothing. Only their
// syntax trees can tell: spacing counts inside a string, and in some languages it makes a block or ends a statement.
func sameButForSpacing(before, after excerpt) bool {
	if before.unspaced() != after.unspaced() {
		return false
	}
	was, wasKnown := before.shapes()
	is, isKnown := after.shapes()
	return wasKnown && isKnown && slices.Equal(was, is)
}

func (e excerpt) shapes() (shapes []shape, known bool) {
	byLine := e.side.shapes()
	if byLine == nil {
		return nil, false
	}
	for _, line := range e.numbers {
		shapes = append(shapes, byLine[line]...)
	}
	// The tree says nothing of lines that the grammar did not read.
	for _, gap := range facts.Gaps(e.side.outline) {
		if i, _ := slices.BinarySearch(e.numbers, int(gap.First)); i < len(e.numbers) && e.numbers[i] <= int(gap.Last) {
			return nil, false
		}
	}
	return shapes, true
}

// shapesOf lists a text's nodes under the lines where they start. It is nil for a text without a grammar.
func shapesOf(dialect *facts.Dialect, text *textfile.Text) [][]shape {
	parsed, err := all.Parse(dialect, string(text.Bytes))
	if err != nil {
		return nil
	}
	defer parsed.Close()
	byLine := make([][]shape, text.LineCount()+2)
	var visit func(n syntax.Node, depth int)
	visit = func(n syntax.Node, depth int) {
		s := shape{depth: depth, kind: n.Kind()}
		children := slices.Collect(n.Tokens())
		switch {
		case n.IsComment():
			s.text, children = strings.Join(strings.Fields(n.Text()), " "), nil
		case len(children) == 0 && s.kind == "" && strings.TrimSpace(n.Text()) == "":
			return // A line break that the grammar takes for a token shows in the nodes around it.
		case len(children) == 0 || isLiteral(n, children):
			s.text, children = strings.ReplaceAll(n.Text(), "\r\n", "\n"), nil
		}
		line := text.LineAt(n.Start())
		byLine[line] = append(byLine[line], s)
		for _, child := range children {
			visit(child, depth+1)
		}
	}
	for child := range parsed.Tree.Root().Tokens() {
		visit(child, 0)
	}
	return byLine
}

// isLiteral reports whether the space between a node's children may be part of its value. It is so if the node
// opens with a quotation mark, or has text that no child has.
func isLiteral(n syntax.Node, children []syntax.Node) bool {
	const longestOpening = len(`rb"""`)
	opening := children[0].Text()
	if len(opening) <= longestOpening && children[0].Count() == 0 && strings.ContainsAny(opening, "\"'`") {
		return true
	}
	text, at := n.Text(), 0
	for _, child := range children {
		if from := child.Start() - n.Start(); from > at && strings.TrimSpace(text[at:from]) != "" {
			return true
		}
		at = max(at, child.End()-n.Start())
	}
	return at < len(text) && strings.TrimSpace(text[at:]) != ""
}
