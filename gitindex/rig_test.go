package gitindex

import (
	"os"
	"path/filepath"
	"testing"

	"codetree/internal/project/git"
)

// rig is a repository in a temporary folder.
type rig struct {
	*testing.T
	dir string
}

func newRig(t *testing.T) *rig {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("CODETREE_DIR", "")
	r := &rig{t, t.TempDir()}
	r.git("init", "-q")
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) git(args ...string) {
	r.Helper()
	identity := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}
	_, err := git.Runner{Dir: r.dir}.Output(r.Context(), append(identity, args...)...)
	r.must(err)
}

func (r *rig) commit() {
	r.Helper()
	r.git("add", "-A")
	r.git("commit", "-qm", "step")
}

func (r *rig) write(name, content string) {
	r.Helper()
	r.must(os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o644))
}

// define writes a source file that has one function.
func (r *rig) define(file, function string) {
	r.Helper()
	r.write(file, "package p\n\nfunc "+function+"() {}\n")
}

// open stands for a new process on the same store.
func (r *rig) open() *Repo {
	r.Helper()
	repo, err := Open(r.dir, Options{})
	r.must(err)
	r.Cleanup(func() { r.must(repo.Close()) })
	return repo
}

func (r *rig) snapshot(repo *Repo, rev string) *Snapshot {
	r.Helper()
	s, err := repo.Snapshot(r.Context(), rev)
	r.must(err)
	return s
}

func (r *rig) expectParsed(repo *Repo, want int) {
	r.Helper()
	if got := repo.Progress().Parsed; got != want {
		r.Errorf("%d blobs were parsed; want %d", got, want)
	}
}
