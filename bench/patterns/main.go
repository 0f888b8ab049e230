// Command patterns compares codetree's search by syntax with ast-grep's: the places that each finds, and the time
// that each takes. Each line of patterns.tsv has a corpus, a language and a pattern. The corpus "go" is Go's source.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
)

//go:embed patterns.tsv
var list string

// goCorpus is timed as well as compared.
const goCorpus = "go"

type bench struct {
	clones, goSource, codetree, peer, scratch string
	runs, shown                               int
}

func main() {
	var b bench
	flag.StringVar(&b.clones, "corpora", "", "the folder that holds a clone of each corpus")
	flag.StringVar(&b.goSource, "go", "", "a git repository of Go's source; without it nothing is timed")
	flag.StringVar(&b.codetree, "codetree", "bin/codetree", "the program")
	flag.StringVar(&b.peer, "ast-grep", "", "the path of ast-grep's own binary, not of npm's wrapper")
	flag.StringVar(&b.scratch, "scratch", "", "a folder that keeps the clones and their indexes for the next run")
	flag.IntVar(&b.runs, "runs", 3, "how often each timed search runs")
	flag.IntVar(&b.shown, "show", 3, "how many differences to print for a pattern")
	only := flag.String("only", "", "only the lines of patterns.tsv that have this text")
	flag.Parse()
	if err := b.run(*only); err != nil {
		fmt.Fprintln(os.Stderr, "patterns:", err)
		os.Exit(1)
	}
}

func (b *bench) run(only string) (err error) {
	if b.scratch == "" {
		b.scratch, err = os.MkdirTemp("", "codetree-patterns-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(b.scratch)
	}
	b.codetree, err = filepath.Abs(b.codetree)
	if err != nil {
		return err
	}
	for line := range strings.Lines(list) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if !strings.Contains(line, only) || fields[0] == goCorpus && b.goSource == "" {
			continue
		}
		dir, err := b.folderOf(fields[0])
		if err != nil {
			return err
		}
		s := search{b, dir, fields[1], fields[2]}
		if err := s.compare(fields[0]); err != nil {
			return fmt.Errorf("%s: %w", s.pattern, err)
		}
	}
	return nil
}

func (b *bench) folderOf(name string) (string, error) {
	if name == goCorpus {
		return b.goSource, nil
	}
	dir := filepath.Join(b.scratch, name)
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	_, err := corpus.Git(".", "clone", "--quiet", filepath.Join(b.clones, name), dir)
	return dir, err
}

type search struct {
	*bench
	dir, language, pattern string
}

// place is where a match starts and the line on which it ends. All count from 1.
type place struct {
	Path         string
	Line, Column int
	LineEnd      int `json:"line_end"`
}

func (s search) ours(flags ...string) *exec.Cmd {
	return s.command(s.codetree, append([]string{"match", s.pattern, "--lang", s.language}, flags...)...)
}

func (s search) theirs(flags ...string) *exec.Cmd {
	args := []string{"run", "--lang", s.language, "--no-ignore", "hidden", "--pattern", s.pattern}
	if s.language == "go" {
		// At the top of a file, where ast-grep parses it, a call with one argument is a conversion.
		if selector := s.goSelector(); selector != "" {
			args[len(args)-1] = "func f() { " + s.pattern + " }"
			args = append(args, "--selector", selector)
		}
	}
	return s.command(s.peer, append(args, flags...)...)
}

func (s search) goSelector() string {
	if callee, _, isCall := strings.Cut(s.pattern, "("); isCall && !strings.Contains(callee, " ") {
		return "call_expression"
	}
	return ""
}

func (s search) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = s.dir, os.Stderr
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.scratch}
	return cmd
}

func (s search) ourPlaces() (map[place]bool, error) {
	output, err := s.ours("--json").Output()
	if err != nil {
		return nil, err
	}
	var reply struct{ Results []place }
	err = json.Unmarshal(output, &reply)
	places := map[place]bool{}
	for _, p := range reply.Results {
		// To ast-grep, TSX is a language of its own.
		if filepath.Ext(p.Path) != ".tsx" {
			places[p] = true
		}
	}
	return places, err
}

func (s search) theirPlaces() (map[place]bool, error) {
	output, err := s.theirs("--json=stream").Output()
	if err != nil {
		return nil, err
	}
	places := map[place]bool{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var m struct {
			File  string
			Range struct{ Start, End struct{ Line, Column int } }
		}
		if err := decoder.Decode(&m); errors.Is(err, io.EOF) {
			return places, nil
		} else if err != nil {
			return nil, err
		}
		places[place{m.File, m.Range.Start.Line + 1, m.Range.Start.Column + 1, m.Range.End.Line + 1}] = true
	}
}

func (s search) compare(name string) error {
	ours, ourErr := s.ourPlaces()
	theirs, theirErr := s.theirPlaces()
	if err := errors.Join(ourErr, theirErr); err != nil {
		return err
	}
	onlyOurs, onlyTheirs := without(ours, theirs), without(theirs, ours)
	fmt.Printf("%-8s %-36s both %5d, only codetree %d, only ast-grep %d\n",
		name, s.pattern, len(ours)-len(onlyOurs), len(onlyOurs), len(onlyTheirs))
	for _, p := range stats.Spread(onlyOurs, min(s.shown, len(onlyOurs))) {
		fmt.Println("    codetree:", p)
	}
	for _, p := range stats.Spread(onlyTheirs, min(s.shown, len(onlyTheirs))) {
		fmt.Println("    ast-grep:", p)
	}
	if name != goCorpus {
		return nil
	}
	return s.time()
}

func without(places, others map[place]bool) (rest []string) {
	for p := range maps.Keys(places) {
		if !others[p] {
			rest = append(rest, fmt.Sprintf("%s:%d:%d-%d", p.Path, p.Line, p.Column, p.LineEnd))
		}
	}
	slices.Sort(rest)
	return rest
}

// time runs the two in turn, each from process start and with its plain output.
func (s search) time() error {
	var wall, cpu [2][]float64
	for range s.runs {
		for i, cmd := range []*exec.Cmd{s.ours(), s.theirs()} {
			start := time.Now()
			if err := cmd.Run(); err != nil {
				return err
			}
			wall[i] = append(wall[i], time.Since(start).Seconds())
			cpu[i] = append(cpu[i], (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
		}
	}
	report := func(seconds [2][]float64) string {
		ours, theirs := stats.Median(seconds[0]), stats.Median(seconds[1])
		return fmt.Sprintf("%.2f s against %.2f s, %.1f times faster", ours, theirs, theirs/ours)
	}
	fmt.Printf("    CPU %s; wall %s\n", report(cpu), report(wall))
	return nil
}
