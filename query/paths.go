package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/glob"
	"codetree/internal/base/spelling"
	"codetree/internal/project/layout"
)

const maxSuggestions = 5

// scoped gives a snapshot and a caller's file pattern, which is checked before any indexing.
func (e *Engine) scoped(ctx context.Context, rev, pattern string) (*gitindex.Snapshot, func(path string) bool, error) {
	keep, err := e.pathFilter(pattern)
	if err != nil {
		return nil, nil, err
	}
	s, err := e.repo.Snapshot(ctx, rev)
	return s, keep, err
}

func (e *Engine) pathFilter(pattern string) (func(path string) bool, error) {
	if expanded, err := layout.ExpandPath(e.repo.Project().Top, pattern); err == nil {
		pattern = expanded
	}
	if filepath.IsAbs(pattern) {
		if cfg, err := e.repo.Config(); err == nil {
			if relative, err := cfg.Relative(pattern); err == nil {
				pattern = "./" + relative
			}
		}
	}
	return glob.Filter(pattern)
}

// document reads a file by name.
func (e *Engine) document(ctx context.Context, rev, given string) (*gitindex.Document, error) {
	if given == "" {
		return nil, errors.New("give a file path")
	}
	d, err := e.repo.Read(ctx, rev, given)
	return d, e.explainUnread(ctx, rev, given, err)
}

// explainUnread adds what to do next to the error of a read, if there is one.
func (e *Engine) explainUnread(ctx context.Context, rev, given string, err error) error {
	switch {
	case errors.Is(err, gitindex.ErrFolder):
		return fmt.Errorf("%q is a folder: give a file, or list it with structure", given)
	case errors.Is(err, fs.ErrNotExist):
		next := "list files with structure, or search by name"
		if s, _ := e.snapshotIfReady(ctx, rev); s != nil {
			if near := nearestPaths(s, given); len(near) > 0 {
				next = "did you mean " + strings.Join(near, ", ")
			}
		}
		return fmt.Errorf("no file %q%s: %s", given, atRevision(rev), next)
	}
	return err
}

func nearestPaths(s *gitindex.Snapshot, given string) []string {
	type scored struct {
		path  string
		score float64
	}
	given = strings.ToLower(filepath.ToSlash(given))
	var near []scored
	for _, f := range s.Files() {
		lower := strings.ToLower(f.Path)
		if score := spelling.Similarity(path.Base(given), path.Base(lower)); score > spelling.Typo {
			near = append(near, scored{f.Path, score + spelling.Similarity(path.Dir(given), path.Dir(lower))})
		}
	}
	slices.SortStableFunc(near, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	paths := make([]string, min(len(near), maxSuggestions))
	for i := range paths {
		paths[i] = fmt.Sprintf("%q", near[i].path)
	}
	return paths
}

// folderPrefix turns a caller's folder into a prefix of the paths under it.
func folderPrefix(s *gitindex.Snapshot, given string) (string, error) {
	folder, err := s.Config().Relative(given)
	if err != nil || folder == "" {
		return "", err
	}
	if s.File(folder) != nil {
		return "", fmt.Errorf("%q is a file: give a folder, or ask for the file's outline", given)
	}
	if len(s.Under(folder+"/")) == 0 {
		return "", fmt.Errorf("no indexed files under %q: leave the path out to see the folders", given)
	}
	return folder + "/", nil
}

func atRevision(rev string) string {
	if rev == "" {
		return ""
	}
	return fmt.Sprintf(" at %q", rev)
}
