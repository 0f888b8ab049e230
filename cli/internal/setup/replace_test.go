package setup

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestAFileIsReplacedAndNotWrittenInto(t *testing.T) {
	dir := t.TempDir()
	path, oldName := filepath.Join(dir, "settings.json"), filepath.Join(dir, "old")
	if err := replaceFile(path, "old", privateMode); err != nil {
		t.Fatal(err)
	}
	if err := os.Link(path, oldName); err != nil {
		t.Fatal(err)
	}
	if err := replaceFile(path, "new", sharedMode); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{path: "new", oldName: "old"} {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s has %q (%v), want %q", name, got, err, want)
		}
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode() != privateMode {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestAFailedReplacementLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "folder", "inner"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := replaceFile(filepath.Join(dir, "folder"), "text", sharedMode); err == nil {
		t.Error("a file replaced a folder")
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}
