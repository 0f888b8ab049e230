package gitindex

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

const reasonChangedSubmodule = "submodule"

// worktreeComparison finds what differs between a commit and the worktree. It compares hashes and asks git
// only for its index, since git's own comparison misses some edits and runs the repository's filters.
type worktreeComparison struct {
	commits *commits
	now     *Snapshot
	git     git.Runner
	// base has the commit's files and skipped paths.
	base   map[string]change
	staged git.Staged
	// stagedAt is when git's index was written.
	stagedAt time.Time

	found []Difference
	// suspects have other bytes on disk than in the commit, which may be only because git converts them.
	suspects []string
}

// compareWorktree compares a snapshot of the worktree with base, which is zero before the first commit.
func (c *commits) compareWorktree(
	ctx context.Context, base commit, now *Snapshot, wanted func(string) bool,
) ([]Difference, error) {
	comparison := worktreeComparison{commits: c, now: now, git: gitInRoot(now.config), base: map[string]change{}}
	return comparison.run(ctx, base, wanted)
}

func (c *worktreeComparison) run(ctx context.Context, base commit, wanted func(string) bool) ([]Difference, error) {
	if base.id != "" {
		if err := c.load(ctx, base); err != nil {
			return nil, err
		}
	}
	submodules, err := c.compareSubmodules(ctx, base)
	if err != nil {
		return nil, err
	}
	for _, path := range c.candidates() {
		if !wanted(path) || submodules[path] || c.inFolderSkippedByBase(path) {
			continue
		}
		if err := cmp.Or(c.compare(path), ctx.Err()); err != nil {
			return nil, err
		}
	}
	if err := c.compareSuspects(ctx); err != nil {
		return nil, err
	}
	c.found = slices.DeleteFunc(c.found, func(d Difference) bool { return !wanted(d.Path) })
	slices.SortFunc(c.found, func(a, b Difference) int { return strings.Compare(a.Path, b.Path) })
	return c.found, nil
}

func (c *worktreeComparison) load(ctx context.Context, base commit) error {
	listed, err := c.commits.list(c.now.config, base)
	if err != nil {
		return err
	}
	for _, entry := range listed.changes {
		c.base[entry.path] = entry
		if strings.HasSuffix(entry.path, "/") && entry.skip == config.ReasonNotFetched {
			c.skip(entry.path, entry.skip)
		}
	}
	if info, err := os.Stat(filepath.Join(c.commits.project.GitDir, "index")); err == nil {
		c.stagedAt = info.ModTime()
	}
	c.staged, err = c.git.Staged(ctx)
	return err
}

// compareSubmodules notes those that came, went or are at another commit, and gives their paths.
// git is asked about submodules alone, for which it runs no filter.
func (c *worktreeComparison) compareSubmodules(ctx context.Context, base commit) (changed map[string]bool, err error) {
	changed = map[string]bool{}
	var present []string
	for _, f := range c.staged {
		if f.Mode == git.ModeSubmodule {
			present = append(present, f.Path)
		}
	}
	present = slices.Compact(present)
	for path, entry := range c.base {
		name := strings.TrimSuffix(path, "/")
		if entry.blob.mode == git.ModeSubmodule && !slices.Contains(present, name) {
			changed[name] = true
		}
	}
	if len(present) > 0 {
		moved, err := rawDiff(ctx, c.now.config, "diff-index", slices.Concat([]string{base.id, "--"}, present)...)
		if err != nil {
			return nil, err
		}
		for _, path := range present {
			if _, differs := moved[path]; differs {
				changed[path] = true
			}
		}
	}
	for path := range changed {
		c.skip(path, reasonChangedSubmodule)
	}
	return changed, nil
}

// candidates gives the paths of files that are not known by their hash to be the same on both sides.
func (c *worktreeComparison) candidates() []string {
	paths := map[string]bool{}
	for _, f := range c.now.files {
		if was := c.base[f.Path].file; was == nil || was.Hash != f.Hash {
			paths[f.Path] = true
		}
	}
	for _, skipped := range c.now.skipped {
		paths[skipped.Path] = true
	}
	for path := range c.base {
		if c.now.File(path) == nil {
			paths[path] = true
		}
	}
	for _, f := range c.staged {
		if _, inBase := c.base[f.Path]; f.Overlooked && !inBase && f.Mode != git.ModeSubmodule {
			paths[f.Path] = true
		}
	}
	isFolder := func(path string) bool { return strings.HasSuffix(path, "/") }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(paths)), isFolder)
}

// inFolderSkippedByBase is true of the files of a submodule, for one, which only the worktree has.
func (c *worktreeComparison) inFolderSkippedByBase(path string) bool {
	for i := range len(path) {
		if path[i] == '/' && c.base[path[:i+1]].skip != "" {
			return true
		}
	}
	return false
}

// compare decides on a path, or adds it to the suspects.
func (c *worktreeComparison) compare(path string) error {
	before, staged := c.base[path].blob, c.staged.Find(path)
	reason := c.now.skipReason(path)
	if c.now.File(path) == nil && reason == "" {
		// A file that git was told to overlook has not been removed: it is as the index has it.
		if staged != nil && staged.Overlooked {
			return c.compareBlobs(path, before, blobRef{staged.Mode, staged.ID})
		}
		return c.compareBlobs(path, before, blobRef{})
	}
	if before.mode == 0 {
		return c.compareWithDisk(path)
	}
	looksCommitted := c.untouched(staged) && staged.ID == before.id
	switch {
	case looksCommitted && c.trustsStamp(staged):
	case c.mayRead(path) && before.mode != git.ModeSymlink:
		c.suspects = append(c.suspects, path)
	case !looksCommitted:
		c.skip(path, cmp.Or(reason, config.ReasonSymlink))
	}
	return nil
}

// mayRead is false of secrets and of whatever else is skipped for a reason other than its content.
func (c *worktreeComparison) mayRead(path string) bool {
	cfg, reason := c.now.config, c.now.skipReason(path)
	binary, tooLarge := cfg.SkipByContent(0, true), cfg.SkipByContent(int64(cfg.MaxFileSize)+1, false)
	return reason == "" || reason == binary || reason == tooLarge
}

// untouched reports whether a file has the size and times that it had when git last read it.
func (c *worktreeComparison) untouched(staged *git.StagedFile) bool {
	if staged == nil || staged.Unmerged {
		return false
	}
	info, err := statcache.Lstat(c.absolute(staged.Path))
	stamp := info.Stamp
	// On Windows git keeps the time of creation in place of that of the last change.
	sameChange := runtime.GOOS == "windows" || sameTime(staged.Changed, stamp.Changed)
	return err == nil && uint32(stamp.Size) == staged.Size && sameTime(staged.Modified, stamp.Modified) && sameChange
}

// sameTime allows for builds of git that keep whole seconds.
func sameTime(recorded time.Time, nanoseconds int64) bool {
	now := time.Unix(0, nanoseconds)
	return recorded.Equal(now) || recorded.Equal(now.Truncate(time.Second))
}

// trustsStamp reports whether any write since git read the file would have changed its times.
func (c *worktreeComparison) trustsStamp(staged *git.StagedFile) bool {
	recorded := statcache.Stamp{Changed: staged.Changed.UnixNano()}
	return runtime.GOOS != "windows" && recorded.SettledAt(c.stagedAt)
}

func (c *worktreeComparison) absolute(path string) string {
	return filepath.Join(c.now.config.Root, filepath.FromSlash(path))
}

func (c *worktreeComparison) skip(path, reason string) {
	c.found = append(c.found, Difference{Path: path, Skipped: reason})
}

func (c *worktreeComparison) compareBlobs(path string, before, after blobRef) error {
	if before.id == after.id {
		return nil
	}
	d, err := c.commits.difference(c.now.config, path, blobChange{before, after})
	c.found = append(c.found, d)
	return err
}

// compareWithDisk notes that the file on disk differs from the commit's.
func (c *worktreeComparison) compareWithDisk(path string) error {
	f := c.now.File(path)
	if f == nil {
		c.skip(path, c.now.skipReason(path))
		return nil
	}
	raw, err := c.now.contents.blob(c.now.config, f)
	if err != nil {
		return err
	}
	return c.compareWithText(path, raw)
}

// compareWithText notes that a file has gone from what the commit has to raw.
func (c *worktreeComparison) compareWithText(path string, raw []byte) error {
	cfg := c.now.config
	before, skipped, err := c.committed(path)
	if skipped != "" {
		c.skip(path, skipped)
		return nil
	}
	after := c.now.contents.document(cfg.Dialect(path), path, raw)
	c.found = append(c.found, Difference{Path: path, Before: before, After: after})
	return err
}

// committed gives the commit's version of a file, from the store if it is there.
func (c *worktreeComparison) committed(path string) (d *Document, skipped string, err error) {
	entry := c.base[path]
	if entry.file == nil {
		return nil, entry.skip, nil
	}
	raw, err := c.now.contents.blob(c.now.config, entry.file)
	if err != nil {
		return nil, "", err
	}
	d, skipped = c.commits.committedDocument(c.now.config, path, raw)
	return d, skipped, nil
}

// skipReason says why a path, or a folder above it, is left out. It is empty if it is not.
func (s *Snapshot) skipReason(path string) string {
	reasonOf := func(name string) string {
		compare := func(skipped Skipped, name string) int { return strings.Compare(skipped.Path, name) }
		if i, found := slices.BinarySearchFunc(s.skipped, name, compare); found {
			return s.skipped[i].Reason
		}
		return ""
	}
	reason := reasonOf(path)
	for i := 0; i < len(path) && reason == ""; i++ {
		if path[i] == '/' {
			reason = reasonOf(path[:i+1])
		}
	}
	return reason
}
