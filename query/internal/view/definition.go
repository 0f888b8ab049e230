package view

import (
	"cmp"
	"fmt"
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
)

// Definition is a symbol among the facts of its file. Its Symbol, a path and an index, is how the resolver and the
// search indexes point at it without loading those. An Index of -1 stands for the lines outside any symbol.
type Definition struct {
	resolve.Symbol
	Outline *facts.Outline
}

// At gives the definition at an index of a file's outline.
func At(path string, outline *facts.Outline, index int) Definition {
	return Definition{resolve.Symbol{Path: path, Index: index}, outline}
}

// Facts is nil for the lines outside any symbol.
func (d Definition) Facts() *facts.Symbol {
	if d.Index < 0 {
		return nil
	}
	return &d.Outline.Symbols[d.Index]
}

// ID is how a reply names the symbol.
func (d Definition) ID() string { return d.Facts().ID(d.Path) }

// NamePlace gives the line that has the symbol's name.
func (d Definition) NamePlace() Place { return Place{d.Path, int(d.Facts().NameLine)} }

// Load gives the definition that a symbol points at.
func (s *Snapshot) Load(symbol resolve.Symbol) (Definition, error) {
	outline, err := s.Source().Outline(symbol.Path)
	if err == nil && symbol.Index >= len(outline.Symbols) {
		err = fmt.Errorf("%q was parsed again during the query: ask again", symbol.Path)
	}
	return Definition{symbol, outline}, err
}

// Around gives the innermost symbol that holds a reference, which must be in one.
func (s *Snapshot) Around(site resolve.Site) (Definition, error) {
	return s.Load(resolve.Symbol{Path: site.Path, Index: site.From})
}

// IDAround gives the id of the innermost symbol that holds a reference, or nothing if it is in none.
func (s *Snapshot) IDAround(site resolve.Site) (string, error) {
	if site.From < 0 {
		return "", nil
	}
	d, err := s.Around(site)
	if err != nil {
		return "", err
	}
	return d.ID(), nil
}

// Select gives the symbols of a file that keep accepts.
func Select(path string, outline *facts.Outline, keep func(*facts.Symbol) bool) (found []Definition) {
	for i := range outline.Symbols {
		if keep(&outline.Symbols[i]) {
			found = append(found, At(path, outline, i))
		}
	}
	return found
}

// IndexOf finds a symbol in its outline.
func IndexOf(outline *facts.Outline, symbol *facts.Symbol) int {
	i, _ := slices.BinarySearchFunc(outline.Symbols, symbol.Start, func(s facts.Symbol, start facts.Position) int {
		return cmp.Or(cmp.Compare(s.Start.Line, start.Line), cmp.Compare(s.Start.Column, start.Column))
	})
	for n := range outline.Symbols {
		if at := (i + n) % len(outline.Symbols); outline.Symbols[at] == *symbol {
			return at
		}
	}
	return -1
}

// Prefer keeps the items that pass, unless none does.
func Prefer[T any](items []T, passes func(T) bool) []T {
	if !slices.ContainsFunc(items, passes) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { return !passes(item) })
}

// First gives the first few items.
func First[T any](items []T, most int) []T { return items[:min(len(items), most)] }
