package resolve

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Doubts gives, by path and line, the references by a symbol's name that Usages leaves out without knowing
// what they mean. One example is a call from another language. With callsOnly it gives only calls.
func (r *Resolver) Doubts(s Symbol, callsOnly bool) ([]Site, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) (sites []Site) {
		if target.IsLocal() && !target.IsMember() || target.IsConstructor() || target.Kind() == facts.Test {
			return nil
		}
		for _, p := range w.Paths.Mentioning(target.Name()).All {
			sites = appendDoubts(w.World, sites, w.Files.Get(p), target, callsOnly)
		}
		return sites
	})
}

func appendDoubts(w *infer.World, sites []Site, f *infer.File, target infer.Symbol, callsOnly bool) []Site {
	uses := w.Files.Uses(f)
	// What a reference leads to depends on its expression and its role, and a file repeats a few of those.
	type question struct {
		expr facts.ExprID
		role facts.Role
	}
	doubted := map[question]bool{}
	for _, i := range f.RefsNamed(target.Name()) {
		ref := &uses.Refs[i]
		if callsOnly && ref.Role != facts.RoleCall {
			continue
		}
		q := question{ref.Expr, ref.Role}
		doubt, known := doubted[q]
		if !known {
			doubt = isDoubt(w, w.References.Resolve(f, ref), target)
			doubted[q] = doubt
		}
		if doubt {
			sites = addSite(sites, siteOf(f, ref, infer.Maybe))
		}
	}
	return sites
}

func isDoubt(w *infer.World, ref infer.Reference, target infer.Symbol) bool {
	op := ref.Expression().Op
	isUnexplained := func(meaning []*infer.Value) bool {
		v := meaning[0]
		isUndefined := v.Kind == infer.KindExternal && v.Via == nil && op == facts.OpName
		return leadsNowhere(v) || isUndefined && !ref.File.Binds(target.Name())
	}
	switch {
	case !slices.ContainsFunc(ref.Meanings, isUnexplained):
		return false
	case !w.Files.CanUse(target.File, ref.File.Path):
		return true
	case w.References.Means(ref, target) != infer.No || !ref.File.Rules.CouldReach(ref, target):
		return false
	case op == facts.OpMember:
		// Only a dynamic language lets a value have a plain function or a type for a member.
		return target.IsMember() || ref.File.Traits.Dynamic
	}
	// A macro may make a member of a bare name among its arguments.
	return !target.IsMember() || ref.File.Traits.ScopesAreModules && ref.Role == facts.RoleValue
}

// WrittenAs gives the word by which other code names a symbol: its own name, or for a constructor its type's.
func (r *Resolver) WrittenAs(s Symbol) (string, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) string {
		if !target.IsConstructor() {
			return target.Name()
		}
		if owner := w.Types.OwnerOf(target); owner.Kind == infer.KindInstance {
			return owner.Symbol.Name()
		}
		return target.Name()
	})
}
