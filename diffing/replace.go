package diffing

import (
	"errors"
	"fmt"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/directive"
	"codetree/internal/code/facts"
)

// maxCandidates is how many places a MatchError names.
const maxCandidates = 5

// MatchError says that the text to replace occurs nowhere, or more than once.
type MatchError struct {
	Matches int
	// Candidates are the first matches or, without any, the lines most like the text, best first.
	Candidates []Span
}

func (e *MatchError) Error() string {
	if e.Matches == 0 {
		return "the text to replace was not found"
	}
	return fmt.Sprintf("the text to replace occurs %d times", e.Matches)
}

// Replace swaps the one occurrence of old in some of a file's lines, or all of them, and counts them.
//
// Both strings are text as a reader sees it: UTF-8 whatever the file's encoding, with LF for either
// line end and U+FFFD for bytes that cannot be decoded. Every byte outside a match stays as it was.
func Replace(content []byte, within Span, old, replacement string, all bool) (edited []byte, count int, err error) {
	d := textedit.Open(content)
	start := d.Offset(within.First)
	end := max(start, d.Offset(within.Last+1))
	spans, err := d.Substitute(start, end, textedit.Substitution{Old: old, New: replacement, All: all})
	var mismatch *textedit.MismatchError
	if errors.As(err, &mismatch) {
		return nil, 0, explain(mismatch, within.First)
	}
	if err != nil {
		return nil, 0, err
	}
	edited, err = d.Apply(spans)
	return edited, len(spans), err
}

func explain(mismatch *textedit.MismatchError, firstLine int) *MatchError {
	e := &MatchError{}
	if strings.Contains(mismatch.Within, mismatch.Old) {
		e = ambiguity(mismatch.Within, mismatch.Old)
	} else {
		e.Candidates = nearest(mismatch.Within, mismatch.Old)
	}
	for i, c := range e.Candidates {
		e.Candidates[i] = Span{c.First + firstLine - 1, c.Last + firstLine - 1}
	}
	return e
}

func ambiguity(text, old string) *MatchError {
	e := &MatchError{Matches: max(2, strings.Count(text, old))}
	height := strings.Count(strings.TrimSuffix(old, "\n"), "\n")
	for at := 0; len(e.Candidates) < min(e.Matches, maxCandidates); at++ {
		at += strings.Index(text[at:], old)
		line := 1 + strings.Count(text[:at], "\n")
		e.Candidates = append(e.Candidates, Span{line, line + height})
	}
	return e
}

// Rewrite gives a file a whole new text, in the encoding that it has. It keeps its line ends too,
// unless the text has a CRLF.
func Rewrite(content []byte, text string) []byte {
	d := textedit.Open(content)
	return d.ApplyAnyway([]textedit.Span{d.Whole(text)})
}

// ReplaceSymbol swaps a definition for another. That may be given as whole lines, as a read shows
// them, or as the bare definition; one written from the left margin is indented to fit.
//
// It has only the text to go by. The Edit method of query.Engine also parses the file, and so knows
// strings, directives and declarations of several names.
func ReplaceSymbol(content []byte, symbol *facts.Symbol, definition string) []byte {
	d := textedit.Open(content)
	from := d.At(int(symbol.Start.Line), int(symbol.Start.Column))
	to := d.At(int(symbol.End.Line), int(symbol.End.Column))
	lineStart, lineEnd := d.LineStart(from), d.LineEnd(to)
	old, margin := d.Text[from:to], textedit.Indentation(d.Text[lineStart:from])
	startsLine := lineStart+len(margin) == from

	definition = textedit.TrimDefinition(definition)
	if definition == "" && startsLine && strings.TrimSpace(d.Text[to:lineEnd]) == "" {
		return d.ApplyAnyway([]textedit.Span{{From: lineStart, To: min(lineEnd+1, len(d.Text))}})
	}
	code := textedit.PlainCode(definition)
	isFromLeftEdge := textedit.Indentation(definition) == "" && code.LacksMargin(margin)
	if isFromLeftEdge && !textedit.PlainCode(old).LacksMargin(margin) {
		definition = code.Indent(margin)
	}
	spans := []textedit.Span{d.Place(from, to, definition)}
	// A definition that brings a comment replaces the old one, rather than stacking on it.
	if startsLine && startsComment(strings.TrimSpace(definition)) && !startsComment(old) {
		lines := indexLines(d.Text)
		for line := lines.commentStart(int(symbol.Start.Line), 1); line < int(symbol.Start.Line); line++ {
			if directive.Of(lines.trimmed(line)) == directive.None {
				spans = append(spans, textedit.Span{From: d.Offset(line), To: d.Offset(line + 1)})
			}
		}
	}
	return d.ApplyAnyway(spans)
}
