package query

import (
	"bytes"
	"fmt"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/query/internal/excerpt"
)

// maxContext is the most lines that a request may ask for on each side of a line.
const maxContext = 50

func checkContext(lines int) error {
	if lines < 0 || lines > maxContext {
		return fmt.Errorf("context must be from 0 to %d lines: for more, read the symbol or a range", maxContext)
	}
	return nil
}

// contextOf gives the lines from first to last with some more on each side, or nil if no more are wanted.
// It cuts each line that is wider than width.
func contextOf(text *textfile.Text, first, last, more, width int) *PassagePart {
	if more == 0 {
		return nil
	}
	part := &PassagePart{LineStart: max(1, first-more), LineEnd: min(text.LineCount(), last+more)}
	var content strings.Builder
	for n := part.LineStart; n <= part.LineEnd; n++ {
		line := text.Line(n)
		indent := len(line) - len(bytes.TrimLeft(line, " \t"))
		content.Write(line[:min(indent, width)])
		content.WriteString(excerpt.Snippet(line, 0, width) + "\n")
	}
	part.Content = content.String()
	return part
}
