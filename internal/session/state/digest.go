package state

import (
	"fmt"
	"strings"
)

// Label is the note's key, with the symbol that it is about.
func (n *Note) Label() string {
	switch {
	case n.Symbol == "":
		return n.Key
	case n.Stale:
		return fmt.Sprintf("%s [%s; STALE: changed since]", n.Key, n.Symbol)
	}
	return fmt.Sprintf("%s [%s]", n.Key, n.Symbol)
}

// Digest gives notes a line each, in their order, within maxBytes. Long notes are shortened so that
// more of them fit, and the last line says what was left out.
func Digest(notes []Note, maxBytes int) string {
	const (
		footer       = "(%d shortened, %d left out; codetree_memory recall gives them whole)\n"
		shortestLine = 160
	)
	lines := make([]string, len(notes))
	for i, note := range notes {
		lines[i] = "- " + strings.Join(strings.Fields(note.Label()+": "+note.Content), " ") + "\n"
	}
	if whole := strings.Join(lines, ""); len(whole) <= maxBytes {
		return whole
	}
	room := maxBytes - len(fmt.Sprintf(footer, len(notes), len(notes)))
	if room < 0 {
		return ""
	}
	var out strings.Builder
	shown, shortened := 0, 0
	for _, line := range lines {
		left := room - out.Len()
		share := max(shortestLine, left/(len(lines)-shown))
		if min(len(line), share) > left {
			break
		}
		if len(line) > share {
			line = strings.ToValidUTF8(line[:share-len("…\n")], "") + "…\n"
			shortened++
		}
		out.WriteString(line)
		shown++
	}
	return out.String() + fmt.Sprintf(footer, shortened, len(notes)-shown)
}
