package zig

import (
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{Family: "zig", MembersInScope: true, FilesAreTypes: true, ModulesAreValues: true},
	New:    func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

const standardModules infer.Words = "std builtin"

// InEnclosing looks inside a function too, since the type that it returns may be declared there.
func (r *rules) InEnclosing(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	if s.Kind().IsCallable() {
		return r.Names.DeclaredIn(s, name, m)
	}
	return r.Base.InEnclosing(s, name, m)
}

// Root serves @This() at the top of a file.
func (r *rules) Root(f *infer.File) *infer.Value { return infer.ModuleOf(f.Top()) }

func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	if standardModules.Has(module) {
		return r.Modules.ByPath(from, module)
	}
	return r.Modules.ByPath(from, module, module+".zig")
}

func (r *rules) IsLibrary(from *infer.File, module string) bool {
	return standardModules.Has(module) || r.Modules.Declares(from, module)
}

// fetchedDependency matches the name of a dependency that has a URL rather than a path.
const fetchedDependency = `\.(?:@")?([\w-]+)"?\s*=\s*\.\{[^{}]*\.url\b`

func (r *rules) Manifest(p string) func([]byte) []string {
	if !infer.HasPathSuffix(p, "build.zig.zon") {
		return nil
	}
	return func(text []byte) []string { return manifest.Matches(fetchedDependency, text) }
}
