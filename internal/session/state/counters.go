package state

import (
	"database/sql"
	"os"
	"time"

	"codetree/internal/session/usage"
)

// counter holds one day's counts of one tool or cache.
type counter struct {
	// day is local, written as 2006-01-02.
	day, name string
	usage.Counts
}

// counters takes in the usage logs, and lists all counters. A day and name may occur twice.
func (d DB) counters() (counters []counter, err error) {
	// Where the logs cannot be taken in, as in a read-only store, they are still counted below.
	_ = d.TakeInLogs()
	var counted map[string]int64
	err = d.read(func(tx *sql.Tx) (err error) {
		counters, err = selectCounters(tx)
		if err == nil {
			counted, err = selectCountedLogs(tx)
		}
		return err
	})
	pending, _ := d.uncounted(counted)
	return append(counters, pending...), err
}

// TakeInLogs adds the usage logs to the counters, and removes those that can no longer grow. How far
// each log was read is stored in the same transaction, so no event counts twice.
func (d DB) TakeInLogs() error {
	days := usage.Days(d.dir)
	if len(days) == 0 {
		return nil
	}
	err := d.write(func(tx *sql.Tx) error {
		counted, err := selectCountedLogs(tx)
		if err != nil {
			return err
		}
		pending, reached := d.uncounted(counted)
		return addCounters(tx, pending, reached)
	})
	if err != nil {
		return err
	}
	// Two days back, it is not today in any time zone.
	closed := time.Now().AddDate(0, 0, -2).Format(time.DateOnly)
	for _, day := range days {
		if day < closed {
			_ = os.Remove(usage.LogPath(d.dir, day)) // It is tried again next time.
		}
	}
	return nil
}

// uncounted sums each log past the given offset, and gives the offsets that moved.
func (d DB) uncounted(counted map[string]int64) (pending []counter, reached map[string]int64) {
	reached = map[string]int64{}
	for _, day := range usage.Days(d.dir) {
		log, err := os.ReadFile(usage.LogPath(d.dir, day))
		if err != nil {
			continue
		}
		offset := counted[day]
		if offset < 0 || offset > int64(len(log)) { // The log was removed and begun again.
			offset = 0
		}
		sums, used := usage.Sum(log[offset:])
		for name, counts := range sums {
			pending = append(pending, counter{day, name, counts})
		}
		if used > 0 {
			reached[day] = offset + int64(used)
		}
	}
	return pending, reached
}

func addCounters(tx *sql.Tx, counters []counter, counted map[string]int64) error {
	for _, c := range counters {
		_, err := tx.Exec(`INSERT INTO counters (day, name, calls, hits, misses, sent, saved)
			VALUES (?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET calls = calls + excluded.calls, hits = hits + excluded.hits,
				misses = misses + excluded.misses, sent = sent + excluded.sent, saved = saved + excluded.saved`,
			c.day, c.name, c.Calls, c.Hits, c.Misses, c.Sent, c.Saved)
		if err != nil {
			return err
		}
	}
	for day, bytes := range counted {
		if _, err := tx.Exec("REPLACE INTO counted_logs (day, bytes) VALUES (?, ?)", day, bytes); err != nil {
			return err
		}
	}
	return nil
}

func selectCounters(tx *sql.Tx) (counters []counter, err error) {
	var c counter
	err = eachRow(tx, "SELECT day, name, calls, hits, misses, sent, saved FROM counters ORDER BY day, name",
		[]any{&c.day, &c.name, &c.Calls, &c.Hits, &c.Misses, &c.Sent, &c.Saved}, func() {
			counters = append(counters, c)
		})
	return counters, err
}

func selectCountedLogs(tx *sql.Tx) (map[string]int64, error) {
	counted := map[string]int64{}
	var day string
	var bytes int64
	err := eachRow(tx, "SELECT day, bytes FROM counted_logs", []any{&day, &bytes}, func() { counted[day] = bytes })
	return counted, err
}
