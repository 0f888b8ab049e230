// Package locate finds the symbol or the file that a caller means, or says what comes nearest.
package locate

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
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

const maxAmbiguous = 20

// InSnapshot finds the one symbol of a snapshot that a caller means.
func InSnapshot(ctx context.Context, s *view.Snapshot, text string) (view.Definition, error) {
	return Suiting(ctx, s, text, anySymbol)
}

func anySymbol(view.Definition) bool { return true }

// Suiting is InSnapshot for a question that has a meaning only for some symbols. Of several with the name,
// the one that suits it is meant.
func Suiting(
	ctx context.Context, s *view.Snapshot, text string, suits func(view.Definition) bool,
) (view.Definition, error) {
	found, err := InProject(ctx, s, text, suits)
	return found, Final(err)
}

// InProject is Suiting for a caller that may look elsewhere next. Its error must go through Final.
func InProject(
	ctx context.Context, s *view.Snapshot, text string, suits func(view.Definition) bool,
) (view.Definition, error) {
	text, err := Check(text)
	if err != nil {
		return view.Definition{}, err
	}
	for _, split := range Splits(text) {
		path, err := s.Config().Relative(split.Path)
		if f := s.File(path); err == nil && f != nil {
			outline, err := s.Outline(f)
			if err != nil {
				return view.Definition{}, err
			}
			found := split.in(path, outline)
			if len(found) == 0 {
				found, err = aliased(ctx, s, []string{path}, split.name)
			}
			if err != nil || len(found) == 0 {
				return view.Definition{}, cmp.Or(err, notInOutline(path, outline, split.Ref))
			}
			return choose(split.Ref, found, suits)
		}
		if LooksLikePath(split.Path) {
			return view.Definition{}, cmp.Or(err, unknownFile(s, split))
		}
	}
	ref := ParseRef(text)
	found, err := Named(s, ref)
	if err == nil && !slices.ContainsFunc(found, isCode) {
		var inFiles []view.Definition
		inFiles, err = components(s, ref)
		found = append(found, inFiles...)
	}
	if err == nil && len(found) == 0 {
		found, err = aliased(ctx, s, sourcesWithWord(s, ref.name), ref.name)
	}
	if err != nil {
		return view.Definition{}, err
	}
	if len(found) == 0 {
		return view.Definition{}, unknownError{s, text, ref}
	}
	return choose(ref, found, suits)
}

// Check trims the name of a symbol, and refuses one that cannot be any.
func Check(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" || len(text) > MaxRefBytes {
		return "", errors.New("give a symbol: an id, a name such as Type.method, or path:line")
	}
	return text, nil
}

// InDocument finds the one symbol of a file that a reference means.
func InDocument(doc *gitindex.Document, ref Ref) (view.Definition, error) {
	outline, err := doc.Outline()
	if err != nil {
		return view.Definition{}, err
	}
	return InOutline(doc.Path, outline, ref)
}

// InOutline is InDocument for a file whose facts are at hand.
func InOutline(path string, outline *facts.Outline, ref Ref) (view.Definition, error) {
	if found := ref.in(path, outline); len(found) > 0 {
		return choose(ref, found, anySymbol)
	}
	return view.Definition{}, notInOutline(path, outline, ref)
}

// notInOutline says why a file does not have a symbol, and what comes nearest.
func notInOutline(path string, outline *facts.Outline, ref Ref) error {
	switch {
	case outline.Unparsed != "":
		return fmt.Errorf("%q has no symbols (%s): read it by lines", path, outline.Unparsed)
	case ref.line > 0:
		return fmt.Errorf("no symbol at line %d of %q: ask for its outline, or read by lines", ref.line, path)
	}
	names := ref.names()
	typed := words.Fold(names[len(names)-1])
	similarity := func(s *facts.Symbol) float64 { return spelling.Similarity(typed, words.Fold(s.Name)) }
	near := view.Select(path, outline, func(s *facts.Symbol) bool { return similarity(s) > 0 })
	slices.SortStableFunc(near, func(a, b view.Definition) int {
		return cmp.Compare(similarity(b.Facts()), similarity(a.Facts()))
	})
	return unknownSymbol(path+facts.Separator+ref.name, near)
}

// Named gives every symbol that a reference without a path may mean, in order of path.
func Named(s *view.Snapshot, ref Ref) ([]view.Definition, error) {
	var files []*gitindex.File
	for _, name := range ref.names() {
		files = append(files, s.Defining(name)...)
	}
	slices.SortFunc(files, func(a, b *gitindex.File) int { return strings.Compare(a.Path, b.Path) })
	var direct, throughModule []view.Definition
	for _, f := range slices.Compact(files) {
		outline, err := s.Outline(f)
		if err != nil {
			return nil, err
		}
		direct = append(direct, view.Select(f.Path, outline, ref.Matches)...)
		if len(direct) == 0 {
			throughModule = append(throughModule, view.Select(f.Path, outline, func(symbol *facts.Symbol) bool {
				return strings.HasSuffix(ref.name, symbol.Name) && ref.MatchesThroughModule(f.Path, symbol)
			})...)
		}
	}
	if len(direct) == 0 {
		return throughModule, nil
	}
	return direct, nil
}

// IsSole reports whether a text names a symbol and, but for declarations and the titles of tests, no other.
func IsSole(s *view.Snapshot, text string, meant view.Definition) bool {
	found, _ := Named(s, ParseRef(text)) // What cannot be read leaves the list empty.
	isOther := func(d view.Definition) bool {
		return d.Symbol != meant.Symbol && !d.Facts().Declaration && d.Facts().Kind != facts.Test
	}
	return len(found) > 0 && !slices.ContainsFunc(found, isOther)
}

// OnlyOne gives the likeliest of some symbols, or an error that lists them. text is what the caller wrote.
func OnlyOne(text string, found []view.Definition) (view.Definition, error) {
	return choose(ParseRef(text), found, anySymbol)
}

func choose(ref Ref, found []view.Definition, suits func(view.Definition) bool) (view.Definition, error) {
	found, err := ref.overloadsAmong(found)
	if err != nil {
		return view.Definition{}, err
	}
	// A field gives way to any other symbol of its name, unless only the field suits.
	if !slices.ContainsFunc(found, func(d view.Definition) bool { return isMajor(d) && suits(d) }) {
		found = view.Prefer(found, suits)
	}
	found = view.Prefer(likeliest(found), suits)
	if len(found) == 1 {
		return found[0], nil
	}
	slices.SortStableFunc(found, func(a, b view.Definition) int {
		return cmp.Compare(role.Of(a.Path), role.Of(b.Path))
	})
	more := ""
	if len(found) > maxAmbiguous {
		more = fmt.Sprintf(", and %d more that search lists", len(found)-maxAmbiguous)
	}
	return view.Definition{}, fmt.Errorf("%q is ambiguous; give one of these ids: %s%s",
		ref.written(), joinIDs(found, maxAmbiguous), more)
}

func unknownSymbol(text string, near []view.Definition) error {
	if len(near) == 0 {
		return fmt.Errorf("no symbol %q, and none with a name like it: try search", text)
	}
	return fmt.Errorf("no symbol %q; nearest: %s", text, joinIDs(near, maxSuggestions))
}

func unknownFile(s *view.Snapshot, split Split) error {
	if moved, _ := Named(s, split.Ref); split.name != "" && len(moved) > 0 {
		return fmt.Errorf("no indexed file %q; did you mean %s", split.Path, joinIDs(moved, maxSuggestions))
	}
	return fmt.Errorf("no indexed file %q: files lists what is indexed and what is skipped", split.Path)
}

func joinIDs(found []view.Definition, most int) string {
	ids := make([]string, min(len(found), most))
	for i := range ids {
		ids[i] = found[i].ID()
		// Only their signatures tell overloads apart.
		if slices.ContainsFunc(found, func(other view.Definition) bool { return areOverloads(found[i], other) }) {
			ids[i] = withSignature(found[i])
		}
	}
	return strings.Join(ids, ", ")
}

func nearestSymbols(s *view.Snapshot, ref Ref) []view.Definition {
	names := ref.names()
	matches := search.BySpelling(s, names[len(names)-1], search.Filter{}, 0)
	near, _ := search.Load(s, search.Best(matches, maxSuggestions))
	return near
}
