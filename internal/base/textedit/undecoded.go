package textedit

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"codetree/internal/base/align"
)

// unknownChar is what a reader sees for bytes that do not decode, such as Latin-1's é and ü alike.
const unknownChar = "\uFFFD"

// undecoded holds the bytes behind each U+FFFD of some text.
type undecoded struct {
	inOrder [][]byte
	// byWord is nil for a word that stands for different bytes in different places.
	byWord map[string][][]byte
	// alike is set when all stand for the same bytes.
	alike bool
}

// undecodedAhead looks at the next n bytes of text.
func (c cursor) undecodedAhead(n int) *undecoded {
	u := &undecoded{byWord: map[string][][]byte{}}
	text := c.Text[c.textAt : c.textAt+n]
	for piece := range strings.SplitAfterSeq(text, unknownChar) {
		if before, found := strings.CutSuffix(piece, unknownChar); found {
			c.take(len(before))
			u.inOrder = append(u.inOrder, c.take(len(unknownChar)))
		}
	}
	u.alike = !slices.ContainsFunc(u.inOrder, func(raw []byte) bool { return !bytes.Equal(raw, u.inOrder[0]) })
	rest := u.inOrder
	for word, count := range unknownWords(text) {
		if earlier, seen := u.byWord[word]; !seen {
			u.byWord[word] = rest[:count]
		} else if !slices.EqualFunc(earlier, rest[:count], bytes.Equal) {
			u.byWord[word] = nil
		}
		rest = rest[count:]
	}
	return u
}

// unknownWords visits the words that hold U+FFFD, and says how many each holds.
func unknownWords(text string) iter.Seq2[string, int] {
	endsWord := func(r rune) bool { return r != unicode.ReplacementChar && !unicode.IsLetter(r) }
	return func(yield func(string, int) bool) {
		for word := range strings.FieldsFuncSeq(text, endsWord) {
			if count := strings.Count(word, unknownChar); count > 0 && !yield(word, count) {
				return
			}
		}
	}
}

// traceUndecoded gives the bytes for each U+FFFD in after, which replaces before, the text just ahead.
// A word is known by having one spelling there or in the file, or else by lying in the unchanged start or end.
func (w *rewriter) traceUndecoded(before, after string) (bytesOf [][]byte) {
	if !strings.Contains(after, unknownChar) {
		return nil
	}
	if w.inFile == nil {
		w.inFile = w.Document.cursor().undecodedAhead(len(w.Text))
	}
	if len(w.inFile.inOrder) == 0 {
		return nil
	}
	here := w.undecodedAhead(len(before))
	total := strings.Count(after, unknownChar)
	inStart, inEnd := unknownInSharedEnds(before, after)
	for word, count := range unknownWords(after) {
		first, left := len(bytesOf), total-len(bytesOf)
		switch {
		case here.byWord[word] != nil:
			bytesOf = append(bytesOf, here.byWord[word]...)
		case w.inFile.byWord[word] != nil:
			bytesOf = append(bytesOf, w.inFile.byWord[word]...)
		case first+count <= inStart:
			bytesOf = append(bytesOf, here.inOrder[first:][:count]...)
		case left <= inEnd:
			bytesOf = append(bytesOf, here.inOrder[len(here.inOrder)-left:][:count]...)
		case w.inFile.alike:
			bytesOf = append(bytesOf, slices.Repeat(w.inFile.inOrder[:1], count)...)
		default:
			w.doubtAbout(word)
			return nil
		}
	}
	return bytesOf
}

// unknownInSharedEnds counts the U+FFFD in the start and in the end that two texts share. Where
// the two overlap, a character could belong to either, and counts for neither.
func unknownInSharedEnds(before, after string) (inStart, inEnd int) {
	shorter, start, end := min(len(before), len(after)), 0, 0
	for start < shorter && before[start] == after[start] {
		start++
	}
	for end < shorter && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	start, end = min(start, shorter-end), min(end, shorter-start)
	return strings.Count(after[:start], unknownChar), strings.Count(after[len(after)-end:], unknownChar)
}

// checkLookalikes doubts the removal of a line that reads like a kept one but has other bytes,
// since the caller may have meant to remove that one.
func (w *rewriter) checkLookalikes(lines []string, changes []align.Change) {
	if len(lines) < 2 || !slices.ContainsFunc(lines, func(l string) bool { return strings.Contains(l, unknownChar) }) {
		return
	}
	removed := make([]bool, len(lines))
	for _, c := range changes {
		for i := c.From; i < c.To; i++ {
			removed[i] = true
		}
	}
	type lookalikes struct {
		raw                    []byte
		differ, kept, takenOut bool
	}
	groups, ahead := map[string]*lookalikes{}, w.cursor
	for i, line := range lines {
		text := strings.TrimSuffix(line, "\n")
		raw := ahead.take(len(text))
		ahead.take(len(line) - len(text))
		if groups[text] == nil {
			groups[text] = &lookalikes{raw: raw}
		}
		g := groups[text]
		g.differ = g.differ || !bytes.Equal(g.raw, raw)
		g.kept, g.takenOut = g.kept || !removed[i], g.takenOut || removed[i]
		if g.differ && g.kept && g.takenOut {
			w.doubtAbout(strings.TrimSpace(text))
		}
	}
}

func (w *rewriter) doubtAbout(text string) {
	if w.doubt == nil {
		w.doubt = fmt.Errorf("the file has bytes that are not UTF-8, and U+FFFD in %.80q could stand for several of "+
			"them: leave that text out of the edit, or convert the file with iconv", text)
	}
}
