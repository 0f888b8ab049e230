// Command accuracy compares codetree's callers and field usages with those that each language's compiler finds.
// docs/accuracy.md has the method.
//
//	go run ./bench/accuracy -corpora DIR -truth DIR -compile        # runs the compilers, once
//	go run ./bench/accuracy -corpora DIR -truth DIR                 # scores codetree
//	go run ./bench/accuracy -corpora DIR -truth DIR -only gin -list calls
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"codetree/bench/accuracy/oracle"
	"codetree/bench/accuracy/truth"
)

var (
	corporaDir = flag.String("corpora", "", "the folder that holds a clone of each repository in repositories.tsv")
	truthDir   = flag.String("truth", "", "the folder of truth files")
	only       = flag.String("only", "", "comma-separated repositories or languages")
	heldOut    = flag.Bool("held-out", false, "include the repositories that no rule may be tuned on")
	compile    = flag.Bool("compile", false, "run the compilers and write the truth files, and score nothing")
	list       = flag.String("list", "", "list the differences in calls, fields or definitions")
	examples   = flag.Int("examples", 3, "how many sites -list shows of each group, or 0 for all")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

func run() error {
	if *corporaDir == "" || *truthDir == "" || flag.NArg() > 0 {
		return errors.New("pass -corpora DIR and -truth DIR, and choose repositories with -only")
	}
	kinds := map[string]string{"calls": truth.Function, "fields": truth.Field, "definitions": truth.Other}
	listedKind, ok := kinds[*list]
	if !ok && *list != "" {
		return errors.New("-list takes calls, fields or definitions")
	}
	dir, err := filepath.Abs(*corporaDir)
	if err != nil {
		return err
	}
	// Writing a truth tells nothing about codetree, so it needs no -held-out.
	repositories, err := selectRepositories(dir, *only, *heldOut || *compile)
	if err != nil {
		return err
	}
	if *compile {
		return writeTruths(repositories)
	}
	var results []*result
	for _, r := range repositories {
		scored, err := measure(r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.Name, err)
		}
		if listedKind != "" {
			listDifferences(os.Stdout, scored, listedKind, *examples)
		}
		results = append(results, scored)
	}
	return printTables(os.Stdout, results)
}

func truthPath(r repository) string {
	return filepath.Join(*truthDir, r.Name+".tsv")
}

func writeTruths(repositories []repository) error {
	if err := os.MkdirAll(*truthDir, 0o750); err != nil {
		return err
	}
	for _, r := range repositories {
		if err := writeTruth(r); err != nil {
			return fmt.Errorf("%s: %w", r.Name, err)
		}
	}
	return nil
}

func writeTruth(r repository) error {
	if err := r.checkClone(r.Commit); err != nil {
		return err
	}
	text, err := oracle.Run(r.Language, r.Dir, r.parserFlags)
	if err != nil {
		return err
	}
	t, err := truth.Parse(text)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d files compiled, %d not; %d names unbound\n",
		r.Name, len(t.Files), len(t.Uncompiled), len(t.Unknown))
	return os.WriteFile(truthPath(r), []byte(text), 0o600)
}

func measure(r repository) (*result, error) {
	text, err := os.ReadFile(truthPath(r))
	if err != nil {
		return nil, fmt.Errorf("%w: write it with -compile", err)
	}
	t, err := truth.Parse(string(text))
	if err != nil {
		return nil, err
	}
	if t.Commit != r.Commit {
		return nil, fmt.Errorf("%s is of another commit: write it again with -compile", truthPath(r))
	}
	if err := r.checkClone(t.Commit); err != nil {
		return nil, err
	}
	found, err := ask(r.Dir, t)
	if err != nil {
		return nil, err
	}
	return &result{repository: r, truth: t, answers: found, judgements: judge(t, found)}, nil
}
