package facts

import (
	"strings"

	"codetree/internal/base/textfile"
)

// MaxDocBytes is how much of a doc comment a Symbol holds.
const MaxDocBytes = 2000

// WholeDoc is a symbol's doc comment however long it is. text is the file that the symbol came from.
// A docstring stays cut, since the symbol's own source has all of it.
func WholeDoc(s *Symbol, text []byte) string {
	if s.DocStart.Line == 0 || !strings.HasSuffix(s.Doc, "…") {
		return s.Doc
	}
	var comment strings.Builder
	number := int32(0)
	for line := range strings.Lines(string(text)) {
		number++
		if number == s.DocEnd.Line {
			comment.WriteString(line[:min(len(line), int(s.DocEnd.Column))])
			break
		}
		if number >= s.DocStart.Line {
			comment.WriteString(line)
		}
	}
	return CleanDoc(comment.String(), WithoutMarkers, comment.Len())
}

// CleanDoc applies trim to each line of a comment or a docstring, and cuts the result at limit bytes.
func CleanDoc(text string, trim func(line string) string, limit int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line = trim(line)
		if line == "" && out.Len() == 0 {
			continue
		}
		out.WriteString(line)
		if line != "" && out.Len() > limit {
			break
		}
		out.WriteByte('\n')
	}
	return textfile.Shorten(strings.TrimSpace(out.String()), limit)
}

// WithoutMarkers is one line of a comment without what marks it as a comment.
func WithoutMarkers(line string) string {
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
