//go:build linux

package e2e

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// inNamespace runs the calling test again in user and mount namespaces of its own, where it can mount
// and lower limits without touching the machine's. It reports whether this is that second run.
func inNamespace(t *testing.T) bool {
	const marker = "CODETREE_TEST_IN_NAMESPACE"
	if os.Getenv(marker) != "" {
		return true
	}
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), marker+"=1", "CODETREE_TEST_BIN="+binDir)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil || err == nil && strings.Contains(string(output), "--- SKIP") {
		t.Skipf("no namespaces here: %v\n%s", err, output)
	} else if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

func mountTmpfs(t *testing.T, dir, size string) {
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size="+size); err != nil {
		t.Skipf("cannot mount: %v", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
}

// fillDisk leaves so many pages free.
func fillDisk(t *testing.T, path string, freePages int) {
	if err := os.WriteFile(path, make([]byte, 8<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk is not full: %v", err)
	}
	info, err := os.Stat(path)
	must(t, err)
	must(t, os.Truncate(path, info.Size()-int64(freePages*os.Getpagesize())))
}

func TestAFullDiskGivesAnswersAndLosesNothing(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	r := newRig(t, 20)
	r.write("tally.txt", tally(0))
	disk := t.TempDir()
	mountTmpfs(t, disk, "4m")
	must(t, os.CopyFS(filepath.Join(disk, "p"), os.DirFS(r.dir)))
	r.dir = filepath.Join(disk, "p")
	filler := filepath.Join(disk, "filler")
	checkAnswers := func() { r.checkAnswers("the disk filled", r.rightAnswers()) }

	// The disk fills at different points of making the store, and of updating it.
	for _, freePages := range []int{0, 4, 12, 20, 30} {
		must(t, os.RemoveAll(r.store()))
		for range 2 {
			r.churn()
			fillDisk(t, filler, freePages)
			checkAnswers()
			must(t,
				errors.Join(os.Remove(filler), os.RemoveAll(filepath.Join(os.Getenv("XDG_CACHE_HOME"), "codetree"))))
			r.codetree("verify", "--full")
		}
	}

	r.codetree("memory", "save", "before", "kept")
	s := serveProject(t, r.project)
	s.mustCall(t, "codetree_search", map[string]any{"query": "parse"})
	r.write("late.go", "package p\n\nfunc Late() {}\n")
	fillDisk(t, filler, 0)
	got := s.mustCall(t, "codetree_read", map[string]any{"symbol_id": "Late", "session_id": "s"})
	if !strings.Contains(got, "func Late") {
		t.Errorf("the read gave %q", got)
	}
	for tool, arguments := range map[string]map[string]any{
		"codetree_edit":   nextTally(0),
		"codetree_write":  {"file_path": "tally.txt", "content": "short"},
		"codetree_memory": {"action": "save", "key": "during", "content": "refused"},
	} {
		if text, failed, err := s.call(tool, arguments); err != nil || !failed || !namesFullDisk(text) {
			t.Errorf("%s gave %q, %v", tool, text, err)
		}
	}
	if r.read("tally.txt") != tally(0) {
		t.Error("the file has changed")
	}
	listing, stderr, code := r.try("memory", "list", "--json")
	if code != 0 || notesIn(t, listing)["before"] != "kept" {
		t.Errorf("the notes are %s%s", listing, stderr)
	}
	if _, stderr, code := r.try("gc", "--keep-mb", "0"); code != 0 && !namesFullDisk(stderr) {
		t.Errorf("gc: exit %d: %s", code, stderr)
	}

	must(t, os.Remove(filler))
	s.mustCall(t, "codetree_edit", nextTally(0))
	if notes := notesIn(t, r.codetree("memory", "list", "--json")); len(notes) != 1 || notes["before"] != "kept" {
		t.Errorf("the notes are %v", notes)
	}
	r.codetree("verify", "--full")
	checkAnswers()
}

func namesFullDisk(message string) bool {
	return strings.Contains(message, "no space left") || strings.Contains(message, "disk is full")
}

func TestAReadOnlyStoreStillAnswers(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	r := newRig(t, 4)
	r.codetree("memory", "save", "before", "kept")
	r.codetree("index")
	readOnly := func(dir string) {
		if err := syscall.Mount(dir, dir, "", syscall.MS_BIND, ""); err != nil {
			t.Skipf("cannot mount: %v", err)
		}
		t.Cleanup(func() { must(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
		// A user namespace may not clear these flags where the mount beneath has them.
		must(t,
			syscall.Mount("", dir, "",
				syscall.MS_BIND|syscall.MS_REMOUNT|syscall.MS_RDONLY|syscall.MS_NOSUID|syscall.MS_NODEV, ""))
	}
	// First the index moves to the cache folder, and then to a temporary one.
	for _, dir := range []string{filepath.Join(r.dir, ".git"), os.Getenv("HOME")} {
		readOnly(dir)
		r.churn()
		r.checkAnswers(dir+" became read-only", r.rightAnswers())
		listing, stderr, _ := r.try("memory", "list", "--json")
		if notesIn(t, listing)["before"] != "kept" || !strings.Contains(stderr, "keeping the index elsewhere") {
			t.Errorf("memory list gave %s%s", listing, stderr)
		}
		_, stderr, code := r.try("memory", "save", "during", "refused")
		if code != 1 || !strings.Contains(stderr, "read-only file system") {
			t.Errorf("memory save: exit %d: %s", code, stderr)
		}
	}
}

func TestTheStoreIsPrivate(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	r := newRig(t, 4)
	s := serveQuietly(t, r.project)
	s.mustCall(t, "codetree_read", map[string]any{"symbol_id": "saveUser", "session_id": "s"})
	r.codetree("memory", "save", "key", "a note")
	r.codetree("gc")
	for _, dir := range []string{r.store(), filepath.Join(os.Getenv("XDG_DATA_HOME"), "codetree")} {
		must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
			return err
		}))
	}
}

func (s *server) watches() (count int) {
	infos, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fdinfo/*", s.cmd.Process.Pid))
	for _, path := range infos {
		info, _ := os.ReadFile(path)
		count += strings.Count(string(info), "inotify wd:")
	}
	return count
}

func (s *server) expectFresh(t *testing.T, p project, path, name string) {
	t.Helper()
	p.write(path, "package p\n\nfunc "+name+"() {}\n")
	got := s.mustCall(t, "codetree_search", map[string]any{"query": name, "mode": "exact"})
	if !strings.HasPrefix(got, path+"::"+name+"#") {
		t.Errorf("after a write of %s to %s: %q", name, path, got)
	}
}

func TestIgnoredFoldersAreNotWatchedAndOverflowLosesNothing(t *testing.T) {
	r := newRig(t, 4)
	r.write(".gitignore", "ignored/\n*.log\n")
	for n := range shortOrSoak(2000, 20_000) {
		must(t, os.MkdirAll(filepath.Join(r.dir, "ignored", strconv.Itoa(n%100), strconv.Itoa(n)), 0o755))
	}
	s := serveQuietly(t, r.project)
	s.expectFresh(t, r.project, "src/a.go", "First")
	if watches := s.watches(); watches == 0 {
		t.Skip("this file system is not watched")
	} else if watches != 2 {
		t.Errorf("%d folders are watched, want the root and src", watches)
	}

	limit, err := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	must(t, err)
	events, _ := strconv.Atoi(strings.TrimSpace(string(limit)))
	if events > 1<<17 {
		t.Skip("the queue is too long to fill")
	}
	r.write("0.log", "")
	r.write("1.log", "")
	// A stopped server cannot drain its queue. The kernel would fold equal events that follow each other.
	must(t, s.cmd.Process.Signal(syscall.SIGSTOP))
	for n := range events + 1000 {
		must(t, os.Chmod(filepath.Join(r.dir, strconv.Itoa(n%2)+".log"), 0o644))
	}
	r.write("lost/b.go", "package p\n\nfunc Unheard() {}\n")
	must(t, s.cmd.Process.Signal(syscall.SIGCONT))
	got := s.mustCall(t, "codetree_search", map[string]any{"query": "Unheard"})
	if !strings.HasPrefix(got, "lost/b.go::") {
		t.Errorf("after the overflow: %q", got)
	}
	s.expectFresh(t, r.project, "lost/b.go", "Again")
}

func TestAnswersStayFreshWhenWatchesRunOut(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	r := newRig(t, 4)
	// This limit belongs to the test's own user namespace.
	if err := os.WriteFile("/proc/sys/user/max_inotify_watches", []byte("3"), 0); err != nil {
		t.Skipf("cannot limit watches: %v", err)
	}
	s := serveProject(t, r.project)
	for _, name := range []string{"First", "Again"} {
		for n := range 6 {
			s.expectFresh(t, r.project, fmt.Sprintf("d%d/a.go", n), fmt.Sprint(name, n))
		}
	}
}
