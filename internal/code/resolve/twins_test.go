package resolve_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/all"
	"codetree/internal/lang/langtest"
)

// An index keeps one copy of the facts of files that have the same bytes.
func TestIdenticalFilesEachHaveTheirSites(t *testing.T) {
	shared := map[string]*facts.Uses{}
	extract := func(dialect *facts.Dialect, text []byte) (*facts.Outline, *facts.Uses) {
		outline, uses := all.Extract(dialect, text)
		if shared[string(text)] == nil {
			shared[string(text)] = uses
		}
		return outline, shared[string(text)]
	}
	const caller = "from tools import f\nf()\n"
	files := []txtar.File{file("a.py", caller), file("b.py", caller), file("tools.py", "def f(): pass\n")}
	r := resolve.NewPool(langtest.NewProject(files, extract), all.Rulebooks{}).Resolver(t.Context())
	if sites := must(r.Callers(resolve.Symbol{Path: "tools.py"})); len(sites) != 2 {
		t.Errorf("got %v", sites)
	}
}
