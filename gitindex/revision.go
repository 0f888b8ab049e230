package gitindex

import (
	"context"
	"slices"
	"sync"

	"codetree/internal/project/config"
)

// keptRevisions is enough for comparing two revisions while a third is in use.
const keptRevisions = 4

// revisionSnapshots makes the snapshots of commits, and keeps the latest few.
type revisionSnapshots struct {
	settings *settings
	store    *openStore
	commits  *commits
	indexer  *indexer

	// building lets one revision be indexed at a time, so that two callers do not both list the same one.
	building sync.Mutex
	mu       sync.Mutex
	// recent has the most recently made last.
	recent []*Snapshot
}

func (r *revisionSnapshots) snapshot(ctx context.Context, rev string) (*Snapshot, error) {
	cfg, err := r.settings.current()
	if err != nil {
		return nil, err
	}
	at, err := r.commits.resolve(rev)
	if err != nil {
		return nil, err
	}
	if s := r.find(at, cfg); s != nil {
		return s, nil
	}
	r.building.Lock()
	defer r.building.Unlock()
	if s := r.find(at, cfg); s != nil {
		return s, nil
	}
	// On failure the old generation still serves.
	_ = r.store.Follow()

	listed, err := r.commits.list(cfg, at)
	if err != nil {
		return nil, err
	}
	empty := &Snapshot{contents: r.indexer.contents, config: cfg, commit: at.id}
	s, err := r.indexer.apply(ctx, empty, sortChanges(listed.changes))
	if err != nil {
		return nil, err
	}
	r.store.commit()
	// What a partial clone lacks now, it may have next time.
	if !listed.incomplete && s.overtaken == nil {
		r.keep(s)
	}
	return s, nil
}

func (r *revisionSnapshots) find(at commit, cfg *config.Config) *Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.recent {
		if s.commit == at.id && s.config == cfg && len(r.indexer.dueRetries(s)) == 0 {
			return s
		}
	}
	return nil
}

func (r *revisionSnapshots) keep(s *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	surplus := max(0, len(r.recent)+1-keptRevisions)
	r.recent = append(slices.Delete(r.recent, 0, surplus), s)
}

// dropOutdated forgets the snapshots that would keep a dropped segment mapped.
func (r *revisionSnapshots) dropOutdated() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.recent = slices.DeleteFunc(r.recent, func(s *Snapshot) bool {
		return slices.ContainsFunc(s.shards, func(shard *Shard) bool {
			return shard.stored.file != nil && !r.indexer.catalog.holds(r.store.Dir(), shard.stored)
		})
	})
}
