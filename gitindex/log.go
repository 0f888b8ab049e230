package gitindex

import (
	"cmp"
	"context"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

// FileCommit is a commit with what it did to one file.
type FileCommit struct {
	Commit string
	// Parent is empty for a first commit, and for the oldest of a shallow clone.
	Parent string
	// Date is the author's, written as 2006-01-02.
	Date, Author, Subject string
	Difference
}

// Log yields the commits that changed the file at path, newest first: those that rev has and base,
// if it is set, does not. Merges are left out.
func (r *Repo) Log(ctx context.Context, base, rev, path string) iter.Seq2[FileCommit, error] {
	return func(yield func(FileCommit, error) bool) {
		cfg, err := r.Config()
		var output []byte
		if err == nil {
			output, err = r.rawLog(ctx, cfg, base, rev, path)
		}
		if err != nil {
			yield(FileCommit{}, err)
			return
		}
		var header []string
		for records := git.Records(output); len(records) > 1; records = records[1:] {
			if !strings.HasPrefix(records[0], ":") && !strings.HasPrefix(records[0], "\n:") {
				header = strings.SplitN(records[0], "\n", 5)
				continue
			}
			change, ok := parseBlobChange(records[0])
			// A folder may once have had the same name.
			records = records[1:]
			if !ok || records[0] != path || len(header) != 5 {
				continue
			}
			d, err := r.commits.difference(cfg, path, change)
			err = cmp.Or(err, ctx.Err())
			if !yield(FileCommit{header[0], header[1], header[2], header[3], header[4], d}, err) || err != nil {
				return
			}
		}
	}
}

func (r *Repo) rawLog(ctx context.Context, cfg *config.Config, base, rev, path string) ([]byte, error) {
	commits, err := r.Commit(rev)
	if err == nil && base != "" {
		base, err = r.Commit(base)
		commits = base + ".." + commits
	}
	if err == nil {
		// An older git would print the format's %as as it stands.
		err = git.CheckVersion(ctx)
	}
	if err != nil {
		return nil, err
	}
	// The options after the format undo settings that would change the output.
	return gitInRoot(cfg).Output(ctx, slices.Concat([]string{"log"}, rawOptions, []string{
		"--no-merges", "--date-order", "--format=%H%n%P%n%as%n%an%n%s",
		"--root", "--no-follow", "--no-show-signature", "--no-color", "--encoding=UTF-8", commits, "--", path,
	})...)
}

// IsShallow reports whether the clone lacks its oldest commits.
func (r *Repo) IsShallow() bool {
	_, err := os.Stat(filepath.Join(r.project.CommonDir, "shallow"))
	return err == nil
}
