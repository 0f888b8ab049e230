//go:build linux

package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// crashRig remembers what was acknowledged, and so must survive.
type crashRig struct {
	*rig
	edits int
	// batches counts the edits of all the batchFiles together.
	batches int
	notes   map[string]string
	// durations has how long each command last took when it was not killed in time.
	durations map[string]time.Duration
	// remote is a folder to push to.
	remote string
}

var batchFiles = []string{"one.txt", "sub/two.txt", "sub/three.txt"}

func nextBatch(count int) map[string]any {
	var edits []map[string]any
	for _, name := range batchFiles {
		edit := nextTally(count)
		edit["file_path"] = name
		edits = append(edits, edit)
	}
	return map[string]any{"edits": edits}
}

func (p project) allHave(count int) bool {
	return !slices.ContainsFunc(batchFiles, func(name string) bool { return p.read(name) != tally(count) })
}

// tally is large, so that a write of it in place would often be caught half done.
func tally(edits int) string {
	return fmt.Sprintf("count=%d;\n%s", edits, strings.Repeat("a line that stays as it is\n", 1000))
}

func nextTally(edits int) map[string]any {
	return map[string]any{
		"file_path": "tally.txt", "old_string": fmt.Sprintf("count=%d;", edits),
		"new_string": fmt.Sprintf("count=%d;", edits+1),
	}
}

func newCrashRig(t *testing.T, files int) *crashRig {
	c := &crashRig{rig: newRig(t, files), notes: map[string]string{}, durations: map[string]time.Duration{}}
	c.remote = t.TempDir()
	for _, name := range append(batchFiles, "tally.txt") {
		c.write(name, tally(0))
	}
	return c
}

func TestKillsAtRandomMomentsLoseNothing(t *testing.T) {
	c := newCrashRig(t, 15)
	victims := []struct {
		name string
		kill func() bool
	}{
		{"index", c.killIndexing}, {"edit", c.killEditing}, {"note", c.killNoteSaving}, {"gc", c.killCollecting},
		{"batch", c.killBatch}, {"pull", c.killPulling},
	}
	kills := shortOrSoak(len(victims), 2000)
	for n := range kills {
		victim := victims[n%len(victims)]
		for !victim.kill() {
			continue // It had finished, which does not count.
		}
		c.checkWhole(fmt.Sprintf("kill %d (%s)", n, victim.name))
		if done := n + 1; done%100 == 0 || done == kills {
			t.Logf("%d kills; %d edits, %d batches and %d notes acknowledged", done, c.edits, c.batches, len(c.notes))
		}
	}
}

// checkWhole allows the one edit that was under way to have happened or not.
func (c *crashRig) checkWhole(after string) {
	if content := c.read("tally.txt"); content == tally(c.edits+1) {
		c.edits++
	} else if content != tally(c.edits) {
		c.t.Fatalf("after %s and %d edits the file has %d bytes, from %.20q", after, c.edits, len(content), content)
	}
	saved := notesIn(c.t, c.codetree("memory", "list", "--json", "--limit", "0"))
	// That command has finished or dropped a batch that was under way.
	if c.allHave(c.batches + 1) {
		c.batches++
	} else if !c.allHave(c.batches) {
		c.t.Fatalf("after %s and %d batches the files are neither all old nor all new", after, c.batches)
	}
	for key, content := range saved {
		if content != noteText(key) {
			c.t.Fatalf("after %s note %s is %q", after, key, content)
		}
	}
	for key := range c.notes {
		if saved[key] == "" {
			c.t.Fatalf("after %s note %s is lost", after, key)
		}
	}
	maps.Copy(c.notes, saved)
	c.codetree("verify", "--full")
	c.checkAnswers(after, c.rightAnswers())
}

func noteText(key string) string { return "the note with key " + key + " ends here" }

// killCommand kills at a moment drawn from the time that the command takes.
func (c *crashRig) killCommand(args ...string) (killed bool) {
	name := strings.Join(args, " ")
	cmd := c.command(args...)
	must(c.t, cmd.Start())
	started := time.Now()
	if usual := c.durations[name]; usual > 0 {
		defer time.AfterFunc(time.Duration(c.random.Int64N(int64(usual*5/4))), func() { _ = cmd.Process.Kill() }).Stop()
	}
	err := cmd.Wait()
	if cmd.ProcessState.Exited() {
		must(c.t, err)
		c.durations[name] = time.Since(started)
	}
	return !cmd.ProcessState.Exited()
}

func (c *crashRig) killIndexing() bool {
	c.churn()
	switch c.random.IntN(4) {
	case 0:
		return c.killCommand("reindex")
	case 1:
		c.commit()
		return c.killCommand("index", "--rev", "HEAD")
	}
	return c.killCommand("index")
}

func (c *crashRig) killCollecting() bool {
	c.churn()
	c.codetree("index")
	return c.killCommand("gc", "--keep-mb", "0")
}

// killPulling pulls into an empty index, or into one that lacks the last commit.
func (c *crashRig) killPulling() bool {
	c.churn()
	c.commit()
	pusher := c.command("push", c.remote)
	pusher.Env = append(pusher.Environ(), "CODETREE_DIR="+c.remote+"-store")
	must(c.t, pusher.Run())
	if c.random.IntN(2) == 0 {
		c.removeIndex()
	}
	return c.killCommand("pull", c.remote)
}

func (r *rig) removeIndex() {
	paths, _ := filepath.Glob(filepath.Join(r.store(), "index-*"))
	for _, path := range paths {
		must(r.t, os.RemoveAll(path))
	}
}

// killServer makes calls back to back until the kill, which comes at a random moment of about the third to fifth.
func (c *crashRig) killServer(tool string, arguments func() map[string]any, acknowledged func()) bool {
	s, err := startServer(c.dir, nil)
	must(c.t, err)
	for calls := 0; ; calls++ {
		started := time.Now()
		text, failed, err := s.call(tool, arguments())
		if err != nil {
			_ = s.stop()
			if s.cmd.ProcessState.Exited() || calls <= 1 {
				c.t.Fatalf("the server ended by itself: %v", err)
			}
			return true
		}
		if failed {
			c.t.Errorf("%s: %s", tool, text)
		} else {
			acknowledged()
		}
		if calls == 1 {
			time.AfterFunc(time.Duration(c.random.Int64N(int64(3*time.Since(started)))), func() {
				_ = s.cmd.Process.Kill()
			})
		}
	}
}

func (c *crashRig) killEditing() bool {
	return c.killServer("codetree_edit", func() map[string]any { return nextTally(c.edits) }, func() { c.edits++ })
}

func (c *crashRig) killBatch() bool {
	return c.killServer("codetree_edit", func() map[string]any { return nextBatch(c.batches) }, func() { c.batches++ })
}

func (c *crashRig) killNoteSaving() bool {
	var key string
	return c.killServer("codetree_memory", func() map[string]any {
		key = fmt.Sprint("k", len(c.notes))
		return map[string]any{"action": "save", "key": key, "content": noteText(key)}
	}, func() { c.notes[key] = noteText(key) })
}
