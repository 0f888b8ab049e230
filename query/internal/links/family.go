package links

import (
	"context"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// Supertypes lists what a type extends or implements, or what a member overrides.
func Supertypes(r *resolve.Resolver, d view.Definition) (List, error) {
	found, err := r.Supertypes(d.Symbol)
	list, err := Of(found.Sites, err)
	if len(found.Outside) > 0 {
		note := "supertypes outside the project: "
		if !d.Facts().Kind.IsContainer() && !d.Facts().Kind.IsType() {
			note = "it may also override a member of these, which are outside the project: "
		}
		list.Notes = []string{note + strings.Join(found.Outside, ", ")}
	}
	return list, err
}

// Family lists the definitions that must keep one name, and then the calls of any of them. Of what is not a
// function, it lists every use.
func Family(ctx context.Context, s *view.Snapshot, d view.Definition) (List, error) {
	r := s.Resolver(ctx)
	family, err := r.Family(d.Symbol)
	if err != nil {
		return List{}, err
	}
	var list List
	uses, walk := lineSet{listed: map[view.Place]int{}}, r.Walk()
	for _, relative := range family.Relatives {
		member, err := s.Load(relative.Symbol)
		if err != nil {
			return List{}, err
		}
		list.Links = append(list.Links, Link{Site: nameSite(member, relative.Resolved), Kinship: relative.Kinship})
		sites, err := walk.Usages(relative.Symbol)
		if err != nil {
			return List{}, err
		}
		for _, site := range sites {
			if site.Role == facts.RoleCall || !d.Facts().Kind.IsCallable() {
				site.Resolved = site.Resolved && relative.Resolved
				uses.add(useOf(site, relative.Symbol))
			}
		}
	}
	list.Links = append(list.Links, uses.links...)
	if len(family.Exposed) > 0 {
		list.Notes = []string{"a library may call it too, if it overrides one of the library's members"}
	}
	return list, nil
}

func nameSite(d view.Definition, resolved bool) resolve.Site {
	return resolve.Site{
		Path: d.Path, Line: int(d.Facts().NameLine), Column: int(d.Facts().NameColumn), From: d.Index,
		Role: facts.RoleType, Resolved: resolved,
	}
}

// useOf names the member only where the site is known to mean that one.
func useOf(site resolve.Site, member resolve.Symbol) Link {
	if !site.Resolved {
		return Link{Site: site}
	}
	return Link{Site: site, To: &member}
}

// lineSet keeps one link a line: the first of the most certain.
type lineSet struct {
	links []Link
	// listed gives the place in links of each line.
	listed map[view.Place]int
}

func (set *lineSet) add(l Link) {
	place := view.PlaceOf(l.Site)
	if at, listed := set.listed[place]; !listed {
		set.listed[place], set.links = len(set.links), append(set.links, l)
	} else if l.Outranks(set.links[at].Site) {
		set.links[at] = l
	}
}
