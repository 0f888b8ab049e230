package diffing

import (
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
)

// lineTable finds lines and positions in decoded text whose lines end in LF.
type lineTable struct {
	text  string
	index *textfile.Text
}

func indexLines(text string) lineTable {
	return lineTable{text, &textfile.Text{Bytes: []byte(text)}}
}

func (t lineTable) start(line int) int { return t.index.Offset(line) }

// end is the offset of a line's LF.
func (t lineTable) end(line int) int {
	return t.start(line) + len(strings.TrimSuffix(t.text[t.start(line):t.start(line+1)], "\n"))
}

func (t lineTable) offset(p facts.Position) int {
	return min(t.start(int(p.Line))+int(p.Column), t.end(int(p.Line)))
}

func (t lineTable) trimmed(line int) string {
	return strings.TrimSpace(t.text[t.start(line):t.end(line)])
}

// commentStart is the first line of the comment right above a line, looking no higher than top.
// Without a comment it is that line itself.
func (t lineTable) commentStart(line, top int) int {
	for line > top {
		above := line - 1
		if text := t.trimmed(above); strings.HasSuffix(text, "*/") && !startsComment(text) {
			for above > top && !strings.Contains(t.trimmed(above), "/*") {
				above--
			}
		}
		if !startsComment(t.trimmed(above)) {
			break
		}
		line = above
	}
	return line
}

// startsComment knows the markers of all the languages. A hash needs a space after it, unlike
// directives, attributes and private names.
func startsComment(text string) bool {
	for _, marker := range [...]string{"//", "/*", "--", "# ", "#\n"} {
		if strings.HasPrefix(text, marker) {
			return true
		}
	}
	return text == "#"
}
