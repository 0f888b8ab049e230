package segment

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/blevesearch/mmap-go"

	"codetree/internal/base/atomicfile"
	"codetree/internal/base/wire"
)

const (
	extension = ".seg"
	// mapFrom is the size from which a file is mapped instead of read. A mapping lasts until Close,
	// and only small segments are replaced often.
	mapFrom = 1 << 20
)

// ErrDamaged reports a file that is no use to any process, as against one that this process could not read.
var ErrDamaged = errors.New("unusable")

// Dir is the folder of an index's segments.
func Dir(indexDir string) string { return filepath.Join(indexDir, "segments") }

// List gives the names of an index's segments in order.
func List(indexDir string) (names []string, err error) {
	entries, err := os.ReadDir(Dir(indexDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Exists reports whether an index has any segment.
func Exists(indexDir string) bool {
	names, _ := List(indexDir)
	return len(names) > 0
}

// Open opens one of an index's segments, and checks it unless it is large and was lately found whole.
func Open(indexDir, name string) (*Segment, error) {
	return damagedIfMalformed(open(indexDir, name, verifyOnce))
}

// OpenChecked is Open with no trust in earlier checks. It withdraws them if they were wrong.
func OpenChecked(indexDir, name string) (*Segment, error) {
	return damagedIfMalformed(open(indexDir, name, verifyAnew))
}

func damagedIfMalformed(s *Segment, err error) (*Segment, error) {
	if errors.Is(err, atomicfile.ErrDamaged) || errors.Is(err, wire.ErrMalformed) {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return s, err
}

func open(indexDir, name string, verify func(indexDir string, file *os.File, size int64) error) (*Segment, error) {
	path := filepath.Join(Dir(indexDir), name)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < mapFrom {
		data, err := atomicfile.Read(path)
		if err != nil {
			return nil, err
		}
		return Decode(name, data)
	}
	// Checking through the mapping would make every page resident.
	if err := verify(indexDir, file, info.Size()); err != nil {
		return nil, err
	}
	mapping, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	s, err := Decode(name, mapping[:len(mapping)-atomicfile.ChecksumSize])
	if err != nil {
		_ = mapping.Unmap()
		return nil, err
	}
	s.mapping = mapping
	return s, nil
}

// Close releases the mapping, after which nothing from the segment may be used.
func (s *Segment) Close() error {
	if s.mapping == nil {
		return nil
	}
	return s.mapping.Unmap()
}

// Mapped reports whether the segment needs closing.
func (s *Segment) Mapped() bool { return s.mapping != nil }
