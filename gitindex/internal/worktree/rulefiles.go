package worktree

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"codetree/internal/index/statcache"
	"codetree/internal/project/git"
	"codetree/internal/project/layout"
)

// stampedFile notices changes to a file outside the watched folders.
type stampedFile struct {
	path    string
	stamp   statcache.Stamp
	settled bool
}

// touched reports whether the file may have been written since the last call.
func (f *stampedFile) touched() bool {
	now, _ := statcache.Lstat(f.path)
	// A link's stamp says nothing of its target.
	touched := now.Stamp != f.stamp || !f.settled || now.Kind&os.ModeSymlink != 0
	f.stamp, f.settled = now.Stamp, now.Stamp.SettledAt(time.Now())
	return touched
}

// ruleFiles are the files, apart from .gitignore files under the root, that decide what git ignores.
type ruleFiles struct {
	files    []stampedFile
	contents [][]byte
	stale    bool
}

func findRuleFiles(ctx context.Context, runner git.Runner, project layout.Project) (*ruleFiles, error) {
	home, _ := os.UserHomeDir()
	configHome := os.Getenv("XDG_CONFIG_HOME")
	if configHome == "" {
		configHome = filepath.Join(home, ".config")
	}
	rules := &ruleFiles{}
	// These need not exist yet.
	rules.add(filepath.Join(home, ".gitconfig"), os.Getenv("GIT_CONFIG_GLOBAL"),
		filepath.Join(configHome, "git", "config"), filepath.Join(configHome, "git", "ignore"),
		cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	if project.GitDir != "" {
		rules.add(filepath.Join(project.CommonDir, "info", "exclude"), filepath.Join(project.CommonDir, "config"),
			filepath.Join(project.GitDir, "config.worktree"))
	}
	for dir := runner.Dir; len(dir) > len(project.Top); {
		dir = filepath.Dir(dir)
		rules.add(filepath.Join(dir, ".gitignore"))
	}

	output, err := runner.Output(ctx, "config", "--list", "--show-origin", "-z")
	if err != nil {
		return nil, err
	}
	locate := func(from, path string) string {
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			return filepath.Join(home, rest)
		} else if !filepath.IsAbs(path) {
			return filepath.Join(from, path)
		}
		return filepath.Clean(path)
	}
	for records := git.Records(output); len(records) >= 2; records = records[2:] {
		origin, inFile := strings.CutPrefix(records[0], "file:")
		origin = locate(project.Top, origin)
		if inFile {
			rules.add(origin)
		}
		key, value, _ := strings.Cut(records[1], "\n")
		isInclude := key == "include.path" || strings.HasPrefix(key, "includeif.") && strings.HasSuffix(key, ".path")
		if key == "core.excludesfile" {
			rules.add(locate(project.Top, value))
		} else if isInclude {
			// An included file that is missing or empty is the origin of no setting.
			rules.add(locate(filepath.Dir(origin), value))
		}
		if strings.HasPrefix(key, "includeif.onbranch:") && project.GitDir != "" {
			rules.add(filepath.Join(project.GitDir, "HEAD"))
		}
	}
	return rules, nil
}

func (r *ruleFiles) add(paths ...string) {
	for _, path := range paths {
		known := slices.ContainsFunc(r.files, func(f stampedFile) bool { return f.path == path })
		if known || path == "" {
			continue
		}
		file := stampedFile{path: path}
		file.touched()
		r.files, r.contents = append(r.files, file), append(r.contents, readRegular(path))
	}
}

// changed stays true once it has been.
func (r *ruleFiles) changed() bool {
	for i := range r.files {
		r.stale = r.stale || r.files[i].touched() && !bytes.Equal(r.contents[i], readRegular(r.files[i].path))
	}
	return r.stale
}

func readRegular(path string) []byte {
	file, size, err := regularOnly(os.OpenFile(path, os.O_RDONLY|nonBlocking, 0))
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := ReadUpTo(file, size, int(size))
	return content
}
