package vectors

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// dot is the reference. Under the race detector it would take most of the tests' time.
//
//go:norace
func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// likeAModels makes vectors that share much of their direction, and have a few very large numbers.
func likeAModels(dimension, count int) [][]float32 {
	random := rand.New(rand.NewPCG(uint64(dimension), 0))
	vectors := make([][]float32, count)
	for n := range vectors {
		v := make([]float32, dimension)
		for i := range v {
			v[i] = float32(random.NormFloat64() / math.Sqrt(float64(8+i)))
		}
		v[3], v[dimension/2] = 2, -1.5
		length := float32(math.Sqrt(float64(dot(v, v))))
		for i := range v {
			v[i] /= length
		}
		vectors[n] = v
	}
	return vectors
}

func filled(t *testing.T, indexDir string, vectors [][]float32, batch int) (*Store, *Group) {
	s, g := &Store{}, &Group{}
	t.Cleanup(s.Close)
	must(t, s.Refresh(Dir(indexDir, "model")))
	for part := range slices.Chunk(vectors, batch) {
		for range part {
			g.Keys = append(g.Keys, Key(len(g.Keys)+1))
		}
		must(t, s.Add(len(vectors[0]), g.Keys[len(g.Keys)-len(part):], part))
	}
	return s, g
}

func TestRoundedVectorsRankAsExactOnesDo(t *testing.T) {
	const queries = 20
	for dimension, count := range map[int]int{100: 2000, 768: 3 * shortlist, 1536: 1000, 4096: 500} {
		vectors := likeAModels(dimension, count+queries)
		s, g := filled(t, t.TempDir(), vectors[:count], 2048)
		inTen, inFifty := 0, 0
		for _, query := range vectors[count:] {
			cosines := make([]float32, count)
			for i := range cosines {
				cosines[i] = dot(query, vectors[i])
			}
			tenth := slices.Sorted(slices.Values(cosines))[count-10]
			for rank, hit := range s.Nearest(query, []Candidates{{Group: g}}, 50) {
				if math.Abs(float64(hit.Score-cosines[hit.Member])) > 0.05 {
					t.Errorf("%d dimensions: a cosine of %v became %v", dimension, cosines[hit.Member], hit.Score)
				}
				if cosines[hit.Member] >= tenth {
					inFifty++
				}
				if cosines[hit.Member] >= tenth && rank < 10 {
					inTen++
				}
			}
		}
		t.Logf("%d dimensions, %d vectors: of the nearest ten, %d%% are in the first ten and %d%% in the first fifty",
			dimension, count, 10*inTen/queries, 10*inFifty/queries)
		if 10*inFifty/queries < 95 {
			t.Errorf("%d dimensions: too few of the nearest ten were found", dimension)
		}
	}
}

func TestAMillionVectorsFit500MB(t *testing.T) {
	for dimension := 1; dimension <= 8192; dimension++ {
		// Each symbol's key is also in its file's list.
		if s := shapeOf(dimension); s.headBytes()+s.tailBytes()+8 >= 500 {
			t.Fatalf("%d dimensions take %d bytes", dimension, s.headBytes()+s.tailBytes())
		}
	}
}

func TestAReaderFollowsMergesCollectionAndDamage(t *testing.T) {
	indexDir, vectors := t.TempDir(), likeAModels(64, 100)
	vectors[50] = nil
	writer, g := filled(t, indexDir, vectors, 1)
	if len(writer.byPath) > 3*mergeCount {
		t.Errorf("%d packs were left unmerged", len(writer.byPath))
	}
	var reader Store
	defer reader.Close()
	expect := func(want Counts) {
		t.Helper()
		must(t, reader.Refresh(writer.dir))
		if got := reader.Locate(g); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
	expect(Counts{Embedded: 99, Refused: 1})
	must(t, Collect(t.Context(), indexDir, 0, func() (map[Key]bool, error) { return map[Key]bool{8: true}, nil }))
	expect(Counts{Embedded: 1, Lacking: 99})
	if hits := reader.Nearest(vectors[7], []Candidates{{Group: g}}, 5); hits[0].Member != 7 || hits[0].Score < 0.99 {
		t.Errorf("got %+v", hits)
	}
	reader.Close()
	paths, _ := filepath.Glob(filepath.Join(writer.dir, "*"))
	must(t, os.WriteFile(paths[0], []byte("not what was written"), 0o600))
	expect(Counts{Lacking: 100})
}

// BenchmarkMillion reports a search's time as a multiple of that of adding up the same files' bytes, eight at a time.
func BenchmarkMillion(b *testing.B) {
	const count, packs, inFile = 1_000_000, 8, 20
	dir, random := b.TempDir(), rand.NewChaCha8([32]byte{})
	query := likeAModels(768, 1)[0]
	record := shapeOf(768).encode(1, query)
	for n := range packs {
		d := draft{shape: shapeOf(768)}
		for i := range count / packs {
			binary.LittleEndian.PutUint64(record, uint64(1+n*count/packs+i))
			_, _ = random.Read(record[planesAt:])
			d.add(record[:d.headBytes()], record[d.headBytes():])
		}
		must(b, d.write(dir))
	}
	var s Store
	defer s.Close()
	must(b, s.Refresh(dir))
	var groups []Candidates
	for key := range Key(count) {
		if key%inFile == 0 {
			groups = append(groups, Candidates{Group: &Group{}})
		}
		groups[key/inFile].Keys = append(groups[key/inFile].Keys, key+1)
	}
	search, pass, size, sum := time.Hour, time.Hour, 0, uint64(0)
	for b.Loop() {
		start := time.Now()
		s.Nearest(query, groups, 200)
		search, start, size = min(search, time.Since(start)), time.Now(), 0
		for _, p := range s.slots[1:] {
			size, sum = size+len(p.mapping), sum+addUp(p.mapping)
		}
		pass = min(pass, time.Since(start))
	}
	b.ReportMetric(float64(search)/float64(pass), "passes")
	b.ReportMetric(float64(search.Milliseconds()), "best-ms")
	b.ReportMetric(float64(size)/1e6, "MB")
}

//go:noinline
func addUp(data []byte) (sum uint64) {
	for ; len(data) >= 8; data = data[8:] {
		sum += binary.LittleEndian.Uint64(data)
	}
	return sum
}
