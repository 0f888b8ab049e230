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
		for _, u := range w.unexplainedBy(doubtsKey{target.Name(), callsOnly}) {
			w.Work.Begin()
			if couldMean(w.World, *u.meaning, target) {
				sites = addSite(sites, u.site)
			}
		}
		return sites
	})
}

type doubtsKey struct {
	name      string
	callsOnly bool
}

// unexplained is a reference that may lead nowhere.
type unexplained struct {
	site    Site
	meaning *infer.Reference
}

// unexplainedBy looks at a name's references once, however many symbols bear it.
func (w *worker) unexplainedBy(key doubtsKey) []unexplained {
	found, known := w.unexplained[key]
	if !known {
		for _, p := range w.Paths.Mentioning(key.name).All {
			found = appendUnexplained(w.World, found, w.Files.Get(p), key)
		}
		w.unexplained[key] = found
	}
	return found
}

func appendUnexplained(w *infer.World, found []unexplained, f *infer.File, key doubtsKey) []unexplained {
	uses := w.Files.Uses(f)
	// What a reference leads to depends on its expression and its role, and a file repeats a few of those.
	type question struct {
		expr facts.ExprID
		role facts.Role
	}
	meanings := map[question]*infer.Reference{}
	for _, i := range f.RefsNamed(key.name) {
		ref := &uses.Refs[i]
		if key.callsOnly && ref.Role != facts.RoleCall {
			continue
		}
		q := question{ref.Expr, ref.Role}
		meaning, known := meanings[q]
		if !known {
			resolved := w.References.Resolve(f, ref)
			if isUnexplained(resolved, key.name) {
				meaning = &resolved
			}
			meanings[q] = meaning
		}
		if meaning != nil {
			found = append(found, unexplained{siteOf(f, ref, infer.Maybe), meaning})
		}
	}
	return found
}

func isUnexplained(ref infer.Reference, name string) bool {
	return slices.ContainsFunc(ref.Meanings, func(meaning []*infer.Value) bool {
		v := meaning[0]
		isUndefined := v.Kind == infer.KindExternal && v.Via == nil && ref.Expression().Op == facts.OpName
		return leadsNowhere(v) || isUndefined && !ref.File.Binds(name)
	})
}

func isDoubt(w *infer.World, ref infer.Reference, target infer.Symbol) bool {
	return isUnexplained(ref, target.Name()) && couldMean(w, ref, target)
}

// couldMean reports whether an unexplained reference could be to target.
func couldMean(w *infer.World, ref infer.Reference, target infer.Symbol) bool {
	switch {
	case !w.Files.CanUse(target.File, ref.File.Path):
		return true
	case w.References.Means(ref, target) != infer.No || !ref.File.Rules.CouldReach(ref, target):
		return false
	case ref.Expression().Op == facts.OpMember:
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
