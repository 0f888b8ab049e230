package main

import (
	"context"
	"errors"
	"os"

	"codetree/query"
)

// ask indexes dir into a scratch store, and asks for the callers of every function that is compared.
func ask(dir string, expected *truth) (found *answers, err error) {
	store, err := os.MkdirTemp("", "accuracy")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(store)
	if err := os.Setenv("CODETREE_DIR", store); err != nil {
		return nil, err
	}
	engine, err := query.Open(dir, query.Options{Watch: true})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()

	ctx := context.Background()
	symbols, err := engine.Search(ctx, query.SearchRequest{})
	if err != nil {
		return nil, err
	}
	found = &answers{definitions: map[definition]bool{}, calls: map[call]bool{}}
	byName := map[definition][]definition{}
	for _, d := range expected.Definitions {
		key := definition{Path: d.Path, Name: d.Name}
		byName[key] = append(byName[key], d)
	}
	functions := setOf(expected.Functions)
	for _, symbol := range symbols.Results {
		d, ok := firstWithin(byName[definition{Path: symbol.Path, Name: symbol.Name}], symbol)
		if !ok {
			continue
		}
		found.definitions[d] = true
		if !functions[d] {
			continue
		}
		callers, err := engine.References(ctx, query.ReferencesRequest{Symbol: symbol.ID, Relation: query.Callers})
		if err != nil {
			return nil, err
		}
		for _, site := range callers.Results {
			c := call{site.Path, site.Line, d}
			found.calls[c] = found.calls[c] || site.Certainty == query.Resolved
		}
	}
	return found, nil
}

// firstWithin picks, among a symbol's namesakes in its file, the first whose name lies in its span.
func firstWithin(namesakes []definition, symbol query.Symbol) (first definition, ok bool) {
	for _, d := range namesakes {
		if symbol.LineStart <= d.Line && d.Line <= symbol.LineEnd && (!ok || d.Line < first.Line) {
			first, ok = d, true
		}
	}
	return first, ok
}
