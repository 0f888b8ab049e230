package gitindex

import (
	"errors"
	"io"
	"strings"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/textfile"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

const (
	reasonSubmodule = "submodule: revisions do not include them"
	// maxTreeDepth is git's own default limit.
	maxTreeDepth = 4096
)

// lister lists a commit's files, filling in manifests as it goes.
type lister struct {
	commits *commits
	config  *config.Config
	commit  commit
	changes []change
	// visited counts entries of every sort, and skips the changes that are not files.
	visited, skips int
	// missing is what a partial clone lacks. It is nil until an object is found missing.
	missing map[string]bool
}

// listing is a commit's files and skipped paths, in no order.
type listing struct {
	changes []change
	// incomplete is set if a partial clone lacks some of them.
	incomplete bool
}

// list lists what a commit has under the project's root.
func (c *commits) list(cfg *config.Config, at commit) (listing, error) {
	l := lister{commits: c, config: cfg, commit: at}
	err := l.listRoot()
	return listing{l.changes, l.missing != nil}, err
}

func (l *lister) listRoot() error {
	root, err := l.commits.entryAt(l.commit, l.config.Subfolder)
	if err != nil || root == nil || root.Mode != git.ModeFolder {
		return err
	}
	return l.list(root.ID, "", 0)
}

func (l *lister) list(treeID, prefix string, depth int) error {
	var entries []cas.TreeEntry
	var stored bool
	present, err := l.ifPresent(blobRef{git.ModeFolder, treeID}, prefix, func() (err error) {
		entries, stored, err = l.commits.manifest(treeID)
		return err
	})
	if !present {
		return err
	}
	for i := range entries {
		before := entries[i].Content
		if err := l.add(&entries[i], prefix, depth); err != nil {
			return err
		}
		stored = stored && entries[i].Content == before
	}
	if !stored {
		l.commits.contents.store.PutTree(treeID, entries)
	}
	return l.commits.lifetime.Err()
}

func (l *lister) add(e *cas.TreeEntry, prefix string, depth int) error {
	if !canCheckOut(e.Name) {
		return nil
	}
	// Folders count too, or a tree that repeats its subtrees could be walked for ever.
	l.visited++
	if l.visited > 4*max(l.config.MaxFiles, 1<<18) || depth > maxTreeDepth {
		return worktree.TooManyFiles(l.config.MaxFiles)
	}
	path := prefix + e.Name
	if e.Mode == git.ModeFolder || e.Mode == git.ModeSubmodule {
		path += "/"
	}
	blob, reason := blobRef{e.Mode, e.ID}, l.config.SkipByName(path)
	switch {
	case reason != "":
	case e.Mode == git.ModeFolder:
		return l.list(e.ID, path, depth+1)
	case e.Mode == git.ModeSubmodule:
		reason = reasonSubmodule
	case e.Mode == git.ModeSymlink:
		reason = config.ReasonSymlink
	default:
		if !l.isEnough(e.Content) {
			if present, err := l.ifPresent(blob, path, func() error { return l.fill(e) }); !present {
				return err
			}
		}
		reason = l.config.SkipByContent(e.Content.Size, e.Content.Binary)
	}
	if reason != "" {
		l.skip(path, blob, reason)
		return nil
	}
	file := &File{Path: path, Hash: e.Content.Hash, gitID: e.ID}
	l.changes = append(l.changes, change{path: path, file: file, blob: blob})
	if len(l.changes)-l.skips > l.config.MaxFiles {
		return worktree.TooManyFiles(l.config.MaxFiles)
	}
	return nil
}

// canCheckOut is false of the names that git refuses to put in a worktree.
func canCheckOut(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.Contains(name, "/") && !config.InGitDir(name)
}

func (l *lister) skip(path string, blob blobRef, reason string) {
	l.changes = append(l.changes, change{path: path, skip: reason, blob: blob})
	l.skips++
}

// isEnough reports whether an earlier reading, perhaps under other settings, needs no repeating.
func (l *lister) isEnough(c *cas.Content) bool {
	return c != nil && (c.Hash != cas.Hash{} || l.config.SkipByContent(c.Size, c.Binary) != "")
}

// fill finds out what a file holds, reading it from git only if no other revision has had the same blob.
func (l *lister) fill(e *cas.TreeEntry) error {
	store := l.commits.contents.store
	if content, ok := store.Alias(e.ID); ok && l.isEnough(content) {
		e.Content = content
		return nil
	}
	return l.commits.objects.Stream(e.ID, func(object git.Object, stream io.Reader) error {
		limit := l.config.MaxFileSize
		if object.Size > int64(limit) {
			limit = textfile.SniffBytes
		}
		raw, err := worktree.ReadUpTo(stream, object.Size, limit)
		if err != nil {
			return err
		}
		e.Content = &cas.Content{Size: object.Size, Binary: textfile.IsBinary(raw)}
		if l.config.SkipByContent(object.Size, e.Content.Binary) == "" {
			if int64(len(raw)) != object.Size {
				return io.ErrUnexpectedEOF
			}
			e.Content.Hash = cas.Sum(raw)
			store.PutBlob(e.Content.Hash, raw)
		}
		store.PutAlias(e.ID, e.Content)
		return nil
	})
}

// ifPresent runs read, or lists path as skipped if the clone lacks the object.
func (l *lister) ifPresent(blob blobRef, path string, read func() error) (present bool, err error) {
	if !l.missing[blob.id] {
		err = read()
		if !errors.Is(err, git.ErrMissing) {
			return err == nil, err
		}
	}
	if path == "" {
		// Without its top folder, nothing at all is known of the commit.
		return false, notFetched(l.commit)
	}
	if l.missing == nil {
		// Asking once saves a failed git process for each missing object.
		l.missing, err = l.commits.git.Missing(l.commits.lifetime, l.commit.id)
		if err != nil {
			return false, err
		}
	}
	l.skip(path, blob, config.ReasonNotFetched)
	return false, nil
}
