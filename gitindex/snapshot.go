package gitindex

import (
	"encoding/hex"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/blake3"

	"codetree/cas"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/index/segment"
	"codetree/internal/index/segment/ranking"
	"codetree/internal/project/config"
	"codetree/internal/project/role"
)

// File is one indexed file. It does not change.
type File struct {
	// Path is relative to the root, with forward slashes.
	Path string
	Hash cas.Hash
	// Language is empty for plain text.
	Language string
	Role     role.Role
	// Unparsed says why a file of a known language has no symbols.
	Unparsed string
	// Partial is set if some lines were only partly understood. The outline's gaps say which.
	Partial bool
	// Size is in bytes as saved. Words counts the search terms in the whole text.
	Size, Lines, Symbols, Words int

	dialect *facts.Dialect
	// gitID is set for a file of a revision, and tracked for a worktree's file that git's index has.
	gitID   string
	tracked bool
	at      location
	// origin is set for a clone's file in a view of several.
	origin *origin
}

func (f *File) unit() *segment.Unit { return &f.at.segment.Units[f.at.unit] }

// isVerbatim reports whether the file's bytes are known to be their own decoded text.
func (f *File) isVerbatim() bool { return f.at.segment != nil && f.unit().Verbatim }

func (f *File) key() segment.Key { return segment.Key{Hash: f.Hash, Recipe: f.dialect.Recipe()} }

// overran reports whether the file has no symbols only because its parse ran out of its budget.
func (f *File) overran() bool { return f.Unparsed == reasonOverrun }

// Skipped is a path that git lists and the index leaves out. A folder's ends in a slash.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Snapshot is one consistent view of a project's files. It does not change, and is safe to share.
type Snapshot struct {
	contents *contents
	config   *config.Config
	commit   string
	// files and skipped are sorted by path.
	files   []*File
	skipped []Skipped
	shards  []*Shard
	totals  Totals
	// overtaken lists the paths whose bytes changed between the scan and their indexing.
	overtaken []string
	// overruns are the files whose parse ran out of its budget. None is tried again before retryAt.
	overruns []*File
	retryAt  time.Time
	// included has the dialects of the files that are read as code only because some code includes them.
	included map[string]*facts.Dialect

	// early is set for a snapshot that has no shards yet.
	early *early

	// memo has the values of Memo.
	memo sync.Map
}

// Totals are sums over a snapshot's files.
type Totals struct {
	Bytes, Lines int
	// SymbolWords is the total length of signatures and doc comments, in search terms.
	Symbols, SymbolWords int
}

// Shard is a segment as one snapshot sees it.
type Shard struct {
	*segment.Segment
	Ranking *ranking.Index
	// Files has, for each unit, the snapshot's files that have its bytes. Most lists have one or none.
	Files [][]*File

	stored *storedSegment
	count  int
}

// Config gives the settings that the snapshot was made under.
func (s *Snapshot) Config() *config.Config { return s.config }

// Commit is the commit's id in hex, or empty for the worktree.
func (s *Snapshot) Commit() string { return s.commit }

// Files gives the indexed files in order of path. Do not change the slice.
func (s *Snapshot) Files() []*File { return s.Under("") }

// Paths gives, in order, the paths of the indexed files that start with prefix.
func (s *Snapshot) Paths(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, f := range s.listedUnder(prefix) {
			if !yield(f.Path) {
				return
			}
		}
	}
}

// Has reports whether there is an indexed file at a path.
func (s *Snapshot) Has(path string) bool {
	_, found := s.search(path)
	return found
}

// Skipped gives the paths that are left out, in order. Do not change the slice.
func (s *Snapshot) Skipped() []Skipped { return s.skipped }

// Totals gives sums over the files.
func (s *Snapshot) Totals() Totals {
	s.needWhole()
	return s.totals
}

// Shards gives the search indexes. Their order and their units' order depend on the store's
// history, so no answer may depend on them.
//
// It is kept for programs that already use it. What it gives stays mapped until the Repo closes, even if it
// is deleted from the store: prefer EachSymbol, WithAnyTerm and the methods beside them.
func (s *Snapshot) Shards() []*Shard {
	s.needWhole()
	for _, shard := range s.shards {
		shard.stored.pin()
	}
	return s.shards
}

// File gives the file at a path, or nil.
func (s *Snapshot) File(path string) *File {
	i, found := s.search(path)
	switch {
	case !found:
		return nil
	case s.early != nil:
		return s.early.parse(s.files[i]).File
	}
	return s.files[i]
}

// Under gives the files whose paths start with prefix.
func (s *Snapshot) Under(prefix string) []*File {
	files := s.listedUnder(prefix)
	if s.early == nil || len(files) == 0 {
		return files
	}
	s.needWhole()
	return nil
}

func (s *Snapshot) listedUnder(prefix string) []*File {
	start, _ := s.search(prefix)
	// No byte of UTF-8 is as high.
	end, _ := s.search(prefix + "\xff")
	return s.files[start:end:end]
}

func (s *Snapshot) search(path string) (int, bool) {
	compare := func(f *File, path string) int { return strings.Compare(f.Path, path) }
	return slices.BinarySearchFunc(s.files, path, compare)
}

// ID is a hash of the paths and their contents, the same for a revision and a clean checkout of it.
func (s *Snapshot) ID() string {
	digest := blake3.New()
	var record []byte
	for _, f := range s.files {
		record = append(append(append(record[:0], f.Path...), 0), f.Hash[:]...)
		_, _ = digest.Write(record)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// Defining gives, in order of path, the files that may define a symbol with this name.
func (s *Snapshot) Defining(name string) []*File {
	if s.early != nil {
		return s.early.lookup(name, defines(name, 1))
	}
	return s.lookup(name, 1, func(shard *Shard) *segment.Table { return &shard.Definitions })
}

// Linking is Defining for the symbols that another file could use without importing them.
func (s *Snapshot) Linking(name string) []*File {
	if s.early != nil {
		return s.early.lookup(name, defines(name, segment.LinkableCount))
	}
	return s.lookup(name, segment.LinkableCount, func(shard *Shard) *segment.Table { return &shard.Definitions })
}

// Mentioning gives, in order of path, the files that may refer to this name.
func (s *Snapshot) Mentioning(name string) []*File {
	if s.early != nil {
		return s.early.lookup(name, mentions(name))
	}
	return s.lookup(name, 1, func(shard *Shard) *segment.Table { return &shard.Mentions })
}

// MentioningAmong is Mentioning for the wanted paths. An early snapshot parses no others.
func (s *Snapshot) MentioningAmong(name string, wanted func(path string) bool) []*File {
	if e := s.early; e != nil {
		return passing(e.parseAll(e.spelling(name, wanted)), mentions(name))
	}
	return slices.DeleteFunc(s.Mentioning(name), func(f *File) bool { return !wanted(f.Path) })
}

// Spelling gives, in no fixed order, at least the files whose text has a name as a word.
func (s *Snapshot) Spelling(name string) (files []*File) {
	if s.early != nil {
		return s.early.lookup(name, func(parsedFile) bool { return true })
	}
	// Any text with the name has each of its terms. The last is the rarest: it is the whole of a name of several parts.
	last := ""
	words.Each([]byte(name), func(term []byte, _ bool) { last = string(term) })
	if last == "" {
		// The index leaves out single letters and very long words.
		return slices.Clone(s.files)
	}
	s.EachFileWithWord(last, func(f *File, _ int) { files = append(files, f) })
	return files
}

func (s *Snapshot) lookup(name string, leastCount int, table func(*Shard) *segment.Table) (files []*File) {
	defer runtime.KeepAlive(s)
	hash := words.Hash(name)
	for _, shard := range s.shards {
		table(shard).Lookup(hash, func(unit, count int) {
			if count >= leastCount {
				files = append(files, shard.Files[unit]...)
			}
		})
	}
	slices.SortFunc(files, byPath)
	return files
}

// Memo gives the value that build makes for key, building it once for this snapshot. It lets a package above
// this one tie its own state to a snapshot's life. Keep that state in one struct, with a field for each thing.
func Memo[T any](s *Snapshot, key any, build func() T) T {
	once, ok := s.memo.Load(key)
	if !ok {
		once, _ = s.memo.LoadOrStore(key, sync.OnceValue(build))
	}
	return once.(func() T)()
}

func byPath(a, b *File) int { return strings.Compare(a.Path, b.Path) }
