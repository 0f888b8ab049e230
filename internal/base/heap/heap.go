// Package heap paces the garbage collector. BenchmarkPacer, in internal/test/e2e, shows the gain.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// growth is how far the heap may grow between collections: by so many bytes or percent, whichever is more.
type growth struct{ bytes, percent uint64 }

var (
	// Go's default lets the heap double. While it is small, that means a collection every few dozen
	// MCP calls; once it holds a large project's caches, it doubles the server's memory.
	usual = growth{8 << 20, 50}
	// Indexing makes garbage quickly, and does not last.
	bulk = growth{40 << 20, 150}

	pacing   atomic.Bool
	bulkJobs atomic.Int32
)

// Pace takes over the collector's pace for the life of the process, unless GOGC is set.
func Pace() {
	if os.Getenv("GOGC") == "" {
		pacing.Store(true)
		adjustAfterEachCollection(struct{}{})
	}
}

// Bulk trades memory for time until done is called, in a process that has called Pace.
func Bulk() (done func()) {
	bulkJobs.Add(1)
	adjust()
	return func() {
		bulkJobs.Add(-1)
		adjust()
	}
}

func adjustAfterEachCollection(struct{}) {
	adjust()
	// The next collection frees this object. It is a pointer because small plain values share their memory.
	runtime.AddCleanup(new(*byte), adjustAfterEachCollection, struct{}{})
}

func adjust() {
	// The runtime takes any smaller heap to be this large.
	const smallestHeap = 4 << 20
	if !pacing.Load() {
		return
	}
	allowed := usual
	if bulkJobs.Load() > 0 {
		allowed = bulk
	}
	// The runtime's percentage is of all that it scans.
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"},
	}
	metrics.Read(samples)
	scanned := uint64(0)
	for _, sample := range samples {
		scanned += sample.Value.Uint64()
	}
	debug.SetGCPercent(int(max(allowed.percent, 100*allowed.bytes/max(scanned, smallestHeap))))
}
