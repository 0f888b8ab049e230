package vectors

import (
	"os"
	"path/filepath"
	"testing"

	"codetree/internal/base/atomicfile"
)

// FuzzVectors gives any bytes a checksum, so that they reach the decoder.
func FuzzVectors(f *testing.F) {
	const dimension = 8
	vectors, keys := likeAModels(dimension, 3), []Key{1, 2, 3}
	var writer Store
	seedDir := f.TempDir()
	must(f, writer.Refresh(seedDir))
	must(f, writer.Add(dimension, keys, vectors))
	writer.Close()
	paths, _ := filepath.Glob(filepath.Join(seedDir, "*"+extension))
	seed, err := atomicfile.Read(paths[0])
	must(f, err)
	f.Add(seed)

	path := filepath.Join(f.TempDir(), "a"+extension)
	f.Fuzz(func(t *testing.T, data []byte) {
		DecodeKeys(data)
		must(t, atomicfile.Write(path, data))
		defer os.Remove(path)
		var s Store
		defer s.Close()
		must(t, s.Refresh(filepath.Dir(path)))
		group := &Group{Keys: keys}
		s.Locate(group)
		for _, hit := range s.Nearest(vectors[0], []Candidates{{Group: group}}, len(keys)) {
			if !s.Has(keys[hit.Member]) {
				t.Errorf("%v was found, and is not there", hit)
			}
		}
	})
}
