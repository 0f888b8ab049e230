package resolve

import (
	"context"
	"sync/atomic"

	"codetree/internal/code/infer"
)

// A worker that has loaded more files than these is dropped: by the pool, which outlives a request,
// and by the resolver of one request.
const (
	maxFilesInPool    = 2000
	maxFilesInRequest = 50_000
)

// Pool keeps what has been worked out about one Source from one request to the next.
// It is safe for concurrent use.
//
// Nothing is locked. A question takes the idle worker, or starts a new one if another question has it.
// So no question waits for another, and since no answer depends on what a worker was asked before,
// it does not matter which worker gives it.
type Pool struct {
	source    Source
	rulebooks infer.Rulebooks
	idle      atomic.Pointer[worker]
}

// NewPool makes a pool that has loaded nothing yet.
func NewPool(source Source, rulebooks infer.Rulebooks) *Pool {
	return &Pool{source: source, rulebooks: rulebooks}
}

// Resolver answers the questions of one request. It is safe for concurrent use.
type Resolver struct {
	ctx  context.Context
	pool *Pool
	// own is a worker that has outgrown the pool. The request's next question still profits from it.
	own atomic.Pointer[worker]
}

// Resolver gives a resolver whose questions fail as soon as ctx is done.
func (p *Pool) Resolver(ctx context.Context) *Resolver { return &Resolver{ctx: ctx, pool: p} }

// worker answers one question at a time, and remembers what it has worked out.
type worker struct {
	*infer.World
	usages      usageSearch
	unexplained map[doubtsKey][]unexplained
}

func (r *Resolver) take() *worker {
	if w := r.own.Swap(nil); w != nil {
		return w
	}
	if w := r.pool.idle.Swap(nil); w != nil {
		return w
	}
	world := infer.NewWorld(r.pool.source, r.pool.rulebooks)
	return &worker{world, newUsageSearch(world), map[doubtsKey][]unexplained{}}
}

func (r *Resolver) giveBack(w *worker) {
	switch loaded := w.Files.Count(); {
	case loaded <= maxFilesInPool:
		r.pool.idle.Store(w)
	case loaded <= maxFilesInRequest:
		r.own.Store(w)
	}
}

// ask runs one question. A worker that was stopped halfway is not used again.
func ask[T any](r *Resolver, question func(*worker) T) (answer T, err error) {
	if err := r.ctx.Err(); err != nil {
		return answer, err
	}
	w := r.take()
	err = w.Run(r.ctx, func() { answer = question(w) })
	if err == nil {
		r.giveBack(w)
	}
	return answer, err
}

// askAbout is ask for a question about a symbol. One that does not exist has the empty answer.
func askAbout[T any](r *Resolver, s Symbol, question func(*worker, infer.Symbol) T) (T, error) {
	return ask(r, func(w *worker) (answer T) {
		target := w.Files.Get(s.Path).Symbol(int32(s.Index))
		if !target.Exists() {
			return answer
		}
		w.Work.Begin()
		return question(w, target)
	})
}
