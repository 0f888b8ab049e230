package java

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
		// JUnit 3 goes by the name, in a class that extends one of its own.
		byName := strings.HasPrefix(d.Name, "test") && d.Parent != nil && d.Parent.Supers != 0
		return testAnnotation().MatchString(d.Header) || byName && d.Exported
	},
	CalledUnnamed: func(d lang.Defined) bool {
		// An annotation marks an override, which a library may call, or hands the method to a framework.
		return strings.Contains(d.Header, "@") || strings.Contains(d.Signature, "override ") ||
			slices.Contains([]string{"toString", "equals", "hashCode", "compareTo", "iterator", "close", "run"}, d.Name)
	},
	Manifests: []string{"pom.xml", "build.gradle*", "settings.gradle*", "gradle.properties"},
	Commands:  testCommands,
}

var testAnnotation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@([\w.]*Test|TestFactory|TestTemplate|Theory)\b`)
})

func testCommands(project lang.Project, files []*lang.TestFile) (commands []string) {
	modules, inModule := lang.Grouped(files, func(f *lang.TestFile) string {
		module, _ := lang.FolderWith(project, f.Path, "pom.xml", "build.gradle", "build.gradle.kts")
		return module
	})
	for _, module := range modules {
		files := inModule[module]
		_, isMaven := project.Text(path.Join(module, "pom.xml"))
		_, hasBuild := lang.FolderWith(project, files[0].Path, "build.gradle", "build.gradle.kts")
		switch {
		case isMaven:
			commands = append(commands, mavenCommand(project, module, files))
		case hasBuild:
			commands = append(commands, gradleCommand(project, module, files))
		}
		for _, f := range files {
			f.Covered = isMaven || hasBuild
		}
	}
	return commands
}

// testFilters names the tests as CLASS, the separator and METHOD, or where that will not do as CLASS*, which takes
// in nested classes.
func testFilters(files []*lang.TestFile, separator string) []string {
	var exact, whole []string
	for _, f := range files {
		prefix := ""
		if f.Outline.Package != "" {
			prefix = f.Outline.Package + "."
		}
		if len(f.Tests) == 0 {
			class := prefix + strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) + "*"
			exact, whole = append(exact, class), append(whole, class)
		}
		for _, test := range f.Tests {
			class, method, _ := strings.Cut(test.Qualified, facts.Separator)
			whole = append(whole, prefix+class+"*")
			if f.Whole || strings.ContainsAny(method, ":` ,") {
				exact = append(exact, prefix+class+"*")
			} else {
				exact = append(exact, prefix+class+separator+method)
			}
		}
	}
	if len(strings.Join(exact, " ")) > lang.LongestFilter {
		exact = whole
	}
	return slices.Compact(exact)
}

// mavenCommand builds a module's siblings too, or it would test against the versions that were last installed.
func mavenCommand(project lang.Project, module string, files []*lang.TestFile) string {
	words := []string{"mvn", "test", "-Dtest=" + strings.Join(testFilters(files, "#"), ",")}
	top := module
	for {
		above, found := lang.FolderWith(project, top, "pom.xml")
		if !found {
			break
		}
		top = above
	}
	if top != module {
		words = append(words, "-pl", lang.Within(top, module), "-am", "-Dsurefire.failIfNoSpecifiedTests=false")
	}
	return lang.CommandIn(top, words...)
}

func gradleCommand(project lang.Project, module string, files []*lang.TestFile) string {
	words := []string{"gradle"}
	top, hasWrapper := lang.FolderWith(project, files[0].Path, "gradlew")
	if hasWrapper {
		words[0] = "./gradlew"
	}
	if top != module {
		words = append(words, "-p", lang.Within(top, module))
	}
	// A source set such as src/jvmTest has a task of that name.
	var tasks []string
	sets, inSet := lang.Grouped(files, func(f *lang.TestFile) string {
		rest, inSources := strings.CutPrefix(lang.Within(module, f.Path), "src/")
		if set, _, _ := strings.Cut(rest, "/"); inSources && strings.HasSuffix(set, "Test") {
			return strings.Replace(set, "commonTest", "jvmTest", 1)
		}
		return "test"
	})
	for _, set := range sets {
		tasks = append(tasks, set)
		for _, filter := range testFilters(inSet[set], ".") {
			tasks = append(tasks, "--tests", filter)
		}
	}
	return lang.CommandIn(top, append(words, tasks...)...)
}
