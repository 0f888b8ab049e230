package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codetree/cas"
	"codetree/internal/base/atomicfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/derived"
	"codetree/internal/index/segment"
	"codetree/query"
)

func TestAWriteIsSeenByTheVeryNextQuery(t *testing.T) {
	for _, settings := range []string{`{}`, `{"watch": {"usePolling": true}}`} {
		t.Run(settings, func(t *testing.T) {
			isolate(t)
			p := newProject(t, t.TempDir())
			p.write(".codetreerc.json", settings)
			s := serveProject(t, p)
			for round := range 200 {
				// Every version has the same size, and many share a time stamp.
				name := fmt.Sprintf("Round%03d", round)
				p.write("a.go", "package p\nfunc "+name+"() {}\n")
				want := fmt.Sprintf("a.go::%s#function 2 func %[1]s()\n", name)
				if got := s.mustCall(t, "codetree_search", map[string]any{"query": "Round"}); got != want {
					t.Fatalf("round %d: got %q", round, got)
				}
			}
		})
	}
}

func TestReadsAnswerWhileASearchWaitsForTheIndex(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	p.write("a.go", "package p\nfunc Early() {}\n")
	release := holdIndexing(t, p)

	s := serveProject(t, p)
	for tool, arguments := range map[string]map[string]any{
		"codetree_outline": {"file_path": "a.go"}, "codetree_read": {"symbol_id": "a.go::Early"},
	} {
		if got := s.mustCall(t, tool, arguments); !strings.Contains(got, "func Early()") {
			t.Errorf("%s gave %q", tool, got)
		}
	}

	s.notifications = nil
	s.onNotification = release
	got := s.mustCall(t, "codetree_search", map[string]any{"query": "Early"})
	if !strings.Contains(got, "a.go::Early") || !slices.Contains(s.notifications, "notifications/progress") {
		t.Errorf("search gave %q after %v", got, s.notifications)
	}
}

func TestAnotherExtractorVersionsFactsAreNotUsed(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	const source = "package p\nfunc Current() {}\n"
	p.write("a.go", source)

	// This is what an older binary leaves for the same bytes.
	store := p.openStore()
	old := segment.Key{Hash: cas.Sum([]byte(source)), Recipe: "go@0"}
	derived.PutFacts(store, old.Hash, old.Recipe, &facts.Outline{Language: "go"}, &facts.Uses{})
	draft := segment.NewDraft([]*segment.Entry{{Unit: segment.Unit{Key: old, Language: "go"}}})
	must(t, atomicfile.Write(filepath.Join(segment.Dir(store.Dir()), draft.Name), draft.Encode(nil)))
	must(t, store.Close())

	e, err := query.Open(p.dir, query.Options{})
	must(t, err)
	defer e.Close()
	result, err := e.Index(t.Context(), query.IndexRequest{})
	if err != nil || result.Parsed != 1 || result.Symbols != 1 {
		t.Errorf("got %+v, %v; want one blob parsed and its symbol found", result, err)
	}
}
