package reach

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

func (w *Walk) selectTest(f *source, test *facts.Symbol, sure bool) {
	if w.tests[f.Path] == nil {
		w.tests[f.Path] = map[*facts.Symbol]*reachedTest{}
	}
	reached, known := w.tests[f.Path][test]
	if !known {
		reached = &reachedTest{end: w.graph.newEnd()}
		w.tests[f.Path][test] = reached
	}
	reached.sure = reached.sure || sure
	w.linkTo(reached.node)
	if !known && test.Kind != facts.Test {
		w.goOnFrom(reached.node, func() { w.followTest(f, test) })
	}
}

// followTest goes on to the tests that call a test, and to the classes that inherit it.
func (w *Walk) followTest(f *source, test *facts.Symbol) {
	w.add(step{Symbol: resolve.Symbol{Path: f.Path, Index: view.IndexOf(f.outline, test)}}, false)
	if test.Parent < 0 || !f.outline.Symbols[test.Parent].Kind.IsType() {
		return
	}
	heirs, err := w.resolver.Implementations(resolve.Symbol{Path: f.Path, Index: int(test.Parent)})
	w.failed(err)
	for _, heir := range heirs {
		w.linkToEnd(w.whole, f.Path)
		w.linkToEnd(w.whole, heir.Path)
	}
}

func (w *Walk) selectWithin(f *source, group *facts.Symbol) {
	for _, test := range f.tests {
		if group.Start.Line <= test.Start.Line && test.End.Line <= group.End.Line {
			w.selectTest(f, test, false)
		}
	}
}

func (w *Walk) selectFile(f *source) {
	for _, test := range f.tests {
		w.selectTest(f, test, false)
	}
	// A file that is named as a test is one, even if its tests are written in a way that is not known.
	if f.hasUnknownTests() {
		w.linkToEnd(w.whole, f.Path)
	}
}

func (f *source) hasUnknownTests() bool {
	return len(f.tests) == 0 && role.Of(path.Base(f.Path)) == role.Test && mayHoldTests(f.File)
}

// selectFolder takes the tests of one language's rules in a folder, and if deep also those below it.
func (w *Walk) selectFolder(folder string, rules *lang.Testing, deep bool) {
	prefix := strings.TrimPrefix(folder+"/", "./")
	for _, file := range w.s.Under(prefix) {
		if mayHoldTests(file) && rulesOf(file.Language) == rules && (deep || path.Dir(file.Path) == folder) {
			if f := w.file(file.Path); f != nil {
				w.selectFile(f)
			}
		}
	}
}

// followFile goes on from code that runs when its file is loaded.
func (w *Walk) followFile(f *source) {
	if w.loading.node == nil {
		w.loading = w.graph.newEnd()
	}
	w.linkTo(w.loading.node)
	w.selectFile(f)
	folder := path.Dir(f.Path)
	if slices.Contains(f.rules.SharedFiles, path.Base(f.Path)) {
		w.selectFolder(folder, f.rules, true)
	}
	if table.FolderIsModule(f.Language) {
		if f.Role == role.Test && mayHoldTests(f.File) {
			// It is loaded with its folder's other tests, and by nothing else.
			w.selectFolder(folder, f.rules, false)
			return
		}
		for _, file := range w.s.Under(strings.TrimPrefix(folder+"/", "./")) {
			if file.Language == f.Language && path.Dir(file.Path) == folder {
				w.addFile(file.Path)
			}
		}
	}
	importers, err := w.resolver.Importers(f.Path)
	w.failed(err)
	for _, site := range importers {
		w.addFile(site.Path)
	}
	// A file among the tests that has none and that nothing imports is loaded by its path.
	if len(importers) == 0 && len(f.tests) == 0 && f.Role == role.Test && !f.hasUnknownTests() {
		w.followPath(f.Path)
	}
}
