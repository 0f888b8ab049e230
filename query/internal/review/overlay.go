package review

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// overlay is a snapshot with other versions of some of its files, as a resolver reads it.
type overlay struct {
	resolve.Source
	// versions has nil for a file that is taken away.
	versions map[string]*gitindex.Document
	// uses decodes the references of each version once.
	uses map[string]func() *facts.Uses
	// added are the paths that the snapshot lacks, in order.
	added []string
	// definers and mentioners have the paths of versions by name. Many questions need only one of them.
	definers, mentioners func() map[string][]string
}

func newOverlay(s *view.Snapshot, versions map[string]*gitindex.Document) *overlay {
	o := &overlay{Source: s.Source(), versions: versions, uses: map[string]func() *facts.Uses{}}
	for path, doc := range versions {
		if doc == nil {
			continue
		}
		o.uses[path] = sync.OnceValue(doc.Uses)
		if s.File(path) == nil {
			o.added = append(o.added, path)
		}
	}
	slices.Sort(o.added)
	o.definers = o.index(func(doc *gitindex.Document, add func(name string)) {
		// An outline that cannot be loaded fails the question that asks for it.
		if outline, err := doc.Outline(); err == nil {
			for i := range outline.Symbols {
				add(outline.Symbols[i].Name)
			}
		}
	})
	o.mentioners = o.index(func(doc *gitindex.Document, add func(name string)) {
		o.uses[doc.Path]().EachName(func(name string, _ int) { add(name) })
	})
	return o
}

func (o *overlay) index(eachName func(*gitindex.Document, func(name string))) func() map[string][]string {
	return sync.OnceValue(func() map[string][]string {
		byName := map[string][]string{}
		for path, doc := range o.versions {
			if doc != nil {
				eachName(doc, func(name string) { byName[name] = append(byName[name], path) })
			}
		}
		return byName
	})
}

func (o *overlay) Has(path string) bool {
	if doc, differs := o.versions[path]; differs {
		return doc != nil
	}
	return o.Source.Has(path)
}

func (o *overlay) Under(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		first, _ := slices.BinarySearch(o.added, prefix)
		added := o.added[first:]
		// yieldAdded merges in the added paths that sort before a limit.
		yieldAdded := func(limit string) bool {
			for ; len(added) > 0 && strings.HasPrefix(added[0], prefix) && added[0] < limit; added = added[1:] {
				if !yield(added[0]) {
					return false
				}
			}
			return true
		}
		for path := range o.Source.Under(prefix) {
			if !yieldAdded(path) || o.Has(path) && !yield(path) {
				return
			}
		}
		yieldAdded(prefix + "\xff")
	}
}

func (o *overlay) Defining(name string) []string {
	return o.merge(o.Source.Defining(name), o.definers()[name])
}

func (o *overlay) Linking(name string) []string {
	return o.merge(o.Source.Linking(name), o.definers()[name])
}

func (o *overlay) Mentioning(name string) []string {
	return o.merge(o.Source.Mentioning(name), o.mentioners()[name])
}

func (o *overlay) merge(indexed, own []string) []string {
	paths := slices.DeleteFunc(indexed, func(path string) bool {
		_, differs := o.versions[path]
		return differs
	})
	if len(own) == 0 {
		return paths
	}
	return slices.Compact(slices.Sorted(slices.Values(append(paths, own...))))
}

func (o *overlay) Outline(path string) (*facts.Outline, error) {
	if doc := o.versions[path]; doc != nil {
		return doc.Outline()
	}
	return o.Source.Outline(path)
}

func (o *overlay) Uses(path string) (*facts.Uses, error) {
	if uses := o.uses[path]; uses != nil {
		return uses(), nil
	}
	return o.Source.Uses(path)
}

func (o *overlay) Text(path string) ([]byte, error) {
	if doc := o.versions[path]; doc != nil {
		return doc.Text.Bytes, nil
	}
	return o.Source.Text(path)
}
