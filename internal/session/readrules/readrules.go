// Package readrules reads the Read rules in Claude Code's permission settings. Claude Code does
// not apply them to MCP tools or to what hooks say, so codetree has to.
package readrules

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"codetree/internal/base/glob"
	"codetree/internal/base/textfile"
)

// Rules are globs relative to a project's top folder.
type Rules struct {
	// Deny is the text of the deny rules.
	Deny []string

	deny, ask []glob.Pattern
}

// OfProject gives the rules in the settings of the project at top.
func OfProject(top string) Rules {
	var r Rules
	r.readProject(top, top)
	return r
}

// All adds the rules of the user, of the administrator, and of the folder where Claude Code was started.
func All(top, launchDir string) Rules {
	r, launchDir := OfProject(top), cmp.Or(launchDir, top)
	if launchDir != top {
		r.readProject(top, launchDir)
	}
	home, _ := os.UserHomeDir()
	userDir := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	r.read(filepath.Join(userDir, "settings.json"), top, userDir, launchDir)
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

// Denies reports whether a deny rule covers a path relative to the top folder. A folder's path ends in a slash.
func (r Rules) Denies(file string) bool { return matchesAny(r.deny, file) }

// Covers reports whether a deny or an ask rule does.
func (r Rules) Covers(file string) bool { return r.Denies(file) || matchesAny(r.ask, file) }

func matchesAny(patterns []glob.Pattern, file string) bool {
	return slices.ContainsFunc(patterns, func(p glob.Pattern) bool { return p.Match(strings.ToLower(file)) })
}

func (r *Rules) readProject(top, dir string) {
	for _, name := range []string{"settings.json", "settings.local.json"} {
		r.read(filepath.Join(dir, ".claude", name), top, dir, dir)
	}
}

// read takes the rules of a file with comments too, although Claude Code would not: they show what its owner wants hidden.
func (r *Rules) read(file, top, settingsBase, launchDir string) {
	content, err := os.ReadFile(file)
	if err != nil {
		return
	}
	var settings struct{ Permissions struct{ Deny, Ask []string } }
	content, err = hujson.Standardize(append(textfile.Decode(content).Bytes, '\n'))
	if err == nil {
		// An entry of the wrong type is skipped, and the others are kept.
		_ = json.Unmarshal(content, &settings)
	}
	for i, rule := range slices.Concat(settings.Permissions.Deny, settings.Permissions.Ask) {
		for _, pattern := range toGlobs(rule, top, settingsBase, launchDir) {
			compiled, err := glob.Compile(strings.ToLower(pattern))
			switch {
			case err != nil:
			case i >= len(settings.Permissions.Deny):
				r.ask = append(r.ask, compiled)
			case !slices.Contains(r.Deny, pattern):
				r.Deny, r.deny = append(r.Deny, pattern), append(r.deny, compiled)
			}
		}
	}
}

// toGlobs rewrites a rule such as Read(./secrets/**). It errs towards covering more, so it drops negations.
func toGlobs(rule, top, settingsBase, launchDir string) []string {
	// No glob may be this long, and the work grows with the square of the length.
	const maxRuleBytes = 4096
	if rule == "Read" {
		return []string{"**"}
	}
	pattern, isRead := strings.CutPrefix(rule, "Read(")
	pattern = strings.TrimSuffix(pattern, ")")
	base := launchDir
	switch {
	case !isRead || pattern == "" || pattern[0] == '!' || len(pattern) > maxRuleBytes:
		return nil
	case strings.HasPrefix(pattern, "//"):
		base = ""
	case strings.HasPrefix(pattern, "~/"):
		base, _ = os.UserHomeDir()
		pattern = pattern[1:]
	case pattern[0] == '/':
		base = settingsBase
	default:
		// A lone name, or a lone folder, is matched at any depth.
		pattern = strings.TrimPrefix(pattern, "./")
		if name := strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/"); !strings.Contains(name, "/") && name != "**" {
			pattern = "**/" + pattern
		}
	}
	return below(segments(top), segments(base+"/"+pattern))
}

// segments splits a path, writing a Windows drive as rules do: C:\a is /c/a.
func segments(name string) []string {
	if volume := filepath.VolumeName(name); len(volume) == len("C:") {
		name = strings.ToLower(volume[:1]) + filepath.ToSlash(name[len(volume):])
	}
	return strings.FieldsFunc(path.Clean("/"+name), func(r rune) bool { return r == '/' })
}

// below gives what an absolute pattern may still ask of a path inside folder. A ** leaves a choice,
// since what follows it may match either in folder's own path or further down.
func below(folder, pattern []string) (rests []string) {
	// reached[i] says that the first i parts of the pattern match the names so far.
	reached := make([]bool, len(pattern)+1)
	reached[0] = true
	for _, name := range folder {
		next := make([]bool, len(reached))
		for i, part := range pattern {
			switch matches, _ := path.Match(part, name); {
			case !reached[i]:
			case part == "**":
				next[i], reached[i+1] = true, true
			case matches || part == name:
				next[i+1] = true
			}
		}
		if reached[len(pattern)] {
			return []string{"**"}
		}
		reached = next
	}
	for i := range reached {
		switch rest := pattern[i:]; {
		case !reached[i]:
		case len(rest) == 1 && rest[0] != "**":
			rests = append(rests, "/"+rest[0])
		default:
			rests = append(rests, cmp.Or(strings.Join(rest, "/"), "**"))
		}
	}
	return rests
}
