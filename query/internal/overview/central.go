// Package overview finds where a newcomer should start to read a project: its entry points and its most used code.
package overview

import (
	"context"
	"maps"
	"math"
	"path"
	"slices"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

const (
	maxCentralFiles   = 12
	maxCentralSymbols = 25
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

// Central ranks product files and symbols by their resolved uses. Each using file counts for the
// square root of its uses, so that being used widely weighs more than being used often.
// The result is shared: do not change it.
func Central(ctx context.Context, s *view.Snapshot) (*view.Central, error) {
	if kept := s.Central.Load(); kept != nil {
		return kept, nil
	}
	found, err := rankByUse(s.Resolver(ctx), s)
	if err != nil {
		return nil, err
	}
	found.Sampled = isSampled(s)
	s.Central.Store(found)
	return found, nil
}

func isProduct(f *gitindex.File) bool { return f.Role == role.Product }
func isUser(f *gitindex.File) bool    { return f.Role == role.Test || f.Role == role.Example }

// isSampled reports whether the ranking leaves out some of the files whose uses would count.
func isSampled(s *view.Snapshot) bool {
	const everything = math.MaxInt32
	return len(sampleFiles(s, isProduct, centralProductBytes)) < len(sampleFiles(s, isProduct, everything)) ||
		len(sampleFiles(s, isUser, centralOtherBytes)) < len(sampleFiles(s, isUser, everything))
}

func rankByUse(r *resolve.Resolver, s *view.Snapshot) (*view.Central, error) {
	// A file's own score is under the index -1.
	scores := map[resolve.Symbol]float64{}
	sample := append(sampleFiles(s, isProduct, centralProductBytes), sampleFiles(s, isUser, centralOtherBytes)...)
	for _, f := range sample {
		edges, err := r.FileUses(f.Path)
		if err != nil {
			return nil, err
		}
		counts := map[resolve.Symbol]float64{}
		for _, edge := range edges {
			if !edge.Resolved || edge.Role == facts.RoleImport {
				continue
			}
			used, err := s.Load(edge.To)
			if err != nil {
				return nil, err
			}
			if used.Index < 0 || !used.Facts().Minor {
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

func mostCentral(s *view.Snapshot, scores map[resolve.Symbol]float64) (*view.Central, error) {
	var files, symbols []search.Match
	for used, score := range scores {
		f := s.File(used.Path)
		if f.Role != role.Product {
			continue
		}
		if used.Index < 0 {
			files = append(files, search.Match{Symbol: used, Score: score})
			continue
		}
		d, err := s.Load(used)
		if err != nil {
			return nil, err
		}
		kind := d.Facts().Kind
		isListed := (kind.IsType() || kind.IsCallable() && kind != facts.Constructor) && !d.Facts().Local
		if isListed && role.OfSymbol(f.Role, d.Facts().Qualified) == role.Product {
			symbols = append(symbols, search.Match{Symbol: used, Score: score})
		}
	}
	found, err := search.Load(s, search.Best(symbols, 2*maxCentralSymbols))
	// Variants for different builds, and overloads, are listed once.
	listed := map[string]bool{}
	found = slices.DeleteFunc(found, func(d view.Definition) bool {
		key := path.Join(path.Dir(d.Path), d.Facts().Qualified)
		repeated := listed[key]
		listed[key] = true
		return repeated
	})
	result := &view.Central{Files: []string{}, Symbols: view.First(found, maxCentralSymbols)}
	for _, m := range search.Best(files, maxCentralFiles) {
		result.Files = append(result.Files, m.Path)
	}
	return result, err
}

// sampleFiles takes source files at even steps, so that their sizes add up to about budget.
func sampleFiles(s *view.Snapshot, keep func(*gitindex.File) bool, budget int) []*gitindex.File {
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
