package resolve

import (
	"slices"

	"codetree/internal/code/facts"
)

// Implementations gives the subtypes and implementers of a type, or the overrides of a method, by
// path and line. Each site is a definition, which From indexes.
func (r *Resolver) Implementations(s Symbol) ([]Site, error) {
	return askAbout(r, s, func(r *worker, target symbol) []Site {
		r.begin()
		var found []implementation
		if owner := r.ownerOf(target); target.isType() {
			found = r.subtypes(target)
		} else if owner.kind == kindInstance && !target.isExtension() {
			found = r.overrides(target, owner.symbol)
		}
		sites := make([]Site, len(found))
		for i, each := range found {
			sites[i] = Site{
				Path: each.symbol.file.path, Line: int(each.symbol.facts().NameLine), From: int(each.symbol.index),
				Role: facts.RoleType, Resolved: each.certainty == yes,
			}
		}
		slices.SortStableFunc(sites, compareSites)
		return sites
	})
}

// implementation is a type, a block that extends one, or a method.
type implementation struct {
	symbol    symbol
	certainty certainty
}

// subtypes gives the direct and indirect subtypes of a type, nearest first.
func (r *worker) subtypes(t symbol) []implementation {
	// The search starts many evaluations of its own, so the one around it is set aside.
	defer func(outer evaluation) { r.evaluation = outer }(r.evaluation)
	r.evaluation = newEvaluation()
	found, known := r.subtypesOf[t]
	if !known {
		found = r.searchSubtypes(t)
		r.subtypesOf[t] = found
	}
	return found
}

func (r *worker) searchSubtypes(t symbol) []implementation {
	found := []implementation{{t, yes}}
	seen := map[symbol]bool{t: true}
	add := func(s symbol, c certainty) {
		if c != no && !seen[s] {
			seen[s] = true
			found = append(found, implementation{s, c})
		}
	}
	if t.file.is(familyGo) && t.isInterface() {
		r.goImplementers(t, add)
	}
	for i := 0; i < len(found); i++ {
		super := found[i]
		if super.symbol.isExtension() {
			continue
		}
		for _, s := range r.possibleHeirs(super.symbol) {
			add(s, min(super.certainty, r.extends(s, super.symbol)))
		}
	}
	return found[1:]
}

// possibleHeirs gives, by path, the symbols that may name t among their supertypes.
func (r *worker) possibleHeirs(t symbol) []symbol {
	var found []symbol
	for _, a := range r.spellings(t) {
		if a.file != "" {
			a.name = "" // All of a file's types are filed at once.
		}
		if r.heirs[a] == nil {
			r.heirs[a] = r.bySupertype(r.filesIn(a, t.file))
		}
		for _, s := range append(shelvesLike(t), shelf{kind: shelfAnything, name: t.name()}) {
			found = append(found, r.heirs[a][s]...)
		}
	}
	slices.SortFunc(found, compareSymbols)
	return slices.Compact(found)
}

func (r *worker) bySupertype(files []*file) map[shelf][]symbol {
	heirs := map[shelf][]symbol{}
	for _, f := range files {
		if f.heirs == nil {
			f.heirs = r.heirsIn(f)
		}
		for key, symbols := range f.heirs {
			heirs[key] = append(heirs[key], symbols...)
		}
	}
	return heirs
}

func (r *worker) heirsIn(f *file) map[shelf][]symbol {
	heirs := map[shelf][]symbol{}
	for i := range f.Symbols {
		s := f.symbol(int32(i))
		for _, id := range f.Exprs.At(s.facts().Supers).List {
			r.begin()
			var shelves []shelf
			for _, v := range r.eval(&f.declared, id, asInstance).alternatives() {
				if v.kind == kindInstance {
					shelves = append(shelves, shelvesOf(v.symbol)...)
				}
			}
			if name := r.unfollowedName(f, id); name != "" {
				shelves = append(shelves, shelf{kind: shelfAnything, name: name})
			}
			for _, key := range shelves {
				heirs[key] = append(heirs[key], s)
			}
		}
	}
	return heirs
}

// unfollowedName gives the name of a supertype that may be the project's but could not be followed.
func (r *worker) unfollowedName(f *file, id facts.ExprID) string {
	for f.Exprs.At(id).Op == facts.OpInstance || f.Exprs.At(id).Op == facts.OpApply {
		id = f.Exprs.At(id).X
	}
	if v := r.eval(&f.declared, id, wantType); r.limited || v.kind == kindLost || r.isUnfollowed(v) {
		return f.Exprs.At(id).Name
	}
	return ""
}

// extends tells whether s names super among its direct supertypes.
func (r *worker) extends(s, super symbol) certainty {
	r.begin()
	for _, declared := range r.declaredSupertypes(s) {
		alternatives := declared.alternatives()
		if slices.ContainsFunc(alternatives, func(v *value) bool { return v.kind == kindInstance && r.same(v.symbol, super) }) {
			if len(alternatives) > 1 {
				return maybe
			}
			return yes
		}
	}
	for _, id := range s.file.Exprs.At(s.facts().Supers).List {
		if r.unfollowedName(s.file, id) == super.name() {
			return maybe
		}
	}
	return no
}

// goImplementers tries the types that have the interface's rarest method.
func (r *worker) goImplementers(iface symbol, add func(symbol, certainty)) {
	methods := r.requirements(iface)
	if len(methods) == 0 {
		return
	}
	rarest := slices.MinFunc(methods, func(a, b symbol) int { return len(r.filesDefining(a.name())) - len(r.filesDefining(b.name())) })
	for method := range r.definitions(iface.file, rarest.name(), nil) {
		r.begin()
		owner := r.ownerOf(method)
		if owner.kind != kindInstance || owner.symbol.isInterface() || !rarest.facts().Exported && method.file.dir != iface.file.dir {
			continue
		}
		verdict := r.satisfies(owner.symbol, iface)
		add(owner.symbol, verdict)
		if verdict != no || len(methods) == 1 {
			continue
		}
		// A type that embeds this one may have the other methods.
		for _, embedder := range r.subtypes(owner.symbol) {
			r.begin()
			add(embedder.symbol, r.satisfies(embedder.symbol, iface))
		}
	}
}

func (r *worker) overrides(method, owner symbol) []implementation {
	var found []implementation
	seen := map[symbol]bool{method: true}
	for _, subtype := range r.subtypes(owner) {
		r.begin()
		own := r.ownMember(subtype.symbol, method.name(), wantCallee)
		if subtype.symbol.isExtension() {
			own = r.declaredIn(subtype.symbol, method.name(), wantCallee, nil)
		} else if method.file.is(familyGo) && owner.isInterface() {
			own = r.typeMember(subtype.symbol, method.name(), wantCallee)
		}
		for _, v := range preferDefinitions(own.orUnknown().split(kindGroup)) {
			if v.kind == kindNamed && !seen[v.symbol] && (!method.file.rules.overloads || r.sameParameters(v.symbol, method)) {
				seen[v.symbol] = true
				found = append(found, implementation{v.symbol, subtype.certainty})
			}
		}
	}
	return found
}
