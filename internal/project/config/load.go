package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"codetree/internal/base/glob"
	"codetree/internal/base/textfile"
	"codetree/internal/project/layout"
)

const maxConfigBytes = 1 << 20

// Load reads the settings of the project whose top level is top.
func Load(top string) (*Config, error) {
	source, err := Source(top)
	if err != nil {
		return nil, err
	}
	return Parse(top, source)
}

// Source gives the bytes of the settings file, or nil if there is none.
func Source(top string) ([]byte, error) {
	path := filepath.Join(top, layout.ConfigName)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxConfigBytes:
		return nil, fmt.Errorf("%s must be a plain file of at most 1 MiB", layout.ConfigName)
	}
	return os.ReadFile(path)
}

// Parse applies source over the defaults. It fails only where going on could show a denied file.
func Parse(top string, source []byte) (*Config, error) {
	c := defaults(top)
	text := textfile.Decode(source).Bytes
	if len(bytes.TrimSpace(text)) == 0 {
		return c, nil
	}
	var values map[string]any
	standard, err := hujson.Standardize(append(bytes.Clone(text), '\n'))
	if err == nil {
		err = json.Unmarshal(standard, &values)
	}
	if err != nil {
		cause := strings.TrimPrefix(err.Error(), "hujson: ")
		if bytes.Contains(bytes.ReplaceAll(text, []byte{0}, nil), []byte("deny")) {
			return nil, fmt.Errorf("%s has a deny list but is not a JSON object (%s): mend it first", layout.ConfigName,
				cause)
		}
		c.Warnings = []string{fmt.Sprintf("%s is not a JSON object (%s); using the defaults", layout.ConfigName, cause)}
		return c, nil
	}
	c.apply(c.settings(), "", values)
	c.ignore = compileAll(c.Ignore, func(s string) string { return s })
	c.deny = compileAll(c.Deny, strings.ToLower)
	return c, nil
}

func (c *Config) apply(settings map[string]setter, prefix string, values map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key, value := prefix+name, values[name]
		group, isObject := value.(map[string]any)
		var err error
		switch set, known := settings[key]; {
		case known:
			err = set(value)
		case !isGroup(settings, key):
			if key != "$schema" {
				c.UnusedKeys = append(c.UnusedKeys, key)
			}
		case isObject:
			c.apply(settings, key+".", group)
		default:
			err = errors.New("must be an object")
		}
		if err != nil {
			c.Warnings = append(c.Warnings,
				fmt.Sprintf("%s: %s %v; that value is not used", layout.ConfigName, key, err))
		}
	}
}

func isGroup(settings map[string]setter, key string) bool {
	for known := range settings {
		if strings.HasPrefix(known, key+".") {
			return true
		}
	}
	return false
}

// WithLimits gives a copy that also ignores the given globs and, if maxFiles is positive, has that limit.
func (c *Config) WithLimits(exclude []string, maxFiles int) (*Config, error) {
	narrowed := *c
	narrowed.ignore = slices.Clone(c.ignore)
	for _, pattern := range exclude {
		compiled, err := glob.Compile(pattern)
		if err != nil {
			return nil, err
		}
		narrowed.ignore = append(narrowed.ignore, compiled)
	}
	if maxFiles > 0 {
		narrowed.MaxFiles = maxFiles
	}
	return &narrowed, nil
}

func compileAll(patterns []string, normalize func(string) string) []glob.Pattern {
	var compiled []glob.Pattern
	for _, pattern := range patterns {
		if p, err := glob.Compile(normalize(pattern)); err == nil {
			compiled = append(compiled, p)
		}
	}
	return compiled
}
