package gitindex

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"codetree/internal/index/segment"
	"codetree/internal/index/segment/ranking"
)

// Findings are what a check of the index found. The lists are never nil.
type Findings struct {
	// Values counts blobs, facts and manifests.
	Values    int `json:"values"`
	Segments  int `json:"segments"`
	Worktrees int `json:"worktrees"`
	// Reparsed counts the files that were parsed again and compared with the index.
	Reparsed int `json:"reparsed"`
	// Leftovers are harmless files and folders, relative to the store, which Collect removes.
	Leftovers []string `json:"leftovers"`
	Damage    []string `json:"damage"`
}

// Verify checks the structure of the database and the checksum of each file beside it. With full, it also
// checks and hashes every value, and parses a sample of the files again. It repairs nothing, and other processes may
// use the store meanwhile.
func (r *Repo) Verify(ctx context.Context, full bool) (Findings, error) {
	values, damage, err := r.store.Verify(ctx, full)
	if err != nil {
		return Findings{}, fmt.Errorf("cannot read the index: %w", err)
	}
	f := Findings{Values: values, Leftovers: []string{}, Damage: append([]string{}, damage...)}
	indexDir := r.store.Dir()
	names, err := segment.List(indexDir)
	if err != nil {
		return Findings{}, fmt.Errorf("cannot read the index: %w", err)
	}
	for _, name := range names {
		// A merge may have removed it since.
		if err := checkSegment(indexDir, name); err == nil {
			f.Segments++
		} else if !errors.Is(err, fs.ErrNotExist) {
			f.Damage = append(f.Damage, fmt.Sprintf("search index %s: %v", name, err))
		}
	}
	for w := range savedWorktrees(r.store) {
		if w.err != nil {
			f.Damage = append(f.Damage, fmt.Sprintf("stat cache %s: %v", filepath.Base(w.path), w.err))
		} else if !w.gone() {
			f.Worktrees++
		}
	}
	if full {
		if err := r.reparseSample(ctx, &f); err != nil {
			return Findings{}, err
		}
	}
	if err := r.verifyClones(ctx, full, &f); err != nil {
		return Findings{}, err
	}
	for _, path := range leftovers(r.store) {
		if relative, err := filepath.Rel(r.store.home, path); err == nil {
			f.Leftovers = append(f.Leftovers, filepath.ToSlash(relative))
		}
	}
	return f, ctx.Err()
}

func checkSegment(indexDir, name string) error {
	opened, err := segment.OpenChecked(indexDir, name)
	if err != nil {
		return err
	}
	_, err = ranking.Open(opened.Ranking)
	return errors.Join(err, opened.Close())
}

func (r *Repo) verifyClones(ctx context.Context, full bool, total *Findings) error {
	all, err := r.eachClone(ctx)
	for _, c := range all {
		f, err := c.Verify(ctx, full)
		if err != nil {
			return err
		}
		total.Values, total.Segments = total.Values+f.Values, total.Segments+f.Segments
		total.Worktrees, total.Reparsed = total.Worktrees+f.Worktrees, total.Reparsed+f.Reparsed
		for _, damage := range f.Damage {
			total.Damage = append(total.Damage, c.folder+": "+damage)
		}
	}
	return err
}
