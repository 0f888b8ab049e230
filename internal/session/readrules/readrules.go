// Package readrules reads the Read and Edit rules in Claude Code's permission settings. Claude Code does not apply
// them to MCP tools or to what hooks say, so codetree has to.
package readrules

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"codetree/internal/base/glob"
	"codetree/internal/base/textfile"
	"codetree/internal/project/layout"
)

const (
	settingsFolder = ".claude"
	sharedSettings = "settings.json"
	localSettings  = "settings.local.json"
)

// Rules are those that bear on the files of one project.
type Rules struct {
	// Deny has the Read deny rules, as globs relative to the project's top folder.
	Deny []string

	denyRead, askRead, denyEdit, askEdit []rule
}

// A rule is one entry of the settings, or one of the globs that it comes to.
type rule struct {
	// written is the entry as its author wrote it, and file is where.
	written, file string
	pattern       glob.Pattern
}

// OfProject gives the rules in the settings of the project at top.
func OfProject(top string) Rules {
	var r Rules
	r.readProject(top, top)
	// Local settings are not tracked, so Claude Code takes the main checkout's for all of its worktrees.
	if main := mainCheckout(top); main != "" {
		r.read(filepath.Join(main, settingsFolder, localSettings), top, top, top)
	}
	return r
}

// mainCheckout is empty unless top is a linked worktree.
func mainCheckout(top string) string {
	gitDir, commonDir := layout.GitDirs(top)
	if gitDir == commonDir {
		return ""
	}
	main := filepath.Dir(commonDir)
	if mainGitDir, _ := layout.GitDirs(main); mainGitDir != commonDir {
		return ""
	}
	return main
}

// All adds the rules of the user, of the administrator, and of the folder where Claude Code was started.
func All(top, launchDir string) Rules {
	r, launchDir := OfProject(top), cmp.Or(launchDir, top)
	if launchDir != top {
		r.readProject(top, launchDir)
	}
	home, _ := os.UserHomeDir()
	userDir := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, settingsFolder))
	r.read(filepath.Join(userDir, sharedSettings), top, userDir, launchDir)
	dropIns, _ := filepath.Glob(filepath.Join(managedDir(), "managed-settings.d", "*.json"))
	for _, file := range append(dropIns, filepath.Join(managedDir(), "managed-settings.json")) {
		r.read(file, top, launchDir, launchDir)
	}
	return r
}

func managedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// Denies reports whether a Read deny rule covers a path relative to the top folder. A folder's path ends in a slash.
func (r Rules) Denies(file string) bool { return firstMatch(r.denyRead, file) != nil }

// Covers reports whether a Read deny or ask rule does.
func (r Rules) Covers(file string) bool { return r.Denies(file) || firstMatch(r.askRead, file) != nil }

// AsksBeforeEdit reports whether an Edit ask rule does.
func (r Rules) AsksBeforeEdit(file string) bool { return firstMatch(r.askEdit, file) != nil }

func firstMatch(rules []rule, file string) *rule {
	file = strings.ToLower(file)
	if at := slices.IndexFunc(rules, func(r rule) bool { return r.pattern.Match(file) }); at >= 0 {
		return &rules[at]
	}
	return nil
}

func (r *Rules) readProject(top, dir string) {
	for _, name := range []string{sharedSettings, localSettings} {
		r.read(filepath.Join(dir, settingsFolder, name), top, dir, dir)
	}
}

func (r *Rules) read(file, top, settingsBase, launchDir string) {
	deny, ask := permissionsIn(file)
	for i, written := range slices.Concat(deny, ask) {
		list, pattern := r.listFor(written, i < len(deny))
		if list == nil {
			continue
		}
		for _, text := range toGlobs(pattern, top, settingsBase, launchDir) {
			compiled, err := glob.Compile(strings.ToLower(text))
			if err != nil {
				continue
			}
			*list = append(*list, rule{written, file, compiled})
			if list == &r.denyRead && !slices.Contains(r.Deny, text) {
				r.Deny = append(r.Deny, text)
			}
		}
	}
}

// listFor gives the list that an entry belongs in, if it is about files, and the entry's path.
func (r *Rules) listFor(written string, denies bool) (list *[]rule, pattern string) {
	const everywhere = "//**"
	tool, pattern, hasPath := strings.Cut(strings.TrimSuffix(written, ")"), "(")
	if !hasPath {
		pattern = everywhere
	}
	// Claude Code heeds only Edit for a path, but whoever names the other two wants the same.
	edits := tool == "Edit" || hasPath && (tool == "Write" || tool == "MultiEdit")
	switch {
	case tool == "Read" && denies:
		return &r.denyRead, pattern
	case tool == "Read":
		return &r.askRead, pattern
	case edits && denies:
		return &r.denyEdit, pattern
	case edits:
		return &r.askEdit, pattern
	}
	return nil, ""
}

// permissionsIn takes a file with comments too, although Claude Code would not: it shows what its owner wants kept.
func permissionsIn(file string) (deny, ask []string) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, nil
	}
	var settings struct{ Permissions struct{ Deny, Ask []string } }
	content, err = hujson.Standardize(append(textfile.Decode(content).Bytes, '\n'))
	if err == nil {
		// An entry of the wrong type is skipped, and the others are kept.
		_ = json.Unmarshal(content, &settings)
	}
	return settings.Permissions.Deny, settings.Permissions.Ask
}
