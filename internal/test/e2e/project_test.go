package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"codetree/cas"
)

// fataler is a test, a fuzz target or a property.
type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// isolate gives this process the environment that the scripts have.
func isolate(t *testing.T) {
	for _, variable := range append(environment(t.TempDir()), "CODETREE_DIR=") {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}

// project is a scratch repository.
type project struct {
	t   fataler
	dir string
}

func newProject(t fataler, dir string) project {
	p := project{t, dir}
	p.git("init", "-q", "-b", "main")
	p.git("commit", "-q", "--allow-empty", "-m", "first")
	return p
}

func (p project) git(args ...string) string {
	output, err := exec.Command("git", append([]string{"-C", p.dir}, args...)...).CombinedOutput()
	if err != nil {
		p.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// clear makes room for a file or folder at name.
func (p project) clear(name string) string {
	path := filepath.Join(p.dir, name)
	for parent := filepath.Dir(path); parent != p.dir; parent = filepath.Dir(parent) {
		if info, err := os.Stat(parent); err == nil && !info.IsDir() {
			must(p.t, os.Remove(parent))
		}
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		must(p.t, os.RemoveAll(path))
	}
	must(p.t, os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

func (p project) write(name, content string) {
	must(p.t, os.WriteFile(p.clear(name), []byte(content), 0o644))
}

func (p project) store() string {
	return cmp.Or(os.Getenv("CODETREE_DIR"), filepath.Join(p.dir, ".git", "codetree"))
}

func (p project) openStore() *cas.Store {
	store, err := cas.Open(p.store(), 1<<20)
	must(p.t, err)
	return store
}

// holdIndexing takes the writers' lock, so that a cold index stays under way for as long as the test likes.
func holdIndexing(t *testing.T, p project) (release func()) {
	store := p.openStore()
	lock := flock.New(filepath.Join(store.Dir(), "write.lock"))
	must(t, lock.Lock())
	must(t, store.Close())
	t.Cleanup(func() { _ = lock.Close() })
	return func() { must(t, lock.Unlock()) }
}
