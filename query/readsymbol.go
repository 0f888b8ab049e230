package query

import (
	"context"
	"fmt"
	"strings"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
)

const (
	// ContextLines is the usual amount of context around a symbol.
	ContextLines = 3
	// maxHeaderLines bounds what a container shows before its first member.
	maxHeaderLines = 60
)

// SymbolRequest asks for one symbol's source.
type SymbolRequest struct {
	Rev string
	// Symbol is an id, a qualified or bare name, or path:line. If Path is set, it is a name in that file.
	Symbol, Path string
	// Context adds this many lines on each side.
	Context int
	// SignatureOnly gives no body. Full gives a container's, where the default is its header and member signatures.
	SignatureOnly, Full bool
	// MaxBytes and MaxLines cap the source if they are positive.
	MaxBytes, MaxLines int
	Known
}

// SymbolResult is a symbol with its source.
type SymbolResult struct {
	Symbol
	Hash cas.Hash `json:"hash"`
	// Source is the excerpt's text, followed by the signature of each member that it leaves out.
	Source string `json:"source"`
	// Excerpt says which lines were given. It is nil for SignatureOnly, and where a Delta stands in for it.
	Excerpt *Excerpt `json:"-"`
	*Delta
	// Members are those of a container that the excerpt does not show, in this file and in others.
	Members []Symbol `json:"members,omitempty"`
	// References are the symbols that the source uses.
	References []Symbol `json:"references"`
	// Partial is set if indexing was still going on, so that other files could not be consulted.
	Partial bool `json:"partial,omitempty"`
	// Elsewhere says where the name occurs in code that was not parsed, which may add members to it or use it.
	Elsewhere *Elsewhere `json:"elsewhere,omitempty"`
	// Notes say what Members and References may lack.
	Notes []string `json:"notes,omitempty"`
	// WholeDoc is set if the request was Full or said Resend. Doc is then cut only to fit MaxBytes.
	WholeDoc bool `json:"-"`
}

// ReadSymbol waits for indexing only if it is given no path.
func (e *Engine) ReadSymbol(ctx context.Context, req SymbolRequest) (*SymbolResult, error) {
	found, err := e.locateWithText(ctx, req.Rev, symbolInFile(req.Path, req.Symbol))
	if err != nil {
		return nil, err
	}
	if req.Path != "" && startsWithPath(req.Symbol) {
		named, err := e.document(ctx, req.Rev, req.Path)
		if err != nil {
			return nil, err
		}
		if named.Path != found.doc.Path {
			return nil, fmt.Errorf("%s is not in %q: leave file_path out, or correct it", found.id(), req.Path)
		}
	}
	result := &SymbolResult{Symbol: found.symbol(), Hash: found.doc.Hash, References: []Symbol{}}
	if req.Full || req.Resend {
		result.Doc, result.WholeDoc = facts.WholeDoc(found.facts(), found.doc.Text.Bytes), true
		if req.MaxBytes > 0 {
			result.Doc = textfile.Shorten(result.Doc, req.MaxBytes/2)
			req.MaxBytes = max(1, req.MaxBytes-len(result.Doc))
		}
	}
	if req.SignatureOnly {
		result.Source = result.Signature
		return result, nil
	}

	reading, err := e.reading(req.Known, req.Rev, found.doc)
	if err != nil {
		return nil, err
	}
	excerpt, hidden, err := symbolExcerpt(found, req)
	if err != nil {
		return nil, err
	}
	delta := reading.delta(linesAround(found.facts(), req.Context), sameSymbolIn(found.facts(), req.Context), req.MaxBytes)
	// An abridged container is not diffed: the diff would be of bodies that were not asked for.
	if delta != nil && (len(hidden) == 0 || delta.Unchanged) && !excerpt.CutLine {
		delta.spared = min(delta.spared, len(excerpt.Content))
		result.Delta = delta
		// A session may have had these lines from a read of the file, which lists no members elsewhere.
		if req.ExpectedHash == "" && found.facts().Kind.IsType() {
			err = e.addRelated(ctx, req.Rev, found, result)
		}
		if err == nil {
			reading.sentDelta(delta)
		}
		return result, err
	}

	result.Excerpt, result.Members = excerpt, symbolsOf(hidden)
	if err := e.addRelated(ctx, req.Rev, found, result); err != nil {
		return nil, err
	}
	result.Source = string(textfile.TrimLineEnd([]byte(excerpt.Content)))
	for _, member := range result.Members {
		result.Source += "\n    " + member.Signature
	}
	reading.sentExcerpt(excerpt)
	return result, nil
}

// symbolExcerpt gives the lines to show, and the members of a container that they leave out.
func symbolExcerpt(found located, req SymbolRequest) (excerpt *Excerpt, hidden []definition, err error) {
	doc, shown := found.doc, linesAround(found.facts(), req.Context)
	if found.facts().Kind.IsContainer() && !req.Full {
		members := definitionsOf(doc.Path, found.outline, func(s *facts.Symbol) bool { return int(s.Parent) == found.index })
		hidden = hiddenMembers(found.definition, members)
		if len(hidden) > 0 {
			shown.last = headerEnd(doc.Text, found.facts(), hidden[0].facts())
		}
	}
	excerpt, err = excerptOf(doc, shown, req.MaxBytes, req.MaxLines)
	if err == nil && req.Context == 0 && len(hidden) == 0 {
		trimNeighbours(excerpt, doc.Text, found.facts())
	}
	return excerpt, hidden, err
}

// addRelated adds what takes the index to find: members outside the symbol's span, and what its excerpt uses.
func (e *Engine) addRelated(ctx context.Context, rev string, found located, result *SymbolResult) (err error) {
	s := found.snapshot
	if s == nil {
		s, err = e.snapshotIfReady(ctx, rev)
	}
	result.Partial = s == nil
	if err != nil || s == nil || !holds(s, found.doc) {
		return err
	}
	outside, err := membersElsewhere(ctx, s, found.definition)
	result.Members = append(result.Members, symbolsOf(outside)...)
	if err != nil || result.Excerpt == nil {
		return err
	}
	result.References, err = symbolsUsedBy(ctx, s, found.definition, result.Excerpt.LineEnd)
	if err != nil {
		return err
	}
	result.Notes = gapNotes(found.definition, "members and uses")
	result.Elsewhere, err = e.elsewhereForRead(ctx, s, found.definition)
	return err
}

// symbolInFile joins a symbol's name to the file that it is in, unless it has a path of its own.
func symbolInFile(path, symbol string) string {
	if path == "" || startsWithPath(symbol) {
		return symbol
	}
	return path + facts.Separator + symbol
}

// holds reports whether a snapshot has the very bytes that were read: the file may have changed in between.
func holds(s *gitindex.Snapshot, doc *gitindex.Document) bool {
	f := s.File(doc.Path)
	return f != nil && f.Hash == doc.Hash
}

func startsWithPath(text string) bool {
	splits := pathRefs(text)
	return len(splits) > 0 && looksLikePath(splits[0].path)
}

// hiddenMembers is nil for a container whose members take a line each, since its text is then no longer than their list.
func hiddenMembers(container definition, members []definition) []definition {
	for _, member := range members {
		if m := member.facts(); m.End.Line > m.Start.Line && m.Start.Line > container.facts().NameLine {
			return members
		}
	}
	if c := container.facts(); c.End.Line-c.Start.Line > maxHeaderLines {
		return members
	}
	return nil
}

// headerEnd is the last line before the first member, its comment and the blank lines above that.
func headerEnd(text *textfile.Text, container, firstMember *facts.Symbol) int {
	last := min(int(firstMember.Start.Line)-1, int(container.NameLine)+maxHeaderLines)
	for ; last > int(container.NameLine); last-- {
		line := strings.TrimSpace(string(text.Line(last)))
		if line != "" && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "/*") &&
			!strings.HasPrefix(line, "*") && !strings.HasPrefix(line, "# ") {
			break
		}
	}
	return max(last, int(container.NameLine))
}

// trimNeighbours cuts a one-line symbol out of a long line that it shares, as in minified code.
func trimNeighbours(excerpt *Excerpt, text *textfile.Text, symbol *facts.Symbol) {
	const sharedBytes = 200
	line, size := text.Line(int(symbol.Start.Line)), int(symbol.End.Column-symbol.Start.Column)
	if symbol.Start.Line == symbol.End.Line && len(line)-size > sharedBytes && size > 0 && int(symbol.End.Column) <= len(line) &&
		size <= len(excerpt.Content) {
		excerpt.Content, excerpt.CutLine = string(line[symbol.Start.Column:symbol.End.Column]), true
	}
}

// membersElsewhere gives the members that a type gets outside its own span: Go's methods, Rust's impl
// blocks, Swift's extensions.
func membersElsewhere(ctx context.Context, s *gitindex.Snapshot, owner definition) (members []definition, err error) {
	t := owner.facts()
	if !t.Kind.IsType() {
		return nil, nil
	}
	declaredInside := map[string]bool{}
	for _, inside := range owner.outline.Symbols {
		if int(inside.Parent) == owner.index {
			declaredInside[inside.Name] = true
		}
	}
	outside, err := resolverOf(ctx, s).MembersOutside(owner.resolvable())
	for _, symbol := range outside {
		member, err := definitionOf(s, symbol)
		if err != nil {
			return nil, err
		}
		if !declaredInside[member.facts().Name] {
			members = append(members, member)
		}
	}
	return members, err
}
