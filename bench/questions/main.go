// Command questions puts everyday questions to codetree, in one MCP call each, and to the tightest rg, sed or
// git commands that answer them. It checks that both answers hold the needed facts, and compares their bytes.
// The questions, commands and facts in kinds/ are model-written.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codetree/bench/internal/corpus"
)

type settings struct {
	clones, programs, only string
	show, each             bool
}

func main() {
	var s settings
	flag.StringVar(&s.clones, "corpora", "", "the folder that holds a clone of each corpus")
	flag.StringVar(&s.programs, "bin", "bin", "the folder that holds codetree")
	flag.StringVar(&s.only, "only", "", "ask only these kinds, corpora or questions, such as fields,gin,review/2")
	flag.BoolVar(&s.show, "show", false, "print both answers of each question")
	flag.BoolVar(&s.each, "each", false, "print a row for each question")
	flag.Parse()

	if err := run(s); err != nil {
		fmt.Fprintln(os.Stderr, "questions:", err)
		os.Exit(1)
	}
}

func run(s settings) error {
	program, err := filepath.Abs(filepath.Join(s.programs, "codetree"))
	if err != nil {
		return err
	}
	corpora, err := corpus.Load("", s.clones)
	if err != nil {
		return err
	}
	byCorpus, err := chosenQuestions(s.only)
	if err != nil {
		return err
	}
	var outcomes []outcome
	for _, c := range corpora {
		if len(byCorpus[c.Name]) == 0 {
			continue
		}
		answered, err := askAll(program, c, byCorpus[c.Name])
		if err != nil {
			return err
		}
		outcomes = append(outcomes, answered...)
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return strings.Compare(a.name, b.name) })
	if s.show {
		for _, o := range outcomes {
			printAnswers(os.Stdout, o)
		}
	}
	if !report(os.Stdout, outcomes, s.each) {
		return errors.New("a target was missed")
	}
	return nil
}

// chosenQuestions groups by corpus the questions that a comma-separated list names, or all of them for "".
func chosenQuestions(only string) (map[string][]*question, error) {
	questions, err := loadQuestions()
	if err != nil {
		return nil, err
	}
	names := strings.Split(only, ",")
	byCorpus := map[string][]*question{}
	for _, q := range questions {
		named := slices.Contains(names, q.name) || slices.Contains(names, q.kind) || slices.Contains(names, q.corpus)
		if only == "" || named {
			byCorpus[q.corpus] = append(byCorpus[q.corpus], q)
		}
	}
	if len(byCorpus) == 0 {
		return nil, fmt.Errorf("no kind, corpus or question is named %q", only)
	}
	return byCorpus, nil
}
