package excerpt

import (
	"bytes"
	"unicode/utf8"
)

// Snippet gives about width characters of a line around the byte at focus, without the indentation.
// An ellipsis marks each cut.
func Snippet(line []byte, focus, width int) string {
	trimmed := bytes.TrimLeft(line, " \t")
	focus = min(max(0, focus-(len(line)-len(trimmed))), len(trimmed))
	line = bytes.TrimRight(trimmed, " \t")
	if len(line) <= width || len(line) <= utf8.UTFMax*width && utf8.RuneCount(line) <= width {
		return string(line)
	}
	start, end := min(focus, len(line)), min(focus, len(line))
	for taken := 0; taken < width; taken++ {
		if start > 0 && (taken < width/3 || end == len(line)) {
			_, size := utf8.DecodeLastRune(line[:start])
			start -= size
		} else {
			_, size := utf8.DecodeRune(line[end:])
			end += size
		}
	}
	cut := string(line[start:end])
	if start > 0 {
		cut = "…" + cut
	}
	if end < len(line) {
		cut += "…"
	}
	return cut
}
