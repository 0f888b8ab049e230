// Command hook times codetree-hook on a repeated Read, as a ratio to `git rev-parse HEAD` in the same run.
//
//	go run ./bench/hook REPOSITORY...
//
// It leaves the repositories as they are, and exits 1 if a ratio is over the target.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"codetree/bench/internal/stats"
	"codetree/internal/base/textfile"
)

const (
	target = 4.0
	// Below these sizes a notice would save little, and above them the answer is an outline.
	minBytes, maxBytes = 1 << 10, 80 << 10
)

var (
	bin    = flag.String("bin", "bin", "folder that holds codetree and codetree-hook")
	rounds = flag.Int("rounds", 300, "times that each command runs")
	cpu    = flag.Bool("cpu", false, "compare CPU time, which a busy machine disturbs less than elapsed time")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() == 0 || *rounds < 1 {
		log.Fatal("usage: hook [-bin DIR] [-rounds N] [-cpu] REPOSITORY...")
	}
	fmt.Println("| Repository | Files | File read | git, ms | PreToolUse | PostToolUse, notice | " +
		"PostToolUse, asked again |")
	fmt.Println("|---|--:|---|--:|--:|--:|--:|")
	worst := 0.0
	for _, dir := range flag.Args() {
		ratio, err := measureRepository(dir)
		if err != nil {
			log.Fatalf("%s: %v", dir, err)
		}
		worst = max(worst, ratio)
	}
	if worst > target {
		log.Fatalf("%.2f times git is over the target of %.0f", worst, target)
	}
}

type repository struct {
	dir string
	env []string
}

type source struct{ path, text string }

func measureRepository(dir string) (worst float64, err error) {
	scratch, err := os.MkdirTemp("", "bench-hook")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	dir, err = filepath.Abs(dir)
	if err != nil {
		return 0, err
	}
	env := append(os.Environ(), "CODETREE_DIR="+scratch, "XDG_DATA_HOME="+scratch, "CLAUDE_PROJECT_DIR="+dir)
	r := repository{dir, env}
	total, sources, err := r.index()
	if err != nil {
		return 0, err
	}
	for _, file := range []source{sources[len(sources)/2], sources[len(sources)-1]} {
		medians, err := r.measure(file)
		if err != nil {
			return 0, err
		}
		fmt.Printf("| %s | %d | %s, %d KB | %.2f |", filepath.Base(dir), total, filepath.Base(file.path),
			len(file.text)>>10, medians[0]*1000)
		for _, median := range medians[1:] {
			fmt.Printf(" %.1f× |", median/medians[0])
			worst = max(worst, median/medians[0])
		}
		fmt.Println()
	}
	return worst, nil
}

// index builds the store, and gives the source files of a fitting size, smallest first.
func (r repository) index() (total int, sources []source, err error) {
	var listed struct {
		Files []struct{ Path, Language string }
	}
	if _, _, err := r.run(nil, program("codetree"), "index"); err != nil {
		return 0, nil, err
	}
	output, _, err := r.run(nil, program("codetree"), "files", "--json", "--limit=0")
	err = errors.Join(err, json.Unmarshal(output, &listed))
	if err != nil {
		return 0, nil, err
	}
	for _, file := range listed.Files {
		path := filepath.Join(r.dir, file.Path)
		content, _ := os.ReadFile(path)
		if file.Language != "" && len(content) >= minBytes && len(content) <= maxBytes {
			text := string(textfile.Decode(content).Bytes)
			sources = append(sources, source{path, strings.ReplaceAll(text, "\r\n", "\n")})
		}
	}
	if len(sources) == 0 {
		return 0, nil, errors.New("no source file of 1 to 80 KB")
	}
	slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(len(a.text), len(b.text)) })
	return len(listed.Files), sources, nil
}

// measure runs the commands in turn, so that a busy machine slows them alike, and checks each answer.
func (r repository) measure(file source) (medianSeconds []float64, err error) {
	hook := []string{program("codetree-hook")}
	post := r.event("PostToolUse", file)
	if _, _, err := r.run(post, hook...); err != nil {
		return nil, err
	}
	commands := []struct {
		stdin      []byte
		line       []string
		wantNotice bool
		seconds    []float64
	}{
		{line: []string{"git", "rev-parse", "HEAD"}},
		{stdin: r.event("PreToolUse", file), line: hook},
		{stdin: post, line: hook, wantNotice: true},
		{stdin: post, line: hook},
	}
	for range *rounds {
		for i := range commands {
			c := &commands[i]
			output, elapsed, err := r.run(c.stdin, c.line...)
			if err != nil || bytes.Contains(output, []byte("unchanged")) != c.wantNotice {
				return nil, errors.Join(err, fmt.Errorf("unexpected answer %q for %s", output, file.path))
			}
			c.seconds = append(c.seconds, elapsed.Seconds())
		}
	}
	for _, c := range commands {
		medianSeconds = append(medianSeconds, stats.Median(c.seconds))
	}
	return medianSeconds, nil
}

func (r repository) event(name string, file source) []byte {
	type object = map[string]any
	event := object{
		"session_id": "bench", "cwd": r.dir, "hook_event_name": name,
		"tool_name": "Read", "tool_use_id": "read", "tool_input": object{"file_path": file.path},
	}
	if lines := strings.Count(file.text, "\n") + 1; name == "PostToolUse" {
		event["tool_response"] = object{"type": "text", "file": object{
			"filePath": file.path, "content": file.text, "startLine": 1, "numLines": lines, "totalLines": lines,
		}}
	}
	encoded, _ := json.Marshal(event) // Strings and numbers always encode.
	return encoded
}

func (r repository) run(stdin []byte, line ...string) (output []byte, elapsed time.Duration, err error) {
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = r.dir, r.env, bytes.NewReader(stdin)
	start := time.Now()
	output, err = cmd.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", strings.Join(line, " "), err)
	}
	if *cpu {
		return output, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
	}
	return output, time.Since(start), nil
}

func program(name string) string {
	path, _ := filepath.Abs(filepath.Join(*bin, name)) // Running it reports a bad path.
	return path
}
