// Package resolve answers questions about references: who uses a symbol, what it calls, what implements it and
// what imports a file. Package infer works out what each single reference means.
package resolve

import (
	"cmp"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Source is one unchanging view of a project.
type Source = infer.Source

// Symbol is a definition: an index into the outline of the file at Path.
type Symbol struct {
	Path  string
	Index int
}

func symbolOf(s infer.Symbol) Symbol { return Symbol{s.File.Path, int(s.Index)} }

// Site is a place in the source.
type Site struct {
	Path string
	Line int
	// From indexes the innermost symbol around the site, or is -1.
	From int
	Role facts.Role
	// Resolved is false where the site may mean something else.
	Resolved bool
}

// Edge is a reference and what it means.
type Edge struct {
	Site
	To Symbol
}

func siteOf(f *infer.File, ref *facts.Ref, verdict infer.Certainty) Site {
	from := int(f.Symbol(ref.From).Index)
	return Site{Path: f.Path, Line: int(ref.Line), From: from, Role: ref.Role, Resolved: verdict == infer.Yes}
}

func compareSites(a, b Site) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}

// addSite appends to sites that come in order, and keeps the most certain of a line.
func addSite(sites []Site, site Site) []Site {
	if len(sites) == 0 || compareSites(sites[len(sites)-1], site) != 0 {
		return append(sites, site)
	}
	if last := &sites[len(sites)-1]; site.Resolved && !last.Resolved {
		*last = site
	}
	return sites
}
