package explore

import (
	"cmp"
	"context"
	"slices"

	"codetree/internal/code/resolve"
)

// call is a step of a call path.
type call struct {
	From, To resolve.Symbol
	Line     int
	// Possible is set where the call may go elsewhere, as one through an interface does.
	Possible bool
}

// maxPathSymbols is how many symbols a search for a call path looks into.
const maxPathSymbols = 5000

// callPath gives a shortest chain of calls from one of some symbols to one of others, looking into
// at most limit symbols. A chain of sure calls wins over a shorter one that has a guess in it.
func callPath(ctx context.Context, resolver *resolve.Resolver, from, to []resolve.Symbol, limit int) ([]call, error) {
	reached := map[resolve.Symbol]call{}
	for _, start := range from {
		reached[start] = call{}
	}
	queue, guesses := slices.Clone(from), []call(nil)
	for ; limit > 0 && len(queue)+len(guesses) > 0 && ctx.Err() == nil; limit-- {
		var steps []call
		if len(queue) == 0 {
			steps, guesses = guesses, nil
		} else {
			edges, err := resolver.Callees(queue[0])
			if err != nil {
				return nil, err
			}
			for _, edge := range edges {
				if step := (call{queue[0], edge.To, edge.Line, !edge.Resolved}); step.Possible {
					guesses = append(guesses, step)
				} else {
					steps = append(steps, step)
				}
			}
			queue = queue[1:]
		}
		for _, step := range steps {
			if _, seen := reached[step.To]; seen {
				continue
			}
			reached[step.To] = step
			if slices.Contains(to, step.To) {
				return pathTo(step.To, reached), nil
			}
			queue = append(queue, step.To)
		}
	}
	return nil, ctx.Err()
}

func pathTo(end resolve.Symbol, reached map[resolve.Symbol]call) (path []call) {
	for step := reached[end]; step.Line > 0; step = reached[step.From] {
		path = append(path, step)
	}
	slices.Reverse(path)
	return path
}

// linksAmong gives a way into each of some functions from the others, where one calls it or calls something that does.
func linksAmong(ctx context.Context, resolver *resolve.Resolver, functions []resolve.Symbol) (calls []call, err error) {
	const maxGoBetweens = 48
	ways, goBetweens := map[resolve.Symbol][]call{}, []call(nil)
	follow := func(from resolve.Symbol, before ...call) error {
		edges, err := resolver.Callees(from)
		for _, edge := range edges {
			step := call{from, edge.To, edge.Line, !edge.Resolved}
			way := append(slices.Clip(before), step)
			if ways[step.To] != nil || step.To == way[0].From || step.Possible && before != nil {
				continue
			}
			if slices.Contains(functions, step.To) {
				ways[step.To] = way
			} else if before == nil && !step.Possible && len(goBetweens) < maxGoBetweens {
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
