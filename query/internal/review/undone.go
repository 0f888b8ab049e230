package review

import (
	"iter"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// undoneSource is the later tree with the earlier version of each file that lost a symbol. In it, what still
// uses a removed symbol resolves as any other reference does.
type undoneSource struct {
	resolve.Source
	restored map[string]*gitindex.Document
	// definers has the restored paths by the names that they define.
	definers map[string][]string
	// paths lists every path, if some of the restored ones are not in the later tree.
	paths []string
}

func newUndoneSource(s *view.Snapshot, differences []gitindex.Difference, changes []Change) *undoneSource {
	u := &undoneSource{
		Source: s.Source(), restored: map[string]*gitindex.Document{}, definers: map[string][]string{},
	}
	lost := map[string]bool{}
	for _, c := range changes {
		lost[c.Path] = lost[c.Path] || c.Kind == diffing.Removed
	}
	var deleted []string
	for _, d := range differences {
		if !lost[d.Path] {
			continue
		}
		outline, err := d.Before.Outline()
		if err != nil {
			continue
		}
		u.restored[d.Path] = d.Before
		for i := range outline.Symbols {
			u.definers[outline.Symbols[i].Name] = append(u.definers[outline.Symbols[i].Name], d.Path)
		}
		if s.File(d.Path) == nil {
			deleted = append(deleted, d.Path)
		}
	}
	if deleted != nil {
		u.paths = sortedOnce(deleted, view.Paths(s.Files()))
	}
	return u
}

func sortedOnce(paths ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(paths...))))
}

func (u *undoneSource) Has(path string) bool { return u.restored[path] != nil || u.Source.Has(path) }

func (u *undoneSource) Under(prefix string) iter.Seq[string] {
	if u.paths == nil {
		return u.Source.Under(prefix)
	}
	return func(yield func(string) bool) {
		first, _ := slices.BinarySearch(u.paths, prefix)
		for _, path := range u.paths[first:] {
			if !strings.HasPrefix(path, prefix) || !yield(path) {
				return
			}
		}
	}
}

func (u *undoneSource) Defining(name string) []string {
	return sortedOnce(u.definers[name], u.Source.Defining(name))
}

func (u *undoneSource) Linking(name string) []string {
	return sortedOnce(u.definers[name], u.Source.Linking(name))
}

func (u *undoneSource) Outline(path string) (*facts.Outline, error) {
	if doc := u.restored[path]; doc != nil {
		return doc.Outline()
	}
	return u.Source.Outline(path)
}

func (u *undoneSource) Uses(path string) (*facts.Uses, error) {
	if doc := u.restored[path]; doc != nil {
		return doc.Uses(), nil
	}
	return u.Source.Uses(path)
}

func (u *undoneSource) Text(path string) ([]byte, error) {
	if doc := u.restored[path]; doc != nil {
		return doc.Text.Bytes, nil
	}
	return u.Source.Text(path)
}
