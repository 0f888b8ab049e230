package excerpt

import (
	"bytes"
	"path/filepath"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/query/internal/mask"
)

// Shown is a file's text as a reply may show it.
type Shown struct {
	Path string
	// Masked is Original with the secrets of a settings file hidden.
	Original, Masked *textfile.Text
}

// Show hides secrets, unless the request's file pattern is the file's very name.
func Show(path string, text *textfile.Text, filePattern string) Shown {
	if IsNamedBy(path, filePattern) {
		return Shown{path, text, text}
	}
	return Shown{path, text, mask.Text(path, text)}
}

// IsNamedBy reports whether a file pattern is a file's very name.
func IsNamedBy(path, filePattern string) bool {
	given := strings.TrimPrefix(filepath.ToSlash(filePattern), "./")
	isItsAbsolutePath := filepath.IsAbs(filePattern) && strings.HasSuffix(given, "/"+path)
	return isItsAbsolutePath || strings.HasSuffix("/"+path, "/"+given)
}

// Line gives a line without its end, and says whether anything in it is hidden.
func (t Shown) Line(n int) (line []byte, masked bool) { return t.Masked.Line(n), t.Hides(n, n) }

// Hides reports whether anything is hidden in some lines.
func (t Shown) Hides(first, last int) bool {
	return t.Masked != t.Original && !bytes.Equal(t.Masked.Lines(first, last), t.Original.Lines(first, last))
}
