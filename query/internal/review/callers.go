package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/all"
	"codetree/query/internal/locate"
	"codetree/query/internal/view"
)

// undone gives the later tree with the earlier version of each file that lost a symbol. In it, what still uses
// a removed symbol resolves as any other reference does.
func (c *Comparison) undone(s *view.Snapshot) *overlay {
	lost, restored := map[string]bool{}, map[string]*gitindex.Document{}
	for _, change := range c.Changes {
		lost[change.Path] = lost[change.Path] || change.Kind == diffing.Removed
	}
	for _, d := range c.Differences {
		if lost[d.Path] {
			restored[d.Path] = d.Before
		}
	}
	return newOverlay(s, restored)
}

// callerSearch finds what still uses the changed symbols. Many of them may share a name or a file, so what
// it learns of either is worked out once.
type callerSearch struct {
	snapshot *view.Snapshot
	source   *overlay
	// undone answers for source, and later for the later tree as it is.
	undone, later *resolve.Resolver
	mentioned     map[string]bool
	takenOver     map[string]map[view.Place]bool
	laterIDs      map[string]map[string]int
	edited        map[string]*editedFile
}

func newCallerSearch(ctx context.Context, s *view.Snapshot, source *overlay) *callerSearch {
	return &callerSearch{
		snapshot: s, source: source, later: s.Resolver(ctx),
		undone:    resolve.NewPool(source, all.Rulebooks{}).Resolver(ctx),
		mentioned: map[string]bool{}, takenOver: map[string]map[view.Place]bool{},
		laterIDs: map[string]map[string]int{}, edited: map[string]*editedFile{},
	}
}

// callersOf looks the symbol up by its id, because the worktree may have moved on since it was compared.
func (u *callerSearch) callersOf(c *Change) ([]resolve.Site, error) {
	if f := u.snapshot.File(c.Path); f != nil && u.laterIDs[c.Path] == nil {
		outline, err := u.snapshot.Outline(f)
		if err != nil {
			return nil, err
		}
		u.laterIDs[c.Path] = map[string]int{}
		for i := range outline.Symbols {
			u.laterIDs[c.Path][outline.Symbols[i].ID(c.Path)] = i
		}
	}
	index, found := u.laterIDs[c.Path][c.ID()]
	if !found {
		return nil, nil
	}
	return u.later.Callers(resolve.Symbol{Path: c.Path, Index: index})
}

func (u *callerSearch) isMentioned(name string) bool {
	if _, known := u.mentioned[name]; !known {
		u.mentioned[name] = len(u.snapshot.Mentioning(name)) > 0
	}
	return u.mentioned[name]
}

// stillUsing gives the later tree's references to a removed symbol that nothing else has taken over,
// as an inherited method or another overload may.
func (u *callerSearch) stillUsing(c *Change) ([]resolve.Site, error) {
	if !u.isMentioned(c.Facts().Name) && c.Before.Kind != facts.Constructor && c.Before.Kind != facts.Init {
		return nil, nil
	}
	outline, err := u.source.Outline(c.Path)
	if err != nil {
		return nil, err
	}
	found, err := u.undone.Usages(resolve.Symbol{Path: c.Path, Index: view.IndexOf(outline, c.Before)})
	if err != nil {
		return nil, err
	}
	var sites []resolve.Site
	inRestored := map[string][]resolve.Site{c.Path: nil}
	for _, site := range found {
		if u.source.versions[site.Path] == nil {
			sites = append(sites, site)
		} else {
			inRestored[site.Path] = append(inRestored[site.Path], site)
		}
	}
	for path, earlier := range inRestored {
		f, err := u.editedFile(path)
		if err != nil {
			return nil, err
		}
		sites = append(sites, f.carryOver(c, earlier)...)
	}
	slices.SortStableFunc(sites, func(a, b resolve.Site) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	if len(sites) == 0 {
		return nil, nil
	}
	taken, err := u.takenOverBy(c.Facts().Name)
	return slices.DeleteFunc(sites, func(site resolve.Site) bool { return taken[view.PlaceOf(site)] }), err
}

// takenOverBy gives the lines of the later tree that lead to some symbol with this name.
func (u *callerSearch) takenOverBy(name string) (map[view.Place]bool, error) {
	if taken := u.takenOver[name]; taken != nil {
		return taken, nil
	}
	namesakes, err := locate.Named(u.snapshot, locate.ByName(name))
	if err != nil {
		return nil, err
	}
	taken, walk := map[view.Place]bool{}, u.later.Walk()
	for _, d := range namesakes {
		// A prototype that was left behind defines nothing.
		if d.Facts().Declaration && d.Facts().Parent < 0 {
			continue
		}
		usages, err := walk.Usages(d.Symbol)
		if err != nil {
			return nil, err
		}
		for _, site := range usages {
			if site.Resolved {
				taken[view.PlaceOf(site)] = true
			}
		}
	}
	u.takenOver[name] = taken
	return taken, nil
}

// editedFile matches the lines of a restored file with those of its later version.
type editedFile struct {
	path string
	// then and now have a number for each line. Lines with the same text, spacing aside, have the same number.
	then, now []int
	// firstNew is the lowest number of a text that only the later version has.
	firstNew int
	// refs has the later version's references by name.
	refs map[string][]*facts.Ref
}

func (u *callerSearch) editedFile(path string) (*editedFile, error) {
	if u.edited[path] != nil {
		return u.edited[path], nil
	}
	edited := &editedFile{path: path, refs: map[string][]*facts.Ref{}}
	f, then := u.snapshot.File(path), u.source.versions[path]
	if f == nil || then == nil {
		return edited, nil
	}
	uses, usesErr := u.snapshot.Uses(f)
	now, textErr := u.snapshot.Text(f)
	if err := cmp.Or(usesErr, textErr); err != nil {
		return nil, err
	}
	numbers := map[string]int{}
	edited.then = numberLines(then.Text.Bytes, numbers)
	edited.firstNew = len(numbers)
	edited.now = numberLines(now.Bytes, numbers)
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		edited.refs[uses.Name(ref)] = append(edited.refs[uses.Name(ref)], ref)
	}
	u.edited[path] = edited
	return edited, nil
}

func numberLines(text []byte, numbers map[string]int) (lines []int) {
	for line := range strings.SplitSeq(string(text), "\n") {
		line = strings.TrimSpace(line)
		if _, known := numbers[line]; !known {
			numbers[line] = len(numbers)
		}
		lines = append(lines, numbers[line])
	}
	return lines
}

// carryOver finds the references to a removed symbol in the later version, given those in the earlier one.
// A line that used the symbol before still does; a new line with its name, in its own file, may.
func (f *editedFile) carryOver(c *Change, earlier []resolve.Site) (sites []resolve.Site) {
	if len(f.refs[c.Facts().Name]) == 0 {
		return nil
	}
	resolved := map[int]bool{}
	for _, site := range earlier {
		resolved[f.then[site.Line-1]] = site.Resolved
	}
	for _, ref := range f.refs[c.Facts().Name] {
		if len(sites) > 0 && sites[len(sites)-1].Line == int(ref.Line) {
			continue
		}
		text := f.now[ref.Line-1]
		if certain, used := resolved[text]; used || f.path == c.Path && text >= f.firstNew {
			site := resolve.Site{Path: f.path, Line: int(ref.Line), From: int(ref.From), Resolved: certain}
			sites = append(sites, site)
		}
	}
	return sites
}
