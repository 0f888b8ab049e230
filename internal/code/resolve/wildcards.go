package resolve

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// inWildcards looks in what scope imports, or re-exports, as a whole.
func (r *worker) inWildcards(scope symbol, name string, m mode, exported bool) *value {
	var fallback *value
	wildcards := r.wildcardsOf(scope, exported)
	for _, i := range wildcards.offering(name) {
		source := r.eval(&scope.file.declared, wildcards.all[i].Value, wantType)
		found := source
		if source.kind != kindLost {
			found = r.findOn(source, name, m)
		}
		switch {
		case found == nil && r.isUnfollowedPackage(source, name), found != nil && found.kind == kindLost:
			fallback = lost
		case found != nil:
			return found
		}
	}
	if wildcards.anyLost {
		return lost
	}
	return fallback
}

type wildcardsKey struct {
	scope    symbol
	exported bool
}

// wildcardIndex tells which of a scope's wildcards may bring in a name. Without it, each name that is
// looked up in a barrel of N modules would be looked for in all N.
type wildcardIndex struct {
	all []*facts.Binding
	// always lists the wildcards that may bring in any name.
	always []int
	byName map[string][]int
	// anyLost is set if a wildcard, here or further on, leads to a module that was not found.
	anyLost bool
}

func (w *wildcardIndex) offering(name string) []int {
	if len(w.byName[name]) == 0 {
		return w.always
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(w.always, w.byName[name]))))
}

func wildcardsIn(scope symbol, exported bool) (found []*facts.Binding) {
	for b := range scope.bindings(facts.Wildcard) {
		if b.Exported == exported {
			found = append(found, b)
		}
	}
	return found
}

func (r *worker) wildcardsOf(scope symbol, exported bool) *wildcardIndex {
	const mostWildcardsToTry = 16
	key := wildcardsKey{scope, exported}
	if w := r.wildcards[key]; w != nil {
		return w
	}
	w := &wildcardIndex{all: wildcardsIn(scope, exported)}
	if len(w.all) <= mostWildcardsToTry {
		for i := range w.all {
			w.always = append(w.always, i)
		}
	} else {
		w.byName = map[string][]int{}
		// A module counts for the first wildcard that reaches it, since that is where a search would find it.
		seen := map[symbol]bool{scope: true}
		for i, b := range w.all {
			if !r.indexWildcard(w, i, scope, b, seen) {
				w.always = append(w.always, i)
			}
		}
	}
	r.wildcards[key] = w
	return w
}

// indexWildcard files the names that b brings in under wildcard i. It reports whether those are all of them.
func (r *worker) indexWildcard(w *wildcardIndex, i int, scope symbol, b *facts.Binding, seen map[symbol]bool) bool {
	r.tick()
	source := r.wildcardSource(scope, b)
	switch {
	case source.kind == kindLost:
		w.anyLost = true
		return true
	case source.kind == kindExternal, source.kind == kindModule && seen[source.symbol]:
		return true
	case source.kind != kindModule:
		return false
	}
	module, f := source.symbol, source.symbol.file
	seen[module] = true
	offer := func(name string) {
		if offers := w.byName[name]; len(offers) == 0 || offers[len(offers)-1] != i {
			w.byName[name] = append(offers, i)
		}
	}
	for _, name := range f.names {
		offer(name)
	}
	complete := true
	for main := range module.bindings(facts.Default) {
		// What stands for the module as a whole lends it its members. They are known if it is defined here.
		e := f.Exprs.At(main.Value)
		for _, field := range e.List {
			offer(f.Exprs.At(field).Name)
		}
		isOwn := e.Op == facts.OpRecord || e.Op == facts.OpSymbol ||
			e.Op == facts.OpName && slices.ContainsFunc(f.named(e.Name), func(at int32) bool { return at >= 0 })
		complete = complete && isOwn
	}
	if isPythonPackage(f) {
		for p := range r.source.Under(folderPrefix(f.dir)) {
			submodule := p[len(folderPrefix(f.dir)):]
			offer(submodule[:strings.IndexAny(submodule+".", "./")])
		}
	}
	for _, inner := range wildcardsIn(module, f.is(familyJS)) {
		complete = r.indexWildcard(w, i, module, inner, seen) && complete
	}
	return complete
}

// wildcardSource finds what a wildcard names without searching any wildcard, so that an index never needs itself.
// It gives unknown where that is not enough.
func (r *worker) wildcardSource(scope symbol, b *facts.Binding) *value {
	f := scope.file
	var follow func(id facts.ExprID) *value
	follow = func(id facts.ExprID) *value {
		e := f.Exprs.At(id)
		switch {
		case e.Op == facts.OpImport:
			return r.imported(f, e)
		case !f.is(familyRust):
			return unknown
		case e.Op == facts.OpRoot:
			return r.root(f)
		}
		outer := moduleOf(f.symbol(e.N - 1))
		if e.Op == facts.OpMember {
			outer = follow(e.X)
		}
		switch {
		case outer.kind != kindModule || e.Op != facts.OpMember && e.Op != facts.OpName:
			return unknown
		case e.Name == "self":
			return outer
		case e.Name == "super":
			return r.rustParent(outer.symbol).orUnknown()
		}
		for s := range outer.symbol.file.symbolsNamed(e.Name) {
			if s.kind() == facts.Mod && s.parent() == outer.symbol {
				return r.namespaceOf(s)
			}
		}
		return unknown
	}
	return follow(b.Value)
}
