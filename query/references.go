package query

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
)

// The relations that References follows.
const (
	Usages          = "usages"
	Callers         = "callers"
	Callees         = "callees"
	Implementations = "implementations"
	Importers       = "importers"
	Impact          = "impact"
)

// The certainties of a Reference.
const (
	// Resolved is a site that was followed to the symbol.
	Resolved = "resolved"
	// Possible is a site that may mean it: a call through an interface, or on a value of unknown type.
	Possible = "possible"
)

// ReferencesRequest asks how a symbol is linked to the rest of the code.
type ReferencesRequest struct {
	Rev string
	// Symbol is an id, a qualified or bare name, or path:line. For Importers it may be a file's path.
	Symbol string
	// Relation defaults to Usages.
	Relation string
	// FilePattern keeps the sites in these files only.
	FilePattern string
	// Depth is how many calls back Impact goes. Zero means 3.
	Depth int
	// Snippets cuts long lines, as tokenSave.search.snippetMaxChars says.
	Snippets bool
	Page
}

// Reference is one line that refers to a symbol, or for Implementations one that defines a symbol.
type Reference struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Text is the line without its indentation.
	Text string `json:"text"`
	// From is the id of the innermost symbol around the line. It is empty outside any symbol.
	From      string `json:"from"`
	Certainty string `json:"certainty"`
	// To is the id of what the line refers to, for Callees and Impact.
	To string `json:"to,omitempty"`
	// Depth is 1 for a direct use, for Impact.
	Depth int `json:"depth,omitempty"`
}

// ReferencesResult lists resolved sites before possible ones, and product code before tests.
type ReferencesResult struct {
	// Target is the id of the symbol, or the path of the file, that was asked about.
	Target   string      `json:"target"`
	Relation string      `json:"relation"`
	Results  []Reference `json:"results"`
	Total    int         `json:"total"`
	// Possible is how many of Total are only possible.
	Possible int `json:"possible"`
	// Tests are those that reach the symbol, for Impact.
	Tests []Test `json:"tests,omitempty"`
	// Notes say what the list cannot show.
	Notes []string `json:"notes,omitempty"`
}

// link is a site before it is sorted and paged.
type link struct {
	resolve.Site
	// to is set if the site's target is not simply the symbol that was asked about.
	to    *resolve.Symbol
	depth int
	role  role.Role
}

// References gives the usages, callers, callees, implementations, importers or impact of a symbol.
func (e *Engine) References(ctx context.Context, req ReferencesRequest) (*ReferencesResult, error) {
	relations := []string{Usages, Callers, Callees, Implementations, Importers, Impact}
	result := &ReferencesResult{Relation: cmp.Or(strings.ToLower(req.Relation), Usages)}
	if !slices.Contains(relations, result.Relation) {
		return nil, fmt.Errorf("no relation %q: use one of %s", req.Relation, strings.Join(relations, ", "))
	}
	if req.Depth < 0 || req.Depth > maxImpactDepth {
		return nil, fmt.Errorf("depth must be from 1 to %d", maxImpactDepth)
	}
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	links, name, err := findLinks(ctx, s, req, result)
	if err != nil {
		return nil, err
	}
	links = slices.DeleteFunc(links, func(l link) bool { return !keep(l.Path) })
	if err := sortLinks(s, links); err != nil {
		return nil, err
	}
	if result.Relation == Impact {
		result.Tests, err = testsAmong(s, links)
		if err != nil {
			return nil, err
		}
	}
	for _, l := range links {
		result.Total++
		if !l.Resolved {
			result.Possible++
		}
	}
	result.Results, err = describeLinks(s, pageOf(s, req.Page, links), name, req.Snippets)
	return result, err
}

// findLinks also gives the name to look for in a long line, and fills in the result's target and notes.
func findLinks(ctx context.Context, s *gitindex.Snapshot, req ReferencesRequest, result *ReferencesResult) (links []link, name string, err error) {
	r := resolverOf(ctx, s)
	if f := importedFile(s, req.Symbol); f != nil {
		if result.Relation != Importers {
			return nil, "", fmt.Errorf("%q is a file: give one of its symbols, or ask for its importers", req.Symbol)
		}
		result.Target = f.Path
		links, err = linksOf(r.Importers(f.Path))
		return links, "", err
	}
	target, err := locate(s, req.Symbol)
	if err != nil {
		return nil, "", err
	}
	result.Target, result.Notes = target.id(), unparsedNotes(s, target.outline.Language)
	switch symbol := target.resolvable(); result.Relation {
	case Usages:
		links, err = linksOf(r.Usages(symbol))
	case Callers:
		links, err = linksOf(r.Callers(symbol))
		if len(links) == 0 {
			if others, _ := r.Usages(symbol); len(others) > 0 {
				result.Notes = append(result.Notes, "it is never called by name, but it has usages")
			}
		}
	case Implementations:
		links, err = linksOf(r.Implementations(symbol))
	case Importers:
		result.Target = target.path
		links, err = linksOf(r.Importers(target.path))
	case Callees:
		links, err = calleeLinks(r, symbol)
	case Impact:
		links, err = impactLinks(ctx, s, target, cmp.Or(req.Depth, defaultImpactDepth), result)
	}
	return links, target.facts().Name, err
}

// importedFile takes text for the path of a file or of a Go package's folder, or gives nil.
func importedFile(s *gitindex.Snapshot, text string) *gitindex.File {
	path, err := s.Config().Relative(strings.TrimSpace(text))
	if err != nil || path == "" {
		return nil
	}
	if f := s.File(path); f != nil && (looksLikePath(path) || len(s.Defining(path)) == 0) {
		return f
	}
	for _, f := range s.Under(path + "/") {
		if f.Language == "go" && !strings.Contains(f.Path[len(path)+1:], "/") && len(s.Defining(text)) == 0 {
			return f
		}
	}
	return nil
}

func unparsedNotes(s *gitindex.Snapshot, language string) []string {
	type key struct{ language string }
	count := gitindex.Memo(s, key{language}, func() (count int) {
		for _, f := range s.Files() {
			if f.Unparsed != "" && f.Language == language {
				count++
			}
		}
		return count
	})
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of the %s files could not be parsed, so references in them are missing: search their text", count, language)}
}

func linksOf(sites []resolve.Site, err error) ([]link, error) {
	links := make([]link, len(sites))
	for i, site := range sites {
		links[i].Site = site
	}
	return links, err
}

func calleeLinks(r *resolve.Resolver, symbol resolve.Symbol) ([]link, error) {
	edges, err := r.Callees(symbol)
	links := make([]link, len(edges))
	for i := range edges {
		links[i] = link{Site: edges[i].Site, to: &edges[i].To}
	}
	return links, err
}

// sortLinks is stable, so links that tie stay in the order that the resolver gave them.
func sortLinks(s *gitindex.Snapshot, links []link) error {
	var f *gitindex.File
	for i := range links {
		l := &links[i]
		if f == nil || f.Path != l.Path {
			f = s.File(l.Path)
		}
		l.role = f.Role
		if f.Language == "rust" && l.From >= 0 {
			from, err := definitionOf(s, resolve.Symbol{Path: l.Path, Index: l.From})
			if err != nil {
				return err
			}
			l.role = role.OfSymbol(f.Role, from.facts().Qualified)
		}
	}
	slices.SortStableFunc(links, func(a, b link) int {
		return cmp.Or(strings.Compare(certaintyOf(b.Resolved), certaintyOf(a.Resolved)), cmp.Compare(a.role, b.role),
			cmp.Compare(a.depth, b.depth), strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return nil
}

func certaintyOf(resolved bool) string {
	if resolved {
		return Resolved
	}
	return Possible
}

func describeLinks(s *gitindex.Snapshot, links []link, name string, snippets bool) ([]Reference, error) {
	// Even a whole line is cut if it is as long as minified code.
	width := 1000
	if snippets {
		width = s.Config().SnippetMaxChars
	}
	references := make([]Reference, len(links))
	for i, l := range links {
		reference, focus := Reference{Path: l.Path, Line: l.Line, Certainty: certaintyOf(l.Resolved), Depth: l.depth}, name
		if l.From >= 0 {
			from, err := definitionOf(s, resolve.Symbol{Path: l.Path, Index: l.From})
			if err != nil {
				return nil, err
			}
			reference.From = from.id()
		}
		if l.to != nil {
			to, err := definitionOf(s, *l.to)
			if err != nil {
				return nil, err
			}
			reference.To, focus = to.id(), to.facts().Name
		}
		text, err := loadFile(s, l.Path, s.Text)
		if err != nil {
			return nil, err
		}
		line := text.Line(l.Line)
		reference.Text = snippet(line, bytes.Index(line, []byte(focus)), width)
		references[i] = reference
	}
	return references, nil
}

// symbolsUsedBy gives the project's symbols that a symbol's source uses up to a line, in order of first use.
func symbolsUsedBy(ctx context.Context, s *gitindex.Snapshot, user definition, lastLine int) ([]Symbol, error) {
	edges, err := resolverOf(ctx, s).UsesUpTo(user.resolvable(), lastLine)
	var used []definition
	seen := map[resolve.Symbol]bool{}
	for _, edge := range edges {
		if !edge.Resolved || seen[edge.To] {
			continue
		}
		seen[edge.To] = true
		to, err := definitionOf(s, edge.To)
		if err != nil {
			return nil, err
		}
		if inside := to.facts().NameLine; to.path != user.path || inside < user.facts().Start.Line || inside > user.facts().End.Line {
			used = append(used, to)
		}
	}
	return symbolsOf(used), err
}
