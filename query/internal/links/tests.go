package links

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// Test is a test that holds a link.
type Test struct {
	view.Place
	// Name is a test function's qualified name, or the title of a block such as it("…").
	Name     string
	Resolved bool
}

// testBlock matches the line that opens a test such as it("title", …). One of its groups has the title.
var testBlock = sync.OnceValue(func() *regexp.Regexp {
	var calls []string
	for _, call := range table.Habits.TestBlocks {
		calls = append(calls, regexp.QuoteMeta(call))
	}
	const title = `(?:'([^']*)'|"([^"]*)"|\x60([^\x60]*)\x60)`
	return regexp.MustCompile(`^\s*(?:` + strings.Join(calls, "|") + `)(?:\.\w+)*[ (]\s*` + title)
})

var testMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(table.Habits.TestMarks, "|"))
})

// TestsAmong names the tests that hold the links, which are sorted, each once.
func TestsAmong(s *view.Snapshot, links []Link) ([]Test, error) {
	var tests []Test
	seen := map[view.Place]bool{}
	for _, l := range links {
		if l.role != role.Test {
			continue
		}
		text, err := s.TextAt(l.Path)
		if err != nil {
			return nil, err
		}
		outline, err := s.Source().Outline(l.Path)
		if err != nil {
			return nil, err
		}
		name, line := testAround(text, outline, l.Site)
		place := view.Place{Path: l.Path, Line: line}
		if name != "" && !seen[place] {
			seen[place] = true
			tests = append(tests, Test{place, name, l.Resolved})
		}
	}
	return tests, nil
}

// testAround gives no name for a site in a helper or in a test's set-up.
func testAround(text *textfile.Text, outline *facts.Outline, site resolve.Site) (name string, line int) {
	for i := site.From; i >= 0 && i < len(outline.Symbols); i = int(outline.Symbols[i].Parent) {
		if symbol := &outline.Symbols[i]; symbol.Kind.IsCallable() && !symbol.Local && isTestFunction(text, symbol) {
			return symbol.Qualified, int(symbol.NameLine)
		}
	}
	// A block is found by its indentation.
	indent := len(text.Line(site.Line)) + 1
	for line = site.Line; line > 0 && indent > 0; line-- {
		code := text.Line(line)
		if depth := len(code) - len(bytes.TrimLeft(code, " \t")); depth < indent && depth < len(code) {
			indent = depth
			if testBlock().Match(code) {
				return string(bytes.Join(testBlock().FindSubmatch(code)[1:], nil)), line
			}
		}
	}
	return "", 0
}

func isTestFunction(text *textfile.Text, symbol *facts.Symbol) bool {
	// A name such as test_login is a test's in any language, even one whose helpers have names such as testLogin.
	isHelper := symbol.Kind != facts.Method && !strings.HasPrefix(symbol.Name, "test_") &&
		hasAnyPrefix(symbol.Signature, table.Habits.HelperSignaturePrefixes)
	if hasAnyPrefix(symbol.Name, table.Habits.TestNamePrefixes) && !isHelper {
		return true
	}
	return testMark().Match(text.Lines(int(symbol.Start.Line), int(symbol.NameLine)))
}

func hasAnyPrefix(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
