package manifest

import (
	"slices"
	"strings"
)

// IsNPM reports whether a file of this name lists packages from npm, which serves several languages.
func IsNPM(fileName string) bool {
	return fileName == "package.json" || fileName == "deno.json" || fileName == "deno.jsonc"
}

// NPMDependencies lists the packages that such a file takes from elsewhere.
func NPMDependencies(text []byte) (names []string) {
	var m struct {
		Dependencies, DevDependencies, PeerDependencies, OptionalDependencies, Imports map[string]any
	}
	DecodeJSON(text, &m)
	groups := []map[string]any{m.Dependencies, m.DevDependencies, m.PeerDependencies, m.OptionalDependencies, m.Imports}
	for _, group := range groups {
		for name, version := range group {
			if !slices.ContainsFunc(Strings(version), isFolder) {
				names = append(names, strings.TrimSuffix(name, "/"), strings.TrimPrefix(name, "@types/"))
			}
		}
	}
	return names
}

func isFolder(version string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(version, prefix) }
	return slices.ContainsFunc([]string{"workspace:", "file:", "link:", "portal:", "."}, starts)
}

// NPMPackage gives the package that an import such as "@scope/name/part" is from.
func NPMPackage(specifier string) string {
	parts := strings.SplitN(specifier, "/", 3)
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}
