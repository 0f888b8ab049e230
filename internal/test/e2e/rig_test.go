//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"codetree/query"
)

var (
	soak     = flag.Bool("soak", false, "run the crash, damage and crowd tests at their full length")
	soakSeed = flag.Uint64("soak.seed", 1, "seed of the crash, damage and crowd tests")
)

// hang is how long a wait may last before it counts as a hang. It is no measure of speed.
const hang = 2 * time.Minute

func shortOrSoak[T any](short, long T) T {
	if *soak {
		return long
	}
	return short
}

// rig is a generated repository with two commits, for tests that mistreat the programs.
type rig struct {
	project
	t      *testing.T
	random *rand.Rand
	files  int
	// earlier is the commit before the last.
	earlier string
}

func newRig(t *testing.T, files int) *rig {
	isolate(t)
	r := &rig{project: newProject(t, t.TempDir()), t: t, random: rand.New(rand.NewPCG(*soakSeed, 0)), files: files}
	for n := range files {
		r.rewrite(n)
	}
	r.commit()
	r.churn()
	r.commit()
	return r
}

func (r *rig) commit() {
	r.earlier = r.git("rev-parse", "HEAD")
	r.git("add", "-A")
	r.git("commit", "-q", "--allow-empty", "-m", "next")
}

// rewrite gives a file new bytes, with the names that answers asks about.
func (r *rig) rewrite(n int) {
	callees := []string{"loadConfig", "parseConfig", "saveUser", "loadUser"}
	var source strings.Builder
	source.WriteString("package p\n")
	if n < len(callees) {
		fmt.Fprintf(&source, "\nfunc %s() int { return %d }\n", callees[n], r.random.Uint32())
	}
	for range 1 + r.random.IntN(6) {
		fmt.Fprintf(&source, "\n// It will parse item %d.\nfunc step%x() { %s() }\n",
			r.random.Uint32(), r.random.Uint32(), callees[r.random.IntN(len(callees))])
	}
	r.write(fmt.Sprintf("f%03d.go", n), source.String())
}

// churn rewrites about a third of the files.
func (r *rig) churn() {
	for range 1 + r.files/3 {
		r.rewrite(r.random.IntN(r.files))
	}
}

func (p project) command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(binDir, "codetree"), args...)
	cmd.Dir = p.dir
	return cmd
}

// try runs codetree, and gives its exit code, which is -1 if a signal ended it.
func (p project) try(args ...string) (stdout, stderr string, code int) {
	return finish(p.t, p.command(args...))
}

func finish(t fataler, cmd *exec.Cmd) (stdout, stderr string, code int) {
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	must(t, cmd.Start())
	defer time.AfterFunc(hang, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait()
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// codetree runs a command that must succeed without a warning.
func (p project) codetree(args ...string) string {
	stdout, stderr, code := p.try(args...)
	if code != 0 || stderr != "" {
		p.t.Fatalf("codetree %v: exit %d\n%s%s", args, code, stdout, stderr)
	}
	return stdout
}

// storeAnswers asks the project's own store about the worktree and about a commit.
func (r *rig) storeAnswers() string {
	e, err := query.Open(r.dir, query.Options{})
	must(r.t, err)
	defer e.Close()
	return answers(r.t, e, "") + answers(r.t, e, r.earlier)
}

func (r *rig) rightAnswers() string {
	empty, err := os.MkdirTemp("", "codetree-empty-")
	must(r.t, err)
	defer os.RemoveAll(empty)
	must(r.t, os.Setenv("CODETREE_DIR", empty))
	defer os.Setenv("CODETREE_DIR", "")
	return r.storeAnswers()
}

func (r *rig) checkAnswers(after, want string) {
	r.t.Helper()
	if got := r.storeAnswers(); got != want {
		r.t.Fatalf("after %s the store gave\n%s\nand an empty one\n%s", after, got, want)
	}
}

// notesIn decodes the output of memory list.
func notesIn(t fataler, listing string) map[string]string {
	var list struct {
		Results []struct{ Key, Content string }
	}
	must(t, json.Unmarshal([]byte(listing), &list))
	notes := map[string]string{}
	for _, note := range list.Results {
		notes[note.Key] = note.Content
	}
	return notes
}

func (p project) read(name string) string {
	content, err := os.ReadFile(filepath.Join(p.dir, name))
	must(p.t, err)
	return string(content)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(hang); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18",` +
	`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

func callLine(id int, tool string, arguments map[string]any) string {
	line, _ := json.Marshal(map[string]any{
		"jsonrpc": "2.0", "id": id, "method": "tools/call",
		"params": map[string]any{"name": tool, "arguments": arguments},
	})
	return string(line) + "\n"
}
