package readrules

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"strings"

	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

// WriteCheck reads the rules as they are now. The function that it gives fails for a path, relative to the root, that
// they forbid to change. For a symbolic link, check both its own path and the one that it leads to.
func WriteCheck(top string, settings *config.Config) func(file string) error {
	rules := All(top, launchDirWithin(top))
	return func(file string) error {
		fromTop := path.Join(settings.Subfolder, file)
		// In Claude Code, a file that may not be read may not be changed either.
		if denial := cmp.Or(firstMatch(rules.denyEdit, fromTop), firstMatch(rules.denyRead, fromTop)); denial != nil {
			return fmt.Errorf("%q may not be changed: %s is denied in %s", file, denial.written, denial.file)
		}
		if len(rules.denyEdit) > 0 && isSettingsFile(fromTop) {
			return fmt.Errorf("%q may hold the Edit rules that confine these tools: change it some other way", file)
		}
		return nil
	}
}

// launchDirWithin gives the folder where Claude Code was started, if that is in the project.
func launchDirWithin(top string) string {
	given := os.Getenv("CLAUDE_PROJECT_DIR")
	dir, err := layout.RealPath(given)
	if _, inside := config.Within(top, dir); given == "" || err != nil || !inside {
		return ""
	}
	return dir
}

func isSettingsFile(file string) bool {
	folder, name := path.Split(strings.ToLower(file))
	return path.Base(folder) == settingsFolder && (name == sharedSettings || name == localSettings)
}
