package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the generated parts of docs/")

const generatedMarker = "<!-- The rest is generated: go test ./internal/test/e2e -run Reference -update-docs -->\n"

// checkGenerated compares what follows the marker in a page with what the code gives.
func checkGenerated(t *testing.T, page, want string) {
	path := filepath.Join("..", "..", "..", "docs", page)
	content, err := os.ReadFile(path)
	must(t, err)
	written, generated, found := strings.Cut(string(content), generatedMarker)
	switch {
	case !found:
		t.Fatalf("%s has lost its marker", page)
	case *updateDocs:
		must(t, os.WriteFile(path, []byte(written+generatedMarker+want), 0o644))
	case generated != want:
		t.Errorf("docs/%s differs from the code: run go test ./internal/test/e2e -run Reference -update-docs", page)
	}
}

func TestToolReferenceEqualsTheCode(t *testing.T) {
	isolate(t)
	p := newProject(t, t.TempDir())
	var page strings.Builder
	for _, set := range []string{"default", "pitlane"} {
		s, err := startServer(p.dir, os.Environ(), "--tools", set)
		must(t, err)
		raw, err := s.request("tools/list", map[string]any{})
		must(t, err)
		must(t, s.stop())
		var list struct{ Tools []listedTool }
		must(t, json.Unmarshal(raw, &list))
		fmt.Fprintf(&page, "\n## The %s set\n", set)
		for _, tool := range list.Tools {
			tool.document(&page)
		}
	}
	checkGenerated(t, "tools.md", page.String())
}

type listedTool struct {
	Name, Description string
	InputSchema       struct {
		Required   []string
		Properties map[string]struct {
			// Type is a string, so a list of types, which some hosts reject, fails to decode.
			Type, Description string
			Enum              []string
		}
	}
}

func (tool listedTool) document(page *strings.Builder) {
	fmt.Fprintf(page, "\n### %s\n\n%s\n\n", tool.Name, tool.Description)
	schema := tool.InputSchema
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		property := schema.Properties[name]
		kind := property.Type
		if property.Enum != nil {
			kind = strings.Join(property.Enum, " | ")
		}
		if slices.Contains(schema.Required, name) {
			kind += "; required"
		}
		fmt.Fprintln(page, strings.TrimSuffix(fmt.Sprintf("- `%s` (%s): %s", name, kind, property.Description), ": "))
	}
}

func TestCommandReferenceEqualsTheCode(t *testing.T) {
	help := func(args ...string) string {
		cmd := exec.Command(filepath.Join(binDir, "codetree"), append(args, "--help")...)
		cmd.Env = append(environment(t.TempDir()), "COLUMNS=110")
		output, err := cmd.Output()
		must(t, err)
		return string(output)
	}
	sharedFlags := regexp.MustCompile(`(?m)^Flags:\n(?: +(?:-h, --help|-C, --dir|--json).*\n)+\n?`)
	var page strings.Builder
	for _, listed := range regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) `).FindAllStringSubmatch(help(), -1) {
		text := sharedFlags.ReplaceAllString(help(listed[1]), "Flags:\n")
		fmt.Fprintf(&page, "\n## %s\n\n```\n%s\n```\n", listed[1],
			strings.TrimSpace(strings.TrimSuffix(text, "Flags:\n")))
	}
	checkGenerated(t, "commands.md", page.String())
}
