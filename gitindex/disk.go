package gitindex

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"path"
	"sync/atomic"

	"codetree/gitindex/internal/worktree"
	"codetree/internal/project/config"
)

// disk reads the worktree's files, and never one outside its top level.
type disk struct {
	top  string
	root atomic.Pointer[worktree.Root]
}

func openDisk(top string) (*disk, error) {
	root, err := worktree.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	d := &disk{top: top}
	d.root.Store(root)
	return d, nil
}

// reopen opens the top level anew if another folder has taken its place, as after a fresh clone.
func (d *disk) reopen() (replaced bool, err error) {
	old := d.root.Load()
	if !old.Replaced() {
		return false, nil
	}
	root, err := worktree.OpenRoot(d.top)
	if err != nil {
		//nolint:errorlint // It must not pass for a missing file in the project.
		return false, fmt.Errorf("cannot open the project's folder: %v", err)
	}
	// Reads may still be using the old one, so it is left for Go's collector to close.
	return d.root.CompareAndSwap(old, root), nil
}

// stream passes a file, named from the project's root, and its size to use.
func (d *disk) stream(cfg *config.Config, relative string, use func(content io.Reader, size int64) error) error {
	return d.root.Load().Read(path.Join(".", cfg.Subfolder, relative), use)
}

// read gives a file's bytes, up to one past the size limit.
func (d *disk) read(cfg *config.Config, relative string) (raw []byte, err error) {
	slog.Debug("read file", "path", relative)
	err = d.stream(cfg, relative, func(content io.Reader, size int64) (err error) {
		raw, err = worktree.ReadUpTo(content, size, cfg.MaxFileSize)
		return err
	})
	return raw, err
}

// readInto is read for a caller that reuses its memory.
func (d *disk) readInto(raw *bytes.Buffer, cfg *config.Config, relative string) error {
	raw.Reset()
	return d.stream(cfg, relative, func(content io.Reader, size int64) error {
		return worktree.AppendUpTo(raw, content, size, cfg.MaxFileSize)
	})
}

func (d *disk) close() error { return d.root.Load().Close() }
