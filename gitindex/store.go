package gitindex

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"codetree/cas"
	"codetree/internal/project/layout"
)

// openStore is the project's store, in whichever folder could be written.
type openStore struct {
	*cas.Store
	// home holds the generations of the index, of which Dir gives the current one.
	home string
	// temporary is set if home is removed on closing.
	temporary bool
}

// openWritableStore falls back to other folders, since agent sandboxes often make .git read-only.
func openWritableStore(project layout.Project, cacheBytes int64) (*openStore, error) {
	store, cause := cas.Open(project.Store, cacheBytes)
	if cause == nil {
		return &openStore{Store: store, home: project.Store}, nil
	}
	fallback, err := openFallbackStore(project, cacheBytes)
	if err != nil {
		return nil, cause
	}
	slog.Warn("keeping the index elsewhere; CODETREE_DIR chooses a place", "index", fallback.home, "cause", cause)
	return fallback, nil
}

func openFallbackStore(project layout.Project, cacheBytes int64) (*openStore, error) {
	if home := project.FallbackStore(); home != "" {
		if store, err := cas.Open(home, cacheBytes); err == nil {
			return &openStore{Store: store, home: home}, nil
		}
	}
	home, err := os.MkdirTemp("", "codetree-")
	if err != nil {
		return nil, err
	}
	store, err := cas.Open(home, cacheBytes)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(home))
	}
	return &openStore{Store: store, home: home, temporary: true}, nil
}

// commit writes what was staged. The store warns if it cannot, and no answer depends on it: whatever is
// missing is computed again.
func (s *openStore) commit() { _ = s.Flush() }

// takeTurn takes the writers' lock. Where it cannot be had, as on a full disk, work may be repeated but
// is still right. So the only error is the end of ctx.
func (s *openStore) takeTurn(ctx context.Context) (unlock func(), err error) {
	unlock, err = s.Lock(ctx)
	if err != nil && ctx.Err() == nil {
		slog.Debug("indexing without the lock", "cause", err)
		return func() {}, nil
	}
	return unlock, err
}

func (s *openStore) close() {
	// The store has already warned of a failed write.
	_ = s.Close()
	if s.temporary {
		_ = os.RemoveAll(s.home)
	}
}
