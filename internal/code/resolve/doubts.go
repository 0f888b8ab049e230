package resolve

import (
	"path"
	"slices"

	"codetree/internal/code/facts"
)

// Doubts gives, by path and line, the references by a symbol's name that Usages leaves out without knowing
// what they mean. One example is a call from another language. With callsOnly it gives only calls.
func (r *Resolver) Doubts(s Symbol, callsOnly bool) ([]Site, error) {
	return askAbout(r, s, func(r *worker, target symbol) (sites []Site) {
		if target.isLocal() && !target.isMember() || target.isConstructor() {
			return nil
		}
		for _, p := range r.source.Mentioning(target.name()) {
			sites = r.appendDoubts(sites, r.file(p), target, callsOnly)
		}
		return sites
	})
}

func (r *worker) appendDoubts(sites []Site, f *file, target symbol, callsOnly bool) []Site {
	uses := r.uses(f)
	// What a reference leads to depends on its expression and its role, and a file repeats a few of those.
	type question struct {
		expr facts.ExprID
		role facts.Role
	}
	doubted := map[question]bool{}
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		if callsOnly && ref.Role != facts.RoleCall || uses.Name(ref) != target.name() {
			continue
		}
		q := question{ref.Expr, ref.Role}
		doubt, known := doubted[q]
		if !known {
			doubt = r.isDoubt(r.resolve(f, ref), target)
			doubted[q] = doubt
		}
		if doubt {
			sites = addSite(sites, f.site(ref, false))
		}
	}
	return sites
}

func (r *worker) isDoubt(ref reference, target symbol) bool {
	leadsNowhere := slices.ContainsFunc(ref.meanings, func(meaning []*value) bool {
		v := meaning[0]
		isUnimported := v.kind == kindExternal && v.via == nil && ref.expression().Op == facts.OpName &&
			!ref.file.binds(target.name())
		return v.kind == kindUnknown || v.kind == kindLost || v.kind == kindMissing || isUnimported
	})
	switch {
	case !leadsNowhere:
		return false
	case !target.file.rules.canUse(ref.file.path):
		return true
	case r.means(ref, target) != no || !r.couldReach(ref, target):
		return false
	case ref.expression().Op == facts.OpMember:
		// Only a dynamic language lets a value have a plain function or a type for a member.
		return target.isMember() || ref.file.rules.dynamic
	}
	return !target.isMember()
}

func (ref reference) expression() *facts.Expr { return ref.file.used.exprs.At(ref.Expr) }

// binds reports whether the file imports or declares something by this name.
func (f *file) binds(name string) bool {
	return slices.ContainsFunc(f.Bindings, func(b facts.Binding) bool { return b.Name == name })
}

// WrittenAs gives the word by which other code names a symbol: its own name, or for a constructor its type's.
func (r *Resolver) WrittenAs(s Symbol) (string, error) {
	return askAbout(r, s, func(r *worker, target symbol) string {
		if !target.isConstructor() {
			return target.name()
		}
		r.begin()
		if owner := r.ownerOf(target); owner.kind == kindInstance {
			return owner.symbol.name()
		}
		return target.name()
	})
}

// ImportedAs gives the word that an import of a file would have: its name without the extension, or its folder's.
func (r *Resolver) ImportedAs(file string) (string, error) {
	return ask(r, func(r *worker) string {
		f := r.file(file)
		standsForFolder := f.is(familyGo) || slices.Contains(moduleKeysOf(f), facts.RelativeKey)
		if standsForFolder && path.Dir(file) != "." {
			return path.Base(path.Dir(file))
		}
		base := path.Base(file)
		if stem := base[:len(base)-len(path.Ext(base))]; stem != "" {
			return stem
		}
		return base
	})
}
