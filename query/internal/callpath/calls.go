package callpath

import (
	"math"
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// callsIn gives every step that leads out of a function, or out of the value of a variable that is called.
func (f *Finder) callsIn(from resolve.Symbol) ([]Call, error) {
	if calls, known := f.calls[from]; known {
		return calls, nil
	}
	if d, err := f.s.Load(from); err != nil || d.Facts().Kind.IsType() {
		return nil, err
	}
	uses, err := f.resolver.UsesUpTo(from, math.MaxInt)
	if err != nil {
		return nil, err
	}
	var calls []Call
	for _, use := range uses {
		steps, err := f.stepsOf(from, use)
		if err != nil {
			return nil, err
		}
		calls = append(calls, steps...)
	}
	stored, crowdedValues, err := f.resolver.CalleesThroughValues(from)
	if err != nil {
		return nil, err
	}
	for _, edge := range stored {
		calls = append(calls, Call{from, edge.To, edge.Site, Value})
	}
	ofFields, err := f.resolver.FieldCalls(from)
	if err != nil {
		return nil, err
	}
	crowdedNames, err := f.resolver.UnlistedCalls(from)
	for _, c := range slices.Concat(crowdedValues, ofFields, crowdedNames) {
		place := view.Place{Path: from.Path, Line: c.Line}
		f.crowded[place] = append(f.crowded[place], crowdedCall{from, c.Name})
	}
	f.calls[from] = calls
	return calls, err
}

// stepsOf gives the functions that one reference may run.
func (f *Finder) stepsOf(from resolve.Symbol, use resolve.Edge) ([]Call, error) {
	if use.Role != facts.RoleCall && (use.Role != facts.RoleValue || !use.Resolved) {
		return nil, nil
	}
	to, err := f.s.Load(use.To)
	if err != nil {
		return nil, err
	}
	step, kind := Call{From: from, To: use.To, Site: use.Site}, to.Facts().Kind
	switch {
	case !use.Resolved:
		step.Via = Name
	case use.Role == facts.RoleCall, kind == facts.Property:
	case kind.IsCallable():
		step.Via = Callback
	default:
		return nil, nil
	}
	var others []Call
	if kind.IsType() {
		others, err = f.constructorsOf(to)
	} else if use.Resolved && kind != facts.Function {
		others, err = f.implementationsOf(to)
	}
	steps := make([]Call, 0, len(others)+1)
	for _, other := range others {
		if stepCosts[step.Via] > stepCosts[other.Via] {
			other.Via = step.Via
		}
		steps = append(steps, Call{from, other.To, use.Site, other.Via})
	}
	return append(steps, step), err
}

func (f *Finder) constructorsOf(t view.Definition) (steps []Call, err error) {
	for _, member := range view.Select(t.Path, t.Outline, func(s *facts.Symbol) bool {
		return int(s.Parent) == t.Index && s.Kind.IsCallable()
	}) {
		word, err := f.resolver.WrittenAs(member.Symbol)
		if err != nil {
			return nil, err
		}
		if word == t.Facts().Name {
			steps = append(steps, Call{To: member.Symbol})
		}
	}
	return steps, nil
}

func (f *Finder) implementationsOf(method view.Definition) ([]Call, error) {
	if steps, known := f.implementations[method.Symbol]; known {
		return steps, nil
	}
	via := Override
	if isAbstract(method) {
		via = Interface
	}
	sites, err := f.resolver.Implementations(method.Symbol)
	var steps []Call
	for _, site := range sites {
		steps = append(steps, Call{To: resolve.Symbol{Path: site.Path, Index: site.From}, Via: via})
	}
	f.implementations[method.Symbol] = steps
	return steps, err
}

func isAbstract(member view.Definition) bool {
	if parent := member.Facts().Parent; parent >= 0 {
		switch member.Outline.Symbols[parent].Kind {
		case facts.Interface, facts.Trait, facts.Protocol:
			return true
		}
	}
	return member.Facts().Declaration
}

// bodiesOf adds to some symbols the code that they stand for: a type's methods, and an abstract method's
// implementations.
func (f *Finder) bodiesOf(named []view.Definition) (symbols []resolve.Symbol, err error) {
	for _, d := range named {
		symbols = append(symbols, d.Symbol)
		if d.Facts().Kind.IsType() {
			outside, err := f.resolver.MembersOutside(d.Symbol)
			if err != nil {
				return nil, err
			}
			symbols = append(symbols, outside...)
			isMethod := func(s *facts.Symbol) bool { return int(s.Parent) == d.Index && s.Kind.IsCallable() }
			for _, method := range view.Select(d.Path, d.Outline, isMethod) {
				symbols = append(symbols, method.Symbol)
			}
		} else if isAbstract(d) {
			steps, err := f.implementationsOf(d)
			if err != nil {
				return nil, err
			}
			for _, step := range steps {
				symbols = append(symbols, step.To)
			}
		}
	}
	return symbols, nil
}

// crowdedCall is a call by a name that many functions have, or through a table of many.
type crowdedCall struct {
	from resolve.Symbol
	name string
}

// openCrowded goes back from the ends, since a function's callers include the crowded calls that may mean it.
// It adds those to the steps that are known.
func (f *Finder) openCrowded(ends []resolve.Symbol) error {
	const mostFollowed = 400
	queue, seen := slices.Clone(ends), map[resolve.Symbol]bool{}
	for ; len(queue) > 0 && len(seen) < mostFollowed; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		callee, err := f.s.Load(queue[0])
		if err != nil {
			return err
		}
		sites, err := f.resolver.Callers(callee.Symbol)
		if err != nil {
			return err
		}
		for _, site := range sites {
			if site.From >= 0 {
				queue = append(queue, resolve.Symbol{Path: site.Path, Index: site.From})
			}
			for _, c := range f.crowded[view.PlaceOf(site)] {
				step := Call{c.from, callee.Symbol, site, Value}
				if c.name == callee.Facts().Name {
					step.Via = Name
				}
				f.calls[c.from] = append(f.calls[c.from], step)
			}
		}
	}
	return nil
}
