package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"time"

	"codetree/bench/internal/stats"
)

const (
	coldNames = 5
	// coldMostFiles is how many files may have a name that is asked about.
	coldMostFiles = 50
)

var coldQuestions = []struct {
	label string
	args  func(symbol) []string
}{
	{"`grep`", func(s symbol) []string { return []string{"grep", s.Name} }},
	{"`symbol`", func(s symbol) []string { return []string{"symbol", s.ID} }},
	{"`callers`", func(s symbol) []string { return []string{"callers", s.ID} }},
	{"`rename --dry-run`", func(s symbol) []string { return []string{"rename", s.ID, "freshName", "--dry-run"} }},
}

// coldAnswer has one question's medians over the names, each asked of an empty store.
type coldAnswer struct {
	ours, ripgrep, slowest time.Duration
	// equal counts the answers that are the warm store's, byte for byte.
	equal, asked int
}

// coldAnswers gives a result for each of coldQuestions. warm has the project indexed.
func (b *bench) coldAnswers(warm *tool, dir string, candidates []symbol) ([]coldAnswer, error) {
	names, err := b.rareNames(dir, candidates)
	if err != nil {
		return nil, err
	}
	answers := make([]coldAnswer, len(coldQuestions))
	for q, question := range coldQuestions {
		var ours, theirs []time.Duration
		for _, s := range names {
			scan, _, err := b.ripgrep.run(dir, "-w", s.Name, ".")
			if err != nil {
				return nil, err
			}
			took, early, err := b.askEmptyStore(dir, question.args(s))
			if err != nil {
				return nil, err
			}
			_, late, err := warm.run(dir, question.args(s)...)
			if err != nil {
				return nil, err
			}
			if bytes.Equal(early, late) {
				answers[q].equal++
			}
			ours, theirs = append(ours, took), append(theirs, scan.wall)
		}
		a := &answers[q]
		a.ours, a.ripgrep, a.slowest, a.asked = stats.Median(ours), stats.Median(theirs), slices.Max(ours), len(names)
	}
	return answers, nil
}

// rareNames picks, at even steps, symbols whose names are in few files.
func (b *bench) rareNames(dir string, candidates []symbol) (names []symbol, err error) {
	for group := range slices.Chunk(candidates, max(1, len(candidates)/coldNames)) {
		for _, s := range group {
			_, files, err := b.ripgrep.run(dir, "-lw", s.Name, ".")
			if err != nil {
				return nil, err
			}
			if bytes.Count(files, []byte("\n")) <= coldMostFiles {
				names = append(names, s)
				break
			}
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no name that is in up to %d files", dir, coldMostFiles)
	}
	return names[:min(len(names), coldNames)], nil
}

func (b *bench) askEmptyStore(dir string, args []string) (time.Duration, []byte, error) {
	store, err := os.MkdirTemp(b.scratch, "cold")
	if err != nil {
		return 0, nil, err
	}
	defer os.RemoveAll(store)
	c, answer, err := b.ours.with("CODETREE_DIR="+store).run(dir, args...)
	return c.wall, answer, err
}

func coldAnswersTable(redis, linux cProject) string {
	t := newTable("Empty store", "Corpus", "Median", "Slowest", "Equal to the warm answer", "Against", "Ratio",
		"Target", "Result")
	for q, question := range coldQuestions {
		cells := func(label, corpus string, a coldAnswer, against string) []string {
			equal := fmt.Sprintf("%d of %d", a.equal, a.asked)
			return []string{label, corpus, show(a.ours), show(a.slowest), equal, against}
		}
		r, l := redis.cold[q], linux.cold[q]
		t.judgedRow(atMost(ratio(r.ours, redis.wall), 0.125),
			cells(question.label, "redis", r, "the whole index, "+show(redis.wall))...)
		t.judgedRow(atMost(ratio(l.ours, l.ripgrep), 4), cells("", "Linux", l, "`rg -w`, "+show(l.ripgrep))...)
	}
	return t.String()
}
