package statcache

import "time"

// A write can get the same time stamp as one shortly before it. Kernel clocks tick every 16 ms
// or faster; file systems that keep whole seconds may keep only even ones.
const (
	fineTick   = 40 * time.Millisecond
	coarseTick = 2*time.Second + fineTick
)

// Stamp is the metadata that a write changes. Times are Unix nanoseconds. Changed is the inode's
// change time, which a program cannot set back as it can Modified.
type Stamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
}

// SettledAt reports whether any write after the moment now must give a different stamp.
func (s Stamp) SettledAt(now time.Time) bool {
	tick := fineTick
	if s.Changed%int64(time.Second) == 0 {
		tick = coarseTick
	}
	return s.Changed+int64(tick) < now.UnixNano()
}
