package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/query/internal/history"
)

// maxListedCommits bounds the commits of a comparison. Commits pages through more.
const maxListedCommits = 250

// comparison is the two sides that a request for changes names.
type comparison struct {
	// base is empty for a first commit. head is empty for the worktree and for the staged changes.
	base, head string
	staged     bool
	// shownBase is base as the reply names it.
	shownBase string
	notes     []string
}

func (e *Engine) comparisonOf(ctx context.Context, req ChangesRequest) (comparison, error) {
	if one, ok := strings.CutSuffix(req.Base, "^!"); ok && req.Commit == "" {
		req.Base, req.Commit = "", cmp.Or(one, "HEAD")
	}
	if req.Commit != "" {
		if req.Base != "" || req.Head != "" || req.Staged {
			return comparison{}, errors.New("one commit is compared with its parent: give no other side with it")
		}
		return e.comparisonWithParent(ctx, strings.TrimSuffix(req.Commit, "^!"))
	}
	base, head, err := e.endsOf(ctx, req.Base, req.Head)
	if req.Staged && head != "" {
		err = errors.New("the staged changes are the later side: give no head or range with them")
	}
	return comparison{base: base, head: head, staged: req.Staged, shownBase: base}, err
}

func (e *Engine) comparisonWithParent(ctx context.Context, rev string) (comparison, error) {
	past, err := history.Open(e.repo, "", rev)
	if err != nil {
		return comparison{}, err
	}
	commit, err := past.Head(ctx)
	switch {
	case err != nil:
		return comparison{}, err
	case past.IsCutOff(ctx, commit):
		return comparison{}, fmt.Errorf("this shallow clone lacks the parent of %q: run git fetch --deepen=1", rev)
	case len(commit.Parents) == 0:
		return comparison{head: rev, shownBase: "nothing"}, nil
	}
	c := comparison{base: commit.Parents[0], head: rev, shownBase: rev + "^"}
	if len(commit.Parents) > 1 {
		c.notes = []string{"this merge is compared with its first parent"}
	}
	return c, nil
}

func (c comparison) shownHead() string {
	if c.staged {
		return "staged"
	}
	return cmp.Or(c.head, "worktree")
}

func (e *Engine) differencesOf(ctx context.Context, c comparison, pattern string) ([]gitindex.Difference, error) {
	keep, err := e.pathFilter(pattern)
	switch {
	case err != nil:
		return nil, err
	case c.staged:
		return e.repo.StagedDifferences(ctx, c.base, keep)
	case c.base == "":
		return e.repo.FirstDifferences(ctx, c.head, keep)
	}
	return e.repo.Differences(ctx, c.base, c.head, keep)
}

// addCommits lists those that the later side has and the earlier does not.
func (e *Engine) addCommits(ctx context.Context, c comparison, result *ChangesResult) error {
	result.Commits = []CommitInfo{}
	if c.base == cmp.Or(c.head, "HEAD") {
		return nil
	}
	if _, err := e.repo.Commit(cmp.Or(c.head, "HEAD")); err != nil {
		return nil //nolint:nilerr // The comparison went well, so this is a branch without commits.
	}
	past, err := history.Open(e.repo, c.base, cmp.Or(c.head, "HEAD"))
	if err != nil {
		return err
	}
	commits, total, err := past.Commits(ctx, maxListedCommits)
	for _, commit := range commits {
		result.Commits = append(result.Commits, infoOf(commit))
	}
	result.TotalCommits = total
	return err
}

// noteChangedModes names the files that became executable or ceased to be, which their bytes do not show.
func (e *Engine) noteChangedModes(ctx context.Context, c comparison, pattern string, result *ChangesResult) error {
	past, err := history.Open(e.repo, c.base, cmp.Or(c.head, "HEAD"))
	if err != nil || c.base == "" {
		return nil //nolint:nilerr // The comparison went well, so no commit comes before these changes.
	}
	later := history.AtHead
	if c.staged {
		later = history.InIndex
	} else if c.head == "" {
		later = history.OnDisk
	}
	keep, filterErr := e.pathFilter(pattern)
	executable, err := past.ChangedModes(ctx, later)
	if err := cmp.Or(filterErr, err); err != nil {
		return err
	}
	paths := map[bool][]string{}
	for _, path := range slices.Sorted(maps.Keys(executable)) {
		if keep(path) {
			paths[executable[path]] = append(paths[executable[path]], path)
		}
	}
	if len(paths[true]) > 0 {
		result.Notes = append(result.Notes, "now executable: "+strings.Join(paths[true], ", "))
	}
	if len(paths[false]) > 0 {
		result.Notes = append(result.Notes, "no longer executable: "+strings.Join(paths[false], ", "))
	}
	return nil
}

// endsOf reads a range as git diff does, where a missing end is HEAD.
func (e *Engine) endsOf(ctx context.Context, base, head string) (from, to string, err error) {
	from, to, isRange := strings.Cut(base, "..")
	if !isRange {
		return cmp.Or(base, "HEAD"), head, nil
	}
	if head != "" {
		return "", "", errors.New("give either a range such as A..B, or a base and a head")
	}
	to, sinceFork := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if sinceFork {
		from, err = e.repo.MergeBase(ctx, from, to)
	}
	return from, to, err
}
