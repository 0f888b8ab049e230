package query

import (
	"context"
	"path"
	"slices"
	"strings"

	"codetree/internal/session/state"
	"codetree/query/internal/overview"
)

// BytesPerToken is the estimate behind every count of tokens.
const BytesPerToken = state.BytesPerToken

// SummaryResult is a first look at a project.
type SummaryResult struct {
	Name            string           `json:"name"`
	Files           int              `json:"files"`
	Lines           int              `json:"lines"`
	Symbols         int              `json:"symbols"`
	EstimatedTokens int              `json:"estimated_tokens"`
	Languages       []LanguageTotals `json:"languages"`
	// EntryPoints are likely ones: product files that define main, or have a name such as index or lib.
	EntryPoints []string `json:"entry_points"`
	// CentralFiles and CentralSymbols are the product code that most other files use, most used first.
	CentralFiles   []string `json:"central_files"`
	CentralSymbols []Symbol `json:"central_symbols"`
	// Sampled is set if the uses were counted in only some of the files, as they are in a large project.
	Sampled bool `json:"sampled,omitempty"`
}

// Summary describes a revision, or the worktree if rev is empty.
func (e *Engine) Summary(ctx context.Context, rev string) (*SummaryResult, error) {
	return retrying(ctx, rev, e.summary)
}

func (e *Engine) summary(ctx context.Context, rev string) (*SummaryResult, error) {
	s, err := e.snapshot(ctx, rev)
	if err != nil {
		return nil, err
	}
	totals := s.Totals()
	result := &SummaryResult{
		Name:  path.Base(strings.ReplaceAll(s.Config().Root, `\`, "/")),
		Files: len(s.Files()), Lines: totals.Lines, Symbols: totals.Symbols,
		EstimatedTokens: totals.Bytes / BytesPerToken, Languages: languageTotals(s),
		EntryPoints: overview.EntryPoints(s),
	}
	found, err := overview.Central(ctx, s)
	if err != nil {
		return nil, err
	}
	result.CentralFiles, result.CentralSymbols = slices.Clone(found.Files), symbolsOf(found.Symbols)
	result.Sampled = found.Sampled
	return result, nil
}
