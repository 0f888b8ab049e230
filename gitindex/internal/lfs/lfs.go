// Package lfs reads what Git LFS stores, without running it. A commit has a small pointer in place of such a
// file, and the clone keeps the versions that it has fetched in a folder of its own.
package lfs

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"codetree/gitindex/internal/worktree"
)

// Filter is the name of the filter in git's attributes.
const Filter = "lfs"

const (
	firstLine       = "version https://git-lfs.github.com/spec/v1\n"
	maxPointerBytes = 1024
)

// Pointer names a version of a file.
type Pointer struct {
	// ID is the SHA-256 of the content, in hex.
	ID   string
	Size int64
}

// Parse reads a blob as a pointer, if it is one.
func Parse(blob []byte) (p Pointer, ok bool) {
	if len(blob) > maxPointerBytes || !bytes.HasPrefix(blob, []byte(firstLine)) {
		return p, false
	}
	for line := range strings.SplitSeq(string(blob), "\n") {
		if id, found := strings.CutPrefix(line, "oid sha256:"); found {
			p.ID = id
		} else if size, found := strings.CutPrefix(line, "size "); found {
			p.Size, _ = strconv.ParseInt(size, 10, 64)
		}
	}
	sum, err := hex.DecodeString(p.ID)
	return p, err == nil && len(sum) == sha256.Size && p.Size > 0
}

// StandsFor reports whether content is the version that the pointer names.
func (p Pointer) StandsFor(content io.Reader) bool {
	digest := sha256.New()
	_, err := io.Copy(digest, content)
	return err == nil && hex.EncodeToString(digest.Sum(nil)) == p.ID
}

// Read gives the version from the clone whose common git directory is given, if that has fetched it.
func (p Pointer) Read(commonDir string) (content []byte, ok bool) {
	objects, err := worktree.OpenRoot(filepath.Join(commonDir, "lfs", "objects"))
	if err != nil {
		return nil, false
	}
	defer objects.Close()
	err = objects.Read(path.Join(p.ID[:2], p.ID[2:4], p.ID), func(file io.Reader, size int64) (err error) {
		content, err = worktree.ReadUpTo(file, size, int(p.Size))
		return err
	})
	return content, err == nil && p.StandsFor(bytes.NewReader(content))
}
