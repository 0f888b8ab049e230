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
	// Column is where the name starts, in bytes from 0, or -1 if that is not known.
	Column int
	// From indexes the innermost symbol around the site, or is -1.
	From int
	Role facts.Role
	// Resolved is false where the site may mean something else.
	Resolved bool
	// Writes is set where a field or a variable is given a value.
	Writes bool
}

// Edge is a reference and what it means.
type Edge struct {
	Site
	To Symbol
}

func siteOf(f *infer.File, ref *facts.Ref, verdict infer.Certainty) Site {
	return Site{
		Path: f.Path, Line: int(ref.Line), Column: int(ref.Column), From: int(f.Symbol(ref.From).Index),
		Role: ref.Role, Resolved: verdict == infer.Yes, Writes: ref.Writes,
	}
}

func compareSites(a, b Site) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}

// Outranks reports whether s says more of its line than other does: it is more certain, or else it writes.
func (s Site) Outranks(other Site) bool {
	if s.Resolved != other.Resolved {
		return s.Resolved
	}
	return s.Writes && !other.Writes
}

// addSite appends to sites that come in order, and keeps one of a line.
func addSite(sites []Site, site Site) []Site {
	if len(sites) == 0 || compareSites(sites[len(sites)-1], site) != 0 {
		return append(sites, site)
	}
	if last := &sites[len(sites)-1]; site.Outranks(*last) {
		*last = site
	}
	return sites
}
