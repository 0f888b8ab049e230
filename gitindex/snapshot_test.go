package gitindex

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"codetree/internal/index/segment/ranking"
)

// symbolsOf lists what the search indexes have, as "path name".
func symbolsOf(s *Snapshot) (listed []string) {
	s.EachSymbol(func(symbol IndexedSymbol) {
		for _, f := range symbol.Files {
			listed = append(listed, f.Path+" "+string(symbol.Record().Qualified))
		}
	})
	slices.Sort(listed)
	return listed
}

func TestBytesAreParsedOnceWhereverTheyAre(t *testing.T) {
	r := newRig(t)
	r.define("a.go", "Twin")
	r.define("b.go", "Twin")
	r.commit()
	first := r.open()
	onDisk := r.snapshot(first, "")
	r.expectParsed(first, 1)

	second := r.open()
	if committed := r.snapshot(second, "HEAD"); committed.ID() != onDisk.ID() {
		t.Error("a clean checkout and its commit have different ids")
	}
	r.expectParsed(second, 0)
}

func TestASnapshotDoesNotChange(t *testing.T) {
	r := newRig(t)
	r.define("a.go", "Old")
	r.define("b.go", "Removed")
	repo := r.open()
	old := r.snapshot(repo, "")
	r.define("a.go", "New")
	r.must(os.Remove(filepath.Join(r.dir, "b.go")))

	if got := symbolsOf(r.snapshot(repo, "")); !slices.Equal(got, []string{"a.go New"}) {
		t.Errorf("the new snapshot has %q", got)
	}
	if got := symbolsOf(old); !slices.Equal(got, []string{"a.go Old", "b.go Removed"}) {
		t.Errorf("the old snapshot has %q", got)
	}
	if text, err := old.Text(old.File("b.go")); err != nil || text.LineCount() != 3 {
		t.Errorf("the removed file's text is %v, %v", text, err)
	}
}

func TestMergingAndCollectingChangeNoAnswer(t *testing.T) {
	const files, edits = 3, 3 * mergeWidth
	r := newRig(t)
	repo := r.open()
	want := make([]string, files)
	for i := range edits {
		file, function := fmt.Sprintf("f%d.go", i%files), fmt.Sprint("readItem", i)
		r.define(file, function)
		want[i%files] = file + " " + function
		r.snapshot(repo, "")
	}
	if segments := len(repo.catalog.all()); segments > mergeWidth {
		t.Errorf("%d edits left %d segments", edits, segments)
	}
	check := func(when string) {
		s := r.snapshot(repo, "")
		postings, err := s.WithAnyTerm([]string{"read"})
		r.must(err)
		found := 0
		postings.Each(func(IndexedSymbol, []ranking.Hit) { found++ })
		if got := symbolsOf(s); !slices.Equal(got, want) || found != files || postings.Frequencies[0] != files {
			t.Errorf("%s: %q, of which %d have the term, counted as %d", when, got, found, postings.Frequencies)
		}
	}
	check("after merges")
	// What the stat cache lists is in use too.
	repo.worktree.save()
	collection, err := repo.Collect(t.Context(), 0)
	r.must(err)
	// Each old version had a blob, an outline and references.
	if want := 3 * (edits - files); collection.Removed != want {
		t.Errorf("%d values were removed; want %d", collection.Removed, want)
	}
	check("after gc")
	r.expectParsed(repo, edits)
}
