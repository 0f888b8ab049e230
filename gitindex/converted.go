package gitindex

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"codetree/gitindex/internal/lfs"
	"codetree/internal/base/textfile"
)

// compareSuspects decides on the files whose bytes on disk are not the commit's. git may convert a file between
// the two: its line ends, its encoding, its $Id$, or anything at all through a filter.
func (c *worktreeComparison) compareSuspects(ctx context.Context) error {
	conversions, err := c.git.Conversions(ctx, c.suspects)
	if err != nil {
		return err
	}
	var undecided []string
	for _, path := range c.suspects {
		conversion := conversions[path]
		pointer, inLFS := c.committedPointer(path)
		switch {
		case inLFS && c.holds(path, pointer):
		case inLFS || conversion.Filter == lfs.Filter:
			err = c.compareWithDisk(path)
		case conversion.Filter != "":
			err = c.compareFiltered(path, conversion.Filter)
		case conversion.Rewrites || c.mayBeUnchanged(path):
			undecided = append(undecided, path)
		default:
			err = c.compareWithDisk(path)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}

	ids, err := c.git.WouldStage(ctx, undecided)
	if err != nil {
		return err
	}
	for i, path := range undecided {
		switch {
		case ids[i] == c.base[path].blob.id:
		case conversions[path].Rewrites:
			err = c.compareRewritten(ctx, path)
		default:
			err = c.compareWithDisk(path)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// mayBeUnchanged is for a file of which git converts at most the line ends.
func (c *worktreeComparison) mayBeUnchanged(path string) bool {
	before, after := c.base[path].file, c.now.File(path)
	if before == nil || after == nil {
		// One side was not read, as with an image, so there is no hash to go by.
		return true
	}
	committed, committedErr := c.now.contents.blob(c.now.config, before)
	onDisk, diskErr := c.now.contents.blob(c.now.config, after)
	withLF := bytes.ReplaceAll(onDisk, []byte("\r\n"), []byte("\n"))
	return committedErr == nil && diskErr == nil && bytes.Equal(withLF, committed)
}

// compareFiltered does without the filter, which is the repository's own command. If git has read the file
// since it was last written, the index has what the filter made of it.
func (c *worktreeComparison) compareFiltered(path, filter string) error {
	if staged := c.staged.Find(path); c.untouched(staged) {
		return c.compareBlobs(path, c.base[path].blob, blobRef{staged.Mode, staged.ID})
	}
	c.skip(path, fmt.Sprintf("written since git read it, and codetree does not run its filter %q: "+
		"see git diff, or git add it", filter))
	return nil
}

// compareRewritten compares a file in the form that git would give it, so that only its real change shows.
func (c *worktreeComparison) compareRewritten(ctx context.Context, path string) error {
	cfg := c.now.config
	if reason := c.now.skipReason(path); reason != "" && reason != cfg.SkipByContent(0, true) {
		c.skip(path, reason)
		return nil
	}
	raw, err := c.git.Converted(ctx, path)
	if err != nil {
		c.skip(path, err.Error())
		return ctx.Err()
	}
	if reason := cfg.SkipByContent(int64(len(raw)), textfile.IsBinary(raw)); reason != "" {
		c.skip(path, reason)
		return nil
	}
	return c.compareWithText(path, raw)
}

// committedPointer gives what the commit has in place of a file that is kept in Git LFS.
func (c *worktreeComparison) committedPointer(path string) (pointer lfs.Pointer, ok bool) {
	f := c.base[path].file
	if f == nil {
		return pointer, false
	}
	raw, err := c.now.contents.blob(c.now.config, f)
	if err != nil {
		return pointer, false
	}
	return lfs.Parse(raw)
}

// holds reports whether the file on disk is the one that a pointer stands for.
func (c *worktreeComparison) holds(path string, pointer lfs.Pointer) (same bool) {
	// A file that cannot be read counts as changed.
	_ = c.now.contents.disk.stream(c.now.config, path, func(content io.Reader, size int64) error {
		same = size == pointer.Size && pointer.StandsFor(content)
		return nil
	})
	return same
}
