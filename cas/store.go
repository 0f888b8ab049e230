// Package cas stores blobs by blake3 hash, values derived from them, and tree manifests.
// It knows nothing of git or languages. Everything in it can be computed again, so a value
// that is damaged or cannot be read is reported as missing. docs/storage.md gives the format.
package cas

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"codetree/internal/project/layout"
)

const lockPollInterval = 5 * time.Millisecond

// Store is one repository's index. Many goroutines and processes may use it at once.
type Store struct {
	dir   string
	cache *memoryCache

	// mu is held for reading while current is in use, and for writing to replace it.
	mu      sync.RWMutex
	current *generation

	staging staging
}

// Open opens or creates the index in dir, keeping up to cacheBytes of decoded values in memory.
func Open(dir string, cacheBytes int64) (*Store, error) {
	current, err := openNewest(dir)
	if err != nil {
		return nil, fmt.Errorf("open the index in %s: %w", dir, err)
	}
	return &Store{dir: dir, current: current, cache: newMemoryCache(cacheBytes)}, nil
}

// Close commits staged values and releases the store.
func (s *Store) Close() error {
	err := s.Flush()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cache.close()
	return errors.Join(err, s.current.close())
}

// Dir is the current generation's folder, where callers keep index files of their own.
func (s *Store) Dir() string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.current.dir
}

// Follow moves to the newest generation if this one was replaced or deleted.
func (s *Store) Follow() error {
	s.mu.RLock()
	current := s.current
	s.mu.RUnlock()
	if !current.superseded() {
		return nil
	}
	return s.replace(current, false)
}

// Reset publishes an empty generation.
func (s *Store) Reset() error {
	s.mu.RLock()
	current := s.current
	s.mu.RUnlock()
	s.staging.discard()
	s.cache.clear()
	return s.replace(current, true)
}

// replace leaves old for the newest generation, unless another goroutine already has.
func (s *Store) replace(old *generation, publishEmpty bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != old {
		return nil
	}
	if publishEmpty {
		if err := publishGeneration(s.dir, max(old.number, layout.NewestGeneration(s.dir))+1); err != nil {
			return err
		}
	}
	next, err := openNewest(s.dir)
	if err != nil {
		return err
	}
	s.current = next
	_ = old.close() // Nothing in it is needed any more.
	retireGenerations(s.dir, next.number)
	return nil
}

// use runs work on the current generation, and replaces the generation if its database is damaged.
func (s *Store) use(work func(*generation) error) error {
	s.mu.RLock()
	current := s.current
	err := work(current)
	s.mu.RUnlock()
	if isDamage(err) {
		slog.Warn("the index is damaged and will be rebuilt", "cause", err)
		return errors.Join(err, s.replace(current, !current.superseded()))
	}
	return err
}

// Lock waits until no other bulk writer is at work, in any process.
func (s *Store) Lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(filepath.Join(s.Dir(), writeLockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if _, err := lock.TryLockContext(ctx, lockPollInterval); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}
