//go:build linux

package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codetree/cas"
)

func TestDamagedStoresGiveRightAnswers(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	r := newRig(t, 15)
	notes := map[string]string{}
	for _, key := range []string{"one", "two", "three"} {
		notes[key] = noteText(key)
		r.codetree("memory", "save", key, notes[key])
	}
	remote := t.TempDir()
	oldHash, templates := r.usedStores(remote)
	want := r.rightAnswers()
	reread := []string{"read", "long.txt", "--expected-hash", oldHash}
	diff, whole := r.codetree(reread...), r.codetree("read", "long.txt")
	if !strings.Contains(diff, "@@") {
		t.Fatalf("the sound store gave no diff:\n%s", diff)
	}

	firsts := [][]string{{"verify", "--full"}, {"gc", "--keep-mb", "0"}, reread, {"pull", remote}, nil}
	rounds, reported := shortOrSoak(12, 1000), 0
	for round := range rounds {
		must(t, os.RemoveAll(r.store()))
		must(t, os.CopyFS(r.store(), os.DirFS(templates[round%len(templates)])))
		what := fmt.Sprintf("round %d:", round)
		for range 1 + r.random.IntN(3) {
			what += r.damageAFile()
		}
		state, _ := os.ReadFile(filepath.Join(r.store(), "state.db"))
		// Whichever program meets the damage first must cope.
		first := firsts[r.random.IntN(len(firsts))]
		if first != nil {
			stdout, stderr, code := r.try(first...)
			if first[0] == "verify" && code == 1 && strings.Contains(stdout, "damage: ") {
				reported++
			} else if code != 0 || first[0] == "read" && stdout != diff && stdout != whole {
				t.Fatalf("%s %v: exit %d\n%s%s", what, first, code, stdout, stderr)
			}
		}
		r.checkAnswers(what, want)
		listing, stderr, code := r.try("memory", "list", "--json")
		if code != 0 && r.isLeftAsNewer(state, stderr) {
			r.checkUndo(what)
			continue
		} else if code != 0 {
			t.Fatalf("%s memory list: %s", what, stderr)
		}
		saved := notesIn(t, listing)
		for key, content := range saved {
			if notes[key] != content {
				t.Fatalf("%s note %q is %q", what, key, content)
			}
		}
		isExplained := strings.Contains(listing+stderr, "set aside") || strings.Contains(what, "removed state.db;")
		if len(saved) < len(notes) && !isExplained {
			t.Fatalf("%s notes were lost without a word", what)
		}
		r.checkUndo(what)
	}
	t.Logf("%d damaged stores; verify ran first and reported damage in %d", rounds, reported)
}

// isLeftAsNewer reports whether damage raised the format number of state.db, which was then refused and kept as it was.
// Nothing tells such a file from a later release's.
func (r *rig) isLeftAsNewer(before []byte, complaint string) bool {
	const formatAt = 60
	after, _ := os.ReadFile(filepath.Join(r.store(), "state.db"))
	isRaised := len(before) >= formatAt+4 && binary.BigEndian.Uint32(before[formatAt:]) > 1
	return isRaised && bytes.Equal(before, after) && strings.Contains(complaint, "newer codetree")
}

// checkUndo takes back the batch that usedStores made, or is refused and changes nothing. It then restores the files.
func (r *rig) checkUndo(after string) {
	_, stderr, code := r.try("undo")
	if undone, refused := code == 0 && r.allHave(0), code == 1 && r.allHave(1); !undone && !refused {
		r.t.Fatalf("%s undo: exit %d, and the files do not fit that\n%s", after, code, stderr)
	}
	for _, name := range batchFiles {
		r.write(name, tally(1))
	}
}

// usedStores gives three copies of a store with history and a batch to undo: one whose server was killed, so that
// it has a write-ahead log, one that was closed, and one whose index was pulled.
func (r *rig) usedStores(remote string) (oldHash string, templates []string) {
	keep := func() {
		templates = append(templates, r.t.TempDir())
		must(r.t, os.CopyFS(templates[len(templates)-1], os.DirFS(r.store())))
	}
	lines := strings.Repeat("a line that stays as it is\n", 50)
	r.write("long.txt", lines+"old\n")
	for _, name := range batchFiles {
		r.write(name, tally(0))
	}
	r.storeAnswers()
	s, err := startServer(r.dir, nil)
	must(r.t, err)
	s.mustCall(r.t, "codetree_read", map[string]any{"file_path": "long.txt", "session_id": "s"})
	r.write("long.txt", lines+"new\n")
	for range 3 {
		r.churn()
		s.mustCall(r.t, "codetree_search", map[string]any{"query": "parse"})
	}
	s.mustCall(r.t, "codetree_edit", nextBatch(0))
	must(r.t, s.cmd.Process.Kill())
	_ = s.stop()
	keep()
	r.codetree("index")
	keep()
	r.codetree("push", remote)
	r.removeIndex()
	r.codetree("pull", remote)
	keep()
	// The test starts from the store that has the old text.
	must(r.t, os.RemoveAll(r.store()))
	must(r.t, os.CopyFS(r.store(), os.DirFS(templates[1])))
	return cas.Sum([]byte(lines + "old\n")).String(), templates
}

// damageAFile favours large files, as a failing disk does.
func (r *rig) damageAFile() (what string) {
	var paths []string
	must(r.t, filepath.WalkDir(r.store(), func(path string, entry fs.DirEntry, err error) error {
		if info, _ := os.Stat(path); err == nil && !entry.IsDir() {
			for range 1 + min(info.Size()>>13, 8) {
				paths = append(paths, path)
			}
		}
		return err
	}))
	path := paths[r.random.IntN(len(paths))]
	content, err := os.ReadFile(path)
	must(r.t, err)
	switch choice := r.random.IntN(8); {
	case choice == 0 || len(content) == 0:
		must(r.t, os.Remove(path))
		return " removed " + filepath.Base(path) + ";"
	case choice <= 2:
		what, content = "truncated", content[:r.random.IntN(len(content))]
	case choice == 3:
		what = "zeroed part of"
		start := r.random.IntN(len(content))
		clear(content[start:min(start+4096, len(content))])
	default:
		what = "flipped bits of"
		for range 1 << r.random.IntN(8) {
			content[r.random.IntN(len(content))] ^= 1 << r.random.IntN(8)
		}
	}
	must(r.t, os.WriteFile(path, content, 0o600))
	return fmt.Sprintf(" %s %s;", what, filepath.Base(path))
}

// A large segment is mapped, so a server would see each later write to it, and die of a truncation.
func TestDamageUnderALiveServer(t *testing.T) {
	r := newRig(t, 4)
	var words strings.Builder
	for range 150_000 {
		fmt.Fprintf(&words, "%c%c%c%c%c%c\n", r.letter(), r.letter(), r.letter(), r.letter(), r.letter(), r.letter())
	}
	r.write("words.txt", words.String())
	s := serveProject(t, r.project)
	ask := func() string {
		return s.mustCall(t, "codetree_search", map[string]any{"query": "parse"}) +
			s.mustCall(t, "codetree_find_refs", map[string]any{"symbol": "saveUser", "rev": "HEAD"})
	}
	want := ask()
	maps, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", s.cmd.Process.Pid))
	if !strings.Contains(string(maps), ".seg") {
		t.Fatal("no segment is mapped, so this would prove nothing")
	}
	for _, pattern := range []string{"index-*/segments/*.seg", "index-*/index.db"} {
		paths, _ := filepath.Glob(filepath.Join(r.store(), pattern))
		for _, path := range paths {
			must(t, os.Truncate(path, 100))
		}
		if got := ask(); got != want {
			t.Fatalf("with %s truncated:\n%s\nwant:\n%s", pattern, got, want)
		}
	}
	must(t, os.Rename(r.store(), filepath.Join(t.TempDir(), "moved")))
	if got := ask(); got != want {
		t.Fatalf("with no store:\n%s\nwant:\n%s", got, want)
	}
}

func (r *rig) letter() rune { return 'a' + r.random.Int32N(26) }
