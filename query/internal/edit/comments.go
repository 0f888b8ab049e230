package edit

import (
	"slices"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/code/directive"
)

// comment is one that has its lines to itself.
type comment struct {
	// lines includes the indentation and the last line end.
	lines extent
	text  string
	scope directive.Scope
}

// commentsAbove lists, from the top, the comments right above a definition that starts its line.
func (s *Source) commentsAbove(offset int) []comment {
	if !s.startsLine(offset) {
		return nil
	}
	var found []comment
	all, below := s.parsed().comments, s.LineStart(offset)
	for i := firstFrom(all, below) - 1; i >= 0; i-- {
		if s.LineEnd(all[i].to)+1 != below || !s.startsLine(all[i].from) || !s.endsLine(all[i].to) {
			break
		}
		text := s.text(all[i])
		found = append(found, comment{extent{s.LineStart(all[i].from), below}, text, directive.Of(text)})
		below = s.LineStart(all[i].from)
	}
	slices.Reverse(found)
	// A licence is often many comments, of which only one says so.
	if len(found) > 0 && found[0].lines.from == 0 && slices.ContainsFunc(found, isLicence) {
		for i := range found {
			if found[i].scope == directive.None {
				found[i].scope = directive.Wider
			}
			if strings.HasPrefix(found[i].text, "/*") && isLicence(found[i]) {
				break
			}
		}
	}
	return found
}

func isLicence(c comment) bool { return strings.Contains(strings.ToLower(c.text), "copyright") }

func (s *Source) startsLine(offset int) bool { return isBlank(s.Text[s.LineStart(offset):offset]) }

func (s *Source) endsLine(offset int) bool { return isBlank(s.Text[offset:s.LineEnd(offset)]) }

// margin is the indentation of the line that holds an offset.
func (s *Source) margin(offset int) string { return textedit.Indentation(s.Text[s.LineStart(offset):]) }

// pastRemark moves an offset past a comment that follows it on its line.
func (s *Source) pastRemark(offset int) int {
	for _, c := range within(s.parsed().comments, extent{offset, s.LineEnd(offset)}) {
		if isBlank(s.Text[offset:c.from]) && directive.Of(s.text(c)) != directive.Wider {
			offset = c.to
		}
	}
	return offset
}

// replaceComments puts the comments that a new definition starts with in the place of the old doc comment.
// Directives stay, and those about the definition stay next to it. One that is given again is not doubled.
func (s *Source) replaceComments(offset int, given []comment, lines string) (spans []textedit.Span) {
	bringsDoc := slices.ContainsFunc(given, func(c comment) bool { return c.scope == directive.None })
	at := s.LineStart(offset)
	for _, old := range slices.Backward(s.commentsAbove(offset)) {
		repeated := slices.ContainsFunc(given, func(c comment) bool { return c.text == old.text })
		goes := repeated || bringsDoc && old.scope == directive.None
		if goes {
			spans = append(spans, old.lines.replaced(""))
		}
		if old.lines.to == at && (goes || bringsDoc && old.scope == directive.Next) {
			at = old.lines.from
		}
	}
	return append(spans, extent{at, at}.replaced(lines))
}
