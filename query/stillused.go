package query

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
)

// Caller is a place that uses a changed symbol.
type Caller struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// From is the id of the symbol around it, if any.
	From string `json:"from"`
	// Certainty is resolved or possible.
	Certainty string `json:"certainty"`
}

func mayBreakCallers(c SymbolChange) bool {
	return c.Change == diffing.Signature && c.after.Kind.IsCallable() ||
		c.Change == diffing.Removed && c.before.Kind != facts.Heading && !c.before.Local
}

// addCallers fills in the callers of a page of all the changes.
func (e *Engine) addCallers(ctx context.Context, head string, differences []gitindex.Difference, all, page []SymbolChange) error {
	if !slices.ContainsFunc(page, mayBreakCallers) {
		return nil
	}
	s, err := e.repo.Snapshot(ctx, head)
	if err != nil {
		return err
	}
	u := newUndone(ctx, s, differences, all)
	for i := range page {
		var sites []resolve.Site
		switch c := &page[i]; {
		case !mayBreakCallers(*c):
		case c.Change == diffing.Removed:
			sites, err = u.stillUsing(c)
		default:
			sites, err = callersByID(u.later, s, c)
		}
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
		page[i].Callers, err = callersAt(s, sites)
		if err != nil {
			return err
		}
	}
	return e.addMentionsOfChanges(ctx, s, page)
}

// callersByID looks the symbol up again, because the worktree may have moved on since it was compared.
func callersByID(r *resolve.Resolver, s *gitindex.Snapshot, c *SymbolChange) ([]resolve.Site, error) {
	found, err := locate(s, c.ID)
	if err != nil {
		return nil, nil
	}
	return r.Callers(found.resolvable())
}

func callersAt(s *gitindex.Snapshot, sites []resolve.Site) (callers []Caller, err error) {
	for _, site := range sites {
		caller := Caller{Path: site.Path, Line: site.Line, Certainty: certaintyOf(site.Resolved)}
		if site.From >= 0 {
			from, err := definitionIn(s, s.File(site.Path), site.From)
			if err != nil {
				return nil, err
			}
			caller.From = from.id()
		}
		callers = append(callers, caller)
	}
	slices.SortStableFunc(callers, func(a, b Caller) int {
		return cmp.Or(strings.Compare(b.Certainty, a.Certainty), cmp.Compare(s.File(a.Path).Role, s.File(b.Path).Role))
	})
	return callers, nil
}

// undone is the later tree with the earlier version of each file that lost a symbol. In it, what still
// uses a removed symbol resolves as any other reference does.
type undone struct {
	resolve.Source
	snapshot *gitindex.Snapshot
	restored map[string]*gitindex.Document
	// definers has the restored paths by the names that they define.
	definers map[string][]string
	// resolver answers for this tree, and later for the later tree as it is.
	resolver, later *resolve.Resolver
}

func newUndone(ctx context.Context, s *gitindex.Snapshot, differences []gitindex.Difference, changes []SymbolChange) *undone {
	u := &undone{Source: snapshotSource{s}, snapshot: s, restored: map[string]*gitindex.Document{}, definers: map[string][]string{}}
	lost := map[string]bool{}
	for _, c := range changes {
		lost[c.Path] = lost[c.Path] || c.Change == diffing.Removed
	}
	for _, d := range differences {
		if !lost[d.Path] {
			continue
		}
		if outline, err := d.Before.Outline(); err == nil {
			u.restored[d.Path] = d.Before
			for i := range outline.Symbols {
				u.definers[outline.Symbols[i].Name] = append(u.definers[outline.Symbols[i].Name], d.Path)
			}
		}
	}
	u.resolver, u.later = resolve.NewPool(u).Resolver(ctx), resolverOf(ctx, s)
	return u
}

func sortedOnce(paths ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(paths...))))
}

func (u *undone) Has(path string) bool { return u.restored[path] != nil || u.Source.Has(path) }

func (u *undone) Under(prefix string) iter.Seq[string] {
	var deleted []string
	for path := range u.restored {
		if strings.HasPrefix(path, prefix) && !u.Source.Has(path) {
			deleted = append(deleted, path)
		}
	}
	if deleted == nil {
		return u.Source.Under(prefix)
	}
	return slices.Values(sortedOnce(deleted, slices.Collect(u.Source.Under(prefix))))
}

func (u *undone) Defining(name string) []string {
	return sortedOnce(u.definers[name], u.Source.Defining(name))
}

func (u *undone) Linking(name string) []string {
	return sortedOnce(u.definers[name], u.Source.Linking(name))
}

func (u *undone) Outline(path string) (*facts.Outline, error) {
	if doc := u.restored[path]; doc != nil {
		return doc.Outline()
	}
	return u.Source.Outline(path)
}

func (u *undone) Uses(path string) (*facts.Uses, error) {
	if doc := u.restored[path]; doc != nil {
		return doc.Uses(), nil
	}
	return u.Source.Uses(path)
}

func (u *undone) Text(path string) ([]byte, error) {
	if doc := u.restored[path]; doc != nil {
		return doc.Text.Bytes, nil
	}
	return u.Source.Text(path)
}

// stillUsing gives the later tree's references to a removed symbol that nothing else has taken over,
// as an inherited method or another overload may.
func (u *undone) stillUsing(c *SymbolChange) ([]resolve.Site, error) {
	if len(u.snapshot.Mentioning(c.Name)) == 0 && !slices.Contains([]facts.Kind{facts.Constructor, facts.Init}, c.before.Kind) {
		return nil, nil
	}
	outline, err := u.Outline(c.Path)
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(outline.Symbols, func(s facts.Symbol) bool { return s.Start == c.before.Start && s.Name == c.Name })
	found, err := u.resolver.Usages(resolve.Symbol{Path: c.Path, Index: index})
	if err != nil {
		return nil, err
	}
	sites := slices.DeleteFunc(slices.Clone(found), func(site resolve.Site) bool { return u.restored[site.Path] != nil })
	for _, f := range u.snapshot.Mentioning(c.Name) {
		if u.restored[f.Path] != nil {
			carried, err := u.carryOver(f, c, found)
			if err != nil {
				return nil, err
			}
			sites = append(sites, carried...)
		}
	}
	slices.SortStableFunc(sites, func(a, b resolve.Site) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	return u.withoutTakenOver(sites, c.Name)
}

// carryOver finds the references in a restored file's later version. A line that used the symbol
// before still does; a new line with its name may.
func (u *undone) carryOver(f *gitindex.File, c *SymbolChange, earlier []resolve.Site) (sites []resolve.Site, err error) {
	uses, usesErr := u.snapshot.Uses(f)
	now, textErr := u.snapshot.Text(f)
	if err := cmp.Or(usesErr, textErr); err != nil {
		return nil, err
	}
	then, resolved := u.restored[f.Path].Text, map[string]bool{}
	for _, site := range earlier {
		if site.Path == f.Path {
			resolved[strings.TrimSpace(string(then.Line(site.Line)))] = site.Resolved
		}
	}
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		if uses.Name(ref) != c.Name || len(sites) > 0 && sites[len(sites)-1].Line == int(ref.Line) {
			continue
		}
		line := strings.TrimSpace(string(now.Line(int(ref.Line))))
		if certain, used := resolved[line]; used || f.Path == c.Path && !strings.Contains(string(then.Bytes), line) {
			sites = append(sites, resolve.Site{Path: f.Path, Line: int(ref.Line), From: int(ref.From), Resolved: certain})
		}
	}
	return sites, nil
}

func (u *undone) withoutTakenOver(sites []resolve.Site, name string) ([]resolve.Site, error) {
	if len(sites) == 0 {
		return nil, nil
	}
	taken := map[sitePlace]bool{}
	namesakes, err := findNamed(u.snapshot, symbolRef{name: name})
	for _, d := range namesakes {
		// A prototype that was left behind defines nothing.
		if d.facts().Declaration && d.facts().Parent < 0 {
			continue
		}
		usages, err := u.later.Usages(d.resolvable())
		if err != nil {
			return nil, err
		}
		for _, site := range usages {
			if site.Resolved {
				taken[sitePlace{site.Path, site.Line}] = true
			}
		}
	}
	return slices.DeleteFunc(sites, func(site resolve.Site) bool { return taken[sitePlace{site.Path, site.Line}] }), err
}
