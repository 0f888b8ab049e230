package edit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"codetree/cas"
)

// Undo takes back the worktree's newest step, whichever process made it, and says how many are left.
// It refuses if any of its files has changed since.
func (e *Editor) Undo(ctx context.Context, dryRun bool) (plan *Plan, left int, err error) {
	// Giving up a plan that cannot be finished makes its finished part the newest step.
	var interrupted *Interrupted
	if err := e.recover(ctx, !dryRun); err != nil && (dryRun || !errors.As(err, &interrupted)) {
		return nil, 0, err
	}
	plan, err = e.Run(ctx, dryRun, func(p *Plan) error {
		names := e.history.steps()
		if len(names) == 0 {
			return fmt.Errorf("nothing to undo: codetree keeps its own last %d edits of each worktree", undoDepth)
		}
		left = len(names) - 1
		return p.takeBack(names[left], dryRun)
	})
	return plan, left, err
}

func (p *Plan) takeBack(name string, dryRun bool) error {
	h := p.editor.history
	s, err := h.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot undo: %w", ErrStale)
	}
	if err == nil {
		p.undoes, p.emptied = name, s.Folders
		err = p.restore(s)
	}
	if errors.Is(err, errDamaged) && !dryRun {
		_ = os.Remove(h.path(name))
		return fmt.Errorf("cannot undo, and nothing changed: %w. The next undo takes back the edit before it", err)
	}
	return err
}

func (p *Plan) restore(s *step) error {
	for _, entry := range s.Files {
		f, err := p.open(entry.Path)
		if err != nil {
			return fmt.Errorf("cannot undo: %w", err)
		}
		// A file that already has its old text again, as after a git checkout, loses nothing.
		if now := hashOf(f.Before); f.Path != entry.Path || now != entry.After && now != entry.Before {
			return fmt.Errorf("cannot undo: %q has changed since the edit; nothing changed", entry.Path)
		}
	}
	for _, entry := range s.Files {
		if err := p.restoreFile(entry); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) restoreFile(entry stepFile) error {
	f := p.files[entry.Path]
	if entry.Before == "" {
		f.After = nil
	}
	if hashOf(f.After) == entry.Before {
		return nil
	}
	base := f.Before
	if moved := p.files[entry.MovedTo]; moved != nil {
		base, f.MovedFrom = moved.Before, moved
		if base == nil {
			return fmt.Errorf("cannot undo: %q has been removed since the edit; nothing changed", moved.Path)
		}
	}
	var now []byte
	if base != nil {
		now = base.Raw
	}
	old, err := patched(now, entry.Back)
	if err != nil || cas.Sum(old).String() != entry.Before {
		return errDamaged
	}
	f.After = p.source(f.Path, old)
	if f.Before == nil {
		f.mode = entry.Mode
	}
	return nil
}
