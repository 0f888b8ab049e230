// Package role tells product code from tests, examples and the like, by the naming habits of each language.
package role

import (
	"path"
	"slices"
	"strings"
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

var folderRoles = map[string]Role{
	"test": Test, "tests": Test, "__tests__": Test, "testing": Test, "spec": Test, "specs": Test, "testdata": Test,
	"javatests": Test, "testfixtures": Test,
	"fixtures": Test, "__mocks__": Test, "mocks": Test, "e2e": Test, "bench": Test, "benches": Test, "benchmarks": Test,
	"example": Example, "examples": Example, "sample": Example, "samples": Example, "demo": Example, "demos": Example,
	"tutorial": Example, "tutorials": Example,
	"doc": Docs, "docs": Docs, "documentation": Docs,
	"vendor": Vendored, "_vendor": Vendored, "vendored": Vendored, "third_party": Vendored, "third-party": Vendored,
	"thirdparty": Vendored, "deps": Vendored, "node_modules": Vendored,
	"generated": Generated, "__generated__": Generated, "dist": Generated,
}

var (
	docExtensions    = []string{".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc"}
	testEndings      = []string{"_test", "_tests", "_spec", ".test", ".spec", "-test", "_unittest", "Test", "Tests", "Spec"}
	generatedEndings = []string{".min", ".pb", "_pb2", ".generated", "_generated", ".gen", "_gen", ".g", ".designer", "-lock"}
)

// Of gives the role of the file at a root-relative path.
func Of(file string) Role {
	folders, name := path.Split(file)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	endsIn := func(ending string) bool { return strings.HasSuffix(stem, ending) }
	if slices.ContainsFunc(testEndings, endsIn) || strings.HasPrefix(stem, "test_") ||
		stem == "conftest" || stem == "tests" || extension == ".bats" {
		return Test
	}
	for folder := range strings.SplitSeq(withoutPackages(folders, extension), "/") {
		if role := ofFolder(folder); role != Product {
			return role
		}
	}
	switch {
	case slices.Contains(docExtensions, extension) && name != "CMakeLists.txt":
		return Docs
	case slices.ContainsFunc(generatedEndings, endsIn) || extension == ".lock" || extension == ".map":
		return Generated
	}
	return Product
}

var (
	jvmExtensions = []string{".java", ".kt", ".scala", ".groovy", ".clj"}
	sourceRoots   = []string{"java", "kotlin", "scala", "groovy", "clojure", "resources"}
	topDomains    = []string{"com", "org", "net", "io", "edu", "gov", "dev", "me", "co", "de", "fr", "uk", "cn", "jp", "ru"}
)

// withoutPackages drops the folders that spell a package, as com/example does, since those say nothing of a role.
// They follow a root such as src/main/java, or else start with a top-level domain.
func withoutPackages(folders, extension string) string {
	inJVMLanguage := slices.Contains(jvmExtensions, extension)
	if !inJVMLanguage && !strings.Contains(folders, "/resources/") {
		return folders
	}
	parts := strings.Split(folders, "/")
	for i, part := range parts {
		if slices.Contains(sourceRoots, part) && slices.Contains(parts[max(0, i-2):i], "src") {
			return strings.Join(parts[:i], "/")
		}
	}
	for i, part := range parts {
		if inJVMLanguage && slices.Contains(topDomains, part) && !slices.Contains(parts[i:], "src") {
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
	return folderRoles[strings.ToLower(folder)]
}

// Subject gives the name of the file that a test file is named after. Both are without extensions.
func Subject(test string) string {
	for _, ending := range testEndings {
		if subject, ok := strings.CutSuffix(test, ending); ok {
			return subject
		}
	}
	return strings.TrimPrefix(test, "test_")
}

// OfSymbol gives the role of a symbol in a file of some role. Rust keeps tests in a module beside what they test.
func OfSymbol[Name string | []byte](file Role, qualified Name) Role {
	for _, module := range [...]string{"tests::", "test::"} {
		if len(qualified) > len(module) && string(qualified[:len(module)]) == module {
			return Test
		}
	}
	return file
}

// IsTooling reports whether a file is in a top folder that projects keep for their own upkeep.
func IsTooling(file string) bool {
	top, _, nested := strings.Cut(file, "/")
	return nested && (strings.HasPrefix(top, ".") || slices.Contains([]string{"scripts", "script", "ci", "hack"}, top))
}
