// Command diffs checks on real commits that codetree's diff leaves out no change that git's has, and that its lines
// stand where it says. It also compares their bytes.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
)

func main() {
	clones := flag.String("corpora", "", "the folder that holds a clone of each corpus")
	only := flag.String("only", "gin,ripgrep,hono,fastapi,redis,leveldb", "the corpora to check")
	programs := flag.String("bin", "bin", "the folder that holds codetree")
	commits := flag.Int("commits", 30, "how many of each corpus's last 300 commits to check")
	flag.Parse()

	if err := run(*clones, *only, *programs, *commits); err != nil {
		fmt.Fprintln(os.Stderr, "diffs:", err)
		os.Exit(1)
	}
}

func run(clones, only, programs string, commits int) error {
	program, err := filepath.Abs(filepath.Join(programs, "codetree"))
	if err != nil {
		return err
	}
	all, err := corpus.Load("", clones)
	if err != nil {
		return err
	}
	selected, err := corpus.Select(all, only)
	if err != nil {
		return err
	}
	c := &check{program: program}
	for _, source := range selected {
		if err := c.corpus(source, commits); err != nil {
			return fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	fmt.Printf("%d commits, %d faults; median bytes over git show's: %.2f\n",
		len(c.ratios), c.faults, stats.Median(c.ratios))
	if c.faults > 0 {
		return fmt.Errorf("%d faults", c.faults)
	}
	return nil
}

func (c *check) corpus(source corpus.Corpus, commits int) error {
	scratch, err := os.MkdirTemp("", "codetree-diffs-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	c.clone = filepath.Join(scratch, source.Name)
	if err := source.Clone(c.clone); err != nil {
		return err
	}
	list, err := corpus.Git(c.clone, "rev-list", "--no-merges", "--max-count=300", "HEAD")
	if err != nil {
		return err
	}
	for _, commit := range stats.Spread(strings.Fields(list), commits) {
		if err := c.commit(commit); err != nil {
			return fmt.Errorf("%s: %w", commit, err)
		}
	}
	return nil
}
