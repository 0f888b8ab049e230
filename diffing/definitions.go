package diffing

import (
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/facts"
)

// side is a Version cut into its definitions.
type side struct {
	path string
	// file is the index of its FilePair.
	file        int
	lines       lineTable
	definitions []*definition
}

type definition struct {
	*facts.Symbol
	side  *side
	index int
	// comment, from and to are offsets: where the comment above it starts, and its own span.
	comment, from, to int
	members           []*definition
	// partner is the same symbol on the other side.
	partner *definition
}

func newSide(v Version, file int) *side {
	s := &side{path: v.Path, file: file, lines: indexLines(textedit.WithLF(string(v.Text)))}
	if v.Outline == nil {
		return s
	}
	lastEnd := map[int32]int32{} // by parent: the line where the latest sibling ended
	for i := range v.Outline.Symbols {
		symbol := &v.Outline.Symbols[i]
		d := &definition{Symbol: symbol, side: s, index: i, from: s.lines.offset(symbol.Start)}
		d.comment, d.to = d.from, max(d.from, s.lines.offset(symbol.End))
		top := lastEnd[symbol.Parent] + 1
		if parent := d.parent(); parent != nil {
			if !facts.IsDetail(symbol) {
				parent.members = append(parent.members, d)
			}
			top = max(top, parent.Start.Line+1)
		}
		if line := s.lines.commentStart(int(symbol.Start.Line), int(top)); line < int(symbol.Start.Line) {
			d.comment = s.lines.start(line)
		}
		lastEnd[symbol.Parent] = symbol.End.Line
		s.definitions = append(s.definitions, d)
	}
	return s
}

func (d *definition) parent() *definition {
	if d.Parent < 0 {
		return nil
	}
	return d.side.definitions[d.Parent]
}

func (d *definition) source() string { return d.side.lines.text[d.from:d.to] }

func (d *definition) staysInFile() bool {
	return d.partner != nil && d.partner.side.file == d.side.file
}

func sameBody(a, b *definition) bool {
	if a.source() == b.source() {
		return true
	}
	isContainer := !a.Kind.IsCallable() || a.Kind == facts.Test
	return isContainer && len(a.members)+len(b.members) > 0 && a.withoutMembers() == b.withoutMembers()
}

// withoutMembers also leaves out the comments, separators and spacing that come and go with members.
func (d *definition) withoutMembers() string {
	var own strings.Builder
	write := func(from, to int) {
		for line := range strings.Lines(strings.TrimLeft(d.side.lines.text[from:max(from, to)], separators)) {
			own.WriteString(strings.TrimSpace(line))
		}
	}
	at := d.from
	for _, member := range d.members {
		write(at, member.comment)
		at = max(at, member.to)
	}
	write(at, d.to)
	return own.String()
}

// separators may follow a definition without being in its span.
const separators = ",; \t"

// outside lists the lines, or parts of lines, that belong to no symbol, and their numbers. The comment
// of a symbol that came or went is part of that change, and is left out.
func (s *side) outside() (lines []string, numbers []int) {
	add := func(from, to int) {
		number := s.lines.index.LineAt(from)
		for line := range strings.Lines(s.lines.text[from:max(from, to)]) {
			if strings.Trim(line, separators+"\n") != "" {
				lines, numbers = append(lines, strings.TrimSuffix(line, "\n")), append(numbers, number)
			}
			number++
		}
	}
	at := 0
	for _, d := range s.definitions {
		parent := d.parent()
		if parent == nil {
			add(at, d.comment)
			at = max(at, d.to)
		}
		if d.staysInFile() && (parent == nil || !parent.Kind.IsCallable() && !facts.IsDetail(d.Symbol)) {
			add(d.comment, d.from)
		}
	}
	add(at, len(s.lines.text))
	return lines, numbers
}
