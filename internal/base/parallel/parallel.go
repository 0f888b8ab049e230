// Package parallel spreads a loop over all cores.
package parallel

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// fewItems is how many items are not worth waking another thread for.
const fewItems = 4

// Each calls work for each item, stopping early if ctx ends.
func Each[T any](ctx context.Context, items []T, work func(T)) error {
	return Workers(ctx, len(items), func() func(int) error {
		return func(i int) error {
			work(items[i])
			return nil
		}
	})
}

// Workers hands the numbers below count, in order, to workers that newWorker makes, one a core.
// It stops at the first error. A panic is an error too, so that a server outlives it.
func Workers(ctx context.Context, count int, newWorker func() func(i int) error) error {
	var next atomic.Int64
	run := func() error {
		err := Guard(func() error {
			work := newWorker()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(i); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			next.Store(int64(count))
		}
		return err
	}
	if count <= fewItems {
		return run()
	}
	var workers errgroup.Group
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(run)
	}
	return workers.Wait()
}

// Guard turns a panic in work into an error. That includes a fault on a mapped file that was truncated.
func Guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("internal error", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("internal error (%v): run codetree reindex, and report it if it happens again", cause)
		}
	}()
	return work()
}
