package kit

import (
	"cmp"
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// maxHolders is how many names one indirect call may go through. A local with more sources has none recorded.
const maxHolders = 16

// indirectCalls finds the calls whose callee is a local variable or an element of a table, and traces each back to
// the names that its value came from. It needs the references to local variables, so it runs before they are dropped.
func (x *Extractor) indirectCalls() (calls []draftRef) {
	add := func(site draftRef, callee Expr, args int32) {
		search := holderSearch{x: x}
		search.visit(callee, 0)
		for _, holder := range search.found {
			if len(search.found) <= maxHolders {
				calls = append(calls, draftRef{
					expr: holder, offset: site.offset, from: site.from, args: args, role: facts.RoleCall,
				})
			}
		}
	}
	for _, r := range x.refs {
		if r.role == facts.RoleCall && x.isVariable(r.expr) {
			add(r, r.expr, r.args)
		} else if x.storesParameter(r) {
			r.expr = x.parameterExpr(x.draft(r.expr).variable)
			calls = append(calls, r)
		}
	}
	for i := range x.drafts {
		if call := x.drafts[i]; call.op == facts.OpCall {
			if site := x.tableIn(call.x); site != nil {
				add(*site, call.x, call.n-1)
			}
		}
	}
	slices.SortStableFunc(calls, func(a, b draftRef) int { return cmp.Compare(a.offset, b.offset) })
	return calls
}

// tableOf gives the table that e is looked up in, as in "table[key]" or "table.get(key)", or Unknown.
func (x *Extractor) tableOf(e Expr) Expr {
	d := x.draft(e)
	// A member named like "[key]" stands for a subscript whose key is a constant.
	if d.op == facts.OpIndex || d.op == facts.OpMember && strings.HasPrefix(x.NameOf(e), "[") {
		return d.x
	}
	if method := x.draft(d.x); d.op == facts.OpCall && method.op == facts.OpMember {
		if name := x.names[method.name].text; name == "get" || name == "at" {
			return method.x
		}
	}
	return Unknown
}

// tableIn gives the reference to the table that a callee is looked up in, or nil.
func (x *Extractor) tableIn(callee Expr) *draftRef {
	for table := x.tableOf(callee); table > 0; table = x.tableOf(table) {
		if ref := x.draft(table).ref; ref > 0 {
			return &x.refs[ref-1]
		}
	}
	return nil
}

// holderSearch gathers the names and members that a value was taken from.
type holderSearch struct {
	x     *Extractor
	found []Expr
	steps int
}

func (s *holderSearch) visit(e Expr, depth int) {
	const maxDepth, maxSteps = 12, 100
	s.steps++
	if e <= 0 || depth > maxDepth || s.steps > maxSteps {
		return
	}
	x, d := s.x, s.x.draft(e)
	parts, isTable := x.held[e]
	switch {
	case isTable:
	case d.variable != 0:
		parts = []Expr{x.variables[d.variable].Value}
		if x.variables[d.variable].parameter > 0 {
			s.found = append(s.found, x.parameterExpr(d.variable))
		}
	case x.tableOf(e) != Unknown:
		parts = []Expr{x.tableOf(e)}
	case d.op == facts.OpName || d.op == facts.OpMember || d.op == facts.OpSymbol:
		if !slices.Contains(s.found, e) {
			s.found = append(s.found, e)
		}
	case d.op == facts.OpUnion || d.op == facts.OpTuple || d.op == facts.OpRecord:
		parts = x.operands(d)
	case passesContents(d.op):
		parts = []Expr{d.x}
	}
	for _, part := range parts {
		s.visit(part, depth+1)
	}
}

// passesContents holds for the operations that put their operand into a container, or take something out of it.
func passesContents(op facts.Op) bool {
	switch op {
	case facts.OpElement, facts.OpItem, facts.OpUnwrap, facts.OpList, facts.OpMap, facts.OpField, facts.OpMarked:
		return true
	}
	return false
}

// finishIndirect converts indirect calls, which are in order, and leaves out repeats.
func (x *Extractor) finishIndirect(calls []draftRef, t *table) (refs []facts.Ref) {
	for _, call := range calls {
		id := t.known(call.expr)
		switch t.exprs[id].Op {
		case facts.OpName, facts.OpMember, facts.OpSymbol, facts.OpParam:
		default:
			continue
		}
		at := x.Position(int(call.offset))
		refs = append(refs, facts.Ref{
			Expr: id, Line: at.Line, Column: at.Column, Form: facts.Implied,
			From: call.from, Role: call.role, Args: call.args, Into: t.known(call.into),
		})
	}
	return slices.Compact(refs)
}
