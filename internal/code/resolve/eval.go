package resolve

import (
	"codetree/internal/code/facts"
)

// mode says what a name is wanted for, since a type, a function and a field may share one.
type mode uint8

const (
	wantValue mode = iota
	wantCallee
	wantType
	wantReceiver
	wantMacro
	// asInstance reads an expression as a type, and gives a value of that type.
	asInstance
)

// Limits on the work for one reference. Only contrived code meets them.
const (
	maxDepth = 200
	maxSteps = 50_000
)

// memoKey names a result: an expression of a table, or something that op looks up in a scope.
type memoKey struct {
	table *table
	index int32
	op    lookup
	mode  mode
	name  string
}

type lookup uint8

const (
	lookupExpr lookup = iota
	lookupName
	lookupModuleMember
	lookupTypeMember
	lookupNamespaceMember
	lookupBlocks
	lookupAncestors
)

// evaluation is the state of the work on one reference.
//
// A result that met a cycle or a limit depends on where the work started. It goes to provisional,
// which is cleared for each reference, so what is remembered never changes a later answer.
type evaluation struct {
	provisional  map[memoKey]*value
	depth, steps int
	// cuts counts the times that a provisional result was used.
	cuts int
	// deepest is the greatest depth that the result under way has needed.
	deepest int
	// limited is set once work was left undone, so that whatever was not found may still be there.
	limited bool
}

// remembered is a result, and how many levels of work it took. It is used only where there is room for
// those, so the limit on depth is met in the same place whatever was asked before.
type remembered struct {
	value  *value
	height int
}

func newEvaluation() evaluation { return evaluation{provisional: map[memoKey]*value{}} }

// begin starts work that must not depend on the work before it.
func (r *worker) begin() {
	r.tick()
	if len(r.provisional) > 0 {
		r.provisional = map[memoKey]*value{}
	}
	r.steps, r.limited = 0, false
}

// remember computes a result once. While it is being computed, it is cyclic.
func (r *worker) remember(key memoKey, cyclic *value, compute func() *value) *value {
	if known, ok := r.memo[key]; ok && r.depth+known.height <= maxDepth {
		r.deepest = max(r.deepest, r.depth+known.height)
		return known.value
	}
	if v, ok := r.provisional[key]; ok {
		r.cuts++
		return v
	}
	if !r.descend() {
		return cyclic
	}
	r.provisional[key] = cyclic
	cuts, deepest := r.cuts, r.deepest
	r.deepest = r.depth
	v := compute()
	r.depth--
	height := r.deepest - r.depth
	r.deepest = max(r.deepest, deepest)
	if r.cuts == cuts {
		delete(r.provisional, key)
		r.memo[key] = remembered{v, height}
	} else {
		r.provisional[key] = v
	}
	return v
}

// descend reports whether there is room for one more level of work. If so, the caller lowers depth after it.
func (r *worker) descend() bool {
	r.tick()
	r.steps++
	if r.depth >= maxDepth || r.steps > maxSteps {
		r.cuts++
		r.limited = true
		return false
	}
	r.depth++
	r.deepest = max(r.deepest, r.depth)
	return true
}

func (s symbol) key(op lookup, name string, m mode) memoKey {
	return memoKey{&s.file.declared, s.index, op, m, name}
}

func (r *worker) eval(t *table, id facts.ExprID, m mode) *value {
	if id == 0 {
		return unknown
	}
	return r.remember(memoKey{table: t, index: int32(id), mode: m}, unknown, func() *value { return r.compute(t, id, m) })
}

func (r *worker) evalList(t *table, ids []facts.ExprID, m mode) []*value {
	values := make([]*value, len(ids))
	for i, id := range ids {
		values[i] = r.eval(t, id, m)
	}
	return values
}

func (r *worker) compute(t *table, id facts.ExprID, m mode) *value {
	e, f := t.exprs.At(id), t.file
	switch e.Op {
	case facts.OpName, facts.OpMember, facts.OpSymbol:
		if m == asInstance {
			return r.instantiate(f, r.eval(t, id, wantType))
		}
		return r.denote(t, e, m)
	case facts.OpApply:
		return r.applyTypes(r.eval(t, e.X, m), r.evalList(t, e.List, asInstance))
	case facts.OpInstance:
		return r.eval(t, e.X, asInstance)
	case facts.OpValueOf:
		return r.eval(t, e.X, wantValue)
	case facts.OpBuiltin:
		if e.Name == facts.Null {
			return none
		}
		return &value{kind: kindBuiltin, name: e.Name}
	case facts.OpImport:
		return r.imported(f, e)
	case facts.OpRoot:
		return r.root(f)
	case facts.OpSuper:
		return &value{kind: kindSuper, via: r.eval(t, e.X, asInstance)}
	case facts.OpTypeVar:
		owner := f.top()
		if len(e.List) > 0 && e.List[0] != 0 {
			owner = f.symbol(t.exprs.At(e.List[0]).N)
		}
		return &value{kind: kindTypeVar, symbol: owner, expr: facts.ExprID(e.N), parts: []*value{r.eval(t, e.X, asInstance)}}
	case facts.OpFunc:
		return &value{kind: kindFunc, table: t, expr: id, declared: m == asInstance}
	case facts.OpRecord:
		return &value{kind: kindRecord, table: t, expr: id, declared: m == asInstance}
	}
	return r.computeCompound(t, e, m)
}

func (r *worker) computeCompound(t *table, e *facts.Expr, m mode) *value {
	f := t.file
	if m != asInstance {
		m = wantValue
	}
	switch e.Op {
	case facts.OpList:
		return listOf(r.eval(t, e.X, m))
	case facts.OpMap:
		return &value{kind: kindMap, parts: append(r.evalList(t, e.List, m), r.eval(t, e.X, m))}
	case facts.OpTuple:
		return tupleOf(r.evalList(t, e.List, m)...)
	case facts.OpUnion:
		return union(r.evalList(t, e.List, m)...)
	case facts.OpAll:
		return &value{kind: kindAll, parts: r.evalList(t, e.List, m)}
	case facts.OpCall:
		if m != asInstance {
			m = wantCallee
		}
		return r.result(f, r.eval(t, e.X, m), int(e.N)-1)
	case facts.OpParam:
		return r.parameter(f, r.eval(t, e.X, wantCallee), int(e.N))
	case facts.OpElement, facts.OpIndex, facts.OpKey, facts.OpItem, facts.OpUnwrap:
		return r.contents(f, r.eval(t, e.X, m), e.Op, int(e.N))
	}
	return unknown
}

// denote gives what a name, a member or a symbol stands for.
func (r *worker) denote(t *table, e *facts.Expr, m mode) *value {
	switch e.Op {
	case facts.OpName:
		return r.lookUp(t.file.symbol(e.N-1), e.Name, m)
	case facts.OpMember:
		receiverMode := wantReceiver
		if m == wantType {
			receiverMode = wantType
		}
		receiver := r.eval(t, e.X, receiverMode)
		if receiver.kind == kindExternal && t.file.rules.namespaces {
			if found := r.inRelativeNamespace(t, e, m); found != nil {
				return found
			}
		}
		return r.member(t.file, receiver, e.Name, m)
	}
	if s := t.file.symbol(e.N); s.exists() {
		return named(s)
	}
	return unknown
}

// inner evaluates a part of a function or a record.
func (r *worker) inner(v *value, id facts.ExprID) *value {
	m := wantValue
	if v.declared {
		m = asInstance
	}
	return substitute(r.eval(v.table, id, m), v.env)
}

// each applies f to every alternative of v, as deep as the limits allow.
func (r *worker) each(v *value, f func(*value) *value) *value {
	if !r.descend() {
		return unknown
	}
	defer func() { r.depth-- }()
	if v.kind == kindUnion {
		return union(transform(v.parts, f)...)
	}
	return f(v)
}

// instantiate gives a value of the type that v names.
func (r *worker) instantiate(from *file, v *value) *value {
	return r.each(v, func(v *value) *value {
		switch v.kind {
		case kindExternal, kindNamespace:
			if r.isUnfollowed(v) {
				return unknown
			}
			return foreign(from, v)
		case kindGroup:
			return r.instantiate(from, preferDefinitions(v.parts)[0])
		case kindLost, kindMissing:
			return unknown
		case kindModule:
			if main := r.defaultExport(v.symbol.file, wantType); main != nil {
				return r.instantiate(from, main)
			}
		case kindNamed, kindVariable:
			if v.symbol.kind() == facts.Macro {
				return foreign(from, external(v.symbol.name()))
			}
			if v.kind == kindNamed && (v.symbol.isType() || v.symbol.kind().IsCallable()) {
				return &value{kind: kindInstance, symbol: v.symbol, parts: v.parts}
			}
			// A variable may hold a class, or be an object that stands for one.
			switch held := r.held(v); {
			case held.kind == kindNamed || held.kind == kindExternal && from.is(familyJS):
				return r.instantiate(from, held)
			case from.is(familyPython):
				return unknown
			case from.is(familyJS):
				if made := r.result(from, held, -1); made != unknown && made != none {
					return made
				}
			}
		}
		return v
	})
}

func (r *worker) applyTypes(v *value, arguments []*value) *value {
	return r.each(v, func(v *value) *value {
		switch v.kind {
		case kindInstance, kindForeign, kindNamed, kindExternal:
			return v.with(func(v *value) { v.parts = arguments })
		case kindGroup:
			return combine(kindGroup, transform(v.parts, func(part *value) *value { return r.applyTypes(part, arguments) }))
		}
		return v
	})
}

// held gives the value of a variable, a constant or a function. Types and modules stand for themselves.
func (r *worker) held(v *value) *value {
	switch {
	case v.kind == kindVariable:
		return r.inner(v, v.expr)
	case v.kind != kindNamed || v.symbol.isType():
		return v
	case v.symbol.kind() == facts.Mod || v.symbol.kind() == facts.Namespace:
		return r.namespaceOf(v.symbol)
	}
	s := v.symbol
	return substitute(r.eval(&s.file.declared, s.facts().Value, wantValue), bind(s, v.parts).then(v.env))
}

// underlying looks one step through what only names or bounds another value. It gives nil if v is not such.
func (r *worker) underlying(v *value) *value {
	switch v.kind {
	case kindTypeVar:
		return v.part(0)
	case kindInstance:
		if s := v.symbol; s.kind() == facts.TypeAlias {
			return substitute(r.eval(&s.file.declared, s.facts().Value, asInstance), bind(s, v.parts))
		}
	case kindForeign:
		if len(v.parts) > 0 && smartPointers[v.name] {
			return v.parts[0]
		}
	case kindNamed, kindVariable:
		if held := r.held(v); held != v {
			return held
		}
	}
	return nil
}

// through applies f to each thing that v may really be.
func (r *worker) through(v *value, f func(*value) *value) *value {
	return r.each(v, func(v *value) *value {
		if next := r.underlying(v); next != nil {
			return r.through(next, f)
		}
		if v == none {
			return none
		}
		return f(v)
	})
}
