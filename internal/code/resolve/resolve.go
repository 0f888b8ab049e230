// Package resolve works out which definition each reference means. It evaluates the small
// expressions in stored facts, lazily and a name at a time, so a question loads only the files that
// mention its name and those that define the types on the way.
package resolve

import (
	"cmp"
	"iter"

	"codetree/internal/code/facts"
)

// Source is one unchanging view of a project. Lists of paths are sorted.
type Source interface {
	Has(path string) bool
	// Under gives the paths that start with prefix.
	Under(prefix string) iter.Seq[string]
	// Defining, Linking and Mentioning may give files that do not, but must not miss one.
	Defining(name string) []string
	// Linking is Defining for the symbols that are facts.Symbol.Linkable.
	Linking(name string) []string
	Mentioning(name string) []string
	Outline(path string) (*facts.Outline, error)
	Uses(path string) (*facts.Uses, error)
	Text(path string) ([]byte, error)
}

// Symbol is a definition: an index into the outline of the file at Path.
type Symbol struct {
	Path  string
	Index int
}

// Site is a place in the source.
type Site struct {
	Path string
	Line int
	// From indexes the innermost symbol around the site, or is -1.
	From int
	Role facts.Role
	// Resolved is false where the site may mean something else.
	Resolved bool
}

// Edge is a reference and what it means.
type Edge struct {
	Site
	To Symbol
}

func compareSites(a, b Site) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}
