package review

import (
	"cmp"
	"context"
	"slices"

	"codetree/diffing"
	"codetree/internal/code/resolve"
	"codetree/query/internal/links"
	"codetree/query/internal/mention"
	"codetree/query/internal/view"
)

// Users is what may still depend on a changed symbol in the later tree.
type Users struct {
	// Sites has resolved references first, and product code before tests.
	Sites []resolve.Site
	// Updated has the calls, of a function with a new signature, whose own lines the comparison changes.
	Updated map[view.Place]bool
	// Mentions are the other lines with the symbol's name, in text that is not parsed.
	Mentions mention.Found
}

// UsersOf gives the users of each of some of the comparison's changes. s is the later tree.
func (c *Comparison) UsersOf(
	ctx context.Context, s *view.Snapshot, finder *mention.Finder, changes []Change,
) ([]Users, error) {
	callers := newCallerSearch(ctx, s, c.undone(s))
	users, byName := make([]Users, len(changes)), map[string]mention.Found{}
	rewritten := newRewrittenLines(c.Pairs)
	for i, change := range changes {
		if !change.MayBreakCallers() {
			continue
		}
		sites, err := callers.sitesOf(&change)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		name := change.Facts().Name
		if _, known := byName[name]; !known {
			byName[name], err = finder.Find(ctx, s, mention.Request{Name: name})
			if err != nil {
				return nil, err
			}
		}
		listed := map[view.Place]bool{change.NamePlace(): change.Kind != diffing.Removed}
		for _, site := range sites {
			listed[view.PlaceOf(site)] = true
		}
		users[i] = Users{Sites: sites, Mentions: byName[name].Without(listed)}
		if change.Kind == diffing.Signature {
			users[i].Updated = rewritten.among(sites, name)
		}
	}
	return users, nil
}

func (u *callerSearch) sitesOf(c *Change) ([]resolve.Site, error) {
	find := u.callersOf
	if c.Kind == diffing.Removed {
		find = u.stillUsing
	}
	sites, err := find(c)
	return slices.SortedStableFunc(slices.Values(sites), func(a, b resolve.Site) int {
		byRole := cmp.Compare(u.snapshot.File(a.Path).Role, u.snapshot.File(b.Path).Role)
		return cmp.Or(links.ResolvedFirst(a, b), byRole)
	}), err
}
