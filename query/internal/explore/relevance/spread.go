package relevance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"codetree/internal/code/resolve"
)

// spread lets the best symbols vouch for what they call, and the other way round: code that does the
// work often has fewer of the question's words than the code that asks for it.
func (r *ranker) spread(ctx context.Context) error {
	hits := slices.DeleteFunc(r.rankedHits(), func(h *Hit) bool { return h.Index < 0 || !h.Facts().Kind.IsCallable() })
	if len(hits) == 0 {
		return nil
	}
	best := hits[0].Score
	gains, vouched := map[*Hit]float64{}, map[*Hit]float64{}
	for _, caller := range hits[:min(len(hits), spreadingHits)] {
		edges, err := r.Resolver.Callees(caller.Symbol)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
		lead := caller.Score * caller.Score / (best * best)
		bestLine := 0.0
		for _, m := range caller.matches {
			bestLine = max(bestLine, caller.in.lines[m.line])
		}
		for _, edge := range edges {
			callee := r.hitOf(edge.To)
			if !edge.Resolved || callee == nil || callee == caller || !callee.Facts().Kind.IsCallable() {
				continue
			}
			// The product is high only where both ends bear on the question.
			link := lead * math.Sqrt(caller.Score*callee.Score)
			gains[callee] = max(gains[callee], calleeWeight*link)
			gains[caller] = max(gains[caller], callerWeight*link)
			// The words at a call describe what is called, as a link's text does a page.
			atCall := caller.in.lines[max(0, edge.Line-1):min(edge.Line+1, len(caller.in.lines))]
			anchor := share(slices.Max(atCall), bestLine)
			// Small helpers are called everywhere, so a function gains by its length.
			lines := float64(callee.Facts().End.Line - callee.Facts().Start.Line)
			credit := lead * caller.Score * min(1, anchor) * lines / (lines + bulkLines) * r.hitPrior(callee)
			vouched[callee] = max(vouched[callee], credit)
		}
	}
	for h, gain := range gains {
		h.Score += gain + vouched[h]*max(0, 1-h.Score/best)
	}
	return nil
}

// hitOf gives nil for a symbol whose file was not read.
func (r *ranker) hitOf(symbol resolve.Symbol) *Hit {
	if c := r.candidates[r.Snapshot.File(symbol.Path)]; c != nil && symbol.Index+1 < len(c.hits) {
		return &c.hits[symbol.Index+1]
	}
	return nil
}
