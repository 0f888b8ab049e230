package cas

import (
	"sync"

	"github.com/dgraph-io/ristretto/v2"
)

const (
	// typicalValueBytes sizes ristretto's frequency counters, of which it wants ten for each value.
	typicalValueBytes = 16 << 10
	// entryBytes is about what a value's own struct and its place in ristretto's maps take, however small it is.
	entryBytes = 400
)

// memoryCache starts ristretto on first use, since many short commands never need it.
type memoryCache struct {
	maxBytes int64
	start    sync.Once
	values   *ristretto.Cache[string, any]
}

func newMemoryCache(maxBytes int64) *memoryCache {
	return &memoryCache{maxBytes: max(maxBytes, typicalValueBytes)}
}

func (c *memoryCache) open() *ristretto.Cache[string, any] {
	c.start.Do(func() {
		// The sizes are positive, so this cannot fail.
		c.values, _ = ristretto.NewCache(&ristretto.Config[string, any]{
			MaxCost: c.maxBytes, NumCounters: 10 * c.maxBytes / typicalValueBytes, BufferItems: 64, Metrics: true,
		})
	})
	return c.values
}

func (c *memoryCache) clear() { c.open().Clear() }

func (c *memoryCache) close() {
	c.start.Do(func() {})
	c.values.Close()
}

// Cached gives the decoded form of a blob from memory, or else from load, which also gives its
// size in bytes. The value must depend on h and form alone, and is shared: do not change it.
func Cached[T any](s *Store, h Hash, form string, load func() (value T, size int, err error)) (T, error) {
	values, key := s.cache.open(), string(h[:])+form
	if cached, ok := values.Get(key); ok {
		if value, ok := cached.(T); ok {
			return value, nil
		}
	}
	value, size, err := load()
	if err == nil {
		values.Set(key, value, int64(entryBytes+size))
		// Set is asynchronous, and a query often wants the same value again at once.
		values.Wait()
	}
	return value, err
}

// CacheCounts gives how often Cached has found a value in memory, and how often not.
func (s *Store) CacheCounts() (hits, misses uint64) {
	metrics := s.cache.open().Metrics
	return metrics.Hits(), metrics.Misses()
}
