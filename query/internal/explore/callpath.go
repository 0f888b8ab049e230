package explore

import (
	"cmp"
	"context"
	"slices"

	"codetree/internal/code/resolve"
	"codetree/query/internal/callpath"
)

// call is a step of a chain.
type call struct {
	From, To resolve.Symbol
	Line     int
	// Via is set where the call may go elsewhere, as one through an interface does.
	Via callpath.Via
}

func callOf(from resolve.Symbol, edge resolve.Edge) call {
	if edge.Resolved {
		return call{from, edge.To, edge.Line, ""}
	}
	return call{from, edge.To, edge.Line, callpath.Name}
}

// linksAmong gives a way into each of some functions from the others, where one calls it or calls something that does.
func (x *exploration) linksAmong(ctx context.Context, functions []resolve.Symbol) (calls []call, err error) {
	const maxGoBetweens = 48
	ways, goBetweens := map[resolve.Symbol][]call{}, []call(nil)
	// Resolving calls is costly, so only a function in a file that names one of the others can be a go-between.
	naming, err := x.filesNaming(functions)
	mayLink := func(symbol resolve.Symbol) bool { return naming[symbol.Path] && x.isFunction(symbol) }
	follow := func(from resolve.Symbol, before ...call) error {
		edges, err := x.Resolver.Callees(from)
		for _, edge := range edges {
			step := callOf(from, edge)
			way := append(slices.Clip(before), step)
			if ways[step.To] != nil || step.To == way[0].From || !edge.Resolved && before != nil {
				continue
			}
			if slices.Contains(functions, step.To) {
				ways[step.To] = way
			} else if before == nil && edge.Resolved && len(goBetweens) < maxGoBetweens && mayLink(step.To) {
				ways[step.To], goBetweens = way, append(goBetweens, step)
			}
		}
		return cmp.Or(err, ctx.Err())
	}
	for i := 0; i < len(functions) && len(functions) > 1 && err == nil; i++ {
		err = follow(functions[i])
	}
	for i := 0; i < len(goBetweens) && err == nil; i++ {
		err = follow(goBetweens[i].To, goBetweens[i])
	}
	for _, function := range functions {
		for _, step := range ways[function] {
			if !slices.Contains(calls, step) {
				calls = append(calls, step)
			}
		}
	}
	return calls, err
}

func (x *exploration) filesNaming(functions []resolve.Symbol) (map[string]bool, error) {
	paths := map[string]bool{}
	for _, function := range functions {
		d, err := x.Snapshot.Load(function)
		if err != nil {
			return nil, err
		}
		for _, f := range x.Snapshot.Mentioning(d.Facts().Name) {
			paths[f.Path] = true
		}
	}
	return paths, nil
}

// isFunction keeps classes out of chains: making an instance does not run every method's calls.
func (x *exploration) isFunction(symbol resolve.Symbol) bool {
	d, err := x.Snapshot.Load(symbol)
	return err == nil && d.Facts().Kind.IsCallable()
}
