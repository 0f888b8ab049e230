package diffing

import (
	"path"

	"codetree/internal/code/facts"
)

type identity struct {
	qualified string
	kind      facts.Kind
	detail    string
}

// pairBy joins, in order, unpaired definitions that have the same name, kind and detail.
// If accept is set, it chooses among the first few candidates.
func pairBy(before, after []*definition, detail func(*definition) string, accept func(was, is *definition) bool) {
	const mostTries = 16
	waiting := map[identity][]*definition{}
	for _, d := range before {
		if d.partner == nil {
			key := identity{d.Qualified, d.Kind, detail(d)}
			waiting[key] = append(waiting[key], d)
		}
	}
	for _, d := range after {
		if d.partner != nil {
			continue
		}
		key := identity{d.Qualified, d.Kind, detail(d)}
		candidates := waiting[key]
		for i, was := range candidates[:min(len(candidates), mostTries)] {
			if accept == nil || accept(was, d) {
				was.partner, d.partner = d, was
				copy(candidates[1:], candidates[:i])
				waiting[key] = candidates[1:]
				break
			}
		}
	}
}

func noDetail(*definition) string { return "" }

// pairWithinFile goes by content first, because a new overload renumbers the ids of those below it.
func pairWithinFile(before, after *side) {
	signature := func(d *definition) string { return d.Signature }
	pairBy(before.definitions, after.definitions, (*definition).source, nil)
	pairBy(before.definitions, after.definitions, signature, alike)
	pairBy(before.definitions, after.definitions, signature, nil)
	pairBy(before.definitions, after.definitions, noDetail, alike)
	pairBy(before.definitions, after.definitions, noDetail, nil)
}

// pairAcrossFiles needs more than a name: one main or New may go while an unrelated one comes.
func pairAcrossFiles(before, after []*side) {
	var gone, come []*definition
	for i := range before {
		gone, come = append(gone, before[i].definitions...), append(come, after[i].definitions...)
	}
	pairBy(gone, come, (*definition).source, nil)
	pairBy(gone, come, func(d *definition) string { return path.Ext(d.side.path) }, func(was, is *definition) bool {
		parent := is.parent()
		return parent != nil && parent.partner != nil && parent.partner == was.parent() || alike(was, is)
	})
}

func alike(a, b *definition) bool {
	return similarity(countLines([]byte(a.source())), countLines([]byte(b.source()))) >= leastSimilarity
}
