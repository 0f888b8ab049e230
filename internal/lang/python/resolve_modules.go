package python

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/mount"
)

func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	dotted := strings.TrimLeft(module, ".")
	relative := strings.ReplaceAll(dotted, ".", "/")
	if dots := len(module) - len(dotted); dots > 0 {
		return r.moduleAt(from, path.Join(from.Dir, strings.Repeat("../", dots-1), relative)).Or(infer.Lost)
	}
	if from.IsMounted() {
		return r.dependency(from, module).Or(infer.External(infer.LastName(module)))
	}
	// Imports start from a folder that is not itself a package: a script's own, or a project's.
	var namespacePackage *infer.Value
	for _, dir := range infer.Outward(from.Dir) {
		if dir != "." && r.isPackage(dir) {
			continue
		}
		for _, root := range []string{dir, path.Join(dir, "src"), path.Join(dir, "lib")} {
			found := r.moduleAt(from, path.Join(root, relative))
			if found != nil && found.Kind == infer.KindModule {
				return found
			}
			namespacePackage = namespacePackage.Or(found)
		}
	}
	if found := r.installed(from, relative).Or(namespacePackage); found != nil {
		return found
	}
	return r.dependency(from, module)
}

// installed looks in the packages elsewhere in the project, any of which may have been installed.
func (r *rules) installed(from *infer.File, relative string) *infer.Value {
	top, rest, _ := strings.Cut(relative, "/")
	for _, marker := range r.Paths.EndingIn(top + "/__init__.py") {
		pkg := path.Dir(marker)
		if r.isPackage(path.Dir(pkg)) {
			continue
		}
		if found := r.moduleAt(from, path.Join(pkg, rest)); found != nil {
			return found
		}
	}
	return nil
}

func (r *rules) isPackage(dir string) bool { return r.Source.Has(path.Join(dir, "__init__.py")) }

// moduleAt gives the module or the package at a path without an extension, or nil.
func (r *rules) moduleAt(from *infer.File, target string) *infer.Value {
	initial := path.Join(target, "__init__")
	files := []string{initial + ".py", target + ".py", initial + ".pyi", target + ".pyi"}
	if mount.Holds(target) {
		files = slices.Concat(files[2:], files[:2]) // A library's stubs have the types that its code lacks.
	}
	if found := r.Modules.FirstFile(files...); found != nil {
		return found
	}
	for p := range r.Source.Under(infer.FolderPrefix(target)) {
		if strings.HasSuffix(p, ".py") {
			return infer.PackageAt(from, target)
		}
	}
	return nil
}

func standsForPackage(f *infer.File) bool { return strings.HasPrefix(path.Base(f.Path), "__init__.") }

// InModule also finds a package's submodules.
func (r *rules) InModule(module infer.Symbol, name string, m infer.Mode) *infer.Value {
	f := module.File
	isOther := func(b *facts.Binding) bool { return !r.importsOwnSubmodule(f, b) }
	found := r.Names.DeclaredAmong(module, name, m, isOther)
	if found == nil && standsForPackage(f) {
		found = r.moduleAt(f, path.Join(f.Dir, name))
	}
	if found != nil {
		return r.orImported(found, m)
	}
	return r.Wildcards.Find(module, name, m, false)
}

// InImports also knows that importing from a submodule binds its name in the package's __init__.py.
func (r *rules) InImports(f *infer.File, name string, m infer.Mode) *infer.Value {
	found := r.Base.InImports(f, name, m)
	if found != nil && found.Kind != infer.KindLost || !standsForPackage(f) {
		return found
	}
	for _, imported := range f.Imports {
		isRelative := strings.HasPrefix(imported.Module+".", "."+name+".")
		if isRelative || strings.Contains("."+imported.Module+".", "."+path.Base(f.Dir)+"."+name+".") {
			return r.moduleAt(f, path.Join(f.Dir, name)).Or(found)
		}
	}
	return found
}

// importsOwnSubmodule reports whether a binding is "from . import log" in a package's __init__.py, however the
// package is spelled. The name is not in the package yet at that point, so it means the submodule.
func (r *rules) importsOwnSubmodule(f *infer.File, b *facts.Binding) bool {
	imported := f.Exprs.At(b.Value)
	if !b.Alias || !standsForPackage(f) || imported.Op != facts.OpMember || imported.Name != b.Name {
		return false
	}
	from := f.Exprs.At(imported.X)
	return from.Op == facts.OpImport && r.Modules.Imported(f, from).Symbol.File == f
}

func (r *rules) InFolder(folder *infer.Value, name string, _ infer.Mode) *infer.Value {
	if folder.Name == fixturesMember || folder.Name == outerFixturesMember {
		return r.fixture(folder.Symbol, name, folder.Name == outerFixturesMember)
	}
	return r.moduleAt(folder.Symbol.File, path.Join(folder.Name, name))
}

// ImplicitNames lists a package's submodules.
func (r *rules) ImplicitNames(module *infer.File) (names []string) {
	if !standsForPackage(module) {
		return nil
	}
	prefix := infer.FolderPrefix(module.Dir)
	for p := range r.Source.Under(prefix) {
		inside := p[len(prefix):]
		names = append(names, inside[:strings.IndexAny(inside+".", "./")])
	}
	return names
}
