package query

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"codetree/internal/code/facts"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/links"
	"codetree/query/internal/locate"
	"codetree/query/internal/mention"
	"codetree/query/internal/view"
)

// The relations that References follows.
const (
	Usages          = "usages"
	Callers         = "callers"
	Callees         = "callees"
	Implementations = "implementations"
	Importers       = "importers"
	Impact          = "impact"
	// Writes lists the usages that give a field or a variable a value.
	Writes = "writes"
	// Supertypes lists what a type extends or implements, or what a method overrides.
	Supertypes = "supertypes"
	// Family lists a method with all that it overrides and that overrides it, and then the calls of any of them.
	Family = "family"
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

// The accesses of a Reference.
const (
	ReadAccess  = "read"
	WriteAccess = "write"
)

const (
	defaultImpactDepth = 3
	maxImpactDepth     = 20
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
	// Context asks for this many lines on each side of each site.
	Context int
}

// Reference is one line that refers to a symbol, or for Implementations one that defines a symbol.
type Reference struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Column is where the name starts in the whole line, in characters from 1.
	Column int `json:"column"`
	// Access says whether a use of a field or a variable reads or writes it. A line that does both writes.
	Access string `json:"access,omitempty"`
	// Text is the line without its indentation.
	Text string `json:"text"`
	// From is the id of the innermost symbol around the line. It is empty outside any symbol.
	From      string `json:"from"`
	Certainty string `json:"certainty"`
	// To is the id of what the line refers to, for Callees, Impact and the resolved calls in a Family.
	To string `json:"to,omitempty"`
	// ToSignature is set for a callee that has overloads.
	ToSignature string `json:"to_signature,omitempty"`
	// Depth is 1 for a direct use, for Impact.
	Depth int `json:"depth,omitempty"`
	// Kinship is set on a definition in a Family: itself, overridden, override, or sibling for a more distant one.
	Kinship string `json:"kinship,omitempty"`
	// Reason says why the line is not among the usages, for Mentions.
	Reason string `json:"reason,omitempty"`
	// Masked is set if a password, a token or a key is hidden in Text.
	Masked bool `json:"masked,omitempty"`
	// Continued has the lines after Text, without their indentation, if a call's arguments go on for a few lines.
	Continued string `json:"continued,omitempty"`
	// Context has the site's lines and those around them, if the request asked for that.
	Context *PassagePart `json:"context,omitempty"`
}

// ReferencesResult lists resolved sites before possible ones, and product code before tests.
type ReferencesResult struct {
	// Target is the id of the symbol, or the path of the file, that was asked about.
	Target string `json:"target"`
	// Sole is set if the request gave the target's name, and no other definition has it.
	Sole     bool        `json:"-"`
	Relation string      `json:"relation"`
	Results  []Reference `json:"results"`
	Total    int         `json:"total"`
	// Possible is how many of Total are only possible.
	Possible int `json:"possible"`
	// Libraries are the calls into dependencies, for Callees. Results and Total leave them out.
	Libraries []LibraryCall `json:"libraries,omitempty"`
	// Routes are those that the symbol handles.
	Routes []Route `json:"routes,omitempty"`
	// Tests are those that reach the symbol, for Impact.
	Tests []Test `json:"tests,omitempty"`
	// Notes say what the list cannot show.
	Notes []string `json:"notes,omitempty"`
	// Elsewhere is nil if the name is in no text that the list cannot vouch for, and for Callees.
	Elsewhere *Elsewhere `json:"elsewhere,omitempty"`
}

// Test is a test that reaches a symbol.
type Test struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Name is a test function's qualified name, or the title of a block such as it("…").
	Name      string `json:"name"`
	Certainty string `json:"certainty"`
}

// References gives the usages, callers, callees, implementations, importers or impact of a symbol.
func (e *Engine) References(ctx context.Context, req ReferencesRequest) (*ReferencesResult, error) {
	return promptly(ctx, e, req, e.references)
}

func (e *Engine) references(ctx context.Context, req ReferencesRequest) (*ReferencesResult, error) {
	relations := []string{
		Usages, Callers, Callees, Implementations, Importers, Impact, Mentions,
		Writes, Supertypes, Family,
	}
	relation := cmp.Or(strings.ToLower(req.Relation), Usages)
	if !slices.Contains(relations, relation) {
		return nil, fmt.Errorf("no relation %q: use one of %s", req.Relation, strings.Join(relations, ", "))
	}
	if req.Depth < 0 || req.Depth > maxImpactDepth {
		return nil, fmt.Errorf("depth must be from 1 to %d", maxImpactDepth)
	}
	if err := checkContext(req.Context); err != nil {
		return nil, err
	}
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	deps := e.dependenciesOf(ctx, s, req.Rev)
	defer deps.close()
	about, s, err := deps.subject(req.Symbol, relation)
	if err != nil {
		return nil, err
	}
	result := &ReferencesResult{Target: about.Target, Relation: relation}
	list, err := deps.follow(s, about, relation, cmp.Or(req.Depth, defaultImpactDepth), result)
	if err != nil {
		return nil, err
	}
	result.Notes = list.Notes
	if about.Symbol != nil && s == deps.own {
		result.Sole = locate.IsSole(s, req.Symbol, *about.Symbol)
	}
	if about.Symbol != nil && relation == Callers {
		notes, err := links.DirectCallNotes(s, s.Resolver(ctx), *about.Symbol, list, keep)
		if err != nil {
			return nil, err
		}
		result.Notes = append(result.Notes, notes...)
	}
	if s == deps.own {
		result.Routes, err = e.routesServedBy(ctx, s, about.Symbol, relation)
	}
	if err != nil {
		return nil, err
	}
	if relation != Callees && relation != Supertypes {
		found, err := e.unlistedLines(ctx, s, about, relation, list, keep)
		if err != nil {
			return nil, err
		}
		if relation == Mentions {
			return result, e.listMentions(ctx, s, req, about.Word, found, result)
		}
		result.Elsewhere = elsewhereOf(about.Word, found)
	}
	kept := slices.DeleteFunc(list.Links, func(l links.Link) bool { return !keep(l.Path) })
	if err := links.Sort(s, kept); err != nil {
		return nil, err
	}
	if relation == Impact {
		if err := e.addReach(ctx, s, about.Word, kept, result); err != nil {
			return nil, err
		}
	}
	for _, l := range kept {
		result.Total++
		if !l.Resolved {
			result.Possible++
		}
	}
	result.Results, err = describeLinks(s, pageOf(s, req.Page, kept), about, req)
	return result, err
}

// subjectOf reads a caller's text as a file or a symbol, or for Mentions as any word.
func subjectOf(ctx context.Context, s *view.Snapshot, text, relation string) (about links.Subject, err error) {
	r := s.Resolver(ctx)
	if f := links.ImportedFile(s, text); f != nil {
		if relation != Importers && relation != Mentions {
			return about, fmt.Errorf("%q is a file: give one of its symbols, or ask for its importers", text)
		}
		return links.AboutFile(r, f.Path)
	}
	symbol, err := locate.InProject(ctx, s, text, func(d view.Definition) bool { return suits(d, relation) })
	switch {
	case err != nil && relation == Mentions && mention.IsWord(text) && len(text) <= locate.MaxRefBytes:
		return links.Subject{Target: text, Word: text}, nil
	case err != nil:
		return about, err
	case relation == Importers:
		return links.AboutFile(r, symbol.Path)
	}
	return links.AboutSymbol(r, symbol)
}

// suits reports whether a relation can have anything to say of a symbol.
func suits(d view.Definition, relation string) bool {
	kind := d.Facts().Kind
	switch relation {
	case Callers:
		return kind.IsCallable() || kind.IsType()
	case Callees:
		return kind.IsCallable()
	case Implementations, Supertypes:
		return kind.IsType() || kind == facts.Method
	case Writes:
		return facts.HoldsValue(kind)
	case Family:
		return kind == facts.Method
	}
	return true
}

// follow gives the list of a relation. For Mentions that is the references that it leaves out.
func follow(
	ctx context.Context, s *view.Snapshot, about links.Subject, relation string, depth int,
) (links.List, error) {
	r := s.Resolver(ctx)
	switch {
	case about.File != "":
		return links.Of(r.Importers(about.File))
	case about.Symbol == nil:
		return links.List{}, nil
	}
	switch d := *about.Symbol; relation {
	case Callers:
		return links.Callers(r, d)
	case Callees:
		return links.Callees(r, d)
	case Implementations:
		return links.Of(r.Implementations(d.Symbol))
	case Writes:
		return links.Writes(r, d)
	case Supertypes:
		return links.Supertypes(r, d)
	case Family:
		return links.Family(ctx, s, d)
	case Impact:
		return links.Impact(ctx, s, d, depth)
	default:
		return links.Of(r.Usages(d.Symbol))
	}
}

// addReach adds to an impact its tests, and a note on the callers that text which is not parsed may call.
func (e *Engine) addReach(
	ctx context.Context, s *view.Snapshot, word string, sorted []links.Link, result *ReferencesResult,
) error {
	tests, err := links.TestsAmong(ctx, s, sorted)
	if err != nil {
		return err
	}
	for _, test := range tests {
		result.Tests = append(result.Tests, Test{test.Path, test.Line, test.Name, certaintyOf(test.Resolved)})
	}
	remarks, err := links.CallersElsewhere(ctx, s, e.mentions, word, sorted)
	result.Notes = append(result.Notes, remarks...)
	return err
}

func certaintyOf(resolved bool) string {
	if resolved {
		return Resolved
	}
	return Possible
}

// lineWidth is how many characters of a line to give. Even a whole line is cut if it is as long as minified code.
func lineWidth(s *view.Snapshot, snippets bool) int {
	if snippets {
		return s.Config().SnippetMaxChars
	}
	return 1000
}

// columnOf counts characters from 1. Where the site has no column, it finds the name, or else the line's start.
func columnOf(line []byte, column int, name string) int {
	if column < 0 {
		column = mention.Index(line, name)
	}
	if column < 0 {
		column = len(line) - len(bytes.TrimLeft(line, " \t"))
	}
	return utf8.RuneCount(line[:min(column, len(line))]) + 1
}

// accessOf is empty unless a site uses a symbol that holds a value.
func accessOf(l links.Link, used *view.Definition, relation string) string {
	isDefinition := l.Kinship != "" || relation == Implementations || relation == Supertypes
	isUse := !isDefinition && l.Role != facts.RoleImport
	switch {
	case used == nil || !isUse || !facts.HoldsValue(used.Facts().Kind):
		return ""
	case links.IsWrite(l, *used):
		return WriteAccess
	}
	return ReadAccess
}

func describeLinks(
	s *view.Snapshot, page []links.Link, about links.Subject, req ReferencesRequest,
) ([]Reference, error) {
	references := make([]Reference, len(page))
	for i, l := range page {
		from, err := s.IDAround(l.Site)
		if err != nil {
			return nil, err
		}
		reference := Reference{
			Path: l.Path, Line: l.Line, From: from, Certainty: certaintyOf(l.Resolved), Depth: l.Depth,
			Kinship: string(l.Kinship),
		}
		focus, used := about.Word, about.Symbol
		if l.To != nil {
			to, err := s.Load(*l.To)
			if err != nil {
				return nil, err
			}
			reference.To, focus, used = to.ID(), to.Facts().Name, &to
			if strings.EqualFold(req.Relation, Callees) && to.IsOverloaded() {
				reference.ToSignature = to.Facts().Signature
			}
		}
		text, err := s.TextAt(l.Path)
		if err != nil {
			return nil, err
		}
		line := text.Line(l.Line)
		width := lineWidth(s, req.Snippets)
		reference.Column = columnOf(line, l.Column, focus)
		reference.Access = accessOf(l, used, strings.ToLower(req.Relation))
		center := bytes.Index(line, []byte(focus))
		if l.Column >= 0 && l.Column < len(line) {
			center = l.Column
		}
		reference.Text = excerpt.Snippet(line, center, width)
		last := l.Line
		if at := mention.Index(line, focus); at >= 0 && l.Role == facts.RoleCall && len(line) <= 2*width {
			last = excerpt.CallEnd(text, l.Line, at+len(focus))
			reference.Continued = excerpt.Unindented(text, l.Line+1, last)
		}
		reference.Context = contextOf(text, l.Line, last, req.Context, width)
		references[i] = reference
	}
	return references, nil
}
