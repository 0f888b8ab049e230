package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/project/git"
	"codetree/query/internal/history"
	"codetree/query/internal/locate"
)

const (
	maxSoughtBytes = 64 << 10
	shallowNote    = "this clone is shallow, so what its oldest commit seems to add may be older"
)

// CommitsRequest asks about the commits up to Rev, or else HEAD.
type CommitsRequest struct {
	Rev string
	// Base, if set, leaves out the commits that it has. It may be a range, as for Changes.
	Base string
	// Target is a file, a folder, lines such as path:10-12, or a symbol.
	Target string
	// Text asks for the commits that add or remove it. Target may then be a path, and FilePattern a glob.
	Text, FilePattern string
	Page
}

// CommitInfo says who made a commit, when and why.
type CommitInfo struct {
	Commit string `json:"commit"`
	// Date is the author's, written as 2006-01-02.
	Date    string `json:"date"`
	Author  string `json:"author"`
	Subject string `json:"subject"`
	Body    string `json:"body"`
}

// CommitEntry is a commit with what it did to the thing that was asked about.
type CommitEntry struct {
	CommitInfo
	// Lines are those that a blamed commit wrote.
	Lines []LineSpan `json:"lines,omitempty"`
	// Change is added, removed, renamed, copied or modified, for a file. Path is its name after that.
	Change  string `json:"change,omitempty"`
	Path    string `json:"path,omitempty"`
	OldPath string `json:"old_path,omitempty"`
	// Added and Removed count occurrences of a text, in Paths.
	Added   int      `json:"added,omitempty"`
	Removed int      `json:"removed,omitempty"`
	Paths   []string `json:"paths,omitempty"`
}

// CommitsResult has blamed commits in the order of their lines, and any others newest first.
type CommitsResult struct {
	Results []CommitEntry `json:"results"`
	More    bool          `json:"more"`
	// Path and Lines say what was blamed. Uncommitted has those of the lines that no commit has.
	Path        string     `json:"path,omitempty"`
	Lines       *LineSpan  `json:"lines,omitempty"`
	Uncommitted []LineSpan `json:"uncommitted,omitempty"`
	// Older has the blamed lines whose commits Base left out.
	Older []LineSpan `json:"older,omitempty"`
	// Notes say what the list may lack.
	Notes []string `json:"notes,omitempty"`

	// Symbol is the answer where the target is a symbol. For path:line, the rest is then the blame of that line.
	Symbol *HistoryResult `json:"-"`
}

// Commits gives the history of a file, a folder, a symbol or a text, or the blame of a range of lines.
func (e *Engine) Commits(ctx context.Context, req CommitsRequest) (*CommitsResult, error) {
	if req.FilePattern != "" && req.Text == "" {
		return nil, errors.New("a file pattern narrows only the search for a text: write a symbol as path::name")
	}
	if req.Target == "" && req.Text == "" {
		return nil, errors.New("give a symbol, a path, lines such as path:10-12, or a text")
	}
	req, err := e.withEnds(ctx, req)
	if err != nil {
		return nil, err
	}
	if req.Text != "" {
		return e.textHistory(ctx, req)
	}
	// A file's name may itself end in a colon and a number.
	if _, lines, ok := cutLines(req.Target); ok && e.sortOfPath(ctx, req.Rev, req.Target) == noPath {
		if lines.isRange {
			return e.Blame(ctx, req)
		}
		return e.lineHistory(ctx, req)
	}

	ways := []func(context.Context, CommitsRequest) (*CommitsResult, error){e.symbolHistory, e.pathHistory}
	if locate.LooksLikePath(req.Target) && !strings.Contains(req.Target, "::") {
		slices.Reverse(ways)
	}
	result, err := ways[0](ctx, req)
	if err != nil && ctx.Err() == nil {
		if other, otherErr := ways[1](ctx, req); otherErr == nil {
			return other, nil
		}
	}
	return result, err
}

// withEnds splits a range in Base.
func (e *Engine) withEnds(ctx context.Context, req CommitsRequest) (_ CommitsRequest, err error) {
	if req.Base != "" {
		req.Base, req.Rev, err = e.endsOf(ctx, req.Base, req.Rev)
	}
	return req, err
}

func (e *Engine) pastOf(req CommitsRequest) (*history.Past, error) {
	return history.Open(e.repo, req.Base, cmp.Or(req.Rev, "HEAD"))
}

func (e *Engine) symbolHistory(ctx context.Context, req CommitsRequest) (*CommitsResult, error) {
	symbol, err := e.History(ctx, HistoryRequest{Rev: req.Rev, Base: req.Base, Symbol: req.Target, Page: req.Page})
	if err != nil {
		return nil, err
	}
	return &CommitsResult{Results: []CommitEntry{}, Symbol: symbol}, nil
}

// lineHistory answers path:line, which names the symbol around a line, but is as often meant as that line itself.
func (e *Engine) lineHistory(ctx context.Context, req CommitsRequest) (*CommitsResult, error) {
	ofSymbol, symbolErr := e.symbolHistory(ctx, req)
	if symbolErr == nil && req.Offset > 0 {
		return ofSymbol, nil
	}
	ofLine, err := e.Blame(ctx, req)
	if symbolErr != nil {
		return ofLine, err
	}
	if err != nil {
		return ofSymbol, ctx.Err()
	}
	ofLine.Symbol = ofSymbol.Symbol
	return ofLine, nil
}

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
	result := &CommitsResult{}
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
	page, err := takePage(result, req.Page, commits)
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
	result, search := &CommitsResult{}, past.SearchText(req.Text, keep)
	page, err := takePage(result, req.Page, search.Commits(ctx, under))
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

// takePage reads a list only as far as it takes to tell whether more follows the page, and readies result for it.
func takePage[T any](result *CommitsResult, page Page, list iter.Seq2[T, error]) (items []T, _ error) {
	result.Results = []CommitEntry{}
	skip, limit := page.Offset, page.orLimit(defaultCommits).Limit
	for item, err := range list {
		switch {
		case err != nil:
			return nil, err
		case skip > 0:
			skip--
		case limit > 0 && len(items) == limit:
			result.More = true
			return items, nil
		default:
			items = append(items, item)
		}
	}
	return items, nil
}

func (r *CommitsResult) noteIfCutOff(ctx context.Context, past *history.Past, c git.Commit) {
	if !slices.Contains(r.Notes, shallowNote) && past.IsCutOff(ctx, c) {
		r.Notes = append(r.Notes, shallowNote)
	}
}

func infoOf(c git.Commit) CommitInfo {
	return CommitInfo{Commit: c.ID, Date: c.Date, Author: c.Author, Subject: c.Subject, Body: c.Body}
}
