// Command same asks two builds of codetree the same questions about real repositories, and fails if
// any reply differs by a byte. It is the proof that a refactoring changed no behaviour.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"codetree/bench/internal/corpus"
)

type settings struct {
	oldPrograms, newPrograms string
	symbols, shown           int
}

func main() {
	var s settings
	list := flag.String("list", "", "a list of corpora to use in place of the built-in one")
	clones := flag.String("corpora", "", "the folder that holds a clone of each corpus")
	only := flag.String("only", "gin,ripgrep,hono,fastapi,redis", "the corpora to ask about")
	flag.StringVar(&s.oldPrograms, "old", "", "the folder that holds the earlier codetree")
	flag.StringVar(&s.newPrograms, "new", "bin", "the folder that holds the later codetree")
	flag.IntVar(&s.symbols, "symbols", 100, "how many symbols of each corpus to ask about")
	flag.IntVar(&s.shown, "show", 3, "how many differences of each corpus to print")
	flag.Parse()

	if err := run(s, *list, *clones, *only); err != nil {
		fmt.Fprintln(os.Stderr, "same:", err)
		os.Exit(1)
	}
}

func run(s settings, list, clones, only string) error {
	if s.oldPrograms == "" {
		return errors.New("give -old, the folder that holds the earlier codetree")
	}
	all, err := corpus.Load(list, clones)
	if err != nil {
		return err
	}
	selected, err := corpus.Select(all, only)
	if err != nil {
		return err
	}
	differing := 0
	for _, c := range selected {
		count, err := compare(s, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		differing += count
	}
	if differing > 0 {
		return fmt.Errorf("%d replies differ", differing)
	}
	return nil
}

// compare prints how the builds differ on one corpus, and counts the replies that do.
func compare(s settings, c corpus.Corpus) (differing int, err error) {
	scratch, err := os.MkdirTemp("", "codetree-same-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	clone := filepath.Join(scratch, c.Name)
	if err := c.Clone(clone); err != nil {
		return 0, err
	}

	earlier, err := newBuild(s.oldPrograms, clone, filepath.Join(scratch, "old"))
	if err != nil {
		return 0, err
	}
	later, err := newBuild(s.newPrograms, clone, filepath.Join(scratch, "new"))
	if err != nil {
		return 0, err
	}
	symbols, err := earlier.symbols()
	if err != nil {
		return 0, err
	}
	asked := questions(symbols, s.symbols)
	before, err := earlier.answer(asked)
	if err != nil {
		return 0, err
	}
	after, err := later.answer(asked)
	if err != nil {
		return 0, err
	}

	for i, q := range asked {
		if before[i] == after[i] {
			continue
		}
		differing++
		if differing <= s.shown {
			fmt.Printf("%s\n%.2000s\n", q, udiff.Unified("old", "new", before[i], after[i]))
		}
	}
	fmt.Printf("%s: %d of %d replies differ; CPU new / old: index %.2f, server %.2f\n", c.Name, differing, len(asked),
		later.indexCPU.Seconds()/earlier.indexCPU.Seconds(), later.serverCPU.Seconds()/earlier.serverCPU.Seconds())
	return differing, nil
}
