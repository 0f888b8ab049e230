package main

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"codetree/bench/accuracy/truth"
	"codetree/bench/internal/corpus"
	"codetree/query"
)

// parse takes rows with spaces for tabs.
func parse(t *testing.T, rows string) *truth.Truth {
	t.Helper()
	var text strings.Builder
	for row := range strings.Lines(strings.TrimSpace(rows)) {
		text.WriteString(strings.Join(strings.Fields(row), "\t") + "\n")
	}
	parsed, err := truth.Parse(text.String())
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func at(line int, certainty string) listedSite {
	return listedSite{Path: "a.c", Line: line, Certainty: certainty}
}

func TestCallsAreCounted(t *testing.T) {
	known := parse(t, `
		file a.c
		function run a.c 1 5 run
		function base a.c 2 5 run
		function lost a.c 3 5 lost
		function idle a.c 4 5 idle
		override run base
		override base library
		stored run
		call run a.c 10 3
		call run a.c 10 9
		call run a.c 11 3
		call run a.c 12 3
		call lost a.c 13 3
		call base a.c 14 3
		call library a.c 15 3
		call library a.c 16 3
		optional run a.c 17 3
		unknown run a.c 18 3
		unknown other a.c 19 3
		skip a.c 20 21
		indirect a.c 22 3
		indirect a.c 23 3`)
	d := known.Definitions
	found := answers{
		d["run"]: {
			{Path: "a.c", Line: 10, Column: 9, Certainty: query.Resolved},
			at(10, query.Possible), // The line counts once, as resolved.
			at(11, query.Possible), // Line 12 is missed, and line 13 has no symbol.
			at(14, query.Possible),
			at(15, query.Possible), // It overrides the library's method by way of base.
			at(16, query.Resolved), // Wrong: an override is never certain.
			at(17, query.Resolved),
			at(18, query.Resolved),
			at(19, query.Possible), // False: what is unbound there has another name.
			at(21, query.Resolved),
			at(22, query.Possible),
			at(23, query.Resolved), // Wrong: nor is a call through a value.
			{Path: "b.c", Line: 1, Certainty: query.Resolved},
		},
		d["base"]: {at(14, query.Resolved)},
		// A function that nothing calls can have wrong callers too. It is stored nowhere, so line 22 is false.
		d["idle"]: {at(30, query.Resolved), at(22, query.Possible)},
	}
	want := tally{
		trueSites: 5, resolvedTrue: 2, possibleTrue: 1, resolvedFalse: 3, possibleFalse: 2, rightColumn: 1,
		apart: map[verdict]int{
			isOverride: 2, isThroughValue: 1, isOptional: 1, isUnbound: 1, isSkipped: 1, isUncompiled: 1,
		},
	}
	got := tallyOf(judge(known, found), truth.Function)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	figures := []any{5, "40.00", "40.00", "60.00", "0.400", 3, 1, 2, 2, "-", "50.00"}
	if !reflect.DeepEqual(got.figures(truth.Function), figures) {
		t.Errorf("got  %v\nwant %v", got.figures(truth.Function), figures)
	}
}

func TestFieldsAreCounted(t *testing.T) {
	known := parse(t, `
		file a.c
		field size a.c 1 5 size
		read size a.c 10 3
		write size a.c 11 3
		read size a.c 12 9
		write size a.c 12 3
		use size a.c 13 3
		use size a.c 14 3
		read size a.c 15 3
		read size a.c 16 3
		write size a.c 17 3`)
	accesses := map[int]string{1: "write", 10: "read", 11: "write", 12: "read", 13: "read", 14: "write", 15: "write"}
	sites := []listedSite{at(16, query.Resolved), at(20, query.Resolved)}
	for line, access := range accesses {
		sites = append(sites, listedSite{Path: "a.c", Line: line, Certainty: query.Resolved, Access: access})
	}
	// Lines 12 and 15 have the wrong access, and line 16 has none.
	want := tally{
		trueSites: 8, resolvedTrue: 7, resolvedFalse: 1, rightAccess: 4, apart: map[verdict]int{isOptional: 1},
	}
	got := tallyOf(judge(known, answers{known.Definitions["size"]: sites}), truth.Field)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestSymbolsAreMatched(t *testing.T) {
	known := parse(t, `
		function class a.c 1 7 Box
		function constructor a.c 2 3 Box
		function withoutSymbol a.c 5 3 Box
		field size a.c 11 3 size
		function body b.c 3 5 open
		part body a.c 20 5 open`)
	symbols := []query.Symbol{
		{ID: "Box", Path: "a.c", Name: "Box", Kind: "class", LineStart: 1, LineEnd: 9},
		{ID: "Box.Box", Path: "a.c", Name: "Box", Kind: "method", LineStart: 2, LineEnd: 4},
		{ID: "size", Path: "a.c", Name: "size", Kind: "struct", LineStart: 10, LineEnd: 12},
		{ID: "open", Path: "a.c", Name: "open", Kind: "function", LineStart: 20, LineEnd: 20},
	}
	got := map[string]string{}
	for d, id := range matchSymbols(known, symbols) {
		got[d.Key] = id
	}
	want := map[string]string{"class": "Box", "constructor": "Box.Box", "body": "open"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestListShowsSourceAndTrueTarget(t *testing.T) {
	dir := t.TempDir()
	source := "void put(int);\nvoid put(char);\n  put('a');\n"
	if err := os.WriteFile(filepath.Join(dir, "a.c"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	known := parse(t, `
		file a.c
		function int a.c 1 6 put
		function char a.c 2 6 put
		call char a.c 3 3`)
	found := answers{known.Definitions["int"]: {at(3, query.Resolved)}, known.Definitions["char"]: nil}
	r := repository{Corpus: corpus.Corpus{Name: "demo", Dir: dir}}
	var out bytes.Buffer
	listDifferences(&out, &result{r, known, found, judge(known, found)}, truth.Function, 0)
	want := `== demo: 1 WRONG: resolved, but the compiler says otherwise
1 × put
    a.c:3: put('a');
        listed  a.c:1: void put(int);
        true    a.c:2: void put(char);
== demo: 1 MISSED: true, but not listed
1 × put
    a.c:3: put('a');
        true    a.c:2: void put(char);

`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestHeldOutRepositoriesNeedTheFlag(t *testing.T) {
	tuning, err := selectRepositories("", "", false)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range tuning {
		if r.heldOut {
			t.Errorf("%s is held out, and was selected without the flag", r.Name)
		}
		all, err := selectRepositories("", r.Language, true)
		if err != nil || !slices.ContainsFunc(all, func(other repository) bool { return other.heldOut }) {
			t.Errorf("no %s repository is held out: %v", r.Language, err)
		}
	}
	if _, err := selectRepositories("", "gin,bbolt", false); err == nil {
		t.Error("a held-out repository was selected by its name alone")
	}
}

func TestMalformedRowsAreRefused(t *testing.T) {
	for _, row := range []string{"calls\tk\ta.c\t1\t1", "call\tk\ta.c\t1", "call\tk\ta.c\tone\t1", "\n"} {
		if _, err := truth.Parse(row); err == nil {
			t.Errorf("%q was accepted", row)
		}
	}
}

func TestPercentRoundsDown(t *testing.T) {
	if got := percent(99_999, 100_000); got != "99.99" {
		t.Errorf("got %s", got)
	}
}
