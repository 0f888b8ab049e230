package mention

import (
	"cmp"
	"slices"
	"strings"

	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// With adds the references that a resolver could not follow.
func (f Found) With(doubts []resolve.Site) Found {
	f.Lines = slices.Clip(f.Lines)
	for _, site := range doubts {
		f.Lines = append(f.Lines, Line{site.Path, site.Line, NotFollowed})
	}
	return f
}

// Without leaves out the lines that a reply lists already. The rest come once each: product code first, prose last.
func (f Found) Without(listed map[view.Place]bool) Found {
	isListed := func(l Line) bool { return listed[view.Place{Path: l.Path, Line: l.Number}] }
	lines := slices.DeleteFunc(slices.Clone(f.Lines), isListed)
	ranks := map[string]int{}
	for _, l := range lines {
		if _, ranked := ranks[l.Path]; ranked {
			continue
		}
		ranks[l.Path] = int(role.Of(l.Path))
		if l.Reason == Prose {
			ranks[l.Path] = int(role.Test) + 1
		}
	}
	slices.SortStableFunc(lines, func(a, b Line) int {
		if a.Path == b.Path {
			return a.Number - b.Number
		}
		return cmp.Or(ranks[a.Path]-ranks[b.Path], strings.Compare(a.Path, b.Path))
	})
	f.Lines = slices.CompactFunc(lines, func(a, b Line) bool { return a.Path == b.Path && a.Number == b.Number })
	return f
}
