// Package render turns query results into the compact text that MCP replies and the command line share.
package render

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"codetree/internal/base/textfile"
)

// footerRoom is kept free of a budget for the line that says what was left out.
const footerRoom = 120

// leastItemBytes is what one item may take under the smallest budget: enough for a real id or signature.
const leastItemBytes = 300

// style is an ANSI colour code.
type style string

const (
	stylePath    style = "35"
	styleNumber  style = "32"
	styleName    style = "1"
	styleComment style = "2"
)

// Writer builds one reply. The zero value writes an MCP reply without a cap.
type Writer struct {
	// Budget caps lists at about this many bytes if it is positive.
	Budget int
	// Shell is set for the command line, where hints name flags and control characters are escaped.
	Shell bool
	Color bool

	buf []byte
}

// String gives the reply.
func (w *Writer) String() string { return string(w.buf) }

// Printf appends formatted text. Text from a repository must be escaped first, as by OneLine.
func (w *Writer) Printf(format string, args ...any) { w.buf = fmt.Appendf(w.buf, format, args...) }

// Write makes a Writer an io.Writer. It never fails.
func (w *Writer) Write(data []byte) (int, error) {
	w.buf = append(w.buf, data...)
	return len(data), nil
}

// Print appends strings.
func (w *Writer) Print(parts ...string) {
	for _, part := range parts {
		w.buf = append(w.buf, part...)
	}
}

// note appends a line of codetree's own remarks, in brackets so that it cannot be taken for code.
func (w *Writer) note(format string, args ...any) {
	w.Print(w.styled(styleComment, "["+w.clip(OneLine(fmt.Sprintf(format, args...)))+"]"), "\n")
}

// itemRoom is what one name, signature, remark or list within a line may take, so that none bursts the budget.
func (w *Writer) itemRoom() int {
	if w.Budget <= 0 {
		return math.MaxInt
	}
	return max(leastItemBytes, w.Budget/10)
}

// clip cuts one item to the room for it, and marks the cut.
func (w *Writer) clip(item string) string { return textfile.Shorten(item, w.itemRoom()) }

// some joins the first count items of a list of total, or as many as there is room for, and counts the rest.
func (w *Writer) some(count, total int, item func(i int) string) string {
	var items []string
	for size := 0; len(items) < count; {
		next := item(len(items))
		size += len(next)
		if size > w.itemRoom() && len(items) > 0 {
			break
		}
		items = append(items, next)
	}
	if total > len(items) {
		items = append(items, fmt.Sprintf("and %d more", total-len(items)))
	}
	return strings.Join(items, ", ")
}

// either picks the wording for an MCP reply or for the command line.
func (w *Writer) either(mcp, shell string) string {
	if w.Shell {
		return shell
	}
	return mcp
}

// styled colours text on a terminal.
func (w *Writer) styled(s style, text string) string {
	if !w.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// name shows a path or an id, quoted if it has a character that could forge a line of the reply.
func (w *Writer) name(name string) string {
	if strings.ContainsFunc(name, isControl) || strings.ContainsRune(name, '\t') || !utf8.ValidString(name) {
		name = strconv.Quote(name)
	}
	return w.styled(stylePath, w.clip(name))
}

// code shows a name, a signature or a line of a file as one item of a reply.
func (w *Writer) code(item string) string { return w.clip(w.source(item)) }

// source shows a line of a file whole. An agent gets it exactly, to edit by; a terminal gets no control characters.
func (w *Writer) source(line string) string {
	if w.Shell || strings.ContainsAny(line, "\n\r") {
		return OneLine(line)
	}
	return line
}

// OneLine escapes line breaks and other control characters, but not tabs.
func OneLine(text string) string {
	if !strings.ContainsFunc(text, isControl) && utf8.ValidString(text) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if isControl(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func isControl(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
}

// fitting calls item for each number below count until the budget is spent, and says how many
// it kept. The first is always kept, so that following a cursor makes progress.
func (w *Writer) fitting(count int, item func(i int)) int {
	for i := range count {
		before := len(w.buf)
		item(i)
		if w.Budget > 0 && len(w.buf) > w.Budget-footerRoom && i > 0 && before > 0 {
			// An item may have carried on the line before it.
			w.buf = append(w.buf[:before-1], '\n')
			return i
		}
	}
	return count
}

// page writes the count items that start at offset in a list of total, and then how to get the rest.
func (w *Writer) page(offset, count, total int, item func(i int)) {
	next := max(offset, 0) + w.fitting(count, item)
	switch {
	case next < total:
		w.note("%d more of %d; %s%d", total-next, total, w.either("next_cursor=", "--offset "), next)
	case count == 0 && total > 0:
		w.note("past the end: the list has %d items", total)
	}
}

// Count gives "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// lineRange gives "7" or "7-12".
func lineRange(first, last int) string {
	if last <= first {
		return strconv.Itoa(first)
	}
	return strconv.Itoa(first) + "-" + strconv.Itoa(last)
}

// JSON writes a value on one line, leaving markup as it is.
func (w *Writer) JSON(value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
