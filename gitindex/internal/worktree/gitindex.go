package worktree

import (
	"bytes"
	"encoding/binary"
	"os"

	"codetree/cas"
	"codetree/internal/project/git"
)

// indexFile is git's index. Most rewrites of it, such as those by git status or by a commit of
// edited files, leave its names alone and need no new look at the worktree.
type indexFile struct {
	stampedFile
	// digest is of the names as they were last read, or of the whole file where only git can list it.
	digest cas.Hash
	stale  bool
}

// names gives the tracked paths from the top level, each followed by a NUL. That of a submodule ends
// in a slash. If ok is false, git must be asked instead.
func (f *indexFile) names() (names string, ok bool) {
	f.touched()
	f.stale = false
	f.digest = f.read(func(listed []byte) { names, ok = string(listed), true })
	return names, ok
}

// namesChanged stays true until names is called.
func (f *indexFile) namesChanged() bool {
	f.stale = f.stale || f.touched() && f.digest != f.read(func([]byte) {})
	return f.stale
}

// read runs after each commit and costs in proportion to the repository, so it reuses its memory.
func (f *indexFile) read(use func(names []byte)) (digest cas.Hash) {
	index, scratch := buffers.Get().(*bytes.Buffer), buffers.Get().(*bytes.Buffer)
	defer buffers.Put(index)
	defer buffers.Put(scratch)
	index.Reset()
	scratch.Reset()
	if file, size, err := regularOnly(os.OpenFile(f.path, os.O_RDONLY|nonBlocking, 0)); err == nil {
		defer file.Close()
		index.Grow(int(size) + bytes.MinRead)
		scratch.Grow(int(size))
		_, _ = index.ReadFrom(file) // A part of an index is malformed, and is left to git.
	}
	names, ok := appendIndexNames(scratch.AvailableBuffer(), index.Bytes())
	if !ok {
		return cas.Sum(index.Bytes())
	}
	use(names)
	return cas.Sum(names)
}

// appendIndexNames reads what git writes by default: a SHA-1 index of version 2 or 3 that is neither
// split nor sparse (gitformat-index).
func appendIndexNames(names, index []byte) (_ []byte, ok bool) {
	const headerSize, modeOffset, flagsOffset, trailerSize = 12, 24, 60, 20
	const extendedFlag, nameLengthMask = 0x4000, 0x0fff
	if len(index) < headerSize || string(index[:4]) != "DIRC" || binary.BigEndian.Uint32(index[4:]) > 3 {
		return nil, false
	}
	rest := index[headerSize:]
	for range binary.BigEndian.Uint32(index[8:]) {
		if len(rest) < flagsOffset+2 {
			return nil, false
		}
		flags := binary.BigEndian.Uint16(rest[flagsOffset:])
		start := flagsOffset + 2 + 2*int(flags&extendedFlag/extendedFlag)
		end := start + int(flags&nameLengthMask)
		size := (end + 8) &^ 7
		// A sparse index has entries for whole folders, whose names end in a slash.
		if size > len(rest) || end == start || bytes.IndexByte(rest[start:size], 0) != end-start || rest[end-1] == '/' {
			return nil, false
		}
		names = append(names, rest[start:end]...)
		if binary.BigEndian.Uint32(rest[modeOffset:]) == git.ModeSubmodule {
			names = append(names, '/')
		}
		names, rest = append(names, 0), rest[size:]
	}
	// An extension whose name is in lower case, such as that of a split index, changes what the entries mean.
	for len(rest) > trailerSize {
		size := 8 + uint64(binary.BigEndian.Uint32(rest[4:]))
		if rest[0] < 'A' || rest[0] > 'Z' || size > uint64(len(rest)) {
			return nil, false
		}
		rest = rest[size:]
	}
	return names, len(rest) == trailerSize
}
