// Package lang turns a file's text into facts: its symbols, imports and references.
package lang

import (
	"codetree/internal/code/facts"
	"codetree/internal/lang/all"
)

// Extract gives the facts of a file. It is safe for concurrent use, and neither changes nor keeps text.
// A file that could not be parsed has Outline.Unparsed set.
func Extract(d *facts.Dialect, text []byte) (outline *facts.Outline, uses *facts.Uses) {
	return all.Extract(d, text)
}
