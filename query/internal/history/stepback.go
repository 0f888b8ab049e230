package history

import (
	"bytes"
	"context"
	"slices"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query/internal/review"
	"codetree/query/internal/view"
)

// stepBackEverywhere looks for a symbol that is new to its file in all the others that changed.
func (t *SymbolTrace) stepBackEverywhere(ctx context.Context, base, head string) ([]review.Change, error) {
	differences, err := t.repo.Differences(ctx, base, head, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	return t.stepBack(ctx, slices.DeleteFunc(differences, func(d gitindex.Difference) bool {
		hadName := d.Before != nil && bytes.Contains(d.Before.Text.Bytes, []byte(t.symbol.Name))
		return d.Path != t.path && !hadName
	}), true)
}

// stepBack gives the changes to the symbol among some files, and unless it was added, moves on to what it was before.
// It settles for a symbol of another name only once it has looked everywhere.
func (t *SymbolTrace) stepBack(
	ctx context.Context, differences []gitindex.Difference, everywhere bool,
) ([]review.Change, error) {
	pairs, err := review.PairFiles(ctx, differences)
	at := slices.IndexFunc(pairs, func(p diffing.FilePair) bool { return p.After.Path == t.path })
	if err != nil || at < 0 {
		return nil, err
	}
	symbol := t.findIn(pairs[at].After)
	if symbol == nil {
		return nil, nil // This commit is on a branch that did not have the symbol yet.
	}
	compared := diffing.Symbols(pairs)[at]
	was, path := compared.Origin(symbol)
	if was == nil && everywhere {
		was, path = formerName(&pairs[at], &compared, symbol), pairs[at].Before.Path
		if was != nil {
			change := diffing.Signature
			if was.Name == symbol.Name { // It has a new owner.
				change = diffing.Moved
			}
			compared.Symbols = []diffing.SymbolChange{{Change: change, Before: was, After: symbol, BeforePath: path}}
		}
	}
	var changes []review.Change
	for _, c := range compared.Symbols {
		// Which of two symbols that swap places has moved is arbitrary, so here neither has.
		reordered := c.Change == diffing.Moved && c.BeforePath == t.path && c.Before.Qualified == symbol.Qualified
		if c.After == symbol && !reordered {
			changes = append(changes, review.ChangeOf(c, &pairs[at]))
		}
	}
	if was != nil {
		i := slices.IndexFunc(differences, func(d gitindex.Difference) bool { return d.Path == path })
		t.reach(differences[i].Before, was)
	}
	return changes, nil
}

// formerName finds, among the symbols that a file lost, one with much the same lines as a symbol that it gained.
func formerName(pair *diffing.FilePair, compared *diffing.FileChanges, symbol *facts.Symbol) *facts.Symbol {
	// Symbols are matched as if each were a file.
	before, after := &textfile.Text{Bytes: pair.Before.Text}, &textfile.Text{Bytes: pair.After.Text}
	asFile := func(text *textfile.Text, s *facts.Symbol) diffing.Version {
		return diffing.Version{Path: s.ID(""), Text: text.Lines(int(s.Start.Line), int(s.End.Line))}
	}
	var lost, gained []diffing.Version
	byID := map[string]*facts.Symbol{}
	for _, c := range compared.Symbols {
		if c.Change == diffing.Removed && c.Before.Kind == symbol.Kind {
			lost = append(lost, asFile(before, c.Before))
			byID[c.Before.ID("")] = c.Before
		} else if c.Change == diffing.Added && c.After.Kind == symbol.Kind {
			gained = append(gained, asFile(after, c.After))
		}
	}
	for _, p := range diffing.PairFiles(lost, gained) {
		if p.After.Path == symbol.ID("") {
			return byID[p.Before.Path]
		}
	}
	return nil
}

// findIn tells overloads apart by their signatures, since their ordinals differ between branches.
func (t *SymbolTrace) findIn(v diffing.Version) *facts.Symbol {
	sought := t.symbol
	found := view.Select(v.Path, v.Outline, func(s *facts.Symbol) bool {
		return s.Qualified == sought.Qualified && s.Kind == sought.Kind
	})
	// A commit that was skipped may have renamed its owner.
	if at := bytes.Index(v.Text, t.passage); len(found) == 0 && t.passage != nil && at >= 0 {
		first := 1 + bytes.Count(v.Text[:at], []byte{'\n'})
		last := first + bytes.Count(t.passage, []byte{'\n'})
		found = view.Select(v.Path, v.Outline, func(s *facts.Symbol) bool {
			inPassage := first < int(s.Start.Line) && int(s.End.Line) < last
			return s.Name == sought.Name && s.Kind == sought.Kind && inPassage
		})
	}
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Signature == sought.Signature })
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Declaration == sought.Declaration })
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Ordinal == sought.Ordinal })
	if len(found) == 0 {
		return nil
	}
	return found[0].Facts()
}
