package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

// rustName looks a name up in one module: Rust's modules do not see into those around them.
func (r *worker) rustName(module symbol, name string, m mode) *value {
	if name == "self" {
		return moduleOf(module)
	}
	// A path that starts with a crate's name need not wait for the wildcards, which may start with it too.
	var crate *value
	mayBeCrate := (m == wantType || m == wantReceiver) && !words.StartsUpper(name) && name != "super"
	if mayBeCrate {
		crate = r.rustCrate(name)
		if name == "std" || name == "core" || name == "alloc" {
			crate = firstOf(crate, external(name))
		}
	}
	switch {
	case name == "super":
		return firstOf(r.rustParent(module), lost)
	case crate != nil:
		return firstOf(r.declaredIn(module, name, m, nil), crate)
	}
	found := r.inModule(module, name, m)
	if m == wantMacro && (found == nil || found.kind == kindLost) {
		found = r.rustMacro(module.file, name)
	}
	if found == nil && mayBeCrate && !r.isLibrary(module.file, name) {
		return lost
	}
	return firstOf(found, external(name))
}

var rustStandardMacros = setOf("assert assert_eq assert_ne dbg eprint eprintln format matches panic print println try vec write writeln")

// rustMacro finds a macro that no path leads to: one from earlier in the crate, or one that a crate exports.
func (r *worker) rustMacro(from *file, name string) *value {
	var candidates []symbol
	for s := range r.definitions(from, name, nil) {
		if s.kind() == facts.Macro && (s.file == from || !s.isLocal() && !rustStandardMacros[name] &&
			(s.facts().Exported || r.rustCrateRoot(s.file) == r.rustCrateRoot(from))) {
			candidates = append(candidates, s)
		}
	}
	return r.choose(from, candidates, wantMacro)
}

// startsAtItself reports whether a binding is like "use log::log", whose first name it must not explain.
func startsAtItself(f *file, b *facts.Binding, m mode) bool {
	e := f.Exprs.At(b.Value)
	if e.Op == facts.OpMember && m != wantType && m != wantReceiver {
		return false
	}
	for e.Op == facts.OpMember {
		e = f.Exprs.At(e.X)
	}
	return b.Alias && e.Op == facts.OpName && e.Name == b.Name
}

// rustModuleFile finds the file for a declaration such as "mod tax;".
func (r *worker) rustModuleFile(declaration symbol) *value {
	f := declaration.file
	if e := f.Exprs.At(declaration.facts().Value); e.Op == facts.OpImport && strings.HasSuffix(f.Imports[e.N].Module, ".rs") {
		return firstOf(r.firstFile(path.Join(f.dir, f.Imports[e.N].Module)), lost)
	}
	// Modules lie beside a crate's root or a mod.rs, and otherwise in a folder named after the file.
	relative := strings.ReplaceAll(declaration.facts().Qualified, facts.Separator, "/")
	below, beside := path.Join(strings.TrimSuffix(f.path, ".rs"), relative), path.Join(f.dir, relative)
	return firstOf(r.firstFile(below+".rs", below+"/mod.rs", beside+".rs", beside+"/mod.rs"), lost)
}

// rustDeclaration finds the "mod name;" that makes a file a module.
func (r *worker) rustDeclaration(f *file) symbol {
	name := strings.TrimSuffix(path.Base(f.path), ".rs")
	if name == "mod" {
		name = path.Base(f.dir)
	}
	isAbove := func(p string) bool { return p != f.path && strings.HasPrefix(f.path, folderPrefix(path.Dir(p))) }
	for s := range r.definitions(f, name, isAbove) {
		if s.kind() == facts.Mod && s.facts().Declaration && r.rustModuleFile(s).symbol.file == f {
			return s
		}
	}
	return symbol{}
}

func (r *worker) rustParent(module symbol) *value {
	if !module.exists() {
		module = r.rustDeclaration(module.file)
		if !module.exists() {
			return nil
		}
	}
	parent := module.parent()
	for parent.exists() && parent.kind() != facts.Mod {
		parent = parent.parent()
	}
	return moduleOf(parent)
}

func (r *worker) rustCrateRoot(f *file) *file {
	seen := map[*file]bool{}
	for !seen[f] {
		seen[f] = true
		if declaration := r.rustDeclaration(f); declaration.exists() {
			f = declaration.file
		}
	}
	// A file that a macro or a path attribute declares belongs to the nearest crate.
	if folder := path.Base(f.dir); len(seen) == 1 && !slices.Contains([]string{"tests", "examples", "benches", "bin"}, folder) &&
		!slices.Contains([]string{"lib.rs", "main.rs", "build.rs"}, path.Base(f.path)) {
		for _, dir := range outward(f.dir) {
			if root := r.firstFile(path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")); root != nil {
				return root.symbol.file
			}
		}
	}
	return f
}

// rustCrate gives the root of the project's library crate with this name, or nil.
func (r *worker) rustCrate(name string) *value {
	if root, ok := r.rustCrates()[name]; ok {
		return r.firstFile(root)
	}
	return nil
}

// rustCrates maps the name of each library crate to the path of its root.
func (r *worker) rustCrates() map[string]string {
	if r.project.crates == nil {
		r.project.crates = map[string]string{}
		for _, manifest := range r.manifestsNamed("Cargo.toml") {
			var cargo struct {
				Package struct{ Name string }
				Lib     struct{ Name, Path string }
			}
			// A malformed manifest names no crate.
			_ = toml.Unmarshal(r.text(manifest), &cargo)
			crate := strings.ReplaceAll(cmp.Or(cargo.Lib.Name, cargo.Package.Name), "-", "_")
			r.project.crates[crate] = path.Join(path.Dir(manifest), cmp.Or(cargo.Lib.Path, "src/lib.rs"))
		}
	}
	return r.project.crates
}
