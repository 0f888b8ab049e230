package gitindex

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/textfile"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

const (
	reasonSubmodule = "submodule: revisions do not include them"
	// keptRevisions is enough for comparing two revisions while a third is in use.
	keptRevisions = 4
	// maxTreeDepth is git's own default limit.
	maxTreeDepth = 4096
)

// revisionCache keeps what is immutable about recent revisions.
type revisionCache struct {
	// commits maps the id of a commit or tag object to its commit.
	commits sync.Map

	// building lets one revision be indexed at a time, so that two callers do not both list the same one.
	building sync.Mutex
	mu       sync.Mutex
	// recent has the most recently made last.
	recent []*Snapshot
}

func (c *revisionCache) find(commit string, cfg *config.Config) *Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.recent {
		if s.commit == commit && s.config == cfg {
			return s
		}
	}
	return nil
}

func (c *revisionCache) keep(s *Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = append(slices.Delete(c.recent, 0, max(0, len(c.recent)+1-keptRevisions)), s)
}

func (c *revisionCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = nil
}

func (r *Repo) revisionSnapshot(rev string) (*Snapshot, error) {
	cfg, err := r.Config()
	if err != nil {
		return nil, err
	}
	c, err := r.resolve(rev)
	if err != nil {
		return nil, err
	}
	if s := r.revisions.find(c.id, cfg); s != nil {
		return s, nil
	}
	r.revisions.building.Lock()
	defer r.revisions.building.Unlock()
	if s := r.revisions.find(c.id, cfg); s != nil {
		return s, nil
	}
	// On failure the old generation still serves.
	_ = r.store.Follow()

	l := lister{repo: r, config: cfg, commit: c}
	if err := l.listRoot(); err != nil {
		return nil, err
	}
	slices.SortFunc(l.changes, func(a, b change) int { return strings.Compare(a.path, b.path) })
	l.changes = slices.CompactFunc(l.changes, func(a, b change) bool { return a.path == b.path })
	s, err := (&Snapshot{repo: r, config: cfg, commit: c.id}).with(r.lifetime, l.changes)
	if err != nil {
		return nil, err
	}
	_ = r.store.Flush() // It has warned, and manifests can be made again.
	// What a partial clone lacks now, it may have next time.
	if l.missing == nil && s.overtaken == nil {
		r.revisions.keep(s)
	}
	return s, nil
}

// manifest gives the entries of a git tree, and whether the store had them.
func (r *Repo) manifest(treeID string) (entries []cas.TreeEntry, stored bool, err error) {
	if entries, ok := r.store.Tree(treeID); ok {
		return entries, true, nil
	}
	_, content, err := r.objects.Read(treeID)
	if err != nil {
		return nil, false, err
	}
	err = git.EachTreeEntry(treeID, content, func(name string, mode uint32, id string) {
		entries = append(entries, cas.TreeEntry{Name: name, Mode: mode, ID: id})
	})
	return entries, false, err
}

// notFetched is the error for a commit whose folders the clone lacks.
func notFetched(c commit) error { return fmt.Errorf("commit %.12s: %w", c.id, git.ErrNotFetched) }

// entryAt gives a commit's entry at a path from the top level, or nil.
func (r *Repo) entryAt(c commit, path string) (*cas.TreeEntry, error) {
	entry := &cas.TreeEntry{Mode: git.ModeFolder, ID: c.tree}
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		if entry.Mode != git.ModeFolder {
			return nil, nil
		}
		entries, _, err := r.manifest(entry.ID)
		if errors.Is(err, git.ErrMissing) {
			return nil, notFetched(c)
		}
		i := slices.IndexFunc(entries, func(e cas.TreeEntry) bool { return e.Name == name })
		if err != nil || i < 0 {
			return nil, err
		}
		entry = &entries[i]
	}
	return entry, nil
}

// lister lists a commit's files, filling in manifests as it goes.
type lister struct {
	repo    *Repo
	config  *config.Config
	commit  commit
	changes []change
	// visited counts entries of every sort, and skips the changes that are not files.
	visited, skips int
	// missing is what a partial clone lacks. It is nil until an object is found missing.
	missing map[string]bool
}

// listRoot lists what the commit has under the project's root.
func (l *lister) listRoot() error {
	root, err := l.repo.entryAt(l.commit, l.config.Subfolder)
	if err != nil || root == nil || root.Mode != git.ModeFolder {
		return err
	}
	return l.list(root.ID, "", 0)
}

func (l *lister) list(treeID, prefix string, depth int) error {
	var entries []cas.TreeEntry
	var stored bool
	present, err := l.ifPresent(blobRef{git.ModeFolder, treeID}, prefix, func() (err error) {
		entries, stored, err = l.repo.manifest(treeID)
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
		l.repo.store.PutTree(treeID, entries)
	}
	return l.repo.lifetime.Err()
}

func (l *lister) add(e *cas.TreeEntry, prefix string, depth int) error {
	// git would refuse to check such a name out.
	if e.Name == "" || e.Name == "." || e.Name == ".." || strings.Contains(e.Name, "/") || config.InGitDir(e.Name) {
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

func (l *lister) skip(path string, blob blobRef, reason string) {
	l.changes = append(l.changes, change{path: path, skip: reason, blob: blob})
	l.skips++
}

func (l *lister) isEnough(c *cas.Content) bool {
	return c != nil && (c.Hash != cas.Hash{} || l.config.SkipByContent(c.Size, c.Binary) != "")
}

// fill finds out what a file holds, reading it from git only if no other revision has had the same blob.
func (l *lister) fill(e *cas.TreeEntry) error {
	store := l.repo.store
	if content, ok := store.Alias(e.ID); ok && l.isEnough(content) {
		e.Content = content
		return nil
	}
	return l.repo.objects.Stream(e.ID, func(object git.Object, stream io.Reader) error {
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
		l.missing, err = l.repo.git.Missing(l.repo.lifetime, l.commit.id)
		if err != nil {
			return false, err
		}
	}
	l.skip(path, blob, config.ReasonNotFetched)
	return false, nil
}
