package gitindex

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/textfile"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

// Difference is a path whose content differs between two trees.
type Difference struct {
	Path string
	// Before or After is nil where there is no such file.
	Before, After *Document
	// Skipped says why the file was not read. Both sides are then nil.
	Skipped string
}

// blobRef is one side of a line of git's raw diff format. Mode is 0 where there is no file.
type blobRef struct {
	mode uint32
	id   string
}

type blobChange struct{ before, after blobRef }

// parseBlobChange reads a line such as ":100644 100644 ID ID M".
func parseBlobChange(line string) (c blobChange, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 5 {
		return c, false
	}
	before, beforeErr := strconv.ParseUint(strings.TrimPrefix(fields[0], ":"), 8, 32)
	after, afterErr := strconv.ParseUint(fields[1], 8, 32)
	return blobChange{blobRef{uint32(before), fields[2]}, blobRef{uint32(after), fields[3]}}, beforeErr == nil && afterErr == nil
}

// rawOptions make git list changed paths from the root without reading a blob.
var rawOptions = []string{"--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=dirty"}

func gitInRoot(cfg *config.Config) git.Runner {
	return git.Runner{Dir: cfg.Root, Env: []string{"GIT_LITERAL_PATHSPECS=1"}}
}

func (r *Repo) rawDiff(ctx context.Context, cfg *config.Config, command string, args ...string) (map[string]blobChange, error) {
	output, err := gitInRoot(cfg).Output(ctx, slices.Concat([]string{command}, rawOptions, args, []string{"--"})...)
	changes := map[string]blobChange{}
	for records := git.Records(output); len(records) >= 2; records = records[2:] {
		if c, ok := parseBlobChange(records[0]); ok && c.before.id != c.after.id {
			changes[records[1]] = c
		}
	}
	return changes, err
}

// MergeBase gives the commit from which two revisions grew apart.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	first, firstErr := r.resolve(a)
	second, secondErr := r.resolve(b)
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return "", err
	}
	output, err := r.git.Output(ctx, "merge-base", first.id, second.id)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%q and %q have no common ancestor in this clone: compare them with two dots", a, b)
	}
	return strings.TrimSpace(string(output)), err
}

// Differences lists, in order, the wanted paths that differ between base and head, which is the
// worktree if empty. Neither revision is indexed. Before the first commit, HEAD has no files.
func (r *Repo) Differences(ctx context.Context, base, head string, wanted func(path string) bool) ([]Difference, error) {
	cfg, err := r.Config()
	if err != nil {
		return nil, err
	}
	from, err := r.resolve(base)
	if unborn := base == "HEAD" && head == "" && r.project.GitDir != ""; err != nil && !unborn {
		return nil, err
	}
	// The store has warned of a failure, and what it lacks is read again.
	defer func() { _ = r.store.Flush() }()
	if head == "" {
		return r.worktreeDifferences(ctx, from, wanted)
	}
	to, err := r.resolve(head)
	if err != nil {
		return nil, err
	}
	changes, err := r.rawDiff(ctx, cfg, "diff-tree", "-r", from.id, to.id)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		if !wanted(path) {
			continue
		}
		d, err := r.difference(cfg, path, changes[path])
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return nil, err
		}
		differences = append(differences, d)
	}
	return differences, nil
}

func (r *Repo) difference(cfg *config.Config, path string, c blobChange) (Difference, error) {
	before, beforeSkipped, beforeErr := r.committed(cfg, path, c.before)
	after, afterSkipped, afterErr := r.committed(cfg, path, c.after)
	if reason := cmp.Or(afterSkipped, beforeSkipped); reason != "" {
		return Difference{Path: path, Skipped: reason}, nil
	}
	return Difference{Path: path, Before: before, After: after}, cmp.Or(beforeErr, afterErr)
}

// committed reads a blob from git as the file at path, or says why the index would skip it.
func (r *Repo) committed(cfg *config.Config, path string, blob blobRef) (d *Document, skipped string, err error) {
	switch skipped = cfg.SkipByName(path); {
	case blob.mode == 0:
		return nil, "", nil
	case skipped != "":
		return nil, skipped, nil
	case blob.mode == git.ModeSubmodule:
		return nil, "submodule", nil
	case blob.mode == git.ModeSymlink:
		return nil, config.ReasonSymlink, nil
	}
	err = r.objects.Stream(blob.id, func(object git.Object, content io.Reader) error {
		skipped = cfg.SkipByContent(object.Size, false)
		if skipped != "" {
			return nil
		}
		raw, err := worktree.ReadUpTo(content, object.Size, cfg.MaxFileSize)
		skipped = cfg.SkipByContent(object.Size, textfile.IsBinary(raw))
		if skipped == "" {
			d = r.storedDocument(cfg.Dialect(path), path, raw)
		}
		return err
	})
	if errors.Is(err, git.ErrMissing) {
		return nil, config.ReasonNotFetched, nil
	}
	return d, skipped, err
}

// worktreeDifferences compares hashes, since git's own check misses some edits. git is asked only about
// the paths that the snapshot does not have, which may be skipped or outside a sparse checkout.
func (r *Repo) worktreeDifferences(ctx context.Context, base commit, wanted func(string) bool) ([]Difference, error) {
	now, err := r.Snapshot(ctx, "")
	if err != nil {
		return nil, err
	}
	c := worktreeComparison{now: now, then: map[string]change{}, flagged: map[string]blobChange{}}
	if base.id != "" {
		if err := c.listBase(ctx, base); err != nil {
			return nil, err
		}
	}
	for _, s := range now.skipped {
		if _, known := c.then[s.Path]; !known && !strings.HasSuffix(s.Path, "/") {
			c.flagged[s.Path] = blobChange{}
		}
	}
	paths := slices.Collect(maps.Keys(c.flagged))
	for _, f := range now.files {
		if was := c.then[f.Path].file; was == nil || was.Hash != f.Hash {
			paths = append(paths, f.Path)
		}
	}
	slices.Sort(paths)
	var differences []Difference
	for _, path := range slices.Compact(paths) {
		if !wanted(path) || c.inSkippedFolder(path) {
			continue
		}
		d, differs, err := c.compare(path)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return nil, err
		}
		if differs {
			differences = append(differences, d)
		}
	}
	return differences, nil
}

type worktreeComparison struct {
	now *Snapshot
	// then has the base's files and skipped paths.
	then map[string]change
	// flagged has the paths that git takes to have changed, and new ones that the index skips.
	flagged map[string]blobChange
}

func (c *worktreeComparison) listBase(ctx context.Context, base commit) error {
	r, cfg := c.now.repo, c.now.config
	l := lister{repo: r, config: cfg, commit: base}
	root, err := r.entryAt(base, cfg.Subfolder)
	if err == nil && root != nil && root.Mode == git.ModeFolder {
		err = l.list(root.ID, "", 0)
	}
	if err != nil {
		return err
	}
	for _, entry := range l.changes {
		c.then[entry.path] = entry
	}
	c.flagged, err = r.rawDiff(ctx, cfg, "diff-index", base.id)
	return err
}

// inSkippedFolder is true of the files of a submodule, which only the worktree has.
func (c *worktreeComparison) inSkippedFolder(path string) bool {
	for i := range len(path) {
		if path[i] == '/' && c.then[path[:i+1]].skip != "" {
			return true
		}
	}
	return false
}

func (c *worktreeComparison) compare(path string) (d Difference, differs bool, err error) {
	then, now := c.then[path], c.now.File(path)
	flag, flagged := c.flagged[path]
	d = Difference{Path: path, Skipped: then.skip}
	if i, found := slices.BinarySearchFunc(c.now.skipped, path, func(s Skipped, path string) int { return strings.Compare(s.Path, path) }); found {
		d.Skipped = c.now.skipped[i].Reason
	}
	if flag.before.mode == git.ModeSubmodule || flag.after.mode == git.ModeSubmodule {
		d.Skipped = "submodule"
	}
	switch {
	case d.Skipped != "":
		return d, flagged, nil
	case then.file == nil && now == nil, then.file != nil && now != nil && then.file.Hash == now.Hash:
		return d, false, nil
	}
	d.Before, err = c.document(then.file)
	if err != nil {
		return d, false, err
	}
	d.After, err = c.document(now)
	if err != nil || d.Before == nil || d.After == nil {
		return d, true, err
	}
	// Where git converts line ends, every file differs from its blob in that.
	return d, flagged || !bytes.Equal(bytes.ReplaceAll(d.After.Raw, []byte("\r\n"), []byte("\n")), d.Before.Raw), nil
}

func (c *worktreeComparison) document(f *File) (*Document, error) {
	if f == nil {
		return nil, nil
	}
	raw, err := c.now.repo.blob(c.now.config, f)
	return c.now.repo.storedDocument(c.now.config.Dialect(f.Path), f.Path, raw), err
}
