//go:build linux

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"codetree/cas"
)

// capMemory makes allocation fail in the server past a limit. The race detector's shadow memory leaves no room for one.
func (s *server) capMemory(t *testing.T, bytes uint64) {
	if !hasRaceDetector() {
		must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: bytes, Max: bytes}, nil))
	}
}

func (s *server) expect(t *testing.T, wantFailure bool, want, tool string, arguments map[string]any) {
	t.Helper()
	defer time.AfterFunc(hang, func() { _ = s.cmd.Process.Kill() }).Stop()
	text, failed, err := s.call(tool, arguments)
	if err != nil {
		t.Fatalf("%s %.100s: %v", tool, fmt.Sprint(arguments), err)
	}
	// No reply is longer than a read's cap and a note.
	if failed != wantFailure || !strings.Contains(text, want) || len(text) > 41_000 {
		t.Errorf("%s %.100s: isError %v, %d bytes, want %q in %.300q", tool, fmt.Sprint(arguments), failed, len(text),
			want, text)
	}
}

func TestInputPastEachLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	type args = map[string]any
	r := newRig(t, 4)
	s, err := startServer(r.dir, append(os.Environ(), "GOMAXPROCS=2"))
	must(t, err)
	s.capMemory(t, 1<<30)
	r.write("brackets.js", strings.Repeat("[", 100_000))
	r.write("comment.c", "/*"+strings.Repeat("never closed\n", 80_000))
	r.write("bundle.js", strings.Repeat("var a=function(b){return b+1};", 70_000)+"needle()")
	r.write("lines.txt", strings.Repeat("x\n", 6000))
	r.write("long.txt", strings.Repeat("a long line\n", 400_000))
	// Text at first, and then a hole that is larger than the cap.
	r.write("huge.txt", strings.Repeat("text\n", 10_000))
	must(t, os.Truncate(filepath.Join(r.dir, "huge.txt"), 8<<30))

	s.expect(t, false, "f002.go::saveUser#function", "codetree_search", args{"query": "saveUser"})
	s.expect(t, false, "bundle.js", "codetree_search", args{"query": "needle", "mode": "text"})
	s.expect(t, false, "too large", "codetree_probe", args{"query": "long line"})
	s.expect(t, false, "next_cursor", "codetree_search", args{
		"query": "never closed", "mode": "text", "limit": 1 << 40,
	})
	s.expect(t, false, "longer line", "codetree_read", args{"file_path": "bundle.js", "offset": 1, "limit": 1})
	s.expect(t, false, "offset=", "codetree_read", args{"file_path": "lines.txt"})
	s.expect(t, false, "300000\ta long line", "codetree_read", args{
		"file_path": "long.txt", "offset": 300_000, "limit": 1,
	})
	s.expect(t, true, "1 GiB", "codetree_read", args{"file_path": "huge.txt"})
	s.expect(t, true, "64 MiB", "codetree_edit", args{"file_path": "huge.txt", "old_string": "text", "new_string": "x"})
	s.expect(t, true, "64 MiB", "codetree_edit", args{
		"file_path": "lines.txt", "old_string": "x", "new_string": strings.Repeat("y", 1<<20), "replace_all": true,
	})
	long := strings.Repeat("a.", 2<<20)
	s.expect(t, true, "", "codetree_read", args{"symbol_id": long})
	s.expect(t, true, "4096 bytes", "codetree_read", args{"file_path": strings.Repeat("a/", 2<<20)})
	s.expect(t, true, "1024 bytes", "codetree_search", args{"query": "a", "rev": long})
	s.expect(t, true, "", "codetree_search", args{"query": "((a{1000}){1000}){1000}", "mode": "regex"})
	s.expect(t, true, "", "codetree_search", args{"query": long, "mode": "regex"})
	s.expect(t, true, "1024 bytes", "codetree_search", args{
		"query": "a", "file_pattern": strings.Repeat("{a,b}", 1000),
	})
	s.expect(t, true, "", "codetree_search", args{"query": long})
	s.expect(t, true, "", "codetree_explore", args{"query": long})
	s.expect(t, true, "", "codetree_memory", args{"action": "save", "key": "k", "content": long})

	r.write(".codetreerc.json", `{"maxFiles": 3}`)
	s.expect(t, true, "maxFiles", "codetree_search", args{"query": "a"})
	s.expect(t, true, "maxFiles", "codetree_search", args{"query": "a", "rev": "HEAD"})
	must(t, os.Truncate(filepath.Join(r.dir, ".codetreerc.json"), 8<<30))
	s.expect(t, true, ".codetreerc.json", "codetree_search", args{"query": "a"})
	t.Logf("peak memory: %d kB", statusKB(s.cmd.Process.Pid, "VmHWM"))
	must(t, s.stop())

	home := os.Getenv("HOME")
	for _, dir := range []string{home, "/"} {
		if _, stderr, code := r.try("-C", dir, "index"); code != 1 || !strings.Contains(stderr, "not a project") {
			t.Errorf("in %s: exit %d: %s", dir, code, stderr)
		}
	}
	inHome := serveProject(t, project{t, home})
	inHome.expect(t, true, "not a project", "codetree_search", args{"query": "a"})
}

func TestFIFOsAndLinkLoopsAreSkipped(t *testing.T) {
	r := newRig(t, 4)
	s := serveProject(t, r.project)
	s.expectFresh(t, r.project, "before.go", "Before")
	at := func(name string) string { return filepath.Join(r.dir, name) }
	must(t, errors.Join(
		unix.Mkfifo(at("pipe.go"), 0o644), os.Remove(at("f000.go")), unix.Mkfifo(at("f000.go"), 0o644),
		os.Symlink("b.go", at("a.go")), os.Symlink("a.go", at("b.go")), os.Symlink(".", at("self")),
		os.Symlink("/dev/zero", at("zero.go")),
	))
	defer time.AfterFunc(hang, func() { _ = s.cmd.Process.Kill() }).Stop()
	s.expectFresh(t, r.project, "after.go", "After")
	for _, name := range []string{"pipe.go", "f000.go", "a.go", "zero.go"} {
		s.expect(t, true, name, "codetree_read", map[string]any{"file_path": name})
		s.expect(t, true, name, "codetree_write", map[string]any{"file_path": name, "content": "x"})
	}
	s.expect(t, false, "f000.go (not compared", "codetree_changes", map[string]any{})
	listing := r.codetree("files")
	for _, want := range []string{
		"f000.go\tskipped: ", "a.go\tskipped: symbolic link", "self\tskipped: symbolic link",
	} {
		if !strings.Contains(listing, want) {
			t.Errorf("no %q in\n%s", want, listing)
		}
	}
	must(t, unix.Mkfifo(at(".codetreerc.json"), 0o644))
	s.expect(t, true, ".codetreerc.json", "codetree_search", map[string]any{"query": "After"})
}

func TestUnreadableFilesAreListedAndReadOnceTheyCanBe(t *testing.T) {
	r := newRig(t, 4)
	r.write("closed/a.go", "package p\n\nfunc Inside() {}\n")
	run := func(args ...string) string {
		cmd := r.command(args...)
		if os.Getuid() == 0 {
			// As another user of a new namespace, root keeps its files but not its right to read everything.
			ids := []syscall.SysProcIDMap{{ContainerID: 1, HostID: 0, Size: 1}}
			cmd.SysProcAttr = &syscall.SysProcAttr{
				Cloneflags: syscall.CLONE_NEWUSER, UidMappings: ids, GidMappings: ids,
			}
		}
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Skipf("no namespaces here: %v", err)
		}
		return string(output)
	}
	chmod := func(mode os.FileMode) {
		must(t,
			errors.Join(os.Chmod(filepath.Join(r.dir, "f002.go"), mode),
				os.Chmod(filepath.Join(r.dir, "closed"), mode)))
	}
	chmod(0)
	defer chmod(0o755)
	got := run("files") + run("read", "f002.go")
	for _, want := range []string{
		"f001.go\tgo", "f002.go\tskipped: unreadable", "closed/\tskipped: unreadable", `"f002.go": permission denied`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	chmod(0o755)
	got = run("search", "--limit", "0")
	if !strings.Contains(got, "::saveUser#") || !strings.Contains(got, "::Inside#") {
		t.Errorf("once readable:\n%s", got)
	}
}

func TestAFileThatKeepsChangingPoisonsNothing(t *testing.T) {
	r := newRig(t, 4)
	s := serveQuietly(t, r.project)
	var stop atomic.Bool
	written := make(chan error)
	go func() {
		var err error
		for n := 0; err == nil && !stop.Load(); n++ {
			source := strings.Repeat("\n", n%7) + "package p\n" +
				strings.Repeat(fmt.Sprintf("func Busy%d() { saveUser() }\n", n), 1+n%50)
			err = os.WriteFile(filepath.Join(r.dir, "busy.go"), []byte(source), 0o644)
			time.Sleep(100 * time.Microsecond)
		}
		written <- err
	}()
	for range shortOrSoak(25, 500) {
		s.expect(t, false, "", "codetree_search", map[string]any{"query": "Busy"})
		s.expect(t, false, "", "codetree_find_refs", map[string]any{"symbol": "saveUser"})
	}
	stop.Store(true)
	must(t, <-written)
	var outline struct{ Hash string }
	must(t, json.Unmarshal([]byte(r.codetree("file", "busy.go", "--json")), &outline))
	if outline.Hash != cas.Sum([]byte(r.read("busy.go"))).String() {
		t.Errorf("the hash is %s", outline.Hash)
	}
	r.codetree("verify", "--full")
	r.checkAnswers("the writes", r.rightAnswers())
}

func TestRepositoryTextStaysText(t *testing.T) {
	const escapes, forged = "\x1b]0;title\a\u009b2J\r", "\nFORGED"
	r := newRig(t, 4)
	name := "dir" + escapes + forged + "/odd" + escapes + forged + ".go"
	source := "package p\n\nimport \"x\x1b[2J\"\n\n// Odd \x1b[2J.\n" +
		"func Odd(a /* \x1b[2J */ int) { saveUser() } // " + escapes + "\n"
	r.write(name, source)
	r.write(name+".md", "# Odd heading "+escapes+"\n")
	r.write(name+".pem", "")
	r.git("add", "-A")
	r.git("commit", "-q", "-m", "subject \x1b[2J", "--author", "name \x1b[2J <a@example.com>")
	hash := cas.Sum([]byte(source)).String()
	r.codetree("memory", "save", "key", "note "+escapes, "--symbol", "Odd")
	r.write(name, strings.Replace(source, "int)", "int, b int)", 1)+strings.Repeat("// more\n", 3))
	r.write(".codetreerc.json", `{"\u001b[2J\nFORGED": 1, "ignore": ["[\u001b"], "hooks": {"mode": "\u001b"}}`)

	for _, args := range [][]string{
		{"files"}, {"search", "odd"}, {"grep", "Odd"}, {"read", name}, {"read", name, "--expected-hash", hash},
		{"file", name}, {"file", name + ".md"}, {"symbol", "Odd"}, {"callers", "saveUser"}, {"callees", "Odd"},
		{"impact", "saveUser"}, {"outline"}, {"summary"}, {"changes"}, {"changes", "HEAD~1"}, {"history", "Odd"},
		{"memory", "list"}, {"memory", "recall", "note"}, {"explore", "Odd"}, {"status"}, {"doctor"},
		{"symbol", "Odf"}, {"read", name + "x"}, {"search", "--rev", name},
	} {
		stdout, stderr, code := r.try(args...)
		output := stdout + stderr
		if code > 1 || strings.ContainsAny(output, "\x1b\a\u009b\r") || strings.Contains(output, forged) {
			t.Errorf("%q: exit %d: %q", args, code, output)
		}
	}

	s := serveProject(t, r.project)
	for _, call := range []struct{ tool, key, value string }{
		{"search", "query", "odd"}, {"probe", "query", "Odd"}, {"read", "file_path", name},
		{"outline", "file_path", name}, {"find_refs", "symbol", "saveUser"}, {"structure", "path", ""},
		{"summary", "", ""}, {"changes", "base", "HEAD~1"}, {"memory", "action", "list"}, {"explore", "query", "Odd"},
	} {
		text := s.mustCall(t, "codetree_"+call.tool, map[string]any{call.key: call.value})
		if strings.Contains(text, forged) {
			t.Errorf("%s: %q", call.tool, text)
		}
	}
	text := s.mustCall(t, "codetree_edit", map[string]any{
		"file_path": name, "old_string": "b int", "new_string": "c int",
	})
	if strings.Contains(text, forged) {
		t.Errorf("edit: %q", text)
	}

	written := filepath.Join(t.TempDir(), "written")
	for _, option := range []string{
		"--output=" + written, "HEAD\n--output=" + written, "HEAD...--output=" + written, "--all",
	} {
		for _, arguments := range []map[string]any{
			{"base": option}, {"head": option}, {"symbol": "Odd", "base": option}, {"symbol": "Odd", "head": option},
		} {
			s.expect(t, true, "no commit", "codetree_changes", arguments)
		}
	}
	if _, err := os.Stat(written); err == nil {
		t.Error("a revision was taken for an option")
	}
}
