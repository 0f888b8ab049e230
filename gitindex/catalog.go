package gitindex

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"codetree/internal/base/atomicfile"
	"codetree/internal/base/parallel"
	"codetree/internal/index/segment"
	"codetree/internal/index/segment/ranking"
)

// storedSegment is an open segment.
type storedSegment struct {
	*segment.Segment
	ranking     *ranking.Index
	sourceBytes int
	// inMemory is set if it could not be written.
	inMemory bool
	// file is how a mapped segment's file was when it was checked.
	file fs.FileInfo
	// glanced is set for each unit that a search has read.
	glanced []atomic.Bool
	// pin keeps the segment mapped until the Repo closes.
	pin func()
}

// location is where a unit is.
type location struct {
	segment *storedSegment
	unit    int
}

// catalog knows which segment has each unit.
type catalog struct {
	mappings *mappings

	mu       sync.Mutex
	indexDir string
	segments map[string]*storedSegment
	units    map[segment.Key]location
	// listings counts the units of all segments, of which several may have the same.
	listings int
	// grown is set when this process adds a segment.
	grown atomic.Bool
}

// reload takes in what other processes have added and removed.
func (c *catalog) reload(indexDir string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.indexDir != indexDir {
		c.drop(slices.Collect(maps.Values(c.segments)))
		c.indexDir, c.segments, c.units = indexDir, map[string]*storedSegment{}, map[segment.Key]location{}
	}
	names, err := segment.List(indexDir)
	if err != nil {
		slog.Debug("cannot list the search indexes", "cause", err)
		return
	}
	var gone []*storedSegment
	for name, stored := range c.segments {
		if _, listed := slices.BinarySearch(names, name); !listed && !stored.inMemory {
			gone = append(gone, stored)
		}
	}
	c.drop(gone)
	names = slices.DeleteFunc(names, func(name string) bool { return c.segments[name] != nil })
	opened, errs := openSegments(indexDir, names)
	units := 0
	for _, s := range opened {
		if s != nil {
			units += len(s.Units)
		}
	}
	c.makeRoom(units)
	for i, name := range names {
		err := errs[i]
		if err == nil {
			err = c.add(opened[i], false)
		}
		// Any other error, such as too many open files, is this process's own, and the next reload tries again.
		if errors.Is(err, segment.ErrDamaged) {
			slog.Warn("a search index is damaged and will be rebuilt", "segment", name, "cause", err)
			_ = atomicfile.RemoveMapped(c.path(name))
		} else if err != nil {
			slog.Debug("cannot open a search index", "segment", name, "cause", err)
		}
	}
}

func openSegments(indexDir string, names []string) (opened []*segment.Segment, errs []error) {
	opened, errs = make([]*segment.Segment, len(names)), make([]error, len(names))
	_ = parallel.Workers(context.Background(), len(names), func() func(int) error {
		return func(i int) error {
			errs[i] = parallel.Guard(func() (err error) {
				opened[i], err = segment.Open(indexDir, names[i])
				return err
			})
			return nil
		}
	})
	return opened, errs
}

// makeRoom spares the map from growing by steps, which would hash each key several times.
func (c *catalog) makeRoom(units int) {
	if units > len(c.units) {
		roomy := make(map[segment.Key]location, len(c.units)+units)
		maps.Copy(roomy, c.units)
		c.units = roomy
	}
}

// publish writes a new segment, or keeps it in memory if that fails, and removes those that it replaces.
func (c *catalog) publish(name string, data []byte, replaces []*storedSegment) error {
	c.mu.Lock()
	indexDir := c.indexDir
	c.mu.Unlock()
	var opened *segment.Segment
	writeErr := atomicfile.Write(filepath.Join(segment.Dir(indexDir), name), data)
	if writeErr == nil {
		// A large segment is better mapped than held.
		opened, writeErr = segment.Open(indexDir, name)
	}
	if writeErr != nil {
		slog.Debug("keeping a search index in memory", "cause", writeErr)
		var err error
		opened, err = segment.Decode(name, data)
		if err != nil {
			return err
		}
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	replaces = slices.DeleteFunc(slices.Clone(replaces), func(old *storedSegment) bool { return old.Name == name })
	for _, old := range replaces {
		if writeErr == nil {
			_ = atomicfile.RemoveMapped(filepath.Join(segment.Dir(indexDir), old.Name))
		}
	}
	c.drop(replaces)
	c.grown.Store(true)
	if c.segments[name] != nil {
		return opened.Close()
	}
	return c.add(opened, writeErr != nil)
}

func (c *catalog) add(opened *segment.Segment, inMemory bool) error {
	index, err := ranking.Open(opened.Ranking)
	if err != nil {
		return errors.Join(segment.ErrDamaged, err, opened.Close())
	}
	stored := &storedSegment{
		Segment: opened, ranking: index, sourceBytes: opened.SourceBytes(), inMemory: inMemory, pin: func() {},
		glanced: make([]atomic.Bool, len(opened.Units)),
	}
	if opened.Mapped() {
		c.mappings.track(stored)
		stored.pin = sync.OnceFunc(func() { c.mappings.acquire(opened) })
		stored.file, _ = os.Stat(c.path(opened.Name)) // If it has just been removed, nothing can alter it.
	}
	c.segments[opened.Name] = stored
	c.listings += len(stored.Units)
	c.list(stored)
	return nil
}

func (c *catalog) path(name string) string { return filepath.Join(segment.Dir(c.indexDir), name) }

// list makes a segment the place of its units.
func (c *catalog) list(stored *storedSegment) {
	for i := range stored.Units {
		u := &stored.Units[i]
		// A failed parse does not displace a later try that succeeded.
		if u.Unparsed == reasonOverrun && c.units[u.Key].segment != nil {
			continue
		}
		c.units[u.Key] = location{stored, i}
	}
}

func (c *catalog) drop(gone []*storedSegment) {
	for _, stored := range gone {
		if c.segments[stored.Name] != stored {
			continue
		}
		delete(c.segments, stored.Name)
		c.listings -= len(stored.Units)
		for i := range stored.Units {
			if key := stored.Units[i].Key; c.units[key].segment == stored {
				delete(c.units, key)
			}
		}
		if stored.Mapped() {
			c.mappings.unlist(stored.Segment)
		}
	}
	// A unit may be in a second segment, as after a merge that was killed.
	if len(gone) > 0 && c.listings > len(c.units) {
		for _, stored := range c.segments {
			c.list(stored)
		}
	}
}

// remove deletes segments.
func (c *catalog) remove(gone []*storedSegment) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, stored := range gone {
		_ = atomicfile.RemoveMapped(c.path(stored.Name))
	}
	c.drop(gone)
}

// dropAltered forgets mapped segments that something else has written to, as reading them could
// give wrong answers or a bus error. It reports whether there were any.
func (c *catalog) dropAltered() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	var altered []*storedSegment
	for name, stored := range c.segments {
		if stored.file == nil {
			continue
		}
		now, err := os.Stat(c.path(name))
		if err != nil {
			continue // A deleted file stays whole for as long as it is mapped.
		}
		if now.Size() != stored.file.Size() || !now.ModTime().Equal(stored.file.ModTime()) {
			altered = append(altered, stored)
		}
	}
	c.drop(altered)
	return len(altered) > 0
}

// all gives the segments in order of name.
func (c *catalog) all() []*storedSegment {
	c.mu.Lock()
	defer c.mu.Unlock()
	byName := func(a, b *storedSegment) int { return strings.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(c.segments), byName)
}

// place gives a file its unit's location and figures, if the unit is indexed.
func (c *catalog) place(f *File) bool {
	c.mu.Lock()
	at, ok := c.units[f.key()]
	c.mu.Unlock()
	if ok {
		f.at = at
		u := f.unit()
		f.Language, f.Unparsed, f.Partial = u.Language, u.Unparsed, u.Partial
		f.Size, f.Lines, f.Symbols, f.Words = u.Size, u.Lines, u.Symbols, u.Words
	}
	return ok
}

// has reports whether a unit is indexed.
func (c *catalog) has(key segment.Key) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, ok := c.units[key]
	return ok
}

// holds reports whether a segment is still listed, and in the index that is in use.
func (c *catalog) holds(indexDir string, stored *storedSegment) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.indexDir == indexDir && c.segments[stored.Name] == stored
}
