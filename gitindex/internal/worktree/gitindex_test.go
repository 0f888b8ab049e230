package worktree

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing/format/index"

	"codetree/internal/project/git"
)

// submodule is the mode, id and name of an entry.
const submodule = "160000,1111111111111111111111111111111111111111,a"

type scratchRepo struct {
	testing.TB
	git.Runner
	index indexFile
}

func newScratchRepo(t testing.TB, initOptions ...string) *scratchRepo {
	noSettings := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	r := &scratchRepo{TB: t, Runner: git.Runner{Dir: t.TempDir(), Env: noSettings}}
	r.index.path = filepath.Join(r.Dir, ".git", "index")
	r.run(append([]string{"init", "-q"}, initOptions...)...)
	return r
}

func (r *scratchRepo) run(args ...string) []byte {
	output, err := r.Runner.Output(r.Context(), args...)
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
		{"submodule", nil, []string{"update-index", "--add", "--cacheinfo", submodule}, true},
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

// FuzzGitIndex compares the reader with go-git's, wherever both accept an index.
func FuzzGitIndex(f *testing.F) {
	r := newScratchRepo(f)
	r.add("a.go", "")
	r.add("d/é f.txt", "")
	for _, change := range [][]string{
		{"write-tree"},
		{"update-index", "--skip-worktree", "a.go"},
		{"update-index", "--add", "--cacheinfo", submodule},
	} {
		r.run(change...)
		seed := readRegular(r.index.path)
		f.Add(seed[:len(seed)-sha1.Size])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		appendIndexNames(nil, body)
		sum := sha1.Sum(body)
		whole := slices.Concat(body, sum[:])
		names, ok := appendIndexNames(nil, whole)
		if !ok {
			return
		}
		var decoded index.Index
		err := index.NewDecoder(bytes.NewReader(whole)).Decode(&decoded)
		if errors.Is(err, index.ErrUnsupportedVersion) {
			t.Fatal("an index of a version that git refuses was read")
		} else if err != nil {
			return
		}
		var want strings.Builder
		for _, e := range decoded.Entries {
			want.WriteString(e.Name)
			// git looks only at the bits of a mode that give the type.
			if e.Mode&0o170000 == git.ModeSubmodule {
				want.WriteByte('/')
			}
			want.WriteByte(0)
		}
		if string(names) != want.String() {
			t.Errorf("got %q; want %q", names, want.String())
		}
	})
}
