package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
)

const (
	editRounds     = 21
	historyCommits = 200
)

// goTree gives an indexed scratch repository of Go's source, made on first use.
func (b *bench) goTree() (string, error) {
	dir := filepath.Join(b.scratch, "go")
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	source := b.goSource
	if source == "" {
		root, err := exec.Command("go", "env", "GOROOT").Output()
		if err != nil {
			return "", fmt.Errorf("finding Go's source (give -go-source): %w", err)
		}
		source = filepath.Join(strings.TrimSpace(string(root)), "src")
	}
	log.Print("committing and indexing a copy of Go's source")
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		return "", err
	}
	steps := [][]string{
		{"init", "--quiet"},
		{"add", "--all", "--force"},
		{"commit", "--quiet", "--message", "Go's source"},
	}
	for _, args := range steps {
		if _, err := corpus.Git(dir, append([]string{"-c", "core.compression=1"}, args...)...); err != nil {
			return "", err
		}
	}
	_, err := b.ours.codetreeIndex(dir)
	return dir, err
}

// edit checks that the time to answer after a change follows the change, not the repository.
func (b *bench) edit() (section, error) {
	small, err := b.cloneNamed("gin")
	if err != nil {
		return section{}, err
	}
	large, err := b.goTree()
	if err != nil {
		return section{}, err
	}
	// The same file in both, so that the change is the same.
	content, err := os.ReadFile(filepath.Join(small, "recovery.go"))
	if err != nil {
		return section{}, err
	}
	onSmall, err := b.timeEdits(small, "render/edited.go", content)
	if err != nil {
		return section{}, err
	}
	onLarge, err := b.timeEdits(large, "net/http/edited.go", content)
	if err != nil {
		return section{}, err
	}
	t := newTable("Median time to a correct search", "gin", "Go's source", "Go's source / gin", "Target", "Result")
	for i, label := range []string{"After an edit", "After an edit and its commit"} {
		t.judgedRow(atMost(ratio(onLarge[i], onSmall[i]), 2), label, show(onSmall[i]), show(onLarge[i]))
	}
	return section{markdown: t.String()}, nil
}

// timeEdits adds a function to a file and at once searches for it: first without committing, then with.
func (b *bench) timeEdits(dir, file string, content []byte) (medians [2]time.Duration, err error) {
	if _, err := b.ours.codetreeIndex(dir); err != nil {
		return medians, err
	}
	s := b.ours.serve(dir, codetreeProtocol)
	s.ask(codetreeProtocol.search("main"))
	for i, commit := range []bool{false, true} {
		var timings []time.Duration
		for round := 0; round < editRounds && s.err == nil; round++ {
			name := fmt.Sprintf("marker%dx%d", i, round)
			s.err = os.WriteFile(filepath.Join(dir, file), fmt.Appendf(content, "\nfunc %s() {}\n", name), 0o644)
			if commit && s.err == nil {
				s.err = commitFile(dir, file)
			}
			timings = append(timings, s.expect(codetreeProtocol.search(name), file+"::"+name).Elapsed)
		}
		medians[i] = stats.Median(timings)
	}
	return medians, s.stop()
}

func commitFile(dir, file string) error {
	if _, err := corpus.Git(dir, "add", "--", file); err != nil {
		return err
	}
	_, err := corpus.Git(dir, "commit", "--quiet", "--message", "Edit "+file)
	return err
}

// history indexes consecutive commits, oldest first, and then collects the garbage.
func (b *bench) history() (section, error) {
	dir, err := b.cloneNamed("hono")
	if err != nil {
		return section{}, err
	}
	one, err := b.ours.codetreeIndex(dir)
	if err != nil {
		return section{}, err
	}
	if err := os.RemoveAll(one.Store); err != nil {
		return section{}, err
	}
	commits, err := corpus.Git(dir,
		"rev-list", "--first-parent", "--reverse", "--max-count="+strconv.Itoa(historyCommits), "HEAD")
	if err != nil {
		return section{}, err
	}
	var all indexed
	for commit := range strings.FieldsSeq(commits) {
		if _, err := corpus.Git(dir, "checkout", "--quiet", "--detach", commit); err != nil {
			return section{}, err
		}
		all, err = b.ours.codetreeIndex(dir)
		if err != nil {
			return section{}, err
		}
	}
	if _, _, err := b.ours.run(dir, "gc"); err != nil {
		return section{}, err
	}
	collected, err := folderSize(all.Store)
	if err != nil {
		return section{}, err
	}
	t := newTable("Store of hono", "Size", "For the last commit alone", "Ratio", "Target", "Result")
	t.judgedRow(atMost(ratio(all.disk, one.disk), 4), fmt.Sprintf("After %d commits", len(strings.Fields(commits))),
		show(all.disk), show(one.disk))
	t.judgedRow(atMost(ratio(collected, one.disk), 1.3), "After `gc`", show(collected), show(one.disk))
	return section{markdown: t.String()}, nil
}
