package view

import (
	"slices"

	"codetree/internal/code/facts"
)

// IsOverloaded reports whether the file has a function of the same name with another signature.
func (d Definition) IsOverloaded() bool {
	own := d.Facts()
	return own.Kind.IsCallable() && slices.ContainsFunc(d.Outline.Symbols, func(s facts.Symbol) bool {
		return s.Qualified == own.Qualified && s.Declaration == own.Declaration && s.Signature != own.Signature
	})
}
