package resolve

import (
	"path"
	"strings"
)

func (r *worker) pythonModule(f *file, module string) *value {
	dotted := strings.TrimLeft(module, ".")
	relative := strings.ReplaceAll(dotted, ".", "/")
	if dots := len(module) - len(dotted); dots > 0 {
		return firstOf(r.pythonAt(f, path.Join(f.dir, strings.Repeat("../", dots-1), relative)), lost)
	}
	// Imports start from a folder that is not itself a package: a script's own, or a project's.
	var namespacePackage *value
	for _, dir := range outward(f.dir) {
		if dir != "." && r.source.Has(path.Join(dir, "__init__.py")) {
			continue
		}
		for _, root := range []string{dir, path.Join(dir, "src"), path.Join(dir, "lib")} {
			found := r.pythonAt(f, path.Join(root, relative))
			if found != nil && found.kind == kindModule {
				return found
			}
			namespacePackage = firstOf(namespacePackage, found)
		}
	}
	// A package elsewhere in the project may be installed.
	top, rest, _ := strings.Cut(relative, "/")
	for _, marker := range r.endingIn(top + "/__init__.py") {
		if pkg := path.Dir(marker); !r.source.Has(path.Join(path.Dir(pkg), "__init__.py")) {
			if found := r.pythonAt(f, path.Join(pkg, rest)); found != nil {
				return found
			}
		}
	}
	return namespacePackage
}

// pythonAt gives the module or the package at a path without an extension, or nil.
func (r *worker) pythonAt(from *file, target string) *value {
	found := r.firstFile(path.Join(target, "__init__.py"), target+".py", path.Join(target, "__init__.pyi"), target+".pyi")
	if found == nil && r.hasSources(target, ".py") {
		return &value{kind: kindPackage, symbol: from.top(), name: target}
	}
	return found
}

func (r *worker) pythonSubmodule(pkg *file, name string) *value {
	if !isPythonPackage(pkg) {
		return nil
	}
	return r.pythonAt(pkg, path.Join(pkg.dir, name))
}

func isPythonPackage(f *file) bool {
	return f.is(familyPython) && strings.HasPrefix(path.Base(f.path), "__init__.")
}
