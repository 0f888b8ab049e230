package derived

import (
	"time"

	"codetree/cas"
	"codetree/internal/base/wire"
)

// The wait before the next try starts at FirstWait, and grows with each failure up to longestWait.
const (
	FirstWait   = time.Minute
	waitGrowth  = 4
	longestWait = 7 * 24 * time.Hour
)

// Overrun records that parsing a blob ran out of CPU time or memory. That may have been the machine's fault
// and not the file's, so it is no fact: it only says when to try again.
type Overrun struct {
	Language string
	// At is when the last try failed, and Wait how long after that the next is due.
	At   time.Time
	Wait time.Duration
}

// After gives the record of one more failure. The zero Overrun stands for none so far.
func (o Overrun) After(language string, now time.Time) Overrun {
	return Overrun{language, now, min(max(FirstWait, waitGrowth*o.Wait), longestWait)}
}

// Due reports whether it is time to try again. It also is if the clock has been set back.
func (o Overrun) Due(now time.Time) bool { return now.Before(o.At) || !now.Before(o.At.Add(o.Wait)) }

// LastOverrun gives the record of a blob's last failed parse, or the zero Overrun, which is due.
func LastOverrun(store *cas.Store, h cas.Hash, recipe string) Overrun {
	data, _ := store.Derived(h, overrunPrefix+recipe)
	r := wire.NewReader(data)
	o := Overrun{Language: r.String(), At: time.Unix(r.Int(), 0), Wait: time.Duration(r.Int())}
	if r.Err() != nil {
		return Overrun{}
	}
	return o
}

// PutOverrun stages the record.
func PutOverrun(store *cas.Store, h cas.Hash, recipe string, o Overrun) {
	var w wire.Writer
	w.String(o.Language)
	w.Int(o.At.Unix())
	w.Int(int64(o.Wait))
	store.PutDerived(h, overrunPrefix+recipe, w.Buf)
}
