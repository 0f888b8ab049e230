//go:build linux && (amd64 || arm64)

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// batchRig has files in two folders that a batch raises to the next count together.
type batchRig struct {
	*rig
	count int
}

func newBatchRig(t *testing.T) *batchRig {
	b := &batchRig{rig: newRig(t, 2)}
	for _, name := range batchFiles {
		b.write(name, tally(0))
	}
	b.codetree("index")
	return b
}

func (b *batchRig) serveNextBatch(t *testing.T) *exec.Cmd {
	requests := filepath.Join(t.TempDir(), "requests")
	must(t, os.WriteFile(requests, []byte(handshake+callLine(1, "codetree_edit", nextBatch(b.count))), 0o600))
	file, err := os.Open(requests)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	cmd := b.command("serve")
	cmd.Stdin = file
	return cmd
}

// settle checks that the files are all old or all have the next count, with nothing left beside them.
func (b *batchRig) settle(after string, next int) (isNew bool) {
	isNew = b.allHave(next)
	if !isNew && !b.allHave(b.count) {
		b.t.Fatalf("after %s the files are neither all old nor all new", after)
	}
	if status := b.git("ls-files", "--others"); strings.Contains(status, ".codetree") {
		b.t.Fatalf("after %s:\n%s", after, status)
	}
	if isNew {
		b.count = next
	}
	return isNew
}

func TestAKillAtEachStepOfABatchLeavesAllOldOrAllNew(t *testing.T) {
	b := newBatchRig(t)
	running := serveProject(t, b.project)
	nextCommands := []func(){
		func() { b.codetree("memory", "list") },
		func() { running.mustCall(t, "codetree_read", map[string]any{"file_path": "one.txt"}) },
		func() { b.codetree("grep", "count") },
	}
	for _, victim := range []struct {
		name    string
		change  int
		prepare func() *exec.Cmd
	}{
		{"a batch", 1, func() *exec.Cmd { return b.serveNextBatch(t) }},
		{"an undo", -1, func() *exec.Cmd {
			running.mustCall(t, "codetree_edit", nextBatch(b.count))
			b.count++
			return b.command("undo")
		}},
	} {
		mixed, dropped := 0, 0
		for step, killed := 1, true; killed; step++ {
			killed = killAtWriteStep(t, victim.prepare(), step)
			next := b.count + victim.change
			if !b.allHave(b.count) && !b.allHave(next) {
				mixed++
			}
			nextCommands[step%len(nextCommands)]()
			if !b.settle(fmt.Sprintf("a kill at step %d of %s", step, victim.name), next) {
				dropped++
			}
		}
		t.Logf("%s: %d kills between two renames, %d before the first", victim.name, mixed, dropped)
		if mixed == 0 || dropped == 0 {
			t.Errorf("%s was not killed both before and between its renames", victim.name)
		}
	}
}

func TestABatchOnAFullDiskLeavesAllOldOrAllNew(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	b := newBatchRig(t)
	disk := t.TempDir()
	mountTmpfs(t, disk, "4m")
	must(t, os.CopyFS(filepath.Join(disk, "p"), os.DirFS(b.dir)))
	b.dir = filepath.Join(disk, "p")
	filler := filepath.Join(disk, "filler")
	s := serveProject(t, b.project)
	s.mustCall(t, "codetree_edit", nextBatch(b.count))
	b.count++
	// The disk fills at the journal, in each staged file, and at last not at all.
	for freePages, done := 0, false; !done; freePages++ {
		fillDisk(t, filler, freePages)
		text, failed, err := s.call("codetree_edit", nextBatch(b.count))
		must(t, err)
		done = b.settle(fmt.Sprintf("a batch with %d pages free", freePages), b.count+1)
		if done == failed || failed && !namesFullDisk(text) || done && freePages == 0 {
			t.Fatalf("with %d pages free: %q", freePages, text)
		}
		must(t, os.Remove(filler))
	}
	fillDisk(t, filler, 0)
	if _, stderr, code := b.try("undo"); code == 0 || !namesFullDisk(stderr) || b.settle("an undo", b.count-1) {
		t.Errorf("undo on a full disk: exit %d: %s", code, stderr)
	}
	must(t, os.Remove(filler))
	b.codetree("undo")
	if !b.settle("an undo with room", b.count-1) {
		t.Error("nothing was undone")
	}
}
