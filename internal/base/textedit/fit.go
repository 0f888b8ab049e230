package textedit

import "strings"

// Code is a piece of source, as lines with their line ends.
type Code []CodeLine

// CodeLine is one line of Code.
type CodeLine struct {
	Text string
	// InLiteral is set when the line starts inside a string, where its indentation is part of the value.
	InLiteral bool
	// Comment is the length of the comment that ends the line, with the line end.
	Comment int
}

// PlainCode splits text of which nothing else is known.
func PlainCode(text string) (code Code) {
	for line := range strings.Lines(text) {
		code = append(code, CodeLine{Text: line})
	}
	return code
}

// Indentation is the white space that a line starts with.
func Indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// Indent adds a margin to each line after the first, except in strings.
func (c Code) Indent(margin string) string {
	var out strings.Builder
	for i, line := range c {
		if i > 0 && !line.InLiteral && strings.TrimSpace(line.Text) != "" {
			out.WriteString(margin)
		}
		out.WriteString(line.Text)
	}
	return out.String()
}

// LacksMargin tells code that was written from the left edge from code that only lacks its first line's
// indentation: a later line lies left of the margin, or a block that a colon opens lies on it.
func (c Code) LacksMargin(margin string) bool {
	previous := ""
	for i, line := range c {
		if strings.TrimSpace(line.Text) == "" {
			continue
		}
		depth := len(Indentation(line.Text))
		tooShallow := depth < len(margin) || depth == len(margin) && strings.HasSuffix(previous, ":")
		if i > 0 && !line.InLiteral && tooShallow {
			return true
		}
		if text := strings.TrimSpace(line.Text[:len(line.Text)-line.Comment]); text != "" {
			previous = text
		}
	}
	return false
}

// Place gives the span that puts a definition where Text[from:to] is. The definition may be bare, or whole
// lines as a read shows them, which repeat what stands before and after it on its first and last line.
func (d *Document) Place(from, to int, definition string) Span {
	lineStart, lineEnd := d.LineStart(from), d.LineEnd(to)
	old, bare := d.Text[from:to], strings.TrimLeft(definition, " \t")
	before, after := strings.TrimSpace(d.Text[lineStart:from]), strings.TrimSpace(d.Text[to:lineEnd])
	span := Span{From: from, To: to, New: bare}
	repeatsBefore := strings.HasPrefix(bare, before) && !strings.HasPrefix(old, before)
	if before == "" && bare != definition || before != "" && repeatsBefore {
		span.From, span.New = lineStart, definition
		if bare == definition {
			span.From += len(Indentation(d.Text[lineStart:from]))
		}
	}
	if after != "" && strings.HasSuffix(definition, after) && !strings.HasSuffix(old, after) {
		span.To = to + len(strings.TrimRight(d.Text[to:lineEnd], " \t"))
	}
	return span
}

// TrimDefinition drops the blank lines around a definition. Its line ends become LF, and so the file's own.
func TrimDefinition(definition string) string {
	definition = strings.TrimRight(WithLF(definition), " \t\r\n")
	blank := len(definition) - len(strings.TrimLeft(definition, " \t\n"))
	return definition[strings.LastIndexByte(definition[:blank], '\n')+1:]
}
