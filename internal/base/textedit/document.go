// Package textedit changes a file through the text that a reader sees, and keeps every other byte:
// its encoding, its byte order mark, its line ends, and whatever does not decode.
package textedit

import (
	"bytes"
	"encoding/binary"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// Document is a file seen as readers see it, which can find its way back to the bytes.
type Document struct {
	raw []byte
	// bom is the length of the byte order mark.
	bom int
	// order is nil unless the file is UTF-16.
	order byteOrder
	// Text is UTF-8, with LF for CRLF and U+FFFD for what cannot be decoded.
	Text string

	lineStarts []int
}

// Open decodes a file. It keeps raw, which must not change.
func Open(raw []byte) *Document {
	d := &Document{raw: raw}
	switch {
	case bytes.HasPrefix(raw, []byte("\uFEFF")):
		d.bom = 3
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}):
		d.bom, d.order = 2, binary.LittleEndian
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		d.bom, d.order = 2, binary.BigEndian
	}
	if d.order == nil && utf8.Valid(raw) {
		d.Text = WithLF(string(raw[d.bom:]))
		return d
	}
	text := make([]byte, 0, len(raw))
	for rest := raw[d.bom:]; len(rest) > 0; {
		r, size := d.char(rest)
		text, rest = utf8.AppendRune(text, r), rest[size:]
	}
	d.Text = string(text)
	return d
}

// WithLF turns each CRLF into LF.
func WithLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// char decodes the first character of text in raw, where CRLF is one character.
func (d *Document) char(raw []byte) (rune, int) {
	r, size := d.codePoint(raw)
	if r == '\r' && size < len(raw) {
		if next, nextSize := d.codePoint(raw[size:]); next == '\n' {
			return next, size + nextSize
		}
	}
	return r, size
}

// codePoint gives U+FFFD for the same runs of bytes as textfile.Decode does.
func (d *Document) codePoint(raw []byte) (rune, int) {
	if d.order == nil {
		r, size := utf8.DecodeRune(raw)
		for r == utf8.RuneError && size < len(raw) && !utf8.FullRune(raw[:size+1]) {
			size++
		}
		return r, size
	}
	if len(raw) < 2 {
		return utf8.RuneError, 1
	}
	r := rune(d.order.Uint16(raw))
	if !utf16.IsSurrogate(r) {
		return r, 2
	}
	if len(raw) >= 4 {
		if low := rune(d.order.Uint16(raw[2:])); low >= 0xdc00 && low <= 0xdfff {
			return utf16.DecodeRune(r, low), 4
		}
	}
	return utf8.RuneError, 2
}

func (d *Document) encode(out []byte, text string) []byte {
	if d.order == nil {
		return append(out, text...)
	}
	for _, unit := range utf16.Encode([]rune(text)) {
		out = d.order.AppendUint16(out, unit)
	}
	return out
}

// Offset is where a line, counted from 1, starts in Text. Past the last line it is the text's length.
func (d *Document) Offset(line int) int {
	starts := d.starts()
	if line > len(starts) {
		return len(d.Text)
	}
	return starts[max(line, 1)-1]
}

// At is the offset of a byte column, counted from 0, in a line. It stops at the line's end.
func (d *Document) At(line, column int) int {
	start, next := d.Offset(line), d.Offset(line+1)
	return start + min(column, len(strings.TrimSuffix(d.Text[start:next], "\n")))
}

// LineAt is the line that holds an offset.
func (d *Document) LineAt(offset int) int { return sort.SearchInts(d.starts(), offset+1) }

// LineStart is where the line that holds an offset starts.
func (d *Document) LineStart(offset int) int { return d.Offset(d.LineAt(offset)) }

// LineEnd is the offset of the LF that ends the line with an offset, or else the text's length.
func (d *Document) LineEnd(offset int) int { return d.At(d.LineAt(offset), len(d.Text)) }

func (d *Document) starts() []int {
	if d.lineStarts == nil {
		d.lineStarts = []int{0}
		for offset := range len(d.Text) {
			if d.Text[offset] == '\n' {
				d.lineStarts = append(d.lineStarts, offset+1)
			}
		}
	}
	return d.lineStarts
}

// HasUndecoded reports whether the file has no byte order mark and is not UTF-8.
func (d *Document) HasUndecoded() bool { return d.bom == 0 && !utf8.Valid(d.raw) }
