package doctor

import (
	"fmt"
	"slices"
	"strings"

	"codetree/cli/internal/setup"
	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
	"codetree/internal/project/layout"
	"codetree/internal/session/readrules"
)

const settingsCheck = "settings"

func (e *examination) checkSettings() {
	settings, err := config.Load(e.project.Top)
	if err != nil {
		e.report(settingsCheck, Failure, err.Error(), "mend "+layout.ConfigName)
		return
	}
	before := len(e.findings)
	for _, warning := range settings.Warnings {
		e.report(settingsCheck, Warning, warning, "correct it in "+layout.ConfigName)
	}
	if len(settings.UnusedKeys) > 0 {
		e.report(settingsCheck, Warning, "these keys have no effect: "+strings.Join(settings.UnusedKeys, ", "),
			"delete them from "+layout.ConfigName)
	}
	uncopied := setup.InspectSettings(e.project).Denied
	if len(uncopied) > 0 {
		e.report(settingsCheck, Failure,
			"Claude Code's Read deny rules do not bind MCP tools, and deny lacks "+strings.Join(uncopied, ", "),
			"run `codetree init`")
	}
	e.checkTrackedFiles(settings, len(uncopied) == 0)
	if len(e.findings) == before {
		e.report(settingsCheck, OK, "valid", "")
	}
}

// checkTrackedFiles finds code that the settings hide, and files that a user's own Read rules hide but codetree
// would show.
func (e *examination) checkTrackedFiles(settings *config.Config, checkRules bool) {
	// Without git no file is tracked.
	listing, _ := git.Runner{Dir: settings.Root}.Output(e.ctx, "ls-files", "-z")
	rules := readrules.All(e.project.Top, e.project.Top)
	var ignored, unparsed, exposed []string
	for _, file := range slices.Compact(git.Records(listing)) {
		reason, dialect := settings.SkipByName(file), table.DialectOf(file)
		isKnownByName := dialect != facts.PlainText && dialect.Name != table.Shebang
		isCode := isKnownByName && !table.IsProse(dialect.Languages[0])
		switch {
		case reason == config.ReasonIgnored && isCode:
			ignored = append(ignored, file)
		case reason != "":
		case checkRules && rules.Denies(strings.TrimPrefix(settings.Subfolder+"/"+file, "/")):
			exposed = append(exposed, file)
		case isCode && settings.Dialect(file) != dialect:
			unparsed = append(unparsed, file)
		}
	}
	warn := func(files []string, message, fix string) {
		if len(files) > 0 {
			e.report(settingsCheck, Warning, fmt.Sprintf("%s (%d in all, such as %s)", message, len(files), files[0]),
				fix+" in "+layout.ConfigName)
		}
	}
	warn(ignored, "ignore hides tracked source files", "unless you mean that, narrow ignore")
	warn(unparsed, "symbols.languages or symbols.enabled leaves tracked source files without symbols",
		"unless you mean that, delete the key")
	warn(exposed, "codetree's searches show files that your own Claude Code settings deny", "add those rules to deny")
}
