package resolve

import (
	"iter"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// moduleKey names an import. What it means depends only on the importing folder.
type moduleKey struct {
	family      family
	dir, module string
}

// project is what has been read of the files that say where modules are.
type project struct {
	manifests   map[string][]string
	goModules   []goModule
	crates      map[string]string
	packages    map[string]*jsPackage
	configs     map[string]*tsConfig
	bySuffix    map[string][]string
	byBase      map[string][]string
	declared    map[family]map[string]bool
	goPackages  map[string]string
	jvmPackages map[string]bool
}

// manifestsNamed gives the paths of the files with one of a few fixed names.
func (r *worker) manifestsNamed(name string) []string {
	if r.project.manifests == nil {
		r.project.manifests = map[string][]string{"go.mod": nil, "Cargo.toml": nil, "package.json": nil}
		for p := range r.source.Under("") {
			if strings.HasSuffix(p, "go.mod") || strings.HasSuffix(p, "Cargo.toml") || strings.HasSuffix(p, "package.json") {
				r.project.manifests[path.Base(p)] = append(r.project.manifests[path.Base(p)], p)
			}
		}
	}
	return r.project.manifests[name]
}

// endingIn gives the files whose path is suffix, or ends in a slash and suffix.
func (r *worker) endingIn(suffix string) []string {
	found, ok := r.project.bySuffix[suffix]
	if !ok {
		for p := range r.withBase(path.Base(suffix)) {
			if hasPathSuffix(p, suffix) {
				found = append(found, p)
			}
		}
		if r.project.bySuffix == nil {
			r.project.bySuffix = map[string][]string{}
		}
		r.project.bySuffix[suffix] = found
	}
	return found
}

// withBase gives at least the paths that end in a file name. It builds an index once it is asked often.
func (r *worker) withBase(name string) iter.Seq[string] {
	const scansBeforeIndexing = 8
	if len(r.project.bySuffix) < scansBeforeIndexing {
		return r.source.Under("")
	}
	if r.project.byBase == nil {
		r.project.byBase = map[string][]string{}
		for p := range r.source.Under("") {
			r.project.byBase[path.Base(p)] = append(r.project.byBase[path.Base(p)], p)
		}
	}
	return slices.Values(r.project.byBase[name])
}

func hasPathSuffix(p, suffix string) bool {
	rest, ok := strings.CutSuffix(p, suffix)
	return ok && (rest == "" || rest[len(rest)-1] == '/')
}

// folderPrefix is what the paths in a folder start with.
func folderPrefix(dir string) string {
	if dir == "." {
		return ""
	}
	return dir + "/"
}

// hasSources reports whether there is a file with this extension in or under a folder.
func (r *worker) hasSources(dir, extension string) bool {
	for p := range r.source.Under(folderPrefix(dir)) {
		if strings.HasSuffix(p, extension) {
			return true
		}
	}
	return false
}

// outward lists a folder and those around it, up to the root.
func outward(dir string) []string {
	dirs := []string{dir}
	for dir != "." && dir != "/" {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// firstFile gives the module of the first of the paths that exists, or nil.
func (r *worker) firstFile(paths ...string) *value {
	for _, p := range paths {
		if r.source.Has(p) {
			return moduleOf(r.file(p).top())
		}
	}
	return nil
}

func (r *worker) imported(f *file, e *facts.Expr) *value {
	switch {
	case e.Name != "":
		return r.module(f, e.Name)
	case int(e.N) < len(f.Imports):
		return r.module(f, f.Imports[e.N].Module)
	}
	return unknown
}

// module gives what a file means by the module that it spells this way.
func (r *worker) module(f *file, module string) *value {
	key := moduleKey{f.rules.family, f.dir, module}
	found := r.modules[key]
	if found != nil {
		return found
	}
	switch f.rules.family {
	case familyGo:
		found = r.goPackage(f, module)
	case familyJS:
		found = r.jsModule(f, module)
	case familyPython:
		found = r.pythonModule(f, module)
	case familyJVM, familyCSharp, familySwift, familyRust:
		found = external(path.Base(module))
	default:
		found = r.moduleByPath(f, module)
	}
	if found == nil && !r.isLibrary(f, module) {
		found = lost
	}
	found = firstOf(found, external(path.Base(module)))
	r.modules[key] = found
	return found
}

// moduleByPath takes a module for a path from the importing file, or else from some include folder.
func (r *worker) moduleByPath(f *file, module string) *value {
	spellings := []string{module}
	switch f.rules.family {
	case familyRuby:
		spellings = append(spellings, module+".rb")
	case familyZig:
		if module != "std" && module != "builtin" {
			spellings = append(spellings, module+".zig")
		}
	case familySolidity:
		// A build may map a package's name to the project's own folder.
		if parts := strings.SplitN(module, "/", 2); strings.HasPrefix(module, "@") {
			spellings = append(spellings, parts[len(parts)-1])
		}
	case familyBash:
		spellings = append(spellings, module+".bash", module[strings.LastIndexAny(module, "})")+1:], path.Base(module))
	case familyLua:
		base := module
		if !strings.Contains(module, "/") {
			base = strings.ReplaceAll(module, ".", "/")
		}
		spellings = []string{base + ".lua", base + ".luau", base + "/init.lua", base + "/init.luau"}
	}
	for _, spelling := range spellings {
		if found := r.firstFile(path.Join(f.dir, spelling)); found != nil {
			return found
		}
	}
	for _, spelling := range spellings {
		if found := r.endingIn(strings.TrimLeft(path.Clean(spelling), "./")); len(found) > 0 {
			return r.firstFile(nearestTo(f, found))
		}
	}
	if f.is(familyLua) || strings.HasPrefix(module, ".") {
		return lost
	}
	return nil
}

func nearestTo(f *file, paths []string) string {
	return slices.MaxFunc(paths, func(a, b string) int { return sharedFolders(f.dir+"/", a) - sharedFolders(f.dir+"/", b) })
}

// inModule finds what a module offers to others under a name.
func (r *worker) inModule(module symbol, name string, m mode) *value {
	return r.remember(module.key(lookupModuleMember, name, m), nil, func() *value {
		f := module.file
		switch f.rules.family {
		case familyJS:
			return r.jsExport(module, name, m)
		case familyRust:
			if name == "super" {
				return r.rustParent(module)
			}
		case familyLua:
			if main := r.defaultExport(f, wantReceiver); main != nil {
				return r.findOn(main, name, m)
			}
		}
		return firstFound(
			func() *value { return r.declaredIn(module, name, m, nil) },
			func() *value { return r.pythonSubmodule(f, name) },
			func() *value { return r.inWildcards(module, name, m, false) })
	})
}

// defaultExport gives the value that stands for a module as a whole, or nil.
func (r *worker) defaultExport(f *file, m mode) *value {
	return r.aliasIn(f.top(), facts.Default, m)
}

func (r *worker) inPackage(pkg *value, name string, m mode) *value {
	if from := pkg.symbol.file; from.is(familyGo) {
		return r.inGoPackage(nil, pkg.name, name, m)
	}
	return r.pythonAt(pkg.symbol.file, path.Join(pkg.name, name))
}
