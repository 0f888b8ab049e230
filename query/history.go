package query

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query/internal/review"
	"codetree/query/internal/view"
)

const defaultCommits = 20

// HistoryRequest asks for the commits that changed a symbol, up to Rev or else HEAD.
type HistoryRequest struct {
	Rev, Symbol string
	// Base, if set, leaves out the commits that it has. It may be a range, as for Changes.
	Base string
	Page
}

// HistoryEntry is one commit's change to the symbol, whose id is as it was then.
type HistoryEntry struct {
	SymbolChange
	Commit  string `json:"commit"`
	Date    string `json:"date"`
	Author  string `json:"author"`
	Subject string `json:"subject"`
	Body    string `json:"body"`
}

// HistoryResult has the newest commit first. The search ends with the page, so there is no total.
type HistoryResult struct {
	ID      string         `json:"id"`
	Results []HistoryEntry `json:"results"`
	More    bool           `json:"more"`
	// Note says why the list does not reach the commit that added the symbol.
	Note string `json:"note,omitempty"`
}

// History follows a symbol through renames of its file, moves to other files, and new names for the same code.
func (e *Engine) History(ctx context.Context, req HistoryRequest) (*HistoryResult, error) {
	var err error
	if req.Base != "" {
		req.Base, req.Rev, err = e.endsOf(ctx, req.Base, req.Rev)
		if err != nil {
			return nil, err
		}
	}
	rev, err := e.repo.Commit(cmp.Or(req.Rev, "HEAD"))
	if err != nil {
		return nil, err
	}
	t := &tracer{engine: e, base: req.Base, result: &HistoryResult{Results: []HistoryEntry{}}, skip: req.Offset, limit: req.orLimit(defaultCommits).Limit}
	if req.Rev == "" {
		err = t.startInWorktree(ctx, rev, req.Symbol)
	} else {
		err = t.start(ctx, rev, req.Symbol)
	}
	for err == nil && rev != "" && t.symbol != nil {
		rev, err = t.followFile(ctx, rev)
	}
	return t.result, err
}

// tracer walks back through commits.
type tracer struct {
	engine      *Engine
	base        string
	result      *HistoryResult
	skip, limit int

	// path and symbol are as they were at the point reached. symbol is nil once the walk is over.
	path   string
	symbol *facts.Symbol
	// passage is the symbol's lines with their neighbours. A commit that keeps them needs no parsing.
	passage []byte
}

func (t *tracer) start(ctx context.Context, rev, text string) error {
	found, err := t.engine.locateWithText(ctx, rev, text)
	if err == nil {
		t.result.ID = found.ID()
		t.reach(found.doc, found.Facts())
	}
	return err
}

// startInWorktree finds what the symbol is at HEAD. One that has been deleted since has a history too.
func (t *tracer) startInWorktree(ctx context.Context, head, text string) error {
	if err := t.start(ctx, "", text); err != nil {
		if t.start(ctx, head, text) == nil {
			return nil
		}
		return err
	}
	if committed, err := t.engine.repo.Read(ctx, head, t.path); err == nil {
		now, err := t.engine.repo.Read(ctx, "", t.path)
		if err != nil {
			return err
		}
		if changes, err := t.stepBack(ctx, []gitindex.Difference{{Path: t.path, Before: committed, After: now}}, false); err != nil || !isAddition(changes) {
			return err
		}
	}
	changes, err := t.stepBackEverywhere(ctx, head, "")
	if isAddition(changes) {
		t.symbol, t.result.Note = nil, "not committed yet"
	}
	return err
}

func (t *tracer) reach(doc *gitindex.Document, symbol *facts.Symbol) {
	t.path, t.symbol = doc.Path, symbol
	first, last := int(symbol.Start.Line)-1, int(symbol.End.Line)+1
	for first > 1 && isBlankLine(doc.Text, first) {
		first--
	}
	for total := doc.Text.LineCount(); last < total && isBlankLine(doc.Text, last); {
		last++
	}
	// Without a neighbour on each side, a decorator or a last statement could come or go unseen.
	t.passage = nil
	if first >= 1 && last <= doc.Text.LineCount() {
		t.passage = doc.Text.Lines(first, last)
	}
}

func isBlankLine(text *textfile.Text, n int) bool { return len(bytes.TrimSpace(text.Line(n))) == 0 }

// followFile goes through the commits of the symbol's file. If the symbol came from another file, it
// gives the commit from which to go on there.
func (t *tracer) followFile(ctx context.Context, rev string) (next string, err error) {
	path := t.path
	for commit, err := range t.engine.repo.Log(ctx, t.base, rev, path) {
		if err != nil {
			return "", err
		}
		if commit.Skipped != "" {
			t.result.Note = fmt.Sprintf("stopped at %.12s, where the file is skipped: %s", commit.Commit, commit.Skipped)
			return "", nil
		}
		if commit.After == nil || commit.Before != nil && t.holdsPassage(commit.Before) && t.holdsPassage(commit.After) {
			continue
		}
		changes, err := t.stepBack(ctx, []gitindex.Difference{commit.Difference}, false)
		if err == nil && isAddition(changes) && commit.Parent != "" {
			changes, err = t.stepBackEverywhere(ctx, commit.Parent, commit.Commit)
		}
		if err != nil || !t.report(commit, changes) {
			return "", err
		}
		if isAddition(changes) {
			if commit.Parent == "" && t.engine.repo.IsShallow() {
				t.result.Note = "this clone is shallow, so the symbol may be older than its last commit here"
			}
			return "", nil
		}
		if t.path != path {
			return commit.Parent, nil
		}
	}
	t.result.Note = "the commit that added it was not found: it may have come in a merge"
	if t.base != "" {
		t.result.Note = fmt.Sprintf("no other changes since %s", t.base)
	}
	return "", nil
}

func (t *tracer) holdsPassage(doc *gitindex.Document) bool {
	return t.passage != nil && bytes.Count(doc.Text.Bytes, t.passage) == 1
}

func isAddition(changes []SymbolChange) bool {
	return len(changes) > 0 && changes[0].Change == diffing.Added
}

// report gives false once the page is full.
func (t *tracer) report(commit gitindex.FileCommit, changes []SymbolChange) bool {
	if len(changes) == 0 {
		return true
	}
	// A commit is listed once. Where the symbol both moved and changed, OldID still tells of the move.
	entry := HistoryEntry{changes[len(changes)-1], commit.Commit, commit.Date, commit.Author, commit.Subject, commit.Body}
	switch {
	case t.skip > 0:
		t.skip--
	case t.limit > 0 && len(t.result.Results) == t.limit:
		t.result.More = true
	default:
		t.result.Results = append(t.result.Results, entry)
	}
	return !t.result.More
}

// stepBackEverywhere looks for a symbol that is new to its file in all the others that changed.
func (t *tracer) stepBackEverywhere(ctx context.Context, base, head string) ([]SymbolChange, error) {
	differences, err := t.engine.repo.Differences(ctx, base, head, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	return t.stepBack(ctx, slices.DeleteFunc(differences, func(d gitindex.Difference) bool {
		return d.Path != t.path && (d.Before == nil || !bytes.Contains(d.Before.Text.Bytes, []byte(t.symbol.Name)))
	}), true)
}

// stepBack gives the changes to the symbol among some files, and unless it was added, moves on to what it was before.
// It settles for a symbol of another name only once it has looked everywhere.
func (t *tracer) stepBack(ctx context.Context, differences []gitindex.Difference, everywhere bool) ([]SymbolChange, error) {
	pairs, err := review.PairFiles(ctx, differences)
	at := slices.IndexFunc(pairs, func(p diffing.FilePair) bool { return p.After.Path == t.path })
	if err != nil || at < 0 {
		return nil, err
	}
	symbol := t.findIn(pairs[at].After)
	if symbol == nil {
		return nil, nil // This commit is on a branch that did not have the symbol yet.
	}
	compared := diffing.Symbols(pairs)[at]
	was, path := compared.Origin(symbol)
	if was == nil && everywhere {
		was, path = formerName(&pairs[at], &compared, symbol), pairs[at].Before.Path
		if was != nil {
			compared.Symbols = []diffing.SymbolChange{{Change: diffing.Signature, Before: was, After: symbol, BeforePath: path}}
			if was.Name == symbol.Name { // It has a new owner.
				compared.Symbols[0].Change = diffing.Moved
			}
		}
	}
	var changes []SymbolChange
	for _, c := range compared.Symbols {
		// Which of two symbols that swap places has moved is arbitrary, so here neither has.
		if c.After == symbol && (c.Change != diffing.Moved || c.BeforePath != t.path || c.Before.Qualified != symbol.Qualified) {
			changes = append(changes, symbolChangeOf(review.ChangeOf(c, &pairs[at])))
		}
	}
	if was != nil {
		i := slices.IndexFunc(differences, func(d gitindex.Difference) bool { return d.Path == path })
		t.reach(differences[i].Before, was)
	}
	return changes, nil
}

// formerName finds, among the symbols that a file lost, one with much the same lines as a symbol that it gained.
func formerName(pair *diffing.FilePair, compared *diffing.FileChanges, symbol *facts.Symbol) *facts.Symbol {
	// Symbols are matched as if each were a file.
	before, after := &textfile.Text{Bytes: pair.Before.Text}, &textfile.Text{Bytes: pair.After.Text}
	asFile := func(text *textfile.Text, s *facts.Symbol) diffing.Version {
		return diffing.Version{Path: s.ID(""), Text: text.Lines(int(s.Start.Line), int(s.End.Line))}
	}
	var lost, gained []diffing.Version
	byID := map[string]*facts.Symbol{}
	for _, c := range compared.Symbols {
		if c.Change == diffing.Removed && c.Before.Kind == symbol.Kind {
			lost, byID[c.Before.ID("")] = append(lost, asFile(before, c.Before)), c.Before
		} else if c.Change == diffing.Added && c.After.Kind == symbol.Kind {
			gained = append(gained, asFile(after, c.After))
		}
	}
	for _, p := range diffing.PairFiles(lost, gained) {
		if p.After.Path == symbol.ID("") {
			return byID[p.Before.Path]
		}
	}
	return nil
}

// findIn tells overloads apart by their signatures, since their ordinals differ between branches.
func (t *tracer) findIn(v diffing.Version) *facts.Symbol {
	found := view.Select(v.Path, v.Outline, func(s *facts.Symbol) bool { return s.Qualified == t.symbol.Qualified && s.Kind == t.symbol.Kind })
	// A commit that was skipped may have renamed its owner.
	if at := bytes.Index(v.Text, t.passage); len(found) == 0 && t.passage != nil && at >= 0 {
		first := 1 + bytes.Count(v.Text[:at], []byte{'\n'})
		last := first + bytes.Count(t.passage, []byte{'\n'})
		found = view.Select(v.Path, v.Outline, func(s *facts.Symbol) bool {
			return s.Name == t.symbol.Name && s.Kind == t.symbol.Kind && first < int(s.Start.Line) && int(s.End.Line) < last
		})
	}
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Signature == t.symbol.Signature })
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Declaration == t.symbol.Declaration })
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Ordinal == t.symbol.Ordinal })
	if len(found) == 0 {
		return nil
	}
	return found[0].Facts()
}
