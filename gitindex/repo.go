// Package gitindex turns a worktree or a revision into an immutable Snapshot, and keeps the
// worktree's fresh. Bytes that the store has seen, on any branch or worktree, are not parsed again.
package gitindex

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/parallel"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
	"codetree/internal/project/layout"
)

// ErrOvertaken reports that a snapshot's file has changed on disk, and that the store lacks its old bytes.
var ErrOvertaken = errors.New("changed during the query: ask again")

// Options adjust a Repo. The zero value suits a program that asks once.
type Options struct {
	// Watch makes later snapshots of the worktree cost only what has changed, where the system allows.
	Watch bool
	// Exclude lists globs to leave out, beside those in the settings.
	Exclude []string
	// MaxFiles replaces the maxFiles setting if it is positive.
	MaxFiles int
}

// Repo is an open project. It is safe for concurrent use.
type Repo struct {
	project  layout.Project
	options  Options
	settings settings
	git      git.Runner
	// files confines reads to the top level. Each query first calls currentFiles.
	files    atomic.Pointer[worktree.Root]
	store    *cas.Store
	storeDir string
	// temporary is set if storeDir is removed at Close.
	temporary bool

	// lifetime ends at Close. Indexing runs under it, so a caller that gives up wastes no work.
	lifetime context.Context
	end      context.CancelFunc
	running  sync.WaitGroup

	catalog   catalog
	worktree  worktreeState
	revisions revisionCache
	// objects serves single blobs and revision names.
	objects *git.Objects

	parsing             singleflight.Group
	parsed, done, total atomic.Int64
}

// Open opens the project that holds dir. It indexes nothing.
func Open(dir string, options Options) (*Repo, error) {
	project, err := layout.Find(dir)
	if err != nil {
		return nil, err
	}
	r := &Repo{project: project, options: options, git: git.Runner{Dir: project.Top}}
	cfg, err := r.Config()
	if err != nil {
		return nil, err
	}
	files, err := worktree.OpenRoot(project.Top)
	if err != nil {
		return nil, err
	}
	r.files.Store(files)
	if err := r.openStore(int64(cfg.MemoryLimitMB) << 20); err != nil {
		return nil, errors.Join(err, files.Close())
	}
	r.lifetime, r.end = context.WithCancel(context.Background())
	r.objects = r.git.Objects(r.lifetime)
	return r, nil
}

// openStore falls back to other folders, since agent sandboxes often make .git read-only.
func (r *Repo) openStore(cacheBytes int64) (err error) {
	r.storeDir = r.project.Store
	r.store, err = cas.Open(r.storeDir, cacheBytes)
	if err == nil {
		return nil
	}
	cause := err
	r.storeDir = r.project.FallbackStore()
	if r.storeDir != "" {
		r.store, err = cas.Open(r.storeDir, cacheBytes)
	}
	if err != nil {
		r.storeDir, err = os.MkdirTemp("", "codetree-")
		if err != nil {
			return cause
		}
		r.temporary = true
		r.store, err = cas.Open(r.storeDir, cacheBytes)
		if err != nil {
			return errors.Join(cause, os.RemoveAll(r.storeDir))
		}
	}
	slog.Warn("keeping the index elsewhere; CODETREE_DIR chooses a place", "index", r.storeDir, "cause", cause)
	return nil
}

// Close stops indexing and releases the project. Snapshots must not be used afterwards.
func (r *Repo) Close() error {
	// A server has done this in the background, and an interrupted run should end at once.
	collect := !r.options.Watch && r.Progress().Total == 0
	r.end()
	r.running.Wait()
	r.worktree.close(r.store.Dir())
	if collect {
		r.collectIfDue(context.Background())
	}
	r.objects.Close()
	r.catalog.close()
	// The store has already warned of a failed write, and no answer depends on one.
	_ = r.store.Close()
	if r.temporary {
		_ = os.RemoveAll(r.storeDir)
	}
	return r.files.Load().Close()
}

// currentFiles opens the top level anew if another folder has taken its place, as after a fresh clone.
func (r *Repo) currentFiles() (*worktree.Root, error) {
	old := r.files.Load()
	if !old.Replaced() {
		return old, nil
	}
	files, err := worktree.OpenRoot(r.project.Top)
	if err != nil {
		return nil, fmt.Errorf("cannot open the project's folder: %v", err) //nolint:errorlint // It must not pass for a missing file in the project.
	}
	// Reads may still be using the old one, so the collector closes it.
	if r.files.CompareAndSwap(old, files) {
		r.objects.Close()
	}
	return r.files.Load(), nil
}

// Project says where the project's folders are.
func (r *Repo) Project() layout.Project { return r.project }

// Store is the index, and the folder that holds it.
func (r *Repo) Store() (store *cas.Store, dir string) { return r.store, r.storeDir }

// Config gives the settings as they are on disk now. The pointer is the same until they change.
func (r *Repo) Config() (*config.Config, error) { return r.settings.current(r.project.Top, r.options) }

// Snapshot gives the files of a revision, or of the worktree if rev is empty, with every index built.
// A worktree snapshot reflects each write that finished before the call. If ctx ends first, indexing goes on.
func (r *Repo) Snapshot(ctx context.Context, rev string) (*Snapshot, error) {
	if err := cmp.Or(r.lifetime.Err(), ctx.Err()); err != nil {
		return nil, err
	}
	files, err := r.currentFiles()
	if err != nil {
		return nil, err
	}
	if r.catalog.dropAltered() {
		r.revisions.clear()
	}
	if rev != "" {
		return r.detached(ctx, func() (*Snapshot, error) { return r.revisionSnapshot(rev) })
	}
	if s := r.unchangedWorktree(files); s != nil {
		return s, nil
	}
	return r.detached(ctx, func() (*Snapshot, error) { return r.worktreeSnapshot(ctx) })
}

// detached waits for build until ctx ends, and lets it finish either way.
func (r *Repo) detached(ctx context.Context, build func() (*Snapshot, error)) (*Snapshot, error) {
	type outcome struct {
		snapshot *Snapshot
		err      error
	}
	finished := make(chan outcome, 1)
	r.running.Go(func() {
		var o outcome
		o.err = parallel.Guard(func() (err error) {
			o.snapshot, err = build()
			return err
		})
		finished <- o
	})
	select {
	case o := <-finished:
		return o.snapshot, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Reset starts an empty index, so that everything is parsed again. Notes and counters stay.
func (r *Repo) Reset() error { return r.store.Reset() }

// Progress describes indexing.
type Progress struct {
	// Done and Total count the files being indexed now. Total is 0 when there are none.
	Done, Total int
	// Parsed counts the blobs parsed since Open.
	Parsed int
}

// Progress says how far indexing has come.
func (r *Repo) Progress() Progress {
	return Progress{int(r.done.Load()), int(r.total.Load()), int(r.parsed.Load())}
}
