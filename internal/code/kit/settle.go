package kit

import (
	"cmp"
	"slices"

	"codetree/internal/code/facts"
)

// proposal says that a use of a place may hold just one of its versions.
type proposal struct {
	version
	// name is the variable's name at the use, and result what the walk was given for the use.
	name, result Expr
	isMember     bool
	// repeat is the outermost loop or function that holds the use but not the version, if there is one.
	repeat *repeat
}

// assignment gives a variable, or one of its members, a new value. That is Unknown if it is not followed.
type assignment struct {
	name, value Expr
	within      func(x *Extractor, declared, value Expr) Expr
	function    int
	isMember    bool
}

// identity tells variables apart. Those of the file have only their names.
type identity struct {
	variable variableID
	name     nameID
}

// history has the assignments to a variable and those to its members, in order.
type history struct {
	own, members []assignment
	// isShared is set if several functions assign to it, so that any call may change it.
	isShared bool
}

func (x *Extractor) identityOf(name Expr) identity {
	return identity{x.draft(name).variable, x.draft(name).name}
}

// replace changes what a draft that Detach made stands for.
func (x *Extractor) replace(detached, value Expr) { x.lists[x.draft(detached).first] = value }

// settleFlow accepts the proposals that hold, now that every name has found its variable.
func (x *Extractor) settleFlow() {
	histories := x.histories()
	var inLoops []proposal
	for _, p := range x.flow.proposals {
		id := x.identityOf(p.name)
		h := histories[id]
		switch {
		case id != x.identityOf(p.anchor), h.isShared, p.isMember && len(p.overtakenBy(h.members)) > 0:
		case len(p.overtakenBy(h.own)) == 0:
			x.replace(p.result, p.value)
		case !p.isMember && int(p.repeat.end) <= len(x.drafts):
			inLoops = append(inLoops, p)
		}
	}
	// All are worked out before any is changed, so that none depends on another.
	values := make([]Expr, len(inLoops))
	for i, p := range inLoops {
		values[i] = x.inEveryTurn(p, p.overtakenBy(histories[x.identityOf(p.name)].own))
	}
	for i, p := range inLoops {
		if values[i] != Unknown {
			x.replace(p.result, values[i])
		}
	}
}

// histories also holds each assignment to the declared type of its variable.
func (x *Extractor) histories() map[identity]history {
	histories := map[identity]history{}
	for _, a := range x.flow.assignments {
		id := x.identityOf(a.name)
		h := histories[id]
		if a.isMember {
			h.members = append(h.members, a)
		} else {
			h.own = append(h.own, a)
			h.isShared = h.isShared || a.function != h.own[0].function
		}
		histories[id] = h
		v := x.variables[id.variable]
		if isTyped := !v.inferred && !v.Alias && v.Value > 0; isTyped && a.within != nil {
			x.replace(a.value, a.within(x, v.Value, x.operands(x.draft(a.value))[0]))
		}
	}
	return histories
}

// overtakenBy gives the assignments that may run between a version and its use although the walk did not meet
// them there, because the use is repeated.
func (p proposal) overtakenBy(assignments []assignment) []assignment {
	if p.repeat == nil {
		return nil
	}
	at := func(a assignment, e Expr) int { return cmp.Compare(a.name, e) }
	first, _ := slices.BinarySearchFunc(assignments, p.repeat.start, at)
	end, _ := slices.BinarySearchFunc(assignments, p.repeat.end, at)
	return assignments[first:end]
}

// inEveryTurn gives what a variable holds in the first two turns of a loop, as in "node = node.next". If those are
// of one type, so are all later ones. It gives Unknown if an assignment is not followed.
func (x *Extractor) inEveryTurn(p proposal, assignments []assignment) Expr {
	if len(assignments) >= maxAlternatives {
		return Unknown
	}
	values := []Expr{p.value}
	for _, a := range assignments {
		if a.value == Unknown {
			return Unknown
		}
		turn := firstTurn{Extractor: x, variable: x.identityOf(p.name), entry: p.value, start: p.repeat.start}
		values = append(values, turn.copy(a.value))
	}
	return x.Union(values...)
}

// firstTurn copies an expression from a loop, with a variable replaced by what it holds on entry.
type firstTurn struct {
	*Extractor
	variable     identity
	entry, start Expr
	steps        int
}

func (t *firstTurn) copy(e Expr) Expr {
	const maxSteps = 64
	d := *t.draft(e)
	t.steps++
	switch {
	case e < t.start:
		return e
	case t.steps > maxSteps:
		return Unknown
	case d.op == facts.OpName && t.identityOf(e) == t.variable:
		return t.entry
	case d.variable != 0:
		return t.copy(t.variables[d.variable].Value)
	}
	operands := slices.Clone(t.operands(&d))
	if d.op == facts.OpUnion || t.Op(d.x) == facts.OpBuiltin {
		for i, operand := range operands {
			operands[i] = t.copy(operand)
		}
	}
	d.x, d.ref = t.copy(d.x), 0
	return t.add(d, operands...)
}
