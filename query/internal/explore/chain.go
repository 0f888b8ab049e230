package explore

import (
	"context"
	"slices"
	"strings"

	"codetree/internal/code/resolve"
	"codetree/query/internal/callpath"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/view"
)

// Step is a function in a chain of calls.
type Step struct {
	view.Definition
	// Line is where it calls the next, and zero in the last. Via is set if that call may go elsewhere.
	Line int
	Via  callpath.Via
}

// findPath looks for the calls between two functions, if a brief question names just two.
func (x *exploration) findPath(ctx context.Context, q *question.Question) error {
	ends, names, err := x.namedFunctions(ctx, q)
	if err != nil || len(ends) != 2 {
		return err
	}
	finder := callpath.New(ctx, x.Snapshot)
	found, err := finder.Find(ends[0], ends[1])
	if err == nil && !found.Plain {
		// The question may name the callee first.
		var back callpath.Path
		back, err = finder.Find(ends[1], ends[0])
		if found.Calls == nil && back.Calls != nil || back.Plain {
			found = back
		}
	}
	if err != nil {
		return err
	}
	if found.Calls == nil {
		x.note("found no call path between %s and %s; %s", names[0], names[1], strings.Join(found.Notes, "; "))
		return nil
	}
	for _, c := range found.Calls {
		x.path = append(x.path, call{c.From, c.To, c.Site.Line, c.Via})
	}
	return x.addChain(x.path)
}

func (x *exploration) namedFunctions(
	ctx context.Context, q *question.Question,
) (ends [][]view.Definition, names []question.Name, err error) {
	var unknown []question.Name
	for _, name := range q.Subjects {
		definitions, err := x.meantBy(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		if len(definitions) == 0 && name.Code {
			unknown = append(unknown, name)
		}
		functions := slices.DeleteFunc(definitions, func(d view.Definition) bool {
			return !d.Facts().Kind.IsCallable()
		})
		if len(functions) > 0 {
			ends, names = append(ends, functions), append(names, name)
		}
	}
	if len(ends) == 1 && len(unknown) == 1 {
		x.note("%s names no function here, or very many, so no call path was sought", unknown[0])
	}
	return ends, names, nil
}

// meantBy goes by the name alone if an id leads nowhere, as one from an older revision may.
func (x *exploration) meantBy(ctx context.Context, name question.Name) ([]view.Definition, error) {
	if name.ID != "" {
		if found, err := callpath.Ends(ctx, x.Snapshot, name.ID); err == nil {
			return found, nil
		}
	}
	return x.Named(name)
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

// callsAmongShown gives one way into each of the first passages that has any.
func (x *exploration) callsAmongShown(ctx context.Context) ([]call, error) {
	const mostLinked = 6
	var functions []resolve.Symbol
	for _, p := range x.result.Passages {
		if p.Facts() != nil && p.Facts().Kind.IsCallable() {
			functions = append(functions, p.Symbol)
		}
	}
	return x.linksAmong(ctx, view.First(functions, mostLinked))
}

func (x *exploration) addChain(calls []call) error {
	var chain []Step
	for _, c := range append(slices.Clip(calls), call{From: calls[len(calls)-1].To}) {
		d, err := x.Snapshot.Load(c.From)
		if err != nil {
			return err
		}
		chain = append(chain, Step{d, c.Line, c.Via})
	}
	x.result.Chains = append(x.result.Chains, chain)
	return nil
}
