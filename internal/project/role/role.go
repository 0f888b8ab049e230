// Package role tells product code from tests, examples and the like, by the naming habits of each language.
package role

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/lang/table"
)

// Role is what a file is for. Lists show lower values first.
type Role uint8

// The roles.
const (
	Product Role = iota
	Generated
	Vendored
	Example
	Docs
	Test
)

// These habits belong to no one language. table.Habits has those that do.
var folderRoles = map[string]Role{
	"test": Test, "tests": Test, "testing": Test, "spec": Test, "specs": Test,
	"fixtures": Test, "mocks": Test, "e2e": Test, "bench": Test, "benchmarks": Test,
	"example": Example, "examples": Example, "sample": Example, "samples": Example, "demo": Example, "demos": Example,
	"tutorial": Example, "tutorials": Example,
	"doc": Docs, "docs": Docs, "documentation": Docs,
	"vendor": Vendored, "vendored": Vendored, "third_party": Vendored, "third-party": Vendored,
	"thirdparty": Vendored, "deps": Vendored,
	"generated": Generated, "__generated__": Generated, "dist": Generated,
}

var (
	habits = &table.Habits

	docExtensions     = []string{".rst", ".txt", ".adoc"}
	generatedSuffixes = []string{".generated", "_generated", ".gen", "_gen"}
	topDomains        = []string{
		"com", "org", "net", "io", "edu", "gov", "dev", "me", "co", "de", "fr", "uk", "cn", "jp", "ru",
	}
)

// Of gives the role of the file at a root-relative path.
func Of(file string) Role {
	folders, name := path.Split(file)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if isTestName(stem, extension) {
		return Test
	}
	for folder := range strings.SplitSeq(withoutPackages(folders, extension), "/") {
		if role := ofFolder(folder); role != Product {
			return role
		}
	}
	switch {
	case isDocument(name, extension):
		return Docs
	case isGeneratedName(stem, extension):
		return Generated
	}
	return Product
}

func endsInAny(text string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func isTestName(stem, extension string) bool {
	return Subject(stem) != stem || slices.Contains(habits.TestStems, stem) ||
		slices.Contains(habits.TestExtensions, extension)
}

func isDocument(name, extension string) bool {
	return slices.Contains(habits.DocExtensions, extension) ||
		slices.Contains(docExtensions, extension) && name != "CMakeLists.txt"
}

func isGeneratedName(stem, extension string) bool {
	return endsInAny(stem, generatedSuffixes) || endsInAny(stem, habits.GeneratedSuffixes) ||
		extension == ".lock" || slices.Contains(habits.GeneratedExtensions, extension)
}

// withoutPackages drops the folders that spell a package, as com/example does, since those say nothing of a role.
// They follow a root such as src/main/java, or else start with a top-level domain.
func withoutPackages(folders, extension string) string {
	hasPackages := slices.Contains(habits.PackageExtensions, extension)
	if !hasPackages && !strings.Contains(folders, "/resources/") {
		return folders
	}
	parts := strings.Split(folders, "/")
	for i, part := range parts {
		if slices.Contains(habits.PackageRoots, part) && slices.Contains(parts[max(0, i-2):i], "src") {
			return strings.Join(parts[:i], "/")
		}
	}
	for i, part := range parts {
		if hasPackages && slices.Contains(topDomains, part) && !slices.Contains(parts[i:], "src") {
			return strings.Join(parts[:i], "/")
		}
	}
	return folders
}

func ofFolder(folder string) Role {
	if strings.HasSuffix(folder, "Tests") || strings.HasSuffix(folder, "Test") ||
		strings.HasSuffix(folder, "-tests") || strings.HasSuffix(folder, "_tests") {
		return Test
	}
	if strings.HasPrefix(folder, "docs_") || strings.HasPrefix(folder, "docs-") {
		return Docs
	}
	switch lower := strings.ToLower(folder); {
	case slices.Contains(habits.TestFolders, lower):
		return Test
	case slices.Contains(habits.VendoredFolders, lower):
		return Vendored
	default:
		return folderRoles[lower]
	}
}

// Subject gives the name of the file that a test file is named after. Both are without extensions.
func Subject(test string) string {
	for _, ending := range habits.TestSuffixes {
		if subject, ok := strings.CutSuffix(test, ending); ok {
			return subject
		}
	}
	for _, start := range habits.TestPrefixes {
		if subject, ok := strings.CutPrefix(test, start); ok {
			return subject
		}
	}
	return test
}

// OfSymbol gives the role of a symbol in a file of some role. Some tests stand beside what they test.
func OfSymbol[Name string | []byte](file Role, qualified Name) Role {
	for _, module := range habits.TestScopes {
		if len(qualified) > len(module) && string(qualified[:len(module)]) == module {
			return Test
		}
	}
	return file
}

// IsTooling reports whether a file is in a top folder that projects keep for their own upkeep.
func IsTooling(file string) bool {
	top, _, nested := strings.Cut(file, "/")
	isUpkeep := strings.HasPrefix(top, ".") || slices.Contains([]string{"scripts", "script", "ci", "hack"}, top)
	return nested && isUpkeep
}
