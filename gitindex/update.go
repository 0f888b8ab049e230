package gitindex

import (
	"context"
	"slices"
	"strings"

	"codetree/internal/project/role"
)

// change says what is now at a path: a file, something skipped, or nothing.
type change struct {
	path string
	file *File
	skip string
	// blob is what a commit has there. It is zero in the worktree.
	blob blobRef
}

// with gives the snapshot that results from changes, which are sorted by path. Apart from
// copying pointers, its cost follows the changes and not the project.
func (s *Snapshot) with(ctx context.Context, changes []change) (*Snapshot, error) {
	next := &Snapshot{repo: s.repo, config: s.config, commit: s.commit, totals: s.totals}
	changes = s.addDisplaced(changes)
	for _, c := range changes {
		if c.file != nil {
			c.file.dialect, c.file.Role = s.config.Dialect(c.path), role.Of(c.path)
		}
	}
	if err := next.index(ctx, changes); err != nil {
		return nil, err
	}

	shards := shardEditor{shards: slices.Clone(s.shards), copied: map[*storedSegment]*Shard{}}
	next.files = make([]*File, 0, len(s.files)+len(changes))
	copiedFiles, remainingSkips := 0, s.skipped
	for _, c := range changes {
		at, replaces := s.search(c.path)
		next.files, copiedFiles = append(next.files, s.files[copiedFiles:at]...), at
		if replaces {
			shards.remove(s.files[at])
			next.totals.add(s.files[at], -1)
			copiedFiles++
		}
		for ; len(remainingSkips) > 0 && remainingSkips[0].Path <= c.path; remainingSkips = remainingSkips[1:] {
			if remainingSkips[0].Path != c.path {
				next.skipped = append(next.skipped, remainingSkips[0])
			}
		}
		if c.file != nil {
			next.files = append(next.files, c.file)
			shards.add(c.file)
			next.totals.add(c.file, 1)
		} else if c.skip != "" {
			next.skipped = append(next.skipped, Skipped{c.path, c.skip})
		}
	}
	next.files = append(next.files, s.files[copiedFiles:]...)
	next.skipped = append(next.skipped, remainingSkips...)
	next.shards = slices.DeleteFunc(shards.shards, func(shard *Shard) bool { return shard.count == 0 })
	return next, nil
}

// addDisplaced adds the files whose segment was merged, collected or lost, so that they are placed again.
func (s *Snapshot) addDisplaced(changes []change) []change {
	compare := func(c change, path string) int { return strings.Compare(c.path, path) }
	all := changes
	for _, shard := range s.shards {
		if s.repo.catalog.holds(s.repo.store.Dir(), shard.stored) {
			continue
		}
		for _, f := range slices.Concat(shard.Files...) {
			if _, changed := slices.BinarySearchFunc(changes, f.Path, compare); !changed {
				all = append(all, change{path: f.Path, file: &File{Path: f.Path, Hash: f.Hash, gitID: f.gitID, tracked: f.tracked}})
			}
		}
	}
	if len(all) > len(changes) {
		slices.SortFunc(all, func(a, b change) int { return compare(a, b.path) })
	}
	return all
}

func (t *Totals) add(f *File, sign int) {
	t.Bytes += sign * f.Size
	t.Lines += sign * f.Lines
	t.Symbols += sign * f.Symbols
	t.SymbolWords += sign * f.unit().SymbolWords
}

// shardEditor copies a shard before its first change, since older snapshots share it.
type shardEditor struct {
	shards []*Shard
	copied map[*storedSegment]*Shard
}

func (e *shardEditor) writable(stored *storedSegment) *Shard {
	if shard := e.copied[stored]; shard != nil {
		return shard
	}
	shard := &Shard{Segment: stored.Segment, Ranking: stored.ranking, stored: stored, Files: make([][]*File, len(stored.Units))}
	if i := slices.IndexFunc(e.shards, func(old *Shard) bool { return old.stored == stored }); i >= 0 {
		copy(shard.Files, e.shards[i].Files)
		shard.count, e.shards[i] = e.shards[i].count, shard
	} else {
		e.shards = append(e.shards, shard)
	}
	e.copied[stored] = shard
	return shard
}

func (e *shardEditor) add(f *File) {
	shard := e.writable(f.at.segment)
	shard.Files[f.at.unit] = append(slices.Clip(shard.Files[f.at.unit]), f)
	shard.count++
}

func (e *shardEditor) remove(f *File) {
	shard := e.writable(f.at.segment)
	shard.Files[f.at.unit] = slices.DeleteFunc(slices.Clone(shard.Files[f.at.unit]), func(other *File) bool { return other == f })
	shard.count--
}
