package gitindex

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"codetree/cas"
	"codetree/gitindex/lang"
	"codetree/internal/base/heap"
	"codetree/internal/base/parallel"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/segment"
	"codetree/internal/index/storedfacts"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

// bulkFiles is more than an edit or a commit usually changes.
const bulkFiles = 100

// index places the changes' files in segments, first building those that the store lacks. A file that
// turns out to be gone or not indexable is taken out of its change.
func (s *Snapshot) index(ctx context.Context, changes []change) error {
	r := s.repo
	var missing []*change
	for i := range changes {
		if changes[i].file != nil {
			missing = append(missing, &changes[i])
		}
	}
	stillMissing := func() bool {
		missing = slices.DeleteFunc(missing, func(c *change) bool { return c.file == nil || r.catalog.place(c.file) })
		return len(missing) > 0
	}
	if len(missing) == 0 {
		return nil
	}
	r.catalog.reload(r.store.Dir())
	if !stillMissing() {
		return nil
	}

	// Counted before the lock, so that waiting for another process's cold index shows as progress too.
	expected, finished := int64(len(missing)), int64(0)
	r.total.Add(expected)
	defer func() {
		r.total.Add(-expected)
		r.done.Add(-finished)
	}()
	unlock, err := r.lockStoreMeanwhile(ctx, func() {
		r.catalog.reload(r.store.Dir())
		stillMissing()
		done := expected - int64(len(missing))
		r.done.Add(done - finished)
		finished = done
	})
	if err != nil {
		return err
	}
	defer unlock()
	// A second round is for files whose twin, the one that was read, had changed meanwhile.
	for r.catalog.reload(r.store.Dir()); stillMissing(); {
		count, err := s.ingest(ctx, missing)
		finished += count
		if err != nil {
			return err
		}
	}
	if !r.options.Watch || r.catalog.crowded() {
		r.mergeLocked(ctx)
	}
	return nil
}

// lockStore takes the writers' lock. Where it cannot be had, as on a full disk, work may be repeated but is still right.
func (r *Repo) lockStore(ctx context.Context) (unlock func(), err error) {
	unlock, err = r.store.Lock(ctx)
	if err != nil && ctx.Err() == nil {
		slog.Debug("indexing without the lock", "cause", err)
		return func() {}, nil
	}
	return unlock, err
}

// lockStoreMeanwhile is lockStore that calls meanwhile now and then as it waits.
func (r *Repo) lockStoreMeanwhile(ctx context.Context, meanwhile func()) (unlock func(), err error) {
	for {
		brief, cancel := context.WithTimeout(ctx, time.Second)
		unlock, err = r.lockStore(brief)
		cancel()
		if err == nil || ctx.Err() != nil {
			return unlock, err
		}
		meanwhile()
	}
}

// ingest stores, parses and indexes one file of each unit.
func (s *Snapshot) ingest(ctx context.Context, missing []*change) (finished int64, err error) {
	r := s.repo
	var jobs []*change
	seen := make(map[segment.Key]bool, len(missing))
	for _, c := range missing {
		if key := c.file.key(); !seen[key] {
			seen[key], jobs = true, append(jobs, c)
		}
	}
	if len(jobs) >= bulkFiles {
		defer heap.Bulk()()
	}
	overtaken := make([]bool, len(jobs))
	builder := &segmentBuilder{repo: r}
	err = parallel.Workers(ctx, len(jobs), func() func(int) error {
		var d digester
		return func(i int) error {
			c := jobs[i]
			raw, err := s.readForIndex(c, &overtaken[i])
			if err != nil || c.file == nil {
				return err
			}
			r.store.PutBlob(c.file.Hash, raw)
			text := textfile.Decode(raw)
			outline, uses := r.factsOf(c.file.Hash, c.file.dialect, text)
			return builder.add(d.digest(c.file.key(), raw, text, outline, uses))
		}
	})
	for i, c := range jobs {
		if overtaken[i] {
			s.overtaken = append(s.overtaken, c.path)
		}
	}
	// An interrupted run keeps its facts but not its last segment, which would delay the exit.
	if err == nil {
		err = builder.finish()
	}
	return builder.added, err
}

// readForIndex gives a file's bytes. In the worktree it takes whatever is there by now, and corrects the change to match.
func (s *Snapshot) readForIndex(c *change, overtaken *bool) ([]byte, error) {
	if c.file.gitID != "" {
		raw, err := s.repo.blob(s.config, c.file)
		if errors.Is(err, git.ErrMissing) {
			c.file, c.skip, *overtaken = nil, config.ReasonNotFetched, true
			return nil, nil
		}
		return raw, err
	}
	raw, err := s.repo.readDisk(s.config, c.path)
	hash := cas.Sum(raw)
	*overtaken = err != nil || hash != c.file.Hash
	if !*overtaken {
		return raw, nil
	}
	c.file.Hash = hash
	if err == nil {
		c.skip = s.config.SkipByContent(int64(len(raw)), textfile.IsBinary(raw))
	} else if !errors.Is(err, fs.ErrNotExist) {
		c.skip = config.Unreadable(err)
	}
	if err != nil || c.skip != "" {
		c.file = nil
	}
	return raw, nil
}

// factsOf gives a blob's stored facts, or parses it and stores them.
func (r *Repo) factsOf(h cas.Hash, dialect *facts.Dialect, text *textfile.Text) (*facts.Outline, *facts.Uses) {
	type both struct {
		outline *facts.Outline
		uses    *facts.Uses
	}
	if dialect == facts.PlainText {
		return &facts.Outline{}, &facts.Uses{}
	}
	recipe := dialect.Recipe()
	shared, _, _ := r.parsing.Do(string(h[:])+recipe, func() (any, error) {
		if outline, _, ok := storedfacts.Outline(r.store, h, recipe); ok {
			if uses, _, ok := storedfacts.Uses(r.store, h, recipe); ok {
				return both{outline, uses}, nil
			}
		}
		outline, uses := lang.Extract(dialect, text.Bytes)
		if outline.Language != "" {
			r.parsed.Add(1)
		}
		storedfacts.Put(r.store, h, recipe, outline, uses)
		return both{outline, uses}, nil
	})
	return shared.(both).outline, shared.(both).uses
}
