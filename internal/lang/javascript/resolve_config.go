package javascript

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/manifest"
)

// tsConfig is where a tsconfig.json or a jsconfig.json sends module names. It is empty if there is no such file.
type tsConfig struct {
	dir               string
	baseURL, pathsDir string
	paths             map[string][]string
	// The compiler builds the files under rootDir into outDir and declarationDir. Without rootDir it starts from the
	// folder that all its files are in, which is included if there is just one such folder.
	rootDir, included      string
	outDir, declarationDir string
}

func (r *rules) configAt(name string) *tsConfig {
	config := r.configs[name]
	if config == nil {
		config = &tsConfig{dir: path.Dir(name)}
		r.readConfig(name, config, map[string]bool{})
		r.configs[name] = config
	}
	return config
}

// readConfig applies a file's settings to config, after those of the files that it builds on.
func (r *rules) readConfig(name string, config *tsConfig, seen map[string]bool) {
	if seen[name] || !r.Source.Has(name) {
		return
	}
	seen[name] = true
	var written struct {
		Extends         any
		Include         []string
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL, RootDir, OutDir, DeclarationDir *string
			Paths                                    map[string][]string
		}
	}
	manifest.DecodeJSON(r.Files.Text(name), &written)
	dir := path.Dir(name)
	bases := manifest.Strings(written.Extends)
	for _, reference := range written.References {
		if strings.HasSuffix(reference.Path, ".json") && path.Dir(reference.Path) == "." {
			bases = append(bases, reference.Path)
		}
	}
	for _, base := range bases {
		r.readConfig(r.extendedConfig(dir, base), config, seen)
	}
	options := written.CompilerOptions
	set := func(setting, relative *string) {
		if relative != nil {
			*setting = config.join(dir, *relative)
		}
	}
	set(&config.baseURL, options.BaseURL)
	set(&config.rootDir, options.RootDir)
	set(&config.outDir, options.OutDir)
	set(&config.declarationDir, options.DeclarationDir)
	if len(written.Include) == 1 {
		folder, _, _ := strings.Cut(written.Include[0], "*")
		set(&config.included, &folder)
	}
	if options.Paths != nil {
		config.paths, config.pathsDir = options.Paths, dir
	}
}

// extendedConfig gives the path of a configuration that is named relative to dir, or by a package of the project.
func (r *rules) extendedConfig(dir, specifier string) string {
	target := path.Join(dir, specifier)
	if name := manifest.NPMPackage(specifier); !strings.HasPrefix(specifier, ".") && r.workspace()[name] != nil {
		pkg, subpath := r.workspace()[name], "."+specifier[len(name):]
		if mapped := mappedTargets(pkg.Exports, subpath); len(mapped) > 0 {
			subpath = mapped[0]
		} else if subpath == "." {
			subpath = "tsconfig"
		}
		target = path.Join(pkg.dir, subpath)
	}
	return strings.TrimSuffix(target, ".json") + ".json"
}

// join resolves a path that is written in the folder dir. A shared configuration may start from its user's instead.
func (c *tsConfig) join(dir, written string) string {
	if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
		return path.Join(c.dir, rest)
	}
	return path.Join(dir, written)
}

// sourcesOf gives the paths that the compiler may have built an output from.
func (c *tsConfig) sourcesOf(output string) (sources []string) {
	for _, outDir := range []string{c.outDir, c.declarationDir} {
		if rest, ok := strings.CutPrefix(output+"/", outDir+"/"); ok && outDir != "" {
			sources = append(sources, path.Join(cmp.Or(c.rootDir, c.included, c.dir), rest))
		}
	}
	return sources
}

// targets gives the paths to try for a specifier.
func (c *tsConfig) targets(specifier string) (targets []string) {
	if pattern, star, ok := matchPatterns(slices.Sorted(maps.Keys(c.paths)), specifier); ok {
		for _, target := range c.paths[pattern] {
			targets = append(targets, c.join(cmp.Or(c.baseURL, c.pathsDir), strings.Replace(target, "*", star, 1)))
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
