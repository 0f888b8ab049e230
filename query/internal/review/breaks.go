package review

import (
	"context"
	"slices"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/all"
	"codetree/query/internal/view"
)

// Breaks gives the lines that some differences break. s has all the other files, and may have either side of these.
func Breaks(ctx context.Context, s *view.Snapshot, differences []gitindex.Difference) ([]resolve.Break, error) {
	var change resolve.Change
	before, after := map[string]*gitindex.Document{}, map[string]*gitindex.Document{}
	for _, d := range differences {
		if d.Skipped != "" {
			continue
		}
		change.Paths = append(change.Paths, d.Path)
		if !holds(s, d.Path, d.Before) {
			before[d.Path] = d.Before
		}
		if !holds(s, d.Path, d.After) {
			after[d.Path] = d.After
		}
	}
	slices.Sort(change.Paths)
	change.Before, change.After = resolverWith(ctx, s, before), resolverWith(ctx, s, after)
	return change.Breaks()
}

// holds reports whether a snapshot has a version of a file, or lacks the file if that is nil.
func holds(s *view.Snapshot, path string, version *gitindex.Document) bool {
	f := s.File(path)
	if f == nil || version == nil {
		return f == nil && version == nil
	}
	return f.Hash == version.Hash
}

// resolverWith gives the snapshot's own resolver if it can, so that later questions find its work done.
func resolverWith(ctx context.Context, s *view.Snapshot, versions map[string]*gitindex.Document) *resolve.Resolver {
	if len(versions) == 0 {
		return s.Resolver(ctx)
	}
	return resolve.NewPool(newOverlay(s, versions), all.Rulebooks{}).Resolver(ctx)
}

// ChangesDefinitions reports whether some differences can break more than the lines that they touch.
func ChangesDefinitions(differences []gitindex.Difference) bool {
	outlineOf := func(doc *gitindex.Document) *facts.Outline {
		if doc != nil {
			if outline, err := doc.Outline(); err == nil {
				return outline
			}
		}
		return &facts.Outline{}
	}
	return slices.ContainsFunc(differences, func(d gitindex.Difference) bool {
		return d.Before != nil && resolve.ChangesDefinitions(outlineOf(d.Before), outlineOf(d.After))
	})
}
