// Command blame checks that codetree blames the same commits as git blame -w, for lines spread over real
// repositories. Each file is first changed on disk, so that the step from the worktree is checked too.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
)

const (
	linesPerFile = 5
	uncommitted  = "0000000000000000000000000000000000000000"
	ignoreFile   = ".git-blame-ignore-revs"
)

var sourceFiles = []string{"*.go", "*.rs", "*.ts", "*.py", "*.c", "*.cc", "*.h", "*.kt", "*.java"}

func main() {
	clones := flag.String("corpora", "", "the folder that holds a clone of each corpus")
	only := flag.String("only", "gin,ripgrep,hono,fastapi,redis", "the corpora to check")
	programs := flag.String("bin", "bin", "the folder that holds codetree")
	lines := flag.Int("lines", 100, "how many lines of each corpus to check")
	flag.Parse()

	if err := run(*clones, *only, *programs, *lines); err != nil {
		fmt.Fprintln(os.Stderr, "blame:", err)
		os.Exit(1)
	}
}

func run(clones, only, programs string, lines int) error {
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
	var checked, agreed int
	for _, c := range selected {
		result := check{program: program}
		if err := result.corpus(c, lines); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		fmt.Printf("%s: %d of %d lines agree\n", c.Name, result.agreed, result.checked)
		checked += result.checked
		agreed += result.agreed
	}
	fmt.Printf("all: %d of %d lines agree\n", agreed, checked)
	if agreed < checked {
		return fmt.Errorf("%d lines differ", checked-agreed)
	}
	return nil
}

type check struct {
	program, clone  string
	checked, agreed int
}

func (c *check) corpus(source corpus.Corpus, lines int) error {
	scratch, err := os.MkdirTemp("", "codetree-blame-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	c.clone = filepath.Join(scratch, source.Name)
	if err := source.Clone(c.clone); err != nil {
		return err
	}
	if err := c.ignoreFormatting(); err != nil {
		return err
	}
	// Only files with a line of some length are listed, since many a Python package is an empty file.
	list, err := corpus.Git(c.clone, append([]string{"grep", "-lE", ".{40}", "--"}, sourceFiles...)...)
	if err != nil {
		return err
	}
	for _, file := range stats.Spread(strings.Split(list, "\n"), lines/linesPerFile) {
		if err := c.file(file); err != nil {
			return err
		}
	}
	return nil
}

// ignoreFormatting has both sides pass over the commits whose messages speak of formatting.
func (c *check) ignoreFormatting() error {
	ids, err := corpus.Git(c.clone, "log", "--format=%H", "-i", "-E", "--grep=gofmt|rustfmt|prettier|reformat|indent")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.clone, ignoreFile), []byte(ids+"\n"), 0o600)
}

func (c *check) file(file string) error {
	content, err := os.ReadFile(filepath.Join(c.clone, file))
	if err != nil {
		return err
	}
	// One line is indented, and a new one shifts half of the others.
	lines := slices.Collect(bytes.Lines(content))
	lines[len(lines)/10] = append([]byte("  "), lines[len(lines)/10]...)
	lines = slices.Insert(lines, len(lines)/2, []byte("a line that no commit has\n"))
	if err := os.WriteFile(filepath.Join(c.clone, file), bytes.Join(lines, nil), 0o600); err != nil {
		return err
	}
	for i := range linesPerFile {
		if err := c.line(file, 1+(2*i+1)*len(lines)/(2*linesPerFile)); err != nil {
			return err
		}
	}
	return nil
}

func (c *check) line(file string, line int) error {
	span := fmt.Sprintf("-L%d,%d", line, line)
	porcelain, err := corpus.Git(c.clone, "blame", "-w", "--porcelain", "--ignore-revs-file="+ignoreFile,
		span, "--", file)
	if err != nil {
		return err
	}
	want, _, _ := strings.Cut(porcelain, " ")
	got, err := c.blamed(fmt.Sprintf("%s:%d", file, line))
	if err != nil {
		return err
	}
	c.checked++
	if got == want {
		c.agreed++
	} else {
		fmt.Printf("%s:%d: codetree blames %s, git %s\n", file, line, got, want)
	}
	return nil
}

func (c *check) blamed(place string) (commit string, err error) {
	cmd := exec.Command(c.program, "blame", "--json", place)
	cmd.Dir, cmd.Stderr = c.clone, os.Stderr
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(c.clone)}
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("blame %s: %w", place, err)
	}
	var reply struct {
		Results     []struct{ Commit string }
		Uncommitted []any
	}
	if err := json.Unmarshal(output, &reply); err != nil {
		return "", err
	}
	switch {
	case len(reply.Results)+len(reply.Uncommitted) != 1:
		return "", fmt.Errorf("blame %s gave no single answer: %s", place, output)
	case len(reply.Uncommitted) == 1:
		return uncommitted, nil
	}
	return reply.Results[0].Commit, nil
}
