package kit

import (
	"encoding/binary"
	"slices"

	"codetree/internal/code/facts"
)

const (
	// maxExprDepth bounds a chain of members, calls and variables; what lies beyond is unknown.
	maxExprDepth = 100
	// maxAlternatives bounds a union; with more, the value is unknown.
	maxAlternatives = 8
	// maxOperands bounds other lists.
	maxOperands = 256
)

// nullID stands for null while a table is built.
const nullID facts.ExprID = -1

// table turns drafts into a facts.Exprs.
type table struct {
	x     *Extractor
	exprs facts.Exprs
	// kept holds each draft's id plus keptBias, so that zero means not yet.
	kept  []facts.ExprID
	index map[exprKey]facts.ExprID
	lists map[string]int32
	// cutShort is set once maxExprDepth has made something unknown.
	cutShort bool
}

const keptBias = 2

type exprKey struct{ op, name, x, n, list int32 }

func (x *Extractor) newTable() *table {
	return &table{
		x: x, exprs: make(facts.Exprs, 1, 1+len(x.names)), kept: make([]facts.ExprID, len(x.drafts)),
		index: make(map[exprKey]facts.ExprID, len(x.names)), lists: map[string]int32{},
	}
}

func (t *table) result() facts.Exprs {
	if len(t.exprs) == 1 {
		return nil
	}
	return t.exprs
}

func (t *table) known(e Expr) facts.ExprID { return max(t.keep(e, 0), 0) }

func (t *table) keep(e Expr, depth int) facts.ExprID {
	if e <= 0 {
		return facts.ExprID(e)
	}
	if depth > maxExprDepth {
		t.cutShort = true
		return 0
	}
	if int(e) >= len(t.kept) {
		t.kept = append(t.kept, make([]facts.ExprID, len(t.x.drafts)-len(t.kept))...)
	}
	if t.kept[e] == 0 {
		// A variable whose value mentions itself finds this entry, and is unknown there.
		t.kept[e] = keptBias
		id := t.convert(t.x.draft(e), depth+1)
		t.kept[e] = id + keptBias
	}
	return t.kept[e] - keptBias
}

func (t *table) convert(d *draft, depth int) facts.ExprID {
	if d.variable != 0 {
		return t.keep(t.x.variables[d.variable].Value, depth)
	}
	operand := max(t.keep(d.x, depth), 0)
	var list []facts.ExprID
	switch d.op {
	case facts.OpCall, facts.OpInstance, facts.OpParam, facts.OpApply, facts.OpValueOf, facts.OpSuper,
		facts.OpElement, facts.OpIndex, facts.OpKey, facts.OpItem, facts.OpUnwrap:
		if operand == 0 {
			return 0
		}
	case facts.OpUnion:
		list = t.alternatives(d, depth)
		switch {
		case len(list) == 0:
			return nullID
		case len(list) == 1:
			return list[0]
		case len(list) > maxAlternatives:
			return 0
		}
	}
	if d.op != facts.OpUnion && d.count > 0 {
		if d.count > maxOperands {
			return 0
		}
		list = make([]facts.ExprID, d.count)
		for i, item := range t.x.operands(d) {
			list[i] = max(t.keep(item, depth), 0)
		}
	}
	key := exprKey{int32(d.op), int32(d.name), int32(operand), d.n, t.listNumber(list)}
	id, ok := t.index[key]
	if !ok {
		id = facts.ExprID(len(t.exprs))
		t.exprs = append(t.exprs, facts.Expr{Op: d.op, X: operand, N: d.n, Name: t.x.detachedText(d.name), List: list})
		t.index[key] = id
	}
	return id
}

func (t *table) alternatives(d *draft, depth int) []facts.ExprID {
	var list []facts.ExprID
	for _, item := range t.x.operands(d) {
		if id := t.keep(item, depth); id != nullID && len(list) <= maxAlternatives && !slices.Contains(list, id) {
			list = append(list, id)
		}
	}
	return list
}

func (t *table) listNumber(list []facts.ExprID) int32 {
	if len(list) == 0 {
		return 0
	}
	var buffer [64]byte
	key := buffer[:0]
	for _, id := range list {
		key = binary.AppendUvarint(key, uint64(id))
	}
	number, ok := t.lists[string(key)]
	if !ok {
		number = int32(len(t.lists) + 1)
		t.lists[string(key)] = number
	}
	return number
}
