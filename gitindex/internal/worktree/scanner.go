// Package worktree keeps the list of a worktree's files, and their hashes, equal to the disk.
//
// The file set is git's. Tracked names come from its index. Everything else is found by walking,
// and git check-ignore rules on it. One routine, examine, serves the first scan, the portable stat
// sweep (examine the root), and inotify or a monitor (examine the paths that had events).
package worktree

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"codetree/cas"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

// sweepInterval bounds how long a write that inotify cannot see, such as one through mmap, goes unnoticed.
const sweepInterval = 10 * time.Minute

// TooManyFiles is the error for a project past its maxFiles. pitlane-mcp's users know it by its first word.
func TooManyFiles(limit int) error {
	return fmt.Errorf("FILE_LIMIT_EXCEEDED: the project has more than %d files: "+
		"raise maxFiles or add to ignore in %s", limit, layout.ConfigName)
}

// Entry is a file, or a folder that is skipped whole, whose Path then ends in a slash.
type Entry struct {
	statcache.Entry
	// Skip is why the path is not indexed, if it is not.
	Skip string
	// Tracked is set for a path in git's index.
	Tracked bool

	// seenBy numbers the last examination that found it. It is zero for one that only the stat cache has.
	seenBy int
}

// Options say what to scan.
type Options struct {
	Project layout.Project
	Config  *config.Config
	// Store is the store in use, which is left out should it lie in the worktree.
	Store string
	// Cached is what an earlier scan saved.
	Cached []statcache.Entry
	// Watch asks for inotify or a monitor, which pay off in a process that answers more than once.
	Watch bool
	// Show, unless it is nil, is lent the bytes of each file that is hashed, from several goroutines.
	Show func(path string, hash cas.Hash, raw []byte)
}

// Scanner is not safe for concurrent use.
type Scanner struct {
	Options

	entries map[string]*Entry
	// folders has each folder that was listed or is skipped, by its path with a final slash. The root's is empty.
	folders map[string]*folder
	// repos has the project's own repository and its initialised submodules, by folder.
	repos map[string]*repo
	// examinations counts those that have begun.
	examinations int

	// At most one of these is set.
	watcher   *watcher
	monitored *monitored

	lastSweep time.Time
	// changed has the paths whose entry differs from what the caller last took, some perhaps twice.
	changed []string
	unsaved bool
}

// New makes a scanner that has not looked at the disk yet.
func New(o Options) *Scanner {
	s := &Scanner{
		Options: o, entries: make(map[string]*Entry, len(o.Cached)), changed: make([]string, 0, len(o.Cached)),
		folders: map[string]*folder{}, repos: map[string]*repo{},
	}
	for _, cached := range o.Cached {
		s.entries[cached.Path] = &Entry{Entry: cached}
	}
	s.Cached = nil
	if o.Watch && !hasInotify {
		s.monitored = &monitored{fromFiles: monitorFrom}
	} else if o.Watch {
		var err error
		s.watcher, err = newWatcher(o.Config.Root)
		if err != nil {
			slog.Info("checking files by stat", "cause", err)
		}
	}
	return s
}

// Close stops watching.
func (s *Scanner) Close() {
	if s.watcher != nil {
		s.watcher.close()
		s.watcher = nil
	}
}

// Watching reports whether a refresh that finds nothing is free. One that asks a monitor writes to the disk.
func (s *Scanner) Watching() bool { return s.watcher != nil }

// Refresh takes in every write that finished before the call.
func (s *Scanner) Refresh(ctx context.Context) error {
	if dirty, complete := s.dirtyPaths(ctx); complete {
		sweepNeeded, err := s.examine(ctx, dirty)
		if err != nil {
			s.lastSweep = time.Time{} // The events are gone.
		}
		if err != nil || !sweepNeeded {
			return err
		}
	}
	s.lastSweep = time.Time{}
	started := time.Now()
	for _, r := range s.repos {
		r.forget()
	}
	if _, err := s.examine(ctx, []string{""}); err != nil {
		return err
	}
	s.lastSweep = started
	return nil
}

// dirtyPaths gives the paths that may have changed, if the watcher or a monitor can tell.
func (s *Scanner) dirtyPaths(ctx context.Context) (dirty []string, complete bool) {
	var events map[string]bool
	if s.watcher != nil {
		events, complete = s.watcher.drain()
	} else if s.monitored != nil {
		events, complete = s.askMonitor(ctx)
	}
	if !complete || s.sweepDue() {
		return nil, false
	}
	for event := range events {
		folder, name := path.Split(event)
		switch {
		case name == ".gitignore" || name == ".git" && folder == "":
			return nil, false
		case name == ".git":
			dirty = append(dirty, strings.TrimSuffix(folder, "/"))
		default:
			dirty = append(dirty, event)
		}
	}
	return dirty, true
}

// sweepDue reports whether something may have changed that raises no event.
func (s *Scanner) sweepDue() bool {
	for _, r := range s.repos {
		if r.changed() {
			return true
		}
	}
	return time.Since(s.lastSweep) > sweepInterval
}

// Quiet reports whether it is certain that Refresh would find nothing, and that Changed is empty.
func (s *Scanner) Quiet() bool {
	return s.watcher != nil && len(s.changed) == 0 && s.watcher.idle() && !s.sweepDue()
}

// Changed gives, in order, the paths whose Entry was added, removed or replaced and not yet acknowledged.
func (s *Scanner) Changed() []string {
	slices.Sort(s.changed)
	s.changed = slices.Compact(s.changed)
	return s.changed
}

// Paths gives, in order, every path that has an Entry.
func (s *Scanner) Paths() []string { return slices.Sorted(maps.Keys(s.entries)) }

// Acknowledge clears the list of changed paths, but for those that the caller wants to see again.
func (s *Scanner) Acknowledge(except []string) { s.changed = slices.Clone(except) }

// Entry gives what is known of a path, or nil.
func (s *Scanner) Entry(path string) *Entry { return s.entries[path] }

// Save writes the stat cache if it has changed since it was loaded or saved, or if always is set.
func (s *Scanner) Save(indexDir string, always bool) error {
	if s.lastSweep.IsZero() || !s.unsaved && !always {
		return nil
	}
	entries := make([]*statcache.Entry, 0, len(s.entries))
	for _, e := range s.entries {
		if wasRead(&e.Entry) {
			entries = append(entries, &e.Entry)
		}
	}
	slices.SortFunc(entries, func(a, b *statcache.Entry) int { return strings.Compare(a.Path, b.Path) })
	s.unsaved = false
	return statcache.Save(indexDir, s.Config.Root, entries)
}

// put records what the current examination found, in place of old, which may be nil.
func (s *Scanner) put(found Entry, old *Entry) {
	if old == nil {
		old = &Entry{}
		s.entries[found.Path] = old
	}
	differs := old.Hash != found.Hash || old.Skip != found.Skip || old.Tracked != found.Tracked
	if isNew := old.seenBy == 0; isNew || differs {
		s.changed = append(s.changed, found.Path)
	}
	s.unsaved = s.unsaved || wasRead(&found.Entry) && old.Entry != found.Entry
	*old = found
	old.seenBy = s.examinations
}

func (s *Scanner) remove(path string) {
	if _, ok := s.entries[path]; ok {
		delete(s.entries, path)
		s.changed = append(s.changed, path)
		s.unsaved = true
	}
}
