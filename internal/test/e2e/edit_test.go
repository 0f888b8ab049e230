package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestEditsFromSeveralServersAreAllKept(t *testing.T) {
	const servers, edits = 3, 15
	dir, env := t.TempDir(), environment(t.TempDir())
	file := filepath.Join(dir, "list.txt")
	if err := exec.Command("git", "init", "-q", dir).Run(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte("END\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for n := range servers {
		s, err := startServer(dir, env)
		if err != nil {
			t.Fatal(err)
		}
		group.Go(func() {
			for i := range edits {
				arguments := map[string]any{
					"file_path": "list.txt", "old_string": "END", "new_string": fmt.Sprintf("%d-%d\nEND", n, i),
				}
				if text, failed, err := s.call("codetree_edit", arguments); failed || err != nil {
					t.Error(text, err)
				}
			}
			if err := s.stop(); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if content, err := os.ReadFile(file); err != nil || strings.Count(string(content), "-") != servers*edits {
		t.Errorf("edits were lost (%v):\n%s", err, content)
	}
}
