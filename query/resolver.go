package query

import (
	"context"
	"fmt"
	"iter"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
)

type resolverKey struct{}

// resolverOf gives a resolver that stops when ctx is done. Make one for a request, not one for each question.
func resolverOf(ctx context.Context, s *gitindex.Snapshot) *resolve.Resolver {
	pool := gitindex.Memo(s, resolverKey{}, func() *resolve.Pool { return resolve.NewPool(snapshotSource{s}) })
	return pool.Resolver(ctx)
}

func (d definition) resolvable() resolve.Symbol { return resolve.Symbol{Path: d.path, Index: d.index} }

// definitionOf turns a resolver's symbol back into one of the snapshot.
func definitionOf(s *gitindex.Snapshot, symbol resolve.Symbol) (definition, error) {
	outline, err := snapshotSource{s}.Outline(symbol.Path)
	if err == nil && symbol.Index >= len(outline.Symbols) {
		err = fmt.Errorf("%q was parsed again during the query: ask again", symbol.Path)
	}
	return definition{symbol.Path, outline, symbol.Index}, err
}

// snapshotSource is a snapshot as a resolve.Source.
type snapshotSource struct{ s *gitindex.Snapshot }

func (s snapshotSource) Has(path string) bool            { return s.s.File(path) != nil }
func (s snapshotSource) Defining(name string) []string   { return pathsOfFiles(s.s.Defining(name)) }
func (s snapshotSource) Linking(name string) []string    { return pathsOfFiles(s.s.Linking(name)) }
func (s snapshotSource) Mentioning(name string) []string { return pathsOfFiles(s.s.Mentioning(name)) }

func (s snapshotSource) Under(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, f := range s.s.Under(prefix) {
			if !yield(f.Path) {
				return
			}
		}
	}
}

func (s snapshotSource) Outline(path string) (*facts.Outline, error) {
	return loadFile(s.s, path, s.s.Outline)
}
func (s snapshotSource) Uses(path string) (*facts.Uses, error) { return loadFile(s.s, path, s.s.Uses) }

func (s snapshotSource) Text(path string) ([]byte, error) {
	text, err := loadFile(s.s, path, s.s.Text)
	if err != nil {
		return nil, err
	}
	return text.Bytes, nil
}

func loadFile[T any](s *gitindex.Snapshot, path string, load func(*gitindex.File) (*T, error)) (*T, error) {
	f := s.File(path)
	if f == nil {
		return nil, fmt.Errorf("no indexed file %q", path)
	}
	return load(f)
}

func pathsOfFiles(files []*gitindex.File) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return paths
}
