package infer

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// Imports goes from a file to the imports of it.
type Imports struct{ *World }

// ImportRules say how a file may be imported.
type ImportRules interface {
	// ImportKeys gives names of which a file that imports f mentions at least one.
	ImportKeys(f *File) []string
	// ImportLines gives the lines where from imports target, in any order. It is asked of from.
	ImportLines(from, target *File) []int32
}

// folderStems are the usual names of a file that is imported by the name of its folder.
const folderStems Words = "index __init__ mod init lib"

// ModuleKeysOf gives the keys under which imports of a file are likely to be indexed.
func ModuleKeysOf(f *File) []string {
	base := path.Base(f.Path)
	keys := facts.ModuleKeys(strings.TrimSuffix(base, path.Ext(base)))
	if folderStems.Has(keys[0]) {
		keys = append(append(keys, facts.ModuleKeys(path.Base(f.Dir))...), facts.RelativeKey)
	}
	return keys
}

// Each visits the imports of a file, by path and line.
func (x *Imports) Each(target *File, visit func(from *File, line int32)) {
	for _, p := range x.candidates(target) {
		if p == target.Path {
			continue
		}
		from := x.Files.Get(p)
		lines := from.Rules.ImportLines(from, target)
		slices.Sort(lines)
		for _, line := range slices.Compact(lines) {
			visit(from, line)
		}
	}
}

// candidates gives, in order, the files that may import f. Any language may import plain text.
func (x *Imports) candidates(f *File) (paths []string) {
	for _, key := range f.Rules.ImportKeys(f) {
		paths = append(paths, x.Paths.Mentioning(key).All...)
	}
	slices.Sort(paths)
	isForeign := func(p string) bool { return f.Language != "" && !x.Files.CanUse(f, p) }
	return slices.DeleteFunc(slices.Compact(paths), isForeign)
}

// standsFor reports whether a module, a package or a module's declaration stands for a file.
func standsFor(v *Value, target *File) bool {
	if v.Kind == KindNamed && v.Symbol.Kind() == facts.Mod {
		v = v.Symbol.File.Rules.AsModule(v.Symbol)
	}
	if v.Kind == KindPackage {
		return target.Traits.ImportsFolders && v.Name == target.Dir
	}
	return v.Kind == KindModule && v.Symbol.File == target
}

// ByName finds the imports that spell out a module, a symbol or a namespace rather than a path.
// An import of a whole namespace counts if the file uses something of target's from it.
func (x *Imports) ByName(from, target *File) (lines []int32) {
	usedNamespaces := map[string]bool{}
	uses := x.Files.Uses(from)
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		isImport, name := ref.Role == facts.RoleImport, uses.Name(ref)
		if !isImport && (!from.Traits.Namespaces || !target.Defines(name) && !target.Binds(name)) {
			continue
		}
		for _, v := range slices.Concat(x.References.Resolve(from, ref).Meanings...) {
			isTargets := v.Kind == KindNamed && v.Symbol.File == target && v.Symbol.Kind() != facts.Namespace
			// Where the import also has the module's path, that counts instead.
			isTargets = isTargets && !from.Traits.ImportsSubmodules
			if isImport && (isTargets || standsFor(v, target)) {
				lines = append(lines, ref.Line)
			} else if isTargets && v.Symbol.IsTopLevel() {
				usedNamespaces[v.Symbol.Parent().FullName()] = true
			}
		}
	}
	for _, imported := range from.Imports {
		if len(lines) == 0 && usedNamespaces[strings.TrimSuffix(imported.Module, ".*")] {
			lines = append(lines, imported.Line)
		}
	}
	return lines
}

type baseImports struct{ *World }

func (baseImports) ImportKeys(f *File) []string {
	keys := ModuleKeysOf(f)
	if !f.Traits.ImportsNames {
		return keys
	}
	for i := range f.Symbols {
		if s := f.Symbol(int32(i)); s.IsTopLevel() {
			keys = append(keys, s.Name())
		}
	}
	return keys
}

func (b baseImports) ImportLines(from, target *File) (lines []int32) {
	for _, imported := range from.Imports {
		if standsFor(b.Modules.Find(from, imported.Module), target) {
			lines = append(lines, imported.Line)
		}
	}
	if from.Traits.ImportsNames || from.Traits.ImportsSubmodules {
		lines = append(lines, b.Imports.ByName(from, target)...)
	}
	return lines
}
