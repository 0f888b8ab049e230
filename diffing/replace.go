package diffing

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"codetree/internal/code/facts"
)

// maxCandidates is how many places a MatchError names.
const maxCandidates = 5

// maxGrowth keeps many long replacements from taking all memory.
const maxGrowth = 64 << 20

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
	if old == "" {
		return nil, 0, errors.New("the text to replace is empty")
	}
	if !utf8.ValidString(old) || !utf8.ValidString(replacement) {
		return nil, 0, errors.New("the text of an edit must be UTF-8")
	}
	d, old := newDocument(content), withLF(old)
	lines := indexLines(d.text)
	start := lines.start(within.First)
	end := max(start, lines.start(within.Last+1))
	text := d.text[start:end]
	first := strings.Index(text, old)
	var mismatch *MatchError
	if first < 0 {
		mismatch = &MatchError{Candidates: nearest(text, old)}
	} else if !all && strings.Contains(text[first+1:], old) { // Overlapping matches are ambiguous too.
		mismatch = ambiguity(text, old)
	}
	if mismatch != nil {
		for i, c := range mismatch.Candidates {
			mismatch.Candidates[i] = Span{c.First + within.First - 1, c.Last + within.First - 1}
		}
		return nil, 0, mismatch
	}
	if growth := int64(len(replacement) - len(old)); growth*int64(strings.Count(text, old)) > maxGrowth {
		return nil, 0, fmt.Errorf("the replacements would add over %d MiB to the file", maxGrowth>>20)
	}
	w := d.rewriter()
	for ahead := start + first; ahead >= 0; ahead = strings.Index(d.text[w.textAt:end], old) {
		w.replace(w.textAt+ahead, w.textAt+ahead+len(old), replacement)
		count++
	}
	return w.finish(), count, nil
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

// Rewrite gives a file a whole new text, in the encoding and with the line ends that it has.
func Rewrite(content []byte, text string) []byte {
	d := newDocument(content)
	if d.bom > 0 {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	w := d.rewriter()
	w.replace(0, len(d.text), text)
	return w.finish()
}

// ReplaceSymbol swaps a definition for another. That may be given as whole lines, as a read shows
// them, or as the bare definition; one written from the left margin is indented to fit.
func ReplaceSymbol(content []byte, symbol *facts.Symbol, definition string) []byte {
	d := newDocument(content)
	lines := indexLines(d.text)
	from, to := lines.offset(symbol.Start), lines.offset(symbol.End)
	old := d.text[from:to]
	lineStart, lineEnd := lines.start(int(symbol.Start.Line)), lines.end(int(symbol.End.Line))
	prefix, suffix := d.text[lineStart:from], d.text[to:lineEnd]

	definition = strings.TrimRight(strings.TrimLeft(definition, "\r\n"), " \t\r\n")
	ownsLines := strings.TrimSpace(prefix+suffix) == ""
	if definition == "" && ownsLines {
		from, to = lineStart, min(lineEnd+1, len(d.text))
	}
	if definition != "" {
		margin := indentation(prefix)
		if indentation(definition) == "" {
			definition = margin + fitIndentation(definition, old, margin)
		}
		bare := strings.TrimLeft(definition, " \t")
		if words := strings.TrimSpace(prefix); words == "" || strings.HasPrefix(bare, words) && !strings.HasPrefix(old, words) {
			from = lineStart
		} else {
			definition = bare
		}
		if rest := strings.TrimSpace(suffix); rest != "" && strings.HasSuffix(definition, rest) && !strings.HasSuffix(old, rest) {
			to = lineEnd
		}
		// A definition that brings a comment replaces the old one, rather than stacking on it.
		if from == lineStart && startsComment(bare) && !startsComment(old) {
			from = lines.start(lines.commentStart(int(symbol.Start.Line), 1))
		}
	}
	w := d.rewriter()
	w.replace(from, to, definition)
	return w.finish()
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// fitIndentation adds a margin to all lines but the first if the definition, unlike the old one, needs it.
func fitIndentation(definition, old, margin string) string {
	if !lacksMargin(definition, len(margin)) || lacksMargin(old, len(margin)) {
		return definition
	}
	lines := splitLines(definition)
	for i, line := range lines[1:] {
		if strings.TrimSpace(line) != "" {
			lines[i+1] = margin + line
		}
	}
	return strings.Join(lines, "")
}

// lacksMargin is true if a line after the first lies left of the margin, or a block that a colon opens lies on it.
func lacksMargin(definition string, margin int) bool {
	previous := ""
	for line := range strings.Lines(definition) {
		text := strings.TrimSpace(line)
		if text == "" {
			continue
		}
		if depth := len(indentation(line)); previous != "" && (depth < margin || depth == margin && strings.HasSuffix(previous, ":")) {
			return true
		}
		previous = text
	}
	return false
}
