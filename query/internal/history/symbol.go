package history

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query/internal/review"
)

// SymbolCommit is a commit with its change to a symbol. Where the symbol both moved and changed, it is the latter.
type SymbolCommit struct {
	gitindex.FileCommit
	Change review.Change
}

// Locator finds the symbol in a revision, or in the worktree if that is empty.
type Locator func(rev string) (*gitindex.Document, *facts.Symbol, error)

// SymbolTrace follows a symbol back through renames of its file, moves to other files, and new names for the same code.
type SymbolTrace struct {
	// ID is the symbol's where the trace starts.
	ID string
	// Note says why the commits, once they have run out, do not reach the one that added the symbol.
	Note string

	repo       *gitindex.Repo
	base, head string
	// path and symbol are as they were at the point reached. symbol is nil if no commit has it.
	path   string
	symbol *facts.Symbol
	// passage is the symbol's lines with their neighbours. A commit that keeps them needs no parsing.
	passage []byte
}

// TraceSymbol starts at rev, or at the worktree if that is empty. It leaves out the commits of base, if that is set.
func TraceSymbol(ctx context.Context, repo *gitindex.Repo, base, rev string, locate Locator) (*SymbolTrace, error) {
	head, err := repo.Commit(cmp.Or(rev, "HEAD"))
	if err != nil {
		return nil, err
	}
	t := &SymbolTrace{repo: repo, base: base, head: head}
	if rev != "" {
		return t, t.start(locate(head))
	}
	if err := t.start(locate("")); err != nil {
		// A symbol that has been deleted since HEAD has a history too.
		if t.start(locate(head)) == nil {
			return t, nil
		}
		return nil, err
	}
	return t, t.stepToHead(ctx)
}

func (t *SymbolTrace) start(doc *gitindex.Document, symbol *facts.Symbol, err error) error {
	if err == nil {
		t.ID = symbol.ID(doc.Path)
		t.reach(doc, symbol)
	}
	return err
}

// stepToHead finds what the worktree's symbol is at HEAD.
func (t *SymbolTrace) stepToHead(ctx context.Context) error {
	if committed, err := t.repo.Read(ctx, t.head, t.path); err == nil {
		now, err := t.repo.Read(ctx, "", t.path)
		if err != nil {
			return err
		}
		changes, err := t.stepBack(ctx, []gitindex.Difference{{Path: t.path, Before: committed, After: now}}, false)
		if err != nil || !isAddition(changes) {
			return err
		}
	}
	changes, err := t.stepBackEverywhere(ctx, t.head, "")
	if isAddition(changes) {
		t.symbol, t.Note = nil, "not committed yet"
	}
	return err
}

func (t *SymbolTrace) reach(doc *gitindex.Document, symbol *facts.Symbol) {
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

// Commits yields those that changed the symbol, newest first. It can be used once.
func (t *SymbolTrace) Commits(ctx context.Context) iter.Seq2[SymbolCommit, error] {
	return func(yield func(SymbolCommit, error) bool) {
		var err error
		for rev := t.head; err == nil && rev != "" && t.symbol != nil; {
			rev, err = t.followFile(ctx, rev, func(c SymbolCommit) bool { return yield(c, nil) })
		}
		if err != nil {
			yield(SymbolCommit{}, err)
		}
	}
}

// followFile goes through the commits of the symbol's file. If the symbol came from another file, it
// gives the commit from which to go on there.
func (t *SymbolTrace) followFile(ctx context.Context, rev string, yield func(SymbolCommit) bool) (string, error) {
	path := t.path
	for commit, err := range t.repo.Log(ctx, t.base, rev, path) {
		if err != nil {
			return "", err
		}
		if commit.Skipped != "" {
			t.Note = fmt.Sprintf("stopped at %.12s, where the file is skipped: %s", commit.Commit, commit.Skipped)
			return "", nil
		}
		if commit.After == nil || t.holdsPassage(commit.Before) && t.holdsPassage(commit.After) {
			continue
		}
		changes, err := t.stepBack(ctx, []gitindex.Difference{commit.Difference}, false)
		if err == nil && isAddition(changes) && commit.Parent != "" {
			changes, err = t.stepBackEverywhere(ctx, commit.Parent, commit.Commit)
		}
		if err != nil {
			return "", err
		}
		if len(changes) > 0 && !yield(SymbolCommit{commit, changes[len(changes)-1]}) {
			return "", nil
		}
		if isAddition(changes) {
			if commit.Parent == "" && t.repo.IsShallow() {
				t.Note = "this clone is shallow, so the symbol may be older than its last commit here"
			}
			return "", nil
		}
		if t.path != path {
			return commit.Parent, nil
		}
	}
	t.Note = "the commit that added it was not found: it may have come in a merge"
	if t.base != "" {
		t.Note = "no other changes since " + t.base
	}
	return "", nil
}

func (t *SymbolTrace) holdsPassage(doc *gitindex.Document) bool {
	return doc != nil && t.passage != nil && bytes.Count(doc.Text.Bytes, t.passage) == 1
}

func isAddition(changes []review.Change) bool {
	return len(changes) > 0 && changes[0].Kind == diffing.Added
}
