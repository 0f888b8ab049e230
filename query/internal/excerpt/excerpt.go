// Package excerpt picks the text of a file that a reply shows: lines within a budget, the header of a type,
// the part of a long line around a match.
package excerpt

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"codetree/diffing"
	"codetree/gitindex"
)

// NumberingBytes is what a reply spends on each line beside its text.
const NumberingBytes = 6

// Lines is the part of a range that fits a budget.
type Lines struct {
	diffing.Span
	Content []byte
	// Total is the file's line count.
	Total int
	// CutLine is set if the only line was itself over the budget, and is not whole.
	CutLine bool

	budget, spent int
	full          bool
}

// Read gives whole lines of a range, up to about budget bytes if that is positive. The range may go past the end.
func Read(doc *gitindex.Document, wanted diffing.Span, budget int) (*Lines, error) {
	s := &Lines{Span: diffing.Span{First: wanted.First, Last: wanted.First - 1}, budget: budget}
	if doc.Text == nil {
		return s, doc.Scan(func(text *bufio.Reader) error { return s.scan(text, wanted) })
	}
	s.Total = doc.Text.LineCount()
	for n := wanted.First; n <= min(wanted.Last, s.Total) && !s.full; n++ {
		s.add(doc.Text.Lines(n, n))
	}
	return s, nil
}

func (s *Lines) add(line []byte) {
	s.spent += len(line) + NumberingBytes
	s.full = s.budget > 0 && s.spent > s.budget
	if s.full {
		if s.Last >= s.First {
			return
		}
		if len(line) > s.budget {
			end := s.budget
			for end > 0 && !utf8.RuneStart(line[end]) {
				end--
			}
			line, s.CutLine = line[:end], true
		}
	}
	s.Content = append(s.Content, line...)
	s.Last++
}

// scan goes through a file that is too large to hold, keeping only the wanted lines.
func (s *Lines) scan(text *bufio.Reader, wanted diffing.Span) error {
	var line []byte
	for started := false; ; {
		piece, err := text.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) && !errors.Is(err, io.EOF) {
			return err
		}
		started = started || len(piece) > 0
		keep := wanted.First <= s.Total+1 && s.Total < wanted.Last && !s.full
		if keep && (s.budget <= 0 || len(line) <= s.budget) {
			line = append(line, piece...)
		}
		if started && (bytes.HasSuffix(piece, []byte{'\n'}) || errors.Is(err, io.EOF)) {
			s.Total++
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

// Count gives the number of a file's lines. It also hashes a file that is too large to hold.
func Count(doc *gitindex.Document) (int, error) {
	none, err := Read(doc, diffing.Span{First: 1}, 0)
	return none.Total, err
}
