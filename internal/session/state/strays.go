package state

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codetree/internal/base/atomicfile"
	"codetree/internal/project/layout"
)

// A folder without git has its store under a hash of its path, so renaming the folder leaves its notes behind. This
// file finds such notes, and brings them to the folder's new store.

const (
	// folderFile, in a store with notes, holds the path of the folder that they are about.
	folderFile = "folder"
	maxHints   = 3
)

// projectsDir holds the stores of all folders without git.
func projectsDir() (string, error) {
	data, err := layout.DataDir()
	return filepath.Join(data, "projects"), err
}

// keyedByPath reports whether a project would lose its store by being renamed.
func keyedByPath(project layout.Project) bool {
	dir, err := projectsDir()
	return err == nil && filepath.Dir(project.Store) == dir
}

// folder is empty for a store that only the first release has used.
func (d DB) folder() string {
	recorded, _ := atomicfile.Read(filepath.Join(d.dir, folderFile))
	return string(recorded)
}

// isLeftBehind is also true if the store's folder is not known.
func (d DB) isLeftBehind() bool {
	_, err := os.Stat(d.folder())
	return errors.Is(err, fs.ErrNotExist)
}

// RecordFolder lets the project's notes be found if its folder is renamed.
func RecordFolder(project layout.Project) {
	if db := Open(project.Store); keyedByPath(project) && db.folder() != project.Top {
		// A failure only makes a later hint less exact.
		_ = atomicfile.Write(filepath.Join(project.Store, folderFile), []byte(project.Top))
	}
}

// StrayHints tell of the notes that may have been this project's before a rename, and how to adopt them.
func StrayHints(project layout.Project) (hints []string) {
	if !keyedByPath(project) {
		return nil
	}
	for _, db := range strayStores(project) {
		notes, _ := db.Notes() // Notes that cannot be read cannot be adopted either.
		if len(notes) == 0 {
			continue
		}
		origin := "an unknown folder without git, which may still be in use"
		if folder := db.folder(); folder != "" {
			origin = folder + ", which is gone"
		}
		hints = append(hints, fmt.Sprintf("%s holds the notes (%d, such as %q) of %s. "+
			"If this folder had that place before, run here: codetree memory adopt %s",
			db.dir, len(notes), notes[0].Key, origin, filepath.Base(db.dir)))
		if len(hints) == maxHints {
			break
		}
	}
	return hints
}

// strayStores gives the most recently used first.
func strayStores(project layout.Project) (strays []DB) {
	parent := filepath.Dir(project.Store)
	entries, _ := os.ReadDir(parent)
	used := map[DB]int64{}
	for _, entry := range entries {
		db := Open(filepath.Join(parent, entry.Name()))
		if info, err := os.Stat(db.Path()); err == nil && db.dir != project.Store && db.isLeftBehind() {
			strays, used[db] = append(strays, db), info.ModTime().UnixNano()
		}
	}
	slices.SortStableFunc(strays, func(a, b DB) int { return cmp.Compare(used[b], used[a]) })
	return strays
}

// Adoption counts the notes that Adopt brought over, and those that it left because their key was taken.
type Adoption struct {
	Adopted int `json:"adopted"`
	Left    int `json:"left"`
}

// Adopt brings the notes of a folder without git to a project. from is that folder's former path, its store, or the
// store's name. The notes are moved if the folder is known to be gone, and otherwise copied.
func Adopt(project layout.Project, from string) (Adoption, error) {
	source, theirs, err := findNotes(from)
	if err != nil {
		return Adoption{}, err
	}
	own := Open(project.Store)
	if own.isSameAs(source) {
		return Adoption{}, errors.New("those are this project's own notes")
	}
	taken, err := own.addNotes(theirs)
	if err != nil {
		return Adoption{}, err
	}
	RecordFolder(project)
	if source.folder() != "" && source.isLeftBehind() {
		err = source.deleteNotes(taken)
	}
	return Adoption{Adopted: len(taken), Left: len(theirs) - len(taken)}, err
}

func (d DB) isSameAs(other DB) bool {
	own, ownErr := os.Stat(d.Path())
	theirs, theirErr := os.Stat(other.Path())
	return ownErr == nil && theirErr == nil && os.SameFile(own, theirs)
}

func findNotes(from string) (DB, []Note, error) {
	stores, err := projectsDir()
	if err != nil {
		return DB{}, nil, err
	}
	absolute, err := filepath.Abs(from)
	if err != nil {
		return DB{}, nil, err
	}
	// A store's name is of the path with its links resolved, and only the folder's parent is still there to resolve.
	parent, _ := layout.RealPath(filepath.Dir(absolute))
	former := filepath.Join(cmp.Or(parent, filepath.Dir(absolute)), filepath.Base(absolute))
	candidates := []string{filepath.Join(stores, layout.Key(former)), absolute}
	if !strings.ContainsAny(from, `/\`) {
		candidates = append(candidates, filepath.Join(stores, from))
	}
	for _, dir := range candidates {
		if notes, err := Open(dir).Notes(); len(notes) > 0 || err != nil {
			return Open(dir), notes, err
		}
	}
	return DB{}, nil, fmt.Errorf("no notes were saved for %q: give the path that the folder had, or its store", from)
}
