package query

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/internal/session/state"
)

const (
	// BytesPerToken is the estimate behind every count of tokens.
	BytesPerToken = state.BytesPerToken

	maxEntryPoints    = 8
	maxCentralFiles   = 12
	maxCentralSymbols = 25
)

// entryStems are names, in any language, of the file where a program starts. Some languages add their own.
var entryStems = []string{"app", "cli", "server"}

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
	s, err := e.repo.Snapshot(ctx, rev)
	if err != nil {
		return nil, err
	}
	totals := s.Totals()
	result := &SummaryResult{
		Name: path.Base(strings.ReplaceAll(s.Config().Root, `\`, "/")), Files: len(s.Files()), Lines: totals.Lines, Symbols: totals.Symbols,
		EstimatedTokens: totals.Bytes / BytesPerToken, Languages: languageTotals(s), EntryPoints: entryPoints(s),
	}
	found, err := central(ctx, s)
	if err != nil {
		return nil, err
	}
	result.CentralFiles, result.CentralSymbols = slices.Clone(found.files), slices.Clone(found.symbols)
	result.Sampled = found.sampled
	return result, nil
}

func entryPoints(s *gitindex.Snapshot) []string {
	var files, definesMain []*gitindex.File
	for _, function := range table.Habits.EntryFunctions {
		definesMain = append(definesMain, s.Defining(function)...)
	}
	stems := slices.Concat(entryStems, table.Habits.EntryStems)
	for _, f := range s.Files() {
		if stem, _, _ := strings.Cut(path.Base(f.Path), "."); f.Language != "" && slices.Contains(stems, stem) {
			files = append(files, f)
		}
	}
	files = slices.DeleteFunc(append(files, definesMain...), func(f *gitindex.File) bool {
		return f.Role != role.Product || table.IsProse(f.Language)
	})
	slices.SortFunc(files, func(a, b *gitindex.File) int {
		return cmp.Or(strings.Count(a.Path, "/")-strings.Count(b.Path, "/"), b.Lines-a.Lines, strings.Compare(a.Path, b.Path))
	})
	paths := []string{}
	for _, f := range slices.Compact(files) {
		if len(paths) < maxEntryPoints {
			paths = append(paths, f.Path)
		}
	}
	return paths
}
