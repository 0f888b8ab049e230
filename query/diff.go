package query

import (
	"context"
	"slices"

	"codetree/diffing"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/patch"
	"codetree/query/internal/review"
)

// maxCountedSymbols bounds the work of ranking. The changes of a larger comparison are ranked by their kinds alone.
const maxCountedSymbols = 300

// DiffPart is what happened to one symbol, or to the rest of a file if ID is empty.
type DiffPart struct {
	Path string `json:"path"`
	ID   string `json:"id,omitempty"`
	// Line is where the symbol starts.
	Line int `json:"line,omitempty"`
	// Change is added, removed, renamed, signature or body. It is empty for a symbol whose text is the same.
	Change diffing.Change `json:"change,omitempty"`
	Moved  bool           `json:"moved,omitempty"`
	OldID  string         `json:"old_id,omitempty"`
	// Callers counts the calls that are known to lead to a changed function.
	Callers int `json:"callers,omitempty"`
	// Remark says why changed lines are not shown, or not whole.
	Remark string `json:"remark,omitempty"`
	Hunks  []Hunk `json:"hunks,omitempty"`
	// Continued is set if the part began on an earlier page.
	Continued bool `json:"continued,omitempty"`

	// File and Changes are the result's entries for this part's file and symbols.
	File    FileChange     `json:"-"`
	Changes []SymbolChange `json:"-"`
}

// Hunk is a run of lines, each after a mark: a minus, a plus, or a space if both sides have it.
type Hunk struct {
	// OldLine and Line are where it starts on each side. One is 0 if the whole part is only on the other.
	OldLine int      `json:"old_line"`
	Line    int      `json:"line"`
	Lines   []string `json:"lines"`
}

// changeSet is all that a comparison found.
type changeSet struct {
	*review.Comparison
	// files has an entry for each pair, and then those that were skipped.
	files []FileChange
	// changes has those of each pair in turn.
	changes []SymbolChange
}

// addDiff fills in a page of the diff. The changes have their callers already.
func (e *Engine) addDiff(ctx context.Context, req ChangesRequest, head string, all changeSet, r *ChangesResult) error {
	cfg, err := e.repo.Config()
	if err != nil {
		return err
	}
	named := func(path string) bool { return excerpt.IsNamedBy(path, req.FilePattern) }
	parts, err := patch.Parts(ctx, all.Pairs, all.Files, patch.Options{Dialect: cfg.Dialect, Named: named})
	if err != nil {
		return err
	}
	for i, f := range all.files[len(all.Pairs):] {
		parts = append(parts, patch.Part{File: len(all.Pairs) + i, Path: f.Path})
	}
	changesOf := all.changesOfParts()
	for i := range parts {
		isUsed := func(c SymbolChange) bool { return len(c.Callers) > 0 }
		isUntested := func(c SymbolChange) bool { return c.Untested }
		changes := changesOf(&parts[i])
		parts[i].Risk.StillUsed = slices.ContainsFunc(changes, isUsed)
		parts[i].Risk.Untested = len(parts[i].Hunks) > 0 && slices.ContainsFunc(changes, isUntested)
	}
	if err := e.countCallers(ctx, head, parts); err != nil {
		return err
	}
	patch.RiskiestFirst(parts)

	for i := range parts {
		r.TotalLines += parts[i].Size()
	}
	start, end := req.orLimit(0).bounds(nil, r.TotalLines)
	r.Results, r.Files = []SymbolChange{}, []FileChange{}
	listed := map[int]bool{}
	for i := 0; i < len(parts) && end > 0; i++ {
		p := &parts[i]
		if start < min(p.Size(), end) {
			part := diffPartOf(p, max(start, 0), end)
			part.File = all.files[p.File]
			if !part.Continued {
				part.Changes = changesOf(p)
			}
			r.Diff, r.Results = append(r.Diff, part), append(r.Results, part.Changes...)
			if !listed[p.File] {
				listed[p.File], r.Files = true, append(r.Files, part.File)
			}
		}
		start, end = start-p.Size(), end-p.Size()
	}
	return nil
}

// changesOfParts gives a way from a part to the changes as the result has them.
func (s changeSet) changesOfParts() func(*patch.Part) []SymbolChange {
	starts := make([]int, len(s.files)+1)
	for i, f := range s.files {
		starts[i+1] = starts[i] + f.Symbols
	}
	return func(p *patch.Part) (changes []SymbolChange) {
		for _, index := range p.Changes {
			changes = append(changes, s.changes[starts[p.File]+index])
		}
		return changes
	}
}

func diffPartOf(p *patch.Part, from, to int) DiffPart {
	part := DiffPart{
		Path: p.Path, Change: p.Change, Moved: p.Moved, OldID: p.OldID, Callers: p.Risk.Callers, Remark: p.Remark,
		Continued: from > 0,
	}
	if p.Symbol != nil {
		part.ID, part.Line = p.Symbol.ID(p.Path), int(p.Symbol.Start.Line)
	}
	for _, h := range p.HunksIn(from, to) {
		part.Hunks = append(part.Hunks, Hunk(h))
	}
	return part
}

// countCallers tells the parts of changed functions how often those are called on the later side.
func (e *Engine) countCallers(ctx context.Context, head string, parts []patch.Part) error {
	var wanting []*patch.Part
	for i := range parts {
		if parts[i].WantsCallers() {
			wanting = append(wanting, &parts[i])
		}
	}
	if len(wanting) == 0 || len(wanting) > maxCountedSymbols {
		return nil
	}
	s, err := e.snapshot(ctx, head)
	if err != nil {
		return err
	}
	resolver := s.Resolver(ctx)
	for _, p := range wanting {
		f := s.File(p.Path)
		if f == nil {
			continue
		}
		outline, err := s.Outline(f)
		if err != nil {
			return err
		}
		index := slices.IndexFunc(outline.Symbols, func(s facts.Symbol) bool {
			return s.Qualified == p.Symbol.Qualified && s.Kind == p.Symbol.Kind && s.Ordinal == p.Symbol.Ordinal
		})
		if index < 0 {
			continue
		}
		sites, err := resolver.Callers(resolve.Symbol{Path: p.Path, Index: index})
		if err != nil {
			return err
		}
		for _, site := range sites {
			if site.Resolved {
				p.Risk.Callers++
			}
		}
	}
	return ctx.Err()
}
