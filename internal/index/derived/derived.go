// Package derived names every kind of value that is computed from a blob and kept in the store, and tells
// garbage collection how they hang together. It links no grammar, so hooks can use it.
package derived

import (
	"strings"

	"codetree/cas"
)

// A kind is one of these prefixes followed by a recipe or, for a vector, by a model's name.
const (
	outlinePrefix  = "outline/"
	usesPrefix     = "uses/"
	overrunPrefix  = "overrun/"
	embeddedPrefix = "embedded/"
	vectorPrefix   = "vector/"
)

// OutlineKind is the kind of a blob's symbols and imports.
func OutlineKind(recipe string) string { return outlinePrefix + recipe }

// UsesKind is the kind of a blob's references.
func UsesKind(recipe string) string { return usesPrefix + recipe }

// EmbeddedKind is the kind of the list of hashes, one after another, of the texts that stand for a blob's
// symbols in semantic search.
func EmbeddedKind(recipe string) string { return embeddedPrefix + recipe }

// VectorKind is the kind of the embedding of such a text, whose hash is its key.
func VectorKind(model string) string { return vectorPrefix + model }

// ParsedBy gives the recipe whose parse made a value of this kind, if a parse did.
func ParsedBy(kind string) (recipe string, ok bool) {
	for _, prefix := range [...]string{outlinePrefix, usesPrefix, overrunPrefix} {
		if recipe, ok := strings.CutPrefix(kind, prefix); ok {
			return recipe, true
		}
	}
	return "", false
}

// Needs gives the keys of the other values that must be kept as long as this one is in use.
func Needs(store *cas.Store, value cas.Object) (keys []cas.Hash) {
	if !strings.HasPrefix(value.Recipe, embeddedPrefix) {
		return nil
	}
	list, _ := store.Derived(value.Blob, value.Recipe)
	for ; len(list) >= len(cas.Hash{}); list = list[len(cas.Hash{}):] {
		keys = append(keys, cas.Hash(list))
	}
	return keys
}
