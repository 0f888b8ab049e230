// Command words checks that codetree accounts for every line that rg -w finds for a name: the line must be listed
// as a usage, be covered by the reply's remark, or be shown to be something else. It fails if any line is left.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"codetree/bench/internal/corpus"
)

type settings struct {
	names int
	seed  uint64
	// show is the verdict whose lines are printed, beside those that are left.
	show string
	// withhold drops a part of each reply, to show that the check can fail.
	withhold string
}

func main() {
	var s settings
	list := flag.String("list", "", "a list of corpora to use in place of the built-in one")
	clones := flag.String("corpora", "", "the folder that holds a clone of each corpus")
	only := flag.String("only", "gin,ripgrep,hono,fastapi,redis", "the corpora to ask about")
	flag.IntVar(&s.names, "names", 200, "how many names of each corpus to ask about")
	flag.Uint64Var(&s.seed, "seed", 1, "picks the names")
	flag.StringVar(&s.show, "show", "", "also print the lines with this verdict")
	flag.StringVar(&s.withhold, "withhold", "", "drop the `usages` or the mentions from each reply")
	flag.Parse()

	if err := run(s, *list, *clones, *only); err != nil {
		fmt.Fprintln(os.Stderr, "words:", err)
		os.Exit(1)
	}
}

func run(s settings, list, clones, only string) error {
	all, err := corpus.Load(list, clones)
	if err != nil {
		return err
	}
	selected, err := corpus.Select(all, only)
	if err != nil {
		return err
	}
	table := "| Repository | Lines | " + strings.Join(verdicts, " | ") + " |\n" +
		strings.Repeat("|---", len(verdicts)+2) + "|\n"
	leftOver := 0
	for _, c := range selected {
		counts, err := check(s, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		cells, total := "", 0
		for _, verdict := range verdicts {
			cells += fmt.Sprintf(" %d |", counts[verdict])
			total += counts[verdict]
		}
		table += fmt.Sprintf("| %s | %d |%s\n", c.Name, total, cells)
		leftOver += counts[left]
	}
	fmt.Print(table)
	if leftOver > 0 {
		return fmt.Errorf("%d lines are not accounted for", leftOver)
	}
	return nil
}

// check counts the lines of each verdict in one corpus.
func check(s settings, c corpus.Corpus) (counts map[string]int, err error) {
	scratch, err := os.MkdirTemp("", "codetree-words-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	root := filepath.Join(scratch, c.Name)
	if err := c.Clone(root); err != nil {
		return nil, err
	}
	j, err := newJudge(context.Background(), root, s.withhold)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, j.engine.Close()) }()

	counts = map[string]int{}
	for _, target := range j.sample(s.names, s.seed) {
		lines, err := j.judge(target)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", target.ID, err)
		}
		for _, l := range lines {
			counts[l.verdict]++
			if l.verdict == left || l.verdict == s.show {
				fmt.Printf("%s: %s: %s:%d: %.120s\n", l.verdict, target.ID, l.path, l.number, strings.TrimSpace(l.text))
			}
		}
	}
	return counts, nil
}
