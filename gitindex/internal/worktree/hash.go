package worktree

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"time"

	"codetree/cas"
	"codetree/internal/base/parallel"
	"codetree/internal/base/textfile"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// hashFiles gives each file that was found its entry, reading those that may have changed.
func (x *examination) hashFiles() error {
	type job struct {
		*candidate
		old, found *Entry
	}
	var jobs []*job
	for _, c := range x.files {
		old := x.entries[c.path]
		// An inotify event outweighs the file's stamp. A monitor may name a whole folder for one change in it.
		unchanged := (x.sweep || x.monitoring()) && old != nil && old.Stamp == c.Stamp && old.Settled
		if unchanged && x.isEnough(&old.Entry) {
			skip := x.Config.SkipByContent(c.Stamp.Size, old.Binary)
			x.put(Entry{Entry: old.Entry, Skip: skip, Tracked: c.tracked}, old)
		} else {
			jobs = append(jobs, &job{candidate: c, old: old})
		}
	}
	if len(jobs) == 0 {
		return nil
	}
	root, err := OpenRoot(x.Config.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := parallel.Each(x.ctx, jobs, func(j *job) { j.found = x.read(root, j.candidate) }); err != nil {
		return err
	}
	for _, j := range jobs {
		if j.found != nil {
			x.put(*j.found, j.old)
		}
	}
	return nil
}

// isEnough reports whether an earlier reading, perhaps under other settings, needs no repeating.
func (x *examination) isEnough(e *statcache.Entry) bool {
	return e.Hash != cas.Hash{} || x.Config.SkipByContent(e.Stamp.Size, e.Binary) != "" && wasRead(e)
}

func wasRead(e *statcache.Entry) bool { return e.Stamp != statcache.Stamp{} }

// read gives a file's entry, or nil if the file has gone. The stamp is from before the read, so
// a write during it shows as a change next time.
func (x *examination) read(root *Root, c *candidate) *Entry {
	settled := c.Stamp.SettledAt(time.Now())
	e := &Entry{Entry: statcache.Entry{Path: c.path, Stamp: c.Stamp, Settled: settled}, Tracked: c.tracked}
	slog.Debug("hash file", "path", c.path)
	err := root.Read(c.path, func(file io.Reader, size int64) error { return x.digest(e, file, size) })
	if isAbsent(err) {
		return nil
	} else if err != nil {
		return &Entry{Entry: statcache.Entry{Path: c.path}, Skip: config.Unreadable(err)}
	}
	return e
}

func (x *examination) digest(e *Entry, file io.Reader, size int64) error {
	settings := x.Config
	content, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(content)
	content.Reset()
	content.Grow(int(min(size, int64(settings.MaxFileSize))) + bytes.MinRead)
	if _, err := content.ReadFrom(io.LimitReader(file, textfile.SniffBytes)); err != nil {
		return err
	}
	e.Binary = textfile.IsBinary(content.Bytes())
	e.Skip = settings.SkipByContent(size, e.Binary)
	if e.Skip != "" {
		return nil
	}
	if content.Len() == textfile.SniffBytes {
		if _, err := content.ReadFrom(io.LimitReader(file, int64(settings.MaxFileSize))); err != nil {
			return err
		}
	}
	e.Hash = cas.Sum(content.Bytes())
	if x.Show != nil {
		x.Show(e.Path, e.Hash, content.Bytes())
	}
	return nil
}
