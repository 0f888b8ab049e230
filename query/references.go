package query

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
)

// The relations that References follows.
const (
	Usages          = "usages"
	Callers         = "callers"
	Callees         = "callees"
	Implementations = "implementations"
	Importers       = "importers"
	Impact          = "impact"
	// Mentions lists the lines that an Elsewhere counts. It also takes a name that no symbol has.
	Mentions = "mentions"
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
	// Reason says why the line is not among the usages, for Mentions.
	Reason string `json:"reason,omitempty"`
	// Masked is set if a password, a token or a key is hidden in Text.
	Masked bool `json:"masked,omitempty"`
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
	// Elsewhere is nil if the name is in no text that the list cannot vouch for, and for Callees.
	Elsewhere *Elsewhere `json:"elsewhere,omitempty"`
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
	relations := []string{Usages, Callers, Callees, Implementations, Importers, Impact, Mentions}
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
	about, err := subjectOf(ctx, s, req.Symbol, result.Relation)
	if err != nil {
		return nil, err
	}
	result.Target = about.target
	links, err := findLinks(ctx, s, about, req.Depth, result)
	if err != nil {
		return nil, err
	}
	if result.Relation != Callees {
		found, err := e.unlistedLines(ctx, s, about, result.Relation, links, keep)
		if err != nil {
			return nil, err
		}
		if result.Relation == Mentions {
			return result, e.listMentions(ctx, s, req, about.word, found, result)
		}
		result.Elsewhere = elsewhereOf(about.word, found)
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
		notes, err := e.callersElsewhere(ctx, s, about.word, links)
		if err != nil {
			return nil, err
		}
		result.Notes = append(result.Notes, notes...)
	}
	for _, l := range links {
		result.Total++
		if !l.Resolved {
			result.Possible++
		}
	}
	result.Results, err = describeLinks(s, pageOf(s, req.Page, links), about.word, req.Snippets)
	return result, err
}

// subject is what a question about references is about: a symbol, a file, or for Mentions a bare word.
type subject struct {
	// target is the symbol's id, the file's path or the word.
	target string
	// word is what other code writes to name it.
	word   string
	symbol *definition
}

func subjectOf(ctx context.Context, s *gitindex.Snapshot, text, relation string) (about subject, err error) {
	r := resolverOf(ctx, s)
	if f := importedFile(s, text); f != nil {
		if relation != Importers && relation != Mentions {
			return about, fmt.Errorf("%q is a file: give one of its symbols, or ask for its importers", text)
		}
		word, err := r.ImportedAs(f.Path)
		return subject{target: f.Path, word: word}, err
	}
	symbol, err := locate(s, text)
	switch {
	case err != nil && relation == Mentions && mention.IsWord(text) && len(text) <= maxRefBytes:
		return subject{target: text, word: text}, nil
	case err != nil:
		return about, err
	case relation == Importers:
		word, err := r.ImportedAs(symbol.path)
		return subject{target: symbol.path, word: word}, err
	}
	word, err := r.WrittenAs(symbol.resolvable())
	return subject{symbol.id(), word, &symbol}, err
}

// findLinks also adds to the result's notes.
func findLinks(
	ctx context.Context, s *gitindex.Snapshot, about subject, depth int, result *ReferencesResult,
) (links []link, err error) {
	r := resolverOf(ctx, s)
	if about.symbol == nil {
		if s.File(about.target) == nil {
			return nil, nil
		}
		return linksOf(r.Importers(about.target))
	}
	switch symbol := about.symbol.resolvable(); result.Relation {
	case Callers:
		links, err = linksOf(r.Callers(symbol))
		if len(links) == 0 {
			if others, _ := r.Usages(symbol); len(others) > 0 {
				result.Notes = append(result.Notes, "it is never called by name, but it has usages")
			}
		}
		return links, err
	case Implementations:
		return linksOf(r.Implementations(symbol))
	case Callees:
		result.Notes = append(result.Notes, gapNotes(*about.symbol, "calls")...)
		unlisted, err := r.UnlistedCalls(symbol)
		if err != nil {
			return nil, err
		}
		result.Notes = append(result.Notes, unlistedCallNotes(unlisted)...)
		return calleeLinks(r, symbol)
	case Impact:
		return impactLinks(ctx, s, *about.symbol, cmp.Or(depth, defaultImpactDepth), result)
	default:
		return linksOf(r.Usages(symbol))
	}
}

// unlistedCallNotes names the calls that a list of callees leaves out, each name with its first line.
func unlistedCallNotes(calls []resolve.UnlistedCall) []string {
	const mostNamed = 8
	var names []string
	seen := map[string]bool{}
	for _, call := range calls {
		if !seen[call.Name] {
			seen[call.Name] = true
			names = append(names, fmt.Sprintf("%s (line %d)", call.Name, call.Line))
		}
	}
	if len(names) == 0 {
		return nil
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	return []string{"not listed, since too many definitions could be meant: " + strings.Join(names, ", ")}
}

// gapNotes says which of a symbol's own lines were only partly parsed, and what may be missing for that.
func gapNotes(d definition, missing string) []string {
	const mostNamed = 3
	var gaps []string
	for _, gap := range facts.Gaps(d.outline) {
		first, last := max(gap.First, d.facts().Start.Line), min(gap.Last, d.facts().End.Line)
		if first == last {
			gaps = append(gaps, fmt.Sprintf("%d (%s)", first, gap.Cause))
		} else if first < last {
			gaps = append(gaps, fmt.Sprintf("%d-%d (%s)", first, last, gap.Cause))
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	list := strings.Join(firstFew(gaps, mostNamed), ", ")
	if len(gaps) > mostNamed {
		list += fmt.Sprintf(" and %d more", len(gaps)-mostNamed)
	}
	return []string{fmt.Sprintf("only partly parsed, so %s may be missing: lines %s", missing, list)}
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
		inFolder := !strings.Contains(f.Path[len(path)+1:], "/")
		if inFolder && table.FolderIsModule(f.Language) && len(s.Defining(text)) == 0 {
			return f
		}
	}
	return nil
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
		if l.From >= 0 && table.HasTestScopes(f.Language) {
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

// lineWidth is how many characters of a line to give. Even a whole line is cut if it is as long as minified code.
func lineWidth(s *gitindex.Snapshot, snippets bool) int {
	if snippets {
		return s.Config().SnippetMaxChars
	}
	return 1000
}

func describeLinks(s *gitindex.Snapshot, links []link, name string, snippets bool) ([]Reference, error) {
	width := lineWidth(s, snippets)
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
