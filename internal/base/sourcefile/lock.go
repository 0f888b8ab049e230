package sourcefile

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// LockWait is how long an edit waits for another to end.
const LockWait = 30 * time.Second

// FolderLocks holds the locks of some folders themselves, which work between processes that share nothing else.
// The zero value holds none.
type FolderLocks struct {
	folders []string
	locks   []*flock.Flock
}

// Cover locks folders, given by absolute paths, unless all are locked already. Every process takes them in
// sorted order, so none waits for another in a circle. A folder that the system cannot lock is passed over.
func (l *FolderLocks) Cover(ctx context.Context, folders []string) error {
	folders = slices.Compact(slices.Sorted(slices.Values(folders)))
	if slices.Equal(folders, l.folders) {
		return nil
	}
	l.Release()
	ctx, cancel := context.WithTimeout(ctx, LockWait)
	defer cancel()
	for _, folder := range folders {
		lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
		if _, err := lock.TryLockContext(ctx, time.Millisecond); err == nil {
			l.locks = append(l.locks, lock)
		} else if ctx.Err() != nil {
			return fmt.Errorf("cannot lock out other edits: %w", err)
		}
	}
	l.folders = folders
	return nil
}

// Release unlocks all.
func (l *FolderLocks) Release() {
	for _, lock := range l.locks {
		_ = lock.Close()
	}
	l.folders, l.locks = nil, nil
}
