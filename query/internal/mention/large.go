package mention

import (
	"bufio"
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync"
	"time"

	"codetree/internal/base/textfile"
	"codetree/internal/index/grep"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// maxLargeBytes is how much one search reads of the files that are too large to index. The rest are reported.
const maxLargeBytes = 64 << 20

var errTooLarge = errors.New("too large to search")

// largeFiles remembers the words of the files that are too large to index, so that most searches need not read them.
type largeFiles struct {
	mu     sync.Mutex
	byPath map[string]largeFile
}

type largeFile struct {
	version version
	size    int
	// words is nil until the file is read a second time, so that a command that asks once does not pay for it.
	words grep.WordFilter
}

// version tells one content of a path from another. A snapshot cannot, since it has no hash of a file it skips.
type version struct {
	commit string
	stamp  statcache.Stamp
}

func (l *largeFiles) get(path string, v version) (largeFile, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	file, known := l.byPath[path]
	return file, known && file.version == v
}

func (l *largeFiles) put(path string, file largeFile) {
	const mostFiles = 128
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byPath == nil || len(l.byPath) >= mostFiles {
		l.byPath = map[string]largeFile{}
	}
	l.byPath[path] = file
}

// searchSkipped adds the lines of the text files that are not indexed, or else lists those files as unsearched.
func (m *Finder) searchSkipped(ctx context.Context, s *view.Snapshot, req Request, found *Found) error {
	room := maxLargeBytes
	for _, skipped := range s.Skipped() {
		if !config.HidesText(skipped.Reason) || !req.Keep(skipped.Path) {
			continue
		}
		reason := skipped.Reason
		if role.IsProse(skipped.Path) {
			reason = Prose
		}
		if reason == Prose && req.SkipProse {
			continue
		}
		numbers, size, err := m.searchLarge(ctx, s, skipped.Path, req.Name, room)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			found.Unsearched = append(found.Unsearched, skipped)
		}
		room -= size
		for _, number := range numbers {
			found.Lines = append(found.Lines, Line{skipped.Path, number, reason})
		}
	}
	return nil
}

// searchLarge gives the lines that have name, and the file's size. What it remembers never changes either.
func (m *Finder) searchLarge(
	ctx context.Context, s *view.Snapshot, path, name string, room int,
) (numbers []int, size int, err error) {
	v, settled := version{commit: s.Commit()}, true
	if v.commit == "" {
		info, err := statcache.Lstat(filepath.Join(s.Config().Root, path))
		if err != nil {
			return nil, 0, err
		}
		if info.Stamp.Size > int64(room) {
			return nil, 0, errTooLarge
		}
		v.stamp, settled = info.Stamp, info.Stamp.SettledAt(time.Now())
	}
	file, known := m.large.get(path, v)
	if known && file.words != nil && file.size <= room && !file.words.MayHave(grep.LongestWord(name)) {
		return nil, file.size, nil
	}
	text, err := m.readLarge(ctx, s, path, room)
	if err != nil {
		return nil, 0, err
	}
	switch {
	case settled && !known:
		m.large.put(path, largeFile{v, len(text), nil})
	case settled && file.words == nil:
		m.large.put(path, largeFile{v, len(text), grep.NewWordFilter(text)})
	}
	return linesWithWord(text, name), len(text), nil
}

func (m *Finder) readLarge(ctx context.Context, s *view.Snapshot, path string, room int) (text []byte, err error) {
	doc, err := m.repo.Read(ctx, s.Commit(), path)
	if err != nil {
		return nil, err
	}
	err = doc.Scan(func(content *bufio.Reader) (err error) {
		text, err = io.ReadAll(io.LimitReader(content, int64(room)+1))
		if len(text) > room {
			return errTooLarge
		}
		return err
	})
	return text, err
}

// Text gives the text of a file in which Find found lines, even if the file is too large to index.
func (m *Finder) Text(ctx context.Context, s *view.Snapshot, path string) (*textfile.Text, error) {
	if f := s.File(path); f != nil {
		return s.Text(f)
	}
	text, err := m.readLarge(ctx, s, path, maxLargeBytes)
	return &textfile.Text{Bytes: text}, err
}
