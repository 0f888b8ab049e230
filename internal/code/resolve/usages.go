package resolve

import (
	"cmp"
	"slices"
	"strings"

	"codetree/internal/code/infer"
)

// Usages gives the references to a symbol, by path and line, one a line. Do not change the slice.
func (r *Resolver) Usages(s Symbol) ([]Site, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) []Site { return w.usages.lines(target, false) })
}

// Callers gives the calls of a symbol, by path and line, one a line. Do not change the slice.
func (r *Resolver) Callers(s Symbol) ([]Site, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) []Site { return w.usages.lines(target, true) })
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
func (walk *Walk) Usages(s Symbol) ([]Site, error) {
	return askAbout(walk.resolver, s, func(w *worker, target infer.Symbol) []Site {
		return w.usages.every(target, false, walk.given)
	})
}

// usageSearch goes from a symbol to the references that mean it.
type usageSearch struct {
	*infer.World
	answers map[usagesKey][]Site
	indexes map[mentionsKey]*mentionIndex
}

type usagesKey struct {
	target    infer.Symbol
	callsOnly bool
}

type mentionsKey struct {
	area      infer.Area
	callsOnly bool
}

func newUsageSearch(w *infer.World) usageSearch {
	return usageSearch{w, map[usagesKey][]Site{}, map[mentionsKey]*mentionIndex{}}
}

// lines gives one site for each line that refers to target.
func (u *usageSearch) lines(target infer.Symbol, callsOnly bool) []Site {
	key := usagesKey{target, callsOnly}
	sites, known := u.answers[key]
	if !known {
		for _, site := range u.every(target, callsOnly, map[*mentionClass]bool{}) {
			sites = addSite(sites, site)
		}
		u.answers[key] = sites
	}
	return sites
}

// hit is a reference, by its index in a file, that may mean the target.
type hit struct {
	file    *infer.File
	ref     int32
	verdict infer.Certainty
}

// every gives a site for each reference, in order. It passes over the classes in given, and adds to them.
func (u *usageSearch) every(target infer.Symbol, callsOnly bool, given map[*mentionClass]bool) []Site {
	if target.IsExtension() {
		if owner := u.Types.OwnerOf(target); owner.Kind == infer.KindInstance {
			target = owner.Symbol
		}
	}
	var hits []hit
	for _, area := range u.Spellings.Of(target) {
		for _, class := range u.indexOf(mentionsKey{area, callsOnly}, target.File).classesFor(target) {
			verdict := u.References.ValueMeans(class.sample, class.value, target)
			if verdict == infer.Yes || verdict == infer.Maybe && !given[class] {
				given[class] = true
				hits = u.appendHits(hits, class, verdict, target)
			}
		}
	}
	return sitesOf(hits)
}

func (u *usageSearch) indexOf(key mentionsKey, from *infer.File) *mentionIndex {
	index := u.indexes[key]
	if index == nil {
		index = newMentionIndex(u.World, u.Spellings.FilesIn(key.area, from), key.area.Name, key.callsOnly)
		u.indexes[key] = index
	}
	return index
}

func (u *usageSearch) appendHits(hits []hit, class *mentionClass, verdict infer.Certainty, target infer.Symbol) []hit {
	for _, m := range class.mentions {
		own := verdict
		if verdict == infer.Yes && len(m.Meanings) > 1 {
			own = u.References.Means(m.Reference, target) // Its other meanings may contest this one.
		}
		for _, ref := range m.refs {
			hits = append(hits, hit{m.File, ref, own})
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
		return cmp.Or(cmp.Compare(a.ref, b.ref), cmp.Compare(b.verdict, a.verdict))
	})
	hits = slices.CompactFunc(hits, func(a, b hit) bool { return a.file == b.file && a.ref == b.ref })
	sites := make([]Site, len(hits))
	for i, h := range hits {
		sites[i] = siteOf(h.file, &h.file.Uses.Refs[h.ref], h.verdict)
	}
	return sites
}
