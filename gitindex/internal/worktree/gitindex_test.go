package worktree

import (
	"os"
	"path/filepath"
	"testing"

	"codetree/internal/project/git"
)

type scratchRepo struct {
	*testing.T
	git.Runner
	index indexFile
}

func newScratchRepo(t *testing.T, initOptions ...string) *scratchRepo {
	r := &scratchRepo{T: t, Runner: git.Runner{Dir: t.TempDir(), Env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}}}
	r.index.path = filepath.Join(r.Dir, ".git", "index")
	r.run(append([]string{"init", "-q"}, initOptions...)...)
	return r
}

func (r *scratchRepo) run(args ...string) []byte {
	output, err := r.Output(r.Context(), args...)
	if err != nil {
		r.Fatal(err)
	}
	return output
}

func (r *scratchRepo) add(name, content string, options ...string) {
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		r.Fatal(err)
	}
	r.run(append(append([]string{"add"}, options...), name)...)
}

func TestOnlyAChangeOfTrackedNamesNeedsANewListing(t *testing.T) {
	r := newScratchRepo(t)
	r.add("a", "one")
	r.index.names()
	r.add("a", "edited")
	if r.index.namesChanged() {
		t.Error("staging an edit counts as a change of names")
	}
	r.add("b", "new", "--intent-to-add")
	if !r.index.namesChanged() {
		t.Error("a new name went unnoticed")
	}
}

func TestAnIndexIsReadAsGitListsItOrLeftToGit(t *testing.T) {
	for _, form := range []struct {
		name         string
		init, change []string
		read         bool
	}{
		{"default", nil, []string{"status"}, true},
		{"extended flags", nil, []string{"update-index", "--skip-worktree", "a.go"}, true},
		{"submodule", nil, []string{"update-index", "--add", "--cacheinfo", "160000,1111111111111111111111111111111111111111,a"}, true},
		{"extensions", nil, []string{"write-tree"}, true},
		{"version 4", nil, []string{"update-index", "--index-version", "4"}, false},
		{"split", nil, []string{"update-index", "--split-index"}, false},
		{"SHA-256", []string{"--object-format=sha256"}, []string{"status"}, false},
	} {
		t.Run(form.name, func(t *testing.T) {
			r := newScratchRepo(t, form.init...)
			for _, name := range []string{"a.go", "d/é f.txt", "d/e/12345678", "d-"} {
				r.add(name, name)
			}
			r.run(form.change...)
			want := namesOfListing(r.run("ls-files", "-z", "--stage"))
			if got, read := r.index.names(); read != form.read || read && got != want {
				t.Errorf("got %q, %v; want %q, %v", got, read, want, form.read)
			}
		})
	}
}
