package pattern

import (
	"bytes"
	"errors"
	"sort"
	"strings"

	"codetree/internal/base/textedit"
)

// A template that repeats a variable doubles the text at each level of nested matches, so growth has a limit.
const (
	maxGrowth = 50
	baseRoom  = 1 << 20
)

// writer makes drafts of a rewritten text.
type writer struct {
	*Template
	source code
	tokens *tokens
	// sites are in source order, outer ones first.
	sites []*site
	// unindented has the offsets of the template's lines that start inside a string.
	unindented map[int]bool

	out   []byte
	spans []textedit.Span
	marks []mark
	// indented lists the template's lines that were given a margin.
	indented []indentedLine
}

// mark is a piece of the output that must hold together: a replacement, or a captured node in it.
type mark struct {
	extent
	site     *site
	variable int
}

type indentedLine struct{ offset, inTemplate int }

// shift swaps one margin for another.
type shift struct{ old, new string }

func (w *writer) isFull() bool { return len(w.out) > baseRoom+maxGrowth*len(w.source.text) }

func (w *writer) write() error {
	w.out, w.spans, w.marks, w.indented = w.out[:0], nil, nil, nil
	w.copy(extent{0, len(w.source.text)}, 0, shift{})
	if w.isFull() {
		return errors.New("the result would be far larger than the file: a repeated variable multiplies nested matches")
	}
	return nil
}

// copy writes a piece of the source, with those sites in it rewritten whose number is at least first.
func (w *writer) copy(piece extent, first int, by shift) {
	isOutermost, at := first == 0, piece.from
	i := max(first, sort.Search(len(w.sites), func(i int) bool { return w.sites[i].from >= piece.from }))
	for ; i < len(w.sites) && w.sites[i].from < piece.to && !w.isFull(); i++ {
		s := w.sites[i]
		if s.reason != "" || s.dropped || s.from < at || s.to > piece.to {
			continue
		}
		taken := extent{max(at, s.taken.from), min(piece.to, s.taken.to)}
		w.copyText(extent{at, taken.from}, by)
		start := len(w.out)
		w.replace(i, by)
		if isOutermost {
			w.spans = append(w.spans, textedit.Span{From: taken.from, To: taken.to, New: string(w.out[start:])})
		}
		at = taken.to
	}
	w.copyText(extent{at, piece.to}, by)
}

func (w *writer) copyText(piece extent, by shift) {
	at := piece.from
	for line := range strings.Lines(w.source.slice(piece)) {
		isShifted := by.old != by.new && at > piece.from && strings.HasPrefix(line, by.old) &&
			line != "\n" && !w.tokens.startsInLiteral(at)
		at += len(line)
		if isShifted {
			w.out, line = append(w.out, by.new...), line[len(by.old):]
		}
		w.out = append(w.out, line...)
	}
}

// margin is the indentation of the line that is being written. alone is set if the line has nothing else yet.
func (w *writer) margin() (margin string, alone bool) {
	line := w.out[bytes.LastIndexByte(w.out, '\n')+1:]
	rest := bytes.TrimLeft(line, " \t")
	return string(line[:len(line)-len(rest)]), len(rest) == 0
}

func (w *writer) replace(number int, by shift) {
	s := w.sites[number]
	s.written = true
	if w.text == "" {
		w.marks = append(w.marks, mark{extent{len(w.out), len(w.out)}, s, wholeSite})
		w.out = append(w.out, s.instead...)
		return
	}
	w.marked(s, wholeSite, func() {
		w.copyText(extent{s.from, s.core.from}, by)
		w.expand(number)
		w.copy(extent{s.core.to, s.to}, number+1, by)
	})
}

// marked writes something that must hold together, in parentheses if an earlier draft showed that it does not.
func (w *writer) marked(s *site, variable int, write func()) {
	start := len(w.out)
	if s.wrapped[variable] {
		w.out = append(w.out, '(')
	}
	write()
	if s.wrapped[variable] {
		w.out = append(w.out, ')')
	}
	w.marks = append(w.marks, mark{extent{start, len(w.out)}, s, variable})
}

// expand writes the template for a site.
func (w *writer) expand(number int) {
	s, margin, at := w.sites[number], "", 0
	if strings.Contains(w.text, "\n") {
		margin, _ = w.margin()
	}
	for i, v := range w.variables {
		f, before := s.fills[i], extent{min(at, v.from), v.from}
		at = v.to
		if f.isEmpty() {
			before, at = w.aroundNothing(before, at)
		}
		if f.opens {
			before.to = before.from + len(strings.TrimRight(w.text[before.from:before.to], " "))
		}
		if f.closes {
			at = len(w.text) - len(strings.TrimLeft(w.text[at:], " "))
		}
		w.writeTemplate(before, margin)
		w.writeFill(number, i)
	}
	w.writeTemplate(extent{at, len(w.text)}, margin)
}

// aroundNothing drops the comma or the line that an empty list would leave behind. It takes the template's text
// before the list and the offset after it.
func (w *writer) aroundNothing(before extent, after int) (extent, int) {
	text, rest := w.text[before.from:before.to], w.text[after:]
	tight, line := strings.TrimRight(text, spaces), strings.TrimRight(text, " \t")
	switch next := strings.TrimLeft(rest, " "); {
	case strings.HasPrefix(next, ",") || strings.HasPrefix(next, ";") && strings.HasSuffix(tight, "{"):
		after = len(w.text) - len(strings.TrimLeft(next[1:], spaces))
	case strings.HasSuffix(tight, ","):
		before.to = before.from + len(tight) - 1
	case strings.HasSuffix(line, "\n") && (next == "" || next[0] == '\n'):
		before.to = before.from + len(line) - 1
	}
	return before, after
}

func (w *writer) writeTemplate(piece extent, margin string) {
	for at := piece.from; at < piece.to; at++ {
		w.out = append(w.out, w.text[at])
		startsLine := w.text[at] == '\n' && !strings.HasPrefix(w.text[at+1:], "\n")
		if startsLine && margin != "" && !w.unindented[at] {
			w.indented = append(w.indented, indentedLine{len(w.out), at})
			w.out = append(w.out, margin...)
		}
	}
}

func (w *writer) writeFill(number, variable int) {
	s := w.sites[number]
	f, by := s.fills[variable], shift{}
	if w.breaksLine(f.from, f.to) {
		// Code that starts a line keeps its shape from there. A list that goes on a line hangs from its opener.
		margin, alone := w.margin()
		anchor := f.first
		if f.opens {
			anchor = f.from
		} else if f.isList && !alone {
			anchor = s.from
		}
		by = shift{marginAt(w.source.text, anchor), margin}
	}
	if f.isList {
		w.copy(f.extent, number+1, by)
		return
	}
	w.copyText(extent{f.from, f.node.from}, by)
	w.marked(s, variable, func() { w.copy(f.node, number+1, by) })
	w.copyText(extent{f.node.to, f.to}, by)
}
