package pattern

import (
	"slices"
	"strings"

	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

const (
	spaces = " \t\n"
	// textKind is the kind of the characters in a literal for which the grammar makes no node.
	textKind = "text"
)

// extent is text[from:to].
type extent struct{ from, to int }

func (e extent) holds(other extent) bool { return e.from <= other.from && other.to <= e.to }

func (e extent) overlaps(other extent) bool { return e.from < other.to && other.from < e.to }

func (e extent) isEmpty() bool { return e.to <= e.from }

// part is a node, or the text between two nodes. Grammars hide some text, such as the inside of a Go string,
// and a match that looked only at nodes would take any two such strings for the same.
type part struct {
	extent
	node syntax.Node
	// kind is empty for keywords and punctuation.
	kind string
	// aside is set for a comment, and for text that was blanked out for the grammar's sake.
	aside bool
}

func (p part) isToken() bool { return p.kind == "" && !p.aside }

// code is a text and its tree.
type code struct {
	text string
	tree *syntax.Tree
}

func (c code) slice(e extent) string { return c.text[e.from:e.to] }

func (c code) is(p part, tokens ...string) bool {
	return p.isToken() && slices.Contains(tokens, c.slice(p.extent))
}

func (c code) trim(e extent) extent {
	text := strings.TrimRight(c.slice(e), spaces)
	to := e.from + len(text)
	return extent{to - len(strings.TrimLeft(text, spaces)), to}
}

func (c code) partOf(n syntax.Node) part {
	p := part{extent: extent{n.Start(), n.End()}, node: n, kind: n.Kind(), aside: n.IsComment()}
	if trimmed := c.trim(p.extent); trimmed != p.extent && !lang.IsLiteral(p.kind) {
		p.extent = trimmed
	}
	return p
}

// partsOf gives what a part is made of, without white space. It is empty for a token and for a comment.
func (c code) partsOf(whole part) (parts []part) {
	if whole.aside || whole.kind == "" || !hasChildren(whole.node) {
		return nil
	}
	inLiteral := lang.IsLiteral(whole.kind)
	at := whole.from
	for child := range whole.node.Tokens() {
		parts = c.appendHidden(parts, extent{at, child.Start()}, inLiteral)
		at = max(at, child.End())
		p := c.partOf(child)
		if inLiteral {
			p.extent = extent{child.Start(), child.End()}
		}
		if !p.isEmpty() {
			parts = append(parts, p)
		}
	}
	return c.appendHidden(parts, extent{at, whole.to}, inLiteral)
}

func (c code) appendHidden(parts []part, between extent, inLiteral bool) []part {
	// A backslash outside a literal only joins two lines.
	isBlank := func(text string) bool { return strings.Trim(text, spaces+"\r\f\\") == "" }
	switch {
	case between.isEmpty():
		return parts
	case inLiteral:
		return append(parts, part{extent: between, kind: textKind})
	case isBlank(c.slice(between)):
		return parts
	}
	return append(parts, part{extent: c.trim(between), aside: isBlank(c.tree.Text[between.from:between.to])})
}

func hasChildren(n syntax.Node) bool {
	for range n.Tokens() {
		return true
	}
	return false
}

func withoutAsides(parts []part) []part {
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.aside })
}

// holdsStatements goes by the words with which grammars name a run of statements or members.
func holdsStatements(n syntax.Node) bool {
	words := []string{"block", "body", "statements", "statement_list", "compound_statement", "declaration_list"}
	return !n.Parent().Exists() || kindHas(n.Kind(), words...)
}

func kindHas(kind string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(kind, word) })
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// marginAt gives the indentation of the line that holds an offset.
func marginAt(text string, offset int) string {
	line := text[lineStart(text, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// lineCounter numbers the lines of offsets that come in order, in one pass over the text.
type lineCounter struct {
	text string
	// at is the last offset, start is where its line starts, and passed counts the lines before that.
	at, start, passed int
}

func (l *lineCounter) lineAt(offset int) int {
	if count := strings.Count(l.text[l.at:offset], "\n"); count > 0 {
		l.passed, l.start = l.passed+count, lineStart(l.text, offset)
	}
	l.at = offset
	return l.passed + 1
}
