package gitindex

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/atomicfile"
	"codetree/internal/base/wire"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
	"codetree/internal/session/ledger"
)

// savedWorktree is one stat cache.
type savedWorktree struct {
	path, root string
	entries    []statcache.Entry
	// err says why it could not be loaded.
	err error
}

// gone does not count a folder that is merely out of reach.
func (w *savedWorktree) gone() bool {
	_, err := os.Stat(w.root)
	return w.err == nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR))
}

func savedWorktrees(store *openStore) iter.Seq[*savedWorktree] {
	return func(yield func(*savedWorktree) bool) {
		dir := statcache.Dir(store.Dir())
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			if strings.HasPrefix(file.Name(), atomicfile.TempPrefix) {
				continue
			}
			w := &savedWorktree{path: filepath.Join(dir, file.Name())}
			w.root, w.entries, w.err = statcache.Load(w.path)
			if !errors.Is(w.err, fs.ErrNotExist) && !yield(w) {
				return
			}
		}
	}
}

// leftovers gives the files and folders of the store that nothing uses.
func leftovers(store *openStore) []string {
	paths := store.Leftovers()
	for w := range savedWorktrees(store) {
		if w.gone() {
			paths = append(paths, w.path)
		}
	}
	return paths
}

// usedBlobs gives what readers were lately sent, and each worktree's files, both as last indexed and as they are now.
func (c *collector) usedBlobs(ctx context.Context) (used map[cas.Hash]bool, worktrees int, err error) {
	cfg, err := c.settings.current()
	if err != nil {
		return nil, 0, err
	}
	used = map[cas.Hash]bool{}
	add := func(root string, saved []statcache.Entry) {
		worktrees++
		for i := range saved {
			used[saved[i].Hash] = true
		}
		if err := c.scanOnce(ctx, root, saved, used); err != nil {
			slog.Debug("keeping a worktree as it was last indexed", "root", root, "cause", err)
		}
	}
	sawOwn := false
	for w := range savedWorktrees(c.store) {
		switch {
		case errors.Is(w.err, atomicfile.ErrDamaged) || errors.Is(w.err, wire.ErrMalformed):
			_ = os.Remove(w.path)
		case w.err != nil:
			return nil, 0, fmt.Errorf("cannot tell which files a worktree uses: %w", w.err)
		case !w.gone():
			add(w.root, w.entries)
			sawOwn = sawOwn || w.root == cfg.Root
		}
	}
	if !sawOwn {
		add(cfg.Root, nil)
	}
	for h := range ledger.Sweep(c.project.Store) {
		used[h] = true
	}
	delete(used, cas.Hash{})
	return used, worktrees, ctx.Err()
}

// scanOnce adds the hashes of the files under root, since a server saves its stat cache only now and then.
func (c *collector) scanOnce(ctx context.Context, root string, saved []statcache.Entry, used map[cas.Hash]bool) error {
	project, err := layout.Find(root)
	if err != nil {
		return err
	}
	cfg, err := config.Load(project.Top)
	if err != nil {
		return err
	}
	scanner := worktree.New(worktree.Options{Project: project, Config: cfg, Store: c.store.home, Cached: saved})
	defer scanner.Close()
	if err := scanner.Refresh(ctx); err != nil {
		return err
	}
	for _, path := range scanner.Changed() {
		if e := scanner.Entry(path); e != nil {
			used[e.Hash] = true
		}
	}
	return nil
}
