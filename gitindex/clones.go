package gitindex

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"codetree/gitindex/internal/worktree"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

// maxClones bounds a view, as each clone has its own database, caches and watches.
const maxClones = 50

// clones are the repositories in a folder without git, or the projects at a client's several roots. Each is a Repo
// of its own, with its own store, settings and freshness.
type clones struct {
	options Options

	mu sync.Mutex
	// open keeps a clone that has gone until Close, since a snapshot may still use it.
	open map[string]*Repo

	joining sync.Mutex
	latest  joined
}

// clone is one of them as the view has it.
type clone struct {
	*Repo
	// folder is its top level, and prefix its root with a slash, both from the view's root.
	folder, prefix string
}

func (cs *clones) at(cfg *config.Config, folder string) (clone, error) {
	top := filepath.Join(cfg.Root, filepath.FromSlash(folder))
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.open[top] == nil {
		opened, err := Open(top, cs.options)
		if err != nil {
			return clone{}, err
		}
		if opened.project.Top != top {
			return clone{}, errors.Join(errors.New("its worktree is another folder"), opened.Close())
		}
		cs.open[top] = opened
	}
	own, err := cs.open[top].Config()
	if err != nil {
		return clone{}, err
	}
	return clone{cs.open[top], folder, path.Join(folder, own.Subfolder) + "/"}, nil
}

// holding gives the clone that a root-relative path is in. Its Repo is nil if there is none.
func (cs *clones) holding(cfg *config.Config, relative string) (clone, error) {
	if folder, found := cfg.CloneOf(relative); found {
		return cs.at(cfg, folder)
	}
	return clone{}, nil
}

// opened gives every clone that has been used. It may be called on nil.
func (cs *clones) opened() []*Repo {
	if cs == nil {
		return nil
	}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return slices.Collect(maps.Values(cs.open))
}

// inside gives a view's path as the clone has it.
func (c clone) inside(file string) string {
	return strings.TrimSuffix(strings.TrimPrefix(file+"/", c.prefix), "/")
}

// outside gives a clone's document as the view has it.
func (c clone) outside(d *Document) *Document { return d.under(c.prefix) }

func (d *Document) under(prefix string) *Document {
	if d == nil {
		return nil
	}
	moved := *d
	moved.Path = prefix + d.Path
	return &moved
}

// cloneFolders gives, in order, the folders of the clones that the view's own files leave out.
func cloneFolders(own *Snapshot) (folders []string) {
	if spanned := own.config.Spanned(); spanned != nil {
		return slices.Sorted(slices.Values(spanned))
	}
	for _, skipped := range own.skipped {
		if skipped.Reason == worktree.ReasonClone {
			folders = append(folders, strings.TrimSuffix(skipped.Path, "/"))
		}
	}
	return folders
}

// eachClone opens the view's clones. One that cannot be is left to the snapshot, which says why.
func (r *Repo) eachClone(ctx context.Context) (all []clone, err error) {
	if r.clones == nil {
		return nil, nil
	}
	own, err := r.ownSnapshot(withoutHaste(ctx))
	if err != nil {
		return nil, err
	}
	folders := cloneFolders(own)
	for _, folder := range folders[:min(len(folders), maxClones)] {
		if c, err := r.clones.at(own.config, folder); err == nil {
			all = append(all, c)
		}
	}
	return all, nil
}

// snapshotWithClones gives the view's own files with those of each clone's worktree.
func (r *Repo) snapshotWithClones(ctx context.Context) (*Snapshot, error) {
	own, err := r.ownSnapshot(ctx)
	if err != nil {
		return nil, err
	}
	folders := cloneFolders(own)
	if len(folders) == 0 {
		return own, nil
	}
	// Only whole snapshots can be joined.
	if own.early != nil {
		own.needWhole()
		return nil, errNeedsIndex
	}
	ctx = withoutHaste(ctx)
	parts := []part{{snapshot: own}}
	for i, folder := range folders {
		p := part{prefix: folder + "/", problem: fmt.Sprintf("a view has at most %d: ignore some", maxClones)}
		if i < maxClones {
			p = r.clones.part(ctx, own.config, folder)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		parts = append(parts, p)
	}
	r.clones.joining.Lock()
	defer r.clones.joining.Unlock()
	r.clones.latest = r.clones.latest.update(own, parts)
	return r.clones.latest.snapshot, nil
}

func (cs *clones) part(ctx context.Context, cfg *config.Config, folder string) part {
	c, err := cs.at(cfg, folder)
	if err == nil {
		var s *Snapshot
		s, err = c.Snapshot(ctx, "")
		if err == nil {
			return part{prefix: c.prefix, snapshot: s}
		}
	}
	return part{prefix: folder + "/", problem: err.Error()}
}

// spanOf gives the top levels of the projects at some roots, and the folder above them all. It leaves out a project
// that is inside another or on another drive, and gives nothing unless first is one of two or more.
func spanOf(first layout.Project, roots []string) (above string, tops []string) {
	all := []string{first.Top}
	for _, root := range roots {
		p, err := layout.Find(root)
		if err == nil && !slices.Contains(all, p.Top) && filepath.VolumeName(p.Top) == filepath.VolumeName(first.Top) {
			all = append(all, p.Top)
		}
	}
	for _, top := range all {
		if !slices.ContainsFunc(all, func(other string) bool { return other != top && isWithin(other, top) }) {
			tops = append(tops, top)
		}
	}
	if len(tops) < 2 || tops[0] != first.Top {
		return "", nil
	}
	above = first.Top
	for _, top := range tops {
		for !isWithin(above, top) {
			above = filepath.Dir(above)
		}
	}
	return above, tops
}

func isWithin(folder, other string) bool {
	_, inside := config.Within(folder, other)
	return inside
}
