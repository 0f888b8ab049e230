package gitindex

import (
	"context"
	"errors"
	"time"
)

// Follow keeps the worktree indexed until ctx ends, so that queries find the work done.
// It calls report with the first snapshot, each later one that differs, and each new error.
func (r *Repo) Follow(ctx context.Context, report func(s *Snapshot, started time.Time, err error)) {
	const leastPause, sweepPause, sweepShare = 20 * time.Millisecond, time.Second, 20
	var last *Snapshot
	lastFailure := ""
	for {
		started := time.Now()
		snapshot, err := r.snapshotInPlace(ctx)
		if ctx.Err() != nil {
			return
		}
		failure, pause := "", sweepPause
		if err != nil {
			failure = err.Error()
		} else {
			pause = max(leastPause, time.Duration(snapshot.Config().DebounceMs)*time.Millisecond)
		}
		if snapshot != last || failure != lastFailure {
			report(snapshot, started, err)
		}
		// Without events every look is a sweep, which should take a small share of the time.
		if watching := r.worktree.tidy(r); (!watching || err != nil) && snapshot == last {
			pause = max(pause, sweepPause, min(time.Minute, sweepShare*time.Since(started)))
		}
		last, lastFailure = snapshot, failure
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// snapshotInPlace leaves alone a repository whose git folder was deleted, where it would make the store anew.
func (r *Repo) snapshotInPlace(ctx context.Context) (*Snapshot, error) {
	if r.project.GitDir != "" && r.project.Outdated() {
		return nil, errors.New("the repository's git folder is gone")
	}
	return r.Snapshot(ctx, "")
}
