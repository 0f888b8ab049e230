// Package textfile turns a file's bytes into UTF-8 text with numbered lines.
package textfile

import (
	"bytes"
	"io"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SniffBytes is how much of a file decides whether it is binary, as in git.
const SniffBytes = 8000

// Text is a decoded file. It is immutable and safe to share.
type Text struct {
	// Bytes is valid UTF-8 without a BOM. Line ends are as they were saved.
	Bytes []byte
	// Lossy is set when bytes that were not UTF-8 became U+FFFD.
	Lossy bool

	indexLines sync.Once
	lineStarts []int
}

// Decode follows a BOM if there is one, and takes UTF-8 otherwise.
func Decode(raw []byte) *Text {
	decoded, _, _ := transform.Bytes(newDecoder(), raw)
	replacement := []byte("\uFFFD")
	lossy := bytes.Contains(decoded, replacement) && bytes.Count(decoded, replacement) > bytes.Count(raw, replacement)
	return &Text{Bytes: decoded, Lossy: lossy}
}

// IsVerbatim reports whether Decode would give the very same bytes.
func IsVerbatim(raw []byte) bool { return utf8.Valid(raw) && !bytes.HasPrefix(raw, []byte("\uFEFF")) }

// IsBinary reports whether the start of a file decodes to text with a NUL in it.
func IsBinary(raw []byte) bool {
	head := raw[:min(len(raw), SniffBytes)]
	if bytes.IndexByte(head, 0) < 0 {
		return false
	}
	head, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	return bytes.IndexByte(head, 0) >= 0
}

// LineCount counts a last line that has no newline too.
func (t *Text) LineCount() int {
	n := bytes.Count(t.Bytes, []byte{'\n'})
	if len(t.Bytes) > 0 && t.Bytes[len(t.Bytes)-1] != '\n' {
		n++
	}
	return n
}

// Offset is where line n starts, counting lines from 1; past the last line it is the text's length.
func (t *Text) Offset(n int) int {
	starts := t.starts()
	if n > len(starts) {
		return len(t.Bytes)
	}
	return starts[max(n, 1)-1]
}

// LineAt is the line that holds a byte offset.
func (t *Text) LineAt(offset int) int { return sort.SearchInts(t.starts(), offset+1) }

// Lines gives lines first to last, both included, with their line ends.
func (t *Text) Lines(first, last int) []byte {
	return t.Bytes[t.Offset(first):t.Offset(max(first, last+1))]
}

// Line gives line n without its line end.
func (t *Text) Line(n int) []byte { return TrimLineEnd(t.Lines(n, n)) }

// TrimLineEnd drops one final LF or CRLF.
func TrimLineEnd(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte{'\n'}), []byte{'\r'})
}

// Shorten cuts text to about limit bytes, between characters, and marks the cut.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func (t *Text) starts() []int {
	t.indexLines.Do(func() {
		t.lineStarts = make([]int, 0, t.LineCount())
		offset := 0
		for line := range bytes.Lines(t.Bytes) {
			t.lineStarts = append(t.lineStarts, offset)
			offset += len(line)
		}
	})
	return t.lineStarts
}

// NewReader decodes like Decode, for files too large to hold.
func NewReader(raw io.Reader) io.Reader { return transform.NewReader(raw, newDecoder()) }

// newDecoder has two steps because BOMOverride does not validate what follows a UTF-8 BOM.
// Neither can fail: both replace what they cannot decode.
func newDecoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder())
}
