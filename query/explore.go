package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"codetree/internal/code/resolve"
	"codetree/query/internal/question"
	"codetree/query/internal/relevance"
)

const (
	maxQuestionBytes = 256 << 10
	// usualExploreBytes is what a few whole functions take. Most questions need no more, and an agent pays for the rest.
	usualExploreBytes = 5800
	// spareExploreBytes more may go to hits that score nearly as well as the best.
	spareExploreBytes = 4200
)

// ExploreRequest asks for the code that bears on a question, a bug report or a stack trace.
type ExploreRequest struct {
	Rev, Query string
	// FilePattern narrows the answer if it is set.
	FilePattern string
	// Budget is about how many bytes the answer may take as text. Zero picks a modest size.
	Budget int
	// Page selects among Results.
	Page
}

// ExploreResult has the best of each list first.
type ExploreResult struct {
	Files   []string `json:"files"`
	Results []Symbol `json:"results"`
	// Passages is the source of the few that matter most.
	Passages []Passage `json:"passages"`
	// Chains are calls that link them. If the question names two symbols, the first is the path between those.
	Chains [][]ChainLink `json:"chains"`
	// Weak is set if nothing matches well. Notes say so too, and whatever else the reader should know.
	Weak  bool     `json:"weak"`
	Notes []string `json:"notes,omitempty"`
	// Budget is the one that applied.
	Budget int `json:"-"`
}

// Explore ranks files and symbols for a text in plain words, and picks the source to show.
func (e *Engine) Explore(ctx context.Context, req ExploreRequest) (*ExploreResult, error) {
	if strings.TrimSpace(req.Query) == "" {
		return nil, errors.New("give a question, a bug report or a stack trace")
	}
	if len(req.Query) > maxQuestionBytes {
		return nil, fmt.Errorf("the question is over %d KiB: give the part that shows the fault", maxQuestionBytes>>10)
	}
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	store, _ := e.repo.Store()
	x := &exploration{
		Project: relevance.Project{Snapshot: s, Resolver: resolverOf(ctx, s), Store: store, Keep: keep},
		result:  &ExploreResult{Passages: []Passage{}, Chains: [][]ChainLink{}, Budget: cmp.Or(max(0, req.Budget), usualExploreBytes)},
	}
	x.filePattern = req.FilePattern
	q := question.Parse(req.Query)
	ranking, err := relevance.Rank(ctx, x.Project, q, x.similar(e.semanticMatches(ctx, s, req.Query, symbolFilter{keepPath: keep})))
	if err != nil {
		return nil, err
	}
	if err := x.findPath(ctx, q); err != nil {
		return nil, err
	}
	x.list(ranking, req)
	x.result.Notes = append(x.result.Notes, ranking.Limits...)
	if err := x.explain(ctx, ranking.Hits, req.Budget <= 0); err != nil {
		return nil, err
	}
	return x.result, nil
}

// explain adds the passages and the calls between them.
func (x *exploration) explain(ctx context.Context, hits []*relevance.Hit, mayStretch bool) error {
	if x.path != nil {
		return x.showPath()
	}
	spare := 0
	if mayStretch {
		spare = spareExploreBytes
	}
	if err := x.showBest(hits, spare); err != nil {
		return err
	}
	if len(hits) > 0 && len(x.shown) == 0 {
		x.note("the best match is in %q, on a line too long to show here", hits[0].File.Path)
	}
	return x.linkShown(ctx)
}

// exploration is an answer in the making.
type exploration struct {
	relevance.Project
	result      *ExploreResult
	filePattern string
	// shown has the hit of each passage.
	shown []*relevance.Hit
	// path is the call path between two named symbols.
	path []relevance.Call
}

func (x *exploration) note(format string, args ...any) {
	x.result.Notes = append(x.result.Notes, fmt.Sprintf(format, args...))
}

// similar takes the best of a ranking by meaning, and its note.
func (x *exploration) similar(matches []match, note string) (symbols []resolve.Symbol) {
	const mostSimilar = 30
	if note != "" {
		x.note("%s", note)
	}
	for _, m := range matches[:min(len(matches), mostSimilar)] {
		symbols = append(symbols, resolve.Symbol{Path: m.file.Path, Index: m.index})
	}
	return symbols
}

func definitionOfHit(h *relevance.Hit) definition { return definition{h.File.Path, h.Outline, h.Index} }

func (x *exploration) list(ranking *relevance.Ranking, req ExploreRequest) {
	const mostUnknown = 6
	var found []definition
	for _, h := range ranking.Hits {
		if h.Index >= 0 {
			found = append(found, definitionOfHit(h))
		}
	}
	x.result.Results = symbolsOf(pageOf(x.Snapshot, req.Page, found))
	x.result.Files = append([]string{}, pathsOfFiles(ranking.Files)...)
	x.result.Weak = ranking.Weak && x.path == nil
	switch {
	case len(ranking.Hits) == 0 && req.FilePattern != "":
		x.note("nothing matches in the files that %q selects", req.FilePattern)
	case len(ranking.Hits) == 0:
		x.note("nothing matches in the names or text of %d files: try the words that the code would use", len(x.Snapshot.Files()))
	case x.result.Weak:
		x.note("nothing matches well; these have only some of the words")
	}
	if x.result.Weak && len(ranking.Unknown) > 0 {
		x.note("in no file: %s", strings.Join(ranking.Unknown[:min(len(ranking.Unknown), mostUnknown)], ", "))
	}
}
