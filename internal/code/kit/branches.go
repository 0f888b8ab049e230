package kit

import (
	"math"
	"slices"
)

// outcome is what the places that a branch has changed hold at its end.
type outcome struct {
	changed []change
	leaves  bool
}

// Branches visits alternatives, of which exactly one runs: give an if without an else a second one that visits
// nothing. Each reports whether it leaves, by a return or the like, so that what follows is not reached through it.
func (x *Extractor) Branches(branches ...func() (leaves bool)) {
	var staying []outcome
	for _, visit := range branches {
		if result := x.branch(visit); !result.leaves {
			staying = append(staying, result)
		}
	}
	// Conditions that were met in different ways say nothing more than was known before.
	x.join(staying, len(staying) == 1)
}

// Either narrows the places that both of two conditions narrow, given that one of them holds.
func (x *Extractor) Either(a, b func()) {
	x.join([]outcome{
		x.branch(func() bool { a(); return false }),
		x.branch(func() bool { b(); return false }),
	}, true)
}

// branch visits code that may not run, and then takes back what it changed.
func (x *Extractor) branch(visit func() (leaves bool)) (result outcome) {
	f := &x.flow
	before := len(f.undo)
	f.deeper(func() { result.leaves = visit() })
	for _, c := range f.undo[before:] {
		if f.stopped || result.leaves {
			break
		}
		if i := slices.IndexFunc(result.changed, c.isOfSamePlace); i >= 0 {
			result.changed[i].assigned = result.changed[i].assigned || c.assigned
			continue
		}
		result.changed = append(result.changed, change{c.place, version{value: x.Place(c.place)}, c.assigned})
		f.stopped = len(result.changed) > maxChanges
	}
	f.rollBack(before)
	return result
}

func (c change) isOfSamePlace(other change) bool { return c.place == other.place }

func (f *flow) deeper(visit func()) {
	f.depth++
	f.stopped = f.stopped || f.depth > maxBranchDepth
	visit()
	f.depth--
}

// join goes on after branches of which exactly one has run.
func (x *Extractor) join(outcomes []outcome, keepsConditions bool) {
	if x.flow.stopped || !slices.ContainsFunc(outcomes, func(o outcome) bool { return len(o.changed) > 0 }) {
		return
	}
	var places []string
	values, assigned := map[string][]Expr{}, map[string]bool{}
	for _, result := range outcomes {
		for _, c := range result.changed {
			if values[c.place] == nil {
				places = append(places, c.place)
			}
			values[c.place] = append(values[c.place], c.value)
			assigned[c.place] = assigned[c.place] || c.assigned
		}
	}
	for _, place := range places {
		switch isInAll := len(values[place]) == len(outcomes); {
		case isInAll && (assigned[place] || keepsConditions):
			x.setVersion(place, x.Union(values[place]...), assigned[place])
		case assigned[place]:
			x.setVersion(place, x.Union(append(values[place], x.Place(place))...), true)
		}
	}
}

// Perhaps visits code that may not run, or may stop anywhere, such as the body of a try statement.
func (x *Extractor) Perhaps(visit func()) {
	f := &x.flow
	before, first := len(f.undo), len(f.assignments)
	f.deeper(visit)
	f.rollBack(before)
	if f.stopped {
		return
	}
	for _, a := range f.assignments[first:] {
		if !a.isMember && a.function == f.function {
			f.set(x.NameOf(a.name), version{}, true)
		}
	}
}

// Loop is Perhaps for code that may also run again.
func (x *Extractor) Loop(visit func()) {
	r := &repeat{start: Expr(len(x.drafts))}
	x.flow.repeats = append(x.flow.repeats, r)
	x.Perhaps(visit)
	x.flow.repeats = x.flow.repeats[:len(x.flow.repeats)-1]
	r.end = Expr(len(x.drafts))
}

// flowMark is what leaveFlow restores.
type flowMark struct {
	undo, function, depth int
	stopped               bool
}

// enterFlow starts the body of a function, which may run at any time after this point.
func (x *Extractor) enterFlow() flowMark {
	f := &x.flow
	mark := flowMark{len(f.undo), f.function, f.depth, f.stopped}
	f.functions++
	f.function, f.depth = f.functions, 0
	f.repeats = append(f.repeats, &repeat{Expr(len(x.drafts)), math.MaxInt32})
	return mark
}

func (x *Extractor) leaveFlow(mark flowMark) {
	f := &x.flow
	f.repeats = f.repeats[:len(f.repeats)-1]
	f.function, f.depth, f.stopped = mark.function, mark.depth, mark.stopped
	f.rollBack(mark.undo)
}
