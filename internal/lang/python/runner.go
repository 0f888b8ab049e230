package python

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var testRules = lang.Testing{
	IsTest: func(d lang.Defined) bool {
		fixture, _ := fixtureOf(d)
		return strings.HasPrefix(d.Name, "test") && fixture == ""
	},
	RunsFile:      isTestFile,
	Fixture:       fixtureOf,
	SharedFiles:   []string{"conftest.py"},
	CalledUnnamed: isCalledUnnamed,
	RunsOnLoad:    func(d lang.Defined) bool { return isRegistered(d) || isModuleHook(d) },
	Manifests: []string{
		"pyproject.toml", "setup.cfg", "pytest.ini", "tox.ini", "requirements*.txt", "poetry.lock", "uv.lock",
	},
	Commands: testCommands,
}

// isTestFile takes the usual names. One such as testing.py is a library's own.
func isTestFile(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), ".py")
	return strings.HasPrefix(stem, "test_") || stem == "tests" || stem == "test" ||
		strings.HasSuffix(stem, "_test") || strings.HasSuffix(stem, "_tests")
}

var (
	decorator   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*@([\w.]+)`) })
	fixtureName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bname\s*=\s*["'](\w+)`) })
	autouse     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bautouse\s*=\s*True`) })
)

// decoratorsOf gives the last part of each decorator's name.
func decoratorsOf(d lang.Defined) (names []string) {
	for _, match := range decorator().FindAllStringSubmatch(d.Header, -1) {
		names = append(names, match[1][strings.LastIndexByte(match[1], '.')+1:])
	}
	return names
}

func fixtureOf(d lang.Defined) (name string, automatic bool) {
	if !slices.ContainsFunc(decoratorsOf(d), func(name string) bool { return strings.HasSuffix(name, "fixture") }) {
		return "", false
	}
	name = d.Name
	if match := fixtureName().FindStringSubmatch(d.Header); match != nil {
		name = match[1]
	}
	return name, autouse().MatchString(d.Header)
}

// plainDecorators change how a function is called, but hand it to nothing else.
var plainDecorators = strings.Fields(`staticmethod classmethod property setter getter deleter cached_property cache
	lru_cache wraps overload override final abstractmethod contextmanager asynccontextmanager deprecated dataclass
	total_ordering no_type_check`)

func isRegistered(d lang.Defined) bool {
	mayRegister := func(name string) bool { return !slices.Contains(plainDecorators, name) }
	return slices.ContainsFunc(decoratorsOf(d), mayRegister)
}

// isModuleHook is true of the functions that Python calls for whoever imports their module.
func isModuleHook(d lang.Defined) bool {
	return d.Parent == nil && (d.Name == "__getattr__" || d.Name == "__dir__")
}

// libraryCalls are the methods through which the standard library calls an object of a program's own.
var libraryCalls = strings.Fields(`read read1 readinto readline readable write writable seek seekable tell flush close
	fileno isatty run default encode decode emit format filter keys items`)

func isCalledUnnamed(d lang.Defined) bool {
	isSpecial := strings.HasPrefix(d.Name, "__") && strings.HasSuffix(d.Name, "__")
	return isSpecial || slices.Contains(libraryCalls, d.Name) || isRegistered(d)
}

// testCommands runs pytest where the nearest settings are. It also runs tests that are written for unittest.
func testCommands(project lang.Project, files []*lang.TestFile) (commands []string) {
	folders, inFolder := lang.Grouped(files, func(f *lang.TestFile) string {
		folder, _ := lang.FolderWith(project, f.Path, "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
		return folder
	})
	for _, folder := range folders {
		var exact, whole []string
		for _, f := range inFolder[folder] {
			f.Covered = true
			file := lang.Within(folder, f.Path)
			whole = append(whole, file)
			// pytest fails on the name of a test that it does not collect, as in a class that is only a base.
			if f.Whole || slices.ContainsFunc(f.Tests, isInUnusualClass) {
				exact = append(exact, file)
				continue
			}
			for _, test := range f.Tests {
				exact = append(exact, file+facts.Separator+test.Qualified)
			}
		}
		if len(strings.Join(exact, " ")) > lang.LongestFilter {
			exact = whole
		}
		commands = append(commands, lang.CommandIn(folder, append([]string{"pytest"}, slices.Compact(exact)...)...))
	}
	return commands
}

func isInUnusualClass(test *facts.Symbol) bool {
	class, _, inClass := strings.Cut(test.Qualified, facts.Separator)
	isUsual := strings.HasPrefix(class, "Test") || strings.HasSuffix(class, "Test") || strings.HasSuffix(class, "Tests")
	return inClass && !isUsual
}
