package main

import (
	"io"
	"slices"
	"strings"
	"testing"

	"codetree/bench/internal/corpus"
)

func TestEveryQuestionIsAboutAListedCorpus(t *testing.T) {
	questions, err := loadQuestions()
	if err != nil {
		t.Fatal(err)
	}
	corpora, err := corpus.Load("", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range questions {
		if _, err := corpus.Select(corpora, q.corpus); err != nil {
			t.Errorf("%s: %v", q.name, err)
		}
	}
}

func TestFactsIgnoreLayoutButNotContent(t *testing.T) {
	needed := facts{texts: []string{"\tname  string"}, sites: []site{{"a.go", "12"}}}
	for answer, want := range map[string][]string{
		"src/a.go:12:name string":        nil,
		"src/\n a.go\n  12 name\tstring": nil,
		"a.go:112:name string":           {"a.go:12"},
		"12 data.go 12 a.go name int":    {"name  string", "a.go:12"},
	} {
		if got := needed.missingFrom(answer); !slices.Equal(got, want) {
			t.Errorf("%q lacks %q, want %q", answer, got, want)
		}
	}
}

func TestOnlyShortWholeAnswersMeetTheTargets(t *testing.T) {
	shell := answer{text: strings.Repeat("x", 10), calls: 1}
	for name, c := range map[string]struct {
		ours answer
		met  bool
	}{
		"short":      {answer{text: "1234567"}, true},
		"long":       {answer{text: "12345678"}, false},
		"refused":    {answer{text: "no", refused: true}, false},
		"incomplete": {answer{text: "1", missing: []string{"2"}}, false},
	} {
		outcomes := []outcome{{question: &question{kind: "kind"}, codetree: c.ours, shell: shell}}
		if got := report(io.Discard, outcomes, false); got != c.met {
			t.Errorf("%s: met is %t", name, got)
		}
	}
}
