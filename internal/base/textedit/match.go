package textedit

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits that keep many replacements from taking all memory.
const (
	maxGrowth       = 64 << 20
	maxReplacements = 1 << 21
)

// Substitution asks to swap one text for another, both as a reader sees them.
type Substitution struct {
	Old, New string
	All      bool
}

// MismatchError says that the text to replace occurs nowhere, or more than once.
type MismatchError struct {
	// Old is what was looked for, and Within where.
	Old, Within string
}

func (e *MismatchError) Error() string { return "the text to replace does not occur exactly once" }

// Substitute gives a span for the one occurrence in Text[from:to], or for each.
func (d *Document) Substitute(from, to int, s Substitution) ([]Span, error) {
	if s.Old == "" {
		return nil, errors.New("the text to replace is empty")
	}
	if !utf8.ValidString(s.Old) || !utf8.ValidString(s.New) {
		return nil, errors.New("the text of an edit must be UTF-8")
	}
	text := d.Text[from:to]
	// The text has no CR before an LF, so one that ends Old is the first half of a line end.
	onlyCRLF := strings.HasSuffix(s.Old, "\r") && !strings.Contains(text, WithLF(s.Old))
	if onlyCRLF {
		s.Old, s.New = s.Old+"\n", s.New+"\n"
	}
	old := WithLF(s.Old)
	convertsLineEnds := old == WithLF(s.New) && s.Old != s.New
	if !convertsLineEnds && old != s.Old {
		s.New = WithLF(s.New) // A caller that writes CRLF on both sides does not ask to change line ends.
	}

	first := strings.Index(text, old)
	if first < 0 || !s.All && strings.Contains(text[first+1:], old) { // Overlapping matches are ambiguous too.
		return nil, &MismatchError{Old: old, Within: text}
	}
	count := strings.Count(text, old)
	if count > maxReplacements {
		return nil, fmt.Errorf("the text occurs %d times, and the limit is %d", count, maxReplacements)
	}
	if int64(len(s.New)-len(old))*int64(count) > maxGrowth {
		return nil, fmt.Errorf("the replacements would add over %d MiB to the file", maxGrowth>>20)
	}
	spans := make([]Span, count)
	for i := range spans {
		start := from + strings.Index(d.Text[from:to], old)
		from = start + len(old)
		spans[i] = Span{From: start, To: from, New: s.New, Verbatim: convertsLineEnds}
	}
	return spans, nil
}
