package reach

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
	"codetree/query/internal/view"
)

// Test is a test that was reached.
type Test struct {
	Path    string
	Outline *facts.Outline
	// Symbol need not be one of the outline's, if it is a call with a title.
	Symbol *facts.Symbol
	// Sure is set if resolved references lead from it all the way.
	Sure bool
}

// Selection is the tests to run, by path and line.
type Selection struct {
	Tests []Test
	// Files has those of Tests, and those that are to be run although no test is known in them.
	Files    []string
	Commands []string
	// Notes say why a test that is not listed may still reach the code.
	Notes []string
}

// Finish walks to the end, and gives the tests in the files that keep accepts.
func (w *Walk) Finish(keep func(path string) bool) (*Selection, error) {
	w.run(maxLinks, func() bool { return false })
	// Guards only narrow a list. They are not trusted to show that there is no test at all.
	w.graph.settle(!w.stopped)
	selected := w.selected()
	if len(selected) == 0 {
		w.graph.settle(false)
		selected = w.selected()
	}
	maps.DeleteFunc(selected, func(path string, _ []Test) bool { return !keep(path) })
	chosen := &Selection{Files: slices.Sorted(maps.Keys(selected))}
	var files []*lang.TestFile
	for _, path := range chosen.Files {
		f := w.file(path)
		file := &lang.TestFile{Path: path, Outline: f.outline}
		for _, test := range selected[path] {
			file.Tests = append(file.Tests, test.Symbol)
		}
		chosen.Tests = append(chosen.Tests, selected[path]...)
		file.Whole = len(file.Tests) == len(f.tests)
		files = append(files, file)
	}
	runners, byRunner := lang.Grouped(files, func(f *lang.TestFile) *lang.Testing { return w.file(f.Path).rules })
	for _, rules := range runners {
		if rules.Commands != nil {
			commands := rules.Commands(surroundings{w, rules, selected}, byRunner[rules])
			chosen.Commands = append(chosen.Commands, commands...)
		}
	}
	chosen.Notes = w.notes(files)
	return chosen, w.err
}

// selected gives the tests that reach the start, by their files.
func (w *Walk) selected() map[string][]Test {
	selected := map[string][]Test{}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(w.tests)), slices.Collect(maps.Keys(w.whole))) {
		f, whole := w.file(path), w.whole[path].reaches(w.start)
		if f == nil {
			continue
		}
		var tests []Test
		for _, test := range f.tests {
			reached := w.tests[path][test]
			if isReached := reached != nil && reached.reaches(w.start); whole || isReached {
				tests = append(tests, Test{path, f.outline, test, isReached && reached.sure})
			}
		}
		if whole || len(tests) > 0 {
			selected[path] = tests
		}
	}
	return selected
}

// surroundings is the project as one language's runners see it.
type surroundings struct {
	w        *Walk
	rules    *lang.Testing
	selected map[string][]Test
}

func (s surroundings) Text(path string) (string, bool) {
	f := s.w.s.File(path)
	if f == nil {
		return "", false
	}
	text, err := s.w.s.Text(f)
	if s.w.failed(err) {
		return "", false
	}
	return string(text.Bytes), true
}

func (s surroundings) AllSelected(folder string) bool {
	for _, file := range s.w.s.Under(strings.TrimPrefix(folder+"/", "./")) {
		if path.Dir(file.Path) != folder || !mayHoldTests(file) || rulesOf(file.Language) != s.rules {
			continue
		}
		f := s.w.file(file.Path)
		if f == nil || len(s.selected[f.Path]) < len(f.tests) {
			return false
		}
	}
	return true
}

func (w *Walk) notes(files []*lang.TestFile) (notes []string) {
	if w.stopped {
		notes = append(notes, "too much depends on it to be followed, so the list is not whole: run all tests")
	}
	if len(w.unfollowed) > 0 {
		notes = append(notes, "which tests depend on these is not known: "+some(w.unfollowed))
	}
	entries := slices.DeleteFunc(slices.Collect(maps.Keys(w.entries)), func(path string) bool {
		return !w.entries[path].reaches(w.start)
	})
	if len(entries) > 0 {
		notes = append(notes, "tests that start the program are not listed; it runs this code: "+some(entries))
	}
	if unread := w.theSuite().unread; len(unread) > 0 {
		notes = append(notes, "tests that are not parsed are not listed: "+some(unread))
	}
	if len(files) == 0 && len(notes) == 0 && w.loading.reaches(w.start) {
		notes = append(notes, "it runs when its file is loaded, which a test may do without an import")
	}
	var uncovered []string
	for _, f := range files {
		if !f.Covered {
			uncovered = append(uncovered, f.Path)
		}
	}
	if len(uncovered) > 0 && len(uncovered) < len(files) {
		notes = append(notes, "no command is known for "+some(uncovered))
	}
	return notes
}

func some(paths []string) string {
	const most = 3
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	text := strings.Join(view.First(paths, most), ", ")
	if len(paths) > most {
		text += fmt.Sprintf(" and %d more", len(paths)-most)
	}
	return text
}
