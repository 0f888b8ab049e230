package query

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
)

// An Elsewhere names this many files, and this many lines in each. The relation Mentions lists them all.
const (
	maxElsewhereFiles = 20
	maxElsewhereLines = 10
)

// notFollowed is the reason for a line of parsed code whose reference could not be followed.
const notFollowed = "not followed"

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

func (e *Engine) mentions() *mention.Finder {
	return part(e, func() *mention.Finder { return mention.NewFinder(e.repo) })
}

func anyPath(string) bool { return true }

// unlisted gives what was found and the doubts, without the lines that are listed already.
// Product code comes first, and prose last.
func unlisted(found mention.Found, doubts []resolve.Site, listed map[sitePlace]bool) mention.Found {
	lines := slices.Clone(found.Lines)
	for _, site := range doubts {
		lines = append(lines, mention.Line{Path: site.Path, Number: site.Line, Reason: notFollowed})
	}
	lines = slices.DeleteFunc(lines, func(l mention.Line) bool { return listed[sitePlace{l.Path, l.Number}] })
	ranks := map[string]int{}
	for _, l := range lines {
		if _, ranked := ranks[l.Path]; ranked {
			continue
		}
		ranks[l.Path] = int(role.Of(l.Path))
		if l.Reason == mention.Prose {
			ranks[l.Path] = int(role.Test) + 1
		}
	}
	slices.SortStableFunc(lines, func(a, b mention.Line) int {
		if a.Path == b.Path {
			return a.Number - b.Number
		}
		if ranks[a.Path] != ranks[b.Path] {
			return ranks[a.Path] - ranks[b.Path]
		}
		return strings.Compare(a.Path, b.Path)
	})
	found.Lines = slices.CompactFunc(lines, func(a, b mention.Line) bool { return a.Path == b.Path && a.Number == b.Number })
	return found
}

// elsewhereOf gives nil if there is nothing to say.
func elsewhereOf(name string, found mention.Found) *Elsewhere {
	if len(found.Lines)+len(found.Unsearched) == 0 {
		return nil
	}
	x := &Elsewhere{
		Name: name, Files: []FileMentions{},
		Unsearched: firstFew(found.Unsearched, maxElsewhereFiles), TotalUnsearched: len(found.Unsearched),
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
	x.Files, x.TotalFiles = append(x.Files, firstFew(files, maxElsewhereFiles)...), len(files)
	return x
}

func firstFew[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// unlistedLines gives the lines that have the subject's name and that the links of a relation do not account for.
func (e *Engine) unlistedLines(
	ctx context.Context, s *gitindex.Snapshot, about subject, relation string, links []link, keep func(string) bool,
) (mention.Found, error) {
	found, err := e.mentions().Find(ctx, s, mention.Request{Name: about.word, Keep: keep})
	if err != nil {
		return found, err
	}
	listed := make(map[sitePlace]bool, len(links))
	for _, l := range links {
		listed[sitePlace{l.Path, l.Line}] = true
	}
	var doubts []resolve.Site
	if about.symbol != nil {
		listed[sitePlace{about.symbol.path, int(about.symbol.facts().NameLine)}] = true
	}
	if about.symbol != nil && relation != Implementations && relation != Importers {
		doubts, err = resolverOf(ctx, s).Doubts(about.symbol.resolvable(), relation == Callers)
	}
	doubts = slices.DeleteFunc(doubts, func(site resolve.Site) bool { return !keep(site.Path) })
	return unlisted(found, doubts, listed), err
}

// listMentions answers the relation Mentions.
func (e *Engine) listMentions(
	ctx context.Context, s *gitindex.Snapshot, req ReferencesRequest, word string, found mention.Found,
	result *ReferencesResult,
) error {
	result.Total, result.Possible, result.Results = len(found.Lines), len(found.Lines), []Reference{}
	result.Elsewhere = elsewhereOf(word, mention.Found{Unsearched: found.Unsearched})
	var text shownText
	for _, l := range pageOf(s, req.Page, found.Lines) {
		if text.path != l.Path {
			original, err := e.mentions().Text(ctx, s, l.Path)
			if err != nil {
				return err
			}
			text = showText(l.Path, original, req.FilePattern)
		}
		line, masked := text.line(l.Number)
		reference := Reference{
			Path: l.Path, Line: l.Number, Text: snippet(line, mention.Index(line, word), lineWidth(s, req.Snippets)),
			Certainty: Possible, Reason: l.Reason, Masked: masked,
		}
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

// callersElsewhere names the callers in an impact that may have further callers in text that is not parsed.
func (e *Engine) callersElsewhere(ctx context.Context, s *gitindex.Snapshot, word string, links []link) ([]string, error) {
	const mostNamed, mostNameBytes = 5, 60
	var names []string
	seen := map[string]bool{word: true}
	for _, l := range links {
		if l.From < 0 || !l.Resolved || l.role == role.Test {
			continue
		}
		caller, err := definitionOf(s, resolve.Symbol{Path: l.Path, Index: l.From})
		if err != nil {
			return nil, err
		}
		name := caller.facts().Name
		if seen[name] {
			continue
		}
		seen[name] = true
		found, err := e.mentions().Find(ctx, s, mention.Request{Name: name, Keep: anyPath, SkipProse: true})
		if err != nil {
			return nil, err
		}
		own := map[sitePlace]bool{{caller.path, int(caller.facts().NameLine)}: true}
		if len(unlisted(found, nil, own).Lines) > 0 {
			names = append(names, textfile.Shorten(name, mostNameBytes))
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	list := strings.Join(firstFew(names, mostNamed), ", ")
	if len(names) > mostNamed {
		list += fmt.Sprintf(" and %d more", len(names)-mostNamed)
	}
	return []string{"callers that are also named in text that is not parsed: " + list + "; ask for their mentions"}, nil
}

// addMentionsOfChanges says where else the name of each symbol occurs that may have lost its callers.
func (e *Engine) addMentionsOfChanges(ctx context.Context, s *gitindex.Snapshot, page []SymbolChange) error {
	byName := map[string]mention.Found{}
	for i := range page {
		c := &page[i]
		if !mayBreakCallers(*c) {
			continue
		}
		found, known := byName[c.Name]
		if !known {
			var err error
			found, err = e.mentions().Find(ctx, s, mention.Request{Name: c.Name, Keep: anyPath})
			if err != nil {
				return err
			}
			byName[c.Name] = found
		}
		listed := map[sitePlace]bool{}
		if c.after != nil {
			listed[sitePlace{c.Path, int(c.after.NameLine)}] = true
		}
		for _, caller := range c.Callers {
			listed[sitePlace{caller.Path, caller.Line}] = true
		}
		c.Elsewhere = elsewhereOf(c.Name, unlisted(found, nil, listed))
	}
	return nil
}

// elsewhereForRead leaves out prose, which a read of code has no use for.
func (e *Engine) elsewhereForRead(ctx context.Context, s *gitindex.Snapshot, d definition) (*Elsewhere, error) {
	if role.IsProse(d.path) {
		return nil, nil
	}
	name := d.facts().Name
	found, err := e.mentions().Find(ctx, s, mention.Request{Name: name, Keep: anyPath, SkipProse: true})
	own := map[sitePlace]bool{{d.path, int(d.facts().NameLine)}: true}
	return elsewhereOf(name, unlisted(found, nil, own)), err
}
