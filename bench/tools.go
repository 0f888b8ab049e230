package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A tool is a program under measurement. It gets no more of the environment than PATH and a temporary HOME.
type tool struct {
	name, path string
	env        []string
	// input is its standard input.
	input []byte
}

// tools holds codetree and its peers. A peer that is not installed is nil.
type tools struct {
	ours, codegraph, zoekt, ripgrep, git *tool
}

func findTools(codetree, scratch string) (tools, error) {
	home := filepath.Join(scratch, "home")
	if err := os.Mkdir(home, 0o700); err != nil {
		return tools{}, err
	}
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home}
	ours, err := filepath.Abs(codetree)
	if err == nil {
		_, err = os.Stat(ours)
	}
	if err != nil {
		return tools{}, fmt.Errorf("run make build first: %w", err)
	}
	peer := func(name, program string, settings ...string) *tool {
		path, err := exec.LookPath(program)
		if err != nil {
			log.Printf("%s is not on PATH, so there will be no figures for %s", program, name)
			return nil
		}
		return &tool{name: name, path: path, env: append(settings, env...)}
	}
	ctags, _ := exec.LookPath("ctags") // without it Zoekt looks for universal-ctags, and says so if that is missing too
	return tools{
		ours: &tool{name: "codetree", path: ours, env: env},
		codegraph: peer("CodeGraph", "codegraph",
			"DO_NOT_TRACK=1", "CODEGRAPH_TELEMETRY=0", "CODEGRAPH_NO_UPDATE_CHECK=1",
			"CODEGRAPH_NO_DOWNLOAD=1", "CODEGRAPH_MCP_TOOLS=explore,node,search,callers"),
		zoekt:   peer("Zoekt", "zoekt-git-index", "CTAGS_COMMAND="+ctags),
		ripgrep: peer("ripgrep", "rg"),
		git:     peer("git", "git"),
	}, nil
}

// with gives a copy of the tool that has one more environment variable.
func (t *tool) with(setting string) *tool {
	return &tool{name: t.name, path: t.path, env: append([]string{setting}, t.env...)}
}

func (t *tool) command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(t.path, args...)
	cmd.Dir, cmd.Env = dir, t.env
	return cmd
}

// cost is what one run of a program took, with every process that it started.
type cost struct {
	cpu, wall time.Duration
	peak      byteSize
}

func (t *tool) run(dir string, args ...string) (cost, []byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := t.command(dir, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if t.input != nil {
		cmd.Stdin = bytes.NewReader(t.input)
	}
	cmd.WaitDelay = time.Second // a daemon may hold the pipes open
	cpuBefore, start := childCPU(), time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	endDaemons()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return cost{}, nil, fmt.Errorf("%s %s in %s: %w: %.500s",
			t.name, strings.Join(args, " "), dir, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return cost{cpu: childCPU() - cpuBefore, wall: wall, peak: peakMemory(cmd.ProcessState)}, stdout.Bytes(), nil
}

// runJSON runs a codetree command with --json and decodes what it prints.
func (t *tool) runJSON(dir string, result any, args ...string) (cost, error) {
	c, out, err := t.run(dir, append([]string{args[0], "--json"}, args[1:]...)...)
	if err != nil {
		return c, err
	}
	return c, json.Unmarshal(out, result)
}

// indexed is the outcome of one indexing run. Peers fill in only cost and disk.
type indexed struct {
	cost
	disk                   byteSize
	Files, Symbols, Parsed int
	Store                  string
}

// An indexer brings one tool's index of a worktree up to date.
type indexer func(dir string) (indexed, error)

func (t *tool) codetreeIndex(dir string) (result indexed, err error) {
	result.cost, err = t.runJSON(dir, &result, "index")
	if err == nil {
		result.disk, err = folderSize(result.Store)
	}
	return result, err
}

func (t *tool) codegraphIndex(dir string) (result indexed, err error) {
	result.Store = filepath.Join(dir, ".codegraph")
	args := []string{"sync", "."}
	if _, err := os.Stat(result.Store); err != nil {
		args = []string{"init", "-y", "."}
	}
	result.cost, _, err = t.run(dir, args...)
	if err == nil {
		result.disk, err = folderSize(result.Store)
	}
	return result, err
}

func (t *tool) zoektIndex(dir string) (result indexed, err error) {
	result.Store = dir + ".zoekt"
	result.cost, _, err = t.run(dir, "-require_ctags", "-submodules=false", "-index", result.Store, ".")
	if err == nil {
		result.disk, err = folderSize(result.Store)
	}
	return result, err
}

// coldIndex indexes dir from nothing several times, and gives the run with the median CPU time.
func coldIndex(index indexer, dir string, runs int) (indexed, error) {
	var results []indexed
	for range runs {
		if len(results) > 0 {
			if err := os.RemoveAll(results[0].Store); err != nil {
				return indexed{}, err
			}
		}
		result, err := index(dir)
		if err != nil {
			return indexed{}, err
		}
		results = append(results, result)
	}
	slices.SortFunc(results, func(a, b indexed) int { return cmp.Compare(a.cpu, b.cpu) })
	return results[len(results)/2], nil
}

func folderSize(dir string) (byteSize, error) {
	var total byteSize
	err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			total += byteSize(info.Size())
		}
		return err
	})
	return total, err
}
