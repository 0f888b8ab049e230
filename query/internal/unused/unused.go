// Package unused finds the symbols that nothing refers to. Whoever reads its answer deletes them, so it does not
// trust the absence of references alone. A symbol must pass three tests, cheapest first:
//
//  1. nothing about it suggests that a runtime, a framework or a library calls it (candidate.go);
//  2. every place in the project's text that has its name is accounted for (words.go, account.go);
//  3. the resolver knows no usage of it, not even a possible one.
//
// The text is read once for all names, and a name that occurs often is dropped, so the cost is linear.
package unused

import (
	"context"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/base/textfile"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// Request says which symbols are wanted.
type Request struct {
	Keep func(path string) bool
	// Name is a part of the qualified name.
	Name     string
	Exported bool
	// ReadLarge gives the text of a file that is too large to index.
	ReadLarge func(path string) (*textfile.Text, error)
}

// Find gives the unused symbols by path and line, and the text files that it could not read.
func Find(ctx context.Context, s *view.Snapshot, req Request) ([]view.Definition, []gitindex.Skipped, error) {
	candidates, err := candidatesIn(ctx, s, req)
	if err != nil || len(candidates) == 0 {
		return nil, nil, err
	}
	words := newWords(candidates)
	if err := words.read(ctx, s, req.ReadLarge); err != nil {
		return nil, nil, err
	}
	j := &judge{snapshot: s, resolver: s.Resolver(ctx), words: words, files: map[string]*file{}}
	var found []view.Definition
	for _, c := range candidates {
		isUnused, err := j.isUnused(c)
		if err != nil {
			return nil, nil, err
		}
		if isUnused {
			found = append(found, c.Definition)
		}
	}
	return found, words.unsearched, ctx.Err()
}

func candidatesIn(ctx context.Context, s *view.Snapshot, req Request) ([]candidate, error) {
	byFile := make([][]candidate, len(s.Files()))
	err := parallel.Workers(ctx, len(byFile), func() func(int) error {
		return func(i int) error {
			indexed := s.Files()[i]
			if indexed.Role != role.Product || indexed.Symbols == 0 || !req.Keep(indexed.Path) {
				return nil
			}
			f, err := load(s, indexed)
			if err != nil || f.language.Prose || f.isGenerated() {
				return err
			}
			// What a project's scripts export is for the tools that load them.
			for index := range f.outline.Symbols {
				c, ok := f.candidate(index, req.Exported && !role.IsTooling(f.Path))
				if ok && strings.Contains(c.Facts().Qualified, req.Name) {
					byFile[i] = append(byFile[i], c)
				}
			}
			return nil
		}
	})
	return slices.Concat(byFile...), err
}

// judge decides about one candidate after another.
type judge struct {
	snapshot *view.Snapshot
	resolver *resolve.Resolver
	words    *words
	files    map[string]*file
}

func (j *judge) isUnused(c candidate) (bool, error) {
	places, isRare := j.words.placesOf(c)
	if !isRare || !c.language.Liveness.Sealed && j.words.mayBeBuilt(c.word) {
		return false, nil
	}
	if accounted, err := j.accountsFor(c, places); err != nil || !accounted {
		return false, err
	}
	if c.needsLeafOwner {
		// A subtype may offer the member to an interface that its own type knows nothing of.
		subtypes, err := j.resolver.Implementations(resolve.Symbol{Path: c.Path, Index: int(c.Facts().Parent)})
		if err != nil || len(subtypes) > 0 {
			return false, err
		}
	}
	if c.needsLeafOwner && c.Facts().Exported {
		// A type that no other file names is found by reflection, and so are its members.
		usages, err := j.resolver.Usages(resolve.Symbol{Path: c.Path, Index: int(c.Facts().Parent)})
		if err != nil || !slices.ContainsFunc(usages, func(site resolve.Site) bool { return site.Path != c.Path }) {
			return false, err
		}
	}
	// A type's members can be used without its name, as extension methods are.
	for i := c.Index; i == c.Index || c.Facts().Kind.IsType() && isInside(c.Outline, i, c.Index); i++ {
		if used, err := j.isUsedOutside(c, i); err != nil || used {
			return false, err
		}
	}
	return true, nil
}

// isUsedOutside reports whether code outside a candidate may refer to a symbol of its file.
func (j *judge) isUsedOutside(c candidate, index int) (bool, error) {
	symbol := resolve.Symbol{Path: c.Path, Index: index}
	isOutside := func(site resolve.Site) bool {
		return site.Path != c.Path || site.Line < int(c.Facts().Start.Line) || site.Line > int(c.Facts().End.Line)
	}
	usages, err := j.resolver.Usages(symbol)
	if err != nil || slices.ContainsFunc(usages, isOutside) {
		return true, err
	}
	if index != c.Index {
		return false, nil
	}
	doubts, err := j.resolver.Doubts(symbol, false)
	return slices.ContainsFunc(doubts, isOutside), err
}
