package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"codetree/internal/code/facts"
)

type goModule struct{ path, dir string }

// goModules are sorted so that the longest path comes first.
func (r *worker) goModules() []goModule {
	if r.project.goModules == nil {
		modules := []goModule{}
		for _, manifest := range r.manifestsNamed("go.mod") {
			modules = append(modules, goModule{modfile.ModulePath(r.text(manifest)), path.Dir(manifest)})
		}
		slices.SortStableFunc(modules, func(a, b goModule) int { return cmp.Compare(len(b.path), len(a.path)) })
		r.project.goModules = modules
	}
	return r.project.goModules
}

func (r *worker) goPackage(f *file, importPath string) *value {
	var dirs, fallbacks []string
	for _, module := range r.goModules() {
		isOwn := strings.HasPrefix(f.path, folderPrefix(module.dir))
		rest, within := strings.CutPrefix(importPath+"/", module.path+"/")
		switch {
		case within && isOwn:
			dirs = append(dirs, path.Join(module.dir, rest))
		case within:
			fallbacks = append(fallbacks, path.Join(module.dir, rest))
		case module.path == "std":
			fallbacks = append(fallbacks, path.Join(module.dir, importPath))
		}
		if isOwn {
			fallbacks = append(fallbacks, path.Join(module.dir, "vendor", importPath))
		}
	}
	// Without go.mod, the project lies somewhere along the path.
	if host, rest, ok := strings.Cut(importPath, "/"); len(r.goModules()) == 0 && strings.Contains(host, ".") {
		for ; ok; _, rest, ok = strings.Cut(rest, "/") {
			dirs = append(dirs, rest)
		}
	}
	for _, dir := range append(dirs, fallbacks...) {
		if r.goPackageName(dir) != "" {
			return &value{kind: kindPackage, symbol: f.top(), name: dir}
		}
	}
	if !r.isLibrary(f, importPath) {
		return lost
	}
	return external(guessGoPackageName(importPath))
}

// goPackageName gives the name of the package that can be imported from a folder, if any.
// That is main only where there is no other: tests may import it, and generators share folders with libraries.
func (r *worker) goPackageName(dir string) string {
	found, known := r.project.goPackages[dir]
	if known {
		return found
	}
	prefix := folderPrefix(dir)
	for p := range r.source.Under(prefix) {
		if strings.HasSuffix(p, ".go") && !strings.Contains(p[len(prefix):], "/") && !strings.HasSuffix(p, "_test.go") {
			found = cmp.Or(r.file(p).Package, found)
			if found != "main" && found != "" {
				break
			}
		}
	}
	r.project.goPackages[dir] = found
	return found
}

// mayNameLostPackage reports whether a file imports a package that was not found, and so may have any name.
func (r *worker) mayNameLostPackage(f *file, name string) bool {
	return !goPredeclared[name] && slices.ContainsFunc(f.Imports, func(i facts.Import) bool { return r.module(f, i.Module) == lost })
}

// guessGoPackageName follows the convention that gives yaml for gopkg.in/yaml.v3 and chi for go-chi/chi/v5.
func guessGoPackageName(importPath string) string {
	name := path.Base(importPath)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return name
}

// goImportNamed finds the import that a file calls name. Most packages are named after their
// folders, so the others are opened only if that fails.
func (r *worker) goImportNamed(f *file, name string) *value {
	if goPredeclared[name] {
		return nil
	}
	renamed := map[int32]bool{}
	for _, b := range f.Bindings {
		if b.Alias {
			renamed[f.Exprs.At(b.Value).N] = true
		}
	}
	for _, conventional := range []bool{true, false} {
		for i, imported := range f.Imports {
			if renamed[int32(i)] || (guessGoPackageName(imported.Module) == name) != conventional {
				continue
			}
			pkg := r.module(f, imported.Module)
			if pkg.kind == kindPackage && r.goPackageName(pkg.name) == name || pkg.kind != kindPackage && conventional {
				return pkg
			}
		}
	}
	return nil
}

var goPredeclared = setOf(`any bool byte cap clear close comparable complex copy delete error float32 float64 int int8 int16
	int32 int64 iota len max min panic print println recover rune string uint uint8 uint16 uint32 uint64 uintptr _`)

// inGoPackage finds a top-level name in a folder. from is nil when the package is imported.
func (r *worker) inGoPackage(from *file, dir, name string, m mode) *value {
	var candidates []symbol
	for _, p := range r.pathsDefining(name).inFolder(dir) {
		if !strings.HasSuffix(p, ".go") {
			continue
		}
		f := r.file(p)
		if from != nil && f.Package != from.Package || from == nil && (f.Package == "main" && r.goPackageName(dir) != "main" || strings.HasSuffix(f.Package, "_test")) {
			continue
		}
		for s := range f.symbolsNamed(name) {
			if s.isTopLevel() {
				candidates = append(candidates, s)
			}
		}
	}
	// Several definitions are variants for different builds, and each is meant in its own.
	found, _ := best(candidates, m)
	return combine(kindGroup, found)
}
