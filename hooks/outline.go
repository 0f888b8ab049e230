package hooks

import (
	"fmt"
	"strings"

	"codetree/internal/code/facts"
)

// outline lists a file's stored symbols in as much detail as fits. It is empty if there are none.
func (c *call) outline(f *file) string {
	symbols := c.index.symbols(f.path, f.hash)
	if len(symbols) == 0 {
		return ""
	}
	header := fmt.Sprintf("%sOutline of %q, with the lines of each symbol in brackets:\n", label, f.path)
	text := listSymbols(header, symbols, func(s *facts.Symbol) string { return s.Signature })
	if len(text) > maxContextBytes || !fitsInContext(text) {
		text = listSymbols(header, symbols, func(s *facts.Symbol) string { return s.Name })
	}
	if !fitsInContext(text) {
		return ""
	}
	if len(text) <= maxContextBytes {
		return text
	}
	const footer = "(%d more symbols, from line %d on; codetree_outline lists them)\n"
	text = wholeLines(text, maxContextBytes-len(fmt.Sprintf(footer, len(symbols), len(f.content))))
	shown := strings.Count(text, "\n") - 1
	return text + fmt.Sprintf(footer, len(symbols)-shown, symbols[shown].Start.Line)
}

func listSymbols(header string, symbols []facts.Symbol, describe func(*facts.Symbol) string) string {
	var text strings.Builder
	text.WriteString(header)
	for i := range symbols {
		s := &symbols[i]
		for parent := s.Parent; parent >= 0; parent = symbols[parent].Parent {
			text.WriteByte(' ')
		}
		fmt.Fprintf(&text, "%s [%d-%d]\n", describe(s), s.Start.Line, s.End.Line)
	}
	return text.String()
}

// wholeLines gives as many of text's first lines as fit in maxBytes.
func wholeLines(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return text[:strings.LastIndexByte(text[:max(maxBytes, 0)], '\n')+1]
}
