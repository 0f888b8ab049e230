package edit

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"codetree/internal/base/sourcefile"
	"codetree/internal/code/facts"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

// worktree is a folder of files with a store of its own.
type worktree struct {
	*testing.T
	project  layout.Project
	settings *config.Config
}

type contents = map[string]string

func newWorktree(t *testing.T, files contents) worktree {
	t.Setenv("HOME", t.TempDir())
	top, err := layout.RealPath(t.TempDir())
	w := worktree{T: t, project: layout.Project{Top: top, Store: t.TempDir()}}
	w.must(err)
	w.settings = &config.Config{Root: top}
	for name, text := range files {
		w.put(name, text)
	}
	return w
}

func (w worktree) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w worktree) editor() *Editor { return NewEditor(w.project, w.settings) }

func (w worktree) path(name string) string { return filepath.Join(w.project.Top, name) }

func (w worktree) put(name, text string) {
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o700))
}

// want compares every file, and counts an empty folder as one.
func (w worktree) want(files contents) {
	w.Helper()
	got := contents{}
	w.must(fs.WalkDir(os.DirFS(w.project.Top), ".", func(name string, _ fs.DirEntry, err error) error {
		inside, _ := os.ReadDir(w.path(name))
		if err == nil && len(inside) == 0 && name != "." {
			content, _ := os.ReadFile(w.path(name))
			got[name] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, files) {
		w.Fatalf("got %q, want %q", got, files)
	}
}

func (w worktree) run(build func(*Plan) error) error {
	_, err := w.editor().Run(w.Context(), false, build)
	return err
}

func (w worktree) undo() error {
	_, _, err := w.editor().Undo(w.Context(), false)
	return err
}

func (w worktree) recover() error {
	return Recover(w.Context(), w.project, func() (*config.Config, error) { return w.settings, nil })
}

func appendX(names ...string) func(*Plan) error {
	return func(p *Plan) error {
		for _, name := range names {
			f, err := p.Open(name)
			if err == nil {
				err = p.Write(f, string(decoded(f.After))+"x")
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// Each run opens its own locks, so goroutines contend as processes do. Half have another store.
func TestNoEditIsLost(t *testing.T) {
	w := newWorktree(t, contents{"a/f": "", "b/f": ""})
	other := w
	other.project.Store = t.TempDir()
	var group sync.WaitGroup
	for _, process := range []worktree{w, other} {
		for _, names := range [][]string{{"a/f", "b/f"}, {"b/f", "a/f"}} {
			group.Go(func() {
				for range 5 {
					if err := process.run(appendX(names...)); err != nil {
						t.Error(err)
					}
				}
			})
		}
	}
	group.Wait()
	w.want(contents{"a/f": strings.Repeat("x", 20), "b/f": strings.Repeat("x", 20)})
}

func TestADamagedStepIsNotTakenBack(t *testing.T) {
	for _, key := range []string{`"before"`, `"files"`, `"sum"`} {
		w := newWorktree(t, contents{"f": "one"})
		w.must(w.run(appendX("f")))
		h := historyOf(w.project)
		record, err := os.ReadFile(h.path(h.steps()[0]))
		w.must(err)
		w.must(os.WriteFile(h.path(h.steps()[0]), bytes.Replace(record, []byte(key), []byte(`"other"`), 1), 0o600))
		if err := w.undo(); !errors.Is(err, errDamaged) {
			t.Errorf("without %s: %v", key, err)
		}
		w.want(contents{"f": "onex"})
	}
}

func TestAnOutsideWriteIsNotOverwritten(t *testing.T) {
	w := newWorktree(t, nil)
	interfere := sync.OnceFunc(func() { w.put("f", "theirs") })
	w.must(w.run(func(p *Plan) error {
		defer interfere()
		return appendX("f")(p)
	}))
	w.want(contents{"f": "theirsx"})
}

func TestARefusalLeavesNothingBehind(t *testing.T) {
	w := newWorktree(t, contents{"a": "", "b": ""})
	for want, build := range map[string]func(*Plan) error{
		"secret":                 appendX("new/f", ".env"),
		"a file and its folder":  appendX("new", "new/f"),
		"already exists":         func(p *Plan) error { return p.Move("a", "b") },
		"inside .git":            func(p *Plan) error { return p.Move("a", ".git/a") },
		"keeps changing it":      func(p *Plan) error { return p.Add(Change{Path: "a"}) },
		"codetree's temporary f": appendX(sourcefile.TempName + "-1"),
	} {
		if err := w.run(build); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		w.want(contents{"a": "", "b": ""})
	}
}

// renameClass does what renaming a class with a file of its own does.
func renameClass(p *Plan) error {
	for _, name := range []string{"Old.txt", "use.txt"} {
		f, err := p.Open(name)
		if err != nil {
			return err
		}
		span := Span{From: facts.Position{Line: 2, Column: 2}, To: facts.Position{Line: 2, Column: 5}, New: "New"}
		if err := p.Add(Change{Path: name, Expected: f.After.Hash, Spans: []Span{span}}); err != nil {
			return err
		}
	}
	return p.Move("Old.txt", "sub/New.txt")
}

var (
	beforeRename = contents{"Old.txt": "\uFEFFkept\r\néOld\r\n", "use.txt": "\n  Old"}
	afterRename  = contents{"sub/New.txt": "\uFEFFkept\r\néNew\r\n", "use.txt": "\n  New"}
)

func TestAMoveKeepsTheModeAndCanBeUndone(t *testing.T) {
	w := newWorktree(t, beforeRename)
	isExecutable := func(name string) bool {
		info, err := os.Stat(w.path(name))
		return err == nil && info.Mode()&0o100 != 0 || runtime.GOOS == "windows"
	}
	w.must(w.run(renameClass))
	w.want(afterRename)
	h := historyOf(w.project)
	s, err := h.read(h.steps()[0])
	w.must(err)
	for _, f := range s.Files {
		for _, hunk := range f.Back {
			if string(hunk.Bytes) != "Old" {
				t.Errorf("the step stores %q", hunk.Bytes)
			}
		}
	}
	wasExecutable := isExecutable("sub/New.txt")
	w.must(w.undo())
	w.want(beforeRename)
	if !wasExecutable || !isExecutable("Old.txt") {
		t.Error("the mode was lost")
	}
}

// crash leaves things as a process does that is killed after so many renames and removals.
func (w worktree) crash(build func(*Plan) error, renames int) {
	plan, err := w.editor().Run(w.Context(), true, build)
	w.must(err)
	root, err := os.OpenRoot(w.project.Top)
	w.must(err)
	defer root.Close()
	killed := &writer{Editor: w.editor(), root: root}
	s := killed.stepFor(plan, plan.changed())
	w.must(os.MkdirAll(string(killed.history), 0o700))
	w.must(errors.Join(killed.history.write(journalName, s, false), killed.stage(s, plan.changed())))
	for _, f := range s.Files[:renames] {
		if f.Staged == "" {
			w.must(root.Remove(f.Path))
		} else {
			w.must(root.Rename(f.Staged, f.Path))
		}
	}
}

func TestAnInterruptedMoveIsFinished(t *testing.T) {
	for renames := range 4 {
		w := newWorktree(t, beforeRename)
		w.crash(renameClass, renames)
		w.must(w.recover())
		w.want(afterRename)
		w.must(w.undo())
		w.want(beforeRename)
	}
}

func TestAFileChangedAfterACrashIsNamedAndNothingIsTouched(t *testing.T) {
	for _, changed := range []string{"a", "c"} {
		w := newWorktree(t, contents{"a": "", "b": "", "c": "", "d": ""})
		w.crash(appendX("a", "b", "c", "d"), 2)
		w.put(changed, "mine")
		for range 2 {
			var stuck *Interrupted
			if err := w.recover(); !errors.As(err, &stuck) || stuck.Blocker != changed {
				t.Fatalf("with %s changed: %v", changed, err)
			}
		}
		if content, _ := os.ReadFile(w.path("d")); len(content) > 0 {
			t.Errorf("d became %q", content)
		}
		w.must(w.undo())
		want := contents{"a": "", "b": "", "c": "", "d": ""}
		want[changed] = "mine"
		w.want(want)
		w.must(w.recover())
	}
}

func TestAnEditAfterAStuckPlanIsRefusedOnce(t *testing.T) {
	w := newWorktree(t, contents{"a": "", "b": ""})
	w.crash(appendX("a", "b"), 1)
	w.put("b", "mine")
	if err := w.run(appendX("c")); err == nil || !strings.Contains(err.Error(), `"b"`) {
		t.Fatal(err)
	}
	w.must(w.run(appendX("c")))
	w.want(contents{"a": "x", "b": "mine", "c": "x"})
}

func TestAJournalIsNotTrusted(t *testing.T) {
	w := newWorktree(t, contents{"a": "", ".git/hook": "", "kept": "x"})
	w.crash(appendX("a"), 0)
	h := historyOf(w.project)
	s, err := h.read(journalName)
	w.must(err)
	staged := s.Files[0].Staged
	for _, forge := range []func(*stepFile){
		func(f *stepFile) { f.Path, f.Staged = ".git/hook", ".git/"+staged },
		func(f *stepFile) { f.Path, f.Staged = "../outside", staged },
		func(f *stepFile) { f.Path, f.Staged = "a", "kept" },
	} {
		w.put(".git/"+staged, "x")
		forge(&s.Files[0])
		w.must(h.write(journalName, s, false))
		w.must(w.recover())
		_, _ = os.Remove(w.path(".git/"+staged)), os.Remove(w.path(staged))
		w.want(contents{"a": "", ".git/hook": "", "kept": "x"})
	}
}

func TestUndoIsBounded(t *testing.T) {
	w := newWorktree(t, contents{"f": ""})
	for range undoDepth + 2 {
		w.must(w.run(appendX("f")))
	}
	for range undoDepth {
		w.must(w.undo())
	}
	if err := w.undo(); err == nil || !strings.Contains(err.Error(), "nothing to undo") {
		t.Error(err)
	}
	w.want(contents{"f": "xx"})
}

func TestADamagedStepChangesNothing(t *testing.T) {
	w := newWorktree(t, contents{"f": "a"})
	w.must(w.run(appendX("f")))
	h := historyOf(w.project)
	name := h.steps()[0]
	s, err := h.read(name)
	w.must(err)
	s.Files[0].Back[0].Bytes = []byte("forged")
	w.must(h.write(name, s, false))
	if err := w.undo(); !errors.Is(err, errDamaged) {
		t.Error(err)
	}
	w.want(contents{"f": "ax"})
}

func TestWithoutAStoreOnlyOneFileIsEdited(t *testing.T) {
	w := newWorktree(t, contents{"a": "", "b": ""})
	w.project.Store = w.path("b")
	plan, err := w.editor().Run(t.Context(), false, appendX("a"))
	if err != nil || plan.Unrecorded == nil || w.run(appendX("a", "b")) == nil {
		t.Errorf("got %v", err)
	}
	w.want(contents{"a": "x", "b": ""})
}

func TestADeltaLeadsBack(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"a", "b\n", "\r\n", "\n", "\xff", "\x00"})),
		func(pieces []string) []byte { return []byte(strings.Join(pieces, "")) })
	rapid.Check(t, func(t *rapid.T) {
		from, to := text.Draw(t, "from"), text.Draw(t, "to")
		if got, err := patched(from, delta(from, to)); err != nil || !bytes.Equal(got, to) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
