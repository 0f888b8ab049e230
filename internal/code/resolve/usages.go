package resolve

import (
	"cmp"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Usages gives the references to a symbol, by path and line, one a line. Do not change the slice.
func (r *Resolver) Usages(s Symbol) ([]Site, error) { return r.lines(s, allUsages) }

// Callers gives the calls of a symbol, by path and line, one a line. Those through a field, a variable, a table or
// a parameter that holds it are possible. Do not change the slice.
func (r *Resolver) Callers(s Symbol) ([]Site, error) { return r.lines(s, allCalls) }

// Writes gives the references that give a field or a variable a value, as Usages does.
func (r *Resolver) Writes(s Symbol) ([]Site, error) { return r.lines(s, allWrites) }

type usageQuestion uint8

const (
	allUsages usageQuestion = iota
	allCalls
	allWrites
)

func (r *Resolver) lines(s Symbol, question usageQuestion) ([]Site, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) []Site {
		key := usagesKey{target, question}
		sites, known := w.usages.answers[key]
		if !known {
			for _, site := range sitesOf(w.usages.answer(target, question)) {
				sites = addSite(sites, site)
			}
			w.usages.answers[key] = sites
		}
		return sites
	})
}

// Walk gives the usages of one symbol after another. A reference that may mean any of a thousand namesakes
// is given for the first of them only. It is not safe for concurrent use.
type Walk struct {
	resolver *Resolver
	given    *given
}

// given is what a search need not give again as possible.
type given struct {
	classes map[*mentionClass]bool
	holders map[holder]bool
	// followsArguments is not set for a walk. That goes on from the place where a function is passed, and would
	// otherwise take in every other user of the callee.
	followsArguments bool
}

func newGiven() *given { return &given{classes: map[*mentionClass]bool{}, holders: map[holder]bool{}} }

// Walk starts a walk that has given nothing yet.
func (r *Resolver) Walk() *Walk { return &Walk{r, newGiven()} }

// Usages gives every reference to a symbol, by path and place. It may leave out a possible one that it gave before.
func (walk *Walk) Usages(s Symbol) ([]Site, error) {
	return askAbout(walk.resolver, s, func(w *worker, target infer.Symbol) []Site {
		return sitesOf(w.usages.hits(target, everyReference, walk.given))
	})
}

// Users is Usages with the calls through the fields, variables and tables in which the symbol is stored.
func (walk *Walk) Users(s Symbol) ([]Site, error) {
	return askAbout(walk.resolver, s, func(w *worker, target infer.Symbol) []Site {
		own := w.usages.hits(target, everyReference, walk.given)
		return sitesOf(append(own, w.usages.throughValues(target, own, walk.given)...))
	})
}

// usageSearch goes from a symbol to the references that mean it.
type usageSearch struct {
	*infer.World
	answers map[usagesKey][]Site
	indexes map[mentionsKey]*mentionIndex
}

type usagesKey struct {
	target   infer.Symbol
	question usageQuestion
}

type mentionsKey struct {
	area infer.Area
	kind refKind
	// ofField is set if only the references to a field are wanted.
	ofField bool
}

func newUsageSearch(w *infer.World) usageSearch {
	return usageSearch{w, map[usagesKey][]Site{}, map[mentionsKey]*mentionIndex{}}
}

// hit is a reference that may mean the target.
type hit struct {
	file    *infer.File
	ref     *facts.Ref
	verdict infer.Certainty
}

func isCall(ref *facts.Ref) bool { return ref.Role == facts.RoleCall }

func only(hits []hit, test func(*facts.Ref) bool) []hit {
	return slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return !test(h.ref) })
}

func (u *usageSearch) answer(target infer.Symbol, question usageQuestion) []hit {
	given := newGiven()
	switch question {
	case allCalls:
		given.followsArguments = true
		own := u.hits(target, callsAndStores, given)
		return append(only(own, isCall), u.throughValues(target, own, given)...)
	case allWrites:
		return only(u.hits(target, everyReference, given), func(ref *facts.Ref) bool { return ref.Writes })
	}
	return u.hits(target, everyReference, given)
}

// hits gives the references of a kind that may mean target, in no order and some of them twice.
// It passes over the classes that have been given.
func (u *usageSearch) hits(target infer.Symbol, kind refKind, given *given) (hits []hit) {
	if target.Kind() == facts.Test {
		return nil // Its name is a title, which no code can use.
	}
	u.Work.Begin()
	if target.IsExtension() {
		// A block stands for its type, unless it has a name of its own.
		if owner := u.Types.OwnerOf(target); owner.Kind == infer.KindInstance && owner.Symbol.Name() == target.Name() {
			target = owner.Symbol
		}
	}
	for _, area := range u.Spellings.Of(target) {
		key := mentionsKey{area, kind, target.Kind() == facts.Field && kind != everyReference}
		for _, class := range u.indexOf(key, target.File).classesFor(target) {
			verdict := u.References.ValueMeans(class.sample, class.value, target)
			if verdict == infer.Yes || verdict == infer.Maybe && !given.classes[class] {
				mentions := u.notRuledOut(class, verdict, target)
				given.classes[class] = given.classes[class] || len(mentions) == len(class.mentions)
				hits = u.appendHits(hits, mentions, verdict, target)
			}
		}
	}
	return hits
}

func (u *usageSearch) indexOf(key mentionsKey, from *infer.File) *mentionIndex {
	index := u.indexes[key]
	if index == nil {
		filesIn := u.Spellings.FilesIn
		if key.ofField {
			filesIn = u.Spellings.FilesHandingOn
		}
		index = newMentionIndex(u.World, filesIn(key.area, from), key.area.Name, key.kind)
		u.indexes[key] = index
	}
	return index
}

// notRuledOut gives the mentions of a class for which its verdict holds.
func (u *usageSearch) notRuledOut(class *mentionClass, verdict infer.Certainty, target infer.Symbol) []*mention {
	if verdict == infer.Yes || target.Kind() != facts.Field {
		return class.mentions
	}
	return slices.DeleteFunc(slices.Clone(class.mentions), func(m *mention) bool {
		mayMean := func(v *infer.Value) bool { return !u.References.RulesOut(m.Reference, v, target) }
		return !slices.ContainsFunc(class.valuesIn(m), mayMean)
	})
}

func (u *usageSearch) appendHits(hits []hit, mentions []*mention, verdict infer.Certainty, target infer.Symbol) []hit {
	for _, m := range mentions {
		own := verdict
		if verdict == infer.Yes && len(m.Meanings) > 1 {
			own = u.References.Means(m.Reference, target) // Its other meanings may contest this one.
		}
		for _, ref := range m.refs {
			h := hit{m.File, ref, own}
			if isCall(ref) && ref.Form == facts.Implied && target.Kind() == facts.Field {
				h.verdict = infer.Maybe // It calls a local that was taken from the field.
			}
			hits = append(hits, h)
		}
	}
	return hits
}

// sitesOf puts hits in order, and keeps the most certain of those for one reference.
func sitesOf(hits []hit) []Site {
	slices.SortFunc(hits, func(a, b hit) int {
		if a.file != b.file {
			return strings.Compare(a.file.Path, b.file.Path)
		}
		x, y := a.ref, b.ref
		return cmp.Or(cmp.Compare(x.Line, y.Line), cmp.Compare(x.Column, y.Column), cmp.Compare(x.Form, y.Form),
			cmp.Compare(x.Role, y.Role), cmp.Compare(x.Expr, y.Expr), cmp.Compare(b.verdict, a.verdict))
	})
	// Files with the same bytes share their references.
	hits = slices.CompactFunc(hits, func(a, b hit) bool { return a.file == b.file && a.ref == b.ref })
	sites := make([]Site, len(hits))
	for i, h := range hits {
		sites[i] = siteOf(h.file, h.ref, h.verdict)
	}
	return sites
}
