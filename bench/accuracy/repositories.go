package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"codetree/bench/internal/corpus"
)

var (
	//go:embed repositories.tsv
	repositoryList string
	// parserFlagList has the include folders and macros without which a C or C++ file cannot be parsed.
	//go:embed parser_flags.tsv
	parserFlagList string
)

// repository is a clone that is measured.
type repository struct {
	corpus.Corpus
	// heldOut is set for one that no rule may be tuned on.
	heldOut     bool
	parserFlags []string
}

func rowsOf(list string) (rows [][]string) {
	for line := range strings.Lines(list) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

// selectRepositories gives those whose name or language is in the comma-separated list, or all of them for "".
func selectRepositories(dir, only string, withHeldOut bool) ([]repository, error) {
	flags := map[string][]string{}
	for _, row := range rowsOf(parserFlagList) {
		flags[row[0]] = strings.Fields(row[1])
	}
	var all, selected []repository
	for _, row := range rowsOf(repositoryList) {
		c := corpus.Corpus{Name: row[0], Language: row[1], Repository: row[2], Commit: row[3]}
		c.Dir = filepath.Join(dir, c.Name)
		all = append(all, repository{c, row[4] == "held-out", flags[c.Name]})
	}
	for word := range strings.SplitSeq(only, ",") {
		matching := slices.DeleteFunc(slices.Clone(all), func(r repository) bool {
			return word != "" && word != r.Name && word != r.Language
		})
		if len(matching) == 0 {
			return nil, fmt.Errorf("repositories.tsv has no repository or language named %q", word)
		}
		matching = slices.DeleteFunc(matching, func(r repository) bool { return r.heldOut && !withHeldOut })
		if len(matching) == 0 {
			return nil, fmt.Errorf("%s is held out: pass -held-out when the rules are finished", word)
		}
		selected = append(selected, matching...)
	}
	return selected, nil
}

// checkClone fails unless the clone's files are those of a commit.
func (r repository) checkClone(commit string) error {
	head, err := corpus.Git(r.Dir, "rev-parse", "HEAD")
	if err != nil {
		return fmt.Errorf("%w: clone https://github.com/%s into %s", err, r.Repository, r.Dir)
	}
	if head != commit {
		return fmt.Errorf("%s is at %s: check out %s", r.Dir, head, commit)
	}
	changed, err := corpus.Git(r.Dir, "--no-optional-locks", "diff", "--name-only", "--diff-filter=AM", "HEAD")
	if err != nil {
		return err
	}
	if changed != "" {
		return fmt.Errorf("%s has changed files: %s", r.Dir, changed)
	}
	return nil
}
