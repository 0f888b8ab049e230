package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"codetree/cas"
	"codetree/internal/base/atomicfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/segment"
	"codetree/internal/index/statcache"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
	"codetree/internal/session/usage"
)

// These targets feed the decoders what a checksum would have stopped. They share this package,
// since most link SQLite or the grammars.

func FuzzSegment(f *testing.F) {
	entry := &segment.Entry{
		Unit:        segment.Unit{Key: segment.Key{Recipe: "go@1"}, Language: "go", Filter: []byte{1, 2}},
		SymbolList:  []segment.Symbol{{Qualified: []byte("T::f"), Kind: facts.Kinds[0]}},
		Definitions: []segment.TermCount{{Hash: 7, Count: 1}},
		Tokens:      []segment.TermCount{{Hash: 9, Count: 3}, {Hash: 1 << 31, Count: 1}},
	}
	f.Add(segment.NewDraft([]*segment.Entry{entry, entry}).Encode(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := segment.Decode("fuzzed", data)
		if err != nil {
			return
		}
		inRange := func(unit, _ int) {
			if unit < 0 || unit >= len(s.Units) {
				t.Fatalf("unit %d of %d", unit, len(s.Units))
			}
		}
		for n := range s.SymbolCount() {
			s.Symbol(n)
			inRange(s.UnitOf(n, 0), 0)
		}
		for _, table := range []*segment.Table{&s.Definitions, &s.Mentions, &s.Words} {
			for i := range table.Len() {
				table.EachAt(i, inRange)
				table.Lookup(table.HashAt(i)+1, inRange)
			}
		}
	})
}

func FuzzManifest(f *testing.F) {
	store, err := cas.Open(f.TempDir(), 0)
	must(f, err)
	defer store.Close()
	// A derived value and a manifest are rows of one table, which gives a way to store any bytes as one.
	var key cas.Hash
	id := string(key[:])
	store.PutTree(id, []cas.TreeEntry{{Name: "a", Mode: 1, ID: "ab", Content: &cas.Content{Size: 3}}, {Name: "b"}})
	seed, ok := store.Derived(key, "tree")
	if !ok {
		f.Fatal("manifests are no longer stored that way")
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		store.PutDerived(key, "alias", data)
		store.Alias(id)
		store.PutDerived(key, "tree", data)
		if entries, ok := store.Tree(id); ok {
			store.PutTree(id, entries)
			if again, _ := store.Tree(id); !reflect.DeepEqual(again, entries) {
				t.Errorf("%v became %v", entries, again)
			}
		}
	})
}

func FuzzStatCache(f *testing.F) {
	dir := f.TempDir()
	must(f,
		statcache.Save(dir, "/p", []*statcache.Entry{
			{Path: "a/b.go", Settled: true}, {Path: "a/c.go", Stamp: statcache.Stamp{Size: 5}},
		}))
	path := statcache.Path(dir, "/p")
	seed, err := atomicfile.Read(path)
	must(f, err)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		must(t, atomicfile.Write(path, data))
		if _, entries, err := statcache.Load(path); err == nil && len(entries)*len(cas.Hash{}) > len(data) {
			t.Errorf("%d entries from %d bytes", len(entries), len(data))
		}
	})
}

func FuzzGitTreeAndUsageLog(f *testing.F) {
	f.Add([]byte("100644 a\x00" + strings.Repeat("i", 20)))
	f.Add([]byte("codetree_read 1 0 1 20 30\npartial"))
	f.Fuzz(func(t *testing.T, data []byte) {
		treeID := strings.Repeat("0", 40)
		_ = git.EachTreeEntry(treeID, data, func(_ string, _ uint32, id string) {
			if len(id) != len(treeID) {
				t.Errorf("the id %q", id)
			}
		})
		if _, used := usage.Sum(data); used != bytes.LastIndexByte(data, '\n')+1 {
			t.Errorf("%d bytes were used", used)
		}
	})
}

func FuzzSettingsAndPaths(f *testing.F) {
	top, err := filepath.EvalSymlinks(f.TempDir())
	must(f, err)
	must(f, os.Mkdir(filepath.Join(top, "app"), 0o700))
	f.Add(`{"projectRoot": "app", "deny": ["x/**"], "ignore": ["*.{a,b}"], "cache": {"memoryLimitMB": 1},}`,
		"x/../.env")
	f.Add("\xef\xbb\xbf// c\r\n{\"symbols\": {\"languages\": [\"Go\"]}}", "../.git/config")
	f.Fuzz(func(t *testing.T, source, given string) {
		cfg, err := config.Parse(top, []byte(source))
		if err != nil {
			return
		}
		if _, inside := config.Within(top, cfg.Root); !inside || !cfg.IsSecret(".env") {
			t.Fatalf("the settings widen what can be read: the root is %s", cfg.Root)
		}
		if relative, err := cfg.Relative(given); err == nil && relative != "" {
			if cfg.IsSecret(relative) || !filepath.IsLocal(relative) || strings.Contains("/"+relative+"/", "/.git/") {
				t.Errorf("%q is let through as %q", given, relative)
			}
		}
	})
}
