package gitindex

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"codetree/internal/index/segment"
)

func (r *rig) onlySegment(repo *Repo) string {
	r.Helper()
	names, err := segment.List(repo.store.Dir())
	if err != nil || len(names) != 1 {
		r.Fatalf("the segments are %v, %v; want one", names, err)
	}
	return filepath.Join(segment.Dir(repo.store.Dir()), names[0])
}

func TestOnlyADamagedSegmentIsDeleted(t *testing.T) {
	r := newRig(t)
	r.define("a.go", "A")
	repo := r.open()
	r.snapshot(repo, "")
	path := r.onlySegment(repo)
	reloadAndKeeps := func() bool {
		(&catalog{mappings: newMappings()}).reload(repo.store.Dir())
		_, err := os.Lstat(path)
		return err == nil
	}

	// A link to itself cannot be opened, even by root, and says nothing of any file's bytes.
	r.must(os.Remove(path))
	if err := os.Symlink(path, path); err != nil {
		t.Skip(err)
	}
	if !reloadAndKeeps() {
		t.Error("a segment that could not be opened was deleted")
	}
	r.must(os.Remove(path))
	r.must(os.WriteFile(path, []byte("no checksum fits this"), 0o600))
	if reloadAndKeeps() {
		t.Error("a damaged segment was kept")
	}
}

// mapThenDrop indexes enough for a mapped segment, and has the catalog drop that. It gives a snapshot that uses it.
func (r *rig) mapThenDrop(repo *Repo) *Snapshot {
	var text strings.Builder
	for i := range 150_000 {
		fmt.Fprintf(&text, "%c%c%c%c\n", 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26, 'a'+i/17576)
	}
	r.write("words.txt", text.String())
	r.define("a.go", "Kept")
	old := r.snapshot(repo, "")
	if !old.shards[0].Mapped() {
		r.Fatal("the segment is too small to be mapped")
	}
	r.must(os.Remove(filepath.Join(r.dir, "words.txt")))
	repo.catalog.remove(repo.catalog.all())
	r.snapshot(repo, "")
	return old
}

// mappedAfterCollecting gives the number of mapped segments once Go's collector has had some turns.
func mappedAfterCollecting(m *mappings, turns int) (mapped int) {
	for range turns {
		runtime.GC()
		time.Sleep(time.Millisecond)
		m.mu.Lock()
		mapped = len(m.users)
		m.mu.Unlock()
		if mapped == 0 {
			break
		}
	}
	return mapped
}

func TestADroppedSegmentIsMappedForAsLongAsItHasUsers(t *testing.T) {
	r := newRig(t)
	repo := r.open()
	old := r.mapThenDrop(repo)
	if mappedAfterCollecting(repo.catalog.mappings, 5) != 1 {
		t.Fatal("the segment was unmapped under a snapshot")
	}
	if len(old.Defining("Kept")) != 1 {
		t.Error("the old snapshot no longer answers")
	}
	if mappedAfterCollecting(repo.catalog.mappings, 1000) != 0 {
		t.Error("the segment is still mapped, though nothing uses it")
	}
}

func TestSlicesFromShardsOutliveTheirSnapshot(t *testing.T) {
	r := newRig(t)
	repo := r.open()
	names := r.mapThenDrop(repo).Shards()[0].Names
	if mappedAfterCollecting(repo.catalog.mappings, 5) != 1 || !bytes.Contains(names, []byte("Kept")) {
		t.Error("the segment was unmapped under a caller of Shards")
	}
}
