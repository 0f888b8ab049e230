package resolve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

type referencesKey struct {
	target    symbol
	callsOnly bool
}

// Usages gives the references to a symbol, by path and line, one a line. Do not change the slice.
func (r *Resolver) Usages(s Symbol) ([]Site, error) {
	return askAbout(r, s, func(r *worker, target symbol) []Site { return r.sites(target, false) })
}

// Callers gives the calls of a symbol, by path and line, one a line. Do not change the slice.
func (r *Resolver) Callers(s Symbol) ([]Site, error) {
	return askAbout(r, s, func(r *worker, target symbol) []Site { return r.sites(target, true) })
}

// Walk gives the usages of one symbol after another. A reference that may mean any of a thousand namesakes
// is given for the first of them only. It is not safe for concurrent use.
type Walk struct {
	resolver *Resolver
	given    map[*mentionClass]bool
}

// Walk starts a walk that has given nothing yet.
func (r *Resolver) Walk() *Walk { return &Walk{r, map[*mentionClass]bool{}} }

// Usages gives the references to a symbol, by path and line. It may leave out a possible one that it gave before.
func (w *Walk) Usages(s Symbol) ([]Site, error) {
	return askAbout(w.resolver, s, func(r *worker, target symbol) []Site { return r.everySite(target, false, w.given) })
}

func (r *worker) sites(target symbol, callsOnly bool) []Site {
	key := referencesKey{target, callsOnly}
	sites, known := r.references[key]
	if !known {
		for _, site := range r.everySite(target, callsOnly, map[*mentionClass]bool{}) {
			sites = addSite(sites, site)
		}
		r.references[key] = sites
	}
	return sites
}

// everySite gives a site for each reference, in order. It passes over the classes in given, and adds to them.
func (r *worker) everySite(target symbol, callsOnly bool, given map[*mentionClass]bool) []Site {
	r.begin()
	if owner := r.ownerOf(target); target.isExtension() && owner.kind == kindInstance {
		target = owner.symbol
	}
	type hit struct {
		file    *file
		ref     int32
		verdict certainty
	}
	var hits []hit
	for _, a := range r.spellings(target) {
		for _, class := range r.classesFor(r.mentionsIn(a, target.file, callsOnly), target) {
			verdict := r.valueMeans(class.sample, class.value, target)
			if verdict == no || verdict == maybe && given[class] {
				continue
			}
			given[class] = true
			for _, m := range class.mentions {
				own := verdict
				if verdict == yes {
					own = r.means(m.reference, target)
				}
				for _, ref := range m.refs {
					hits = append(hits, hit{m.file, ref, own})
				}
			}
		}
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(strings.Compare(a.file.path, b.file.path), cmp.Compare(a.ref, b.ref), cmp.Compare(b.verdict, a.verdict))
	})
	hits = slices.CompactFunc(hits, func(a, b hit) bool { return a.file == b.file && a.ref == b.ref })
	sites := make([]Site, len(hits))
	for i, h := range hits {
		sites[i] = h.file.site(&h.file.uses.Refs[h.ref], h.verdict == yes)
	}
	return sites
}

func (f *file) site(ref *facts.Ref, resolved bool) Site {
	return Site{Path: f.path, Line: int(ref.Line), From: int(f.symbol(ref.From).index), Role: ref.Role, Resolved: resolved}
}

// addSite keeps the most certain site of a line.
func addSite(sites []Site, site Site) []Site {
	if len(sites) == 0 || compareSites(sites[len(sites)-1], site) != 0 {
		return append(sites, site)
	}
	if last := &sites[len(sites)-1]; site.Resolved && !last.Resolved {
		*last = site
	}
	return sites
}

// spellings gives the names by which target may be referred to, and where.
func (r *worker) spellings(target symbol) []area {
	s := spellingSearch{r: r, target: target, seen: map[area]bool{}}
	if target.isConstructor() {
		s.constructorNames()
	}
	if target.isLocal() && !target.isMember() && !target.file.rules.dynamic {
		s.inFile(target.file, target.name())
	} else {
		s.everywhere(target.name())
	}
	return s.found
}

type spellingSearch struct {
	r      *worker
	target symbol
	found  []area
	seen   map[area]bool
}

// note reports whether an area is new.
func (s *spellingSearch) note(a area) bool {
	a.family = s.target.file.rules.family
	if s.seen[a] {
		return false
	}
	s.seen[a] = true
	s.found = append(s.found, a)
	return true
}

// constructorNames adds the names of the types that a constructor makes.
func (s *spellingSearch) constructorNames() {
	owner := s.r.ownerOf(s.target)
	if owner.kind != kindInstance {
		return
	}
	types := []symbol{owner.symbol}
	if s.target.file.rules.constructor != "" {
		for _, subtype := range s.r.subtypes(owner.symbol) {
			types = append(types, subtype.symbol)
		}
	}
	for _, t := range types {
		files := []*file{t.file}
		for _, a := range s.r.spellings(t) {
			s.note(a)
			files = append(files, s.r.filesIn(a, t.file)...)
		}
		for _, f := range files {
			s.note(area{name: facts.ConstructorName, file: f.path})
			s.note(area{name: "new", file: f.path})
		}
	}
}

func (s *spellingSearch) everywhere(name string) {
	home := s.target.file
	a := area{name: name, family: home.rules.family}
	if home.is(familyGo) && !s.target.facts().Exported {
		a.folder = home.dir
	}
	if !s.note(a) {
		return
	}
	renamers, known := s.r.renamers[a]
	if !known {
		renamers = slices.DeleteFunc(s.r.filesIn(a, home), func(f *file) bool { return len(f.renaming(name)) == 0 })
		s.r.renamers[a] = renamers
	}
	s.followRenamings(home, name)
	for _, f := range renamers {
		if f != home {
			s.followRenamings(f, name)
		}
	}
}

func (s *spellingSearch) inFile(f *file, name string) {
	if s.note(area{name: name, file: f.path}) {
		s.followRenamings(f, name)
	}
}

// followRenamings adds the other names that a file gives to the target, which it knows as name.
func (s *spellingSearch) followRenamings(f *file, name string) {
	for _, renamed := range f.renaming(name) {
		switch {
		case renamed.binding == nil:
			s.everywhere(renamed.name)
		case !s.leadsToTarget(f, renamed.binding):
		case renamed.name == facts.Default:
			for _, p := range s.r.importCandidates(f) {
				s.inFile(s.r.file(p), facts.Default)
			}
		default:
			s.inFile(f, renamed.name)
			s.everywhere(renamed.name)
		}
	}
}

func (s *spellingSearch) leadsToTarget(f *file, b *facts.Binding) bool {
	for _, m := range []mode{wantValue, wantType} {
		s.r.begin()
		for _, v := range s.r.eval(&f.declared, b.Value, m).alternatives() {
			if v.kind == kindModule {
				v = firstOf(s.r.defaultExport(v.symbol.file, m), v)
			}
			isUnfollowed := (v.kind == kindLost || s.r.isUnfollowed(v)) && lastName(v.name) == s.target.name()
			if isUnfollowed || s.r.limited || slices.ContainsFunc(v.split(kindGroup), func(v *value) bool { return v.kind == kindNamed && s.r.same(v.symbol, s.target) }) {
				return true
			}
		}
	}
	return false
}

// maxGuesses is how many methods may share a name for a call on an unknown receiver to list them all.
const maxGuesses = 3

// Callees gives the calls inside a symbol that reach the project's own symbols, in source order.
func (r *Resolver) Callees(s Symbol) ([]Edge, error) {
	return askAbout(r, s, func(r *worker, from symbol) []Edge { return r.edges(from, true, math.MaxInt) })
}

// UsesUpTo gives the references to the project's own symbols inside a symbol, in source order up to a line.
func (r *Resolver) UsesUpTo(s Symbol, lastLine int) ([]Edge, error) {
	return askAbout(r, s, func(r *worker, from symbol) []Edge { return r.edges(from, false, lastLine) })
}

// FileUses gives every reference in a file to the project's own symbols, in source order.
func (r *Resolver) FileUses(path string) ([]Edge, error) {
	return ask(r, func(r *worker) []Edge { return r.edges(r.file(path).top(), false, math.MaxInt) })
}

func (r *worker) edges(from symbol, callsOnly bool, lastLine int) []Edge {
	var edges []Edge
	f := from.file
	uses := r.uses(f)
	listed := map[Edge]bool{}
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		if callsOnly && ref.Role != facts.RoleCall || int(ref.Line) > lastLine || from.exists() && !from.holds(ref.From) {
			continue
		}
		resolved := r.resolve(f, ref)
		candidates, _ := r.candidates(resolved)
		for _, target := range candidates {
			verdict := r.means(resolved, target)
			edge := Edge{f.site(ref, verdict == yes), target.public()}
			if verdict != no && !listed[edge] {
				listed[edge] = true
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// candidates lists the symbols that a reference names, or failing that the few that it might.
func (r *worker) candidates(ref reference) (found []symbol, tooMany bool) {
	open := ref.limited
	for _, meaning := range ref.meanings {
		open = open || meaning[0].kind == kindUnknown || meaning[0].kind == kindLost || meaning[0].kind == kindMissing ||
			r.isUnfollowed(meaning[0])
		for _, v := range preferDefinitions(meaning) {
			if v.kind == kindNamed {
				found = append(found, v.symbol)
			}
		}
	}
	name := ref.file.uses.Name(ref.Ref)
	if len(found) > 0 || !open || ref.Role != facts.RoleCall {
		return found, false
	}
	if v := ref.meanings[0][0]; v.kind == kindLost && v.name != "" && v.name != facts.Default {
		name = v.name
	}
	if len(r.filesDefining(name)) > maxGuesses {
		return nil, true
	}
	found = slices.Collect(r.definitions(ref.file, name, nil))
	if len(found) > maxGuesses {
		return nil, true
	}
	return found, false
}

// UnlistedCall is a call that Callees leaves out, because it may mean any of many symbols called Name.
type UnlistedCall struct {
	Name string
	Line int
}

// UnlistedCalls gives the calls inside a symbol that Callees leaves out, in source order.
func (r *Resolver) UnlistedCalls(s Symbol) ([]UnlistedCall, error) {
	return askAbout(r, s, func(r *worker, from symbol) (calls []UnlistedCall) {
		uses := r.uses(from.file)
		for i := range uses.Refs {
			ref := &uses.Refs[i]
			if ref.Role != facts.RoleCall || !from.holds(ref.From) {
				continue
			}
			if _, tooMany := r.candidates(r.resolve(from.file, ref)); tooMany {
				calls = append(calls, UnlistedCall{uses.Name(ref), int(ref.Line)})
			}
		}
		return slices.Compact(calls)
	})
}
