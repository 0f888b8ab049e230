package gitindex

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"codetree/gitindex/internal/worktree"
	"codetree/internal/index/statcache"
)

// Queries wait while the stat cache is written, and its size follows the project's. So writes are
// saveInterval apart, or more if they would take over one part in saveShare of the time.
const (
	saveInterval = 2 * time.Second
	saveShare    = 200
)

// worktreeState is the worktree's scanner and the snapshot last made from it.
type worktreeState struct {
	// latest may be read without mu, but is then only a hint.
	latest atomic.Pointer[Snapshot]

	mu      sync.Mutex
	scanner *worktree.Scanner
	// scanned is the folder that the scanner was made for.
	scanned *worktree.Root
	// savedIn is the index folder that has this worktree's stat cache.
	savedIn  string
	nextSave time.Time
}

// lastIndexed gives the file that the latest snapshot has at a path, or nil. It may be out of date.
func (w *worktreeState) lastIndexed(path string) *File {
	if latest := w.latest.Load(); latest != nil {
		return latest.File(path)
	}
	return nil
}

// unchangedWorktree gives the latest snapshot if it is sure, without waiting for anything, that this is still fresh.
// Most queries end here, and handing them to another goroutine would cost more than the check.
func (r *Repo) unchangedWorktree(files *worktree.Root) *Snapshot {
	w := &r.worktree
	if !w.mu.TryLock() {
		return nil
	}
	defer w.mu.Unlock()
	latest := w.latest.Load()
	if latest == nil || w.scanner == nil || w.scanned != files || !w.scanner.Quiet() {
		return nil
	}
	if cfg, _ := r.Config(); cfg != latest.config || r.store.Follow() != nil || !r.catalog.holdsAll(r.store.Dir(), latest) {
		return nil
	}
	return latest
}

func (r *Repo) worktreeSnapshot(caller context.Context) (*Snapshot, error) {
	w := &r.worktree
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := caller.Err(); err != nil {
		return nil, err
	}
	cfg, err := r.Config()
	if err != nil {
		return nil, err
	}
	if err := r.store.Follow(); err != nil {
		slog.Debug("cannot move to the newest index", "cause", err)
	}
	if files := r.files.Load(); w.scanner == nil || w.scanner.Config != cfg || w.scanned != files {
		w.closeScanner(r.store.Dir())
		_, cached, _ := statcache.Load(statcache.Path(r.store.Dir(), cfg.Root))
		w.savedIn = ""
		if cached != nil {
			w.savedIn = r.store.Dir()
		}
		w.scanner = worktree.New(worktree.Options{
			Project: r.project, Config: cfg, Store: r.storeDir, Cached: cached,
			Watch: r.options.Watch && cfg.WatchEnabled && !cfg.UsePolling,
		})
		w.scanned = files
		w.latest.Store(nil)
	}
	if err := w.scanner.Refresh(r.lifetime); err != nil {
		return nil, err
	}
	base := w.latest.Load()
	changed := w.scanner.Changed()
	if base != nil && len(changed) == 0 && r.catalog.holdsAll(r.store.Dir(), base) {
		return base, nil
	}
	if base == nil {
		base = &Snapshot{repo: r, config: cfg}
	}

	changes := make([]change, len(changed))
	for i, path := range changed {
		changes[i] = changeOf(path, w.scanner.Entry(path))
	}
	next, err := base.with(r.lifetime, changes)
	if err != nil {
		return nil, err
	}
	// A file that was written between the scan and its indexing is compared again next time.
	w.scanner.Acknowledge(next.overtaken)
	w.latest.Store(next)
	if w.savedIn != r.store.Dir() {
		w.save(r.store.Dir())
	}
	return next, nil
}

func changeOf(path string, e *worktree.Entry) change {
	switch {
	case e == nil:
		return change{path: path}
	case e.Skip != "":
		return change{path: path, skip: e.Skip}
	}
	return change{path: path, file: &File{Path: path, Hash: e.Hash, tracked: e.Tracked}}
}

// tidy does the upkeep that no answer should wait for, and reports whether the worktree is watched.
func (w *worktreeState) tidy(r *Repo) (watching bool) {
	r.mergeSegments(r.lifetime)
	r.collectIfDue(r.lifetime)
	// What another process has collected is let go of, and indexed again if the worktree has just gone back to it.
	r.catalog.reload(r.store.Dir())
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.scanner == nil {
		return false
	}
	if time.Now().After(w.nextSave) {
		w.save(r.store.Dir())
	}
	return w.scanner.Watching()
}

func (w *worktreeState) save(indexDir string) {
	started := time.Now()
	if err := w.scanner.Save(indexDir, w.savedIn != indexDir); err != nil {
		slog.Debug("cannot save the stat cache", "cause", err)
	}
	w.savedIn, w.nextSave = indexDir, time.Now().Add(max(saveInterval, saveShare*time.Since(started)))
}

func (w *worktreeState) closeScanner(indexDir string) {
	if w.scanner != nil {
		w.save(indexDir)
		w.scanner.Close()
		w.scanner = nil
	}
}

func (w *worktreeState) close(indexDir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closeScanner(indexDir)
}
