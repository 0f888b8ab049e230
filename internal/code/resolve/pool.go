package resolve

import (
	"context"
	"sync/atomic"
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
	source Source
	idle   atomic.Pointer[worker]
}

// NewPool makes a pool that has loaded nothing yet.
func NewPool(source Source) *Pool { return &Pool{source: source} }

// Resolver answers the questions of one request. It is safe for concurrent use.
type Resolver struct {
	ctx  context.Context
	pool *Pool
	// own is a worker that has outgrown the pool. The request's next question still profits from it.
	own atomic.Pointer[worker]
}

// Resolver gives a resolver whose questions fail as soon as ctx is done.
func (p *Pool) Resolver(ctx context.Context) *Resolver { return &Resolver{ctx: ctx, pool: p} }

func (r *Resolver) take() *worker {
	if w := r.own.Swap(nil); w != nil {
		return w
	}
	if w := r.pool.idle.Swap(nil); w != nil {
		return w
	}
	return newWorker(r.pool.source)
}

func (r *Resolver) giveBack(w *worker) {
	w.ctx = nil
	switch {
	case len(w.files) <= maxFilesInPool:
		r.pool.idle.Store(w)
	case len(w.files) <= maxFilesInRequest:
		r.own.Store(w)
	}
}

// worker answers one question at a time, and remembers what it has loaded and worked out.
type worker struct {
	source Source
	ctx    context.Context
	ticks  int

	files      map[string]*file
	defining   map[string]*pathList
	mentioning map[string]*pathList
	modules    map[moduleKey]*value
	memo       map[memoKey]remembered
	references map[referencesKey][]Site
	mentions   map[mentionsKey]*mentionIndex
	renamers   map[area][]*file
	heirs      map[area]map[shelf][]symbol
	wildcards  map[wildcardsKey]*wildcardIndex
	apart      map[area]map[string][]symbol
	byFullName map[area]map[string][]symbol
	subtypesOf map[symbol][]implementation
	project    project
	evaluation
}

func newWorker(source Source) *worker {
	return &worker{
		source: source, files: map[string]*file{}, defining: map[string]*pathList{}, mentioning: map[string]*pathList{},
		modules: map[moduleKey]*value{}, memo: map[memoKey]remembered{}, references: map[referencesKey][]Site{},
		mentions: map[mentionsKey]*mentionIndex{}, renamers: map[area][]*file{}, heirs: map[area]map[shelf][]symbol{},
		wildcards: map[wildcardsKey]*wildcardIndex{}, apart: map[area]map[string][]symbol{},
		byFullName: map[area]map[string][]symbol{}, subtypesOf: map[symbol][]implementation{},
		project:    project{declared: map[family]map[string]bool{}, goPackages: map[string]string{}},
		evaluation: newEvaluation(),
	}
}

// abandoned is the panic that ends a question. Evaluation is deeply recursive, and a cancel or a file
// that cannot be loaded leaves nothing to go on with.
type abandoned struct{ err error }

// fail ends the question, unless err is nil.
func (r *worker) fail(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// tick counts a small piece of work, and now and then ends the question if it was cancelled.
func (r *worker) tick() {
	const ticksBetweenChecks = 256
	r.ticks++
	if r.ticks%ticksBetweenChecks == 0 {
		r.fail(r.ctx.Err())
	}
}

// ask runs one question. A worker that was stopped halfway is not used again.
func ask[T any](r *Resolver, question func(*worker) T) (answer T, err error) {
	if err := r.ctx.Err(); err != nil {
		return answer, err
	}
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case abandoned:
			err = stop.err
		default:
			panic(stop)
		}
	}()
	w := r.take()
	w.ctx = r.ctx
	answer = question(w)
	r.giveBack(w)
	return answer, nil
}

// askAbout is ask for a question about a symbol. One that does not exist has the empty answer.
func askAbout[T any](r *Resolver, s Symbol, question func(*worker, symbol) T) (T, error) {
	return ask(r, func(w *worker) (answer T) {
		if target := w.file(s.Path).symbol(int32(s.Index)); target.exists() {
			return question(w, target)
		}
		return answer
	})
}
