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
	baseURL, pathsDir string
	paths             map[string][]string
}

func (r *rules) configAt(name string) *tsConfig {
	config := r.configs[name]
	if config == nil {
		config = &tsConfig{}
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
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string][]string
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
		r.readConfig(strings.TrimSuffix(path.Join(dir, base), ".json")+".json", config, seen)
	}
	options := written.CompilerOptions
	if options.BaseURL != nil {
		config.baseURL = path.Join(dir, *options.BaseURL)
	}
	if options.Paths != nil {
		config.paths, config.pathsDir = options.Paths, dir
	}
}

// targets gives the paths to try for a specifier.
func (c *tsConfig) targets(specifier string) (targets []string) {
	if pattern, star, ok := matchPatterns(slices.Sorted(maps.Keys(c.paths)), specifier); ok {
		for _, target := range c.paths[pattern] {
			targets = append(targets, path.Join(cmp.Or(c.baseURL, c.pathsDir), strings.Replace(target, "*", star, 1)))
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
