// Package relevance ranks a project's files and symbols for a question, in three rounds:
//
//  1. the stored indexes score every file, by its words, its path, its symbols' names and the question's clues;
//  2. the best few dozen files are read, and a rough score by words picks the finalists among their symbols;
//  3. each finalist's signals are measured, weighed and turned into its chance of being what is needed.
//
// A file's chance is the sum of its symbols'. The program in the folder "fit" chooses the weights.
package relevance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/code/facts"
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
	signals [fileSignalCount]float64
	// These only pick the files to read.
	text, path, symbolName, tested, phrase, similar float64
	// pointers say where in the file the clues point.
	pointers     []pointer
	prior, score float64
	// count is scratch space for the term that is being looked up.
	count float64

	*reading
}

// reading is what is known of a file once it is read.
type reading struct {
	outline *facts.Outline
	digest  *digest
	// hits has the lines outside symbols, and then each symbol. It has nil for those that nothing speaks for.
	hits []*Hit
	// terms and spelled are the ranker's. A file that was opened for a call path has neither.
	terms   []term
	spelled *hashSet
	// inPath has the terms of its path, and pathTerms which those are.
	inPath    termWeights
	pathTerms termSet
}

// ranker is the state of one ranking.
type ranker struct {
	Project
	question   *question.Question
	terms      []term
	matcher    *matcher
	candidates map[*gitindex.File]*candidate
	read       []*candidate
	phrases    []phrase
	// written has the foldedHash of each word in the question.
	written *hashSet
	// spelled has the hash of each as it is written.
	spelled   *hashSet
	limits    []string
	finalists []*Hit
	// bestText is the highest score by words, by which the others are scaled.
	bestText float64
	// title has sums over the title's terms, by which a hit's share of it is worked out.
	title   struct{ weight, words float64 }
	weights *weights
	tally   tally
}

// Rank answers a question. similar is another ranking to fuse with this one, or nil.
func Rank(ctx context.Context, p Project, q *question.Question, similar []resolve.Symbol) (*Ranking, error) {
	r := &ranker{Project: p, question: q, weights: weightsFor(q.Fault), candidates: map[*gitindex.File]*candidate{}}
	if q.Cut {
		r.limits = append(r.limits, "the text is long, so only its first names, paths and messages were followed")
	}
	unknown := r.weighTerms()
	r.noteIdentifiers()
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
	r.confirmPhrases()
	r.weighLocally()
	r.pickFinalists()
	r.measurePairs()
	r.countNamesakes()
	r.weigh()
	r.followLinks()
	r.placeInFiles()
	r.weigh()
	ranking := &Ranking{Files: r.rankedFiles(), Hits: r.finalists, Unknown: unknown, Limits: r.limits}
	ranking.Weak = !slices.ContainsFunc(view.First(ranking.Hits, convincingHits), r.isConvincing)
	return ranking, nil
}

// candidate gives nil for a file that is out of scope.
func (r *ranker) candidate(f *gitindex.File) *candidate {
	if f == nil {
		return nil
	}
	if c := r.anyCandidate(f); c.prior > 0 {
		return c
	}
	return nil
}

// anyCandidate gives one without a prior for a file that is out of scope, which still makes its words less rare.
func (r *ranker) anyCandidate(f *gitindex.File) *candidate {
	c := r.candidates[f]
	if c == nil {
		c = &candidate{File: f}
		if r.Keep(f.Path) {
			c.prior = r.priorAs(f, f.Role)
		}
		r.candidates[f] = c
	}
	return c
}

// roleAsRead goes by a file's text as well as its path.
func (c *candidate) roleAsRead() role.Role {
	if c.Role == role.Product && c.digest.isGenerated {
		return role.Generated
	}
	return c.Role
}

func (r *ranker) hitPrior(h *Hit) float64 {
	if h.Index < 0 {
		return h.in.prior
	}
	return r.priorAs(h.File, role.OfSymbol(h.in.roleAsRead(), h.Facts().Qualified))
}

// priorAs says how much the evidence for a file of some sort counts, by how likely the asker is to want that sort.
func (r *ranker) priorAs(f *gitindex.File, sort role.Role) float64 {
	switch {
	case slices.Contains(r.question.Roles, sort):
		return 1
	case r.question.ForSettings && sort == role.Product && f.Language == "":
		return 1
	case sort != role.Product || f.Language == "" && !r.question.Brief:
		return otherRolePrior
	case len(r.question.Roles) > 0 || f.Language == "" || role.IsTooling(f.Path):
		return secondChoicePrior
	}
	return 1
}

func (r *ranker) isConvincing(h *Hit) bool {
	clue := max(h.Signals[named], h.Signals[inFrame], h.Signals[hasPhrase], h.Signals[similarInMeaning])
	least := convincingCoverage
	if r.question.Fault {
		least = convincingFaultCoverage
	}
	return h.coverage >= least || clue >= convincingClue
}

// weigh gives each finalist its chance, and puts the likeliest first.
func (r *ranker) weigh() {
	best, total := math.Inf(-1), 0.0
	for _, h := range r.finalists {
		h.Chance = r.weights.score(h.Signals)
		best = max(best, h.Chance)
	}
	for _, h := range r.finalists {
		h.Chance = math.Exp(h.Chance - best)
		total += h.Chance
	}
	for _, h := range r.finalists {
		h.Chance /= total
	}
	sortHits(r.finalists)
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// sortCandidates puts first the files with the most evidence so far.
func sortCandidates(files []*candidate) {
	for _, c := range files {
		c.score = c.prior * c.evidence()
	}
	slices.SortFunc(files, func(a, b *candidate) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return strings.Compare(a.Path, b.Path)
	})
}

func (r *ranker) fileChances() map[*candidate]float64 {
	chances := map[*candidate]float64{}
	for _, h := range r.finalists {
		chances[h.in] += h.Chance
	}
	return chances
}

func (r *ranker) rankedFiles() (files []*gitindex.File) {
	chances := r.fileChances()
	slices.SortStableFunc(r.read, func(a, b *candidate) int { return cmp.Compare(chances[b], chances[a]) })
	for _, c := range r.read {
		files = append(files, c.File)
	}
	return files
}

// sortHits puts the likeliest first, and breaks ties by place.
func sortHits(hits []*Hit) {
	slices.SortFunc(hits, func(a, b *Hit) int {
		if a.Chance != b.Chance {
			return cmp.Compare(b.Chance, a.Chance)
		}
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.Index-b.Index)
	})
}
