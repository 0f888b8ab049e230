package links

import (
	"context"
	"fmt"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// maxImpactSymbols bounds how many symbols' callers are looked up.
const maxImpactSymbols = 1000

// impactWalk goes from a symbol to its users, a level at a time.
type impactWalk struct {
	s        *view.Snapshot
	resolver *resolve.Walk
	lineSet
	// reached says of each symbol that was queued whether resolved links lead from it all the way.
	reached map[resolve.Symbol]bool
}

// Impact follows every use but imports: a function that is passed as a value gets called too.
// A link is resolved only if the whole chain from it to the target is.
func Impact(ctx context.Context, s *view.Snapshot, target view.Definition, depth int) (List, error) {
	level := []resolve.Symbol{target.Symbol}
	w := impactWalk{
		s: s, resolver: s.Resolver(ctx).Walk(),
		reached: map[resolve.Symbol]bool{level[0]: true}, lineSet: lineSet{listed: map[view.Place]int{}},
	}
	for distance, followed := 1, 0; distance <= depth && len(level) > 0; distance++ {
		var next []resolve.Symbol
		for i, symbol := range level {
			followed++
			if followed > maxImpactSymbols {
				note := fmt.Sprintf("stopped at depth %d with the callers of %d symbols not followed: "+
					"ask about one of the callers", distance, len(level)-i)
				return List{w.links, []string{note}}, nil
			}
			users, err := w.follow(symbol, distance)
			if err != nil {
				return List{}, err
			}
			next = append(next, users...)
		}
		level = next
	}
	return List{w.links, w.depthNotes(level, depth)}, nil
}

// depthNotes says that the walk ended at its depth, unless only tests were left, which nothing calls.
func (w *impactWalk) depthNotes(left []resolve.Symbol, depth int) []string {
	count := 0
	for _, symbol := range left {
		if w.s.File(symbol.Path).Role != role.Test {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("stopped at depth %d; callers not followed further: %d", depth, count)}
}

// follow lists the uses of a symbol, and gives the symbols to go on with.
func (w *impactWalk) follow(symbol resolve.Symbol, distance int) (users []resolve.Symbol, err error) {
	sites, err := w.resolver.Users(symbol)
	for _, site := range sites {
		if site.Role == facts.RoleImport {
			continue
		}
		site.Resolved = site.Resolved && w.reached[symbol]
		w.add(Link{Site: site, To: &symbol, Depth: distance})
		// What a local function does is done by the function that it is part of.
		for user := (resolve.Symbol{Path: site.Path, Index: site.From}); user.Index >= 0; {
			d, err := w.s.Load(user)
			if err != nil {
				return nil, err
			}
			certain, queued := w.reached[user]
			isNews := !queued || site.Resolved && !certain
			isField := d.Facts().Kind == facts.Field || d.Facts().Kind == facts.Variant
			if isNews && !d.Facts().Kind.IsContainer() && !isField {
				w.reached[user] = site.Resolved
				users = append(users, user)
			}
			user.Index = int(d.Facts().Parent)
			if !d.Facts().Local && !isField {
				break
			}
		}
	}
	return users, err
}
