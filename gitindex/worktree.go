package gitindex

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/heap"
	"codetree/internal/index/segment"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

// Queries wait while the stat cache is written, and its size follows the project's. So writes are
// saveInterval apart, or more if they would take over one part in saveShare of the time.
const (
	saveInterval = 2 * time.Second
	saveShare    = 200
)

// worktreeSnapshots keeps the worktree's scanner, and the snapshot last made from it.
type worktreeSnapshots struct {
	project  layout.Project
	watch    bool
	settings *settings
	store    *openStore
	disk     *disk
	indexer  *indexer

	// latest may be read without mu, but is then only a hint.
	latest atomic.Pointer[Snapshot]

	mu      sync.Mutex
	scanner *worktree.Scanner
	// scanned is the folder that the scanner was made for.
	scanned *worktree.Root
	// savedIn is the index folder that has this worktree's stat cache.
	savedIn  string
	nextSave time.Time

	loan loan
}

// lastIndexed gives the file that the latest snapshot has at a path, or nil. It may be out of date.
func (w *worktreeSnapshots) lastIndexed(path string) *File {
	if latest := w.latest.Load(); latest != nil {
		return latest.File(path)
	}
	return nil
}

// unchanged gives the latest snapshot if it is sure, without waiting for anything, that this is still fresh.
// Most queries end here, and handing them to another goroutine would cost more than the check.
func (w *worktreeSnapshots) unchanged() *Snapshot {
	if !w.mu.TryLock() {
		return nil
	}
	defer w.mu.Unlock()
	latest := w.latest.Load()
	if latest == nil || w.scanner == nil || w.scanned != w.disk.root.Load() || !w.scanner.Quiet() {
		return nil
	}
	if cfg, _ := w.settings.current(); cfg != latest.config {
		return nil
	}
	if w.store.Follow() != nil || !w.indexer.isCurrent(latest) {
		return nil
	}
	return latest
}

// empty gives a snapshot of no files, the same one until the settings change.
func (w *worktreeSnapshots) empty() (*Snapshot, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	cfg, err := w.settings.current()
	if latest := w.latest.Load(); err == nil && (latest == nil || latest.config != cfg) {
		w.latest.Store(&Snapshot{contents: w.indexer.contents, config: cfg})
	}
	return w.latest.Load(), err
}

// refresh scans and indexes under lifetime. It does not start if the caller has given up while waiting its turn.
func (w *worktreeSnapshots) refresh(lifetime, caller context.Context) (*Snapshot, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := caller.Err(); err != nil {
		return nil, err
	}
	cfg, err := w.settings.current()
	if err != nil {
		return nil, err
	}
	if err := w.store.Follow(); err != nil {
		slog.Debug("cannot move to the newest index", "cause", err)
	}
	if root := w.disk.root.Load(); w.scanner == nil || w.scanner.Config != cfg || w.scanned != root {
		// Nearly all that a start allocates stays, so collecting meanwhile is wasted.
		defer heap.Bulk()()
		// Much of a scan runs on one core, which leaves another for this.
		var opening sync.WaitGroup
		defer opening.Wait()
		opening.Go(func() { w.indexer.catalog.reload(w.store.Dir()) })
		w.startOver(cfg, root)
	}
	// Nobody else looks at these until the scanner is lent.
	w.loan.scannedAt, w.loan.used = time.Now(), false
	defer func() { w.loan.scanned = nil }()
	if err := w.scan(lifetime, hasteOf(caller)); err != nil {
		return nil, err
	}
	base, changed := w.latest.Load(), w.scanner.Changed()
	if base == nil {
		base = &Snapshot{contents: w.indexer.contents, config: cfg}
	} else if len(changed) == 0 && w.indexer.isCurrent(base) {
		return base, nil
	}

	changes := make([]change, len(changed))
	for i, path := range changed {
		changes[i] = changeOf(path, w.scanner.Entry(path))
	}
	next, err := w.indexer.apply(lifetime, base, changes)
	if err != nil {
		return nil, err
	}
	// A file that was written between the scan and its indexing is compared again next time.
	if !w.loan.used {
		w.scanner.Acknowledge(next.overtaken)
	}
	w.latest.Store(next)
	if w.savedIn != w.store.Dir() {
		w.save()
	}
	return next, nil
}

// scan refreshes the scanner. The first scan of all reads every file, so it takes the notes that early questions need.
func (w *worktreeSnapshots) scan(ctx context.Context, h *haste) error {
	expectsNames := h == nil && w.watch || h != nil && !h.byText
	if w.latest.Load() == nil && w.savedIn == "" && expectsNames && !segment.Exists(w.store.Dir()) {
		notes, cfg := &textNotes{}, w.scanner.Config
		w.loan.scanned = notes
		w.scanner.Show = func(path string, hash cas.Hash, raw []byte) { notes.add(hash, cfg.Dialect(path), raw) }
		defer func() { w.scanner.Show = nil }()
	}
	return w.scanner.Refresh(ctx)
}

// startOver makes a new scanner, which knows only what the stat cache has.
func (w *worktreeSnapshots) startOver(cfg *config.Config, root *worktree.Root) {
	w.closeScanner()
	_, cached, _ := statcache.Load(statcache.Path(w.store.Dir(), cfg.Root))
	w.savedIn = ""
	if cached != nil {
		w.savedIn = w.store.Dir()
	}
	w.scanner = worktree.New(worktree.Options{
		Project: w.project, Config: cfg, Store: w.store.home, Cached: cached,
		Watch: w.watch && cfg.WatchEnabled && !cfg.UsePolling,
	})
	w.scanned = root
	w.latest.Store(nil)
}

func changeOf(path string, e *worktree.Entry) change {
	switch {
	case e == nil:
		return change{path: path}
	case e.Skip != "":
		return change{path: path, skip: e.Skip}
	}
	return change{path: path, file: &File{Path: path, Hash: e.Hash, Size: int(e.Stamp.Size), tracked: e.Tracked}}
}

// ignoredFolders gives the untracked folders that git ruled out in the latest scans.
func (w *worktreeSnapshots) ignoredFolders() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.scanner == nil {
		return nil
	}
	return w.scanner.IgnoredFolders()
}

// saveIfDue writes the stat cache now and then, and reports whether the worktree is watched.
func (w *worktreeSnapshots) saveIfDue() (watching bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.scanner == nil {
		return false
	}
	if time.Now().After(w.nextSave) {
		w.save()
	}
	return w.scanner.Watching()
}

func (w *worktreeSnapshots) save() {
	started, indexDir := time.Now(), w.store.Dir()
	if err := w.scanner.Save(indexDir, w.savedIn != indexDir); err != nil {
		slog.Debug("cannot save the stat cache", "cause", err)
	}
	w.savedIn = indexDir
	w.nextSave = time.Now().Add(max(saveInterval, saveShare*time.Since(started)))
}

func (w *worktreeSnapshots) closeScanner() {
	if w.scanner != nil {
		w.save()
		w.scanner.Close()
		w.scanner = nil
	}
}

func (w *worktreeSnapshots) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closeScanner()
}
