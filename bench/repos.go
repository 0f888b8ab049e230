package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"time"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
)

// maxGrowthPercent is how much a known tree may add to the store.
const maxGrowthPercent = 5

// toolRun is one tool's figures on one repository.
type toolRun struct {
	cold, away, back, worktree indexed
	served
}

type repoRun struct {
	name            string
	ours, codegraph rounds
	zoekt           indexed
	bareParse       time.Duration
}

// rounds is empty for a peer that is not installed.
type rounds []toolRun

func median[T stats.Number](of rounds, pick func(toolRun) T) T {
	values := make([]T, len(of))
	for i, round := range of {
		values[i] = pick(round)
	}
	return stats.Median(values)
}

// repos compares with CodeGraph on the corpora that name a second revision.
func (b *bench) repos() (section, error) {
	corpora, err := corpus.Select(b.known, b.only)
	if err != nil {
		return section{}, err
	}
	corpora = slices.DeleteFunc(slices.Clone(corpora), func(c corpus.Corpus) bool { return c.OtherRevision == "" })
	if len(corpora) == 0 {
		return section{}, errors.New("none of the chosen corpora has a second revision to switch to")
	}
	runs, dirs := make([]repoRun, len(corpora)), make([]string, len(corpora))
	for i, c := range corpora {
		dirs[i], err = b.clone(c)
		if err != nil {
			return section{}, err
		}
		runs[i], err = b.measureRepo(c, dirs[i])
		if err != nil {
			return section{}, err
		}
	}
	for i, dir := range dirs { // last, because it grows this process
		runs[i].bareParse, err = b.bareParse(b.ours, dir)
		if err != nil {
			return section{}, err
		}
	}
	return reportRepos(runs), nil
}

// clone gives a new scratch clone of a corpus.
func (b *bench) clone(c corpus.Corpus) (string, error) {
	if b.corpora == "" {
		return "", errors.New("give -corpora, the folder that holds the clones: see docs/benchmarks.md")
	}
	dir, err := os.MkdirTemp(b.scratch, c.Name)
	if err != nil {
		return "", err
	}
	return dir, c.Clone(dir)
}

func (b *bench) cloneNamed(name string) (string, error) {
	selected, err := corpus.Select(b.known, name)
	if err != nil {
		return "", err
	}
	return b.clone(selected[0])
}

// measureRepo lets the tools take turns, so that a slow minute of the machine does not fall on one alone.
func (b *bench) measureRepo(c corpus.Corpus, dir string) (run repoRun, err error) {
	run.name = c.Name
	work, err := b.chooseWorkload(dir, c.Language)
	if err != nil {
		return run, err
	}
	for round := 1; round <= b.runs; round++ {
		log.Printf("%s: round %d", c.Name, round)
		ours, err := b.measureTool(c, b.ours, b.ours.codetreeIndex, codetreeProtocol, work)
		run.ours = append(run.ours, ours)
		if err != nil {
			return run, err
		}
		if b.codegraph != nil {
			theirs, err := b.measureTool(c, b.codegraph, b.codegraph.codegraphIndex, codegraphProtocol, work)
			run.codegraph = append(run.codegraph, theirs)
			if err != nil {
				return run, err
			}
		}
	}
	if b.zoekt != nil {
		run.zoekt, err = coldIndex(b.zoekt.zoektIndex, dir, b.runs)
	}
	return run, err
}

func (b *bench) measureTool(
	c corpus.Corpus, t *tool, index indexer, p protocol, work workload,
) (run toolRun, err error) {
	dir, err := b.clone(c)
	if err != nil {
		return run, err
	}
	run.cold, err = index(dir)
	if err != nil {
		return run, err
	}
	run.served, err = t.session(dir, p, work)
	if err != nil {
		return run, err
	}
	return run, run.measureReuse(index, c, dir)
}

// measureReuse switches away and back, then opens a second worktree. git's own time is left out.
func (r *toolRun) measureReuse(index indexer, c corpus.Corpus, dir string) error {
	second := dir + ".second"
	for _, step := range []struct {
		result *indexed
		dir    string
		git    []string
	}{
		{&r.away, dir, []string{"checkout", "--quiet", "--detach", c.OtherRevision}},
		{&r.back, dir, []string{"checkout", "--quiet", "--detach", c.Commit}},
		{&r.worktree, second, []string{"worktree", "add", "--quiet", "--detach", second, c.Commit}},
	} {
		_, err := corpus.Git(dir, step.git...)
		if err != nil {
			return err
		}
		*step.result, err = index(step.dir)
		if err != nil {
			return err
		}
	}
	return nil
}

// A comparison is one measure on each repository, as CodeGraph's figure over codetree's.
type comparison struct {
	label  string
	target float64
	ratios []float64
	cells  [][]string
}

func compare[T measure](runs []repoRun, label string, target float64, pick func(toolRun) T) comparison {
	c := comparison{label: label, target: target}
	for _, run := range runs {
		ours, theirs := median(run.ours, pick), median(run.codegraph, pick)
		c.ratios = append(c.ratios, ratio(theirs, ours))
		c.cells = append(c.cells, []string{label, run.name, show(ours), show(theirs)})
		label = ""
	}
	return c
}

func reportRepos(runs []repoRun) section {
	comparisons := []comparison{
		compare(runs, "Cold index, CPU", 7, func(r toolRun) time.Duration { return r.cold.cpu }),
		compare(runs, "Switch back, CPU", 100, func(r toolRun) time.Duration { return r.back.cpu }),
		compare(runs, "Second worktree, CPU", 50, func(r toolRun) time.Duration { return r.worktree.cpu }),
		compare(runs, "MCP start to first answer", 10, func(r toolRun) time.Duration { return r.firstAnswer }),
		compare(runs, "Search, median", 2, func(r toolRun) time.Duration { return r.search }),
		compare(runs, "Symbol read, median", 2, func(r toolRun) time.Duration { return r.read }),
		compare(runs, "Callers, median", 2, func(r toolRun) time.Duration { return r.callers }),
		compare(runs, "Explore, median", 8, func(r toolRun) time.Duration { return r.explore }),
		compare(runs, "Server memory after use", 8, func(r toolRun) byteSize { return r.memory }),
		compare(runs, "Store on disk", 1, func(r toolRun) byteSize { return r.cold.disk }),
	}
	t := newTable("Measure", "Corpus", "codetree", "CodeGraph", "CodeGraph / codetree", "Target", "Result")
	complete := true
	for _, c := range comparisons {
		for i, r := range c.ratios {
			t.judgedRow(atLeast(r, c.target), c.cells[i]...)
			complete = complete && r > 0
		}
	}
	s := section{markdown: t.String() + "\n" + coldTable(runs) + "\n" + reuseTable(runs)}
	if complete {
		var names []string
		for _, run := range runs {
			names = append(names, run.name)
		}
		s.chart = drawChart(names, comparisons)
	}
	return s
}

func coldTable(runs []repoRun) string {
	t := newTable("Cold index", "CPU", "Wall", "Cores busy", "Peak memory", "Bare parse, CPU", "codetree / bare parse",
		"At most 1.6×", "Zoekt, CPU", "codetree / Zoekt", "Zoekt on disk", "Sampled symbols found: codetree, CodeGraph")
	for _, r := range runs {
		cold := cost{
			cpu:  median(r.ours, func(run toolRun) time.Duration { return run.cold.cpu }),
			wall: median(r.ours, func(run toolRun) time.Duration { return run.cold.wall }),
			peak: median(r.ours, func(run toolRun) byteSize { return run.cold.peak }),
		}
		found := func(run toolRun) int { return run.found }
		t.row(r.name, show(cold.cpu), show(cold.wall), fmt.Sprintf("%.1f", ratio(cold.cpu, cold.wall)), show(cold.peak),
			show(r.bareParse), times(ratio(cold.cpu, r.bareParse)), atMost(ratio(cold.cpu, r.bareParse), 1.6)[2],
			show(r.zoekt.cpu),
			times(ratio(cold.cpu, r.zoekt.cpu)),
			show(r.zoekt.disk), fmt.Sprintf("%d, %d", median(r.ours, found), median(r.codegraph, found)))
	}
	return t.String()
}

func reuseTable(runs []repoRun) string {
	t := newTable("Reuse", "Switch away, CPU", "CodeGraph's", "Switch back: parsed", "Store grew",
		"Second worktree: parsed", "Store grew", "Target", "Result")
	for _, r := range runs {
		// Of what must hold, the worst round counts.
		var backParsed, worktreeParsed int
		var backGrowth, worktreeGrowth float64
		for _, o := range r.ours {
			backParsed = max(backParsed, o.back.Parsed)
			backGrowth = max(backGrowth, 100*(ratio(o.back.disk, o.away.disk)-1))
			worktreeParsed = max(worktreeParsed, o.worktree.Parsed)
			worktreeGrowth = max(worktreeGrowth, 100*(ratio(o.worktree.disk, o.back.disk)-1))
		}
		met := backParsed+worktreeParsed == 0 && max(backGrowth, worktreeGrowth) < maxGrowthPercent
		away := func(run toolRun) time.Duration { return run.away.cpu }
		t.row(r.name, show(median(r.ours, away)), show(median(r.codegraph, away)),
			strconv.Itoa(backParsed), fmt.Sprintf("%.1f%%", backGrowth),
			strconv.Itoa(worktreeParsed), fmt.Sprintf("%.1f%%", worktreeGrowth),
			fmt.Sprintf("0 parsed, < %d%%", maxGrowthPercent), verdict(met))
	}
	return t.String()
}
