package generate

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// The test works on a copy of the module. Of the real languages it takes only Go, which saves linking the other
// grammars twice, and shows that a language also goes away with its folder.
func TestALanguageIsAddedByAddingAFolder(t *testing.T) {
	const module = "../../.."
	copied := t.TempDir()
	for _, path := range []string{
		"go.mod", "go.sum", "docs/languages.md", "packaging/notices", "gitindex/lang", "internal/base",
		"internal/code", "internal/project/role", "internal/lang/all", "internal/lang/table",
		"internal/lang/generate", "internal/lang/golang",
	} {
		copyPath(t, filepath.Join(module, path), filepath.Join(copied, path))
	}
	descriptorPackage, _ := filepath.Glob("../*.go")
	for _, file := range descriptorPackage {
		copyPath(t, file, filepath.Join(copied, "internal/lang", filepath.Base(file)))
	}

	copyPath(t, "testdata/toy", filepath.Join(copied, "internal/lang/toy"))
	runGo(t, copied, "generate", "./internal/lang")

	got := runGo(t, copied, "run", "./internal/lang/generate/testdata/probe",
		"a.toy", "a_trial.toy", "Toyfile", "script", "a.txt")
	const want = "toy a.toy::ball#struct false\ntoy a_trial.toy::ball#struct true\n" +
		"toy Toyfile::ball#struct false\ntoy script::ball#struct false\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	for path, text := range map[string]string{
		"docs/languages.md":                 "| Toy | `.toy` `toyfile`",
		"packaging/notices/grammars_gen.go": "https://example.com/toy",
		"internal/lang/table/table_gen.go":  `"toy@`,
	} {
		content, err := os.ReadFile(filepath.Join(copied, path))
		if err != nil || !strings.Contains(string(content), text) {
			t.Errorf("%s lacks %q: %v", path, text, err)
		}
	}
}

func copyPath(t *testing.T, from, to string) {
	t.Helper()
	content, err := os.ReadFile(from)
	if err == nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, content, 0o644))
	} else {
		err = os.CopyFS(to, os.DirFS(from))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func runGo(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = dir
	// With the test's own flags, the C code that it links is in the build cache already.
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		command.Env = append(command.Environ(), "GOFLAGS=-race "+os.Getenv("GOFLAGS"))
	}
	var problems strings.Builder
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, &problems)
	}
	return string(output)
}
