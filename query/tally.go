package query

import (
	"sync"
	"time"

	"codetree/gitindex"
	"codetree/internal/session/usage"
)

// tallyDelay keeps the writing of counts away from the reply that they count. A kill loses those of its last moment.
const tallyDelay = 50 * time.Millisecond

// Count starts counting a call of a tool. Call what it returns with the size of the reply, and for a
// read, its result. Nothing is written on the caller's goroutine.
func (e *Engine) Count(tool string) func(result any, sentBytes int, err error) {
	parsed := e.Progress().Parsed
	return func(result any, sentBytes int, err error) {
		event := usage.Event{Tool: tool, Sent: sentBytes, Hit: err == nil && e.Progress().Parsed == parsed}
		if read, ok := result.(interface{ delta() *Delta }); ok && err == nil {
			event.Hit = read.delta() != nil
			if event.Hit {
				event.Saved = max(0, read.delta().spared-sentBytes)
			}
		}
		e.tally.add(event)
	}
}

func (r *ReadResult) delta() *Delta   { return r.Delta }
func (r *SymbolResult) delta() *Delta { return r.Delta }

// tally gathers counts, and writes them behind the replies.
type tally struct {
	repo *gitindex.Repo

	mu      sync.Mutex
	pending []usage.Event

	// writing guards the rest: the memory cache's hits and misses, as far as they have been written.
	writing      sync.Mutex
	hits, misses uint64
}

func (t *tally) add(event usage.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending = append(t.pending, event)
	if len(t.pending) == 1 {
		time.AfterFunc(tallyDelay, t.write)
	}
}

// write returns once all that was added before the call is written.
func (t *tally) write() {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.mu.Lock()
	events := t.pending
	t.pending = nil
	t.mu.Unlock()
	if len(events) == 0 {
		return
	}
	if cfg, err := t.repo.Config(); err != nil || !cfg.TelemetryEnabled {
		return
	}
	dir := t.repo.Project().Store
	usage.Append(dir, events...)
	store, _ := t.repo.Store()
	hits, misses := store.CacheCounts()
	usage.AppendCache(dir, "memory", int64(hits-t.hits), int64(misses-t.misses))
	t.hits, t.misses = hits, misses
}
