package markdown

import (
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

const (
	maxHeadingLevel = 6
	maxHeadingBytes = 200
	// codeIndent is the indentation from which a line is code rather than a heading.
	codeIndent = 4
)

// scanner makes a symbol of each heading, which spans its section.
type scanner struct {
	x *kit.Extractor
	// open holds the headings whose sections have not ended, outermost first.
	open []openHeading
	// fence is the run of backticks or tildes that opened the current code block.
	fence string
	// until is what ends the current HTML comment or verbatim element.
	until string
	// paragraph is the offset of the text that an underline would make a heading, or -1.
	paragraph int
	// foreign is set in a list item, quote, table or HTML block, whose lines no underline applies to.
	foreign    bool
	inConflict bool
}

type openHeading struct {
	symbol int32
	level  int
}

func scanHeadings(x *kit.Extractor) {
	m := scanner{x: x, paragraph: -1}
	offset := frontMatterEnd(x.Source)
	for line := range strings.Lines(x.Source[offset:]) {
		m.line(strings.TrimRight(line, " \t\n"), offset)
		offset += len(line)
	}
	m.closeSections(0, offset)
}

func frontMatterEnd(source string) int {
	marker, offset := "", 0
	for line := range strings.Lines(source) {
		offset += len(line)
		line = strings.TrimRight(line, " \t\n")
		switch {
		case marker == "" && (line == "---" || line == "+++"):
			marker = line
		case marker == "":
			return 0
		case line == marker || line == "..." && marker == "---":
			return offset
		}
	}
	return 0
}

func (m *scanner) line(line string, offset int) {
	text := strings.TrimLeft(line, " \t")
	indented := len(line)-len(text) >= codeIndent || strings.Contains(line[:len(line)-len(text)], "\t")
	paragraph := m.paragraph
	m.paragraph = -1
	switch level := len(text) - len(strings.TrimLeft(text, "#")); {
	case m.verbatim(text, indented):
	case text == "":
		m.foreign = false
	case m.isConflictMarker(line):
		// The marker between the sides of a merge conflict would otherwise underline a heading.
		m.inConflict, m.foreign = line[0] != '>', false
	case indented:
		m.paragraph = paragraph
	case level > 0 && level <= maxHeadingLevel && (level == len(text) || text[level] == ' ' || text[level] == '\t'):
		title := text[level:]
		if bare := strings.TrimRight(title, "#"); strings.HasSuffix(bare, " ") {
			title = bare
		}
		m.heading(title, level, offset)
	case paragraph >= 0 && strings.Trim(text, "=") == "":
		m.heading(m.x.Source[paragraph:offset], 1, paragraph)
	case paragraph >= 0 && strings.Trim(text, "-") == "":
		m.heading(m.x.Source[paragraph:offset], 2, paragraph)
	case strings.Trim(text, "-*_ ") == "":
		m.foreign = false
	case m.foreign || strings.IndexByte(">|<", text[0]) >= 0 || withoutListMarker(text) != text:
		m.foreign = true
	case paragraph >= 0:
		m.paragraph = paragraph
	default:
		m.paragraph = offset
	}
}

func (m *scanner) isConflictMarker(line string) bool {
	mark := line[0]
	return (mark == '<' || m.inConflict && strings.IndexByte("=|>", mark) >= 0) && kit.IsConflictMarker(line, mark)
}

func withoutListMarker(text string) string {
	marker, rest, _ := strings.Cut(text, " ")
	if symbol := strings.TrimLeft(marker, "0123456789"); symbol != marker && (symbol == "." || symbol == ")") ||
		marker == "-" || marker == "*" || marker == "+" {
		return strings.TrimLeft(rest, " ")
	}
	return text
}

// verbatim reports whether a line is part of fenced code, an HTML comment or the like.
func (m *scanner) verbatim(text string, indented bool) bool {
	if m.fence != "" {
		if strings.HasPrefix(text, m.fence) && strings.Trim(text, m.fence[:1]) == "" {
			m.fence = ""
		}
		return true
	}
	if m.until == "" && !indented {
		m.until = verbatimEnd(text)
	}
	if m.until != "" {
		if strings.Contains(text, m.until) {
			m.until = ""
		}
		return true
	}
	text = withoutListMarker(text)
	if strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") {
		if info := strings.TrimLeft(text, text[:1]); text[0] == '~' || !strings.Contains(info, "`") {
			m.fence = text[:len(text)-len(info)]
		}
	}
	return m.fence != ""
}

// verbatimEnd gives what closes the HTML comment or verbatim element that a line opens, if it opens one.
func verbatimEnd(text string) string {
	if strings.HasPrefix(text, "<!--") {
		return "-->"
	}
	if !strings.HasPrefix(text, "<") || strings.HasSuffix(text, "/>") {
		return ""
	}
	if end := strings.IndexAny(text, " \t>"); end >= 0 {
		text = text[:end]
	}
	switch element := text[1:]; element {
	case "pre", "script", "style":
		return "</" + element + ">"
	}
	return ""
}

func (m *scanner) heading(title string, level, offset int) {
	x := m.x
	m.foreign = false
	m.closeSections(level, offset)
	title = textfile.Shorten(strings.Join(strings.Fields(title), " "), maxHeadingBytes)
	if title == "" {
		return
	}
	s := facts.Symbol{
		Kind: facts.Heading, Parent: -1, Start: x.Position(offset), NameLine: x.Line(offset),
		Signature: strings.Repeat("#", level) + " " + title, Exported: true,
	}
	if len(m.open) > 0 {
		s.Parent = m.open[len(m.open)-1].symbol
	}
	s.Qualified = x.Qualify(s.Parent, "", title)
	s.Name = s.Qualified[len(s.Qualified)-len(title):]
	m.open = append(m.open, openHeading{int32(len(x.Outline.Symbols)), level})
	x.Outline.Symbols = append(x.Outline.Symbols, s)
}

// closeSections ends the sections of this level and deeper with the last text before offset.
func (m *scanner) closeSections(level, offset int) {
	for len(m.open) > 0 && m.open[len(m.open)-1].level >= level {
		end := len(strings.TrimRight(m.x.Source[:offset], " \t\n"))
		m.x.Outline.Symbols[m.open[len(m.open)-1].symbol].End = m.x.Position(end)
		m.open = m.open[:len(m.open)-1]
	}
}
