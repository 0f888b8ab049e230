package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var testRules = lang.Testing{
	// Its tests are calls. A function's name never makes it one.
	IsTest: func(lang.Defined) bool { return false },
	TitledBlock: `^\s*(?:await\s+)?(?:Deno\.|t\.)?(?:it|test|specify)(?:\.\w+)*\s*[(<` + "`" + `]\s*` +
		`(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|` + "`([^`]*)`)?",
	CalledUnnamed:  isCalledUnnamed,
	TypesAreErased: true,
	Manifests: []string{
		"package.json", "package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "tsconfig*.json",
		"vite.config.*", "vitest.*", "jest.config.*", "jest.setup.*", "babel.config.*", ".babelrc", ".mocharc*",
	},
	Commands: testCommands,
}

// languageCalls are the methods that the language, or the platform's streams and events, call on an object.
var languageCalls = strings.Fields(`constructor toString valueOf toJSON then next return throw handleEvent start pull
	cancel transform flush write close abort _read _write _transform _flush`)

func isCalledUnnamed(d lang.Defined) bool {
	isDecorated := strings.HasPrefix(strings.TrimSpace(d.Header), "@")
	// Destructuring and spreading read a getter without naming its owner.
	words := strings.Fields(d.Signature)
	isAccessor := slices.Contains(words, "get") || slices.Contains(words, "set")
	return isDecorated || isAccessor || slices.Contains(languageCalls, d.Name)
}

// testRunner is a program that runs tests.
type testRunner struct {
	// module is what a test imports from it, and word is how package.json names it.
	module, word string
	command      []string
	// titleOption takes a regular expression for the titles to run.
	titleOption string
}

var testRunners = []testRunner{
	{"vitest", "vitest", []string{"npx", "vitest", "run"}, "-t"},
	{"@jest/globals", "jest", []string{"npx", "jest", "--runTestsByPath"}, "-t"},
	{"mocha", "mocha", []string{"npx", "mocha"}, "--grep"},
	{"node:test", "node --test", []string{"node", "--test"}, ""},
	{"bun:test", "bun test", []string{"bun", "test"}, ""},
	{"@playwright/test", "playwright test", []string{"npx", "playwright", "test"}, ""},
}

// runnerPlace is a runner, by its index or -1, and the folder of the package to run it in.
type runnerPlace struct {
	runner int
	folder string
}

// runnerFor goes by the file's imports, and then by the nearest package.json that names a runner.
func runnerFor(project lang.Project, f *lang.TestFile) runnerPlace {
	nearest, found := lang.FolderWith(project, f.Path, "package.json")
	imported := slices.IndexFunc(testRunners, func(r testRunner) bool {
		return slices.ContainsFunc(f.Outline.Imports, func(i facts.Import) bool { return i.Module == r.module })
	})
	if text, _ := project.Text(f.Path); imported >= 0 || strings.Contains(text, "Deno.test") {
		return runnerPlace{imported, nearest}
	}
	for folder := nearest; found; folder, found = lang.FolderWith(project, folder, "package.json") {
		manifest, _ := project.Text(path.Join(folder, "package.json"))
		isNamed := func(r testRunner) bool { return strings.Contains(manifest, `"`+r.word) }
		if named := slices.IndexFunc(testRunners, isNamed); named >= 0 {
			return runnerPlace{named, folder}
		}
	}
	return runnerPlace{runner: -1}
}

// testCommands gives each package one command for its whole files, and one with titles for the others.
func testCommands(project lang.Project, files []*lang.TestFile) (commands []string) {
	places, inPlace := lang.Grouped(files, func(f *lang.TestFile) runnerPlace { return runnerFor(project, f) })
	for _, place := range places {
		if place.runner < 0 {
			continue
		}
		runner := testRunners[place.runner]
		var whole, partial, titles []string
		for _, f := range inPlace[place] {
			f.Covered = true
			file := lang.Within(place.folder, f.Path)
			if f.Whole || runner.titleOption == "" || !hasPlainTitles(project, f) {
				whole = append(whole, file)
				continue
			}
			partial = append(partial, file)
			for _, test := range f.Tests {
				titles = append(titles, regexp.QuoteMeta(test.Name))
			}
		}
		// A runner puts the titles of the groups around a test before its own.
		filter := "(" + strings.Join(titles, "|") + ")$"
		if len(filter) > lang.LongestFilter {
			whole, partial = append(whole, partial...), nil
		}
		if len(whole) > 0 {
			commands = append(commands, lang.CommandIn(place.folder, slices.Concat(runner.command, whole)...))
		}
		if len(partial) > 0 {
			words := slices.Concat(runner.command, partial, []string{runner.titleOption, filter})
			commands = append(commands, lang.CommandIn(place.folder, words...))
		}
	}
	return commands
}

// hasPlainTitles reports whether each test's title at run time is the one that was read, and is a single test's.
func hasPlainTitles(project lang.Project, f *lang.TestFile) bool {
	text, _ := project.Text(f.Path)
	lines := strings.Split(text, "\n")
	return !slices.ContainsFunc(f.Tests, func(test *facts.Symbol) bool {
		first := strings.TrimSpace(lines[min(int(test.Start.Line), len(lines))-1])
		for _, call := range []string{"it(", "test("} {
			for _, quote := range []string{"'", `"`, "`"} {
				if strings.HasPrefix(first, call+quote+test.Name+quote+",") {
					return strings.ContainsAny(test.Name, `$\`)
				}
			}
		}
		return true
	})
}
