// Package manifest reads the formats in which projects declare their dependencies. A malformed manifest
// declares nothing: resolution then does without it.
package manifest

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
)

// DecodeJSON allows comments and trailing commas. Removing those costs more than decoding, and few files have any.
func DecodeJSON(text []byte, into any) {
	if json.Unmarshal(text, into) == nil {
		return
	}
	if standard, err := hujson.Standardize(slices.Clone(text)); err == nil {
		_ = json.Unmarshal(standard, into)
	}
}

// DecodeTOML is DecodeJSON for TOML.
func DecodeTOML(text []byte, into any) { _ = toml.Unmarshal(text, into) }

// Strings gathers the strings in a decoded value, in a fixed order.
func Strings(v any) (found []string) {
	switch v := v.(type) {
	case string:
		found = []string{v}
	case []any:
		for _, item := range v {
			found = append(found, Strings(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			found = append(found, Strings(v[key])...)
		}
	}
	return found
}

// Matches gives, for each match of a pattern, what its groups match.
func Matches(pattern string, text []byte) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
		found = append(found, strings.Join(match[1:], ""))
	}
	return found
}

// Words splits names into their runs of letters and digits, in lower case.
func Words(names ...string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.Join(names, " ")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// TOMLDependencies gives the entries of every table or list whose key isGroup accepts.
// It leaves out those that point to a folder, or to the workspace, which declares them itself.
func TOMLDependencies(text []byte, isGroup func(key string) bool) (names []string) {
	var visit func(v any, inGroup bool)
	visit = func(v any, inGroup bool) {
		table, _ := v.(map[string]any)
		for key, entry := range table {
			_, isList := entry.([]any)
			details, _ := entry.(map[string]any)
			switch {
			case isList && (inGroup || isGroup(key)):
				names = append(names, Strings(entry)...)
			case !inGroup:
				visit(entry, isGroup(key))
			case details["path"] == nil && details["workspace"] == nil:
				names = append(names, key)
			}
		}
	}
	var decoded map[string]any
	DecodeTOML(text, &decoded)
	visit(decoded, false)
	return names
}
