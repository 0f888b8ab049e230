package statcache

import (
	"slices"
	"testing"
	"time"

	"codetree/cas"
	"codetree/internal/base/atomicfile"
)

var sample = []Entry{
	{Path: "a/b.go", Stamp: Stamp{Size: 5, Changed: 100, Inode: 1 << 63}, Hash: cas.Hash{1}, Settled: true},
	{Path: "a/c.png", Stamp: Stamp{Modified: -4, Inode: 2}, Binary: true},
}

func saveSample(t testing.TB) (path string) {
	dir := t.TempDir()
	if err := Save(dir, "/p", []*Entry{&sample[0], &sample[1]}); err != nil {
		t.Fatal(err)
	}
	return Path(dir, "/p")
}

func TestEntriesSurviveSaving(t *testing.T) {
	if root, entries, err := Load(saveSample(t)); err != nil || root != "/p" || !slices.Equal(entries, sample) {
		t.Errorf("got %q, %+v, %v", root, entries, err)
	}
}

func TestFindGivesWholeEntries(t *testing.T) {
	entries, err := Find(saveSample(t), map[cas.Hash]bool{sample[1].Hash: true})
	if err != nil || !slices.Equal(entries, sample[1:]) {
		t.Errorf("got %+v, %v", entries, err)
	}
}

func TestAStampInWholeSecondsSettlesLater(t *testing.T) {
	fine, coarse := time.Unix(100, 1), time.Unix(100, 0)
	now := fine.Add(time.Second)
	if !(Stamp{Changed: fine.UnixNano()}).SettledAt(now) || (Stamp{Changed: coarse.UnixNano()}).SettledAt(now) {
		t.Error("after a second, only the stamp with a fraction should have settled")
	}
}

// FuzzStatCache feeds the decoder what a checksum would have stopped.
func FuzzStatCache(f *testing.F) {
	seed, err := atomicfile.Read(saveSample(f))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, entries, err := decode(data); err == nil && len(entries)*len(cas.Hash{}) > len(data) {
			t.Errorf("%d entries from %d bytes", len(entries), len(data))
		}
	})
}
