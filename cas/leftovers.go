package cas

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"codetree/internal/base/atomicfile"
	"codetree/internal/project/layout"
)

const (
	// abandonedAfter is far longer than writing a temporary file takes.
	abandonedAfter = time.Minute
	// OtherVersionGrace is how long what another version of codetree wrote is left alone,
	// so that two in use do not fight.
	OtherVersionGrace = 7 * 24 * time.Hour
)

// Leftovers gives the paths of what nothing uses any more: the temporary files of killed processes,
// replaced generations, and the indexes of other formats that have long been idle. All are safe to remove.
func (s *Store) Leftovers() []string {
	s.mu.RLock()
	current := s.current
	s.mu.RUnlock()
	var paths []string
	for _, number := range layout.Generations(s.dir) {
		if dir := layout.GenerationDir(s.dir, number); number < current.number && isUnused(dir) {
			paths = append(paths, dir)
		}
	}
	// CODETREE_DIR may name a folder that has other things in it, so names must match exactly.
	indexName := regexp.MustCompile(`^index-\d+-\d+$`)
	tempName := regexp.MustCompile(`^` + atomicfile.TempPrefix + `\d+$`)
	folders := []string{s.dir, current.dir}
	for i := 0; i < len(folders); i++ {
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			name := entry.Name()
			switch path := filepath.Join(folders[i], name); {
			case tempName.MatchString(name):
				if idleFor(path, abandonedAfter) {
					paths = append(paths, path)
				}
			case i > 0 && entry.IsDir():
				folders = append(folders, path)
			case indexName.MatchString(name) && !strings.HasPrefix(name, layout.IndexPrefix):
				if idleFor(path, OtherVersionGrace) && isUnused(path) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// idleFor works for an index's folder too, since SQLite makes and removes side files there on each use.
func idleFor(path string, period time.Duration) bool {
	info, err := os.Lstat(path)
	return err == nil && time.Since(info.ModTime()) > period
}

// isUnused lets go of the lock, since Windows cannot delete an open file.
func isUnused(generationDir string) bool {
	lock := flock.New(filepath.Join(generationDir, liveLockName))
	defer lock.Close()
	unused, _ := lock.TryLock()
	return unused
}
