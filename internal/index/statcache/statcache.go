// Package statcache remembers the hash of each file in a worktree, with the metadata that the
// file had when it was read. It is a shortcut only: check a file's stamp before trusting its hash.
package statcache

import (
	"path/filepath"

	"codetree/cas"
	"codetree/internal/base/atomicfile"
	"codetree/internal/base/wire"
	"codetree/internal/project/layout"
)

// Entry is what one reading of a file showed.
type Entry struct {
	Path  string
	Stamp Stamp
	// Hash is zero for a file that was not read to its end.
	Hash   cas.Hash
	Binary bool
	// Settled is set if any later write must change the stamp.
	Settled bool
}

// Dir is the folder of an index's stat caches.
func Dir(indexDir string) string { return filepath.Join(indexDir, "worktrees") }

// Path is the file that holds the cache of the worktree at root.
func Path(indexDir, root string) string { return filepath.Join(Dir(indexDir), layout.Key(root)) }

// Save writes the entries, which are sorted by path, of the worktree at root.
func Save(indexDir, root string, entries []*Entry) error {
	w := wire.Writer{Buf: make([]byte, 0, 80*len(entries))}
	w.String(root)
	w.Count(len(entries))
	previous := &Entry{}
	for _, e := range entries {
		shared := 0
		for shared < min(len(e.Path), len(previous.Path)) && e.Path[shared] == previous.Path[shared] {
			shared++
		}
		w.Count(shared)
		w.String(e.Path[shared:])
		// Neighbours were mostly written together, so differences are short.
		w.Int(e.Stamp.Size)
		w.Int(e.Stamp.Modified - previous.Stamp.Modified)
		w.Int(e.Stamp.Changed - e.Stamp.Modified)
		w.Int(int64(e.Stamp.Inode - previous.Stamp.Inode))
		w.Raw(e.Hash[:])
		w.Bool(e.Binary)
		w.Bool(e.Settled)
		previous = e
	}
	return atomicfile.Write(Path(indexDir, root), w.Buf)
}

// Load reads a file that Save wrote.
func Load(path string) (root string, entries []Entry, err error) {
	data, err := atomicfile.Read(path)
	if err != nil {
		return "", nil, err
	}
	return decode(data)
}

// Find is Load for the entries with some hashes. It makes no string of any other path.
func Find(path string, hashes map[cas.Hash]bool) (entries []Entry, err error) {
	data, err := atomicfile.Read(path)
	if err != nil {
		return nil, err
	}
	_, entries, err = decodeSome(data, func(hash *cas.Hash) bool { return hashes[*hash] })
	return entries, err
}

func decode(data []byte) (root string, entries []Entry, err error) { return decodeSome(data, nil) }

// decodeSome gives all entries if wanted is nil.
func decodeSome(data []byte, wanted func(*cas.Hash) bool) (root string, entries []Entry, err error) {
	r := wire.NewReader(data)
	root = r.String()
	count := r.Count()
	if wanted == nil {
		entries = make([]Entry, 0, count)
	}
	// Each entry is stored as its difference from the one before.
	var e Entry
	var path []byte
	for range count {
		shared := r.Uint()
		if shared > uint64(len(path)) {
			return "", nil, wire.ErrMalformed
		}
		path = append(path[:shared], r.String()...)
		e.Stamp.Size = r.Int()
		e.Stamp.Modified += r.Int()
		e.Stamp.Changed = e.Stamp.Modified + r.Int()
		e.Stamp.Inode += uint64(r.Int())
		copy(e.Hash[:], r.Raw(len(e.Hash)))
		e.Binary, e.Settled = r.Bool(), r.Bool()
		if wanted == nil || wanted(&e.Hash) {
			e.Path = string(path)
			entries = append(entries, e)
		}
	}
	if err := r.Err(); err != nil {
		return "", nil, err
	}
	return root, entries, nil
}
