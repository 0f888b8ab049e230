package render

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/query"
)

// lister writes a list of lines under their files, and leaves out what the line before has said. The command line
// keeps whole paths and names, since a terminal makes links of them.
type lister struct {
	*Writer
	// These are of the line before.
	path, symbol, owner, text string
	// written is the last line of the file that was written as context.
	written int
	// indent is what the lines of the current block of context share.
	indent string
}

// elided stands for a folder, an owner or the start of a signature that is the same as in the line before.
const elided = "…"

// enter gives a file's heading, or nothing if the line before was in that file.
func (l *lister) enter(file string) string {
	// A shorter folder takes about as many bytes as the mark.
	const shortestFolder = 8
	if file == l.path {
		return ""
	}
	folder, name := path.Split(file)
	before, _ := path.Split(l.path)
	l.path, l.symbol, l.text, l.written = file, "", "", 0
	if folder == before && len(folder) >= shortestFolder && !l.Shell {
		return l.name(elided + "/" + name)
	}
	return l.name(file)
}

func (l *lister) heading(file string) {
	if heading := l.enter(file); heading != "" {
		l.Print(heading, "\n")
	}
}

// label names a symbol by its own name and its owner's, which is enough to ask for it.
func (l *lister) label(qualified string) string {
	l.symbol = qualified
	if l.Shell {
		return l.code(qualified)
	}
	owner, name := cutOwner(qualified)
	before := l.owner
	l.owner = owner
	switch _, ownersName := cutOwner(owner); {
	case owner == "" || ownersName == name:
		return l.code(name)
	case owner == before && len(ownersName) > len(elided):
		return l.code(elided + name)
	default:
		return l.code(ownersName + facts.Separator + name)
	}
}

func cutOwner(qualified string) (owner, name string) {
	if at := strings.LastIndex(qualified, facts.Separator); at >= 0 {
		return qualified[:at], qualified[at+len(facts.Separator):]
	}
	return "", qualified
}

// place starts a line with its number, and with the symbol around it unless that is the same as before.
func (l *lister) place(line int, symbol string) {
	number := l.styled(styleNumber, strconv.Itoa(line))
	switch symbol {
	case "":
		l.symbol = ""
		l.Print(number)
	case l.symbol:
		l.Print(" ", number)
	default:
		l.Print(number, l.either(" ", " in "), l.label(symbol))
	}
}

// line ends a line with its text, and with the rest of a call that goes on below it.
func (l *lister) line(text, continued string) {
	const repeat = "(same)"
	isRepeat := text+continued == l.text && len(l.text) > 2*len(repeat) && !l.Shell
	l.text = text + continued
	if isRepeat {
		l.Print(": ", repeat, "\n")
		return
	}
	l.Print(": ", l.code(text))
	for next := range strings.SplitSeq(continued, "\n") {
		switch {
		case next == "":
			continue
		case strings.Contains(text, "//") || strings.Contains(text, "#"):
			// What follows must not be taken for part of a comment.
			l.Print("\n  ")
		case !strings.HasSuffix(text, "(") && !strings.HasPrefix(next, ")"):
			l.Print(" ")
		}
		l.Print(l.code(next))
		text = next
	}
	l.Print("\n")
}

// hit is a line that is listed with the lines around it.
type hit struct {
	path, symbol, text string
	line               int
	context            *query.PassagePart
}

// inContext writes hit number i as grep would: a colon after its number, and a hyphen after those of its neighbours.
// Lines that run together are one block, which has a heading and loses the indentation that they all share.
func (l *lister) inContext(hits []hit, i int) {
	h := hits[i]
	heading := l.enter(h.path)
	if l.written == 0 || h.context.LineStart > l.written+1 {
		l.indent = sharedIndent(hits[i:])
		if h.symbol != "" && h.symbol != l.symbol {
			heading = strings.TrimPrefix(heading+" in "+l.label(h.symbol), " ")
		}
		l.Print(cmp.Or(heading, "--"), "\n")
	}
	last := h.context.LineEnd
	if i+1 < len(hits) && hits[i+1].path == h.path && hits[i+1].line > h.line {
		last = min(last, hits[i+1].line-1)
	}
	for n, line := range strings.Split(h.context.Content, "\n") {
		number := h.context.LineStart + n
		if number <= l.written || number > last || strings.TrimSpace(line) == "" {
			continue
		}
		mark := "-"
		if number == h.line {
			// The hit's own text is cut around its match.
			mark, line = ":", indentOf(line)+strings.TrimLeft(h.text, " \t")
		}
		l.Print(l.styled(styleNumber, strconv.Itoa(number)), mark, l.code(strings.TrimPrefix(line, l.indent)), "\n")
	}
	l.written = max(l.written, last)
}

// sharedIndent gives the shortest indentation in the block that starts with the first hit.
func sharedIndent(hits []hit) (shortest string) {
	seen := false
	for i, h := range hits {
		if i > 0 && (h.path != hits[0].path || h.context.LineStart > hits[i-1].context.LineEnd+1) {
			break
		}
		for line := range strings.Lines(h.context.Content) {
			if strings.TrimSpace(line) != "" && (!seen || len(indentOf(line)) < len(shortest)) {
				shortest, seen = indentOf(line), true
			}
		}
	}
	return shortest
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
