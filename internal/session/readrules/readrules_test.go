package readrules

import (
	"strings"
	"testing"
)

func TestRulesBecomeGlobsBelowTheTopFolder(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("USERPROFILE", "/home/me")
	const top = "/home/me/app[1]"
	for rule, want := range map[string]string{
		"Read":                          "**",
		"Read(./notes.txt)":             "**/notes.txt",
		"Read(private/**)":              "**/private/**",
		"Read(./config/keys.json)":      "config/keys.json",
		"Read(/notes.txt)":              "/notes.txt",
		"Read(**/*.tfstate)":            "**/*.tfstate",
		"Read(//**/*.tfstate)":          "**/*.tfstate",
		"Read(//home/*/app[1]/data/**)": "data/**",
		"Read(~/app[1])":                "**",
		"Read(//**/me/**)":              "**",
		"Read(//**/home)":               "**",
		"Read(~/**/app*/keys/*)":        "**/app*/keys/* keys/*",
		"Read(//**/me/*/key)":           "**/me/*/key /key",
		"Read(~/.ssh/**)":               "",
		"Read(../other/**)":             "",
		"Read(!sample.txt)":             "",
		"Edit(./notes.txt)":             "",
	} {
		if got := strings.Join(toGlobs(rule, top, top, top), " "); got != want {
			t.Errorf("%s became %q, want %q", rule, got, want)
		}
	}
}
