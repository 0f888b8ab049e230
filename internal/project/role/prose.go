package role

import (
	"path"
	"slices"
	"strings"
)

// proseNames are the usual names of documents that have no extension.
var proseNames = []string{"README", "CHANGELOG", "CHANGES", "NEWS", "HISTORY", "LICENSE", "COPYING", "AUTHORS", "TODO"}

// IsProse reports whether a file is written for people rather than programs, whatever folder it is in.
func IsProse(file string) bool {
	name := path.Base(file)
	if slices.Contains(proseNames, name) {
		return true
	}
	return isDocument(name, strings.ToLower(path.Ext(name)))
}
