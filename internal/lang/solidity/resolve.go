package solidity

import (
	"path"
	"strings"

	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "solidity", Global: true, MembersInScope: true,
		Dynamic: true, Overloaded: true, InheritsOverloads: true,
	},
	New: func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	// A build may map a package's name to the project's own folder.
	if _, inPackage, ok := strings.Cut(module, "/"); ok && strings.HasPrefix(module, "@") {
		return r.Modules.ByPath(from, module, inPackage)
	}
	return r.Modules.ByPath(from, module)
}

func (r *rules) IsLibrary(from *infer.File, module string) bool {
	top, _, _ := strings.Cut(module, "/")
	return r.Modules.Declares(from, top) || r.Modules.Declares(from, manifest.NPMPackage(module))
}

// What names a library that Foundry has installed: the folder of a submodule, or a prefix that is mapped to one.
const (
	submoduleName = `(?m)^\s*path\s*=.*?([\w.-]+)\s*$`
	remappedName  = `([@\w.-]+)[\w./-]*=(?:lib|node_modules|dependencies)/`
)

func (r *rules) Manifest(p string) func([]byte) []string {
	switch name := path.Base(p); {
	case manifest.IsNPM(name):
		return manifest.NPMDependencies
	case name == ".gitmodules":
		return func(text []byte) []string { return manifest.Matches(submoduleName, text) }
	case name == "remappings.txt" || name == "foundry.toml":
		return func(text []byte) []string { return manifest.Matches(remappedName, text) }
	}
	return nil
}
