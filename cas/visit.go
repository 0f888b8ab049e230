package cas

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"codetree/internal/project/layout"
)

// visitTimeout is long enough for another short-lived process to close the database.
const visitTimeout = 5 * time.Millisecond

// OpenIfFree is Open for a caller that would rather do without the index than wait for it or create it.
// The error is fs.ErrNotExist if there is none.
func OpenIfFree(dir string) (*Store, error) {
	number := layout.NewestGeneration(dir)
	if number == 0 {
		return nil, fmt.Errorf("no index in %s: %w", dir, fs.ErrNotExist)
	}
	live := flock.New(filepath.Join(layout.GenerationDir(dir, number), liveLockName))
	defer live.Close()
	if free, err := live.TryRLock(); !free {
		return nil, errors.Join(errors.New("the index is being replaced"), err)
	}
	current, err := openGeneration(dir, number, visitTimeout)
	if err != nil {
		return nil, fmt.Errorf("open the index in %s: %w", dir, err)
	}
	return &Store{dir: dir, current: current, cache: newMemoryCache(0)}, nil
}

// Busy reports whether another process is writing. It is for a store from OpenIfFree, where it waits only a moment.
func (s *Store) Busy() bool {
	lock := flock.New(filepath.Join(s.Dir(), writeLockName))
	defer lock.Close()
	if free, _ := lock.TryRLock(); !free {
		return true
	}
	return s.use(func(g *generation) error {
		tx, err := g.db.Begin()
		if err != nil {
			return err
		}
		return tx.Rollback()
	}) != nil
}
