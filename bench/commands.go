package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"codetree/bench/internal/stats"
	"codetree/internal/test/shapes"
)

// commands checks that renames, patterns, affected tests, dependencies and pulls cost no more than their size warrants.
func (b *bench) commands() (section, error) {
	costs := newTable("Operation", "Shape", fmt.Sprint(smallShape, " parts"), fmt.Sprint(largeShape, " parts"),
		"Ratio", "Target", "Result")
	for _, command := range shapes.Commands() {
		var took [2]time.Duration
		for size, parts := range []int{smallShape, largeShape} {
			var err error
			took[size], err = b.timeCommand(command, parts)
			if err != nil {
				return section{}, fmt.Errorf("%s: %w", command.Name, err)
			}
		}
		costs.judgedRow(atMost(ratio(took[1], took[0]), 15),
			command.Question, command.Name, show(took[0]), show(took[1]))
	}
	return section{markdown: costs.String()}, nil
}

// timeCommand gives the median CPU time of a command on a shape of one size.
func (b *bench) timeCommand(command shapes.Command, parts int) (time.Duration, error) {
	work, err := os.MkdirTemp(b.scratch, "command")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(work)
	dir := filepath.Join(work, "project")
	if err := errors.Join(os.Mkdir(dir, 0o755), command.Make(dir, parts)); err != nil {
		return 0, err
	}
	want := strings.ReplaceAll(command.Want, "#", strconv.Itoa(parts-1))
	var timings []time.Duration
	for round := range b.runs {
		codetree, err := b.prepareCommand(command, dir, round)
		if err != nil {
			return 0, err
		}
		c, output, err := codetree.run(dir, command.Args...)
		if err != nil {
			return 0, err
		}
		if !strings.Contains(string(output), want) {
			return 0, fmt.Errorf("the answer lacks %q: %.500s", want, output)
		}
		timings = append(timings, c.cpu)
	}
	return stats.Median(timings), nil
}

// prepareCommand has each round start as the first does, and gives the program with that round's settings.
func (b *bench) prepareCommand(command shapes.Command, dir string, round int) (*tool, error) {
	empty := fmt.Sprint(dir, ".round", round)
	if command.Question == shapes.Pull {
		codetree := b.ours.with("CODETREE_REMOTE=" + dir + ".remote")
		_, _, err := codetree.run(dir, "push")
		return codetree.with("CODETREE_DIR=" + empty), err
	}
	if round > 0 && command.Writes() {
		if _, _, err := b.ours.run(dir, "undo"); err != nil {
			return nil, err
		}
	}
	_, err := b.ours.codetreeIndex(dir)
	// What was parsed of a dependency is kept in the cache folder.
	return b.ours.with("XDG_CACHE_HOME=" + empty), err
}
