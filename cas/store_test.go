package cas

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open stands for one process.
func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir, 1<<20)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func putText(s *Store, text string) Hash {
	h := Sum([]byte(text))
	s.PutBlob(h, []byte(text))
	return h
}

func has(s *Store, text string) bool {
	data, ok := s.Blob(Sum([]byte(text)))
	return ok && string(data) == text
}

func TestOthersSeeAValueOnceItIsFlushed(t *testing.T) {
	dir := t.TempDir()
	writer, reader := open(t, dir), open(t, dir)
	h := putText(writer, "one")
	if !has(writer, "one") || has(reader, "one") {
		t.Error("a staged value should be seen by its writer alone")
	}
	must(t, writer.Flush())
	if found, ok := reader.FindBlob(h.Short()); !has(reader, "one") || !ok || found != h {
		t.Error("a flushed value is not found")
	}
}

func TestADamagedRowIsAMissAndCanBeStoredAgain(t *testing.T) {
	for fault, statement := range map[string]string{
		"cut":            `UPDATE objects SET data = substr(data, 1, length(data) - 1) WHERE rowid = 1`,
		"empty":          `UPDATE objects SET data = x'' WHERE rowid = 1`,
		"of another key": `UPDATE objects SET data = (SELECT data FROM objects WHERE rowid = 2) WHERE rowid = 1`,
	} {
		t.Run(fault, func(t *testing.T) {
			s := open(t, t.TempDir())
			h := putText(s, "one")
			putText(s, "two")
			must(t, s.Flush())
			_, err := s.current.db.Exec(statement)
			must(t, err)
			if data, ok := s.Blob(h); ok {
				t.Errorf("the row gave %q", data)
			}
			if _, damage, err := s.Verify(t.Context(), true); err != nil || len(damage) != 1 {
				t.Errorf("Verify found %q, %v", damage, err)
			}
			putText(s, "one")
			must(t, s.Flush())
			if !has(s, "one") || !has(s, "two") {
				t.Error("the store is not whole again")
			}
		})
	}
}

func TestADamagedDatabaseIsReplaced(t *testing.T) {
	dir := t.TempDir()
	first, err := Open(dir, 0)
	must(t, err)
	must(t, first.Close())
	must(t, os.WriteFile(filepath.Join(first.Dir(), databaseName), []byte("this is not a database at all"), 0o600))
	second := open(t, dir)
	putText(second, "one")
	must(t, second.Flush())
	if second.Dir() == first.Dir() || !has(second, "one") {
		t.Error("no new generation serves")
	}
}

func TestAGenerationLastsAsLongAsItsLastUser(t *testing.T) {
	dir := t.TempDir()
	resetter, reader := open(t, dir), open(t, dir)
	old := reader.Dir()
	putText(reader, "one")
	must(t, reader.Flush())

	must(t, resetter.Reset())
	if has(resetter, "one") || !has(reader, "one") {
		t.Error("a reset should empty the store for the one who asked, and pull nothing from under the other")
	}
	must(t, reader.Follow())
	if _, err := os.Stat(old); reader.Dir() != resetter.Dir() || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the reader is in %s, and the old generation gives %v", reader.Dir(), err)
	}
}

func TestBulkWritersTakeTurns(t *testing.T) {
	dir := t.TempDir()
	first, second := open(t, dir), open(t, dir)
	unlock, err := first.Lock(t.Context())
	must(t, err)
	brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := second.Lock(brief); err == nil {
		t.Fatal("two writers hold the lock")
	}
	unlock()
	unlock, err = second.Lock(t.Context())
	must(t, err)
	unlock()
}

func TestObjectsAreListedNewestFirstAndDeletedSingly(t *testing.T) {
	s := open(t, t.TempDir())
	h := putText(s, "one")
	s.PutDerived(h, "length/1", []byte("3"))
	objects, err := s.Objects(t.Context())
	if err != nil || len(objects) != 2 || objects[0].Recipe != "length/1" || objects[1].Blob != h {
		t.Fatalf("got %+v, %v", objects, err)
	}
	must(t, s.Delete(t.Context(), objects[:1]))
	if _, kept := s.Derived(h, "length/1"); kept || !has(s, "one") {
		t.Error("only the derived value should have gone")
	}
}

func TestAFailedLoadIsNotCached(t *testing.T) {
	s, loads := open(t, t.TempDir()), 0
	for _, failure := range []error{errors.New("this time"), nil, nil} {
		_, _ = Cached(s, Hash{}, "form", func() (int, int, error) {
			loads++
			return 1, 1, failure
		})
	}
	if loads != 2 {
		t.Errorf("%d loads; want one that fails and one that is kept", loads)
	}
}

// FuzzManifest feeds the decoders what a checksum would have stopped.
func FuzzManifest(f *testing.F) {
	s := open(f, f.TempDir())
	tree := objectKey{"id", kindTree}
	s.PutTree("id", []TreeEntry{{Name: "a", Mode: 1, ID: "ab", Content: &Content{Size: 3}}, {Name: "b"}})
	seed, _ := s.get(tree)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		s.put(objectKey{"id", kindAlias}, data)
		s.Alias("id")
		s.put(tree, data)
		if entries, ok := s.Tree("id"); ok {
			s.PutTree("id", entries)
			if again, _ := s.Tree("id"); !reflect.DeepEqual(again, entries) {
				t.Errorf("%v became %v", entries, again)
			}
		}
	})
}
