package rust

import (
	"cmp"
	"path"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

// LookUp looks in one module, since a module does not see into those around it.
func (r *rules) LookUp(module infer.Symbol, name string, m infer.Mode) *infer.Value {
	switch name {
	case "self":
		return infer.ModuleOf(module)
	case "super":
		return r.parentOf(module).Or(infer.Lost)
	}
	if crate, isOutside := strings.CutPrefix(name, fromOutside); isOutside {
		if found := r.crateNamed(module.File, crate); found != nil {
			return found
		}
		name = crate
	}
	mayBeCrate := m.MayBeQualifier() && !words.StartsUpper(name)
	// A path that starts with a crate's name need not wait for the wildcards, which may start with it too.
	if mayBeCrate {
		if crate := r.crateNamed(module.File, name); crate != nil {
			return r.Names.DeclaredIn(module, name, m).Or(crate)
		}
	}
	found := r.Modules.Member(module, name, m)
	if m == infer.WantMacro && (found == nil || found.Kind == infer.KindLost) {
		found = r.macroNamed(module.File, name)
	}
	if found == nil && mayBeCrate {
		found = r.installedCrate(module.File, name)
	}
	if found == nil && mayBeCrate && !r.IsLibrary(module.File, name) {
		return infer.Lost
	}
	// Code that compiles must have the name from somewhere, and a macro may have written "use super::*".
	if found == nil && module.Exists() && words.StartsUpper(name) && !preludeNames.Has(name) &&
		r.Modules.Member(moduleAround(module.Parent()), name, m) != nil {
		return infer.Lost
	}
	// A constant that nothing defines is one that a macro makes, of any type.
	if found == nil && m == infer.WantReceiver && words.StartsUpper(name) && strings.Contains(name, "_") {
		return infer.Unknown
	}
	return found.Or(infer.External(name))
}

// InWildcard passes over a module that only imports the name from where the search began.
func (r *rules) InWildcard(source *infer.Value, name string, m infer.Mode) *infer.Value {
	found := r.Base.InWildcard(source, name, m)
	if found == infer.Unknown && source != infer.Unknown {
		return nil
	}
	return found
}

// preludeNames are the capitalised names that need no import.
const preludeNames infer.Words = `AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq Err Extend
	Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq
	ExactSizeIterator PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec`

// crateNamed gives the root of one of the project's library crates, a standard crate, or nil.
func (r *rules) crateNamed(from *infer.File, name string) (crate *infer.Value) {
	if root, ok := r.libraryCrates()[name]; ok && !from.IsMounted() {
		crate = r.Modules.FirstFile(root)
	}
	if crate == nil && standardCrates.Has(name) {
		return r.installedCrate(from, name).Or(infer.External(name))
	}
	return crate
}

func (r *rules) InModule(module infer.Symbol, name string, m infer.Mode) *infer.Value {
	if name == "super" {
		return r.parentOf(module)
	}
	return r.Base.InModule(module, name, m)
}

// macroNamed finds a macro that no path leads to: one from earlier in the crate, or one that a crate exports.
func (r *rules) macroNamed(from *infer.File, name string) *infer.Value {
	reachesOtherFiles := func(macro infer.Symbol) bool {
		if macro.IsLocal() || standardMacros.Has(name) {
			return false
		}
		return macro.Facts().Exported || r.crateRootOf(macro.File) == r.crateRootOf(from)
	}
	var candidates []infer.Symbol
	for s := range r.Files.DefinitionsAmong(r.Files.DefiningNear(from, name), from, name) {
		if s.Kind() == facts.Macro && (s.File == from || reachesOtherFiles(s)) {
			candidates = append(candidates, s)
		}
	}
	return infer.Nearest(from, candidates, infer.WantMacro)
}

// throughGlobs is a second meaning of a name that is imported under a cfg. In other builds a glob may bring it in.
const throughGlobs = "(globs)"

// Aliased keeps "use log::log" from explaining its own first name.
func (r *rules) Aliased(f *infer.File, b *facts.Binding, m infer.Mode) *infer.Value {
	start := f.Exprs.At(b.Value)
	if start.Op == facts.OpName && start.Name == throughGlobs {
		if found := r.Wildcards.Find(infer.Symbol{File: f, Index: b.Parent}, b.Name, m, false); found != infer.Lost {
			return found
		}
		return nil
	}
	for start.Op == facts.OpMember && m.MayBeQualifier() {
		start = f.Exprs.At(start.X)
	}
	if start.Op == facts.OpName && start.Name == b.Name {
		return nil
	}
	if r.isSwitchedOff(f, b) {
		return infer.Dormant(r.Base.Aliased(f, b, m))
	}
	return r.Base.Aliased(f, b, m)
}

// AsModule finds the file for a declaration such as "mod tax;".
func (r *rules) AsModule(s infer.Symbol) *infer.Value {
	if !s.Facts().Declaration {
		return infer.ModuleOf(s)
	}
	f := s.File
	if named := r.pathAttributeOf(s); named != "" {
		return r.Modules.FirstFile(named).Or(infer.Lost)
	}
	// Modules lie beside a crate's root or a mod.rs, and otherwise in a folder named after the file.
	relative := strings.ReplaceAll(s.Facts().Qualified, facts.Separator, "/")
	below, beside := path.Join(strings.TrimSuffix(f.Path, ".rs"), relative), path.Join(f.Dir, relative)
	return r.Modules.FirstFile(below+".rs", below+"/mod.rs", beside+".rs", beside+"/mod.rs").Or(infer.Lost)
}

// declarationOf finds the "mod name;" that makes a file a module. It does not exist for a crate's root.
func (r *rules) declarationOf(f *infer.File) infer.Symbol {
	name := strings.TrimSuffix(path.Base(f.Path), ".rs")
	if name == "mod" {
		name = path.Base(f.Dir)
	}
	var above []string
	for _, p := range r.Files.DefiningNear(f, name) {
		if p != f.Path && strings.HasPrefix(f.Path, infer.FolderPrefix(path.Dir(p))) {
			above = append(above, p)
		}
	}
	for s := range r.Files.DefinitionsAmong(above, f, name) {
		if s.Kind() == facts.Mod && s.Facts().Declaration && r.AsModule(s).Symbol.File == f {
			return s
		}
	}
	return r.declarationByPath(f)
}

// declarationByPath finds a module that #[path] gives a file under another name, in the usual parents of that file.
func (r *rules) declarationByPath(f *infer.File) infer.Symbol {
	for _, name := range [...]string{"mod.rs", "lib.rs", "main.rs"} {
		parent := r.Modules.FirstFile(path.Join(f.Dir, name))
		if parent == nil || parent.Symbol.File == f {
			continue
		}
		for s := range parent.Symbol.Children() {
			if s.Kind() == facts.Mod && r.pathAttributeOf(s) == f.Path {
				return s
			}
		}
	}
	return infer.Symbol{}
}

// pathAttributeOf gives the file that #[path] names for a module, if it has that attribute.
func (r *rules) pathAttributeOf(module infer.Symbol) string {
	f := module.File
	e := f.Exprs.At(module.Facts().Value)
	if e.Op != facts.OpImport || !strings.HasSuffix(f.Imports[e.N].Module, ".rs") {
		return ""
	}
	return path.Join(f.Dir, f.Imports[e.N].Module)
}

// parentOf gives nil for a crate's root.
func (r *rules) parentOf(module infer.Symbol) *infer.Value {
	if !module.Exists() {
		module = r.declarationOf(module.File)
	}
	if !module.Exists() {
		return nil
	}
	parent := module.Parent()
	for parent.Exists() && parent.Kind() != facts.Mod {
		parent = parent.Parent()
	}
	return infer.ModuleOf(parent)
}

func (r *rules) Root(f *infer.File) *infer.Value { return infer.ModuleOf(r.crateRootOf(f).Top()) }

// Cargo makes a crate of each of these files, and of each file in these folders.
const (
	rootFiles   infer.Words = "lib.rs main.rs build.rs"
	rootFolders infer.Words = "tests examples benches bin"
)

func (r *rules) crateRootOf(f *infer.File) *infer.File {
	seen := map[*infer.File]bool{}
	for !seen[f] {
		seen[f] = true
		if declaration := r.declarationOf(f); declaration.Exists() {
			f = declaration.File
		}
	}
	if len(seen) > 1 || rootFolders.Has(path.Base(f.Dir)) || rootFiles.Has(path.Base(f.Path)) {
		return f
	}
	// A file that a macro or a path attribute declares belongs to the nearest crate.
	for _, dir := range infer.Outward(f.Dir) {
		if root := r.Modules.FirstFile(path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")); root != nil {
			return root.Symbol.File
		}
	}
	return f
}

// WildcardSource follows a path of modules, such as that of "use crate::shapes::*".
func (r *rules) WildcardSource(f *infer.File, id facts.ExprID) *infer.Value {
	var outer *infer.Value
	e := f.Exprs.At(id)
	switch e.Op {
	case facts.OpRoot:
		return r.Root(f)
	case facts.OpName:
		outer = infer.ModuleOf(f.Symbol(e.N - 1))
	case facts.OpMember:
		outer = r.WildcardSource(f, e.X)
	default:
		return r.Base.WildcardSource(f, id)
	}
	switch {
	case outer.Kind != infer.KindModule:
		return infer.Unknown
	case e.Name == "self":
		return outer
	case e.Name == "super":
		return r.parentOf(outer.Symbol).Or(infer.Unknown)
	}
	for s := range outer.Symbol.File.SymbolsNamed(e.Name) {
		if s.Kind() == facts.Mod && s.Parent() == outer.Symbol {
			return r.AsModule(s)
		}
	}
	return infer.Unknown
}

func (r *rules) libraryCrates() map[string]string {
	if r.crates == nil {
		r.crates = map[string]string{}
		for _, p := range r.Paths.EndingIn("Cargo.toml") {
			var cargo struct {
				Package struct{ Name string }
				Lib     struct{ Name, Path string }
			}
			manifest.DecodeTOML(r.Files.Text(p), &cargo)
			crate := crateName(cmp.Or(cargo.Lib.Name, cargo.Package.Name))
			r.crates[crate] = path.Join(path.Dir(p), cmp.Or(cargo.Lib.Path, "src/lib.rs"))
		}
	}
	return r.crates
}

func crateName(packageName string) string { return strings.ReplaceAll(packageName, "-", "_") }

func (r *rules) IsLibrary(from *infer.File, crate string) bool {
	return standardCrates.Has(crate) || otherRoots.Has(crate) || r.Modules.Declares(from, crate)
}

func (r *rules) Manifest(p string) func([]byte) []string {
	if !infer.HasPathSuffix(p, "Cargo.toml") {
		return nil
	}
	return func(text []byte) (crates []string) {
		isGroup := func(key string) bool { return strings.HasSuffix(key, "dependencies") }
		for _, name := range manifest.TOMLDependencies(text, isGroup) {
			crates = append(crates, crateName(name))
		}
		return crates
	}
}

// ImportKeys leaves out the names that are private to the file, and adds that of the crate whose root it is.
func (r *rules) ImportKeys(f *infer.File) []string {
	keys := infer.ModuleKeysOf(f)
	for i := range f.Symbols {
		if s := f.Symbol(int32(i)); s.IsTopLevel() && s.Facts().Exported {
			keys = append(keys, s.Name())
		}
	}
	for name, root := range r.libraryCrates() {
		if root == f.Path {
			keys = append(keys, name)
		}
	}
	return keys
}

// ImportLines counts the "mod name;" that declares the file.
func (r *rules) ImportLines(from, target *infer.File) []int32 {
	lines := r.Base.ImportLines(from, target)
	if declaration := r.declarationOf(target); declaration.File == from {
		lines = append(lines, declaration.Facts().NameLine)
	}
	return lines
}
