package infer

import "context"

// Limits on the work for one reference. Only contrived code meets them.
const (
	maxDepth = 200
	maxSteps = 50_000
)

// Work remembers results, breaks cycles, keeps each evaluation within its limits, and notices a cancel.
type Work struct {
	ctx   context.Context
	ticks int
	memo  map[Key]remembered
	evaluation
}

// evaluation is the state of the work on one reference.
//
// A result that met a cycle or a limit depends on where the work started. It goes to provisional,
// which is cleared for each reference, so what is remembered never changes a later answer.
type evaluation struct {
	provisional  map[Key]*Value
	depth, steps int
	// cuts counts the times that a limit was met or a provisional result was used.
	cuts int
	// deepest is the greatest depth that the result under way has needed.
	deepest int
	limited bool
}

// remembered is a result, and how many levels of work it took. It is used only where there is room for
// those, so the limit on depth is met in the same place whatever was asked before.
type remembered struct {
	value  *Value
	height int
}

// Key names a result: an expression of a table, or something that is looked up in a scope.
type Key struct {
	table  *Table
	index  int32
	lookup Lookup
	mode   Mode
	name   string
}

// Lookup tells apart the results that are remembered about one symbol.
type Lookup uint8

const (
	lookupExpr Lookup = iota
	lookupName
	lookupModuleMember
	lookupTypeMember
	lookupNamespaceMember
	lookupBlocks
	lookupAncestors
	// LookupByRules and the numbers after it are free for a language's rules.
	LookupByRules
)

// Key names what is looked up in or about s.
func (s Symbol) Key(lookup Lookup, name string, m Mode) Key {
	return Key{&s.File.Declared, s.Index, lookup, m, name}
}

func newWork() Work {
	return Work{memo: map[Key]remembered{}, evaluation: evaluation{provisional: map[Key]*Value{}}}
}

// Tick counts a small piece of work, and now and then ends the question if it was cancelled.
func (w *Work) Tick() {
	const ticksBetweenChecks = 256
	w.ticks++
	if w.ticks%ticksBetweenChecks == 0 {
		w.stopIfCancelled()
	}
}

func (w *Work) stopIfCancelled() { abandonOn(w.ctx.Err()) }

// Begin starts an evaluation that must not depend on the one before it. None may be under way.
func (w *Work) Begin() {
	w.Tick()
	if len(w.provisional) > 0 {
		w.provisional = map[Key]*Value{}
	}
	w.steps, w.limited = 0, false
}

// Limited reports whether a limit was met since Begin, so that what was not found may still be there.
func (w *Work) Limited() bool { return w.limited }

// Aside runs a search that begins evaluations of its own, and then takes up the one that was under way.
func (w *Work) Aside(search func()) {
	outer := w.evaluation
	w.evaluation = evaluation{provisional: map[Key]*Value{}}
	search()
	w.evaluation = outer
}

// Remember computes a result once. While it is being computed, and past a limit, the result is cyclic.
func (w *Work) Remember(key Key, cyclic *Value, compute func() *Value) *Value {
	if known, ok := w.memo[key]; ok && w.depth+known.height <= maxDepth {
		w.deepest = max(w.deepest, w.depth+known.height)
		return known.value
	}
	if v, ok := w.provisional[key]; ok {
		w.cuts++
		return v
	}
	if !w.descend() {
		return cyclic
	}
	w.provisional[key] = cyclic
	cuts, deepest := w.cuts, w.deepest
	w.deepest = w.depth
	v := compute()
	w.ascend()
	height := w.deepest - w.depth
	w.deepest = max(w.deepest, deepest)
	if w.cuts == cuts {
		delete(w.provisional, key)
		w.memo[key] = remembered{v, height}
	} else {
		w.provisional[key] = v
	}
	return v
}

// descend reports whether there is room for one more level of work. If so, the caller ascends after it.
func (w *Work) descend() bool {
	w.Tick()
	w.steps++
	if w.depth >= maxDepth || w.steps > maxSteps {
		w.cuts++
		w.limited = true
		return false
	}
	w.depth++
	w.deepest = max(w.deepest, w.depth)
	return true
}

func (w *Work) ascend() { w.depth-- }
