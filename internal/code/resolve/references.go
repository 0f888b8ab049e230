package resolve

import (
	"maps"
	"math"
	"slices"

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

func (r *worker) sites(target symbol, callsOnly bool) []Site {
	key := referencesKey{target, callsOnly}
	if sites, ok := r.references[key]; ok {
		return sites
	}
	r.begin()
	if owner := r.ownerOf(target); target.isExtension() && owner.kind == kindInstance {
		target = owner.symbol
	}
	var sites []Site
	spellings := r.spellings(target)
	for _, p := range slices.Sorted(maps.Keys(spellings)) {
		sites = r.appendSites(sites, r.file(p), spellings[p], target, callsOnly)
	}
	r.references[key] = sites
	return sites
}

func (r *worker) appendSites(sites []Site, f *file, names []string, target symbol, callsOnly bool) []Site {
	uses := r.uses(f)
	// Most references in a file repeat a few expressions.
	type question struct {
		expr, argTypes facts.ExprID
		args           int32
		role           facts.Role
	}
	verdicts := map[question]certainty{}
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		if callsOnly && ref.Role != facts.RoleCall || !slices.Contains(names, uses.Name(ref)) {
			continue
		}
		q := question{ref.Expr, ref.ArgTypes, ref.Args, ref.Role}
		verdict, known := verdicts[q]
		if !known {
			verdict = r.means(r.resolve(f, ref), target)
			verdicts[q] = verdict
		}
		if verdict != no {
			sites = addSite(sites, f.site(ref, verdict == yes))
		}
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

// spellings gives the files that may refer to target, and the names by which they would.
func (r *worker) spellings(target symbol) map[string][]string {
	s := spellingSearch{r: r, target: target, found: map[string][]string{}, searched: map[string]bool{}}
	if target.isConstructor() {
		s.constructorNames()
	}
	if target.isLocal() && !target.isMember() && !target.file.rules.dynamic {
		s.add(target.file, target.name())
	} else {
		s.everywhere(target.name())
	}
	return s.found
}

type spellingSearch struct {
	r        *worker
	target   symbol
	found    map[string][]string
	searched map[string]bool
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
		for p, names := range s.r.spellings(t) {
			s.found[p] = append(append(s.found[p], names...), facts.ConstructorName, "new")
		}
		s.found[t.file.path] = append(s.found[t.file.path], t.name(), facts.ConstructorName, "new")
	}
}

func (s *spellingSearch) everywhere(name string) {
	if s.searched[name] {
		return
	}
	s.searched[name] = true
	home := s.target.file
	s.add(home, name)
	for _, p := range s.r.source.Mentioning(name) {
		if home.rules.canUse(p) && (!home.is(familyGo) || s.target.facts().Exported || home.inSameFolder(p)) {
			s.add(s.r.file(p), name)
		}
	}
}

// add notes that a file may use a name, and follows the other names that the file gives to it.
func (s *spellingSearch) add(f *file, name string) {
	if slices.Contains(s.found[f.path], name) {
		return
	}
	s.found[f.path] = append(s.found[f.path], name)
	for i := range f.Bindings {
		b := &f.Bindings[i]
		e := f.Exprs.At(b.Value)
		if b.Exported && e.Op == facts.OpRecord {
			for _, field := range e.List {
				if field := f.Exprs.At(field); f.Exprs.At(field.X).Name == name {
					s.everywhere(field.Name)
				}
			}
		}
		renames := b.Alias && b.Name != name && (e.Name == name || name == facts.Default && e.Op == facts.OpImport)
		if !renames || b.Name == facts.Wildcard || !s.leadsToTarget(f, b) {
			continue
		}
		if b.Name == facts.Default {
			for _, p := range s.r.importCandidates(f) {
				s.add(s.r.file(p), facts.Default)
			}
		} else {
			s.add(f, b.Name)
			s.everywhere(b.Name)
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
			if slices.ContainsFunc(v.split(kindGroup), func(v *value) bool { return v.kind == kindNamed && s.r.same(v.symbol, s.target) }) {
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
	lineStart := 0
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		if callsOnly && ref.Role != facts.RoleCall || int(ref.Line) > lastLine || from.exists() && !from.holds(ref.From) {
			continue
		}
		if len(edges) > 0 && edges[len(edges)-1].Line != int(ref.Line) {
			lineStart = len(edges)
		}
		resolved := r.resolve(f, ref)
		for _, target := range r.candidates(resolved) {
			verdict := r.means(resolved, target)
			edge := Edge{f.site(ref, verdict == yes), target.public()}
			if verdict != no && !slices.Contains(edges[lineStart:], edge) {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// candidates lists the symbols that a reference names, or failing that the few that it might.
func (r *worker) candidates(ref reference) []symbol {
	var found []symbol
	open := false
	for _, meaning := range ref.meanings {
		open = open || meaning[0].kind == kindUnknown || meaning[0].kind == kindLost || meaning[0].kind == kindMissing
		for _, v := range preferDefinitions(meaning) {
			if v.kind == kindNamed {
				found = append(found, v.symbol)
			}
		}
	}
	name := ref.file.uses.Name(ref.Ref)
	if len(found) > 0 || !open || ref.Role != facts.RoleCall || len(r.filesDefining(name)) > maxGuesses {
		return found
	}
	found = slices.Collect(r.definitions(ref.file, name, nil))
	if len(found) > maxGuesses {
		return nil
	}
	return found
}
