package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"codetree/internal/project/layout"
)

// The history keeps the last undoDepth steps, and fewer if they take more than undoBytes.
const (
	undoDepth = 20
	undoBytes = 64 << 20
)

// A worktree's folder in the store holds these files. The journal is the step that is being applied.
// Once every file is renamed, it becomes the newest step to undo.
const (
	lockName    = "lock"
	journalName = "journal"
	stepPrefix  = "undo-"
)

// stepFormat is raised when a release could not understand a step any more.
const stepFormat = 1

// step is a plan as it is stored, in JSON. It holds no file whole, only what the plan took out.
type step struct {
	Format int        `json:"format"`
	Files  []stepFile `json:"files"`
	// Folders are those that the plan makes, outermost first.
	Folders []string `json:"folders,omitempty"`
	// Undoes names the step that this one takes back. Emptied are the folders that that one had made.
	Undoes  string   `json:"undoes,omitempty"`
	Emptied []string `json:"emptied,omitempty"`
	// Sum is the checksum of the step without it. A file whose "before" was lost would pass for one to remove.
	Sum uint32 `json:"sum,omitempty"`
}

func (s step) checksum() uint32 {
	s.Sum = 0
	content, _ := json.Marshal(s) // It has only strings and numbers.
	return crc32.ChecksumIEEE(content)
}

type stepFile struct {
	Path string `json:"path"`
	// Staged holds the new bytes until it is renamed. It is empty for a file that is removed.
	Staged string `json:"staged,omitempty"`
	// Before and After are hashes, and empty where there is no file.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Back leads from the new bytes to the old ones: those of MovedTo, if the file is moved.
	Back    []hunk      `json:"back,omitempty"`
	MovedTo string      `json:"moved_to,omitempty"`
	Mode    fs.FileMode `json:"mode,omitempty"`
}

// history is the folder of one worktree's steps. It lies outside the index, which may be deleted at any time.
type history string

// historyOf knows a worktree by its git directory where it can, so that a project may be moved.
func historyOf(project layout.Project) history {
	name := project.Top
	if project.GitDir != "" && filepath.Dir(project.Store) == project.CommonDir {
		name, _ = filepath.Rel(project.CommonDir, project.GitDir)
	}
	// A view of several projects has paths from another folder.
	return history(filepath.Join(project.Store, "edits", layout.Key(name+project.Span)))
}

func (h history) path(name string) string { return filepath.Join(string(h), name) }

func (h history) hasJournal() bool {
	_, err := os.Lstat(h.path(journalName))
	return err == nil
}

var errDamaged = errors.New("the record of the edit is damaged")

func (h history) read(name string) (*step, error) {
	content, err := os.ReadFile(h.path(name))
	if err != nil {
		return nil, err
	}
	s := &step{}
	if json.Unmarshal(content, s) != nil {
		return nil, errDamaged
	}
	if s.Format > stepFormat {
		return nil, fmt.Errorf("%s is from a newer codetree: use that one", h.path(name))
	}
	if s.Sum != s.checksum() {
		return nil, errDamaged
	}
	return s, nil
}

// write needs no temporary file: a step that is cut short does not parse, and nothing was staged for it.
func (h history) write(name string, s *step, sync bool) error {
	s.Sum = s.checksum()
	content, err := json.Marshal(s)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(h.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err == nil && sync {
		err = file.Sync()
		h.sync()
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(h.path(name))
	}
	return err
}

func (h history) sync() {
	if folder, err := os.Open(string(h)); err == nil {
		_ = folder.Sync() // Not every system can sync a folder.
		_ = folder.Close()
	}
}

// steps lists the names of the steps to undo, oldest first.
func (h history) steps() (names []string) {
	entries, _ := os.ReadDir(string(h))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stepPrefix) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (h history) isNewest(name string) bool {
	names := h.steps()
	return len(names) > 0 && names[len(names)-1] == name
}

// nextName is the name for a new step. Its number has a fixed width, so names sort by age.
func (h history) nextName() string {
	last := 0
	if names := h.steps(); len(names) > 0 {
		last, _ = strconv.Atoi(strings.TrimPrefix(names[len(names)-1], stepPrefix))
	}
	return fmt.Sprintf("%s%012d", stepPrefix, last+1)
}

// retire ends the journal of a step that is done.
func (h history) retire(s *step) error {
	if s.Undoes != "" {
		if err := os.Remove(h.path(filepath.Base(s.Undoes))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return os.Remove(h.path(journalName))
	}
	if err := os.Rename(h.path(journalName), h.path(h.nextName())); err != nil {
		return err
	}
	h.prune()
	return nil
}

// prune always keeps the newest step, however large.
func (h history) prune() {
	names, total := h.steps(), int64(0)
	slices.Reverse(names)
	for age, name := range names {
		if info, err := os.Lstat(h.path(name)); err == nil {
			total += info.Size()
		}
		if age >= undoDepth || age > 0 && total > undoBytes {
			_ = os.Remove(h.path(name))
		}
	}
}
