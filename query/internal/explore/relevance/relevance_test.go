package relevance

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"codetree/gitindex"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/view"
)

var shop = map[string]string{
	"cart.go": "package shop\n\n// Total adds up the prices, less any discount.\nfunc Total(prices []int) int {\n" +
		"\tif len(prices) == 0 {\n\t\tpanic(\"the basket has nothing in it\")\n\t}\n\treturn 0\n}\n",
	"cart_test.go": "package shop\n\n// TestTotal adds up the prices, less any discount.\nfunc TestTotal() {}\n",
	"a/mail.go":    "package post\n\nfunc SendInvoice() {}\n\nfunc retry() {\n\tprintln()\n}\n",
	"b/mail.go":    "package post\n\nfunc SendInvoice() {}\n\nfunc retry() {\n\tprintln()\n}\n",
}

func openShop(t *testing.T) Project { return open(t, shop) }

func open(t *testing.T, files map[string]string) Project {
	t.Setenv("CODETREE_DIR", t.TempDir())
	dir := t.TempDir()
	for name, text := range files {
		file := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	repo, err := gitindex.Open(dir, gitindex.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = repo.Close() })
	indexed, err := repo.Snapshot(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	s := view.Of(indexed)
	store, _ := repo.Store()
	keepAll := func(string) bool { return true }
	return Project{Snapshot: s, Resolver: s.Resolver(t.Context()), Store: store, Keep: keepAll}
}

// rank also checks what holds of every ranking.
func rank(t *testing.T, p Project, text string) *Ranking {
	t.Helper()
	ranked, err := Rank(t.Context(), p, question.Parse(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, h := range ranked.Hits {
		isInOrder := i == 0 || h.Chance <= ranked.Hits[i-1].Chance
		if !(h.Chance > 0) || math.IsInf(h.Chance, 0) || !isInOrder || !slices.Contains(ranked.Files, h.File) {
			t.Errorf("%q: hit %d, in %s, has the score %v", text, i, h.Path, h.Chance)
		}
		if !p.Keep(h.Path) {
			t.Errorf("%q: %s is out of scope", text, h.Path)
		}
	}
	return ranked
}

func TestEachKindOfEvidenceLeadsToItsSymbol(t *testing.T) {
	p := openShop(t)
	for text, want := range map[string]string{
		"how are prices added up":             "cart.go::Total#function",
		"tests of the discount":               "cart_test.go::TestTotal#function",
		"error: the basket has nothing in it": "cart.go::Total#function",
		"it crashed\n\t/src/b/mail.go:6":      "b/mail.go::retry#function",
		// Twins tie, and then the path decides.
		"SendInvoice": "a/mail.go::SendInvoice#function",
	} {
		ranked := rank(t, p, text)
		if len(ranked.Hits) == 0 || ranked.Hits[0].Facts() == nil {
			t.Errorf("%q: no symbol comes first", text)
		} else if got := ranked.Hits[0].ID(); got != want || ranked.Weak {
			t.Errorf("%q: got %s (weak: %v), want %s", text, got, ranked.Weak, want)
		}
	}
}

func TestNoClueLeadsOutOfScope(t *testing.T) {
	p := openShop(t)
	p.Keep = func(path string) bool { return path == "b/mail.go" }
	ranked := rank(t, p, "Total and SendInvoice fail\nerror: the basket has nothing in it\n\tcart.go:6")
	if len(ranked.Files) != 1 {
		t.Errorf("got %v", view.Paths(ranked.Files))
	}
}

func TestUnknownWordsMakeAnAnswerWeak(t *testing.T) {
	ranked := rank(t, openShop(t), "zebra quokka discount")
	if !ranked.Weak || !slices.Equal(ranked.Unknown, []string{"zebra", "quokka"}) {
		t.Errorf("weak: %v, unknown: %v", ranked.Weak, ranked.Unknown)
	}
}

func TestTheLimitOnWordsIsReported(t *testing.T) {
	text := ""
	for i := range maxTerms + 1 {
		text += fmt.Sprintf("word%d ", i)
	}
	p := openShop(t)
	if len(rank(t, p, text).Limits) == 0 || len(rank(t, p, "discount").Limits) > 0 {
		t.Error("only the long question should have met a limit")
	}
}

func TestAGeneratedCopyRanksBelowItsSource(t *testing.T) {
	code := "\nfunction parseTable(rows) {\n  if (!rows) return []\n  return rows.split('|')\n}\n"
	p := open(t, map[string]string{"a.js": "// Generated from b.js" + code, "b.js": "// Written for the b" + code})
	if got := rank(t, p, "a table with no rows is parsed wrongly").Files[0].Path; got != "b.js" {
		t.Errorf("got %s", got)
	}
}

func TestANamedFunctionVouchesForWhatItUses(t *testing.T) {
	body := "(text):\n    if not text:\n        return None\n    return text.strip(accents)\n\n"
	p := open(t, map[string]string{
		"a.py": "def one" + body, "b.py": "def two" + body,
		"api.py": "def make_slug(value):\n    cleaned = value\n\n\n\n\n    return two(cleaned)\n",
	})
	var order []string
	for _, h := range rank(t, p, "Accents are lost\nI called make_slug() on it.").Hits {
		order = append(order, h.Path)
		if (h.Signals[usedByNamed] > 0) != (h.Path == "b.py") {
			t.Errorf("%s has %v", h.Path, h.Signals[usedByNamed])
		}
	}
	if slices.Index(order, "b.py") > slices.Index(order, "a.py") {
		t.Errorf("got %v", order)
	}
}
