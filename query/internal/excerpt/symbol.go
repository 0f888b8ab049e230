package excerpt

import (
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query/internal/view"
)

// maxHeaderLines bounds what a container shows before its first member.
const maxHeaderLines = 60

// Around gives a symbol's lines, and some more on each side.
func Around(s *facts.Symbol, context int) diffing.Span {
	return diffing.Span{First: max(1, int(s.Start.Line)-context), Last: int(s.End.Line) + context}
}

// Abridge gives the members that a read of a container only lists, and the last line that it shows before them.
// It gives none for a symbol that is better shown whole.
func Abridge(d view.Definition, text *textfile.Text) (hidden []view.Definition, lastLine int) {
	if !d.Facts().Kind.IsContainer() {
		return nil, 0
	}
	isMember := func(s *facts.Symbol) bool { return int(s.Parent) == d.Index }
	// Fields are best read as they are written, so only those that the header does not reach are listed.
	members := view.Select(d.Path, d.Outline, func(s *facts.Symbol) bool { return isMember(s) && !facts.IsDetail(s) })
	hidden = hiddenMembers(d, members)
	if len(hidden) == 0 {
		return nil, 0
	}
	lastLine = headerEnd(text, d.Facts(), hidden[0].Facts())
	return view.Select(d.Path, d.Outline, func(s *facts.Symbol) bool {
		return isMember(s) && (!facts.IsDetail(s) || int(s.End.Line) > lastLine)
	}), lastLine
}

// hiddenMembers is nil for a container whose members take a line each,
// since its text is then no longer than their list.
func hiddenMembers(container view.Definition, members []view.Definition) []view.Definition {
	for _, member := range members {
		if m := member.Facts(); m.End.Line > m.Start.Line && m.Start.Line > container.Facts().NameLine {
			return members
		}
	}
	if c := container.Facts(); c.End.Line-c.Start.Line > maxHeaderLines {
		return members
	}
	return nil
}

// headerEnd is the last line before the first member, its comment and the blank lines above that.
func headerEnd(text *textfile.Text, container, firstMember *facts.Symbol) int {
	last := min(int(firstMember.Start.Line)-1, int(container.NameLine)+maxHeaderLines)
	for ; last > int(container.NameLine); last-- {
		line := strings.TrimSpace(string(text.Line(last)))
		startsWith := func(marker string) bool { return strings.HasPrefix(line, marker) }
		isComment := slices.ContainsFunc([]string{"//", "/*", "*", "# "}, startsWith)
		if line != "" && !isComment {
			break
		}
	}
	return max(last, int(container.NameLine))
}

// WithoutNeighbours cuts a one-line symbol out of a long line that it shares, as in minified code.
// It gives nil for any other symbol.
func WithoutNeighbours(text *textfile.Text, symbol *facts.Symbol) []byte {
	const sharedBytes = 200
	line, size := text.Line(int(symbol.Start.Line)), int(symbol.End.Column-symbol.Start.Column)
	isInLine := symbol.Start.Line == symbol.End.Line && size > 0 && int(symbol.End.Column) <= len(line)
	if !isInLine || len(line)-size <= sharedBytes {
		return nil
	}
	return line[symbol.Start.Column:symbol.End.Column]
}
