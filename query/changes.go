package query

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/code/facts"
)

// ChangesRequest asks what changed from Base, by default HEAD, to Head, by default the worktree.
type ChangesRequest struct {
	// Base may be a range instead: A..B, or A...B for B's changes since the two grew apart.
	Base, Head  string
	FilePattern string
	// Page counts the changes to symbols, and after them the files that have none. By default it has no limit.
	Page
}

// SymbolChange is one change to a symbol. One that moved and also changed has two.
type SymbolChange struct {
	// Symbol is as it is now, or as it was if it was removed.
	Symbol
	Change diffing.Change `json:"change"`
	// OldID and OldSignature are set where they differ.
	OldID        string `json:"old_id,omitempty"`
	OldSignature string `json:"old_signature,omitempty"`
	// Callers still use a symbol that was removed or whose signature changed.
	Callers []Caller `json:"callers,omitempty"`
	// Elsewhere says where else the name of such a symbol occurs.
	Elsewhere *Elsewhere `json:"elsewhere,omitempty"`

	before, after *facts.Symbol
}

// FileChange is a file whose bytes or name changed.
type FileChange struct {
	Path    string `json:"path"`
	OldPath string `json:"old_path,omitempty"`
	// Change is added, removed, renamed or modified; or skipped, for the reason in Skipped.
	Change  string `json:"change"`
	Skipped string `json:"skipped,omitempty"`
	// Unparsed says why a file of a known language is compared only as text.
	Unparsed string `json:"unparsed,omitempty"`
	// OutsideAdded and OutsideRemoved count changed lines, but for blank ones, that are in no symbol.
	// OutsideLines are where runs of the added ones start.
	OutsideAdded   int   `json:"outside_added"`
	OutsideRemoved int   `json:"outside_removed"`
	OutsideLines   []int `json:"outside_lines,omitempty"`
	// Symbols counts the file's changes to symbols, on all pages.
	Symbols int `json:"symbols"`
}

// ChangesResult has changes in order of path and line, and the files that they are in.
type ChangesResult struct {
	Base    string         `json:"base"`
	Head    string         `json:"head"`
	Results []SymbolChange `json:"results"`
	Files   []FileChange   `json:"files"`
	// Total counts the changes to symbols, TotalFiles the files, and OtherFiles those without such a change.
	Total      int `json:"total"`
	TotalFiles int `json:"total_files"`
	OtherFiles int `json:"other_files"`
}

// Changes parses only files that differ. It indexes the later side only to find callers.
func (e *Engine) Changes(ctx context.Context, req ChangesRequest) (*ChangesResult, error) {
	base, head, err := e.endsOf(ctx, req.Base, req.Head)
	if err != nil {
		return nil, err
	}
	keep, err := e.pathFilter(req.FilePattern)
	if err != nil {
		return nil, err
	}
	differences, err := e.repo.Differences(ctx, base, head, keep)
	if err != nil {
		return nil, err
	}
	pairs, err := pairFiles(ctx, differences)
	if err != nil {
		return nil, err
	}
	var changes []SymbolChange
	var files []FileChange
	for i, compared := range diffing.Symbols(pairs) {
		files = append(files, fileChangeOf(&pairs[i], &compared))
		for _, c := range compared.Symbols {
			changes = append(changes, symbolChangeOf(c, &pairs[i]))
		}
	}
	for _, d := range differences {
		if d.Skipped != "" {
			files = append(files, FileChange{Path: d.Path, Change: "skipped", Skipped: d.Skipped})
		}
	}
	result := &ChangesResult{Base: base, Head: cmp.Or(head, "worktree"), Total: len(changes), TotalFiles: len(files)}
	result.fill(req.orLimit(0), changes, files)
	return result, e.addCallers(ctx, head, differences, changes, result.Results)
}

// orLimit gives the page a limit of its own in place of DefaultLimit.
func (p Page) orLimit(limit int) Page {
	if p.Limit < 0 {
		p.Limit = limit
	}
	return p
}

// fill takes the page's part of changes, which are in the order of files.
func (r *ChangesResult) fill(page Page, changes []SymbolChange, files []FileChange) {
	others := slices.DeleteFunc(slices.Clone(files), func(f FileChange) bool { return f.Symbols > 0 })
	start, end := page.bounds(nil, len(changes)+len(others))
	r.Results = append([]SymbolChange{}, changes[min(start, len(changes)):min(end, len(changes))]...)
	r.Files, r.OtherFiles = []FileChange{}, len(others)
	first := 0
	for _, f := range files {
		if max(first, start) < min(first+f.Symbols, end) {
			r.Files = append(r.Files, f)
		}
		first += f.Symbols
	}
	r.Files = append(r.Files, others[max(0, start-len(changes)):max(0, end-len(changes))]...)
}

// endsOf reads a range as git diff does, where a missing end is HEAD.
func (e *Engine) endsOf(ctx context.Context, base, head string) (from, to string, err error) {
	from, to, isRange := strings.Cut(base, "..")
	if !isRange {
		return cmp.Or(base, "HEAD"), head, nil
	}
	if head != "" {
		return "", "", errors.New("give either a range such as A..B, or a base and a head")
	}
	to, sinceFork := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if sinceFork {
		from, err = e.repo.MergeBase(ctx, from, to)
	}
	return from, to, err
}

func pairFiles(ctx context.Context, differences []gitindex.Difference) ([]diffing.FilePair, error) {
	sides := make([][2]diffing.Version, len(differences))
	load := func(i int) error {
		for side, doc := range [...]*gitindex.Document{differences[i].Before, differences[i].After} {
			if doc == nil {
				continue
			}
			outline, err := doc.Outline()
			if err != nil {
				return err
			}
			sides[i][side] = diffing.Version{Path: doc.Path, Text: doc.Text.Bytes, Outline: outline}
		}
		return nil
	}
	err := parallel.Workers(ctx, len(differences), func() func(int) error { return load })
	var before, after []diffing.Version
	for _, s := range sides {
		// If one side could not be parsed, its symbols did not all come or go.
		if was, is := s[0].Outline, s[1].Outline; was != nil && is != nil && was.Unparsed+is.Unparsed != "" {
			s[0].Outline = &facts.Outline{Unparsed: cmp.Or(is.Unparsed, was.Unparsed)}
			s[1].Outline = s[0].Outline
		}
		if s[0].Path != "" {
			before = append(before, s[0])
		}
		if s[1].Path != "" {
			after = append(after, s[1])
		}
	}
	return diffing.PairFiles(before, after), err
}

func fileChangeOf(pair *diffing.FilePair, compared *diffing.FileChanges) FileChange {
	f := FileChange{
		Path: pair.Path(), Change: "modified", Symbols: len(compared.Symbols),
		Unparsed:     cmp.Or(pair.After.Outline, pair.Before.Outline).Unparsed,
		OutsideAdded: compared.OutsideAdded, OutsideRemoved: compared.OutsideRemoved, OutsideLines: compared.OutsideLines,
	}
	switch {
	case pair.Before.Path == "":
		f.Change = "added"
	case pair.After.Path == "":
		f.Change = "removed"
	case pair.Before.Path != pair.After.Path:
		f.Change, f.OldPath = "renamed", pair.Before.Path
	}
	return f
}

func symbolChangeOf(c diffing.SymbolChange, pair *diffing.FilePair) SymbolChange {
	change := SymbolChange{Change: c.Change, before: c.Before, after: c.After}
	if c.After == nil {
		change.Symbol = definitionOfFacts(&pair.Before, c.Before).symbol()
	} else {
		change.Symbol = definitionOfFacts(&pair.After, c.After).symbol()
	}
	if c.Before != nil && c.Before.ID(c.BeforePath) != change.ID {
		change.OldID = c.Before.ID(c.BeforePath)
	}
	if c.Change == diffing.Signature {
		change.OldSignature = c.Before.Signature
	}
	return change
}

func definitionOfFacts(v *diffing.Version, symbol *facts.Symbol) definition {
	return definition{v.Path, v.Outline, indexOfSymbol(v.Outline, symbol)}
}

// indexOfSymbol finds a symbol in its outline.
func indexOfSymbol(outline *facts.Outline, symbol *facts.Symbol) int {
	i, _ := slices.BinarySearchFunc(outline.Symbols, symbol.Start, func(s facts.Symbol, start facts.Position) int {
		return cmp.Or(cmp.Compare(s.Start.Line, start.Line), cmp.Compare(s.Start.Column, start.Column))
	})
	for n := range outline.Symbols {
		if at := (i + n) % len(outline.Symbols); outline.Symbols[at] == *symbol {
			return at
		}
	}
	return -1
}
