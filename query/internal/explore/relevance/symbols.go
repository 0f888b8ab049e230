package relevance

import (
	"context"
	"math"
	"slices"
	"strings"

	"codetree/internal/base/parallel"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

func (r *ranker) readFiles(ctx context.Context, files []*candidate) error {
	r.read = files
	return parallel.Workers(ctx, len(files), func() func(int) error {
		var scratch []match
		return func(i int) error { return r.readFile(files[i], &scratch) }
	})
}

// readFile makes a hit of each symbol in a file, with its matches and clues.
func (r *ranker) readFile(c *candidate, scratch *[]match) error {
	outline, err := r.Snapshot.Outline(c.File)
	if err != nil {
		return err
	}
	terms, err := r.termsOf(c.File)
	if err != nil {
		return err
	}
	owners := lineOwners(outline, terms)
	c.owners, c.lines, c.hits = owners, make([]float64, len(owners)), make([]Hit, len(outline.Symbols)+1)
	for i := range c.hits {
		c.hits[i] = Hit{Definition: view.At(c.Path, outline, i-1), File: c.File, in: c, clue: c.symbolClues[i-1]}
	}
	for line := 1; line < len(owners); line++ {
		h, own := &c.hits[owners[line]+1], terms.hashes[terms.ends[line-1]:terms.ends[line]]
		h.length += int32(len(own))
		if len(own) > 0 && slices.Contains(branchWords, own[0]) {
			h.branches++
		}
	}
	*scratch = r.matcher.appendMatches((*scratch)[:0], terms)
	c.shareOut(slices.Clone(*scratch))
	// A function holds the words of those inside it. A type does not, or it would outscore its every method.
	for i := range slices.Backward(outline.Symbols) {
		if parent := majorParent(outline, i); parent >= 0 && outline.Symbols[parent].Kind.IsCallable() {
			outer, inner := &c.hits[parent+1], &c.hits[i+1]
			outer.branches += inner.branches
			outer.length, outer.matches = outer.length+inner.length, append(outer.matches, inner.matches...)
		}
	}
	for line, clue := range c.lineClues {
		if line < len(owners) {
			h := &c.hits[owners[line]+1]
			h.clue = max(h.clue, c.symbolClues[h.Index]+clue)
		}
	}
	return nil
}

// shareOut gives each hit its matches. Most hits have one run of them, which then needs no copy.
func (c *candidate) shareOut(matches []match) {
	for len(matches) > 0 {
		owner, end := c.owners[matches[0].line], 1
		for end < len(matches) && c.owners[matches[end].line] == owner {
			end++
		}
		if h := &c.hits[owner+1]; h.matches == nil {
			h.matches = matches[:end:end]
		} else {
			h.matches = append(h.matches, matches[:end]...)
		}
		matches = matches[end:]
	}
}

// lineOwners gives the index of each line's innermost symbol, or -1. A doc comment goes with its symbol.
func lineOwners(outline *facts.Outline, terms *fileTerms) []int32 {
	owners := slices.Repeat([]int32{-1}, len(terms.ends))
	for i := range outline.Symbols {
		symbol := &outline.Symbols[i]
		if symbol.Minor {
			continue
		}
		first, last := min(int(symbol.Start.Line), len(owners)-1), min(int(symbol.End.Line), len(owners)-1)
		if symbol.Doc != "" {
			parent := int32(majorParent(outline, i))
			for top := max(1, first-docLines(symbol)); first > top && owners[first-1] == parent; {
				first--
			}
		}
		for line := first; line <= last; line++ {
			owners[line] = int32(i)
		}
	}
	return owners
}

// docLines allows for the comment's markers, which may stand on lines of their own.
func docLines(symbol *facts.Symbol) int { return strings.Count(symbol.Doc, "\n") + 3 }

// weighLocally asks how well each term tells apart the symbols that were read. The word that picked
// a file is often in all of its symbols.
func (r *ranker) weighLocally() {
	var having [maxTerms]int
	total := 0
	for _, c := range r.read {
		for i := range c.hits {
			if symbol := c.hits[i].Facts(); symbol == nil || !symbol.Minor {
				total++
			}
			var seen uint64
			for _, m := range c.hits[i].matches {
				if seen&(1<<m.term) == 0 {
					seen |= 1 << m.term
					having[m.term]++
				}
			}
		}
	}
	for i := range r.terms {
		t := &r.terms[i]
		t.local = (t.weight + t.Weight*search.InverseFrequency(having[i], total)) / 2
	}
}

func (r *ranker) scoreSymbols() {
	for _, c := range r.read {
		var inPath termWeights
		r.matcher.mark(&inPath, c.Path, 1)
		for i := range c.hits {
			if len(c.hits[i].matches) > 0 {
				r.scoreSymbol(&c.hits[i], inPath)
			}
		}
	}
}

func (r *ranker) scoreSymbol(h *Hit, inOwner termWeights) {
	var counts, inName, inDoc termWeights
	for _, m := range h.matches {
		counts[m.term] += m.weight
	}
	focus := 0.0
	if symbol := h.Facts(); symbol != nil {
		focus = r.matcher.mark(&inName, symbol.Name, 1)
		r.matcher.mark(&inDoc, symbol.Doc[:min(len(symbol.Doc), summaryBytes)], 1)
		r.matcher.mark(&inOwner, strings.TrimSuffix(symbol.Qualified, symbol.Name), 1)
	}
	var title, covered float64
	for i := range r.terms {
		t := &r.terms[i]
		found := saturated(counts[i], float64(h.length)/symbolWords) +
			nameWeight*inName[i]*(1+focus)/2 + ownerWeight*inOwner[i] + docWeight*inDoc[i]
		h.text += t.local * found
		if t.InTitle {
			title, covered = title+t.weight, covered+t.weight*min(1, counts[i]+inOwner[i])
		}
	}
	h.coverage = share(covered, title)
	prior := substance(h)
	if !r.question.Brief {
		// A question asks how something is done, whereas a fault can be in any line.
		prior = math.Sqrt(prior)
	}
	h.text = (h.text + nearWeight*r.scoreLines(h)) * prior
}

// scoreLines gives each line the weight of the different terms in it and just above it, and returns the highest.
// Words that stand together are likelier to mean what they did in the question.
func (r *ranker) scoreLines(h *Hit) (best float64) {
	const reach = 2
	for end, last := range h.matches {
		if end+1 < len(h.matches) && h.matches[end+1].line == last.line {
			continue
		}
		seen, score := uint64(0), 0.0
		for _, m := range slices.Backward(h.matches[:end+1]) {
			if m.line < last.line-reach || m.line > last.line {
				break
			}
			if seen&(1<<m.term) == 0 {
				seen |= 1 << m.term
				score += m.weight * r.terms[m.term].local
			}
		}
		h.in.lines[last.line], best = max(h.in.lines[last.line], score), max(best, score)
	}
	return best
}

// substance prefers code that does something to what declares, wraps or only stands between definitions.
func substance(h *Hit) float64 {
	switch symbol := h.Facts(); {
	case symbol == nil && h.HasMembers(), symbol != nil && symbol.Declaration:
		return declarationPrior
	case symbol == nil || symbol.Kind == facts.Heading:
		return 1
	case !symbol.Kind.IsCallable():
		return dataPrior
	default:
		lines := float64(symbol.End.Line - symbol.Start.Line + 1)
		forLength := 1 - shortPenalty*shortLines/(lines+shortLines)
		forBranches := 1 - flatPenalty*fewBranches/(float64(h.branches)+fewBranches)
		return forLength * forBranches
	}
}

// branchWords are the hashes of the words that start a line at which code decides something.
var branchWords = func() (hashes []uint32) {
	list := "if else for while switch case try catch " + strings.Join(table.Habits.BranchWords, " ")
	words.Each([]byte(list), func(word []byte, _ bool) { hashes = append(hashes, words.Hash(word)) })
	return hashes
}()
