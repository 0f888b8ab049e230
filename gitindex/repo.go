// Package gitindex turns a worktree or a revision into an immutable Snapshot, and keeps the
// worktree's fresh. Bytes that the store has seen, on any branch or worktree, are not parsed again.
package gitindex

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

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
	// Roots are folders of other projects, to be shown in one view with this one.
	Roots []string
}

// Repo is an open project. It is safe for concurrent use.
type Repo struct {
	project layout.Project
	options Options

	// lifetime ends at Close. Indexing runs under it, so a caller that gives up wastes no work.
	lifetime context.Context
	end      context.CancelFunc
	running  *sync.WaitGroup

	// Each part has one job, and uses only those above it.
	settings  *settings
	disk      *disk
	store     *openStore
	contents  *contents
	commits   *commits
	catalog   *catalog
	team      *teamIndex
	indexer   *indexer
	worktree  *worktreeSnapshots
	revisions *revisionSnapshots
	documents *documents
	collector *collector
	shared    *sharedStore

	// clones is nil for a lone repository. chosen, if it is set, is the clone that plain revisions are of.
	clones *clones
	chosen clone
}

// Open opens the project that holds dir. It indexes nothing.
func Open(dir string, options Options) (*Repo, error) {
	project, err := layout.Find(dir)
	if err != nil {
		return nil, err
	}
	var spanned []string
	project.Span, spanned = spanOf(project, options.Roots)
	r := &Repo{
		project: project, options: options, running: &sync.WaitGroup{}, shared: &sharedStore{},
		settings: &settings{project: project, spanned: spanned, options: options},
	}
	if project.GitDir == "" || spanned != nil {
		r.clones = &clones{options: Options{Watch: options.Watch}, open: map[string]*Repo{}}
	}
	cfg, err := r.Config()
	if err != nil {
		return nil, err
	}
	r.disk, err = openDisk(project.Top)
	if err != nil {
		return nil, err
	}
	r.store, err = openWritableStore(project, int64(cfg.MemoryLimitMB)<<20)
	if err != nil {
		return nil, errors.Join(err, r.disk.close())
	}
	r.lifetime, r.end = context.WithCancel(context.Background())

	runner := git.Runner{Dir: project.Top}
	objects, parser := runner.Objects(r.lifetime), newParser(r.store.Store)
	r.contents = &contents{store: r.store, disk: r.disk, objects: objects, parser: parser}
	r.commits = &commits{lifetime: r.lifetime, project: project, git: runner, objects: objects, contents: r.contents}
	r.catalog = &catalog{mappings: newMappings()}
	writer := &segmentWriter{store: r.store, catalog: r.catalog, parser: parser}
	r.team = &teamIndex{project: project, store: r.store, commits: r.commits, catalog: r.catalog}
	r.indexer = &indexer{
		store: r.store, contents: r.contents, catalog: r.catalog, writer: writer, team: r.team,
		mergesLater: options.Watch,
	}
	r.worktree = &worktreeSnapshots{
		project: project, watch: options.Watch, settings: r.settings, store: r.store, disk: r.disk, indexer: r.indexer,
	}
	r.indexer.lendScanner = r.worktree.loan.lend
	r.revisions = &revisionSnapshots{settings: r.settings, store: r.store, commits: r.commits, indexer: r.indexer}
	r.documents = &documents{project: project, contents: r.contents, commits: r.commits, worktree: r.worktree}
	r.collector = &collector{project: project, settings: r.settings, store: r.store, catalog: r.catalog, writer: writer}
	return r, nil
}

// Close stops indexing and releases the project. Snapshots must not be used afterwards.
func (r *Repo) Close() error {
	// A server has done this in the background, and an interrupted run should end at once.
	collect := !r.options.Watch && r.Progress().Total == 0 && r.project.Span == ""
	r.end()
	r.running.Wait()
	r.worktree.close()
	if collect {
		r.collector.collectIfDue(context.Background())
	}
	r.commits.objects.Close()
	r.catalog.mappings.closeAll()
	r.shared.close()
	r.store.close()
	err := r.disk.close()
	for _, c := range r.clones.opened() {
		err = errors.Join(err, c.Close())
	}
	return err
}

// followFolder moves to the folder that has taken the project's place, if one has. Each query starts with it.
func (r *Repo) followFolder() error {
	replaced, err := r.disk.reopen()
	if replaced {
		// Its git process is still in the old folder.
		r.commits.objects.Close()
	}
	return err
}

// Project says where the project's folders are.
func (r *Repo) Project() layout.Project { return r.project }

// Store is the index, and the folder that holds it.
func (r *Repo) Store() (store *cas.Store, dir string) { return r.store.Store, r.store.home }

// Config gives the settings as they are on disk now. The pointer is the same until they change.
func (r *Repo) Config() (*config.Config, error) { return r.settings.current() }

// Snapshot gives the files of a revision, or of the worktree if rev is empty, with every index built.
// A worktree snapshot reflects each write that finished before the call. If ctx ends first, indexing goes on.
func (r *Repo) Snapshot(ctx context.Context, rev string) (*Snapshot, error) {
	if err := cmp.Or(r.lifetime.Err(), ctx.Err()); err != nil {
		return nil, err
	}
	if err := r.followFolder(); err != nil {
		return nil, err
	}
	if r.catalog.dropAltered() {
		r.revisions.dropOutdated()
	}
	switch {
	case rev != "":
		// It would hold up the very work that it waits for.
		hasteOf(ctx).makeWay(0)
		return r.revisionSnapshot(ctx, rev)
	case r.clones != nil:
		return r.snapshotWithClones(ctx)
	}
	return r.ownSnapshot(ctx)
}

func (r *Repo) revisionSnapshot(ctx context.Context, rev string) (*Snapshot, error) {
	if c, err := r.cloneFor("", &rev); err != nil {
		return nil, err
	} else if c.Repo != nil {
		return r.snapshotOfClone(ctx, c, rev)
	}
	return r.detached(ctx, func() (*Snapshot, error) { return r.revisions.snapshot(r.lifetime, rev) })
}

// ownSnapshot gives the worktree's files that are in no clone. A view of several roots has none.
func (r *Repo) ownSnapshot(ctx context.Context) (*Snapshot, error) {
	if r.project.Span != "" {
		return r.worktree.empty()
	}
	if s := r.worktree.unchanged(); s != nil {
		return s, nil
	}
	if h := hasteOf(ctx); h != nil {
		return r.wholeOrEarly(ctx, h)
	}
	return r.detached(ctx, func() (*Snapshot, error) { return r.worktree.refresh(r.lifetime, ctx) })
}

type outcome struct {
	snapshot *Snapshot
	err      error
}

// detach starts build, which goes on whether or not anyone waits for it.
func (r *Repo) detach(build func() (*Snapshot, error)) <-chan outcome {
	finished := make(chan outcome, 1)
	r.running.Go(func() {
		var o outcome
		o.err = parallel.Guard(func() (err error) {
			o.snapshot, err = build()
			return err
		})
		finished <- o
	})
	return finished
}

// detached waits for build until ctx ends.
func (r *Repo) detached(ctx context.Context, build func() (*Snapshot, error)) (*Snapshot, error) {
	select {
	case o := <-r.detach(build):
		return o.snapshot, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// LeftOut gives a snapshot's skipped paths and, for the worktree, the repositories in folders that git ignores.
// Those folders are not watched, so it looks at the disk.
func (r *Repo) LeftOut(s *Snapshot) []Skipped {
	if s.commit != "" {
		return s.skipped
	}
	all := slices.Clone(s.skipped)
	for _, folder := range worktree.FindRepositories(s.config, r.worktree.ignoredFolders()) {
		all = append(all, Skipped{folder, worktree.ReasonIgnoredRepo})
	}
	slices.SortFunc(all, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	return all
}

// Reset starts an empty index, so that everything is parsed again. Notes and counters stay.
func (r *Repo) Reset() error {
	all, err := r.eachClone(r.lifetime)
	for _, c := range all {
		err = errors.Join(err, c.Reset())
	}
	r.team.tried.Store(true)
	return errors.Join(err, r.store.Reset())
}

// Progress describes indexing.
type Progress struct {
	// Done and Total count the files being indexed now. Total is 0 when there are none.
	Done, Total int
	// Parsed counts the blobs parsed since Open.
	Parsed int
}

// Progress says how far indexing has come.
func (r *Repo) Progress() Progress {
	p := Progress{int(r.indexer.done.Load()), int(r.indexer.total.Load()), int(r.contents.parser.parsed.Load())}
	for _, c := range r.clones.opened() {
		other := c.Progress()
		p = Progress{p.Done + other.Done, p.Total + other.Total, p.Parsed + other.Parsed}
	}
	return p
}
