package relevance

import (
	"iter"
	"math"
	"slices"

	"codetree/query/internal/view"
)

// followLinks lets the likeliest symbols vouch for what they call and for what calls them: code that does
// the work often has fewer of the question's words than the code that asks for it.
//
// Links go by name alone, among the files that were read. That is far cheaper than resolving them, and crosses
// interfaces and function values. A wrong link only shifts a score: the calls that a reply shows are resolved.
func (r *ranker) followLinks() {
	leaders := slices.Clone(view.First(r.finalists, mostLeaders))
	functions := r.functionsUsedBy(leaders)
	for _, leader := range leaders {
		r.creditCallees(leader, functions)
	}
	r.measureUses(leaders)
	for _, h := range r.finalists {
		// The root lets a leader with a modest chance count too.
		for _, s := range [...]Signal{wordsAtCall, callsLeader, usedByNamed} {
			h.Signals.set(s, math.Sqrt(h.prior*float64(h.Signals[s])))
		}
	}
}

// functionsByName goes by the hashes of the names.
type functionsByName map[uint32][]*Hit

func (r *ranker) functionsUsedBy(users []*Hit) functionsByName {
	names, all := newHashSet(), functionsByName{}
	for _, h := range users {
		for line := range r.callLines(h) {
			for _, t := range h.in.digest.code(line) {
				names.add(h.in.digest.names[t])
			}
		}
	}
	for _, c := range r.read {
		for i := range c.outline.Symbols {
			symbol, name := &c.outline.Symbols[i], c.digest.shapes[i+1].name
			if _, isUsed := names.find(name); isUsed && symbol.Kind.IsCallable() && !symbol.Declaration {
				all[name] = append(all[name], c.hit(i))
			}
		}
	}
	return all
}

// callLines yields each line of a hit that has the question's words or comes just after some, with their weight.
// Words that stand together are likelier to mean what they did in the question.
func (r *ranker) callLines(h *Hit) iter.Seq2[int, float64] {
	const reach = 2
	return func(yield func(int, float64) bool) {
		for end, last := range h.matches {
			if end+1 < len(h.matches) && h.matches[end+1].line == last.line {
				continue
			}
			seen, score := termSet(0), 0.0
			for _, m := range slices.Backward(h.matches[:end+1]) {
				if m.line < last.line-reach {
					break
				}
				if seen&(1<<m.term) == 0 {
					seen |= 1 << m.term
					score += m.weight() * r.terms[m.term].local
				}
			}
			if !yield(int(last.line), score) || last.line < h.shape().last && !yield(int(last.line)+1, score) {
				return
			}
		}
	}
}

// meanings gives the other functions that a name on a line may stand for, if they are few.
func (all functionsByName) meanings(name uint32, from *Hit, line int) (meanings []*Hit) {
	const mostMeanings, mostNamesakes = 4, 200
	if len(all[name]) > mostNamesakes {
		return nil
	}
	for _, h := range all[name] {
		if h.in == from.in && int(h.Facts().NameLine) == line {
			return nil
		}
		if h != from {
			meanings = append(meanings, h)
		}
	}
	meanings = view.Prefer(meanings, func(h *Hit) bool { return h.in == from.in })
	if len(meanings) > mostMeanings {
		return nil
	}
	return meanings
}

// creditCallees takes the words at a call to describe what is called, as a link's text does a page.
func (r *ranker) creditCallees(leader *Hit, functions functionsByName) {
	// A callee of bulkLines gets half of what it could, since small helpers are called everywhere.
	const bulkLines = 20
	d, bestLine, best := leader.in.digest, 0.0, map[*Hit]float64{}
	for line, score := range r.callLines(leader) {
		bestLine = max(bestLine, score)
		for _, t := range d.code(line) {
			meanings := functions.meanings(d.names[t], leader, line)
			for _, callee := range meanings {
				r.admit(callee)
				best[callee] = max(best[callee], score/float64(len(meanings)))
			}
		}
	}
	for callee, score := range best {
		lines := float64(callee.CodeLines())
		callee.Signals.add(wordsAtCall, leader.Chance*share(score, bestLine)*lines/(lines+bulkLines))
	}
}
