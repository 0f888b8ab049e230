//go:build linux

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

const crowdBranches = 3

// desk is one worktree with its two servers. It reports by errors, since it runs beside others.
type desk struct {
	project
	number  int
	servers [2]*server
	// mark is the one function in mark.go.
	mark   string
	rounds int
}

func markSource(name string) string { return "package p\n\nfunc " + name + "() { loadUser() }\n" }

func TestACrowdSharesOneStore(t *testing.T) {
	r := newRig(t, 30)
	// Small enough that the caches fill early, and that servers collect garbage by themselves too.
	r.write(".codetreerc.json", `{"cache": {"memoryLimitMB": 1, "contentCacheMaxMB": 0}}`)
	for branch := range crowdBranches {
		r.churn()
		r.write("mark.go", markSource(fmt.Sprint("MarkBranch", branch)))
		r.commit()
		r.git("branch", fmt.Sprint("b", branch))
	}
	var desks []*desk
	var servers []*server
	for n := range 4 {
		d := &desk{project: project{t, filepath.Join(t.TempDir(), "w")}, number: n, mark: "MarkBranch0"}
		r.git("worktree", "add", "-q", "--detach", d.dir, "b0")
		d.servers = [2]*server{serveQuietly(t, d.project), serveQuietly(t, d.project)}
		desks, servers = append(desks, d), append(servers, d.servers[:]...)
	}

	end, pause := time.Now().Add(shortOrSoak(2*time.Second, 30*time.Minute)), shortOrSoak(0, time.Second)
	crowd, ctx := errgroup.WithContext(t.Context())
	repeat := func(pause time.Duration, step func() error) {
		crowd.Go(func() (err error) {
			// The least count lets a slow machine reach every kind of round.
			for n := 0; err == nil && ctx.Err() == nil && (n < 4 || time.Now().Before(end)); n++ {
				err = step()
				time.Sleep(pause)
			}
			return err
		})
	}
	for _, d := range desks {
		repeat(pause, d.round)
	}
	collections := 0
	repeat(5*pause, func() error {
		collections++
		return errors.Join(r.quietly("", "codetree", "gc", "--keep-mb", "0"),
			r.quietly("", "codetree", "verify", "--full"))
	})
	var samples []footprint
	repeat(max(5*pause, 100*time.Millisecond), func() error {
		samples = append(samples, footprintOf(servers))
		return nil
	})
	must(t, crowd.Wait())

	rounds := 0
	for _, d := range desks {
		rounds += d.rounds
		r.dir = d.dir
		r.checkAnswers("the crowd", r.rightAnswers())
	}
	t.Logf("%d rounds, %d collections", rounds, collections)
	checkFlat(t, samples)
}

// serveQuietly starts a server that must never warn.
func serveQuietly(t *testing.T, p project) *server {
	s, err := startServer(p.dir, nil)
	must(t, err)
	t.Cleanup(func() {
		if err := s.stop(); err != nil || s.stderr.Len() > 0 {
			t.Errorf("the server: %v\n%s", err, s.stderr.String())
		}
	})
	return s
}

// round changes the worktree while one server is busy with queries, and then expects the change from both.
func (d *desk) round() error {
	d.rounds++
	active, busy := d.servers[d.rounds/4%2], d.servers[1-d.rounds/4%2]
	var browsing sync.WaitGroup
	var browseErr error
	browsing.Go(func() { browseErr = d.browse(busy) })
	err := d.change(active)
	browsing.Wait()
	err = errors.Join(err, browseErr)
	if err != nil {
		return err
	}
	want := fmt.Sprintf("mark.go::%s#function 3 func %[1]s()\n", d.mark)
	for _, s := range d.servers {
		got, err := s.ask("codetree_search", map[string]any{"query": "Mark", "mode": "exact"})
		if err != nil || got != want {
			return errors.Join(err, fmt.Errorf("worktree %d, round %d: got %q, want %q", d.number, d.rounds, got, want))
		}
	}
	return d.hooks()
}

func (d *desk) change(s *server) (err error) {
	next := fmt.Sprintf("MarkW%dR%d", d.number, d.rounds)
	switch d.rounds % 4 {
	case 0:
		branch := (d.rounds/4 + d.number) % crowdBranches
		next = fmt.Sprint("MarkBranch", branch)
		err = d.quietly("", "git", "checkout", "-q", "-f", "--detach", fmt.Sprint("b", branch))
	case 1:
		_, err = s.ask("codetree_edit", map[string]any{
			"file_path": "mark.go", "old_string": d.mark, "new_string": next,
		})
	case 2:
		err = errors.Join(os.WriteFile(filepath.Join(d.dir, "mark.go"), []byte(markSource(next)), 0o644),
			d.quietly("", "codetree", "index"))
	case 3:
		_, writeErr := s.ask("codetree_write", map[string]any{"file_path": "mark.go", "content": markSource(next)})
		_, noteErr := s.ask("codetree_memory", map[string]any{
			"action": "save", "key": fmt.Sprint("desk", d.number), "content": next,
		})
		err = errors.Join(writeErr, noteErr)
	}
	d.mark = next
	return err
}

// browse asks only what has an answer at every moment of a checkout.
func (d *desk) browse(s *server) error {
	_, searchErr := s.ask("codetree_search", map[string]any{"query": "load user"})
	_, grepErr := s.ask("codetree_search", map[string]any{"query": `load\w+\(`, "mode": "regex"})
	_, revisionErr := s.ask("codetree_find_refs", map[string]any{
		"symbol": "loadUser", "rev": fmt.Sprint("b", d.rounds%crowdBranches),
	})
	_, changesErr := s.ask("codetree_changes", map[string]any{})
	return errors.Join(searchErr, grepErr, revisionErr, changesErr)
}

func (d *desk) hooks() error {
	path := filepath.Join(d.dir, "mark.go")
	event := map[string]any{
		"session_id": fmt.Sprint("desk", d.number), "cwd": d.dir, "hook_event_name": "PostToolUse", "tool_name": "Read",
		"tool_input": map[string]any{"file_path": path},
		"tool_response": map[string]any{"type": "text", "file": map[string]any{
			"filePath": path, "content": markSource(d.mark), "numLines": 4, "startLine": 1, "totalLines": 4,
		}},
	}
	if d.rounds%10 == 3 {
		event["hook_event_name"], event["source"] = "SessionStart", "compact"
	}
	payload, _ := json.Marshal(event)
	return d.quietly(string(payload), "codetree-hook")
}

func (s *server) ask(tool string, arguments map[string]any) (string, error) {
	text, failed, err := s.call(tool, arguments)
	if failed {
		err = fmt.Errorf("%s %v: %s", tool, arguments, text)
	}
	return text, err
}

// quietly runs a program, which must succeed and write no warning.
func (p project) quietly(stdin, program string, args ...string) error {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = p.dir, strings.NewReader(stdin), &stderr
	if stdout, err := cmd.Output(); err != nil || stderr.Len() > 0 {
		return errors.Join(err, fmt.Errorf("%s %v: %s%s", program, args, stdout, &stderr))
	}
	return nil
}

// footprint is a sum over servers. Anonymous resident memory has both Go's heap and C's.
type footprint struct{ memoryKB, descriptors, mappings int }

func footprintOf(servers []*server) (f footprint) {
	for _, s := range servers {
		dir := fmt.Sprint("/proc/", s.cmd.Process.Pid)
		descriptors, _ := os.ReadDir(dir + "/fd")
		mappings, _ := os.ReadFile(dir + "/maps")
		f.memoryKB += statusKB(s.cmd.Process.Pid, "RssAnon")
		f.descriptors += len(descriptors)
		f.mappings += strings.Count(string(mappings), "\n")
	}
	return f
}

func statusKB(pid int, field string) (kb int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if match := regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status); match != nil {
		kb, _ = strconv.Atoi(string(match[1]))
	}
	return kb
}

// checkFlat compares the medians of the run's second and last quarters. A short run is all warm-up.
func checkFlat(t *testing.T, samples []footprint) {
	for name, measure := range map[string]func(footprint) int{
		"memory in kB": func(f footprint) int { return f.memoryKB },
		"descriptors":  func(f footprint) int { return f.descriptors },
		"mappings":     func(f footprint) int { return f.mappings },
	} {
		var medians [4]int
		for quarter := range medians {
			var values []int
			for _, sample := range samples[quarter*len(samples)/4 : (quarter+1)*len(samples)/4] {
				values = append(values, measure(sample))
			}
			slices.Sort(values)
			medians[quarter] = values[len(values)/2]
		}
		t.Logf("%s of all servers, by quarter: %v", name, medians)
		if *soak && (medians[1] == 0 || medians[3] > medians[1]*11/10) {
			t.Errorf("%s grew from %d to %d", name, medians[1], medians[3])
		}
	}
}
