package query

import (
	"context"
	"maps"
	"math"
	"path"
	"slices"
	"sync/atomic"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
)

// The graph is built from an even sample of about this much source, so that a summary costs the
// same in any project. What is central is used widely enough to show in a sample.
const (
	centralProductBytes = 1500 << 10
	centralOtherBytes   = 400 << 10
)

// What a use counts for, against one from another file of the product.
const (
	weightFromTests   = 0.25
	weightFromOwnFile = 0.1
)

type centralityKey struct{}

type centrality struct {
	files   []string
	symbols []Symbol
	sampled bool
}

// central ranks product files and symbols by their resolved uses. Each using file counts for the
// square root of its uses, so that being used widely weighs more than being used often.
func central(ctx context.Context, s *gitindex.Snapshot) (found *centrality, err error) {
	// Only a finished ranking is kept, so one request's cancel neither fails nor holds up another.
	kept := gitindex.Memo(s, centralityKey{}, func() *atomic.Pointer[centrality] { return new(atomic.Pointer[centrality]) })
	found = kept.Load()
	if found == nil {
		found, err = rankByUse(resolverOf(ctx, s), s)
		if err != nil {
			return nil, err
		}
		found.sampled = isSampled(s)
		kept.Store(found)
	}
	return found, nil
}

func isProduct(f *gitindex.File) bool { return f.Role == role.Product }
func isUser(f *gitindex.File) bool    { return f.Role == role.Test || f.Role == role.Example }

// isSampled reports whether the ranking leaves out some of the files whose uses would count.
func isSampled(s *gitindex.Snapshot) bool {
	const everything = math.MaxInt32
	return len(sampleFiles(s, isProduct, centralProductBytes)) < len(sampleFiles(s, isProduct, everything)) ||
		len(sampleFiles(s, isUser, centralOtherBytes)) < len(sampleFiles(s, isUser, everything))
}

func rankByUse(r *resolve.Resolver, s *gitindex.Snapshot) (*centrality, error) {
	// A file's own score is under the index -1.
	scores := map[resolve.Symbol]float64{}
	for _, f := range slices.Concat(sampleFiles(s, isProduct, centralProductBytes), sampleFiles(s, isUser, centralOtherBytes)) {
		edges, err := r.FileUses(f.Path)
		if err != nil {
			return nil, err
		}
		counts := map[resolve.Symbol]float64{}
		for _, edge := range edges {
			if edge.Resolved && edge.Role != facts.RoleImport {
				counts[edge.To]++
				counts[resolve.Symbol{Path: edge.To.Path, Index: -1}]++
			}
		}
		if err := creditOwners(r, counts); err != nil {
			return nil, err
		}
		for used, count := range counts {
			weight := 1.0
			if used.Path == f.Path {
				weight = weightFromOwnFile
			} else if !isProduct(f) {
				weight = weightFromTests
			}
			scores[used] += weight * math.Sqrt(count)
		}
	}
	return mostCentral(s, scores)
}

// creditOwners counts each use of a member as a use of its type too.
func creditOwners(r *resolve.Resolver, counts map[resolve.Symbol]float64) error {
	for member, count := range maps.Clone(counts) {
		owner, ok, err := r.Owner(member)
		if err != nil {
			return err
		}
		if ok {
			counts[owner] += count
		}
	}
	return nil
}

func mostCentral(s *gitindex.Snapshot, scores map[resolve.Symbol]float64) (*centrality, error) {
	var files, symbols []match
	for used, score := range scores {
		f := s.File(used.Path)
		if f.Role != role.Product {
			continue
		}
		if used.Index < 0 {
			files = append(files, match{file: f, score: score})
			continue
		}
		d, err := definitionOf(s, used)
		if err != nil {
			return nil, err
		}
		if kind := d.facts().Kind; (kind.IsType() || kind.IsCallable() && kind != facts.Constructor) && !d.facts().Local &&
			role.OfSymbol(f.Role, d.facts().Qualified) == role.Product {
			symbols = append(symbols, match{f, used.Index, score})
		}
	}
	found, err := definitionsOfMatches(s, best(symbols, 2*maxCentralSymbols))
	// Variants for different builds, and overloads, are listed once.
	listed := map[string]bool{}
	found = slices.DeleteFunc(found, func(d definition) bool {
		key := path.Join(path.Dir(d.path), d.facts().Qualified)
		repeated := listed[key]
		listed[key] = true
		return repeated
	})
	result := &centrality{files: []string{}, symbols: symbolsOf(found[:min(len(found), maxCentralSymbols)])}
	for _, m := range best(files, maxCentralFiles) {
		result.files = append(result.files, m.file.Path)
	}
	return result, err
}

// sampleFiles takes source files at even steps, so that their sizes add up to about budget.
func sampleFiles(s *gitindex.Snapshot, keep func(*gitindex.File) bool, budget int) []*gitindex.File {
	var files, sample []*gitindex.File
	total := 0
	for _, f := range s.Files() {
		if f.Language != "" && !table.IsProse(f.Language) && f.Size <= budget/2 && keep(f) {
			files, total = append(files, f), total+f.Size
		}
	}
	for i, f := range files {
		if total <= budget || int64(i+1)*int64(budget)/int64(total) > int64(i)*int64(budget)/int64(total) {
			sample = append(sample, f)
		}
	}
	return sample
}
