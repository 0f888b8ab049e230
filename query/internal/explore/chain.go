package explore

import (
	"context"
	"slices"

	"codetree/internal/code/resolve"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/view"
)

// Step is a function in a chain of calls.
type Step struct {
	view.Definition
	// Line is where it calls the next, and zero in the last. Possible is set if that call may go elsewhere.
	Line     int
	Possible bool
}

// findPath looks for the calls between two functions, if a brief question names just two.
func (x *exploration) findPath(ctx context.Context, q *question.Question) error {
	ends, names, err := x.namedFunctions(q)
	if err != nil || len(ends) != 2 {
		return err
	}
	for i := range ends {
		x.path, err = callPath(ctx, x.Resolver, ends[i], ends[1-i], maxPathSymbols)
		if err != nil {
			return err
		}
		if x.path != nil {
			return x.addChain(x.path)
		}
	}
	x.note("found no call path between %s and %s, within %d functions of either; "+
		"calls through function values are not followed", names[0], names[1], maxPathSymbols)
	return nil
}

func (x *exploration) namedFunctions(q *question.Question) (ends [][]resolve.Symbol, names []question.Name, err error) {
	for _, name := range q.Subjects {
		definitions, err := x.Named(name)
		if err != nil {
			return nil, nil, err
		}
		var functions []resolve.Symbol
		for _, d := range definitions {
			if d.Facts().Kind.IsCallable() {
				functions = append(functions, d.Symbol)
			}
		}
		if functions != nil {
			ends, names = append(ends, functions), append(names, name)
		}
	}
	return ends, names, nil
}

// linkShown adds the chains of calls that lead from one passage to another, directly or through one more function.
func (x *exploration) linkShown(ctx context.Context) error {
	calls, err := x.callsAmongShown(ctx)
	for len(calls) > 0 && err == nil {
		// A chain starts where no other call ends, unless the rest is a cycle.
		at := max(0, slices.IndexFunc(calls, func(c call) bool {
			return !slices.ContainsFunc(calls, func(before call) bool { return before.To == c.From })
		}))
		var chain []call
		for at >= 0 {
			last := calls[at]
			chain, calls = append(chain, last), slices.Delete(calls, at, at+1)
			at = slices.IndexFunc(calls, func(c call) bool { return c.From == last.To })
		}
		err = x.addChain(chain)
	}
	return err
}

// callsAmongShown gives one way into each passage that has any.
func (x *exploration) callsAmongShown(ctx context.Context) ([]call, error) {
	var functions []resolve.Symbol
	for _, p := range x.result.Passages {
		if p.Facts() != nil && p.Facts().Kind.IsCallable() {
			functions = append(functions, p.Symbol)
		}
	}
	return linksAmong(ctx, x.Resolver, functions)
}

func (x *exploration) addChain(calls []call) error {
	var chain []Step
	for _, c := range append(slices.Clip(calls), call{From: calls[len(calls)-1].To}) {
		d, err := x.Snapshot.Load(c.From)
		if err != nil {
			return err
		}
		chain = append(chain, Step{d, c.Line, c.Possible})
	}
	x.result.Chains = append(x.result.Chains, chain)
	return nil
}
