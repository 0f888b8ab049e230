package rust

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var testRules = lang.Testing{
	IsTest: func(d lang.Defined) bool { return testAttribute().MatchString(d.Header) },
	// A unit test stands beside the code that it tests.
	RunsFile: func(string) bool { return true },
	// Operators, formatting, loops, conversions and dropping all call the methods of traits.
	CalledUnnamed: func(d lang.Defined) bool {
		isOfTrait := d.Parent != nil && d.Parent.Kind == facts.Impl && strings.Contains(d.Parent.Signature, " for ")
		return isOfTrait && slices.Contains(libraryCalls, d.Name)
	},
	Manifests: []string{"Cargo.toml", "Cargo.lock", "build.rs"},
	Commands:  testCommands,
}

// libraryCalls are the methods of the traits that the language, its library and the usual encoders call.
var libraryCalls = strings.Fields(`fmt drop clone default eq ne cmp partial_cmp hash from try_from from_str
	from_iter into_iter next next_back size_hint extend deref deref_mut index index_mut as_ref as_mut borrow add
	sub mul div rem neg not bitand bitor bitxor shl shr add_assign sub_assign mul_assign div_assign sum read write
	write_all write_str flush seek fill_buf consume source poll poll_next serialize deserialize`)

var testAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`#\[(\w+::)*(test|rstest|test_case|quickcheck|proptest)\b`)
})

// testCommands gives one command for each package. Its filters match any test that has one in its path.
func testCommands(project lang.Project, files []*lang.TestFile) (commands []string) {
	folders, inFolder := lang.Grouped(files, func(f *lang.TestFile) string {
		folder, _ := lang.FolderWith(project, f.Path, "Cargo.toml")
		return folder
	})
	for _, folder := range folders {
		var names []string
		known := true
		for _, f := range inFolder[folder] {
			f.Covered = true
			known = known && len(f.Tests) > 0
			for _, test := range f.Tests {
				names = append(names, test.Qualified)
			}
		}
		words := []string{"cargo", "test"}
		if known && len(strings.Join(names, " ")) <= lang.LongestFilter {
			slices.Sort(names)
			words = slices.Concat(words, []string{"--"}, slices.Compact(names))
		}
		commands = append(commands, lang.CommandIn(folder, words...))
	}
	return commands
}
