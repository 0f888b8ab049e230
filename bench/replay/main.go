// Command replay measures codetree's history features on real repositories: what re-reading changed
// files costs over 50 commits, and whether `changes` agrees with go/parser. It fails if a target is missed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"codetree/bench/internal/corpus"
)

func main() {
	list := flag.String("list", "", "a list of corpora to use in place of the built-in one")
	clones := flag.String("corpora", "", "the folder that holds a clone of each corpus")
	only := flag.String("only", "gin,hono,redis", "the corpora to replay")
	binary := flag.String("codetree", "bin/codetree", "the program to measure")
	commits := flag.Int("commits", 50, "how many commits to replay; 0 for none")
	compared := flag.String("compare", "gin", "the Go corpus on which to check changes; empty for none")
	base := flag.String("base", "v1.9.1", "the earlier revision of that check")
	head := flag.String("head", "v1.10.0", "the later revision of that check")
	flag.Parse()

	all, err := corpus.Load(*list, *clones)
	if err == nil && *commits > 0 {
		err = onEach(all, *only, *binary, func(w workspace) error { return replay(w, *commits) })
	}
	if all != nil && *compared != "" {
		check := func(w workspace) error { return compare(w, *base, *head) }
		err = errors.Join(err, onEach(all, *compared, *binary, check))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

// workspace is a scratch clone with a store and a data folder of its own.
type workspace struct {
	corpus.Corpus
	binary, scratch string
}

func (w workspace) clone() string { return filepath.Join(w.scratch, "clone") }

func (w workspace) git(args ...string) (string, error) { return corpus.Git(w.clone(), args...) }

func (w workspace) codetree(args ...string) *exec.Cmd {
	cmd := exec.Command(w.binary, args...)
	cmd.Dir, cmd.Stderr = w.clone(), os.Stderr
	cmd.Env = append(os.Environ(), "CODETREE_DIR="+filepath.Join(w.scratch, "store"), "XDG_DATA_HOME="+w.scratch)
	return cmd
}

func onEach(all []corpus.Corpus, names, binary string, measure func(workspace) error) error {
	selected, err := corpus.Select(all, names)
	if err != nil {
		return err
	}
	binary, err = filepath.Abs(binary)
	if err != nil {
		return err
	}
	var failures error
	for _, c := range selected {
		scratch, err := os.MkdirTemp("", "replay")
		if err != nil {
			return err
		}
		w := workspace{c, binary, scratch}
		err = c.Clone(w.clone())
		if err == nil {
			err = measure(w)
		}
		err = errors.Join(err, os.RemoveAll(scratch))
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", c.Name, err))
		}
	}
	return failures
}
