package lang

import (
	"sort"
	"strings"

	"codetree/internal/base/textfile"
)

const (
	maxSignatureBytes = 400
	maxDocBytes       = 2000
	ellipsis          = "…"
)

// firstCommentFrom indexes the first comment that starts at or after offset.
func (x *extractor) firstCommentFrom(offset int) int {
	return sort.Search(len(x.comments), func(i int) bool { return x.comments[i].Start() >= offset })
}

// signature is a span of the source on one line, without comments or what introduces a body.
func (x *extractor) signature(start, end int) string {
	var buffer [maxSignatureBytes + 2]byte
	out := buffer[:0]
	comment := x.firstCommentFrom(start)
	gap, lineBreak := false, false
	for i := start; i < end && len(out) <= maxSignatureBytes; i++ {
		b := x.source[i]
		switch {
		case comment < len(x.comments) && x.comments[comment].Start() == i:
			i, gap = max(i, x.comments[comment].End()-1), true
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

// commentAbove is the text of the comments that end on the line before offset, or just before it.
func (x *extractor) commentAbove(offset int) string {
	end := x.firstCommentFrom(offset)
	first := end
	for ; first > 0; first-- {
		comment := x.comments[first-1]
		text := strings.TrimRight(comment.Text(), "\n")
		gap := x.source[min(comment.Start()+len(text), offset):offset]
		lineStart := x.lineStarts[x.line(comment.Start())-1]
		if !isBlank(gap) || strings.Count(gap, "\n") > 1 || !isBlank(x.source[lineStart:comment.Start()]) ||
			strings.HasPrefix(text, "#!") || strings.HasPrefix(text, "//!") {
			break
		}
		offset = comment.Start()
	}
	if first == end {
		return ""
	}
	return cleanDoc(x.source[offset:x.comments[end-1].End()], withoutMarkers)
}

func isBlank(text string) bool { return strings.TrimLeft(text, " \t\n") == "" }

// cleanDoc applies trim to each line of a comment or a docstring.
func cleanDoc(text string, trim func(line string) string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if out.Len() > maxDocBytes {
			break
		}
		out.WriteString(trim(line))
		out.WriteByte('\n')
	}
	return textfile.Shorten(strings.TrimSpace(out.String()), maxDocBytes)
}

func withoutMarkers(line string) string {
	line = strings.TrimSpace(line)
	if inner, closed := strings.CutSuffix(line, "*/"); closed {
		line = strings.TrimRight(inner, "*")
	}
	switch {
	case line == "/" || line == "]]" || line == "--]]" || line == "=begin" || line == "=end":
		return ""
	case strings.HasPrefix(line, "//"):
		line = strings.TrimLeft(line, "/")
	case strings.HasPrefix(line, "/*"):
		line = strings.TrimLeft(line[1:], "*!")
	case strings.HasPrefix(line, "--"):
		line = strings.TrimPrefix(strings.TrimLeft(line, "-"), "[[")
	case strings.HasPrefix(line, "#"):
		line = strings.TrimLeft(line, "#")
	default:
		line = strings.TrimPrefix(line, "*")
	}
	return strings.TrimSpace(line)
}
