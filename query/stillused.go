package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
)

// Caller is a place that uses a changed symbol.
type Caller struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// From is the id of the symbol around it, if any.
	From string `json:"from"`
	// Certainty is resolved or possible.
	Certainty string `json:"certainty"`
}

func mayBreakCallers(c SymbolChange) bool {
	return c.Change == diffing.Signature && c.after.Kind.IsCallable() ||
		c.Change == diffing.Removed && c.before.Kind != facts.Heading && !c.before.Local
}

// addCallers fills in the callers of a page of all the changes.
func (e *Engine) addCallers(ctx context.Context, head string, differences []gitindex.Difference, all, page []SymbolChange) error {
	if !slices.ContainsFunc(page, mayBreakCallers) {
		return nil
	}
	s, err := e.repo.Snapshot(ctx, head)
	if err != nil {
		return err
	}
	u := newCallerSearch(ctx, s, newUndoneSource(s, differences, all))
	for i := range page {
		var sites []resolve.Site
		switch c := &page[i]; {
		case !mayBreakCallers(*c):
		case c.Change == diffing.Removed:
			sites, err = u.stillUsing(c)
		default:
			sites, err = u.callersOf(c)
		}
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
		page[i].Callers, err = callersAt(s, sites)
		if err != nil {
			return err
		}
	}
	return e.addMentionsOfChanges(ctx, s, page)
}

func callersAt(s *gitindex.Snapshot, sites []resolve.Site) (callers []Caller, err error) {
	for _, site := range sites {
		caller := Caller{Path: site.Path, Line: site.Line, Certainty: certaintyOf(site.Resolved)}
		if site.From >= 0 {
			from, err := definitionIn(s, s.File(site.Path), site.From)
			if err != nil {
				return nil, err
			}
			caller.From = from.id()
		}
		callers = append(callers, caller)
	}
	slices.SortStableFunc(callers, func(a, b Caller) int {
		return cmp.Or(strings.Compare(b.Certainty, a.Certainty), cmp.Compare(s.File(a.Path).Role, s.File(b.Path).Role))
	})
	return callers, nil
}
