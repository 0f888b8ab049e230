package query

import (
	"context"

	"codetree/query/internal/sharing"
)

// SharingResult lists a store's worktrees and trees, and how much they have in common.
type SharingResult = sharing.Report

// Sharing compares the worktree with whatever else its store holds. Unlike answers about code,
// it depends on what has been asked before.
func (e *Engine) Sharing(ctx context.Context) (*SharingResult, error) {
	s, err := e.snapshot(ctx, "")
	if err != nil {
		return nil, err
	}
	return e.sharing.Measure(ctx, s.Snapshot)
}
