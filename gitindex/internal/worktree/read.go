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
		old, found *Entry
	}
	var jobs []*job
	for _, c := range x.files {
		if old := x.entries[c.path]; x.sweep && old != nil && old.Stamp == c.Stamp && old.Settled && x.isEnough(&old.Entry) {
			x.put(Entry{Entry: old.Entry, Skip: x.Config.SkipByContent(c.Stamp.Size, old.Binary), Tracked: c.tracked}, old)
		} else {
			jobs = append(jobs, &job{candidate: c, old: old})
		}
	}
	if err := parallel.Each(x.ctx, jobs, func(j *job) { j.found = x.read(j.candidate) }); err != nil {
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
func (x *examination) read(c *candidate) *Entry {
	e := &Entry{Entry: statcache.Entry{Path: c.path, Stamp: c.Stamp, Settled: c.Stamp.SettledAt(time.Now())}, Tracked: c.tracked}
	slog.Debug("hash file", "path", c.path)
	err := withBareFile(x.absolute(c.path), func(file io.Reader) error { return digest(e, file, c.Stamp.Size, x.Config) })
	if isAbsent(err) {
		return nil
	} else if err != nil {
		return &Entry{Entry: statcache.Entry{Path: c.path}, Skip: config.Unreadable(err)}
	}
	return e
}

// withBareFile is for a read of which only a hash comes; content is read through an os.Root. The system
// calls that os.Root and os.File add would cost as much as reading a small file.
func withBareFile(path string, use func(io.Reader) error) error {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|nonBlocking, 0)
	if errors.Is(err, syscall.EINTR) {
		return withBareFile(path, use)
	} else if err != nil {
		return err
	}
	defer func() { _ = syscall.Close(fd) }()
	return use(readFunc(func(p []byte) (int, error) {
		n, err := syscall.Read(fd, p)
		switch {
		case errors.Is(err, syscall.EINTR):
			return 0, nil
		case err == nil && n == 0:
			return 0, io.EOF
		}
		return max(n, 0), err
	}))
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(p []byte) (int, error) { return f(p) }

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
