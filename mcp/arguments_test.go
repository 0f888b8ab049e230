package mcp

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestArgumentsAreHeededOrRefused(t *testing.T) {
	edit := []param{filePathParam, text("new_string", "").spelled("new_str").required()}
	params := []param{
		filePathParam, text("old_string", ""), limitParam, boolean("full", ""), text("mode", "", "text", "regex"),
		texts("targets", ""), objects("edits", "", edit...),
	}
	for given, want := range map[string]string{
		`null`:                                   `map[]`,
		`{"filePath": "a", "path": "a"}`:         `map[file_path:a]`,
		`{"limit": "20", "full": "true"}`:        `map[full:true limit:20]`,
		`{"limit": "", "mode": "", "path":null}`: `map[]`,
		`{"": ""}`:                               `map[]`,
		`{"mode": "Text"}`:                       `map[mode:text]`,
		`{"wait_for_previous": true}`:            `map[]`,
		`{"old_string": 12345678901234567890}`:   `map[old_string:12345678901234567890]`,
		`{"old_string": 1.10}`:                   `map[old_string:1.10]`,
		`{"targets": ["a", 2]}`:                  `map[targets:[a 2]]`,
		`{"targets": "[12]"}`:                    `map[targets:[[12]]]`,
		`{"targets": "[\"a\", \"b\"]"}`:          `map[targets:[a b]]`,
		`{"edits": [{"newStr": ""}]}`:            `map[edits:[{map[new_string:]}]]`,

		`[]`:                                    `must be a JSON object`,
		`{"fiel_path": "a"}`:                    `"fiel_path", so nothing was done. Did you mean file_path?`,
		`{"maxResults": 3}`:                     `Did you mean limit?`,
		`{"oldText": "a"}`:                      `Did you mean old_string?`,
		`{"append": null}`:                      `done. The arguments are file_path, old_string, limit`,
		`{"path": "a", "file_path": "b"}`:       `path and file_path are the same argument`,
		`{"path": "a", "path": "b"}`:            `their values differ`,
		`{"limit": 1.5}`:                        `limit must be of type integer`,
		`{"limit": true}`:                       `limit must be of type integer`,
		`{"full": "yes"}`:                       `full must be of type boolean`,
		`{"path": ["a"]}`:                       `file_path must be of type string`,
		`{"mode": "grep"}`:                      `no mode "grep": use one of text, regex`,
		`{"targets": [null]}`:                   `a string for each item`,
		`{"edits": ["a"]}`:                      `an object for each item`,
		`{"edits": [{"new_str": 1}, {}]}`:       `item 2 of edits: new_string is required`,
		`{"edits": [{"new_str": 1, "all": 1}]}`: `item 1 of edits: unknown argument "all"`,
	} {
		parsed, err := parseArguments(json.RawMessage(given), params)
		got := fmt.Sprint(parsed.values)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", given, got, want)
		}
	}
}

func TestNoNameStandsForTwoArguments(t *testing.T) {
	tools, _ := toolSet("all")
	for _, tool := range tools {
		for _, p := range tool.params {
			for _, name := range p.names() {
				if found, _ := findParam(tool.params, strings.ToUpper(name)); found.name != p.name {
					t.Errorf("%s: %s stands for both %s and %s", tool.name, name, p.name, found.name)
				}
			}
		}
	}
}

func TestTheManualNamesWhatTheListLeavesOut(t *testing.T) {
	page, err := os.ReadFile("../docs/tools.md")
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), "<!-- The rest is generated")
	tools, _ := toolSet("all")
	leftOut := slices.Clone(addedByHosts)
	for _, tool := range tools {
		for _, p := range tool.accepted() {
			leftOut = append(leftOut, p.spellings...)
			if p.isUnlisted {
				leftOut = append(leftOut, p.name)
			}
		}
	}
	for _, name := range leftOut {
		if !strings.Contains(written, "`"+name+"`") {
			t.Errorf("docs/tools.md does not name %s", name)
		}
	}
}
