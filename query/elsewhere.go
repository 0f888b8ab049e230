package query

import (
	"context"
	"slices"

	"codetree/gitindex"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/links"
	"codetree/query/internal/mention"
	"codetree/query/internal/patch"
	"codetree/query/internal/view"
)

// An Elsewhere names this many files, and this many lines in each. The relation Mentions lists them all.
const (
	maxElsewhereFiles = 20
	maxElsewhereLines = 10
)

// Elsewhere says where else a name occurs as a word, in text that a list of references cannot vouch for: in files that
// were not parsed or only partly, and in references that could not be followed. Any of those lines may use the symbol.
type Elsewhere struct {
	Name string `json:"name"`
	// Files has the first few files, with product code first. TotalFiles and Lines count them all.
	Files      []FileMentions `json:"files"`
	TotalFiles int            `json:"total_files"`
	Lines      int            `json:"lines"`
	// ProseLines counts the lines of documents, which the other counts leave out.
	ProseLines int `json:"prose_lines"`
	// Unsearched has the first few text files that could not be looked at, and TotalUnsearched counts them all.
	Unsearched      []gitindex.Skipped `json:"unsearched,omitempty"`
	TotalUnsearched int                `json:"total_unsearched,omitempty"`
}

// FileMentions are the lines of one file that have a name.
type FileMentions struct {
	Path string `json:"path"`
	// Reason says why the first of the lines is not among the references.
	Reason string `json:"reason"`
	// Lines has the first few, and Total counts them all.
	Lines []int `json:"lines"`
	Total int   `json:"total"`
}

// elsewhereOf gives nil if there is nothing to say.
func elsewhereOf(name string, found mention.Found) *Elsewhere {
	if len(found.Lines)+len(found.Unsearched) == 0 {
		return nil
	}
	x := &Elsewhere{
		Name: name, Files: []FileMentions{},
		Unsearched: view.First(found.Unsearched, maxElsewhereFiles), TotalUnsearched: len(found.Unsearched),
	}
	var files []FileMentions
	for _, l := range found.Lines {
		if l.Reason == mention.Prose {
			x.ProseLines++
			continue
		}
		if len(files) == 0 || files[len(files)-1].Path != l.Path {
			files = append(files, FileMentions{Path: l.Path, Reason: l.Reason})
		}
		f := &files[len(files)-1]
		if f.Total < maxElsewhereLines {
			f.Lines = append(f.Lines, l.Number)
		}
		f.Total++
		x.Lines++
	}
	x.Files, x.TotalFiles = append(x.Files, view.First(files, maxElsewhereFiles)...), len(files)
	return x
}

// unlistedLines gives the lines that have the subject's name and that the list of a relation does not account for.
func (e *Engine) unlistedLines(
	ctx context.Context, s *view.Snapshot, about links.Subject, relation string, list links.List,
	keep func(string) bool,
) (mention.Found, error) {
	// A lock file has the names of packages, and never means one of the project's symbols.
	mayMeanIt := func(path string) bool { return keep(path) && (about.Symbol == nil || !patch.IsLockFile(path)) }
	found, err := e.mentions.Find(ctx, s, mention.Request{Name: about.Word, Keep: mayMeanIt})
	if err != nil {
		return found, err
	}
	listed := list.Places()
	if about.Symbol != nil {
		listed[about.Symbol.NamePlace()] = true
	}
	if about.Symbol == nil || relation == Implementations {
		return found.Without(listed), nil
	}
	isAboutCalls := relation == Callers || relation == Family && about.Symbol.Facts().Kind.IsCallable()
	doubts, err := s.Resolver(ctx).Doubts(about.Symbol.Symbol, isAboutCalls)
	doubts = slices.DeleteFunc(doubts, func(site resolve.Site) bool {
		return !keep(site.Path) || relation == Writes && !site.Writes
	})
	return found.With(doubts).Without(listed), err
}

// listMentions answers the relation Mentions.
func (e *Engine) listMentions(
	ctx context.Context, s *view.Snapshot, req ReferencesRequest, word string, found mention.Found,
	result *ReferencesResult,
) error {
	result.Total, result.Possible, result.Results = len(found.Lines), len(found.Lines), []Reference{}
	result.Elsewhere = elsewhereOf(word, mention.Found{Unsearched: found.Unsearched})
	var text excerpt.Shown
	for _, l := range pageOf(s, req.Page, found.Lines) {
		if text.Path != l.Path {
			original, err := e.mentions.Text(ctx, s, l.Path)
			if err != nil {
				return err
			}
			text = excerpt.Show(l.Path, original, req.FilePattern)
		}
		line, masked := text.Line(l.Number)
		reference := Reference{
			Path: l.Path, Line: l.Number, Column: columnOf(line, -1, word),
			Certainty: Possible, Reason: l.Reason,
			Text: excerpt.Snippet(line, mention.Index(line, word), lineWidth(s, req.Snippets)),
		}
		reference.Context = contextOf(text.Masked, l.Number, l.Number, req.Context, lineWidth(s, req.Snippets))
		reference.Masked = masked || text.Hides(max(1, l.Number-req.Context), l.Number+req.Context)
		if f := s.File(l.Path); f != nil && f.Symbols > 0 && l.Reason != mention.Prose {
			outline, err := s.Outline(f)
			if err != nil {
				return err
			}
			if index := outline.Enclosing(l.Number); index >= 0 {
				reference.From = outline.Symbols[index].ID(l.Path)
			}
		}
		result.Results = append(result.Results, reference)
	}
	return nil
}

// elsewhereForRead leaves out prose, which a read of code has no use for.
func (e *Engine) elsewhereForRead(ctx context.Context, s *view.Snapshot, d view.Definition) (*Elsewhere, error) {
	if role.IsProse(d.Path) {
		return nil, nil
	}
	name := d.Facts().Name
	found, err := e.mentions.Find(ctx, s, mention.Request{Name: name, SkipProse: true})
	own := map[view.Place]bool{d.NamePlace(): true}
	return elsewhereOf(name, found.Without(own)), err
}
