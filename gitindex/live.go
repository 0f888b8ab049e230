package gitindex

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/atomicfile"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
	"codetree/internal/session/ledger"
)

// savedWorktree is one stat cache.
type savedWorktree struct {
	path, root string
	entries    []statcache.Entry
	damage     error
}

// gone does not count a folder that is merely out of reach.
func (w *savedWorktree) gone() bool {
	_, err := os.Stat(w.root)
	return w.damage == nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR))
}

func (r *Repo) savedWorktrees(yield func(*savedWorktree) bool) {
	dir := statcache.Dir(r.store.Dir())
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), atomicfile.TempPrefix) {
			continue
		}
		w := &savedWorktree{path: filepath.Join(dir, file.Name())}
		w.root, w.entries, w.damage = statcache.Load(w.path)
		if !errors.Is(w.damage, fs.ErrNotExist) && !yield(w) {
			return
		}
	}
}

// leftovers gives the files and folders of the store that nothing uses.
func (r *Repo) leftovers() []string {
	paths := r.store.Leftovers()
	for w := range r.savedWorktrees {
		if w.gone() {
			paths = append(paths, w.path)
		}
	}
	return paths
}

// usedBlobs gives what readers were lately sent, and each worktree's files, both as last indexed and as they are now.
func (c *collector) usedBlobs(ctx context.Context) (map[cas.Hash]bool, error) {
	r := c.repo
	cfg, err := r.Config()
	if err != nil {
		return nil, err
	}
	used := map[cas.Hash]bool{}
	add := func(root string, saved []statcache.Entry) {
		c.Worktrees++
		for i := range saved {
			used[saved[i].Hash] = true
		}
		if err := r.scanOnce(ctx, root, saved, used); err != nil {
			slog.Debug("keeping a worktree as it was last indexed", "root", root, "cause", err)
		}
	}
	sawOwn := false
	for w := range r.savedWorktrees {
		if w.damage != nil {
			_ = os.Remove(w.path)
		} else if !w.gone() {
			add(w.root, w.entries)
			sawOwn = sawOwn || w.root == cfg.Root
		}
	}
	if !sawOwn {
		add(cfg.Root, nil)
	}
	for h := range ledger.Sweep(r.project.Store) {
		used[h] = true
	}
	delete(used, cas.Hash{})
	return used, ctx.Err()
}

// scanOnce adds the hashes of the files under root, since a server saves its stat cache only now and then.
func (r *Repo) scanOnce(ctx context.Context, root string, saved []statcache.Entry, hashes map[cas.Hash]bool) error {
	project, err := layout.Find(root)
	if err != nil {
		return err
	}
	cfg, err := config.Load(project.Top)
	if err != nil {
		return err
	}
	scanner := worktree.New(worktree.Options{Project: project, Config: cfg, Store: r.storeDir, Cached: saved})
	defer scanner.Close()
	if err := scanner.Refresh(ctx); err != nil {
		return err
	}
	for _, path := range scanner.Changed() {
		if e := scanner.Entry(path); e != nil {
			hashes[e.Hash] = true
		}
	}
	return nil
}
