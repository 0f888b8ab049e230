package locate

import (
	"context"
	"slices"

	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/query/internal/view"
)

// aliased gives the symbols that these files import or export as name.
func aliased(ctx context.Context, s *view.Snapshot, paths []string, name string) (found []view.Definition, err error) {
	symbols, err := s.Resolver(ctx).Aliased(paths, name)
	for _, symbol := range symbols {
		d, err := s.Load(symbol)
		if err != nil {
			return nil, err
		}
		found = append(found, d)
	}
	return found, err
}

// sourcesWithWord gives the source files that may have a name in their text.
func sourcesWithWord(s *view.Snapshot, name string) (paths []string) {
	// The last term is the rarest, since it is the whole of a name that has several parts.
	last := ""
	words.Each([]byte(name), func(term []byte, _ bool) { last = string(term) })
	paths = view.Paths(s.Mentioning(name))
	s.EachFileWithWord(last, func(f *gitindex.File, _ int) {
		if view.IsCode(f) {
			paths = append(paths, f.Path)
		}
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}
