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

// The layout of git's index, as gitformat-index gives it: a header, the entries, extensions and a hash.
const (
	headerSize, trailerSize = 12, 20
	extensionHeaderSize     = 8

	// An entry has the file's metadata, its id, two or four bytes of flags, and its name. NULs pad it to
	// a multiple of eight bytes.
	modeOffset, flagsOffset      = 24, 60
	extendedFlag, nameLengthMask = 0x4000, 0x0fff
	fileTypeMask                 = 0o170000
)

// appendIndexNames reads what git writes by default: a SHA-1 index of version 2 or 3 that is neither
// split nor sparse. For any other, ok is false.
func appendIndexNames(names, index []byte) (_ []byte, ok bool) {
	if len(index) < headerSize || string(index[:4]) != "DIRC" {
		return nil, false
	}
	if version := binary.BigEndian.Uint32(index[4:]); version != 2 && version != 3 {
		return nil, false
	}
	rest := index[headerSize:]
	for range binary.BigEndian.Uint32(index[8:]) {
		name, size := entryName(rest)
		// A sparse index has entries for whole folders, whose names end in a slash.
		if len(name) == 0 || name[len(name)-1] == '/' {
			return nil, false
		}
		names = append(names, name...)
		if binary.BigEndian.Uint32(rest[modeOffset:])&fileTypeMask == git.ModeSubmodule {
			names = append(names, '/')
		}
		names = append(names, 0)
		rest = rest[size:]
	}
	return names, onlyOptionalExtensions(rest)
}

// entryName gives the name and size of the first entry. The name is empty if the entry is malformed, or if
// it is too long for the flags to give its length.
func entryName(entries []byte) (name []byte, size int) {
	start := flagsOffset + 2
	if len(entries) < start {
		return nil, 0
	}
	flags := binary.BigEndian.Uint16(entries[flagsOffset:])
	if flags&extendedFlag != 0 {
		start += 2
	}
	end := start + int(flags&nameLengthMask)
	size = (end + 8) &^ 7
	if size > len(entries) || bytes.IndexByte(entries[start:size], 0) != end-start {
		return nil, 0
	}
	return entries[start:end], size
}

// onlyOptionalExtensions checks what follows the entries. An extension whose name is in lower case, such as
// that of a split index, changes what the entries mean.
func onlyOptionalExtensions(rest []byte) bool {
	for len(rest) > trailerSize {
		size := extensionHeaderSize + uint64(binary.BigEndian.Uint32(rest[4:]))
		optional := 'A' <= rest[0] && rest[0] <= 'Z'
		if !optional || size > uint64(len(rest)) {
			return false
		}
		rest = rest[size:]
	}
	return len(rest) == trailerSize
}
