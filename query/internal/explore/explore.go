// Package explore answers a question in plain words, a bug report or a stack trace with the code that bears on it.
// Package question reads the text, package relevance ranks the code, and this one picks what to show.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"codetree/cas"
	"codetree/internal/code/resolve"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/explore/relevance"
	"codetree/query/internal/search"
	"codetree/query/internal/semantic"
	"codetree/query/internal/view"
)

const (
	// usualBytes is what a few whole functions take. Most questions need no more, and an agent pays for the rest.
	usualBytes = 5900
	// spareBytes more may go to what is likely to be needed too, or to show a function whole.
	spareBytes = 4100
)

// Request is a question, with the means to answer it.
type Request struct {
	Text string
	// Keep is the test that FilePattern stands for.
	FilePattern string
	Keep        func(path string) bool
	// Budget is about how many bytes the answer may take as text. Zero picks a modest size.
	Budget int
	// Handlers are where the URLs in the text lead.
	Handlers []view.Place

	// Store keeps the terms of files in memory between questions.
	Store *cas.Store
	// Vectors may be nil.
	Vectors *semantic.Index
}

// Answer has the best of each list first.
type Answer struct {
	Files    []string
	Symbols  []view.Definition
	Passages []Passage
	Chains   [][]Step
	// Weak is set if nothing matches well.
	Weak  bool
	Notes []string
	// Budget is the one that applied.
	Budget int
}

// exploration is an answer in the making.
type exploration struct {
	relevance.Project
	req    Request
	result *Answer
	// path is the call path between two named symbols.
	path []call
}

// Ask ranks files and symbols for a question, and picks the source and the calls to show.
func Ask(ctx context.Context, s *view.Snapshot, req Request) (*Answer, error) {
	x := &exploration{
		Project: relevance.Project{Snapshot: s, Resolver: s.Resolver(ctx), Store: req.Store, Keep: req.Keep},
		req:     req,
		result:  &Answer{Budget: cmp.Or(max(0, req.Budget), usualBytes)},
	}
	q := question.Parse(req.Text)
	for _, handler := range req.Handlers {
		q.Places = append(q.Places, question.Place{Path: handler.Path, Line: handler.Line})
	}
	ranked, err := relevance.Rank(ctx, x.Project, q, x.similar(ctx))
	if err != nil {
		return nil, err
	}
	if err := x.findPath(ctx, q); err != nil {
		return nil, err
	}
	ranked.Hits, err = x.followWrappers(ranked.Hits)
	if err != nil {
		return nil, err
	}
	x.list(ranked, q)
	return x.result, x.explain(ctx, ranked.Hits, q.Fault)
}

func (x *exploration) note(format string, args ...any) {
	x.result.Notes = append(x.result.Notes, fmt.Sprintf(format, args...))
}

// similar gives the symbols that are nearest to the question in meaning, if embeddings are on.
func (x *exploration) similar(ctx context.Context) (symbols []resolve.Symbol) {
	const mostSimilar = 30
	if x.req.Vectors == nil {
		return nil
	}
	matches, note := x.req.Vectors.Nearest(ctx, x.Snapshot, x.req.Text, search.Filter{KeepPath: x.Keep})
	if note != "" {
		x.note("%s", note)
	}
	for _, m := range view.First(matches, mostSimilar) {
		symbols = append(symbols, m.Symbol)
	}
	return symbols
}

// list fills in the files and the symbols, and says how well they match.
func (x *exploration) list(ranked *relevance.Ranking, q *question.Question) {
	const mostUnknown = 6
	for _, h := range ranked.Hits {
		if h.Facts() != nil {
			x.result.Symbols = append(x.result.Symbols, h.Definition)
		}
	}
	if q.Fault {
		x.result.Symbols = withLikelyOwner(x.result.Symbols, ranked.Hits)
	}
	x.result.Files = view.Paths(ranked.Files)
	for _, h := range ranked.Hits {
		if !slices.Contains(x.result.Files, h.Path) {
			x.result.Files = append(x.result.Files, h.Path)
		}
	}
	x.result.Weak = ranked.Weak && x.path == nil
	switch {
	case len(ranked.Hits) == 0 && x.req.FilePattern != "":
		x.note("nothing matches in the files that %q selects", x.req.FilePattern)
	case len(ranked.Hits) == 0:
		x.note("nothing matches in the names or text of %d files: try the words that the code would use",
			len(x.Snapshot.Files()))
	case x.result.Weak:
		x.note("nothing matches well; these have only some of the words")
	}
	// Code that has the parts of a missing name must not pass for that name.
	isMissing := func(name question.Name) bool { return name.Code && slices.Contains(ranked.Unknown, name.String()) }
	if len(ranked.Unknown) > 0 && (x.result.Weak || slices.ContainsFunc(q.Subjects, isMissing)) {
		x.note("in no file: %s", strings.Join(view.First(ranked.Unknown, mostUnknown), ", "))
	}
	x.result.Notes = append(x.result.Notes, ranked.Limits...)
}

// explain adds the passages and the calls between them.
func (x *exploration) explain(ctx context.Context, hits []*relevance.Hit, isFault bool) error {
	if x.path != nil {
		return x.showPath()
	}
	spare := 0
	if x.req.Budget <= 0 {
		spare = spareBytes
	}
	if err := x.showBest(hits, isFault, spare); err != nil {
		return err
	}
	if len(hits) > 0 && len(x.result.Passages) == 0 {
		x.note("the best match is in %q, on a line too long to show here", hits[0].Path)
	}
	return x.linkShown(ctx)
}
