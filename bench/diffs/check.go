package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"codetree/bench/internal/corpus"
)

type check struct {
	program, clone string
	faults         int
	ratios         []float64
}

// reply is the part of codetree's JSON that is checked.
type reply struct {
	Files []struct{ Path, Skipped string }
	Diff  []struct {
		Path, Remark string
		Hunks        []hunk
	}
}

type hunk struct {
	Line  int
	Lines []string
}

// balance counts the lines that were added, less those that were removed. Two diffs of one change have the same
// balance however they align its lines, and a move leaves it alone.
type balance map[string]int

func (b balance) count(line string, weight int) {
	text := strings.TrimRight(line[1:], "\r\n")
	switch {
	case strings.TrimSpace(text) == "":
	case line[0] == '+':
		b[text] += weight
	case line[0] == '-':
		b[text] -= weight
	}
}

// unexplained gives a line that is out of balance, or "".
func (b balance) unexplained(reformatted bool) string {
	// Formatting may join and split lines, but it leaves the count of each visible character alone.
	characters, example := map[rune]int{}, ""
	for text, count := range b {
		if count != 0 {
			example = text
		}
		for _, r := range strings.Join(strings.Fields(text), "") {
			characters[r] += count
		}
	}
	for _, count := range characters {
		reformatted = reformatted && count == 0
	}
	if reformatted {
		return ""
	}
	return example
}

func (c *check) commit(id string) error {
	var r reply
	output, err := c.codetree("changes", "--diff", "--json", "--commit", id)
	if err == nil {
		err = json.Unmarshal(output, &r)
	}
	if err != nil {
		return err
	}
	lines, reformatted := balance{}, false
	gitDiff := []string{"diff", "-U0", "--no-renames", id + "^", id, "--", "."}
	for _, f := range r.Files {
		if f.Skipped != "" {
			gitDiff = append(gitDiff, ":(exclude,literal)"+f.Path)
		}
	}
	for _, part := range r.Diff {
		reformatted = reformatted || strings.HasPrefix(part.Remark, "formatting only")
		// The reply has said that it leaves these out, or hides values in them.
		if strings.HasPrefix(part.Remark, "generated") || strings.HasPrefix(part.Remark, "***") {
			gitDiff = append(gitDiff, ":(exclude,literal)"+part.Path)
			continue
		}
		for _, h := range part.Hunks {
			c.checkPlace(id, part.Path, h)
			for _, line := range h.Lines {
				lines.count(line, 1)
			}
		}
	}
	theirs, err := c.output("git", gitDiff...)
	if err != nil {
		return err
	}
	inHunk := false
	for line := range strings.Lines(string(theirs)) {
		inHunk = strings.HasPrefix(line, "@@") || inHunk && !strings.HasPrefix(line, "diff ")
		if inHunk {
			lines.count(line, -1)
		}
	}
	if line := lines.unexplained(reformatted); line != "" {
		c.fault(id, "the diffs disagree on %.100q", line)
	}
	return c.compareBytes(id)
}

// checkPlace looks for a hunk's lines in the commit's file.
func (c *check) checkPlace(id, path string, h hunk) {
	content, _ := c.output("git", "show", id+":"+path) // A file that was removed has no lines to find.
	file := strings.Split(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
	number := h.Line
	for _, line := range h.Lines {
		if line[0] == '-' {
			continue
		}
		if number < 1 || number > len(file) || file[number-1] != line[1:] {
			c.fault(id, "%s:%d is not %.100q", path, number, line[1:])
			return
		}
		number++
	}
}

func (c *check) compareBytes(id string) error {
	ours, err := c.codetree("changes", "--diff", "--commit", id)
	if err != nil {
		return err
	}
	theirs, err := corpus.Git(c.clone, "show", id)
	c.ratios = append(c.ratios, float64(len(ours))/float64(len(theirs)))
	return err
}

func (c *check) fault(id, format string, args ...any) {
	c.faults++
	fmt.Printf("%s %.9s: %s\n", filepath.Base(c.clone), id, fmt.Sprintf(format, args...))
}

func (c *check) codetree(args ...string) ([]byte, error) { return c.output(c.program, args...) }

func (c *check) output(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = c.clone
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(c.clone)}
	return cmd.Output()
}
