package hooks

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"codetree/cas"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/index/derived"
	"codetree/internal/index/segment"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
	"codetree/internal/session/ledger"
)

// An index is the store as the last indexer left it. Each part opens on first use, since the
// commonest events need none. What is missing, damaged or busy reads as empty.
type index struct {
	store  string
	config *config.Config

	objects *cas.Store
	openErr error
	entries []statcache.Entry
}

func (x *index) open() bool {
	if x.objects == nil && x.openErr == nil {
		x.objects, x.openErr = cas.OpenIfFree(x.store)
	}
	return x.openErr == nil
}

func (x *index) close() {
	if x.objects != nil {
		// All that can be lost is a blob, and with it one diff.
		_ = x.objects.Close()
	}
}

func (x *index) busy() bool {
	if !x.open() {
		return !errors.Is(x.openErr, fs.ErrNotExist)
	}
	return x.objects.Busy()
}

func (x *index) dir() string { return layout.GenerationDir(x.store, layout.NewestGeneration(x.store)) }

// filesWith is files for those that have one of the hashes.
func (x *index) filesWith(hashes map[cas.Hash]bool) []statcache.Entry {
	entries, _ := statcache.Find(statcache.Path(x.dir(), x.config.Root), hashes)
	return entries
}

// files lists the worktree's files, by path, as they were when it was last indexed.
func (x *index) files() []statcache.Entry {
	if x.entries == nil {
		_, x.entries, _ = statcache.Load(statcache.Path(x.dir(), x.config.Root))
	}
	return x.entries
}

func (x *index) blob(hash ledger.Hash) ([]byte, bool) {
	if !x.open() {
		return nil, false
	}
	return x.objects.Blob(hash)
}

// keep stores a version for later diffs. Only git knows whether a new file is ignored, and an ignored
// file is never stored, so it takes only those that have been indexed before.
func (x *index) keep(f *file) {
	if _, stored := x.blob(f.hash); stored || !x.open() || x.config.SkipByName(f.path) != "" {
		return
	}
	byPath := func(e statcache.Entry, path string) int { return strings.Compare(e.Path, path) }
	if _, indexed := slices.BinarySearchFunc(x.files(), f.path, byPath); indexed {
		x.objects.PutBlob(f.hash, f.content)
	}
}

// symbols leaves out the minor ones, so their Parent means nothing.
func (x *index) symbols(path string, hash cas.Hash) []facts.Symbol {
	if !x.open() {
		return nil
	}
	if outline, _, found := derived.Outline(x.objects, hash, x.config.Dialect(path).Recipe()); found {
		if len(outline.Symbols) > 0 && outline.Symbols[0].Kind == facts.Cell {
			return nil // A notebook's lines are not those that the host's tools see.
		}
		return slices.DeleteFunc(slices.Clone(outline.Symbols), func(s facts.Symbol) bool { return s.Minor })
	}
	return nil
}

// lookUp gives the blobs that may define a name, and how often each blob refers to it.
func (x *index) lookUp(name string) (defining map[cas.Hash]bool, mentions map[cas.Hash]int) {
	defining, mentions = map[cas.Hash]bool{}, map[cas.Hash]int{}
	dir, term := x.dir(), words.Hash(name)
	names, _ := segment.List(dir)
	for _, segmentName := range names {
		// Opening one checks all its bytes, and most have nothing to say.
		if !segment.MayName(dir, segmentName, term) {
			continue
		}
		s, err := segment.Open(dir, segmentName)
		if err != nil {
			continue
		}
		s.Definitions.Lookup(term, func(unit, _ int) { defining[s.Units[unit].Hash] = true })
		s.Mentions.Lookup(term, func(unit, count int) { mentions[s.Units[unit].Hash] = count })
		_ = s.Close() // It was only read.
	}
	return defining, mentions
}
