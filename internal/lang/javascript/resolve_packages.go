package javascript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

// npmPackage is a package.json in the project.
type npmPackage struct {
	Name, Source, Module, Main, Types string
	Exports, Imports                  any
	dir                               string
}

// packageAt gives nil for a folder that has no package.json.
func (r *rules) packageAt(dir string) *npmPackage {
	pkg, known := r.folders[dir]
	if name := path.Join(dir, "package.json"); !known && r.Source.Has(name) {
		pkg = &npmPackage{dir: dir}
		manifest.DecodeJSON(r.Files.Text(name), pkg)
		r.folders[dir] = pkg
	}
	return pkg
}

func (r *rules) workspace() map[string]*npmPackage {
	if r.packages == nil {
		r.packages = map[string]*npmPackage{}
		for _, p := range r.Paths.EndingIn("package.json") {
			pkg := r.packageAt(path.Dir(p))
			if pkg == nil || pkg.Name == "" {
				continue
			}
			if known := r.packages[pkg.Name]; known == nil || len(pkg.dir) < len(known.dir) {
				r.packages[pkg.Name] = pkg
			}
		}
	}
	return r.packages
}

// inWorkspace finds the source of a package that is part of the project. It gives nil for any other package.
func (r *rules) inWorkspace(specifier string) *infer.Value {
	name := manifest.NPMPackage(specifier)
	pkg := r.workspace()[name]
	if pkg == nil {
		return nil
	}
	return r.inPackage(pkg, "."+specifier[len(name):]).Or(infer.Lost)
}

// inPackage finds the source for a subpath such as "." or "./server", or gives nil.
func (r *rules) inPackage(pkg *npmPackage, subpath string) *infer.Value {
	entries := mappedTargets(pkg.Exports, subpath)
	if subpath == "." {
		entries = append(entries, pkg.Source, pkg.Module, pkg.Main, pkg.Types)
	}
	for _, entry := range append(entries, subpath) {
		if entry == "" {
			continue
		}
		if found := r.entryAt(pkg, entry); found != nil {
			return found
		}
	}
	return nil
}

// entryAt finds the source of a file that a package.json names. Some packages are published from their output
// folder, so their entry points have the names that they have under src.
func (r *rules) entryAt(pkg *npmPackage, entry string) *infer.Value {
	target := path.Join(pkg.dir, entry)
	if found := r.moduleAt(path.Join(pkg.dir, "src", entry)); found != nil {
		return found
	}
	if found := r.moduleAt(target); found != nil {
		return found
	}
	return r.builtFrom(target)
}

// byImportsMap follows a specifier such as "#jobs/mail" through the nearest package.json.
func (r *rules) byImportsMap(from *infer.File, specifier string) *infer.Value {
	for _, dir := range infer.Outward(from.Dir) {
		pkg := r.packageAt(dir)
		if pkg == nil {
			continue
		}
		// Where conditions choose between files, any of them may be the one.
		var found []*infer.Value
		for _, target := range mappedTargets(pkg.Imports, specifier) {
			module := infer.External(path.Base(target))
			if strings.HasPrefix(target, ".") {
				module = r.sourceAt(path.Join(dir, target))
			} else if own := r.inWorkspace(target); own != nil {
				module = own
			}
			if module != nil {
				found = append(found, module)
			}
		}
		if len(found) > 0 {
			return infer.Union(found...)
		}
		break
	}
	return nil
}

// mappedTargets gives the files that an "exports" or "imports" value has for a subpath, under any condition.
func mappedTargets(mapping any, subpath string) (targets []string) {
	table, _ := mapping.(map[string]any)
	keys := slices.Sorted(maps.Keys(table))
	pattern, star, ok := matchPatterns(keys, subpath)
	if !ok {
		hasSubpaths := len(keys) > 0 && strings.HasPrefix(keys[0], ".")
		if subpath != "." || hasSubpaths {
			return nil
		}
		return underConditions(mapping)
	}
	for _, target := range underConditions(table[pattern]) {
		targets = append(targets, strings.ReplaceAll(target, "*", star))
	}
	return targets
}

// underConditions lists a mapping's files. Those for a special platform come last, as they are often stubs.
func underConditions(mapping any) []string {
	const special infer.Words = "browser bun deno edge-light react-native react-server worker workerd"
	table, isTable := mapping.(map[string]any)
	if !isTable {
		return manifest.Strings(mapping)
	}
	var usual, others []string
	for _, condition := range slices.Sorted(maps.Keys(table)) {
		if special.Has(condition) {
			others = append(others, underConditions(table[condition])...)
		} else {
			usual = append(usual, underConditions(table[condition])...)
		}
	}
	return append(usual, others...)
}

// buildConfigs are the usual names of the configurations that say where a package is built to.
var buildConfigs = []string{
	"tsconfig.json", "tsconfig.build.json", "tsconfig.lib.json", "tsconfig.esm.json", "tsconfig.cjs.json",
}

// formatFolders part one build's output by the format of its files.
const formatFolders infer.Words = "cjs commonjs es esm module types umd"

// builtFrom finds the source of a file that a build makes, and so is not in the project. It gives nil if neither a
// tsconfig.json nor a package.json says that the path is in the output of a build.
func (r *rules) builtFrom(output string) *infer.Value {
	for _, dir := range infer.Outward(path.Dir(output)) {
		var sources []string
		for _, name := range buildConfigs {
			sources = append(sources, r.configAt(path.Join(dir, name)).sourcesOf(output)...)
		}
		if pkg := r.packageAt(dir); pkg != nil {
			sources = append(sources, pkg.sourcesOf(output)...)
		}
		for _, source := range sources {
			if found := r.moduleAt(source); found != nil {
				return found
			}
		}
	}
	return nil
}

// sourcesOf takes a folder that a package's entry points are in for the output of its src.
func (pkg *npmPackage) sourcesOf(output string) []string {
	folder, rest, _ := strings.Cut(strings.TrimPrefix(output, infer.FolderPrefix(pkg.dir)), "/")
	isInFolder := func(entry string) bool { return strings.HasPrefix(path.Clean(entry)+"/", folder+"/") }
	if !slices.ContainsFunc(append(manifest.Strings(pkg.Exports), pkg.Module, pkg.Main, pkg.Types), isInFolder) {
		return nil
	}
	if rest == "" && path.Ext(folder) != "" {
		return nil // It is a file.
	}
	sources := []string{path.Join(pkg.dir, "src", rest)}
	if format, inner, _ := strings.Cut(rest, "/"); formatFolders.Has(format) {
		sources = append(sources, path.Join(pkg.dir, "src", inner))
	}
	return sources
}

// packageKeys gives the keys of the names by which a package, which may be nil, lets others import a file.
func (r *rules) packageKeys(pkg *npmPackage, f *infer.File) (keys []string) {
	if pkg == nil {
		return nil
	}
	if main := r.inPackage(pkg, "."); main != nil && main.Symbol.File == f {
		keys = slices.Concat(facts.ModuleKeys(pkg.Name), facts.ModuleKeys(pkg.dir), []string{facts.RelativeKey})
	}
	for _, mapping := range []any{pkg.Exports, pkg.Imports} {
		table, _ := mapping.(map[string]any)
		for _, subpath := range slices.Sorted(maps.Keys(table)) {
			if path.Base(subpath) != "*" && subpath != "." {
				keys = append(keys, facts.ModuleKeys(subpath)...)
			}
		}
	}
	return keys
}
