package gitindex

import (
	"runtime"
	"sync"
	"time"

	"codetree/internal/index/segment"
)

// A process that waits for the users of a dropped segment looks for them this often, less often each time.
const (
	firstLookAfter = time.Second
	longestLookGap = 10 * time.Minute
)

// mappings counts the users of each mapped segment, and unmaps one when its last user has gone. Until then its
// disk space is not free, even if its file was deleted. A segment has up to three users:
//
//   - the catalog, while it lists the segment;
//   - its storedSegment, for as long as any snapshot or file can reach that;
//   - the callers of Snapshot.Shards, who may keep slices of it that nobody can trace, until the Repo closes.
type mappings struct {
	mu    sync.Mutex
	users map[*segment.Segment]int
	// unlisted has those that the catalog has dropped.
	unlisted map[*segment.Segment]bool
	nextLook time.Time
	lookGap  time.Duration
}

func newMappings() *mappings {
	return &mappings{users: map[*segment.Segment]int{}, unlisted: map[*segment.Segment]bool{}}
}

// track counts the first two users of a segment that the catalog has just opened.
func (m *mappings) track(stored *storedSegment) {
	m.acquire(stored.Segment)
	m.acquire(stored.Segment)
	runtime.AddCleanup(stored, m.release, stored.Segment)
}

func (m *mappings) acquire(s *segment.Segment) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.users[s]++
}

func (m *mappings) release(s *segment.Segment) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.users[s]--
	if m.users[s] <= 0 {
		delete(m.users, s)
		delete(m.unlisted, s)
		_ = s.Close()
	}
}

// unlist ends the catalog's use.
func (m *mappings) unlist(s *segment.Segment) {
	m.mu.Lock()
	m.unlisted[s] = true
	m.nextLook, m.lookGap = time.Now().Add(firstLookAfter), firstLookAfter
	m.mu.Unlock()
	m.release(s)
}

// lookForUnused runs Go's collector if a dropped segment waits for it, since an idle server may not run it for long.
func (m *mappings) lookForUnused() {
	m.mu.Lock()
	due := len(m.unlisted) > 0 && time.Now().After(m.nextLook)
	if due {
		m.lookGap = min(2*m.lookGap, longestLookGap)
		m.nextLook = time.Now().Add(m.lookGap)
	}
	m.mu.Unlock()
	if due {
		runtime.GC()
	}
}

// closeAll unmaps every segment, whoever uses it.
func (m *mappings) closeAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for s := range m.users {
		_ = s.Close()
	}
	clear(m.users)
	clear(m.unlisted)
}
