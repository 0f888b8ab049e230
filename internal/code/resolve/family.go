package resolve

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Kinship says how a definition is related to the one that was asked about.
type Kinship string

// The kinships.
const (
	// Itself is also a prototype or a body of it, a signature that it serves, or its variant for another build.
	Itself Kinship = "itself"
	// Overridden is a member that it overrides or implements.
	Overridden Kinship = "overridden"
	// Override is a member that overrides or implements it.
	Override Kinship = "override"
	// Sibling is related to it through other members, as another implementation of its interface is.
	Sibling Kinship = "sibling"
)

// Relative is a definition in a family.
type Relative struct {
	Symbol
	Kinship Kinship
	// Resolved is false where it may be unrelated. The relatives of such a one are not in the family.
	Resolved bool
}

// Family is the definitions that must keep the same name as one another.
type Family struct {
	// Relatives start with the symbol that was asked about.
	Relatives []Relative
	// Exposed lists the resolved relatives that may override a library's member, and so be called by the library.
	Exposed []Symbol
}

// Family gives a symbol with its parts, what it overrides, what overrides it, and theirs in turn.
func (r *Resolver) Family(s Symbol) (Family, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) Family {
		search := familySearch{World: w.World, families: infer.FamiliesOf(w.World, target), at: map[infer.Symbol]int{}}
		search.add(infer.Implementation{Symbol: target, Certainty: infer.Yes}, Itself)
		for i := 0; i < len(search.queue); i++ {
			search.visit(search.queue[i])
		}
		return search.found
	})
}

type familySearch struct {
	*infer.World
	families *infer.Families
	found    Family
	// at gives the place of each symbol in found.Relatives, and queue lists the resolved ones.
	at    map[infer.Symbol]int
	queue []infer.Symbol
}

func (s *familySearch) add(each infer.Implementation, kinship Kinship) {
	relative := Relative{symbolOf(each.Symbol), kinship, each.Certainty == infer.Yes}
	at, known := s.at[each.Symbol]
	switch {
	case !known:
		s.at[each.Symbol] = len(s.found.Relatives)
		s.found.Relatives = append(s.found.Relatives, relative)
	case relative.Resolved && !s.found.Relatives[at].Resolved:
		s.found.Relatives[at] = relative
	default:
		return
	}
	if relative.Resolved {
		s.queue = append(s.queue, each.Symbol)
	}
}

func (s *familySearch) visit(member infer.Symbol) {
	kinship := s.found.Relatives[s.at[member]].Kinship
	// A line that only goes up, or only down, keeps its name.
	onward := func(direction Kinship) Kinship {
		if kinship == Itself || kinship == direction {
			return direction
		}
		return Sibling
	}
	for _, part := range s.families.Parts(member) {
		s.add(infer.Implementation{Symbol: part, Certainty: infer.Yes}, kinship)
	}
	for _, upper := range s.families.Above(member) {
		s.add(upper, onward(Overridden))
	}
	for _, lower := range s.families.Below(member) {
		s.add(lower, onward(Override))
	}
	if s.families.MayOverrideLibrary(member) {
		s.found.Exposed = append(s.found.Exposed, symbolOf(member))
	}
}

// Supertypes is what a type extends or implements, or what a member overrides.
type Supertypes struct {
	// Sites are definitions, which From indexes. For a type the nearest come first.
	Sites []Site
	// Outside names the supertypes, of the type or of the member's type, that are not the project's.
	Outside []string
}

// Supertypes goes up where Implementations goes down.
func (r *Resolver) Supertypes(s Symbol) (Supertypes, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) (found Supertypes) {
		var above []infer.Implementation
		if target.IsType() || target.IsExtension() {
			above, found.Outside = w.Subtypes.Above(target)
		} else {
			families := infer.FamiliesOf(w.World, target)
			above = families.Above(target)
			if families.MayOverrideLibrary(target) {
				_, found.Outside = w.Subtypes.Above(w.Types.OwnerOf(target).Symbol)
			}
		}
		found.Sites = definitionSites(above)
		return found
	})
}

func definitionSites(found []infer.Implementation) []Site {
	sites := make([]Site, len(found))
	for i, each := range found {
		sites[i] = Site{
			Path: each.Symbol.File.Path, Line: int(each.Symbol.Facts().NameLine), From: int(each.Symbol.Index),
			Column: int(each.Symbol.Facts().NameColumn), Role: facts.RoleType, Resolved: each.Certainty == infer.Yes,
		}
	}
	return sites
}

// Aliased gives the symbols that these files import or export under a name that is not the symbols' own.
func (r *Resolver) Aliased(paths []string, name string) ([]Symbol, error) {
	return ask(r, func(w *worker) (found []Symbol) {
		for _, p := range paths {
			for _, s := range aliasedIn(w.World, w.Files.Get(p), name) {
				if !slices.Contains(found, s) {
					found = append(found, s)
				}
			}
		}
		return found
	})
}

func aliasedIn(w *infer.World, f *infer.File, name string) (found []Symbol) {
	if !f.Binds(name) {
		return nil
	}
	for _, m := range []infer.Mode{infer.WantValue, infer.WantType} {
		w.Work.Begin()
		for b := range f.Top().Bindings(name) {
			if !b.Alias {
				continue
			}
			for _, v := range w.Exprs.Eval(&f.Declared, b.Value, m).Group() {
				if v.Kind == infer.KindModule {
					v = w.Modules.DefaultExport(v.Symbol.File, m).Or(v)
				}
				if v.Kind == infer.KindNamed {
					found = append(found, symbolOf(v.Symbol))
				}
			}
		}
	}
	return found
}
