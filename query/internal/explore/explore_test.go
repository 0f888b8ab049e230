package explore

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/query/internal/view"
)

// asker indexes some files, and gives a function that asks about them and checks what holds of every answer.
func asker(t *testing.T, files map[string]string) func(text string, budget int) *Answer {
	t.Setenv("CODETREE_DIR", t.TempDir())
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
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
	store, _ := repo.Store()
	return func(text string, budget int) *Answer {
		t.Helper()
		req := Request{Text: text, Keep: func(string) bool { return true }, Budget: budget, Store: store}
		answer, err := Ask(t.Context(), view.Of(indexed), req)
		if err != nil || len(answer.Passages) == 0 {
			t.Fatalf("%q: no passage, and the error %v", text, err)
		}
		size := 0
		for i, p := range answer.Passages {
			if slices.ContainsFunc(answer.Passages[:i], p.overlaps) {
				t.Errorf("%q: lines of %s are shown twice", text, p.Path)
			}
			for _, run := range p.Runs {
				size += len(p.Text.Masked.Lines(run.First, run.Last))
			}
		}
		if size > answer.Budget || budget > 0 && answer.Budget != budget {
			t.Errorf("%q: %d bytes of source in a budget of %d, with %d asked for", text, size, answer.Budget, budget)
		}
		return answer
	}
}

// longFunction has a line about a refund at every step of some lines.
func longFunction(lines, step int) string {
	text := "package p\n\nfunc settle(total int) int {\n"
	for i := 1; i <= lines; i++ {
		if i%step == 0 {
			text += "\ttotal -= refund\n"
		} else {
			text += fmt.Sprintf("\ttotal += amounts[%d] * rate\n", i)
		}
	}
	return text + "\treturn total\n}\n"
}

func TestALongFunctionIsNotShredded(t *testing.T) {
	for _, step := range []int{7, 90, 450} {
		ask := asker(t, map[string]string{"settle.go": longFunction(900, step)})
		for _, budget := range []int{0, 800, 3000} {
			p := ask("where is a refund settled", budget).Passages[0]
			shown := ""
			for i, run := range p.Runs {
				shown += string(p.Text.Masked.Lines(run.First, run.Last))
				if lengthOf(run) < headLines || i > 0 && lengthOf(run) < leastRunLines {
					t.Errorf("step %d, budget %d: a scrap among %v", step, budget, p.Runs)
				}
			}
			if len(p.Runs) > 3 || !strings.Contains(shown, "refund") || !strings.HasPrefix(shown, "func settle") {
				t.Errorf("step %d, budget %d: got the runs %v", step, budget, p.Runs)
			}
		}
	}
}

func TestTheUsualSizeStretchesToShowTheBestWhole(t *testing.T) {
	ask := asker(t, map[string]string{"settle.go": longFunction(220, 100)})
	if answer := ask("where is a refund settled", 0); !answer.Passages[0].IsWhole() || answer.Budget <= usualBytes {
		t.Errorf("got the runs %v in %d bytes", answer.Passages[0].Runs, answer.Budget)
	}
	if ask("where is a refund settled", usualBytes).Passages[0].IsWhole() {
		t.Error("a size that was asked for was passed")
	}
}

func TestWrappersLeadToTheWork(t *testing.T) {
	ask := asker(t, map[string]string{
		"go.mod": "module p\n",
		"api.go": "package p\n\nfunc ShuffleDeck(d []int) { outer(d) }\n",
		"mid.go": "package p\n\nfunc outer(d []int) { permute(d, 1) }\n",
		"low.go": "package p\n\nfunc permute(d []int, s int) {\n" +
			strings.Repeat("\td[s], d[0] = d[0], d[s]\n", 8) + "}\n",
	})
	answer := ask("how is the deck shuffled", 0)
	if len(answer.Passages) != 2 || answer.Passages[1].ID() != "low.go::permute#function" {
		t.Fatalf("got %d passages", len(answer.Passages))
	}
	if !slices.Contains(answer.Files, "low.go") || len(answer.Chains) != 1 {
		t.Errorf("got the files %v and %d chains", answer.Files, len(answer.Chains))
	}
}

func TestAFunctionInsideAnotherIsShownOnce(t *testing.T) {
	ask := asker(t, map[string]string{"queue.js": "function drainQueue(jobs) {\n  function drainOne(job) {\n" +
		"    if (job) job.drain()\n  }\n  for (const job of jobs) drainOne(job)\n}\n"})
	ask("how is the queue drained", 0)
	ask("drainQueue drainOne", 0)
}

func TestAnIDPicksAmongNamesakes(t *testing.T) {
	const source = "def load(name):\n    return name\n"
	ask := asker(t, map[string]string{"a.py": source, "b.py": source})
	if got := ask("what does b.py::load#function do", 0).Passages[0].Path; got != "b.py" {
		t.Errorf("got %s", got)
	}
}

func TestDataAndSettingsLeadOnlyWhenAskedFor(t *testing.T) {
	ask := asker(t, map[string]string{
		"pool.yaml": "pool:\n  retry_limit: 3\n",
		"pool.go": "package p\n\nconst retryLimit = 3\n\nfunc retry(n int) {\n" +
			strings.Repeat("\tif n > retryLimit {\n\t\treturn\n\t}\n", 3) + "}\n",
	})
	for text, want := range map[string]string{
		"how is the retry limit enforced":  "pool.go::retry#function",
		"what is the retry limit":          "pool.go::retryLimit#const",
		"retry limit in the pool settings": "pool.yaml",
	} {
		first := ask(text, 0).Passages[0]
		got := first.Path
		if first.Facts() != nil {
			got = first.ID()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if notes := ask("retryLimitPool", 0).Notes; !slices.Contains(notes, "in no file: retryLimitPool") {
		t.Errorf("a missing name has the notes %q", notes)
	}
}

func TestACutShowsTheLinesAroundTheMatch(t *testing.T) {
	// The one line about a refund is line 603.
	ask := asker(t, map[string]string{"settle.go": longFunction(900, 600)})
	for _, text := range []string{"the refund is wrong", "it crashed\n\tsettle.go:603"} {
		for _, budget := range []int{0, 1200} {
			p := ask(text, budget).Passages[0]
			surrounds := func(run diffing.Span) bool { return run.First <= 598 && 608 <= run.Last }
			if !slices.ContainsFunc(p.Runs, surrounds) {
				t.Errorf("%q in %d bytes: got the runs %v", text, budget, p.Runs)
			}
		}
	}
}

func TestCodeComesBeforeItsHelpText(t *testing.T) {
	ask := asker(t, map[string]string{
		"a.go": "package p\n\nfunc one() string {\n\treturn `\n" +
			strings.Repeat("The quota of an upload is to be set when it should be.\n", 6) + "`\n}\n",
		"b.go": "package p\n\nfunc two() {\n" + strings.Repeat("\tquota.set(upload, size, rate, unit)\n", 6) + "}\n",
	})
	if got := ask("the upload quota is wrong", 0).Passages[0].Path; got != "b.go" {
		t.Errorf("got %s", got)
	}
}

func TestLongLinesAreCutAtAnyBudget(t *testing.T) {
	files := map[string]string{}
	for _, width := range []int{40, 300, 900} {
		line := "\trefund(\"" + strings.Repeat("x", width) + "\")\n"
		files[fmt.Sprint("w", width, ".go")] = "package p\n\n\n\nfunc settle() {\n\tstart()\n\tstart()\n\tstart()\n" +
			strings.Repeat(line, 30) + "}\n\nvar refunds = []int{\n" +
			strings.Repeat(line[:len(line)-1]+",\n", 30) + "}\n"
	}
	ask := asker(t, files)
	for budget := 600; budget < 9000; budget += 350 {
		ask("the refund is wrong", budget)
		ask("what are the refunds", budget)
	}
}

func TestAnExcerptShowsCodeRatherThanALongDocstring(t *testing.T) {
	text := "def settle(total):\n    \"\"\"Settle an account.\n\n" +
		strings.Repeat("    A refund is taken off the total, and a negative refund is an error.\n", 150) +
		"    \"\"\"\n" + strings.Repeat("    x += y * z\n", 40) + "    if refund < 0:\n        x -= refund\n" +
		strings.Repeat("    x += y * z\n", 40)
	p := asker(t, map[string]string{"settle.py": text})("fix the negative refund", 1500).Passages[0]
	last := p.Runs[len(p.Runs)-1]
	if !strings.Contains(string(p.Text.Masked.Lines(last.First, last.Last)), "if refund < 0") {
		t.Errorf("got the runs %v", p.Runs)
	}
}

func TestAReportListsTheTypeOfItsLikelyMembers(t *testing.T) {
	text := "class Writer:\n"
	for i := range 2 * earlyResults {
		text += fmt.Sprintf("    def print_shape%d(self, shape):\n        if shape:\n            return shape.x\n", i)
	}
	answer := asker(t, map[string]string{"out.py": text})("A shape cannot be printed\nIt is a circle.", 0)
	at := slices.IndexFunc(answer.Symbols, func(d view.Definition) bool { return d.Facts().Name == "Writer" })
	if at < 0 || at >= earlyResults {
		t.Errorf("the type is at %d", at)
	}
}
