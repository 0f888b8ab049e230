package setup

import (
	"io/fs"
	"path/filepath"
	"strings"

	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

// searchDepth is how many folders down repositories are looked for, as in HOST/OWNER/NAME.
const searchDepth = 3

// Projects gives the repository that holds dir, or else each one under dir, or else dir as a plain folder.
func Projects(dir string) ([]layout.Project, error) {
	project, err := layout.Find(dir)
	if err != nil || project.GitDir != "" || exists(filepath.Join(project.Top, layout.ConfigName)) {
		return []layout.Project{project}, err
	}
	var found []layout.Project
	err = filepath.WalkDir(project.Top, func(path string, entry fs.DirEntry, err error) error {
		relative, _ := config.Within(project.Top, path)
		if err != nil || !entry.IsDir() || relative == "" {
			return nil
		}
		isHidden, isTooDeep := strings.HasPrefix(entry.Name(), "."), strings.Count(relative, "/") >= searchDepth
		if isHidden || isTooDeep || config.UnderDefaultExclude(relative+"/") {
			return fs.SkipDir
		}
		if gitDir, _ := layout.GitDirs(path); gitDir == "" {
			return nil
		}
		repository, err := layout.Find(path)
		if err != nil {
			return err
		}
		found = append(found, repository)
		return fs.SkipDir
	})
	if found == nil {
		found = append(found, project)
	}
	return found, err
}
