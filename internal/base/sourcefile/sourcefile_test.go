package sourcefile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func appendX(content []byte, _ bool) ([]byte, error) { return append(content, 'x'), nil }

func wantContent(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// Each call opens its own lock, so goroutines contend as processes do.
func TestNoEditIsLost(t *testing.T) {
	root, store := t.TempDir(), t.TempDir()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 10 {
				if err := Update(t.Context(), root, filepath.Join("a", "b", "f"), store, appendX); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	wantContent(t, filepath.Join(root, "a", "b", "f"), strings.Repeat("x", 40))
}

func TestAnOutsideWriteIsNotOverwritten(t *testing.T) {
	root := t.TempDir()
	name := filepath.Join(root, "f")
	err := Update(t.Context(), root, "f", t.TempDir(), func(content []byte, exists bool) ([]byte, error) {
		if !exists {
			return []byte("mine"), os.WriteFile(name, []byte("theirs"), 0o750)
		}
		return appendX(content, exists)
	})
	if err != nil {
		t.Fatal(err)
	}
	wantContent(t, name, "theirsx")
	if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
		t.Errorf("the mode was not kept: %v, %v", info, err)
	}
}

func TestARefusalLeavesNothingBehind(t *testing.T) {
	root, refusal := t.TempDir(), errors.New("no")
	err := Update(t.Context(), root, filepath.Join("new", "f"), t.TempDir(), func([]byte, bool) ([]byte, error) { return nil, refusal })
	if entries, _ := os.ReadDir(root); !errors.Is(err, refusal) || len(entries) > 0 {
		t.Error(err, entries)
	}
}
