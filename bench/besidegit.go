package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"codetree/bench/internal/stats"
)

// pair has the median times of something of ours, and of a git command that took turns with it.
type pair struct{ ours, git time.Duration }

func (b *bench) besideGit(
	dir string, gitArgs []string, rounds int, ours func(round int) (time.Duration, error),
) (pair, error) {
	var own, gits []time.Duration
	for round := range rounds {
		c, _, err := b.git.run(dir, gitArgs...)
		if err != nil {
			return pair{}, err
		}
		took, err := ours(round)
		if err != nil {
			return pair{}, err
		}
		own, gits = append(own, took), append(gits, c.wall)
	}
	return pair{stats.Median(own), stats.Median(gits)}, nil
}

func (b *bench) warmStart(ours *tool, dir, name string) (pair, error) {
	return b.besideGit(dir, []string{"status"}, 2*b.runs+1, func(int) (time.Duration, error) {
		return ours.firstAnswer(dir, codetreeProtocol, name)
	})
}

// firstGrep times the hook after a conversation's first search, a new conversation and name each time.
func (b *bench) firstGrep(ours *tool, dir string, symbols []symbol) (pair, error) {
	hook := *ours.with("CLAUDE_PROJECT_DIR=" + dir)
	hook.path = filepath.Join(filepath.Dir(ours.path), "codetree-hook")
	answered := 0
	p, err := b.besideGit(dir, []string{"rev-parse", "HEAD"}, len(symbols), func(i int) (time.Duration, error) {
		hook.input, _ = json.Marshal(map[string]any{ // Strings always encode.
			"session_id": fmt.Sprint("bench", i), "cwd": dir, "hook_event_name": "PostToolUse", "tool_name": "Grep",
			"tool_use_id": "grep", "tool_input": map[string]string{"pattern": symbols[i].Name},
		})
		c, output, err := hook.run(dir)
		if strings.Contains(string(output), symbols[i].Path) {
			answered++
		}
		return c.wall, err
	})
	// It says nothing of a name that many files define.
	if err == nil && 2*answered < len(symbols) {
		err = fmt.Errorf("the hook found only %d of %d definitions", answered, len(symbols))
	}
	return p, err
}
