package render

import (
	"slices"
	"strings"

	"codetree/query"
)

const noTest = "no test reaches it"

// maxNamedTests are listed after the commands that run them. More are only counted.
const maxNamedTests = 25

// TestsToRun writes the commands, and then for each file the tests that no command names.
func (w *Writer) TestsToRun(r *query.TestsResult, offset int) {
	switch {
	case len(r.Files) == 0 && len(r.Notes) == 0:
		w.Print(noTest, "\n")
	case len(r.Files) == 0:
		w.Print("no test found\n")
	}
	for _, note := range r.Notes {
		w.note("%s", note)
	}
	var commands string
	if offset <= 0 {
		commands = w.testCommands(r.Commands)
	}
	unnamed := 0
	for _, test := range r.Results {
		if !hasWord(commands, test.Name) {
			unnamed++
		}
	}
	if commands != "" && unnamed > maxNamedTests && !w.Shell {
		w.Print(Count(r.Total, "test"), " in ", Count(len(r.Files), "file"), "\n")
		w.surestFiles(r)
		return
	}
	// A file's first test stands for them all, so that a page ends between files.
	w.page(offset, len(r.Results), r.Total, func(i int) {
		if i > 0 && r.Results[i-1].Path == r.Results[i].Path {
			return
		}
		end := i
		for end < len(r.Results) && r.Results[end].Path == r.Results[i].Path {
			end++
		}
		w.testsOfFile(r.Results[i:end], commands)
	})
	if offset <= 0 && len(r.Results) == r.Total {
		w.filesWithoutTests(r, commands)
	}
}

// surestFiles names the files to run first, where they are a small part of a wide selection.
func (w *Writer) surestFiles(r *query.TestsResult) {
	var files []string
	for _, test := range r.Results {
		if test.Certainty == query.Resolved {
			files = append(files, test.Path)
		}
	}
	files = slices.Compact(files)
	if len(files) > 0 && len(r.Results) == r.Total && 2*len(files) <= len(r.Files) {
		list := w.some(len(files), len(files), func(i int) string { return w.name(files[i]) })
		w.Print("run first, as resolved references lead from them: ", list, "\n")
	}
}

// testCommands writes no command in part, since it would then run too few tests. It gives those that it wrote.
func (w *Writer) testCommands(commands []string) string {
	start, left := len(w.buf), 0
	for _, command := range commands {
		if w.Budget > 0 && len(w.buf)+len(command) > w.Budget*3/4 {
			left++
		} else {
			w.Print("$ ", OneLine(command), "\n")
		}
	}
	written := string(w.buf[start:])
	if left > 0 {
		w.note("%s left out: raise max_tokens, or run all tests", Count(left, "command"))
	}
	return written
}

func (w *Writer) testsOfFile(tests []query.TestSymbol, commands string) {
	var names []string
	for _, test := range tests {
		if !hasWord(commands, test.Name) {
			names = append(names, testName(test))
		}
	}
	if len(names) > 0 {
		list := w.some(len(names), len(names), func(i int) string { return names[i] })
		w.Print(w.name(tests[0].Path), ": ", list, "\n")
	}
}

func testName(test query.TestSymbol) string {
	if test.Name == "" {
		return "at " + lineRange(test.LineStart, 0)
	}
	if test.Kind == "test" || strings.HasSuffix(test.Name, ")") {
		return OneLine(test.Name)
	}
	return OneLine(lastParts(test.QualifiedName))
}

func hasWord(commands, word string) bool {
	for rest, found := commands, word != ""; found; {
		var before string
		before, rest, found = strings.Cut(rest, word)
		startsWord := before != "" && strings.ContainsAny(before[len(before)-1:], " '(|:#.")
		if found && startsWord && rest != "" && strings.ContainsAny(rest[:1], " '|),\n") {
			return true
		}
	}
	return false
}

func (w *Writer) filesWithoutTests(r *query.TestsResult, commands string) {
	hasTests := map[string]bool{}
	for _, test := range r.Results {
		hasTests[test.Path] = true
	}
	var files []string
	for _, path := range r.Files {
		if !hasTests[path] && !hasWord(commands, path) {
			files = append(files, w.name(path))
		}
	}
	if len(files) > 0 {
		w.Print("all of ", w.some(len(files), len(files), func(i int) string { return files[i] }), "\n")
	}
}
