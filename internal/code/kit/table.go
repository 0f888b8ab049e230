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
	// kept holds each draft's id plus keptBias, so that zero means not yet. While a draft is being converted
	// it holds ^arguments.
	kept  []facts.ExprID
	index map[exprKey]facts.ExprID
	lists map[string]int32
	// cutShort is set once maxExprDepth has made something unknown.
	cutShort bool
	// arguments counts the arguments of calls that are being converted, one inside another.
	arguments facts.ExprID
	// abandoned is set when the innermost of them leads back to its call, or too deep. Nothing on the way there is
	// remembered, so that other expressions lose nothing by it.
	abandoned bool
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
	if t.abandoned {
		return 0
	}
	if depth > maxExprDepth {
		t.abandoned = t.arguments > 0
		t.cutShort = t.cutShort || !t.abandoned
		return 0
	}
	if int(e) >= len(t.kept) {
		t.kept = append(t.kept, make([]facts.ExprID, len(t.x.drafts)-len(t.kept))...)
	}
	switch kept := t.kept[e]; {
	case kept > 0:
		return kept - keptBias
	case kept < 0:
		// A variable whose value mentions itself is unknown there.
		t.abandoned = kept != ^t.arguments
		return 0
	}
	t.kept[e] = ^t.arguments
	id := t.convert(t.x.draft(e), depth+1)
	if t.abandoned {
		t.kept[e] = 0
		return 0
	}
	t.kept[e] = id + keptBias
	return id
}

// keepArguments gives nil if nothing is known of any argument.
func (t *table) keepArguments(d *draft, depth int) []facts.ExprID {
	if d.count == 0 || d.count > maxOperands {
		return nil
	}
	list := make([]facts.ExprID, d.count)
	t.arguments++
	for i, item := range t.x.operands(d) {
		list[i], t.abandoned = t.keep(item, depth), false
		if list[i] == nullID {
			list[i] = t.known(t.x.Builtin(facts.Null))
		}
	}
	t.arguments--
	if d.op == facts.OpCall && slices.Max(list) == 0 {
		return nil
	}
	return list
}

func (t *table) convert(d *draft, depth int) facts.ExprID {
	if d.variable != 0 {
		return t.keep(t.x.variables[d.variable].Value, depth)
	}
	operand := max(t.keep(d.x, depth), 0)
	var list []facts.ExprID
	switch d.op {
	case facts.OpCall, facts.OpInstance, facts.OpParam, facts.OpApply, facts.OpValueOf, facts.OpSuper,
		facts.OpElement, facts.OpIndex, facts.OpKey, facts.OpItem, facts.OpUnwrap, facts.OpMarked:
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
	if d.keepsNull && !t.abandoned {
		list = t.keepArguments(d, depth)
	} else if d.op != facts.OpUnion && d.count > 0 {
		if d.count > maxOperands {
			return 0
		}
		list = make([]facts.ExprID, d.count)
		for i, item := range t.x.operands(d) {
			list[i] = max(t.keep(item, depth), 0)
		}
	}
	if t.abandoned {
		return 0
	}
	return t.intern(d, operand, list)
}

func (t *table) intern(d *draft, operand facts.ExprID, list []facts.ExprID) facts.ExprID {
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
		id := t.keep(item, depth)
		if id == nullID || slices.Contains(list, id) {
			continue
		}
		if len(list) >= maxAlternatives {
			list, id = t.allWithoutArguments(list), t.withoutArguments(id)
		}
		if len(list) <= maxAlternatives && !slices.Contains(list, id) {
			list = append(list, id)
		}
	}
	return list
}

// allWithoutArguments makes room in a union: calls that differ only in their arguments become one.
func (t *table) allWithoutArguments(list []facts.ExprID) []facts.ExprID {
	fewer := list[:0]
	for _, id := range list {
		id = t.withoutArguments(id)
		if !slices.Contains(fewer, id) {
			fewer = append(fewer, id)
		}
	}
	return fewer
}

func (t *table) withoutArguments(id facts.ExprID) facts.ExprID {
	e := t.exprs[id]
	if e.X == 0 || e.Op != facts.OpCall && len(e.List) > 0 {
		return id
	}
	return t.intern(&draft{op: e.Op, n: e.N, name: t.x.nameIndex[e.Name]}, t.withoutArguments(e.X), nil)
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
