package excerpt

import (
	"bytes"

	"codetree/internal/base/textfile"
)

// A call that takes more than this, such as one with a long function for an argument, is not shown whole.
const (
	maxCallLines = 16
	maxCallBytes = 640
)

// CallEnd gives the line on which the arguments close that follow an offset of a line. That is the line itself if they
// close there, are too long, or if no arguments follow. It goes by brackets and quotes, as most languages do.
func CallEnd(text *textfile.Text, line, offset int) int {
	first := text.Line(line)
	rest := first[min(max(offset, 0), len(first)):]
	open := bytes.IndexAny(rest, "({")
	if open < 0 || !opensArguments(rest[:open], rest[open]) {
		return line
	}
	depth, size := depthAfter(rest[open:], 0), 0
	last := line
	for depth > 0 {
		last++
		size += len(bytes.TrimSpace(text.Line(last)))
		if last > text.LineCount() || last-line >= maxCallLines || size > maxCallBytes {
			return line
		}
		depth = depthAfter(text.Line(last), depth)
	}
	return last
}

// opensArguments looks at what stands between a name and a bracket: at most type arguments or a macro's mark.
// A brace must touch the name, since one after a space may open a block.
func opensArguments(between []byte, bracket byte) bool {
	if bracket == '{' {
		return len(between) == 0
	}
	between = bytes.Trim(between, " !?.:")
	return len(between) == 0 || between[0] == '<' || between[0] == '['
}

// depthAfter follows the brackets of one line, and stops as soon as all are closed.
func depthAfter(line []byte, depth int) int {
	for at := 0; at < len(line); at++ {
		switch line[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				return 0
			}
		case '"', '\'', '`':
			at = endOfQuote(line, at)
		}
	}
	return depth
}

// endOfQuote gives start itself for a quote that its line does not close, such as an apostrophe.
func endOfQuote(line []byte, start int) int {
	for at := start + 1; at < len(line); at++ {
		switch line[at] {
		case '\\':
			at++
		case line[start]:
			return at
		}
	}
	return start
}

// Unindented gives some lines without their indentation, joined by newlines.
func Unindented(text *textfile.Text, first, last int) string {
	var lines [][]byte
	for n := first; n <= last; n++ {
		lines = append(lines, bytes.TrimSpace(text.Line(n)))
	}
	return string(bytes.Join(lines, []byte{'\n'}))
}
