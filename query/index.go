package query

import (
	"context"
	"sync"
	"time"

	"codetree/gitindex"
	"codetree/query/internal/view"
)

// IndexRequest asks for every index of a tree to be built.
type IndexRequest struct {
	Rev string
	// Force starts an empty index first. Notes and counters stay.
	Force bool
}

// IndexResult describes an indexed tree.
type IndexResult struct {
	Files   int `json:"files"`
	Symbols int `json:"symbols"`
	Skipped int `json:"skipped"`
	// Parsed counts the blobs that this run parsed, and Reused the tree's other parsed blobs.
	Parsed int `json:"parsed"`
	Reused int `json:"reused"`
	// Tree is a hash of all paths and contents.
	Tree      string `json:"tree"`
	Store     string `json:"store"`
	ElapsedMs int64  `json:"elapsed_ms"`
}

// Index returns once every index is built.
func (e *Engine) Index(ctx context.Context, req IndexRequest) (*IndexResult, error) {
	started, parsedBefore := time.Now(), e.Progress().Parsed
	if req.Force {
		if req.Rev != "" {
			// A mistyped revision must not cost the index.
			if _, err := e.repo.Commit(req.Rev); err != nil {
				return nil, err
			}
		}
		if err := e.repo.Reset(); err != nil {
			return nil, err
		}
	}
	s, err := e.snapshot(ctx, req.Rev)
	if err != nil {
		return nil, err
	}
	return e.describeIndex(s, parsedBefore, started), nil
}

// Watch keeps the worktree indexed, and embedded if that is on, until ctx ends, so that queries find the work done.
// They are fresh without it. If report is not nil, it is told of each new state and each new error.
func (e *Engine) Watch(ctx context.Context, report func(*IndexResult, error)) {
	parsedBefore := e.Progress().Parsed
	var embedding sync.WaitGroup
	defer embedding.Wait()
	// It holds only the latest snapshot that is still to be embedded.
	toEmbed := make(chan *view.Snapshot, 1)
	if _, err := e.vectors().Model(); err == nil {
		embedding.Go(func() { e.vectors().Follow(ctx, toEmbed) })
	}
	e.repo.Follow(ctx, func(indexed *gitindex.Snapshot, started time.Time, err error) {
		var s *view.Snapshot
		if err == nil {
			s = view.Of(indexed)
			select {
			case <-toEmbed:
			default:
			}
			toEmbed <- s
		}
		if report != nil && err != nil {
			report(nil, err)
		} else if report != nil {
			report(e.describeIndex(s, parsedBefore, started), nil)
			parsedBefore = e.Progress().Parsed
		}
	})
}

func (e *Engine) describeIndex(s *view.Snapshot, parsedBefore int, started time.Time) *IndexResult {
	parsed := e.Progress().Parsed - parsedBefore
	_, store := e.repo.Store()
	return &IndexResult{
		Files: len(s.Files()), Symbols: s.Totals().Symbols, Skipped: len(s.Skipped()),
		Parsed: parsed, Reused: max(0, s.ParsedBlobs()-parsed), Tree: s.ID(), Store: store,
		ElapsedMs: time.Since(started).Milliseconds(),
	}
}
