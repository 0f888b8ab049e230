package kit

import (
	"strings"

	"codetree/internal/code/facts"
)

// This file follows what a variable holds from one statement to the next, through assignments and conditions.
// A place is a variable's name, or a path of members from it, such as "self.title".
//
// The walk only proposes. Which variable a name means, and what a later turn of a loop assigns to it, is known at the
// end, when settleFlow accepts a proposal or leaves the use with all that its variable ever holds.

// These bound the work of joining branches. Nothing more is proposed in a function whose branches lie deeper, or
// change more places.
const (
	maxBranchDepth = 24
	maxChanges     = 64
)

type flow struct {
	known map[string]version
	// undo has what each change to known replaced.
	undo []change
	// changes counts, by a variable's name, the assignments to it and to its members so far.
	changes map[string]int
	// repeats are the open loops and functions, the outermost first.
	repeats []*repeat
	// function numbers the innermost function, and depth counts the branches that are open in it.
	function, functions, depth int
	stopped                    bool

	proposals   []proposal
	assignments []assignment
}

// version is what a place holds from some point on. The zero value says nothing.
type version struct {
	value Expr
	// anchor is the variable's name at that point. Like any draft, it also tells what came earlier or later.
	anchor  Expr
	changes int
}

type change struct {
	place string
	version
	// assigned is set unless only a condition made the change.
	assigned bool
}

// repeat is the drafts of a loop's body, or of a function, which may run again after any of them.
type repeat struct{ start, end Expr }

func rootOf(place string) string {
	root, _, _ := strings.Cut(place, ".")
	return root
}

func (f *flow) set(place string, v version, assigned bool) {
	if f.known == nil {
		f.known, f.changes = map[string]version{}, map[string]int{}
	}
	f.undo = append(f.undo, change{place, f.known[place], assigned})
	f.known[place] = v
}

func (f *flow) rollBack(to int) {
	for i := len(f.undo) - 1; i >= to; i-- {
		if before := f.undo[i]; before.version == (version{}) {
			delete(f.known, before.place)
		} else {
			f.known[before.place] = before.version
		}
	}
	f.undo = f.undo[:to]
}

// Current gives what a place holds here. use is what it holds anywhere, and keeps its reference.
func (x *Extractor) Current(place string, use Expr) Expr {
	f := &x.flow
	if len(f.known) == 0 || f.stopped || use <= 0 {
		return use
	}
	v := f.known[place]
	if v.anchor == Unknown {
		return use
	}
	p := proposal{version: v, name: use}
	if root := rootOf(place); root != place {
		if v.changes != f.changes[root] {
			return use
		}
		p.name, p.isMember = x.variableNamed(root), true
	}
	for _, r := range f.repeats {
		if r.start > v.anchor {
			p.repeat = r
			break
		}
	}
	p.result = x.Detach(use)
	x.draft(p.result).ref = x.draft(use).ref
	f.proposals = append(f.proposals, p)
	return p.result
}

// Place is Current for a place that has no node. It records no reference.
func (x *Extractor) Place(place string) Expr {
	if dot := strings.LastIndexByte(place, '.'); dot >= 0 {
		return x.Current(place, x.Dot(x.Place(place[:dot]), place[dot+1:]))
	}
	return x.Named(place)
}

// Narrow says that a place has this value or type from here on, as after a test of its type.
func (x *Extractor) Narrow(place string, value Expr) {
	if value == Unknown {
		x.flow.set(place, version{}, false)
	} else if place != "" {
		x.setVersion(place, value, false)
	}
}

// NarrowBy is Narrow to what a builtin, such as facts.NarrowTo, keeps of the place's value.
func (x *Extractor) NarrowBy(place, builtin string, arguments ...Expr) {
	if place != "" {
		x.Narrow(place, x.CallWith(x.Builtin(builtin), append([]Expr{x.Place(place)}, arguments...)...))
	}
}

func (x *Extractor) setVersion(place string, value Expr, assigned bool) {
	root := rootOf(place)
	x.flow.set(place, version{value, x.variableNamed(root), x.flow.changes[root]}, assigned)
}

// Reassign says that the variable n holds a value from here on. Call it after Bind, Assign or Store. A language that
// calls it must visit every conditional part of a function with Branches, Perhaps or Loop.
func (x *Extractor) Reassign(n Node, value Expr) { x.reassign(n.Text(), value, nil) }

// ReassignWithin is Reassign, but if the variable has a declared type, it holds what within makes of the two.
func (x *Extractor) ReassignWithin(n Node, value Expr, within func(x *Extractor, declared, value Expr) Expr) {
	x.reassign(n.Text(), value, within)
}

func (x *Extractor) reassign(name string, value Expr, within func(x *Extractor, declared, value Expr) Expr) {
	x.Forget(name)
	a := &x.flow.assignments[len(x.flow.assignments)-1]
	a.value, a.within = x.Detach(value), within
	x.setVersion(name, a.value, true)
}

// Forget says that a place has been assigned something that is not followed.
func (x *Extractor) Forget(place string) {
	f, root := &x.flow, rootOf(place)
	f.set(place, version{}, true)
	f.changes[root]++
	a := assignment{name: x.variableNamed(root), function: f.function, isMember: root != place}
	f.assignments = append(f.assignments, a)
}

// Guard is the result of a function that tells whether its first argument is an instance like t.
// isExact says that the argument is no such instance if the function says no.
func (x *Extractor) Guard(t Expr, isExact bool) Expr {
	if isExact {
		return x.Tuple(x.Builtin(facts.NarrowTo), t, x.Builtin(facts.NarrowAway))
	}
	return x.Tuple(x.Builtin(facts.NarrowTo), t)
}

// unversioned gives the use that Current was given, if e is what it has just made of that.
func (x *Extractor) unversioned(e Expr) Expr {
	if last := len(x.flow.proposals) - 1; last >= 0 && x.flow.proposals[last].result == e {
		return x.List(e)[0]
	}
	return e
}

// Unnarrowed is Named for the target of an assignment, which may be given any value of its type.
func (x *Extractor) Unnarrowed(name string) Expr { return x.variableNamed(name) }
