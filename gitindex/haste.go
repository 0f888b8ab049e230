package gitindex

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

// Promptly calls answer with a context under which a snapshot of the worktree does not wait for a cold index.
// Such an early snapshot finds names by scanning, and parses just the files that have them, so what it gives is what
// the whole one would. Asked for more than that, such as a ranking, it ends the context, and answer is called again
// to wait. So answer must change nothing unless the context is still alive after its last use of the snapshot.
func (r *Repo) Promptly(ctx context.Context, answer func(context.Context) error) error {
	if hasteOf(ctx) != nil {
		return answer(ctx)
	}
	h := &haste{asked: time.Now(), byText: ctx.Value(byTextKey{}) != nil}
	own, giveUp := context.WithCancelCause(context.WithValue(ctx, hasteKey{}, h))
	hasty := hastyContext{own, ctx}
	h.ctx, h.giveUp = hasty, giveUp
	defer giveUp(nil)
	defer h.makeWay(0)

	err := answer(hasty)
	if hasty.Err() == nil || ctx.Err() != nil || !h.wasEarly() {
		h.makeWay(lingering)
		return err
	}
	slog.Debug("waiting for the index", "cause", context.Cause(hasty))
	h.makeWay(0)
	return answer(ctx)
}

// ByText tells Promptly that its question will search the text, and look up few names or none.
// That saves time, and changes no answer.
func ByText(ctx context.Context) context.Context { return context.WithValue(ctx, byTextKey{}, true) }

type byTextKey struct{}

var errNeedsIndex = errors.New("the question needs the whole index")

type hasteKey struct{}

// hastyContext asks the caller's context at each check, so that it ends no later than that does.
type hastyContext struct {
	context.Context
	caller context.Context
}

func (c hastyContext) Err() error { return cmp.Or(c.caller.Err(), c.Context.Err()) }

// haste is one question that may be answered early.
type haste struct {
	ctx    context.Context
	giveUp context.CancelCauseFunc
	asked  time.Time
	// byText is set for a question that looks up no name.
	byText bool

	mu sync.Mutex
	// latest is the last early snapshot that it was given. holding is set while it keeps indexing waiting.
	latest  *Snapshot
	holding *rightOfWay
}

func hasteOf(ctx context.Context) *haste {
	h, _ := ctx.Value(hasteKey{}).(*haste)
	return h
}

// withoutHaste gives a context under which a snapshot is always whole.
func withoutHaste(ctx context.Context) context.Context {
	return context.WithValue(ctx, hasteKey{}, nil)
}

func (h *haste) wasEarly() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.latest != nil
}

// makeWay lets indexing go on after a pause. It may be called on nil.
func (h *haste) makeWay(pause time.Duration) {
	if h == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if way := h.holding; way != nil {
		h.holding = nil
		time.AfterFunc(pause, func() { way.questions.Add(-1) })
	}
}

const (
	// lingering keeps indexing waiting for the next question, or for a command's exit.
	lingering = 50 * time.Millisecond
	// longestYield lets indexing end some day, however many questions there are.
	longestYield = time.Second
	// glance is how often a wait looks whether it is over.
	glance = 2 * time.Millisecond
)

// rightOfWay has indexing yield the processor to early questions.
type rightOfWay struct{ questions atomic.Int64 }

func (w *rightOfWay) yield(ctx context.Context) {
	for range longestYield / glance {
		if w.questions.Load() == 0 || ctx.Err() != nil {
			return
		}
		time.Sleep(glance)
	}
}

// loan is the worktree's scanner, which a refresh lends to early questions while it indexes in bulk.
type loan struct {
	mu sync.Mutex
	// texts is nil unless the scanner is lent.
	texts *textNotes
	// scanned has what the refresh under way has learnt while it hashed. Only that refresh uses it.
	scanned *textNotes
	// scannedAt is when the latest scan began.
	scannedAt time.Time
	// used is set once a question has scanned, after which the list of changes is longer than the refresh knows.
	used bool
}

func (l *loan) lend() (takeBack func()) {
	set := func(texts *textNotes) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.texts = texts
	}
	set(cmp.Or(l.scanned, &textNotes{}))
	return func() { set(nil) }
}

// earlySnapshot gives nil unless the worktree is being indexed in bulk.
func (w *worktreeSnapshots) earlySnapshot(lifetime context.Context, h *haste) (*Snapshot, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	w.loan.mu.Lock()
	defer w.loan.mu.Unlock()
	if w.loan.texts == nil {
		return nil, nil
	}
	if cfg, _ := w.settings.current(); cfg != w.scanner.Config || w.scanned != w.disk.root.Load() {
		return nil, nil
	}
	if h.holding == nil {
		h.holding = &w.indexer.rightOfWay
		h.holding.questions.Add(1)
	}
	// A question that asks again may have seen a file change.
	if h.latest != nil || w.loan.scannedAt.Before(h.asked) {
		w.loan.scannedAt, w.loan.used = time.Now(), true
		if err := w.scanner.Refresh(lifetime); err != nil {
			return nil, err
		}
	}
	next := newEarlySnapshot(w.indexer.contents, w.scanner, w.loan.texts, h)
	if h.latest == nil || !sameFiles(h.latest, next) {
		h.latest = next
	}
	return h.latest, nil
}

// wholeOrEarly waits for the worktree to be indexed, unless that turns out to be long work.
func (r *Repo) wholeOrEarly(ctx context.Context, h *haste) (*Snapshot, error) {
	if s, err := r.worktree.earlySnapshot(r.lifetime, h); s != nil || err != nil {
		return s, err
	}
	refreshed := r.detach(func() (*Snapshot, error) { return r.worktree.refresh(r.lifetime, ctx) })
	ticker := time.NewTicker(glance)
	defer ticker.Stop()
	for {
		select {
		case o := <-refreshed:
			return o.snapshot, o.err
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-ticker.C:
			if s, err := r.worktree.earlySnapshot(r.lifetime, h); s != nil || err != nil {
				return s, err
			}
		}
	}
}
