package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/spelling"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/project/role"
)

const maxAmbiguous = 20

// locate finds the one symbol of a snapshot that a caller means.
func locate(s *gitindex.Snapshot, text string) (definition, error) {
	text, err := checkRef(text)
	if err != nil {
		return definition{}, err
	}
	for _, split := range pathRefs(text) {
		path, err := s.Config().Relative(split.path)
		if f := s.File(path); err == nil && f != nil {
			outline, err := s.Outline(f)
			if err != nil {
				return definition{}, err
			}
			return locateInFile(path, outline, split.symbolRef)
		}
		if looksLikePath(split.path) {
			return definition{}, cmp.Or(err, unknownFile(s, split))
		}
	}
	ref := parseSymbolRef(text)
	found, err := findNamed(s, ref)
	if err != nil {
		return definition{}, err
	}
	if len(found) == 0 {
		return definition{}, unknownSymbol(text, nearestSymbols(s, ref))
	}
	return onlyOne(text, found)
}

// located is a symbol with the text of its file.
type located struct {
	definition
	doc *gitindex.Document
	// snapshot is set if one was needed to find it.
	snapshot *gitindex.Snapshot
}

// locateWithText is locate for reads. Given a path it needs no snapshot, and so does not wait for indexing.
func (e *Engine) locateWithText(ctx context.Context, rev, text string) (found located, err error) {
	text, err = checkRef(text)
	if err != nil {
		return found, err
	}
	for _, split := range pathRefs(text) {
		found.doc, err = e.repo.Read(ctx, rev, split.path)
		if err == nil {
			found.definition, err = locateInDocument(found.doc, split.symbolRef)
			return found, err
		} else if looksLikePath(split.path) {
			return found, e.explainUnread(ctx, rev, split.path, err)
		}
	}
	s, err := e.repo.Snapshot(ctx, rev)
	if err != nil {
		return found, err
	}
	return locateIndexed(s, text)
}

func locateIndexed(s *gitindex.Snapshot, text string) (located, error) {
	found, err := locate(s, text)
	if err != nil {
		return located{}, err
	}
	doc, err := s.Document(s.File(found.path))
	return located{found, doc, s}, err
}

func checkRef(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" || len(text) > maxRefBytes {
		return "", errors.New("give a symbol: an id, a name such as Type.method, or path:line")
	}
	return text, nil
}

func locateInDocument(doc *gitindex.Document, ref symbolRef) (definition, error) {
	outline, err := doc.Outline()
	if err != nil {
		return definition{}, err
	}
	return locateInFile(doc.Path, outline, ref)
}

func locateInFile(path string, outline *facts.Outline, ref symbolRef) (definition, error) {
	found := ref.in(path, outline)
	switch {
	case len(found) > 0:
		return onlyOne(ref.name, found)
	case outline.Unparsed != "":
		return definition{}, fmt.Errorf("%q has no symbols (%s): read it by lines", path, outline.Unparsed)
	case ref.line > 0:
		return definition{}, fmt.Errorf("no symbol at line %d of %q: ask for its outline, or read by lines", ref.line, path)
	}
	names := ref.names()
	typed := words.Fold(names[len(names)-1])
	similarity := func(s *facts.Symbol) float64 { return spelling.Similarity(typed, words.Fold(s.Name)) }
	near := definitionsOf(path, outline, func(s *facts.Symbol) bool { return similarity(s) > 0 })
	slices.SortStableFunc(near, func(a, b definition) int { return cmp.Compare(similarity(b.facts()), similarity(a.facts())) })
	return definition{}, unknownSymbol(path+facts.Separator+ref.name, near)
}

// findNamed gives every symbol that a reference without a path may mean, in order of path.
func findNamed(s *gitindex.Snapshot, ref symbolRef) ([]definition, error) {
	var files []*gitindex.File
	for _, name := range ref.names() {
		files = append(files, s.Defining(name)...)
	}
	slices.SortFunc(files, func(a, b *gitindex.File) int { return strings.Compare(a.Path, b.Path) })
	var direct, throughModule []definition
	for _, f := range slices.Compact(files) {
		outline, err := s.Outline(f)
		if err != nil {
			return nil, err
		}
		direct = append(direct, definitionsOf(f.Path, outline, ref.matches)...)
		if len(direct) == 0 {
			throughModule = append(throughModule, definitionsOf(f.Path, outline, func(symbol *facts.Symbol) bool {
				return strings.HasSuffix(ref.name, symbol.Name) && ref.matchesThroughModule(f.Path, symbol)
			})...)
		}
	}
	if len(direct) == 0 {
		return throughModule, nil
	}
	return direct, nil
}

func onlyOne(text string, found []definition) (definition, error) {
	found = likeliest(found)
	if len(found) == 1 {
		return found[0], nil
	}
	slices.SortStableFunc(found, func(a, b definition) int { return cmp.Compare(role.Of(a.path), role.Of(b.path)) })
	more := ""
	if len(found) > maxAmbiguous {
		more = fmt.Sprintf(", and %d more that search lists", len(found)-maxAmbiguous)
	}
	return definition{}, fmt.Errorf("%q is ambiguous; give one of these ids: %s%s", text, joinIDs(found, maxAmbiguous), more)
}

func unknownSymbol(text string, near []definition) error {
	if len(near) == 0 {
		return fmt.Errorf("no symbol %q, and none with a name like it: try search", text)
	}
	return fmt.Errorf("no symbol %q; nearest: %s", text, joinIDs(near, maxSuggestions))
}

func unknownFile(s *gitindex.Snapshot, split pathRef) error {
	if moved, _ := findNamed(s, split.symbolRef); split.name != "" && len(moved) > 0 {
		return fmt.Errorf("no indexed file %q; did you mean %s", split.path, joinIDs(moved, maxSuggestions))
	}
	return fmt.Errorf("no indexed file %q: files lists what is indexed and what is skipped", split.path)
}

func joinIDs(found []definition, most int) string {
	ids := make([]string, min(len(found), most))
	for i := range ids {
		ids[i] = found[i].id()
	}
	return strings.Join(ids, ", ")
}

func nearestSymbols(s *gitindex.Snapshot, ref symbolRef) []definition {
	names := ref.names()
	matches := fuzzyMatches(s, names[len(names)-1], symbolFilter{}, 0)
	near, _ := definitionsOfMatches(s, best(matches, maxSuggestions))
	return near
}
