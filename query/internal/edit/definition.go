package edit

import (
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/directive"
)

// definition is a caller's new code, indented for its place.
type definition struct {
	// commentLines are the whole lines of comments that it starts with, and code is the rest.
	commentLines, code string
	comments           []comment
}

// understand finds the strings and comments of new code by parsing it where it is to stand,
// since a method or a here-document may not parse alone.
func (s *Source) understand(place extent, text string) (*tokens, textedit.Code, extent) {
	draft := s.Text[:place.from] + text + s.Text[place.to:]
	t, part := tokenize(s.dialect, draft), extent{place.from, place.from + len(text)}
	return t, t.lines(draft, part), part
}

// fit prepares text to replace what is at place. Text from the left edge gets the margin, outside its strings.
func (s *Source) fit(place extent, text string) definition {
	if !strings.Contains(text, "\n") {
		return definition{code: text}
	}
	t, code, part := s.understand(place, text)
	margin := s.margin(place.from)
	fitted := text
	if textedit.Indentation(text) == "" && code.LacksMargin(margin) && !s.isOwnLayout(place, text, margin) {
		fitted = code.Indent(margin)
	}
	comments := leadingComments(t, text, part)
	if len(comments) == 0 || !s.startsLine(place.from) {
		return definition{code: fitted}
	}
	lines := strings.SplitAfterN(fitted, "\n", 1+strings.Count(text[:comments[len(comments)-1].lines.to], "\n"))
	d := definition{code: lines[len(lines)-1], comments: comments}
	d.commentLines = strings.TrimSuffix(fitted, d.code)
	if textedit.Indentation(text) == "" {
		d.commentLines = margin + d.commentLines
	}
	return d
}

// isOwnLayout is true if the old definition also has lines left of its margin, such as labels or
// conditionals, and the new one ends as deep as it did: then it only lacks its first line's indentation.
func (s *Source) isOwnLayout(place extent, text, margin string) bool {
	if !s.parsed().lines(s.Text, place).LacksMargin(margin) {
		return false
	}
	return textedit.Indentation(text[strings.LastIndexByte(text, '\n')+1:]) == s.margin(place.to)
}

// leadingComments lists the comments that fill the first lines of text, which t has at part.
func leadingComments(t *tokens, text string, part extent) (found []comment) {
	start := 0
	for _, c := range within(t.comments, part) {
		from, to := c.from-part.from, min(c.to-part.from, len(text))
		rest, _, hasMore := strings.Cut(text[to:], "\n")
		if !isBlank(text[start:from]) || !isBlank(rest) || !hasMore {
			break
		}
		lines := extent{start, to + len(rest) + 1}
		found, start = append(found, comment{lines, text[from:to], directive.Of(text[from:to])}), lines.to
	}
	return found
}
