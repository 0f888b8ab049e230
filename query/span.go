package query

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"codetree/gitindex"
)

// numberingBytes is what a reply spends on each line beside its text.
const numberingBytes = 6

// lineRange includes both ends. last may be past the end of the file.
type lineRange struct{ first, last int }

// span is the part of a range that fits a budget.
type span struct {
	lineRange
	content []byte
	// total is the file's line count.
	total int
	// cutLine is set if the only line was itself over the budget, and is not whole.
	cutLine bool

	budget, spent int
	full          bool
}

// readSpan gives whole lines of a range, up to about budget bytes if that is positive.
func readSpan(doc *gitindex.Document, wanted lineRange, budget int) (*span, error) {
	s := &span{lineRange: lineRange{wanted.first, wanted.first - 1}, budget: budget}
	if doc.Text == nil {
		return s, doc.Scan(func(text *bufio.Reader) error { return s.scan(text, wanted) })
	}
	s.total = doc.Text.LineCount()
	for n := wanted.first; n <= min(wanted.last, s.total) && !s.full; n++ {
		s.add(doc.Text.Lines(n, n))
	}
	return s, nil
}

func (s *span) add(line []byte) {
	s.spent += len(line) + numberingBytes
	s.full = s.budget > 0 && s.spent > s.budget
	if s.full {
		if s.last >= s.first {
			return
		}
		if len(line) > s.budget {
			end := s.budget
			for end > 0 && !utf8.RuneStart(line[end]) {
				end--
			}
			line, s.cutLine = line[:end], true
		}
	}
	s.content = append(s.content, line...)
	s.last++
}

// scan goes through a file that is too large to hold, keeping only the wanted lines.
func (s *span) scan(text *bufio.Reader, wanted lineRange) error {
	var line []byte
	for started := false; ; {
		piece, err := text.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) && !errors.Is(err, io.EOF) {
			return err
		}
		started = started || len(piece) > 0
		keep := wanted.first <= s.total+1 && s.total < wanted.last && !s.full
		if keep && (s.budget <= 0 || len(line) <= s.budget) {
			line = append(line, piece...)
		}
		if started && (bytes.HasSuffix(piece, []byte{'\n'}) || errors.Is(err, io.EOF)) {
			s.total++
			if keep {
				s.add(line)
			}
			line, started = line[:0], false
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
}
