// Package usage counts calls and bytes without making anyone wait. An event is one line appended to
// the day's log, with no lock and no sync; package state later adds the logs to its counters.
package usage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"codetree/internal/project/layout"
)

const (
	lineFormat = "%q %d %d %d %d %d\n"
	logSuffix  = ".log"
)

// Counts are the counters of one tool or cache.
type Counts struct {
	Calls  int64 `json:"calls"`
	Hits   int64 `json:"hits"`
	Misses int64 `json:"misses"`
	// Sent is the size of the replies. Saved is the text asked for, less what was sent in its place.
	Sent  int64 `json:"bytes_sent"`
	Saved int64 `json:"bytes_saved"`
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	c.Calls += other.Calls
	c.Hits += other.Hits
	c.Misses += other.Misses
	c.Sent += other.Sent
	c.Saved += other.Saved
}

// Event is one call of a tool.
type Event struct {
	Tool        string
	Hit         bool
	Sent, Saved int
}

// Append counts calls for the project whose store is given, and in the user's total.
// A count that cannot be written is dropped.
func Append(store string, events ...Event) {
	var lines []byte
	for _, e := range events {
		counts := Counts{Calls: 1, Misses: 1, Sent: int64(e.Sent), Saved: int64(e.Saved)}
		if e.Hit {
			counts.Hits, counts.Misses = 1, 0
		}
		lines = counts.appendLine(lines, e.Tool)
	}
	logLines(store, lines)
}

// CachePrefix starts the names of caches, which have hits and misses but no calls.
const CachePrefix = "cache:"

// AppendCache counts look-ups in a cache, as Append counts a call.
func AppendCache(store, cache string, hits, misses int64) {
	if hits > 0 || misses > 0 {
		logLines(store, Counts{Hits: hits, Misses: misses}.appendLine(nil, CachePrefix+cache))
	}
}

// TotalDir holds the logs and counters of all projects together, laid out as in a store.
func TotalDir() (string, error) {
	dir, err := layout.DataDir()
	return filepath.Join(dir, "total"), err
}

func (c Counts) appendLine(lines []byte, name string) []byte {
	return fmt.Appendf(lines, lineFormat, name, c.Calls, c.Hits, c.Misses, c.Sent, c.Saved)
}

func logLines(store string, lines []byte) {
	day := time.Now().Format(time.DateOnly)
	appendToFile(LogPath(store, day), lines)
	if total, err := TotalDir(); err == nil {
		appendToFile(LogPath(total, day), lines)
	}
}

func appendToFile(name string, lines []byte) {
	const flags = os.O_WRONLY | os.O_APPEND | os.O_CREATE
	log, err := os.OpenFile(name, flags, 0o600)
	if errors.Is(err, fs.ErrNotExist) && layout.MakeStoreFolder(filepath.Dir(name)) == nil {
		log, err = os.OpenFile(name, flags, 0o600)
	}
	if err == nil {
		_, _ = log.Write(lines)
		_ = log.Close()
	}
}

func logDir(store string) string { return filepath.Join(store, "usage") }

// LogPath is where the events of a day, written as 2006-01-02, are logged.
func LogPath(store, day string) string { return filepath.Join(logDir(store), day+logSuffix) }

// Days lists the days that have a log, oldest first.
func Days(store string) []string {
	entries, _ := os.ReadDir(logDir(store))
	var days []string
	for _, entry := range entries {
		day, isLog := strings.CutSuffix(entry.Name(), logSuffix)
		if _, err := time.Parse(time.DateOnly, day); isLog && err == nil {
			days = append(days, day)
		}
	}
	return days
}

// Sum adds up a log's whole lines by name, and says how many bytes they took. It skips damaged lines.
func Sum(log []byte) (sums map[string]Counts, used int) {
	sums = map[string]Counts{}
	for line := range strings.Lines(string(log)) {
		if !strings.HasSuffix(line, "\n") {
			break
		}
		used += len(line)
		var name string
		var c Counts
		if _, err := fmt.Sscanf(line, lineFormat, &name, &c.Calls, &c.Hits, &c.Misses, &c.Sent, &c.Saved); err == nil {
			c.Add(sums[name])
			sums[name] = c
		}
	}
	return sums, used
}
