package segment

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"codetree/internal/base/atomicfile"
	"codetree/internal/base/wire"
	"codetree/internal/code/facts"
)

func sampleEntries() []*Entry {
	symbol := func(name string) Symbol { return Symbol{Qualified: []byte(name), Kind: facts.Kinds[1], Words: 2} }
	return []*Entry{
		{
			Unit:        Unit{Key: Key{Recipe: "toy@1"}, Language: "toy", Size: 9, Filter: []byte{1, 2}},
			SymbolList:  []Symbol{symbol("T"), symbol("T::f")},
			Definitions: []TermCount{{7, 1}}, Tokens: []TermCount{{9, 3}, {1 << 31, 1}},
		},
		{Unit: Unit{Key: Key{Recipe: "text@1"}}},
		{Unit: Unit{Key: Key{Recipe: "toy@2"}}, SymbolList: []Symbol{symbol("g")}, Definitions: []TermCount{{7, 32}}},
	}
}

func mustDecode(t *testing.T, data []byte) *Segment {
	t.Helper()
	s, err := Decode("sample", data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachSymbolLeadsToItsUnit(t *testing.T) {
	entries := sampleEntries()
	s, number := mustDecode(t, NewDraft(entries).Encode(nil)), 0
	for unit, e := range entries {
		for _, want := range e.SymbolList {
			if got := s.Symbol(number); !reflect.DeepEqual(got, want) {
				t.Errorf("symbol %d is %+v; want %+v", number, got, want)
			}
			if s.UnitOf(number, 0) != unit || s.SymbolAt(s.nameOffset(number)) != number {
				t.Errorf("symbol %d is not found in unit %d, or not by its name", number, unit)
			}
			number++
		}
	}
	if s.SymbolCount() != number {
		t.Errorf("%d symbols; want %d", s.SymbolCount(), number)
	}
}

func TestATableEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// The larger is sorted by radix, and the smaller by comparison.
	for _, units := range []int{3, 300} {
		entries, want := make([]*Entry, units), map[uint32]map[int]int{}
		for unit := range entries {
			var counter Counter
			for range 40 {
				hash, count := random.Uint32N(500)*8_500_003, 1+random.IntN(3)
				counter.Add(hash, count)
				if want[hash] == nil {
					want[hash] = map[int]int{}
				}
				want[hash][unit] += count
			}
			entries[unit] = &Entry{Tokens: counter.Take()}
		}
		s := mustDecode(t, NewDraft(entries).Encode(nil))
		for hash := range want {
			for _, asked := range []uint32{hash, hash + 1} {
				got := map[int]int{}
				s.Words.Lookup(asked, func(unit, count int) { got[unit] = count })
				if !maps.Equal(got, want[asked]) {
					t.Fatalf("term %d is in %v; want %v", asked, got, want[asked])
				}
			}
		}
	}
}

// withFirstSection puts one more section before the others.
func withFirstSection(data []byte, tag, content string) []byte {
	contentsEnd := countSize + sectionCount*entrySize
	return slices.Concat(
		binary.LittleEndian.AppendUint32(nil, sectionCount+1),
		binary.LittleEndian.AppendUint64([]byte(tag), uint64(len(content))),
		data[countSize:contentsEnd], []byte(content), data[contentsEnd:],
	)
}

func TestSectionsAreKnownByTheirTags(t *testing.T) {
	data := NewDraft(sampleEntries()).Encode([]byte("ranking"))
	if !reflect.DeepEqual(mustDecode(t, withFirstSection(data, "next", "a later idea")), mustDecode(t, data)) {
		t.Error("an unknown section changes what is read")
	}
	lacking := slices.Clone(data)
	copy(lacking[countSize+sectionRanking*entrySize:], "next")
	for fault, data := range map[string][]byte{"lacks": lacking, "repeats": withFirstSection(data, "rank", "")} {
		if _, err := Decode("sample", data); !errors.Is(err, wire.ErrMalformed) {
			t.Errorf("a file that %s a section gives %v", fault, err)
		}
	}
}

func TestDamageIsToldFromOtherErrors(t *testing.T) {
	for _, rankingBytes := range []int{0, mapFrom} {
		dir, draft := t.TempDir(), NewDraft(sampleEntries())
		if _, err := Open(dir, draft.Name); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrDamaged) {
			t.Errorf("a missing file gives %v", err)
		}
		path := filepath.Join(Dir(dir), draft.Name)
		if err := atomicfile.Write(path, draft.Encode(make([]byte, rankingBytes))); err != nil {
			t.Fatal(err)
		}
		s, err := Open(dir, draft.Name)
		if err != nil || s.Mapped() != (rankingBytes > 0) || s.Close() != nil {
			t.Fatalf("a whole file with %d more bytes: %v", rankingBytes, err)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		content[len(content)/2] ^= 1
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(dir, draft.Name); !errors.Is(err, ErrDamaged) {
			t.Errorf("a flipped bit gives %v", err)
		}
	}
}

// FuzzSegment feeds the decoder what a checksum would have stopped.
func FuzzSegment(f *testing.F) {
	f.Add(NewDraft(sampleEntries()).Encode(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode("fuzzed", data)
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
		for _, table := range []*Table{&s.Definitions, &s.Mentions, &s.Words} {
			for i := range table.Len() {
				table.EachAt(i, inRange)
				table.Lookup(table.HashAt(i)+1, inRange)
			}
		}
	})
}
