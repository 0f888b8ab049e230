package golang

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var testRules = lang.Testing{
	IsTest:        isTest,
	RunsFile:      func(file string) bool { return strings.HasSuffix(file, "_test.go") },
	CalledUnnamed: func(d lang.Defined) bool { return slices.Contains(libraryCalls, d.Name) },
	RunsOnLoad:    func(d lang.Defined) bool { return d.Qualified == "init" || d.Qualified == "TestMain" },
	Manifests:     []string{"go.mod", "go.sum", "go.work"},
	Commands:      testCommands,
}

// libraryCalls are the methods of interfaces through which the standard library and common encoders call a value.
var libraryCalls = strings.Fields(`String GoString Format Error Unwrap Is As Read Write Close Seek ReadAt
	WriteAt ReadFrom WriteTo WriteString ReadByte WriteByte ReadRune Flush Len Less Swap Push Pop ServeHTTP
	RoundTrip Header WriteHeader Hijack MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalBinary
	UnmarshalBinary MarshalXML UnmarshalXML MarshalYAML UnmarshalYAML GobEncode GobDecode Scan Value Set Deadline
	Done Err Open Stat ReadDir Readdir LogValue Enabled Handle Visit IsZero Equal`)

// isTest leaves out benchmarks, which go test does not run unless it is asked to.
func isTest(d lang.Defined) bool {
	if d.Kind != facts.Function || d.Name == "TestMain" {
		return false
	}
	return slices.ContainsFunc([]string{"Test", "Example", "Fuzz"}, func(prefix string) bool {
		rest, found := strings.CutPrefix(d.Name, prefix)
		next, _ := utf8.DecodeRuneInString(rest)
		return found && !unicode.IsLower(next)
	})
}

// testCommands gives each module one command for its whole packages, and one for each other package.
func testCommands(project lang.Project, files []*lang.TestFile) (commands []string) {
	modules, inModule := lang.Grouped(files, func(f *lang.TestFile) string {
		module, _ := lang.FolderWith(project, f.Path, "go.mod")
		return module
	})
	for _, module := range modules {
		var whole []string
		folders, inFolder := lang.Grouped(inModule[module], func(f *lang.TestFile) string { return path.Dir(f.Path) })
		for _, folder := range folders {
			var names []string
			for _, f := range inFolder[folder] {
				f.Covered = true
				for _, test := range f.Tests {
					names = append(names, test.Name)
				}
			}
			pkg := lang.Within(module, folder)
			if pkg != "." {
				pkg = "./" + path.Clean(pkg)
			}
			filter := "^(" + strings.Join(names, "|") + ")$"
			if len(names) == 0 || len(filter) > lang.LongestFilter || project.AllSelected(folder) {
				whole = append(whole, pkg)
			} else {
				commands = append(commands, lang.CommandIn(module, "go", "test", pkg, "-run", filter))
			}
		}
		if len(whole) > 0 {
			commands = append(commands, lang.CommandIn(module, append([]string{"go", "test"}, whole...)...))
		}
	}
	return commands
}
