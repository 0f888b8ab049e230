package layout

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// coreSettings are the two settings of git that say where a repository's files are.
type coreSettings struct {
	bare bool
	// worktree is core.worktree as it is written, or empty.
	worktree string
}

// readCore reads the settings as git does when it looks for a worktree: from the repository's own files, with
// no includes. The shared file speaks for the main worktree alone.
func readCore(p Project) (core coreSettings) {
	shared := readSettings(filepath.Join(p.CommonDir, "config"))
	sources := []map[string]string{}
	if p.GitDir == p.CommonDir {
		sources = append(sources, shared)
	}
	if isTrue(shared["extensions.worktreeconfig"]) {
		sources = append(sources, readSettings(filepath.Join(p.GitDir, "config.worktree")))
	}
	for _, settings := range sources {
		if value, set := settings["core.bare"]; set {
			core.bare = isTrue(value)
		}
		if value, set := settings["core.worktree"]; set {
			core.worktree = value
		}
	}
	return core
}

// readSettings gives the last value of each key in a file of git's settings, by names such as core.bare.
func readSettings(file string) map[string]string {
	const maxBytes = 16 << 20
	content, _ := readSmall(file, maxBytes)
	settings, section := map[string]string{}, ""
	for line := range strings.Lines(strings.TrimPrefix(content, "\uFEFF")) {
		line = strings.TrimSpace(line)
		if header, isHeader := strings.CutPrefix(line, "["); isHeader {
			section, line, _ = strings.Cut(header, "]")
			section = strings.ToLower(section)
		}
		if section != "core" && section != "extensions" {
			continue
		}
		key, value, hasValue := strings.Cut(line, "=")
		if !hasValue {
			value = "true"
		}
		settings[section+"."+strings.ToLower(unquote(key))] = unquote(value)
	}
	return settings
}

// unquote takes the quotes, escapes and comment off a value.
func unquote(written string) string {
	var value []byte
	quoted := false
	for i := 0; i < len(written); i++ {
		switch c := written[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && i+1 < len(written):
			i++
			value = append(value, written[i])
		case !quoted && (c == '#' || c == ';'):
			i = len(written)
		default:
			value = append(value, c)
		}
	}
	return strings.TrimSpace(string(value))
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// configuredTop gives the top level of a repository whose .git is in p.Top, which core.worktree may move.
// It refuses a folder outside that one, since a repository's own settings must not widen what can be read.
func configuredTop(p Project) (string, error) {
	core := readCore(p)
	if core.bare || core.worktree == "" {
		return p.Top, nil
	}
	top := core.worktree
	if !filepath.IsAbs(top) {
		gitDir, err := RealPath(p.GitDir)
		if err != nil {
			return "", err
		}
		top = filepath.Join(gitDir, top)
	}
	resolved, err := RealPath(top)
	if err != nil {
		return "", fmt.Errorf("git's core.worktree setting names %q, which is not there: correct or unset it", top)
	}
	if relative, err := filepath.Rel(p.Top, resolved); err == nil && filepath.IsLocal(relative) {
		return resolved, nil
	}
	advice := "start there"
	if gitDir, _ := GitDirs(resolved); gitDir == "" {
		advice = fmt.Sprintf("give that folder a file .git with the line %q, and start there", "gitdir: "+p.GitDir)
	}
	return "", fmt.Errorf("git's core.worktree setting puts this repository's files in %q, outside %q: %s",
		resolved, p.Top, advice)
}

// CheckWorktree gives an error if the project is a bare repository, which has revisions but no files on disk.
func CheckWorktree(p Project) error {
	if p.GitDir == "" || !readCore(p).bare {
		return nil
	}
	const listed = 5
	var worktrees []string
	entries, _ := os.ReadDir(filepath.Join(p.CommonDir, "worktrees"))
	for _, entry := range entries {
		dotGit, ok := readPointer(filepath.Join(p.CommonDir, "worktrees", entry.Name(), "gitdir"), "")
		if ok && exists(dotGit) && len(worktrees) < listed {
			worktrees = append(worktrees, fmt.Sprintf("%q", filepath.Dir(dotGit)))
		}
	}
	advice := "make a worktree with git worktree add and start there"
	if len(worktrees) > 0 {
		advice = "start in a worktree, such as " + strings.Join(worktrees, " or ")
	}
	return fmt.Errorf("%q is a bare repository, with no files of its own: %s; or ask about a revision", p.Top, advice)
}
