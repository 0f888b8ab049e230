package links

import (
	"fmt"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// DirectCallNotes names the calls that pass an interface's method by, and go straight to an implementation.
// They are not its callers, but a change to it touches them all the same.
func DirectCallNotes(
	s *view.Snapshot, r *resolve.Resolver, d view.Definition, callers List, keep func(path string) bool,
) ([]string, error) {
	const mostNamed = 4
	if !d.Facts().Kind.IsCallable() || !isInInterface(d) {
		return nil, nil
	}
	implementations, err := r.Implementations(d.Symbol)
	if err != nil {
		return nil, err
	}
	var direct []Link
	listed, walk := callers.Places(), r.Walk()
	for _, implementation := range implementations {
		if !implementation.Resolved || implementation.From < 0 {
			continue
		}
		sites, err := walk.Usages(resolve.Symbol{Path: implementation.Path, Index: implementation.From})
		if err != nil {
			return nil, err
		}
		for _, site := range sites {
			if site.Resolved && site.Role == facts.RoleCall && keep(site.Path) && !listed[view.PlaceOf(site)] {
				listed[view.PlaceOf(site)] = true
				direct = append(direct, Link{Site: site})
			}
		}
	}
	if err := Sort(s, direct); err != nil || len(direct) == 0 {
		return nil, err
	}
	var places []string
	for _, l := range view.First(direct, mostNamed) {
		places = append(places, fmt.Sprintf("%s:%d", l.Path, l.Line))
	}
	note := "an implementation is called directly at " + strings.Join(places, ", ")
	if len(direct) > mostNamed {
		note += fmt.Sprintf(" and %d more, which its family lists", len(direct)-mostNamed)
	}
	return []string{note}, nil
}

func isInInterface(d view.Definition) bool {
	parent := d.Facts().Parent
	interfaces := []facts.Kind{facts.Interface, facts.Trait, facts.Protocol}
	return parent >= 0 && slices.Contains(interfaces, d.Outline.Symbols[parent].Kind)
}
