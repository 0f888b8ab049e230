package query

import (
	"fmt"
	"slices"

	"codetree/internal/code/facts"
	"codetree/query/internal/edit"
)

// deletion is a symbol that a plan deletes from one version of a file.
type deletion struct {
	file   *edit.File
	from   *edit.Source
	symbol *facts.Symbol
}

func (p *planning) note(f *edit.File, format string, args ...any) {
	p.notes[f] = append(p.notes[f], fmt.Sprintf(format, args...))
}

// findRemainingUses runs before the plan is applied, while references still lead to what it deletes.
func (p *planning) findRemainingUses() {
	if len(p.deleted) == 0 {
		return
	}
	if s, _ := p.engine.snapshotIfReady(p.ctx, ""); s == nil {
		p.note(p.deleted[0].file, "the index is not ready, so uses of what was deleted are not checked")
		return
	}
	for _, d := range p.deleted {
		original := d.original()
		if original == nil {
			continue
		}
		uses, err := p.engine.References(p.ctx, ReferencesRequest{Symbol: original.ID(d.file.Path), Snippets: true})
		if err != nil {
			p.note(d.file, "uses of %s are not checked: %v", original.Qualified, err)
			continue
		}
		p.keepRemaining(uses, original.Name)
		if uses.Total > 0 || uses.Elsewhere != nil && uses.Elsewhere.Lines > 0 {
			p.stillUsed[d.file] = append(p.stillUsed[d.file], uses)
		}
	}
}

// original finds the symbol in the file on disk. It is nil if the plan itself added it, or puts another in its place.
func (d deletion) original() *facts.Symbol {
	namesakes := func(s *edit.Source) (found []*facts.Symbol) {
		if s == nil {
			return nil
		}
		symbols := s.Outline().Symbols
		for i := range symbols {
			if symbols[i].Qualified == d.symbol.Qualified && symbols[i].Kind == d.symbol.Kind {
				found = append(found, &symbols[i])
			}
		}
		return found
	}
	before := namesakes(d.file.Before)
	switch {
	case len(namesakes(d.file.After)) >= len(before):
		return nil
	case d.from == d.file.Before:
		return d.symbol
	}
	sameHeader := slices.IndexFunc(before, func(s *facts.Symbol) bool { return s.Signature == d.symbol.Signature })
	return before[max(sameHeader, 0)]
}

// keepRemaining drops the sites that the plan removes too, and gives the others their new lines.
func (p *planning) keepRemaining(uses *ReferencesResult, name string) {
	finders := map[string]func(line int) int{}
	for _, f := range p.Files() {
		if f.Changed() && f.Before != nil {
			finders[f.Path] = f.LineFinder(name)
		}
	}
	sites := uses.Results
	uses.Results, uses.Possible = nil, 0
	for _, site := range sites {
		if find := finders[site.Path]; find != nil {
			site.Line = find(site.Line)
		}
		if site.Line == 0 {
			continue
		}
		uses.Results = append(uses.Results, site)
		if site.Certainty == Possible {
			uses.Possible++
		}
	}
	uses.Total = len(uses.Results)
	if uses.Elsewhere != nil {
		keepRemainingMentions(uses.Elsewhere, finders)
	}
}

func keepRemainingMentions(x *Elsewhere, finders map[string]func(line int) int) {
	var files []FileMentions
	for _, f := range x.Files {
		if find := finders[f.Path]; find != nil {
			listed := len(f.Lines)
			for i, line := range f.Lines {
				f.Lines[i] = find(line)
			}
			f.Lines = slices.DeleteFunc(f.Lines, func(line int) bool { return line == 0 })
			f.Total, x.Lines = f.Total-listed+len(f.Lines), x.Lines-listed+len(f.Lines)
		}
		if f.Total > 0 {
			files = append(files, f)
		}
	}
	x.Files, x.TotalFiles = files, x.TotalFiles-len(x.Files)+len(files)
}

// results describes each file of a plan that has been applied or previewed. A moved file has one, at its new path.
func (p *planning) results() (results []*EditResult) {
	moved := map[*edit.File]bool{}
	for _, f := range p.Files() {
		moved[f.MovedFrom] = true
	}
	for _, f := range p.Files() {
		if !moved[f] || f.After != nil {
			results = append(results, p.describe(f))
		}
	}
	if len(p.renames) > 0 {
		results[0].Renames = p.renames
	}
	return results
}

func (p *planning) describe(f *edit.File) *EditResult {
	r := &EditResult{
		Path: f.Path, Changed: f.Changed(), Replacements: f.Replacements, Line: 1, DryRun: p.dryRun,
		Created: f.Origin() == nil && f.After != nil, Removed: f.Before != nil && f.After == nil,
		StillUsed: p.stillUsed[f], Notes: append(f.Remarks(), p.notes[f]...),
	}
	if f.MovedFrom != nil {
		r.MovedFrom = f.MovedFrom.Path
	}
	if p.Unrecorded != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("this cannot be undone: the store is not writable (%v)", p.Unrecorded))
	}
	if p.dryRun {
		r.Diff = edit.Diff(f.Origin(), f.After)
		if f.Before != nil {
			r.Hash = f.Before.Hash
		}
	} else if f.After != nil {
		r.Hash = f.After.Hash
		p.remember(f)
	}
	if r.Changed && f.After != nil {
		r.Line, r.SyntaxErrors = f.FirstLine(), f.After.NewSyntaxErrors(f.Origin())
	}
	return r
}

// remember stores the new version and its facts for the next question, and notes that the reader knows of it.
func (p *planning) remember(f *edit.File) {
	doc := p.document(f.After)
	f.After.UseOutline(doc.Outline)
	if origin := f.Origin(); origin != nil && len(f.After.Outline().ErrorLines) > 0 {
		origin.UseOutline(p.document(origin).Outline)
	}
	if r, err := p.engine.reading(Known{SessionID: p.session}, "", doc); err == nil && p.session != "" {
		_ = r.reader().Glimpse(r.file, doc.Hash) // A failure drops the reader's log, which is as safe.
	}
}
