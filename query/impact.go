package query

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/project/role"
)

const (
	defaultImpactDepth = 3
	maxImpactDepth     = 20
	// maxImpactSymbols bounds how many symbols' callers are looked up.
	maxImpactSymbols = 1000
)

// Test is a test that reaches a symbol.
type Test struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Name is a test function's qualified name, or the title of a block such as it("…").
	Name      string `json:"name"`
	Certainty string `json:"certainty"`
}

// impactWalk goes from a symbol to its users, a level at a time.
type impactWalk struct {
	s        *gitindex.Snapshot
	resolver *resolve.Walk
	links    []link
	// reached says of each symbol that was queued whether resolved links lead from it all the way.
	reached map[resolve.Symbol]bool
	// listed gives the place in links of each site.
	listed map[sitePlace]int
}

type sitePlace struct {
	path string
	line int
}

// impactLinks follows every use but imports: a function that is passed as a value gets called too.
// A link is resolved only if the whole chain from it to the target is.
func impactLinks(ctx context.Context, s *gitindex.Snapshot, target definition, depth int, result *ReferencesResult) ([]link, error) {
	level := []resolve.Symbol{target.resolvable()}
	w := impactWalk{
		s: s, resolver: resolverOf(ctx, s).Walk(),
		reached: map[resolve.Symbol]bool{level[0]: true}, listed: map[sitePlace]int{},
	}
	for distance, followed := 1, 0; distance <= depth && len(level) > 0; distance++ {
		var next []resolve.Symbol
		for i, symbol := range level {
			followed++
			if followed > maxImpactSymbols {
				result.Notes = append(result.Notes, fmt.Sprintf(
					"stopped at depth %d with the callers of %d symbols not followed: ask about one of the callers", distance, len(level)-i))
				return w.links, nil
			}
			users, err := w.follow(symbol, distance)
			if err != nil {
				return nil, err
			}
			next = append(next, users...)
		}
		level = next
	}
	if len(level) > 0 {
		result.Notes = append(result.Notes, w.depthNotes(level, depth)...)
	}
	return w.links, nil
}

// depthNotes says that the walk ended at its depth, unless only tests were left, which nothing calls.
func (w *impactWalk) depthNotes(left []resolve.Symbol, depth int) []string {
	count := 0
	for _, symbol := range left {
		if w.s.File(symbol.Path).Role != role.Test {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("stopped at depth %d; callers not followed further: %d", depth, count)}
}

// follow lists the uses of a symbol, and gives the symbols to go on with.
func (w *impactWalk) follow(symbol resolve.Symbol, distance int) (users []resolve.Symbol, err error) {
	sites, err := w.resolver.Usages(symbol)
	for _, site := range sites {
		if site.Role == facts.RoleImport {
			continue
		}
		site.Resolved = site.Resolved && w.reached[symbol]
		w.list(link{Site: site, to: &symbol, depth: distance})
		// What a local function does is done by the function that it is part of.
		for user := (resolve.Symbol{Path: site.Path, Index: site.From}); user.Index >= 0; {
			d, err := definitionOf(w.s, user)
			if err != nil {
				return nil, err
			}
			if certain, queued := w.reached[user]; (!queued || site.Resolved && !certain) && !d.facts().Kind.IsContainer() {
				w.reached[user], users = site.Resolved, append(users, user)
			}
			user.Index = int(d.facts().Parent)
			if !d.facts().Local {
				break
			}
		}
	}
	return users, err
}

// list keeps one link a line: the nearest of the most certain.
func (w *impactWalk) list(l link) {
	place := sitePlace{l.Path, l.Line}
	if at, listed := w.listed[place]; !listed {
		w.listed[place], w.links = len(w.links), append(w.links, l)
	} else if l.Resolved && !w.links[at].Resolved {
		w.links[at] = l
	}
}

var (
	testBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^\\s*(?:Deno\\.|@)?(?:it|test|specify|scenario)(?:\\.\\w+)*[ (]\\s*(?:'([^']*)'|\"([^\"]*)\"|`([^`]*)`)")
	})
	testMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[@\[:](\w*test\w*|fact|theory)\b|^\s*TEST\w*\(`)
	})
)

// testsAmong names the tests that hold the links, which are sorted, each once.
func testsAmong(s *gitindex.Snapshot, links []link) ([]Test, error) {
	var tests []Test
	seen := map[sitePlace]bool{}
	for _, l := range links {
		if l.role != role.Test {
			continue
		}
		text, err := loadFile(s, l.Path, s.Text)
		if err != nil {
			return nil, err
		}
		outline, err := loadFile(s, l.Path, s.Outline)
		if err != nil {
			return nil, err
		}
		name, line := testAround(text, outline, l.Site)
		if place := (sitePlace{l.Path, line}); name != "" && !seen[place] {
			seen[place], tests = true, append(tests, Test{l.Path, line, name, certaintyOf(l.Resolved)})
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
	for _, prefix := range []string{"Test", "test_", "Benchmark", "Fuzz", "Example"} {
		if strings.HasPrefix(symbol.Name, prefix) {
			return true
		}
	}
	// In Go a name such as testLogin is a helper's.
	return strings.HasPrefix(symbol.Name, "test") && !strings.HasPrefix(symbol.Signature, "func test") ||
		strings.HasPrefix(symbol.Name, "test") && symbol.Kind == facts.Method ||
		testMark().Match(text.Lines(int(symbol.Start.Line), int(symbol.NameLine)))
}
