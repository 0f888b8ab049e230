package kit

import (
	"slices"
	"strings"

	"codetree/internal/code/scan"
	"codetree/internal/code/syntax"
)

// A bracket that has been opened but not yet closed makes the parser take all later definitions for
// its contents. Indentation shows where it should have ended. There a brace is closed, and a
// statement with another bracket is blanked out, for a second parse. This takes over where mending
// a single line was not enough.

// opening is a bracket that is open.
type opening struct {
	closer                    byte
	offset, lineStart, indent int
}

type bracketRepair struct {
	text []byte
	// source is the text as it was written.
	source string
	open   []opening
	// missing is how many more brackets open than close.
	missing int
	// gap is where the space after the last token starts.
	gap int
}

// closerOf gives the bracket that ends what a token opens, or 0.
func closerOf(token Node) byte {
	if text := token.Text(); token.Kind() == "" && text != "" {
		if i := strings.IndexByte("([{", text[len(text)-1]); i >= 0 {
			return ")]}"[i]
		}
	}
	return 0
}

func isCloser(token Node) bool {
	text := token.Text()
	return token.Kind() == "" && (text == ")" || text == "]" || text == "}")
}

// closeBrackets parses again if the source has unclosed brackets.
func (p *Parsed) closeBrackets() {
	if !p.Tree.HasError {
		return
	}
	before, text := p.Tree.Text, withBracketsClosed(p.Tree, p.source)
	if text == "" {
		return
	}
	if p.try(text) {
		p.mended = append(p.mended, differences(before, text)...)
	}
}

// withBracketsClosed gives a tree's text with its unclosed brackets dealt with, or "" if it has none.
func withBracketsClosed(tree *syntax.Tree, source string) string {
	r, text := bracketRepair{source: source}, tree.Text
	for token := range tree.Leaves() {
		if closerOf(token) != 0 {
			r.missing++
		} else if isCloser(token) {
			r.missing--
		}
	}
	if r.missing <= 0 {
		return ""
	}
	r.text = []byte(text)
	lineStart, indent := 0, 0
	for token := range tree.Leaves() {
		start := token.Start()
		space := source[min(r.gap, start):start]
		newline := strings.LastIndexByte(space, '\n')
		if newline >= 0 {
			indent = len(space) - newline - 1
			lineStart = start - indent
		}
		afterBlankLine := strings.Count(space, "\n") > 1
		for r.missing > 0 && len(r.open) > 0 && r.endsBefore(token, newline >= 0, indent, afterBlankLine) {
			r.closeInnermost(start)
		}
		if closer := closerOf(token); closer != 0 {
			r.open = append(r.open, opening{closer, token.End() - 1, lineStart, indent})
		} else if isCloser(token) && len(r.open) > 0 {
			r.open = r.open[:len(r.open)-1]
		}
		r.gap = token.End()
		if token.IsComment() && strings.HasSuffix(token.Text(), "\n") {
			r.gap--
		}
	}
	for r.missing > 0 && len(r.open) > 0 {
		r.closeInnermost(len(source))
	}
	if string(r.text) == text {
		return ""
	}
	return string(r.text)
}

// endsBefore reports whether the innermost bracket should have been closed before token.
func (r *bracketRepair) endsBefore(token Node, startsLine bool, indent int, afterBlankLine bool) bool {
	innermost, text := r.open[len(r.open)-1], token.Text()
	switch {
	case isCloser(token):
		return text[0] != innermost.closer || startsLine && indent < innermost.indent
	case !startsLine || indent > innermost.indent:
		return false
	case text == "case" || text == "default" || text[0] == '#' && len(text) > 1:
		// Styles move these out of their block.
		return false
	case innermost.closer != '}':
		return true
	}
	// Some blocks are not indented.
	headerStart := innermost.lineStart + innermost.indent
	header := r.source[headerStart:max(headerStart, innermost.offset)]
	return afterBlankLine && !strings.HasPrefix(header, "namespace") && !strings.HasPrefix(header, "extern")
}

// closeInnermost ends the innermost bracket in the space before the offset next.
func (r *bracketRepair) closeInnermost(next int) {
	innermost := r.open[len(r.open)-1]
	r.open, r.missing = r.open[:len(r.open)-1], r.missing-1
	if innermost.closer == '}' {
		if r.gap < next {
			r.text[r.gap] = '}'
			r.gap++
		}
		return
	}
	from := innermost.lineStart
	if len(r.open) > 0 {
		from = max(from, r.open[len(r.open)-1].offset+1)
	}
	ending := ""
	for _, word := range strings.Fields(r.source[max(from, innermost.offset-maxSignatureBytes):innermost.offset]) {
		if word == "def" {
			from, ending = innermost.offset, "():"
		} else if slices.Contains([]string{"fn", "fun", "func", "function"}, word) {
			from, ending = innermost.offset, "(){}"
		}
	}
	scan.BlankOut(r.text[from:max(from, r.gap)])
	r.gap = from + copy(r.text[from:max(from, next-1)], ending)
}
