package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"codetree/gitindex"
	"codetree/query/internal/history"
)

const maxSoughtBytes = 64 << 10

type pathSort int

const (
	noPath pathSort = iota
	filePath
	folderPath
)

// sortOfPath says what a name stands for now. A file counts even if it cannot be read as text.
func (e *Engine) sortOfPath(ctx context.Context, rev, given string) pathSort {
	if _, err := e.relativePath(given); err != nil {
		return noPath
	}
	_, err := e.repo.Read(ctx, rev, given)
	switch {
	case errors.Is(err, gitindex.ErrFolder):
		return folderPath
	case errors.Is(err, fs.ErrNotExist):
		return noPath
	}
	return filePath
}

func (e *Engine) relativePath(given string) (string, error) {
	cfg, err := e.repo.Config()
	if err != nil {
		return "", err
	}
	return cfg.Relative(given)
}

// knownPath checks that a caller's path is there now, or was once.
func (e *Engine) knownPath(ctx context.Context, past *history.Past, req CommitsRequest) (string, pathSort, error) {
	path, err := e.relativePath(req.Target)
	if err != nil {
		return "", noPath, err
	}
	sort := e.sortOfPath(ctx, req.Rev, req.Target)
	if sort == noPath {
		if had, err := past.Had(ctx, path); err != nil || !had {
			return "", noPath, cmp.Or(err, e.explainUnread(ctx, req.Rev, req.Target, fs.ErrNotExist))
		}
	}
	return path, sort, nil
}

func (e *Engine) pathHistory(ctx context.Context, req CommitsRequest) (*CommitsResult, error) {
	past, err := e.pastOf(req)
	if err != nil {
		return nil, err
	}
	path, sort, err := e.knownPath(ctx, past, req)
	if err != nil {
		return nil, err
	}
	result := &CommitsResult{Results: []CommitEntry{}}
	if sort != noPath && e.sortOfPath(ctx, cmp.Or(req.Rev, "HEAD"), path) == noPath {
		former, err := past.NameAtHead(ctx, path)
		if err != nil {
			return nil, err
		}
		note := "not committed yet"
		if former != "" {
			path, note = former, "moved from "+former+", which is not committed yet"
		}
		result.Notes = append(result.Notes, note)
	}
	commits := past.OfFile(ctx, path)
	if sort == folderPath {
		commits = past.OfFolder(ctx, path)
	}
	page, more, err := takePage(req.Page, commits)
	result.More = more
	for _, c := range page {
		entry := CommitEntry{CommitInfo: infoOf(c.Commit), Change: c.Change, Path: c.Path, OldPath: c.OldPath}
		result.Results = append(result.Results, entry)
		result.noteIfCutOff(ctx, past, c.Commit)
	}
	return result, err
}

func (e *Engine) textHistory(ctx context.Context, req CommitsRequest) (*CommitsResult, error) {
	if len(req.Text) > maxSoughtBytes {
		return nil, fmt.Errorf("the text is over the limit of %d bytes: give one line of it", maxSoughtBytes)
	}
	keep, err := e.pathFilter(req.FilePattern)
	if err != nil {
		return nil, err
	}
	past, err := e.pastOf(req)
	if err != nil {
		return nil, err
	}
	under := ""
	if req.Target != "" {
		under, _, err = e.knownPath(ctx, past, req)
		if err != nil {
			return nil, fmt.Errorf("only a path can narrow the search for a text: %w", err)
		}
	}
	search := past.SearchText(req.Text, keep)
	page, more, err := takePage(req.Page, search.Commits(ctx, under))
	result := &CommitsResult{Results: []CommitEntry{}, More: more}
	for _, c := range page {
		entry := CommitEntry{CommitInfo: infoOf(c.Commit), Added: c.Added, Removed: c.Removed, Paths: c.Paths}
		result.Results = append(result.Results, entry)
	}
	if e.repo.IsShallow() && !result.More {
		result.Notes = append(result.Notes, shallowNote)
	}
	for _, reason := range slices.Sorted(maps.Keys(search.Unsearched)) {
		note := fmt.Sprintf("not searched: %d of the changes to files, %s", search.Unsearched[reason], reason)
		result.Notes = append(result.Notes, note)
	}
	return result, err
}
