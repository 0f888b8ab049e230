package resolve

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"codetree/internal/code/facts"
)

var jsExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".svelte"}

func (r *worker) jsModule(f *file, specifier string) *value {
	specifier, _, _ = strings.Cut(specifier, "?")
	if strings.HasPrefix(specifier, ".") {
		return firstOf(r.jsAt(path.Join(f.dir, specifier), strings.HasSuffix(specifier, "/") || strings.HasSuffix(specifier, ".")), lost)
	}
	for _, dir := range outward(f.dir) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			for _, target := range r.tsConfig(path.Join(dir, name)).targets(specifier) {
				if found := r.jsAt(target, false); found != nil {
					return found
				}
			}
		}
	}
	// Frameworks define these prefixes in generated or executable configuration.
	for prefix, folder := range map[string]string{"$lib": "src/lib", "@": "src", "~": "src"} {
		if rest, ok := strings.CutPrefix(specifier+"/", prefix+"/"); ok {
			for _, dir := range outward(f.dir) {
				if found := r.jsAt(path.Join(dir, folder, rest), false); found != nil {
					return found
				}
			}
			return lost
		}
	}
	return r.jsWorkspaceModule(specifier)
}

// jsAt finds the source file for a path that may lack its extension, have that of the output, or be a folder.
func (r *worker) jsAt(target string, isFolder bool) *value {
	var candidates []string
	stem := target
	if extension := path.Ext(target); slices.Contains(jsExtensions, extension) && extension != ".svelte" {
		stem = strings.TrimSuffix(strings.TrimSuffix(target, extension), ".d")
	}
	if !isFolder {
		candidates = append(candidates, target)
		for _, extension := range jsExtensions {
			candidates = append(candidates, stem+extension)
		}
	}
	for _, extension := range jsExtensions {
		candidates = append(candidates, path.Join(target, "index"+extension))
	}
	return r.firstFile(candidates...)
}

// readJSON leaves into as it is if the file is malformed: resolution then does without it.
func (r *worker) readJSON(name string, into any) { decodeJSON(r.text(name), into) }

func decodeJSON(text []byte, into any) {
	if standard, err := hujson.Standardize(slices.Clone(text)); err == nil {
		_ = json.Unmarshal(standard, into)
	}
}

// tsConfig is where a tsconfig.json sends module names.
type tsConfig struct {
	baseURL, pathsDir string
	paths             map[string][]string
}

func (r *worker) tsConfig(name string) *tsConfig {
	if config := r.project.configs[name]; config != nil {
		return config
	}
	if r.project.configs == nil {
		r.project.configs = map[string]*tsConfig{}
	}
	config := &tsConfig{}
	r.readTSConfig(name, config, map[string]bool{})
	r.project.configs[name] = config
	return config
}

func (r *worker) readTSConfig(name string, config *tsConfig, seen map[string]bool) {
	if seen[name] || !r.source.Has(name) {
		return
	}
	seen[name] = true
	var written struct {
		Extends         any
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string][]string
		}
	}
	r.readJSON(name, &written)
	dir := path.Dir(name)
	bases := jsonStrings(written.Extends)
	for _, reference := range written.References {
		if strings.HasSuffix(reference.Path, ".json") && path.Dir(reference.Path) == "." {
			bases = append(bases, reference.Path)
		}
	}
	for _, base := range bases {
		r.readTSConfig(strings.TrimSuffix(path.Join(dir, base), ".json")+".json", config, seen)
	}
	if options := written.CompilerOptions; options.BaseURL != nil {
		config.baseURL = path.Join(dir, *options.BaseURL)
	}
	if options := written.CompilerOptions; options.Paths != nil {
		config.paths, config.pathsDir = options.Paths, dir
	}
}

// jsonStrings gathers the strings in a JSON value, in a fixed order.
func jsonStrings(v any) []string {
	var found []string
	switch v := v.(type) {
	case string:
		found = []string{v}
	case []any:
		for _, item := range v {
			found = append(found, jsonStrings(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			found = append(found, jsonStrings(v[key])...)
		}
	}
	return found
}

func (c *tsConfig) targets(specifier string) []string {
	base := c.baseURL
	if base == "" {
		base = c.pathsDir
	}
	var targets []string
	if pattern, star, ok := matchPatterns(slices.Sorted(maps.Keys(c.paths)), specifier); ok {
		for _, target := range c.paths[pattern] {
			targets = append(targets, path.Join(base, strings.Replace(target, "*", star, 1)))
		}
	}
	if c.baseURL != "" {
		targets = append(targets, path.Join(c.baseURL, specifier))
	}
	return targets
}

// matchPatterns finds the pattern that equals name, or else has the longest prefix before its star.
func matchPatterns(patterns []string, name string) (match, star string, ok bool) {
	longest := -1
	for _, pattern := range patterns {
		if pattern == name {
			return pattern, "", true
		}
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		if hasStar && hasPrefix && hasSuffix && len(prefix) > longest {
			match, star, longest = pattern, middle, len(prefix)
		}
	}
	return match, star, longest >= 0
}

// jsPackage is a package.json in the project.
type jsPackage struct {
	Name, Source, Module, Main, Types string
	Exports                           any
	dir                               string
}

func (r *worker) jsPackages() map[string]*jsPackage {
	if r.project.packages == nil {
		r.project.packages = map[string]*jsPackage{}
		for _, manifest := range r.manifestsNamed("package.json") {
			pkg := &jsPackage{dir: path.Dir(manifest)}
			r.readJSON(manifest, pkg)
			if known := r.project.packages[pkg.Name]; known == nil || len(pkg.dir) < len(known.dir) {
				r.project.packages[pkg.Name] = pkg
			}
		}
	}
	return r.project.packages
}

// jsWorkspaceModule finds the source of a package that is part of the project, or gives nil.
func (r *worker) jsWorkspaceModule(specifier string) *value {
	parts := strings.SplitAfter(specifier+"/", "/")
	name := parts[0]
	if strings.HasPrefix(name, "@") {
		name += parts[1]
	}
	name = strings.TrimSuffix(name, "/")
	pkg := r.jsPackages()[name]
	if pkg == nil || name == "" {
		return nil
	}
	subpath := "." + specifier[min(len(name), len(specifier)):]
	var entries []string
	exports, _ := pkg.Exports.(map[string]any)
	if pattern, star, ok := matchPatterns(slices.Sorted(maps.Keys(exports)), subpath); ok {
		for _, entry := range jsonStrings(exports[pattern]) {
			entries = append(entries, strings.ReplaceAll(entry, "*", star))
		}
	} else if subpath == "." {
		entries = append(jsonStrings(pkg.Exports), pkg.Source, pkg.Module, pkg.Main, pkg.Types)
	}
	for _, entry := range append(entries, subpath) {
		// An entry point is mostly built into some folder from the same place under src.
		_, built, _ := strings.Cut(path.Clean(entry), "/")
		for _, candidate := range []string{path.Join("src", entry), entry, path.Join("src", built)} {
			if found := r.jsAt(path.Join(pkg.dir, candidate), false); found != nil && entry != "" && (candidate != "src" || subpath == ".") {
				return found
			}
		}
	}
	return lost
}

func (r *worker) jsExport(module symbol, name string, m mode) *value {
	f := module.file
	for b := range module.bindings(name) {
		if b.Exported {
			return r.eval(&f.declared, b.Value, m)
		}
	}
	if name == facts.Default {
		return moduleOf(module)
	}
	own := r.declaredIn(module, name, m, func(*facts.Binding) bool { return false })
	if own != nil && (own.split(kindGroup)[0].symbol.facts().Exported || own.split(kindGroup)[0].symbol.facts().Declaration) {
		return own
	}
	return firstFound(
		func() *value { return r.inWildcards(module, name, m, true) },
		func() *value { return r.findOn(r.defaultExport(f, wantReceiver).orUnknown(), name, m) },
		func() *value { return own })
}
