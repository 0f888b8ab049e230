package query

import (
	"cmp"
	"context"
	"slices"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/code/facts"
)

// ChangesRequest asks what changed from Base, by default HEAD, to Head, by default the worktree.
type ChangesRequest struct {
	// Base may be a range instead: A..B, A...B for B's changes since the two grew apart, or A^! for A's own.
	Base, Head  string
	FilePattern string
	// Page counts the changes to symbols, and after them the files that have none. By default it has no limit.
	// With Diff, it counts the lines of the hunks, and each part without any as one.
	Page
	// Commit asks, in place of Base and Head, what one commit did to its first parent.
	Commit string
	// Staged makes git's index the later side.
	Staged bool
	// Diff asks for the changed lines as well.
	Diff bool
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
	// Commits are the newest of those that Head has and Base does not. TotalCommits counts them all.
	Commits      []CommitInfo `json:"commits"`
	TotalCommits int          `json:"total_commits"`
	// Diff has the riskiest part first, and then Results and Files follow its order. TotalLines is its whole length.
	Diff       []DiffPart `json:"diff,omitempty"`
	TotalLines int        `json:"total_lines,omitempty"`
	Notes      []string   `json:"notes,omitempty"`
}

// Changes parses only files that differ. It indexes the later side only to find callers.
func (e *Engine) Changes(ctx context.Context, req ChangesRequest) (*ChangesResult, error) {
	sides, err := e.comparisonOf(ctx, req)
	if err != nil {
		return nil, err
	}
	differences, err := e.differencesOf(ctx, sides, req.FilePattern)
	if err != nil {
		return nil, err
	}
	all, err := changeSetOf(ctx, differences)
	if err != nil {
		return nil, err
	}
	result := &ChangesResult{
		Base: sides.shownBase, Head: sides.shownHead(), Total: len(all.changes), TotalFiles: len(all.files),
		Notes: sides.notes,
	}
	if err := e.addCommits(ctx, sides, result); err != nil {
		return nil, err
	}
	result.fill(req.orLimit(0), all.changes, all.files)
	if !req.Diff {
		return result, e.addCallers(ctx, sides.head, differences, all.changes, result.Results)
	}
	// The order of a diff depends on the callers of every change.
	if err := e.addCallers(ctx, sides.head, differences, all.changes, all.changes); err != nil {
		return nil, err
	}
	return result, e.addDiff(ctx, req, sides.head, all, result)
}

func changeSetOf(ctx context.Context, differences []gitindex.Difference) (changeSet, error) {
	pairs, err := pairFiles(ctx, differences)
	if err != nil {
		return changeSet{}, err
	}
	all := changeSet{pairs: pairs, compared: diffing.Symbols(pairs)}
	for i, compared := range all.compared {
		all.files = append(all.files, fileChangeOf(&pairs[i], &compared))
		for _, c := range compared.Symbols {
			all.changes = append(all.changes, symbolChangeOf(c, &pairs[i]))
		}
	}
	for _, d := range differences {
		if d.Skipped != "" {
			all.files = append(all.files, FileChange{Path: d.Path, Change: "skipped", Skipped: d.Skipped})
		}
	}
	return all, nil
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
