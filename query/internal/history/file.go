package history

import (
	"context"
	"iter"
	"slices"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/project/git"
)

// FileCommit is a commit that changed a file, or something in a folder.
type FileCommit struct {
	git.Commit
	// Change is added, removed, renamed, copied or modified. It is empty for a folder.
	Change string
	// Path is the file's name after the commit, and OldPath that of the file that it was made from.
	// Each is empty if it is outside the root or a secret's.
	Path, OldPath string
}

// OfFile yields the commits that changed a file under this name and its earlier ones, newest first. It leaves out
// merges, as git log --follow does.
func (p *Past) OfFile(ctx context.Context, file string) iter.Seq2[FileCommit, error] {
	return func(yield func(FileCommit, error) bool) {
		name := p.inGit(file)
		for c, err := range p.git.Log(ctx, "--raw", "--follow", "--no-merges", p.revisions(), "--", name) {
			if err != nil {
				yield(FileCommit{}, err)
				return
			}
			entry := FileCommit{Commit: c}
			if at := slices.IndexFunc(c.Changes, func(c git.Change) bool { return c.Path == name }); at >= 0 {
				change := c.Changes[at]
				entry.Change, entry.Path, entry.OldPath = kindOf(change), p.shown(name), p.shown(change.OldPath)
				if change.OldPath != "" {
					name = change.OldPath
				}
			}
			if !yield(entry, nil) {
				return
			}
		}
	}
}

// OfFolder yields the commits that changed anything in a folder, newest first, without merges.
func (p *Past) OfFolder(ctx context.Context, folder string) iter.Seq2[FileCommit, error] {
	return func(yield func(FileCommit, error) bool) {
		for c, err := range p.git.Log(ctx, "--no-merges", p.revisions(), "--", p.inGit(folder)) {
			if !yield(FileCommit{Commit: c}, err) {
				return
			}
		}
	}
}

// Had reports whether any of the head's commits has a file or folder of this name.
func (p *Past) Had(ctx context.Context, name string) (bool, error) {
	output, err := p.git.Output(ctx, "rev-list", "--max-count=1", "--full-history", p.head, "--", p.inGit(name))
	return len(output) > 0, err
}

func (p *Past) shown(file string) string {
	if relative, allowed := p.fromGit(file); allowed {
		return relative
	}
	return ""
}

func kindOf(c git.Change) string {
	switch {
	case c.Copied:
		return "copied"
	case c.OldPath != "":
		return "renamed"
	case c.Before.Mode == 0:
		return "added"
	case c.After.Mode == 0:
		return "removed"
	}
	return "modified"
}

// NameAtHead gives the committed name of a worktree's file that has been moved since, or "" if it is new.
func (p *Past) NameAtHead(ctx context.Context, file string) (string, error) {
	differences, err := p.repo.Differences(ctx, p.head, "", func(string) bool { return true })
	return formerPath(differences, file), err
}

// formerPath finds the file that one of the differences was renamed from, if any.
func formerPath(differences []gitindex.Difference, file string) string {
	var gone, come []diffing.Version
	for _, d := range differences {
		switch {
		case d.Before != nil && d.After == nil:
			gone = append(gone, diffing.Version{Path: d.Path, Text: d.Before.Text.Bytes})
		case d.Before == nil && d.After != nil && d.Path == file:
			come = append(come, diffing.Version{Path: d.Path, Text: d.After.Text.Bytes})
		}
	}
	for _, pair := range diffing.PairFiles(gone, come) {
		if pair.After.Path == file {
			return pair.Before.Path
		}
	}
	return ""
}
