package kit

import (
	"fmt"
	"hash/crc32"
	"sort"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
)

const (
	maxSignatureBytes = 400
	// maxNameBytes bounds an identifier, an owner, a package's name and an import.
	maxNameBytes = 512
)

// boundName cuts a name of absurd length. The digest keeps names apart that differ only after the cut.
func boundName(name string) string {
	if len(name) <= maxNameBytes {
		return name
	}
	const keptBytes = 100
	return fmt.Sprintf("%s%08x", textfile.Shorten(name, keptBytes), crc32.ChecksumIEEE([]byte(name)))
}

// Doc is a symbol's documentation.
type Doc struct {
	Text string
	// start and end are the offsets of the comment. Both are 0 for a docstring.
	start, end int
}

// FirstCommentFrom indexes the first comment that starts at or after offset.
func (x *Extractor) FirstCommentFrom(offset int) int {
	return sort.Search(len(x.Comments), func(i int) bool { return x.Comments[i].Start() >= offset })
}

// Signature is a span of the source on one line, without comments or what introduces a body.
func (x *Extractor) Signature(start, end int) string {
	var buffer [maxSignatureBytes + 2]byte
	out := buffer[:0]
	comment := x.FirstCommentFrom(start)
	gap, lineBreak := false, false
	for i := start; i < end && len(out) <= maxSignatureBytes; i++ {
		b := x.Source[i]
		switch {
		case comment < len(x.Comments) && x.Comments[comment].Start() == i:
			i, gap = max(i, x.Comments[comment].End()-1), true
			comment++
		case b == ' ' || b == '\t' || b == '\n' || b == '\r':
			gap, lineBreak = true, lineBreak || b == '\n'
		default:
			if gap && len(out) > 0 {
				out = appendGap(out, b, lineBreak)
			}
			out, gap, lineBreak = append(out, b), false, false
		}
	}
	return textfile.Shorten(strings.TrimRight(strings.TrimSuffix(string(out), "=>"), " {:;="), maxSignatureBytes)
}

// appendGap adds the space before next, except where a line was broken just inside brackets.
func appendGap(out []byte, next byte, lineBreak bool) []byte {
	last := out[len(out)-1]
	switch {
	case lineBreak && strings.IndexByte(")]>", next) >= 0 && last == ',':
		return out[:len(out)-1]
	case lineBreak && (strings.IndexByte(")]>", next) >= 0 || strings.IndexByte("([<", last) >= 0):
		return out
	}
	return append(out, ' ')
}

// CommentAbove is the text of the comments that end on the line before offset, or just before it.
func (x *Extractor) CommentAbove(offset int) Doc {
	end := x.FirstCommentFrom(offset)
	first := end
	for ; first > 0; first-- {
		comment := x.Comments[first-1]
		text := strings.TrimRight(comment.Text(), "\n")
		gap := x.Source[min(comment.Start()+len(text), offset):offset]
		lineStart := x.LineStarts[x.Line(comment.Start())-1]
		if !IsBlank(gap) || strings.Count(gap, "\n") > 1 || !IsBlank(x.Source[lineStart:comment.Start()]) ||
			strings.HasPrefix(text, "#!") || strings.HasPrefix(text, "//!") {
			break
		}
		offset = comment.Start()
	}
	if first == end {
		return Doc{}
	}
	comment := strings.TrimRight(x.Source[offset:x.Comments[end-1].End()], "\n")
	return Doc{facts.CleanDoc(comment, facts.WithoutMarkers, facts.MaxDocBytes), offset, offset + len(comment)}
}

// IsBlank reports whether a text is only white space.
func IsBlank(text string) bool { return strings.TrimLeft(text, " \t\n") == "" }
