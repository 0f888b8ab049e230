package derived

import (
	"codetree/cas"
	"codetree/internal/code/facts"
)

// Outline gives the stored outline of a blob under a recipe, and its encoded size.
func Outline(store *cas.Store, h cas.Hash, recipe string) (outline *facts.Outline, size int, ok bool) {
	return load(store, h, OutlineKind(recipe), facts.DecodeOutline)
}

// Uses gives the stored references of a blob under a recipe, and their encoded size.
func Uses(store *cas.Store, h cas.Hash, recipe string) (uses *facts.Uses, size int, ok bool) {
	return load(store, h, UsesKind(recipe), facts.DecodeUses)
}

// PutFacts stages both halves of a blob's facts.
func PutFacts(store *cas.Store, h cas.Hash, recipe string, outline *facts.Outline, uses *facts.Uses) {
	store.PutDerived(h, UsesKind(recipe), uses.Encode())
	store.PutDerived(h, OutlineKind(recipe), outline.Encode())
}

func load[T any](store *cas.Store, h cas.Hash, kind string, decode func([]byte) (*T, error)) (*T, int, bool) {
	data, ok := store.Derived(h, kind)
	if !ok {
		return nil, 0, false
	}
	value, err := decode(data)
	return value, len(data), err == nil
}
