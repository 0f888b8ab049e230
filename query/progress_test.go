package query_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"codetree/cas"
	"codetree/internal/index/segment"
	"codetree/internal/project/layout"
	"codetree/query"
)

func TestProgressFollowsAnotherProcessesIndexing(t *testing.T) {
	dir, theirs, shared := t.TempDir(), t.TempDir(), t.TempDir()
	open := func(store string) *query.Engine {
		t.Setenv("CODETREE_DIR", store)
		engine, err := query.Open(dir, query.Options{})
		check(err)
		t.Cleanup(func() { check(engine.Close()) })
		return engine
	}
	check(os.WriteFile(filepath.Join(dir, "a.txt"), []byte("a"), 0o644))
	_, err := open(theirs).Index(t.Context(), query.IndexRequest{})
	check(err)
	check(os.WriteFile(filepath.Join(dir, "b.txt"), []byte("b"), 0o644))

	// The test stands for a writer that holds the lock, and publishes the segment of one file.
	store, err := cas.Open(shared, 0)
	check(err)
	defer store.Close()
	unlock, err := store.Lock(t.Context())
	check(err)
	engine, finished := open(shared), make(chan error)
	go func() {
		_, err := engine.Index(t.Context(), query.IndexRequest{})
		finished <- err
	}()
	await := func(done, total int) {
		deadline := time.Now().Add(time.Minute)
		for engine.Progress().Done != done || engine.Progress().Total != total {
			time.Sleep(time.Millisecond)
			if time.Now().After(deadline) {
				t.Fatalf("got %+v, want %d of %d", engine.Progress(), done, total)
			}
		}
	}
	await(0, 2)
	check(os.Rename(segment.Dir(layout.GenerationDir(theirs, 1)), segment.Dir(store.Dir())))
	await(1, 2)
	unlock()
	check(<-finished)
	await(0, 0)
}
