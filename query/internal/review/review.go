// Package review says what changed between two trees, symbol by symbol, and what still uses the symbols that changed.
package review

import (
	"cmp"
	"context"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/code/facts"
	"codetree/query/internal/view"
)

// Change is one change to a symbol.
type Change struct {
	// Definition is the symbol as it is now, or as it was if it was removed.
	view.Definition
	Kind diffing.Change
	// Before is nil for a symbol that was added. BeforePath is the file that had it.
	Before     *facts.Symbol
	BeforePath string
}

// ChangeOf gives a change to a symbol of a pair of files.
func ChangeOf(c diffing.SymbolChange, pair *diffing.FilePair) Change {
	side, symbol := &pair.After, c.After
	if symbol == nil {
		side, symbol = &pair.Before, c.Before
	}
	d := view.At(side.Path, side.Outline, view.IndexOf(side.Outline, symbol))
	return Change{Definition: d, Kind: c.Change, Before: c.Before, BeforePath: c.BeforePath}
}

// MayBreakCallers is true of a function whose signature changed, and of a symbol that was removed.
func (c Change) MayBreakCallers() bool {
	if c.Kind == diffing.Removed {
		return c.Before.Kind != facts.Heading && !c.Before.Local
	}
	return c.Kind == diffing.Signature && c.Facts().Kind.IsCallable()
}

// Comparison is what differs between two trees.
type Comparison struct {
	Differences []gitindex.Difference
	// Pairs has the two versions of each file that was compared, and Files what changed between them.
	Pairs []diffing.FilePair
	Files []diffing.FileChanges
	// Changes are those to symbols, in the order of Files.
	Changes []Change
}

// Compare parses only the files that differ.
func Compare(ctx context.Context, differences []gitindex.Difference) (*Comparison, error) {
	pairs, err := PairFiles(ctx, differences)
	if err != nil {
		return nil, err
	}
	compared := &Comparison{Differences: differences, Pairs: pairs, Files: diffing.Symbols(pairs)}
	for i := range compared.Files {
		file := &compared.Files[i]
		file.Symbols = withoutImplied(file.Symbols, &pairs[i])
		for _, c := range file.Symbols {
			compared.Changes = append(compared.Changes, ChangeOf(c, &pairs[i]))
		}
	}
	return compared, nil
}

// PairFiles parses both sides of each difference, and pairs the files that were renamed.
func PairFiles(ctx context.Context, differences []gitindex.Difference) ([]diffing.FilePair, error) {
	sides := make([][2]diffing.Version, len(differences))
	load := func(i int) error {
		for side, doc := range [...]*gitindex.Document{differences[i].Before, differences[i].After} {
			if doc == nil {
				continue
			}
			outline, err := doc.Outline()
			if err != nil {
				return err
			}
			sides[i][side] = diffing.Version{Path: doc.Path, Text: doc.Text.Bytes, Outline: outline}
		}
		return nil
	}
	err := parallel.Workers(ctx, len(differences), func() func(int) error { return load })
	var before, after []diffing.Version
	for _, s := range sides {
		// If one side could not be parsed, its symbols did not all come or go.
		if was, is := s[0].Outline, s[1].Outline; was != nil && is != nil && was.Unparsed+is.Unparsed != "" {
			s[0].Outline = &facts.Outline{Unparsed: cmp.Or(is.Unparsed, was.Unparsed)}
			s[1].Outline = s[0].Outline
		}
		if s[0].Path != "" {
			before = append(before, s[0])
		}
		if s[1].Path != "" {
			after = append(after, s[1])
		}
	}
	return diffing.PairFiles(before, after), err
}
