package textedit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"codetree/internal/base/align"
)

// Span replaces Text[From:To] of a document.
type Span struct {
	From, To int
	// New is UTF-8. LF in it stands for the line end at that place, CRLF for itself, and U+FFFD for
	// the bytes that were shown as it.
	New string
	// Verbatim makes LF stand for itself too.
	Verbatim bool
}

// Apply gives the file's bytes with the spans replaced. They may come in any order but must not overlap.
func (d *Document) Apply(spans []Span) ([]byte, error) {
	w, err := d.rewrite(spans)
	if err != nil {
		return nil, err
	}
	if w.doubt != nil {
		return nil, w.doubt
	}
	return w.out, nil
}

// ApplyAnyway is Apply for callers that cannot refuse. A U+FFFD that cannot be traced is written as it is.
func (d *Document) ApplyAnyway(spans []Span) []byte {
	w, err := d.rewrite(spans)
	if err != nil {
		return d.raw
	}
	return w.out
}

func (d *Document) rewrite(spans []Span) (*rewriter, error) {
	spans = slices.Clone(spans)
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	w := &rewriter{cursor: d.cursor(), out: append(make([]byte, 0, len(d.raw)), d.raw[:d.bom]...)}
	for _, span := range spans {
		switch {
		case span.From < w.textAt || span.To < span.From || span.To > len(d.Text):
			return nil, errors.New("two changes overlap, or one lies outside the file")
		case !d.startsChar(span.From) || !d.startsChar(span.To):
			return nil, errors.New("a change starts or ends inside a character")
		}
		w.replace(span)
	}
	w.out = append(w.out, d.raw[w.rawAt:]...)
	return w, nil
}

func (d *Document) startsChar(offset int) bool {
	return offset == len(d.Text) || utf8.RuneStart(d.Text[offset])
}

// cursor is one place in both the text and the bytes.
type cursor struct {
	*Document
	textAt, rawAt int
	// lineEnd is the last one passed, or else the file's first.
	lineEnd []byte
}

func (d *Document) cursor() cursor {
	c := cursor{Document: d, rawAt: d.bom, lineEnd: d.encode(nil, "\n")}
	c.take(strings.IndexByte(d.Text, '\n') + 1)
	c.textAt, c.rawAt = 0, d.bom
	return c
}

// take passes n bytes of text, and gives the file's bytes for them.
func (c *cursor) take(n int) []byte {
	start := c.rawAt
	for end := c.textAt + n; c.textAt < end; {
		r, size := c.char(c.raw[c.rawAt:])
		if r == '\n' {
			c.lineEnd = c.raw[c.rawAt : c.rawAt+size]
		}
		c.textAt += utf8.RuneLen(r)
		c.rawAt += size
	}
	return c.raw[start:c.rawAt]
}

// endOfThisLine looks ahead, but not so far that many replacements in one long line become slow.
func (c cursor) endOfThisLine() []byte {
	const farthest = 1000
	c.take(strings.IndexByte(c.Text[c.textAt:min(len(c.Text), c.textAt+farthest)], '\n') + 1)
	return c.lineEnd
}

// rewriter walks a document once from its start, copying or replacing what it passes.
type rewriter struct {
	cursor
	out []byte
	// inFile is made when a U+FFFD first has to be looked for outside the text that it replaces.
	inFile *undecoded
	// doubt is set once a U+FFFD could not be traced to its bytes.
	doubt error
}

// replace keeps the bytes of the lines that the new text repeats.
func (w *rewriter) replace(span Span) {
	w.out = append(w.out, w.take(span.From-w.textAt)...)
	before := slices.Collect(strings.Lines(w.Text[span.From:span.To]))
	given := slices.Collect(strings.Lines(span.New))
	after := make([]string, len(given))
	for i, line := range given {
		after[i] = WithLF(line)
	}
	changes := align.Lines(before, after)
	w.checkLookalikes(before, changes)
	kept := 0
	for _, c := range changes {
		w.keepLines(given[kept:c.NewFrom], span.Verbatim)
		w.replaceLines(strings.Join(before[c.From:c.To], ""), given[c.NewFrom:c.NewTo], span.Verbatim)
		kept = c.NewTo
	}
	w.keepLines(given[kept:], span.Verbatim)
}

func (w *rewriter) keepLines(lines []string, verbatim bool) {
	for _, line := range lines {
		text, end := cutLineEnd(line)
		w.out = append(w.out, w.take(len(text))...)
		if end != "" {
			w.endLine(end, w.take(1), verbatim)
		}
	}
}

func (w *rewriter) replaceLines(before string, after []string, verbatim bool) {
	bytesOf := w.traceUndecoded(before, WithLF(strings.Join(after, "")))
	var lineEnds [][]byte
	for line := range strings.Lines(before) {
		w.take(len(line))
		if strings.HasSuffix(line, "\n") {
			lineEnds = append(lineEnds, w.lineEnd)
		}
	}
	if len(lineEnds) == 0 && len(after) > 0 && strings.HasSuffix(after[0], "\n") {
		lineEnds = append(lineEnds, w.endOfThisLine())
	}
	for i, line := range after {
		text, end := cutLineEnd(line)
		for len(bytesOf) > 0 && strings.Contains(text, unknownChar) {
			head, rest, _ := strings.Cut(text, unknownChar)
			w.out = append(w.encode(w.out, head), bytesOf[0]...)
			text, bytesOf = rest, bytesOf[1:]
		}
		w.out = w.encode(w.out, text)
		if end != "" {
			w.endLine(end, lineEnds[min(i, len(lineEnds)-1)], verbatim)
		}
	}
}

func (w *rewriter) endLine(given string, usual []byte, verbatim bool) {
	if verbatim || given == "\r\n" {
		w.out = w.encode(w.out, given)
	} else {
		w.out = append(w.out, usual...)
	}
}

func cutLineEnd(line string) (text, end string) {
	for _, end := range [...]string{"\r\n", "\n"} {
		if text, found := strings.CutSuffix(line, end); found {
			return text, end
		}
	}
	return line, ""
}

// Whole is the span that gives the file a whole new text. One with a CRLF in it is written as it is:
// whoever spells out one line end means them all.
func (d *Document) Whole(text string) Span {
	if d.bom > 0 {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	return Span{To: len(d.Text), New: text, Verbatim: strings.Contains(text, "\r\n")}
}

// LineEnds counts the file's line ends of each sort.
func (d *Document) LineEnds() (lf, crlf int) {
	crlf = bytes.Count(d.raw, d.encode(nil, "\r\n"))
	return strings.Count(d.Text, "\n") - crlf, crlf
}
