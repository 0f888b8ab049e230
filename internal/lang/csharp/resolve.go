package csharp

import (
	"path"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "csharp", Namespaces: true, Global: true, MembersInScope: true, ImportsNames: true,
		Reopens: true, MembersApart: infer.Anywhere, CapitalFunctions: true, Overloaded: true, InheritsOverloads: true,
	},
	Library: infer.Library{Namespaces: "system microsoft windows", Promises: "ValueTask"},
	New:     func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

// Aliased knows that an alias spells a name in full, so that its start tells whose it is.
func (r *rules) Aliased(f *infer.File, b *facts.Binding, m infer.Mode) *infer.Value {
	found := r.Base.Aliased(f, b, m)
	if found.Kind != infer.KindExternal {
		return found
	}
	dotted := ""
	for part := found; part != nil; part = part.Via {
		dotted = infer.JoinNames(part.Name, dotted)
	}
	if full := infer.NamespaceNamed(f, dotted); r.Modules.IsUnfollowed(full) {
		return full
	}
	return found
}

// packagePublisher matches the first part of the name of a package that a project refers to.
const packagePublisher = `<(?:PackageReference|PackageVersion|Reference|package)\s+(?:Include|id)="(\w+)`

func (r *rules) Manifest(p string) func([]byte) []string {
	if extension := path.Ext(p); extension != ".csproj" && extension != ".props" && path.Base(p) != "packages.config" {
		return nil
	}
	return func(text []byte) []string { return manifest.Words(manifest.Matches(packagePublisher, text)...) }
}

// Beats never prefers a base class's method, since a derived class's is chosen whenever it fits at all.
func (r *rules) Beats(a, b infer.Fit) bool {
	base, derived := r.Types.OwnerOf(a.Function.Symbol).Symbol, r.Types.OwnerOf(b.Function.Symbol).Symbol
	isHidden := derived.Exists() && !r.Types.Same(derived, base) && r.Types.IsSubtype(derived, base)
	return !isHidden && r.Base.Beats(a, b)
}

// LibraryResult follows the calls that build strings.
func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	builder := callee.Via
	isBuilder := builder != nil && builder.Kind == infer.KindForeign && builder.Name == "StringBuilder"
	if isBuilder && callee.Name == "Append" {
		return builder
	}
	return r.Base.LibraryResult(call, callee)
}
