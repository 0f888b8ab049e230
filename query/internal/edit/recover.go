package edit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"codetree/cas"
	"codetree/internal/base/sourcefile"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

var errChangedSince = errors.New("it has changed since")

// Interrupted is the error of a plan that has changed only some of its files, and cannot go on.
type Interrupted struct {
	Blocker string
	Cause   error
	// Done lists the files that have their new text.
	Done []string
	// givenUp is set once the rest has been dropped.
	givenUp bool
}

func (e *Interrupted) Error() string {
	const mostNamed = 10
	done := strings.Join(e.Done[:min(len(e.Done), mostNamed)], ", ")
	if len(e.Done) > mostNamed {
		done += fmt.Sprintf(" and %d more", len(e.Done)-mostNamed)
	}
	next := "undo takes that part back"
	if e.givenUp {
		next = "the rest is now dropped, and this request changed nothing: undo takes that part back, or ask again"
	}
	return fmt.Sprintf("an edit of several files was interrupted, and cannot be finished because of %q (%v). "+
		"It changed only %s; %s", e.Blocker, config.Cause(e.Cause), done, next)
}

// Recover finishes a plan that a crash interrupted, or waits for one that is being applied. If there is none, it
// costs one look at a file's name. If a file has changed since the crash, it touches nothing and gives Interrupted.
func Recover(ctx context.Context, project layout.Project, settings func() (*config.Config, error)) error {
	if !historyOf(project).hasJournal() {
		return nil
	}
	cfg, err := settings()
	if err != nil {
		return err
	}
	return NewEditor(project, cfg).recover(ctx, false)
}

func (e *Editor) recover(ctx context.Context, giveUp bool) error {
	ctx, cancel := context.WithTimeout(ctx, sourcefile.LockWait)
	defer cancel()
	lock := flock.New(e.history.path(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	defer lock.Close()
	for ; e.history.hasJournal(); time.Sleep(time.Millisecond) {
		locked, err := lock.TryLock()
		if err != nil || ctx.Err() != nil {
			return fmt.Errorf("cannot finish an interrupted edit: %w", errors.Join(err, ctx.Err()))
		}
		if !locked {
			continue
		}
		root, err := os.OpenRoot(e.config.Root)
		if err != nil {
			return err
		}
		w := &writer{Editor: e, root: root}
		err = w.finishInterrupted(ctx, giveUp)
		return errors.Join(err, root.Close())
	}
	return nil
}

// finishInterrupted needs the history's lock. With giveUp, a step that cannot be finished is cut down
// to the part that was done, which makes way for the next.
func (w *writer) finishInterrupted(ctx context.Context, giveUp bool) error {
	s, err := w.history.read(journalName)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case errors.Is(err, errDamaged):
		return os.Remove(w.history.path(journalName))
	case err != nil:
		return err
	}
	defer w.folders.Release()
	names := slices.DeleteFunc(s.paths(), func(name string) bool { return !fs.ValidPath(name) })
	if err := w.lockFolders(ctx, names); err != nil {
		return err
	}
	toDo, stuck := w.survey(s)
	if stuck == nil {
		err = w.publish(s, toDo)
		if !errors.As(err, &stuck) {
			return err
		}
	}
	switch {
	case len(stuck.Done) == 0:
		w.drop(s)
		return nil
	case giveUp:
		stuck.givenUp = true
		return errors.Join(stuck, w.cutDown(s, stuck.Done))
	}
	return stuck
}

// survey finds the files of a step that are still to do, and whether anything stands in the way.
func (w *writer) survey(s *step) (toDo []stepFile, stuck *Interrupted) {
	var done []string
	for _, f := range s.Files {
		now, err := w.hashAt(f.Path)
		switch {
		case err == nil && now == f.After:
			done = append(done, f.Path)
			continue
		case err == nil && now != f.Before:
			err = errChangedSince
		case err == nil:
			err = w.checkStaged(f)
		}
		if err != nil && stuck == nil {
			stuck = &Interrupted{Blocker: f.Path, Cause: err}
		}
		// A file whose staged bytes are gone, after those before it, was renamed and then changed again.
		if errors.Is(err, errChangedSince) && len(toDo) == 0 && w.wasRenamed(s, f) {
			done = append(done, f.Path)
			continue
		}
		toDo = append(toDo, f)
	}
	if stuck != nil && len(toDo) > 0 {
		stuck.Done = done
		return nil, stuck
	}
	return toDo, nil
}

// wasRenamed tells a staged file that is gone from one that was never written: renaming starts only
// when all are staged, so the last one is then staged or in place.
func (w *writer) wasRenamed(s *step, f stepFile) bool {
	if _, err := w.root.Lstat(f.Staged); f.Staged == "" || err == nil || len(s.Files) == 1 {
		return false
	}
	return !slices.ContainsFunc(s.Files, func(other stepFile) bool {
		now, _ := w.hashAt(other.Path)
		return now == other.Before && w.checkStaged(other) != nil
	})
}

// checkStaged does not trust the journal, which came with the folder like any other file.
func (w *writer) checkStaged(f stepFile) error {
	if name, err := w.writablePath(f.Path); err != nil {
		return err
	} else if name != f.Path {
		return errChangedSince
	}
	if f.Staged == "" {
		return nil
	}
	staged, err := w.hashAt(f.Staged)
	isBeside := path.Dir(f.Staged) == path.Dir(f.Path) && sourcefile.IsTemp(path.Base(f.Staged))
	if err == nil && (staged != f.After || !isBeside) {
		return errors.New("its new text is gone")
	}
	return err
}

// hashAt is empty if there is no file.
func (w *writer) hashAt(name string) (string, error) {
	if _, err := w.config.Relative(name); err != nil {
		return "", err
	}
	raw, info, err := sourcefile.Read(w.root, name)
	if err != nil || info == nil {
		return "", err
	}
	return cas.Sum(raw).String(), nil
}

// cutDown keeps, as a step to undo, the files that still have the text that s gave them.
func (w *writer) cutDown(s *step, done []string) error {
	part := &step{Format: stepFormat, Folders: s.Folders}
	for _, f := range s.Files {
		if now, err := w.hashAt(f.Path); err == nil && now == f.After && slices.Contains(done, f.Path) {
			part.Files = append(part.Files, f)
		}
	}
	if err := w.history.write(w.history.nextName(), part, true); err != nil {
		return err
	}
	w.drop(s)
	return nil
}
