package resolve

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// Importers gives the imports of a file, by path and line. In Go they are those of its package; where
// imports name a namespace, those that name a symbol in the file, or its namespace in a file that uses one.
func (r *Resolver) Importers(path string) ([]Site, error) {
	return ask(r, func(r *worker) []Site {
		var sites []Site
		target := r.file(path)
		for _, p := range r.importCandidates(target) {
			if p != path {
				sites = append(sites, r.importsOf(r.file(p), target)...)
			}
		}
		return sites
	})
}

// moduleKeysOf gives the keys under which imports of a file are likely to be indexed.
func moduleKeysOf(f *file) []string {
	base := path.Base(f.path)
	stem := base[:len(base)-len(path.Ext(base))]
	keys := facts.ModuleKeys(stem)
	switch keys[0] {
	case "index", "__init__", "mod", "init", "lib":
		keys = append(append(keys, facts.ModuleKeys(path.Base(f.dir))...), facts.RelativeKey)
	}
	return keys
}

// importCandidates gives, in order, the files that may import f.
func (r *worker) importCandidates(f *file) []string {
	keys := moduleKeysOf(f)
	switch {
	case f.is(familyGo):
		keys = facts.ModuleKeys(path.Base(f.dir))
		for _, module := range r.goModules() {
			if module.dir == f.dir {
				keys = append(keys, facts.ModuleKeys(module.path)...)
			}
		}
	case f.is(familyJS):
		keys = append(keys, r.jsAliasKeys(f)...)
	case f.is(familyRust) || f.rules.namespaces && !f.is(familyC) && !f.is(familyRuby):
		for i := range f.Symbols {
			if s := f.symbol(int32(i)); s.isTopLevel() && (s.facts().Exported || !f.is(familyRust)) {
				keys = append(keys, s.name())
			}
		}
	}
	if f.is(familyRust) {
		for name, root := range r.rustCrates() {
			if root == f.path {
				keys = append(keys, name)
			}
		}
	}
	var paths []string
	for _, key := range keys {
		paths = append(paths, r.source.Mentioning(key)...)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(p string) bool { return f.Language != "" && !f.rules.canUse(p) })
}

// jsAliasKeys gives the keys of the packages and path aliases that may stand for a file as a whole.
func (r *worker) jsAliasKeys(f *file) []string {
	var keys []string
	for _, dir := range outward(f.dir) {
		for pattern := range r.tsConfig(path.Join(dir, "tsconfig.json")).paths {
			if path.Base(pattern) != "*" {
				keys = append(keys, facts.ModuleKeys(pattern)...)
			}
		}
	}
	for name, pkg := range r.jsPackages() {
		if name != "" && slices.Contains(outward(f.dir), pkg.dir) && r.module(f, name).symbol.file == f {
			keys = append(keys, facts.ModuleKeys(name)...)
		}
	}
	return keys
}

// isFile reports whether a module, a package or a module's declaration stands for target.
func (r *worker) isFile(v *value, target *file) bool {
	if v.kind == kindNamed && v.symbol.kind() == facts.Mod {
		v = r.namespaceOf(v.symbol)
	}
	return v.kind == kindModule && v.symbol.file == target || v.kind == kindPackage && target.is(familyGo) && v.name == target.dir
}

func (r *worker) importsOf(f, target *file) []Site {
	var lines []int32
	for _, imported := range f.Imports {
		if r.isFile(r.module(f, imported.Module), target) {
			lines = append(lines, imported.Line)
		}
	}
	if f.is(familyRust) {
		if declaration := r.rustDeclaration(target); declaration.file == f {
			lines = append(lines, declaration.facts().NameLine)
		}
	}
	if f.is(familyRust) || f.is(familyPython) || f.rules.namespaces && !f.is(familyC) && !f.is(familyRuby) {
		lines = append(lines, r.importsByName(f, target)...)
	}
	slices.Sort(lines)
	var sites []Site
	for _, line := range slices.Compact(lines) {
		sites = append(sites, Site{Path: f.path, Line: int(line), From: f.Enclosing(int(line)), Role: facts.RoleImport, Resolved: true})
	}
	return sites
}

// importsByName finds the imports that spell out a module, a symbol or a namespace rather than a path.
func (r *worker) importsByName(f, target *file) []int32 {
	var lines []int32
	usedNamespaces := map[string]bool{}
	uses := r.uses(f)
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		if ref.Role != facts.RoleImport && (!f.rules.namespaces || len(target.named(uses.Name(ref))) == 0) {
			continue
		}
		for _, v := range slices.Concat(r.resolve(f, ref).meanings...) {
			defines := v.kind == kindNamed && v.symbol.file == target && !f.is(familyPython) && v.symbol.kind() != facts.Namespace
			if ref.Role == facts.RoleImport && (defines || r.isFile(v, target)) {
				lines = append(lines, ref.Line)
			} else if defines && v.symbol.isTopLevel() {
				usedNamespaces[v.symbol.parent().fullName()] = true
			}
		}
	}
	for _, imported := range f.Imports {
		if len(lines) == 0 && usedNamespaces[strings.TrimSuffix(imported.Module, ".*")] {
			lines = append(lines, imported.Line)
		}
	}
	return lines
}
