package locate

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"codetree/internal/base/spelling"
	"codetree/query/internal/view"
)

const maxSuggestions = 5

// NearestPaths gives, in quotes, the paths that are spelled most like one that does not exist.
func NearestPaths(s *view.Snapshot, given string) []string {
	type scored struct {
		path  string
		score float64
	}
	given = strings.ToLower(filepath.ToSlash(given))
	var near []scored
	for _, f := range s.Files() {
		lower := strings.ToLower(f.Path)
		if score := spelling.Similarity(path.Base(given), path.Base(lower)); score > spelling.Typo {
			near = append(near, scored{f.Path, score + spelling.Similarity(path.Dir(given), path.Dir(lower))})
		}
	}
	slices.SortStableFunc(near, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	paths := make([]string, min(len(near), maxSuggestions))
	for i := range paths {
		paths[i] = fmt.Sprintf("%q", near[i].path)
	}
	return paths
}

// FolderPrefix turns a caller's folder into a prefix of the paths under it.
func FolderPrefix(s *view.Snapshot, given string) (string, error) {
	folder, err := s.Config().Relative(given)
	if err != nil || folder == "" {
		return "", err
	}
	if s.File(folder) != nil {
		return "", fmt.Errorf("%q is a file: give a folder, or ask for the file's outline", given)
	}
	if len(s.Under(folder+"/")) == 0 {
		return "", fmt.Errorf("no indexed files under %q: leave the path out to see the folders", given)
	}
	return folder + "/", nil
}
