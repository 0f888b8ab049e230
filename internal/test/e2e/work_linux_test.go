package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// work is what a server logged that it did.
type work struct{ gitProcesses, filesHashed, filesRead int }

// workOf runs one server from start to stop.
func workOf(t *testing.T, p project, session func(*server)) work {
	// A file written within the last tick of the file system's clock is hashed again, to be safe.
	time.Sleep(100 * time.Millisecond)
	s, err := startServer(p.dir, append(os.Environ(), "CODETREE_LOG=debug"))
	must(t, err)
	s.mustCall(t, "codetree_search", map[string]any{"query": "nothing", "mode": "exact"})
	session(s)
	must(t, s.stop())
	log := s.stderr.String()
	if strings.Contains(log, "checking files by stat") {
		t.Skip("this file system has no inotify")
	}
	return work{strings.Count(log, "run git"), strings.Count(log, "hash file"), strings.Count(log, "read file")}
}

func TestWorkFollowsTheChangeAndTheAnswer(t *testing.T) {
	const files = 50
	isolate(t)
	p := newProject(t, t.TempDir())
	for i := range files {
		p.write(fmt.Sprintf("f%d.go", i), fmt.Sprintf("package p\n\nfunc Common%d() {}\n", i))
	}
	p.write("rare.go", "package p\n\n// a quixotic zebra\n")
	p.git("add", ".")
	p.git("commit", "-qm", "first")
	idle := func(*server) {}

	if cold := workOf(t, p, idle); cold.filesHashed != files+1 || cold.filesRead != files+1 {
		t.Errorf("a cold start: %+v, want each file hashed once and read once", cold)
	}
	warm := workOf(t, p, idle)
	if warm.gitProcesses != 1 || warm.filesHashed+warm.filesRead > 0 {
		t.Errorf("a warm start: %+v, want git to list its settings, and no file opened", warm)
	}
	for _, step := range []struct {
		name         string
		hashed, read int
		session      func(*server)
	}{
		{"symbol searches", 0, 0, func(s *server) {
			for i := range files {
				s.mustCall(t, "codetree_search", map[string]any{"query": fmt.Sprint("Common", i)})
			}
		}},
		{"reads of a symbol by name", 0, 1, func(s *server) {
			for range 3 {
				s.mustCall(t, "codetree_read", map[string]any{"symbol_id": "Common7"})
			}
		}},
		{"a search for rare text", 0, 1, func(s *server) {
			s.mustCall(t, "codetree_search", map[string]any{"query": "quixotic.*zebra", "mode": "regex"})
		}},
		// Background work may look between the write's events.
		{"an edit and its commit", 3, 2, func(s *server) {
			p.write("f0.go", "package p\n\nfunc Edited() {}\n")
			p.git("commit", "-qam", "second")
			reply := s.mustCall(t, "codetree_search", map[string]any{"query": "Edited"})
			if !strings.Contains(reply, "f0.go") {
				t.Errorf("the edit was not seen: %s", reply)
			}
		}},
	} {
		got := workOf(t, p, step.session)
		if got.gitProcesses > warm.gitProcesses || got.filesHashed > step.hashed || got.filesRead > step.read {
			t.Errorf("%s: %+v, want no more git than a start, at most %d files hashed and %d read", step.name, got,
				step.hashed, step.read)
		}
	}
}
