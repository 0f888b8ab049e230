package query

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/lang/all"
	"codetree/internal/project/config"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/pattern"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

// MatchRequest asks for the code that fits a pattern, such as "log($A, $$$REST)". See docs/patterns.md.
type MatchRequest struct {
	Rev, Pattern string
	// Language may be left out. The pattern is then tried in each language that the files are in.
	Language, FilePattern string
	Page
}

// Match is one piece of code that fits a pattern. Its column counts characters from 1.
type Match struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	LineEnd int    `json:"line_end"`
	Text    string `json:"text"`
	// Symbol is the qualified name of the innermost symbol that holds the first line.
	Symbol string `json:"symbol,omitempty"`
	// Masked is set if Text is the match's whole lines, with a password, a token or a key hidden.
	Masked bool `json:"masked,omitempty"`
}

// Passed is a place that a search by pattern could not read, or a match that a rewrite left as it was.
type Passed struct {
	Path string `json:"path"`
	// Line is zero for a whole file.
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

// MatchResult is in order of path and position. A match comes before those inside it.
type MatchResult struct {
	Results []Match `json:"results"`
	Total   int     `json:"total"`
	// Searched counts the files of the languages in which the pattern parses.
	Searched int `json:"searched"`
	// ReadAs has, for each of those languages, the grammar's name for the pattern.
	ReadAs map[string]string `json:"read_as"`
	// NotIn lists the other languages, if none was asked for.
	NotIn []string `json:"not_in,omitempty"`
	// Unread are the places that were not or only partly parsed, and that may hold more matches.
	Unread []Passed `json:"unread,omitempty"`
}

// Match searches by syntax.
func (e *Engine) Match(ctx context.Context, req MatchRequest) (*MatchResult, error) {
	return retrying(ctx, req, e.match)
}

func (e *Engine) match(ctx context.Context, req MatchRequest) (*MatchResult, error) {
	found, err := e.searchByPattern(ctx, req)
	if err != nil {
		return nil, err
	}
	result := found.summary
	start, end := req.bounds(found.snapshot, result.Total)
	for _, f := range found.files {
		page := f.Matches[min(max(start, 0), len(f.Matches)):min(max(end, 0), len(f.Matches))]
		start, end = start-len(f.Matches), end-len(f.Matches)
		if len(page) == 0 {
			continue
		}
		outline, err := found.snapshot.Outline(f.File)
		if err != nil {
			return nil, err
		}
		for _, m := range matchesOf(f.Path, f.Text, page, req.FilePattern) {
			if index := outline.Enclosing(m.Line); index >= 0 {
				m.Symbol = outline.Symbols[index].Qualified
			}
			result.Results = append(result.Results, m)
		}
	}
	return result, nil
}

// matchesOf gives a file's matches as a reply may show them.
func matchesOf(path, text string, found []pattern.Match, filePattern string) []Match {
	shown := excerpt.Show(path, textfile.Decode([]byte(text)), filePattern)
	matches := make([]Match, len(found))
	// The count of characters goes on from the match before, since a minified line has thousands.
	var line, counted, characters int
	for i, m := range found {
		if m.Line != line {
			line, counted, characters = m.Line, m.Offset-m.Column, 0
		}
		counted, characters = m.Offset, characters+utf8.RuneCountInString(text[counted:m.Offset])
		matches[i] = Match{Path: path, Line: m.Line, Column: characters + 1, LineEnd: m.EndLine, Text: m.Text}
		if shown.Hides(m.Line, m.EndLine) {
			matches[i].Text = strings.TrimSpace(string(shown.Masked.Lines(m.Line, m.EndLine)))
			matches[i].Masked = true
		}
	}
	return matches
}

// patternSearch is all that a search by pattern found.
type patternSearch struct {
	snapshot *view.Snapshot
	keep     func(path string) bool
	// patterns are by language, and files are in order of path.
	patterns map[string]*pattern.Pattern
	files    []pattern.File
	// summary lacks only its Results.
	summary *MatchResult
}

func (e *Engine) searchByPattern(ctx context.Context, req MatchRequest) (_ *patternSearch, err error) {
	found := &patternSearch{
		patterns: map[string]*pattern.Pattern{}, summary: &MatchResult{Results: []Match{}, ReadAs: map[string]string{}},
	}
	// A mistake in the pattern is reported before any wait for the index.
	if err := pattern.Check(req.Pattern); err != nil {
		return nil, err
	}
	if req.Language != "" {
		language, err := config.Language(req.Language)
		if err != nil {
			return nil, fmt.Errorf("codetree %w", err)
		}
		found.patterns[language], err = pattern.Compile(req.Pattern, all.Named(language))
		if err != nil {
			return nil, err
		}
	}
	found.snapshot, found.keep, err = e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	byLanguage := map[string][]*gitindex.File{}
	for _, f := range found.snapshot.Files() {
		if f.Language != "" && found.keep(f.Path) {
			byLanguage[f.Language] = append(byLanguage[f.Language], f)
		}
	}
	if req.Language == "" {
		if err := found.compileFor(req.Pattern, byLanguage); err != nil {
			return nil, err
		}
	}
	for language, compiled := range found.patterns {
		files, err := compiled.Search(ctx, found.snapshot, byLanguage[language])
		if err != nil {
			return nil, err
		}
		found.files = append(found.files, files...)
		found.summary.Searched += len(byLanguage[language])
		found.summary.ReadAs[language] = compiled.Kind()
	}
	found.summarize()
	return found, nil
}

// compileFor fails only if the pattern parses in none of the languages, with the error of the most common one.
func (p *patternSearch) compileFor(text string, byLanguage map[string][]*gitindex.File) (firstErr error) {
	languages := slices.SortedFunc(maps.Keys(byLanguage), func(a, b string) int {
		return cmp.Or(len(byLanguage[b])-len(byLanguage[a]), strings.Compare(a, b))
	})
	for _, language := range languages {
		if !pattern.Supports(all.Named(language)) {
			continue
		}
		compiled, err := pattern.Compile(text, all.Named(language))
		if err != nil {
			firstErr, p.summary.NotIn = cmp.Or(firstErr, err), append(p.summary.NotIn, language)
			continue
		}
		p.patterns[language] = compiled
	}
	if len(p.patterns) > 0 {
		return nil
	}
	return firstErr
}

func (p *patternSearch) summarize() {
	slices.SortFunc(p.files, func(a, b pattern.File) int { return strings.Compare(a.Path, b.Path) })
	for _, f := range p.files {
		p.summary.Total += len(f.Matches)
		p.summary.Unread = append(p.summary.Unread, passedOf(f.Path, f.Unread)...)
	}
	isSearched := func(language string) bool { return p.patterns[language] != nil }
	for _, skipped := range search.Unsearched(p.snapshot, p.keep) {
		if slices.ContainsFunc(p.snapshot.Config().Dialect(skipped.Path).Languages, isSearched) {
			p.summary.Unread = append(p.summary.Unread, Passed{Path: skipped.Path, Reason: skipped.Reason})
		}
	}
}

func passedOf(path string, places []pattern.Left) (passed []Passed) {
	for _, place := range places {
		passed = append(passed, Passed{path, place.Line, place.Reason})
	}
	return passed
}
