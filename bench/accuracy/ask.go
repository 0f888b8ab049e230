package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"codetree/bench/accuracy/truth"
	"codetree/query"
)

// listedSite is a site as its JSON has it. Column and Access are zero where codetree gives none.
type listedSite struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	Certainty string `json:"certainty"`
	Access    string `json:"access"`
}

// answers has the sites that codetree lists for each definition that it has a symbol for.
type answers map[*truth.Definition][]listedSite

// ask indexes dir into a scratch store, and asks for the callers of every function and the usages of every field.
func ask(dir string, t *truth.Truth) (found answers, err error) {
	store, err := os.MkdirTemp("", "accuracy")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(store)
	if err := os.Setenv("CODETREE_DIR", store); err != nil {
		return nil, err
	}
	// A watcher spares each question a sweep of the files.
	engine, err := query.Open(dir, query.Options{Watch: true})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()

	symbols, err := allSymbols(engine)
	if err != nil {
		return nil, err
	}
	joinMacroFields(dir, t, symbols)
	found = answers{}
	for d, id := range matchSymbols(t, symbols) {
		found[d], err = sitesOf(engine, id, d.Kind)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", id, err)
		}
	}
	return found, nil
}

// allSymbols asks for fields by their kind too, in case a plain listing leaves them out.
func allSymbols(engine *query.Engine) ([]query.Symbol, error) {
	ctx := context.Background()
	status, err := engine.Status(ctx, "")
	if err != nil {
		return nil, err
	}
	var symbols []query.Symbol
	for kind := range status.Kinds {
		listed, err := engine.Search(ctx, query.SearchRequest{Kind: kind})
		if err != nil {
			return nil, err
		}
		symbols = append(symbols, listed.Results...)
	}
	return symbols, nil
}

func sitesOf(engine *query.Engine, id, kind string) (sites []listedSite, err error) {
	relation, ok := map[string]string{truth.Function: query.Callers, truth.Field: query.Usages}[kind]
	if !ok {
		return nil, nil
	}
	references, err := engine.References(context.Background(), query.ReferencesRequest{Symbol: id, Relation: relation})
	if err != nil {
		return nil, err
	}
	if len(references.Results) != references.Total {
		return nil, fmt.Errorf("only %d of %d sites were listed", len(references.Results), references.Total)
	}
	data, err := json.Marshal(references.Results)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &sites)
	return sites, err
}

// matchSymbols gives the id of each definition's symbol: the innermost one of its name around its line.
// A symbol goes to the first definition in it, so a constructor without a symbol does not get that of its class.
func matchSymbols(t *truth.Truth, symbols []query.Symbol) map[*truth.Definition]string {
	type name struct{ path, text string }
	namesakes := map[name][]query.Symbol{}
	slices.SortFunc(symbols, func(a, b query.Symbol) int {
		return cmp.Or(cmp.Compare(a.LineEnd-a.LineStart, b.LineEnd-b.LineStart), cmp.Compare(a.ID, b.ID))
	})
	for _, s := range symbols {
		namesakes[name{s.Path, s.Name}] = append(namesakes[name{s.Path, s.Name}], s)
	}
	ids, taken := map[*truth.Definition]string{}, map[string]bool{}
	for _, d := range definitionsOf(t) {
		for _, place := range d.Places {
			candidates := namesakes[name{place.Path, d.Name}]
			i := slices.IndexFunc(candidates, func(s query.Symbol) bool {
				return s.LineStart <= place.Number && place.Number <= s.LineEnd && !taken[s.ID] && suits(s, d)
			})
			if i >= 0 {
				ids[d], taken[candidates[i].ID] = candidates[i].ID, true
				break
			}
		}
	}
	return ids
}

// suits keeps a field apart from the type or function of the same name that is around it or beside it.
func suits(s query.Symbol, d *truth.Definition) bool {
	if d.Kind == truth.Field {
		return !slices.Contains([]string{"function", "method", "class", "struct", "interface", "type", "enum"}, s.Kind)
	}
	if d.Kind == truth.Function && (s.Kind == "class" || s.Kind == "struct") {
		return s.Language != "cpp" // There a class is not called, only its constructors.
	}
	return d.Kind == truth.Function || s.Kind != "field"
}

// definitionsOf gives the repository's own definitions, in order of place.
func definitionsOf(t *truth.Truth) []*truth.Definition {
	var definitions []*truth.Definition
	for _, d := range t.Definitions {
		if d.Kind != "" {
			definitions = append(definitions, d)
		}
	}
	slices.SortFunc(definitions, func(a, b *truth.Definition) int {
		p, q := a.Places[0], b.Places[0]
		return cmp.Or(compareLines(p.Line, q.Line), cmp.Compare(p.Column, q.Column), cmp.Compare(a.Key, b.Key))
	})
	return definitions
}

func compareLines(a, b truth.Line) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Number, b.Number))
}
