package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/spelling"
	"codetree/internal/code/facts"
	"codetree/internal/project/config"
)

// The modes of symbol search.
const (
	// Ranked is BM25 on the words of names, signatures and doc comments.
	Ranked = "ranked"
	// Exact finds qualified names that hold the query, in any case.
	Exact = "exact"
	// Fuzzy finds names that are spelled nearly as the query is.
	Fuzzy = "fuzzy"
)

const maxQueryBytes = 4096

// SearchRequest asks for symbols. An empty Query lists them all, in order of path and line.
type SearchRequest struct {
	Rev, Query string
	// Mode is Ranked if empty.
	Mode string
	// Kind, Language and FilePattern narrow the search if they are set.
	Kind, Language, FilePattern string
	Page
}

// SearchResult has the best match first.
type SearchResult struct {
	Results []Symbol `json:"results"`
	Total   int      `json:"total"`
	// Mode is the one that gave the results, and Note says why if it is not the one asked for.
	Mode string `json:"mode"`
	Note string `json:"note,omitempty"`
}

func (r *SearchResult) addNote(note string) { r.Note = strings.TrimPrefix(r.Note+"; "+note, "; ") }

// Search finds symbols.
func (e *Engine) Search(ctx context.Context, req SearchRequest) (*SearchResult, error) {
	text := strings.TrimSpace(req.Query)
	if len(text) > maxQueryBytes {
		return nil, fmt.Errorf("the query is over %d bytes: search for a few words, or use explore", maxQueryBytes)
	}
	filter, err := newSymbolFilter(req.Kind, req.Language)
	if err != nil {
		return nil, err
	}
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	if req.FilePattern != "" {
		filter.keepPath = keep
	}

	result := &SearchResult{Mode: cmp.Or(strings.ToLower(req.Mode), Ranked)}
	matches, err := e.matchSymbols(ctx, s, text, filter, result)
	if err != nil {
		return nil, err
	}
	start, end := req.bounds(s, len(matches))
	found, err := definitionsOfMatches(s, best(matches, end)[start:])
	result.Results, result.Total = symbolsOf(found), len(matches)
	return result, err
}

func (e *Engine) matchSymbols(ctx context.Context, s *gitindex.Snapshot, text string, filter symbolFilter, result *SearchResult) ([]match, error) {
	switch mode := result.Mode; {
	case mode != Ranked && mode != "bm25" && mode != Exact && mode != Fuzzy && mode != Semantic:
		return nil, fmt.Errorf("no search mode %q: use ranked, exact, fuzzy or semantic", mode)
	case text == "":
		return allMatches(s, filter), nil
	case mode == Exact:
		return exactMatches(s, text, filter)
	case mode == Fuzzy:
		return fuzzyMatches(s, text, filter, 0), nil
	case mode != Semantic:
		return matchByWords(s, text, filter, result)
	}
	matches, note := e.semanticMatches(ctx, s, text, filter)
	if matches != nil || ctx.Err() != nil {
		result.Note = note
		if len(matches) == semanticNeighbours {
			result.addNote(fmt.Sprintf("only the %d nearest symbols count as matches", semanticNeighbours))
		}
		return matches, ctx.Err()
	}
	matches, err := matchByWords(s, text, filter, result)
	result.Note = strings.TrimSuffix(cmp.Or(note, errEmbeddingsOff.Error()+byWordsAlone)+"; "+result.Note, "; ")
	return matches, err
}

// matchByWords is ranked search, with its fall-backs.
func matchByWords(s *gitindex.Snapshot, text string, filter symbolFilter, result *SearchResult) ([]match, error) {
	result.Mode = Ranked
	if len(termsOf(text)) == maxTerms {
		result.addNote(fmt.Sprintf("only the first %d words were looked for: explore takes longer texts", maxTerms))
	}
	matches, complete, err := rankedMatches(s, text, filter)
	if err != nil || complete || strings.ContainsAny(text, " \t\n") {
		return matches, err
	}
	// One name was typed, and no symbol has all its words: it may be part of a word, or misspelled.
	if parts, err := exactMatches(s, text, filter); err != nil || len(parts) > 0 {
		result.Mode = Exact
		return parts, err
	}
	if near := fuzzyMatches(s, text, filter, spelling.Typo); len(near) > 0 {
		result.Mode, result.Note = Fuzzy, fmt.Sprintf("no symbol matches %q; these are fuzzy matches", text)
		return near, nil
	}
	if len(matches) > 0 {
		result.Note = fmt.Sprintf("no symbol matches %q; these have some of its words", text)
	}
	return matches, nil
}

// symbolFilter narrows a search. Its zero value keeps everything.
type symbolFilter struct {
	kind     facts.Kind
	language string
	keepPath func(string) bool
}

func newSymbolFilter(kind, language string) (filter symbolFilter, err error) {
	filter.kind = facts.Kind(strings.ToLower(kind))
	if kind != "" && !slices.Contains(facts.Kinds, filter.kind) {
		return filter, fmt.Errorf("no kind %q: use one of %s", kind, strings.Trim(fmt.Sprint(facts.Kinds), "[]"))
	}
	if language != "" {
		filter.language, err = config.Language(language)
		if err != nil {
			return filter, errors.New("codetree " + err.Error())
		}
	}
	return filter, nil
}

func (f symbolFilter) keepsFile(file *gitindex.File) bool {
	return (f.language == "" || f.language == file.Language) && (f.keepPath == nil || f.keepPath(file.Path))
}

func (f symbolFilter) keepsKind(kind facts.Kind) bool { return f.kind == "" || f.kind == kind }
