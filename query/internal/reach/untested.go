package reach

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
	"codetree/internal/project/config"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// suite is what the names of a project's files say of its tests.
type suite struct {
	// tested has the rules of the languages that have files of tests.
	tested map[*lang.Testing]bool
	// unread are tests in a language without a grammar, or that could not be parsed or indexed.
	unread []string
	// partlyRead is set if some lines of a test were not understood.
	partlyRead bool
}

// scriptExtensions are those of tests in languages that have no folder of their own.
var scriptExtensions = strings.Fields(`.tcl .t .pl .feature .robot .exs .scala .groovy .clj .dart .hs .ml .erl .fs .vb
	.r .jl .ps1 .coffee .vue .ipynb .exp .lit`)

func (p *Project) theSuite() *suite {
	if p.suite != nil {
		return p.suite
	}
	p.suite = &suite{tested: map[*lang.Testing]bool{}}
	for _, f := range p.s.Files() {
		p.suite.partlyRead = p.suite.partlyRead || isPartlyReadTest(f)
		switch {
		case f.Role == role.Vendored:
		case mayHoldTests(f) && f.Unparsed != "" && f.Role == role.Test:
			p.suite.unread = append(p.suite.unread, f.Path)
		case mayHoldTests(f):
			p.suite.tested[rulesOf(f.Language)] = true
		case f.Role == role.Test && f.Language == "" && slices.Contains(scriptExtensions, path.Ext(f.Path)):
			p.suite.unread = append(p.suite.unread, f.Path)
		}
	}
	for _, skipped := range p.s.Skipped() {
		isTestCode := role.Of(path.Base(skipped.Path)) == role.Test && table.DialectOf(skipped.Path) != facts.PlainText
		if isTestCode && config.HidesText(skipped.Reason) {
			p.suite.unread = append(p.suite.unread, skipped.Path)
		}
	}
	return p.suite
}

// Untested reports whether it is certain that no test reaches a function, in a project that has tests of its
// language. It stops at the first test, and soon gives up.
func (p *Project) Untested(d view.Definition) (bool, error) {
	const mostLinks = 5000
	suite := p.theSuite()
	if len(suite.unread) > 0 || !suite.tested[rulesOf(d.Outline.Language)] {
		return false, nil
	}
	w := p.Walk()
	w.guarded = false
	w.FromSymbol(d)
	mayBeTested := func() bool { return w.graph.ends > 0 || w.stopped }
	w.run(mostLinks, mayBeTested)
	return !mayBeTested() && w.err == nil, w.err
}
