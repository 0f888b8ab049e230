package worktree

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"os"
	"sync"
	"syscall"
	"time"

	"codetree/cas"
	"codetree/internal/config"
	"codetree/internal/parallel"
	"codetree/internal/statcache"
	"codetree/internal/textfile"
)

// nonBlocking keeps open from waiting for a writer, should a file have become a FIFO.
const nonBlocking = syscall.O_NONBLOCK

// Errors for a path that is not a plain file.
var (
	ErrFolder    = errors.New("it is a folder")
	errIrregular = errors.New("it is " + reasonIrregular)
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Open opens a regular file under root, and gives its size.
func Open(root *os.Root, path string) (*os.File, int64, error) {
	return regularOnly(root.OpenFile(path, os.O_RDONLY|nonBlocking, 0))
}

func regularOnly(file *os.File, err error) (*os.File, int64, error) {
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = ErrFolder
	case !info.Mode().IsRegular():
		err = errIrregular
	default:
		return file, info.Size(), nil
	}
	_ = file.Close()
	return nil, 0, err
}

// ReadUpTo reads a file that had the given size, stopping one byte past limit should it have grown.
func ReadUpTo(file io.Reader, size int64, limit int) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, min(size, int64(limit))+bytes.MinRead))
	_, err := content.ReadFrom(io.LimitReader(file, int64(limit)+1))
	return content.Bytes(), err
}

// hashFiles gives each file that was found its entry, reading those that may have changed.
func (x *examination) hashFiles() error {
	type job struct {
		*candidate
		entry *Entry
	}
	var jobs []*job
	for _, c := range x.files {
		known := x.known(c.path)
		if !x.sweep || known == nil || known.Stamp != c.Stamp || !known.Settled || !x.isEnough(known) {
			jobs = append(jobs, &job{candidate: c})
			continue
		}
		x.seen[c.path] = true
		if old := x.entries[c.path]; old == nil || old.Tracked != c.tracked {
			x.put(&Entry{*known, x.Config.SkipByContent(c.Stamp.Size, known.Binary), c.tracked})
		}
	}
	if err := parallel.Each(x.ctx, jobs, func(j *job) { j.entry = x.read(j.candidate) }); err != nil {
		return err
	}
	for _, j := range jobs {
		if j.entry != nil {
			x.seen[j.path] = true
			x.put(j.entry)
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
func (x *examination) read(c *candidate) *Entry {
	e := &Entry{Entry: statcache.Entry{Path: c.path, Stamp: c.Stamp, Settled: c.Stamp.SettledAt(time.Now())}, Tracked: c.tracked}
	slog.Debug("hash file", "path", c.path)
	// Only a hash comes of this read, so it can skip the cost of os.Root. Content is read through one.
	file, size, err := regularOnly(os.OpenFile(x.absolute(c.path), os.O_RDONLY|nonBlocking, 0))
	if err == nil {
		err = errors.Join(digest(e, file, size, x.Config), file.Close())
	}
	if isAbsent(err) {
		return nil
	} else if err != nil {
		return &Entry{Entry: statcache.Entry{Path: c.path}, Skip: config.Unreadable(err)}
	}
	return e
}

func digest(e *Entry, file io.Reader, size int64, settings *config.Config) error {
	content, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(content)
	content.Reset()
	content.Grow(int(min(size, int64(settings.MaxFileSize))) + bytes.MinRead)
	if _, err := content.ReadFrom(io.LimitReader(file, textfile.SniffBytes)); err != nil {
		return err
	}
	e.Binary = textfile.IsBinary(content.Bytes())
	if e.Skip = settings.SkipByContent(size, e.Binary); e.Skip != "" {
		return nil
	}
	if content.Len() == textfile.SniffBytes {
		if _, err := content.ReadFrom(io.LimitReader(file, int64(settings.MaxFileSize))); err != nil {
			return err
		}
	}
	e.Hash = cas.Sum(content.Bytes())
	return nil
}
