package rename

import (
	"fmt"
	"sort"

	"codetree/internal/base/parallel"
	"codetree/internal/base/textedit"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/edit"
	"codetree/query/internal/view"
)

// trial is the project as a rename would leave it.
type trial struct {
	*renaming
	after *Project
	// rewrites has the changes of each file, in order, and growth how much longer it is after each.
	rewrites map[*file][]rewritten
	growth   map[*file][]int
	// renamed is the family there, and found the references by its new name.
	renamed []resolve.Symbol
	found   map[spot]resolve.Namesake
}

func (r *renaming) try(name string) (*trial, error) {
	t := &trial{renaming: r, rewrites: map[*file][]rewritten{}, growth: map[*file][]int{}}
	versions := map[string]*edit.Source{}
	var sources []*edit.Source
	for _, f := range r.files {
		var spans []textedit.Span
		growth := 0
		for _, p := range f.places {
			if p.changes() {
				each := f.rewrite(p, r.from, name)
				growth += len(each.New) - (each.To - each.From)
				spans = append(spans, each.Span)
				t.rewrites[f], t.growth[f] = append(t.rewrites[f], each), append(t.growth[f], growth)
			}
		}
		if len(spans) == 0 {
			continue
		}
		version, err := f.With(spans...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, err)
		}
		versions[f.Path], sources = version, append(sources, version)
	}
	if err := parallel.Each(r.ctx, sources, func(s *edit.Source) { s.Uses() }); err != nil {
		return nil, err
	}
	t.after = r.project.with(r.ctx, versions)
	t.findRenamed(name)
	if len(t.renamed) == 0 {
		return nil, fmt.Errorf("%s would no longer parse as it does", r.target.Path)
	}
	var err error
	t.found, err = t.bearings(name)
	return t, err
}

// moved gives the place in the new text of a name that started at an offset.
func (t *trial) moved(f *file, offset int) spot {
	rewrites := t.rewrites[f]
	if len(rewrites) == 0 {
		return spot{f.Path, f.position(offset)}
	}
	i := sort.Search(len(rewrites), func(i int) bool { return rewrites[i].To > offset })
	if i < len(rewrites) && rewrites[i].From <= offset {
		offset = rewrites[i].From + rewrites[i].nameAt
	}
	if i > 0 {
		offset += t.growth[f][i-1]
	}
	return spot{f.Path, (&file{Source: t.after.changed[f.Path]}).position(offset)}
}

// nameSpots gives where a name that starts at a spot may be recorded, which is before its sign if it has one.
func nameSpots(s spot) []spot {
	signed := s
	signed.at.Column--
	return []spot{s, signed}
}

func (t *trial) findRenamed(name string) {
	for _, f := range t.files {
		defined := map[spot]bool{}
		for _, p := range f.places {
			if p.part == asDefinition {
				for _, s := range nameSpots(t.moved(f, p.offset)) {
					defined[s] = true
				}
			}
		}
		if len(defined) == 0 {
			continue
		}
		isNamed := func(s *facts.Symbol) bool { return s.Name == name }
		for _, d := range view.Select(f.Path, t.after.changed[f.Path].Outline(), isNamed) {
			if defined[spotOf(d)] {
				t.renamed = append(t.renamed, d.Symbol)
			}
		}
	}
}

func (t *trial) bearings(name string) (map[spot]resolve.Namesake, error) {
	references, err := t.after.resolver.Namesakes(name, t.renamed, func(string) bool { return true })
	found := map[spot]resolve.Namesake{}
	for _, ref := range references {
		if at := (spot{ref.Path, ref.At}); found[at].Bearing <= ref.Bearing {
			found[at] = ref
		}
	}
	return found, err
}
