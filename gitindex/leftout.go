package gitindex

import (
	"slices"
	"strings"

	"codetree/gitindex/internal/worktree"
)

// LeftOut gives a snapshot's skipped paths and, for the worktree, the repositories in folders that git ignores.
// Those folders are not watched, so it looks at the disk.
func (r *Repo) LeftOut(s *Snapshot) []Skipped {
	if s.commit != "" {
		return s.skipped
	}
	all := slices.Clone(s.skipped)
	for _, folder := range worktree.FindRepositories(s.config, r.worktree.ignoredFolders()) {
		all = append(all, Skipped{folder, worktree.ReasonIgnoredRepo})
	}
	slices.SortFunc(all, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	return all
}

func (w *worktreeState) ignoredFolders() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.scanner == nil {
		return nil
	}
	return w.scanner.IgnoredFolders()
}
