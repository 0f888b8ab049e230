//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"
	"pgregory.net/rapid"

	"codetree/query"
)

// addBulk gives a project enough to parse for questions to be answered early. None of it has a name that is asked for.
func (p project) addBulk() {
	for n := range 12 {
		padding := strings.Repeat("// Nothing to see on this line, nor on the next.\n", 2000)
		p.write(fmt.Sprintf("bulk/b%d.go", n), fmt.Sprintf("package bulk\n\n%sconst Bulk%d = 0\n", padding, n))
	}
}

// answersByName asks each question that need not wait for the index.
func answersByName(t *testing.T, e *query.Engine, name string) string {
	var all strings.Builder
	note := func(result any, err error) {
		encoded, _ := json.Marshal(result)
		fmt.Fprintf(&all, "%s %v\n", encoded, err)
	}
	ctx := t.Context()
	note(e.Grep(ctx, query.GrepRequest{Pattern: name + `\b`}))
	note(e.ReadSymbol(ctx, query.SymbolRequest{Symbol: name}))
	for _, relation := range []string{"callers", "usages", "callees"} {
		note(e.References(ctx, query.ReferencesRequest{Symbol: name, Relation: relation}))
	}
	note(e.Rename(ctx, query.RenameRequest{Symbol: name, To: "freshName", DryRun: true}))
	return all.String()
}

func TestEarlyAnswersEqualWarmOnes(t *testing.T) {
	isolate(t)
	checkSeeded(t, 8, func(rt *rapid.T) {
		p := newProject(rt, t.TempDir())
		p.addBulk()
		name := someName.Draw(rt, "name")
		// The name is defined, so that no answer has to suggest others.
		p.write("base.go", fmt.Sprintf("package p\n\nfunc %s() {}\n", name))
		p.write("table.c", "#include \"rows.def\"\n")
		p.write("rows.def", fmt.Sprintf("int row(void) { return %s(); }\n", name))
		for _, path := range rapid.SliceOfN(somePath, 1, 8).Draw(rt, "paths") {
			p.write(path, drawSource(rt, path))
		}
		// While this lock is held, an answer that waited for the index would never come.
		release := holdIndexing(t, p)
		e, err := query.Open(p.dir, query.Options{Watch: rapid.Bool().Draw(rt, "watch")})
		must(rt, err)
		defer e.Close()
		answersByName(t, e, name)
		p.write("later.go", fmt.Sprintf("package p\n\nfunc later() { %s() }\n", name))
		early := answersByName(t, e, name)
		if parsed := e.Progress().Parsed; parsed > 12 {
			rt.Fatalf("%d files were parsed, so the bulk was too", parsed)
		}
		release()
		_, err = e.Index(t.Context(), query.IndexRequest{})
		must(rt, err)
		if warm := answersByName(t, e, name); early != warm || !strings.Contains(early, "later.go") {
			rt.Fatalf("before the index:\n%s\nafter it:\n%s", early, warm)
		}
	})
}

func TestEarlyCallersHaveTheirRoutesAndScripts(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	p.addBulk()
	p.write("app.js", "const express = require('express');\nconst app = express();\n"+
		"function listOrders() {}\napp.get('/orders', listOrders);\n")
	p.write("tools.py", "def sweep():\n    pass\n")
	p.write("nightly", "#!/usr/bin/env python3\nfrom tools import sweep\nsweep()\n")
	release := holdIndexing(t, p)
	e, err := query.Open(p.dir, query.Options{})
	must(t, err)
	defer e.Close()
	defer release()
	for name, want := range map[string]string{"listOrders": `"/orders"`, "sweep": `"nightly"`} {
		found, err := e.References(t.Context(), query.ReferencesRequest{Symbol: name, Relation: "callers"})
		must(t, err)
		if encoded, _ := json.Marshal(found); !strings.Contains(string(encoded), want) {
			t.Errorf("%s lacks %s", encoded, want)
		}
	}
}

func TestAFolderWithoutGitAnswersEarlyUnlessItHasClones(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	must(t, os.RemoveAll(filepath.Join(p.dir, ".git")))
	p.addBulk()
	p.write("a.go", "package p\n\nfunc Price() {}\n\nfunc Bill() { Price() }\n")
	t.Setenv("CODETREE_DIR", t.TempDir())
	release := holdIndexing(t, p)
	e, err := query.Open(p.dir, query.Options{})
	must(t, err)
	defer e.Close()
	if early := answersByName(t, e, "Price"); !strings.Contains(early, "Bill") {
		t.Errorf("got %s", early)
	}
	must(t, os.Mkdir(filepath.Join(p.dir, "shop"), 0o700))
	newProject(t, filepath.Join(p.dir, "shop")).write("b.py", "def refund(): Price\n")
	release()
	if found := answersByName(t, e, "Price"); !strings.Contains(found, "shop/b.py") {
		t.Errorf("the clone is missing from %s", found)
	}
}

func TestAnEarlyEditIsAppliedOnceAndTheCommandLeavesIndexingBehind(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	p.addBulk()
	p.write("a.go", "package p\n\nfunc Price() {}\n\nfunc Bill() { Price() }\n")
	release := holdIndexing(t, p)
	p.codetree("rename", "Price", "Cost")
	if want := "package p\n\nfunc Cost() {}\n\nfunc Bill() { Cost() }\n"; p.read("a.go") != want {
		t.Errorf("the rename gave %q", p.read("a.go"))
	}

	behind := flock.New(filepath.Join(p.store(), "behind.lock"))
	isIndexingBehind := func() bool {
		free, err := behind.TryLock()
		must(t, err)
		must(t, behind.Unlock())
		return !free
	}
	eventually(t, "indexing to start", isIndexingBehind)
	release()
	eventually(t, "indexing to end", func() bool { return !isIndexingBehind() })
	if parsed := parsedByIndexing(t, p.dir); parsed != 0 {
		t.Errorf("%d files were left to parse", parsed)
	}
}

func TestAQuestionThatNeedsTheWholeIndexGetsIt(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	p.addBulk()
	p.write("a.go", "package p\n\nfunc Price() {}\n")
	if _, complaint, _ := p.try("symbol", "Pricee"); !strings.Contains(complaint, "nearest: a.go::Price") {
		t.Errorf("got %q", complaint)
	}
}
