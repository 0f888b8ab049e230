// Package relevance ranks a project's files and symbols for a question, in three rounds:
//
//  1. the stored indexes score every file, by its words, its path, its symbols' names and the question's clues;
//  2. the best few dozen files are read, and each symbol in them is scored by its own lines;
//  3. the best symbols pass part of their score along their calls.
//
// Each kind of evidence is scaled to at most 1, and the kinds are added with the weights in weights.go.
package relevance

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/view"
)

// Project is what a ranking reads.
type Project struct {
	Snapshot *view.Snapshot
	Resolver *resolve.Resolver
	// Store keeps the terms of files in memory between questions.
	Store *cas.Store
	// Keep says which paths may be in the answer.
	Keep func(path string) bool
}

// Ranking has the best of each list first.
type Ranking struct {
	Files []*gitindex.File
	Hits  []*Hit
	// Weak is set if even the best hits have little of what was asked.
	Weak bool
	// Unknown has the words of the title that are in no file.
	Unknown []string
	// Limits say where a bound on the work left out something that the asker would expect to count.
	Limits []string
}

// candidate is a file with the evidence for it.
type candidate struct {
	*gitindex.File
	text, path, names, tested, clue float64
	// symbolClues and lineClues say where in the file the clues point.
	symbolClues, lineClues map[int]float64
	score                  float64

	// The rest is set once the file is read. hits has the lines outside symbols, and then each symbol.
	hits []Hit
	// owners has each line's symbol, and lines its score.
	owners []int32
	lines  []float64
}

// evidence adds up what speaks for the file as a whole, leaving out its symbols.
func (c *candidate) evidence() float64 {
	return c.text + pathWeight*c.path + testWeight*c.tested + c.clue
}

// ranker is the state of one ranking.
type ranker struct {
	Project
	question   *question.Question
	terms      []term
	matcher    *matcher
	candidates map[*gitindex.File]*candidate
	read       []*candidate
	limits     []string
	// bestText and bestFile are the highest scores of round two, by which others are scaled.
	bestText, bestFile float64
}

// Rank answers a question. similar is another ranking to fuse with this one, or nil.
func Rank(ctx context.Context, p Project, q *question.Question, similar []resolve.Symbol) (*Ranking, error) {
	r := &ranker{Project: p, question: q, candidates: map[*gitindex.File]*candidate{}}
	if q.Cut {
		r.limits = append(r.limits, "the text is long, so only its first names, paths and messages were followed")
	}
	unknown := r.weighTerms()
	r.scoreText()
	if err := r.scoreNames(); err != nil {
		return nil, err
	}
	if err := r.followClues(similar); err != nil {
		return nil, err
	}
	if err := r.readFiles(ctx, r.shortlist()); err != nil {
		return nil, err
	}
	r.weighLocally()
	r.scoreSymbols()
	r.combine()
	if err := r.spread(ctx); err != nil {
		return nil, err
	}
	ranking := &Ranking{Files: r.rankedFiles(), Hits: r.rankedHits(), Unknown: unknown, Limits: r.limits}
	ranking.Weak = !slices.ContainsFunc(ranking.Hits[:min(len(ranking.Hits), convincingHits)], func(h *Hit) bool {
		return h.coverage >= convincingCoverage || h.clue >= convincingClue
	})
	return ranking, nil
}

// candidate gives nil for a file that is out of scope.
func (r *ranker) candidate(f *gitindex.File) *candidate {
	c := r.candidates[f]
	if c == nil && f != nil && r.Keep(f.Path) {
		c = &candidate{File: f}
		r.candidates[f] = c
	}
	return c
}

// prior is how likely a file of this sort is to be what the asker wants.
func (r *ranker) prior(f *gitindex.File) float64 { return r.priorAs(f, f.Role) }

func (r *ranker) hitPrior(h *Hit) float64 {
	if h.Index < 0 {
		return r.prior(h.File)
	}
	return r.priorAs(h.File, role.OfSymbol(h.File.Role, h.Facts().Qualified))
}

func (r *ranker) priorAs(f *gitindex.File, sort role.Role) float64 {
	switch {
	case slices.Contains(r.question.Roles, sort):
		return 1
	case sort != role.Product || f.Language == "" && !r.question.Brief:
		return otherRolePrior
	case len(r.question.Roles) > 0 || f.Language == "" || role.IsTooling(f.Path):
		return secondChoicePrior
	}
	return 1
}

// combine gives the files that were read, and their symbols, their scores.
func (r *ranker) combine() {
	for _, c := range r.read {
		for i := range c.hits {
			r.bestText = max(r.bestText, c.hits[i].text*r.hitPrior(&c.hits[i]))
		}
	}
	for _, c := range r.read {
		best := 0.0
		for i := range c.hits {
			best = max(best, c.hits[i].text*r.hitPrior(&c.hits[i]))
		}
		c.score = r.prior(c.File)*c.evidence() + bestSymbolWeight*share(best, r.bestText)
		r.bestFile = max(r.bestFile, c.score)
	}
	for _, c := range r.read {
		r.scoreHits(c)
	}
}

func (r *ranker) scoreHits(c *candidate) {
	for i := range c.hits {
		h := &c.hits[i]
		if own := share(h.text, r.bestText) + h.clue; own > 0 {
			h.Score = r.hitPrior(h) * own * (1 - fileWeight + fileWeight*min(1, share(c.score, r.bestFile)))
		}
	}
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func sortCandidates(files []*candidate) {
	slices.SortFunc(files, func(a, b *candidate) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return strings.Compare(a.Path, b.Path)
	})
}

func (r *ranker) rankedFiles() (files []*gitindex.File) {
	sortCandidates(r.read)
	for _, c := range r.read {
		files = append(files, c.File)
	}
	return files
}

func (r *ranker) rankedHits() (hits []*Hit) {
	for _, c := range r.read {
		for i := range c.hits {
			if c.hits[i].Score > 0 {
				hits = append(hits, &c.hits[i])
			}
		}
	}
	slices.SortFunc(hits, func(a, b *Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.Index-b.Index)
	})
	return hits
}
