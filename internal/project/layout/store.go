package layout

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// IndexPrefix starts the name of each index folder. Its number is the index format: raise it
// with any change to a stored layout, or to how text is split into words.
const IndexPrefix = "index-3-"

func storeOf(p Project) (string, error) {
	if dir := os.Getenv("CODETREE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	if p.CommonDir != "" {
		return filepath.Join(p.CommonDir, "codetree"), nil
	}
	data, err := DataDir()
	if err != nil {
		return "", fmt.Errorf("no place for the store (%w): set CODETREE_DIR", err)
	}
	return filepath.Join(data, "projects", Key(p.Top)), nil
}

// StoreBeforeGit is the store that the project's folder had, if any, before it became a repository.
func (p Project) StoreBeforeGit() (dir string, differs bool) {
	dir, err := storeOf(Project{Top: p.Top})
	return dir, err == nil && dir != p.Store
}

// DataDir is codetree's folder in the user's data folder.
func DataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "codetree"), nil
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, "codetree"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "codetree"), err
}

// FallbackStore is where the index goes when Store cannot be written. It is empty if there is no such place.
func (p Project) FallbackStore() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "codetree", Key(p.Store))
}

// Generations gives the numbers of a store's index folders in this format, oldest first.
func Generations(store string) []int {
	entries, _ := os.ReadDir(store)
	var numbers []int
	for _, entry := range entries {
		if digits, ok := strings.CutPrefix(entry.Name(), IndexPrefix); ok {
			if number, err := strconv.Atoi(digits); err == nil && number > 0 {
				numbers = append(numbers, number)
			}
		}
	}
	slices.Sort(numbers)
	return numbers
}

// GenerationDir is the folder of one generation of a store's index.
func GenerationDir(store string, number int) string {
	return filepath.Join(store, IndexPrefix+strconv.Itoa(number))
}

// NewestGeneration is the number of the index in use, or 0 if there is none.
func NewestGeneration(store string) int { return slices.Max(append(Generations(store), 0)) }
