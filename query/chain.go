package query

import (
	"context"
	"slices"

	"codetree/internal/code/resolve"
	"codetree/query/internal/question"
	"codetree/query/internal/relevance"
)

// ChainLink is a symbol in a chain of calls.
type ChainLink struct {
	ID            string `json:"id"`
	QualifiedName string `json:"qualified_name"`
	Path          string `json:"path"`
	// Line is where it calls the next link, and Certainty is "resolved" or "possible" for that call. The last link has neither.
	Line      int    `json:"line,omitempty"`
	Certainty string `json:"certainty,omitempty"`
}

// findPath looks for the calls between two functions, if a brief question names just two.
func (x *exploration) findPath(ctx context.Context, q *question.Question) error {
	ends, names, err := x.namedFunctions(q)
	if err != nil || len(ends) != 2 {
		return err
	}
	for i := range ends {
		x.path, err = relevance.CallPath(ctx, x.Resolver, ends[i], ends[1-i], relevance.MaxPathSymbols)
		if err != nil {
			return err
		}
		if x.path != nil {
			return x.addChain(x.path)
		}
	}
	x.note("found no call path between %s and %s, within %d functions of either; calls through function values are not followed",
		names[0], names[1], relevance.MaxPathSymbols)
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
			if d.Symbol.Kind.IsCallable() {
				functions = append(functions, resolve.Symbol{Path: d.File.Path, Index: d.Index})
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
		at := max(0, slices.IndexFunc(calls, func(c relevance.Call) bool {
			return !slices.ContainsFunc(calls, func(before relevance.Call) bool { return before.To == c.From })
		}))
		var chain []relevance.Call
		for at >= 0 {
			last := calls[at]
			chain, calls = append(chain, last), slices.Delete(calls, at, at+1)
			at = slices.IndexFunc(calls, func(c relevance.Call) bool { return c.From == last.To })
		}
		err = x.addChain(chain)
	}
	return err
}

// callsAmongShown gives one way into each passage that has any.
func (x *exploration) callsAmongShown(ctx context.Context) ([]relevance.Call, error) {
	var functions []resolve.Symbol
	for _, h := range x.shown {
		if h.Index >= 0 && h.Symbol().Kind.IsCallable() {
			functions = append(functions, h.Ref())
		}
	}
	return relevance.Links(ctx, x.Resolver, functions)
}

func (x *exploration) addChain(calls []relevance.Call) error {
	var chain []ChainLink
	for _, call := range append(slices.Clip(calls), relevance.Call{From: calls[len(calls)-1].To}) {
		d, err := definitionOf(x.Snapshot, call.From)
		if err != nil {
			return err
		}
		link := ChainLink{ID: d.id(), QualifiedName: d.facts().Qualified, Path: d.path, Line: call.Line}
		if call.Line > 0 {
			link.Certainty = certaintyOf(!call.Possible)
		}
		chain = append(chain, link)
	}
	x.result.Chains = append(x.result.Chains, chain)
	return nil
}
