package query

import (
	"bytes"
	"path/filepath"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/query/internal/mask"
)

// shownText is a file's text as a reply may show it.
type shownText struct {
	path string
	// masked is original with the secrets of a settings file hidden.
	original, masked *textfile.Text
}

// showText hides secrets, unless the request's file pattern is the file's very name.
func showText(path string, text *textfile.Text, filePattern string) shownText {
	if isNamedBy(path, filePattern) {
		return shownText{path, text, text}
	}
	return shownText{path, text, mask.Text(path, text)}
}

// isNamedBy reports whether a file pattern is a file's very name.
func isNamedBy(path, filePattern string) bool {
	given := strings.TrimPrefix(filepath.ToSlash(filePattern), "./")
	return strings.HasSuffix("/"+path, "/"+given) || filepath.IsAbs(filePattern) && strings.HasSuffix(given, "/"+path)
}

func (t shownText) line(n int) (line []byte, masked bool) { return t.masked.Line(n), t.hides(n, n) }

// hides reports whether anything is hidden in some lines.
func (t shownText) hides(first, last int) bool {
	return t.masked != t.original && !bytes.Equal(t.masked.Lines(first, last), t.original.Lines(first, last))
}
