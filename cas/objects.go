package cas

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"codetree/internal/base/atomicfile"
)

const (
	kindBlob = "blob"
	// maxObjectBytes bounds what decoding one row may allocate.
	maxObjectBytes = 1 << 30
)

// encodeBuffers have room for the worst case, which a staged row should not hold on to.
var encodeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// objectKey names a row.
type objectKey struct{ key, kind string }

// Blob gives the bytes that have this hash.
func (s *Store) Blob(h Hash) ([]byte, bool) { return s.get(objectKey{string(h[:]), kindBlob}) }

// PutBlob stages data, whose hash is h, unless the store has it.
func (s *Store) PutBlob(h Hash, data []byte) {
	key := objectKey{string(h[:]), kindBlob}
	if _, ok := s.row(key); !ok {
		s.put(key, data)
	}
}

// FindBlob completes 12 or more leading hex digits to the hash of a stored blob.
func (s *Store) FindBlob(digits string) (Hash, bool) {
	low, high, ok := hashRange(digits)
	if !ok || s.Flush() != nil {
		return Hash{}, false
	}
	var key []byte
	err := s.use(func(g *generation) error {
		return g.db.QueryRow(`SELECT key FROM objects WHERE key BETWEEN ? AND ? AND kind = ? LIMIT 1`,
			low, high, kindBlob).Scan(&key)
	})
	if err != nil || len(key) != len(Hash{}) || !Hash(key).HasPrefix(digits) {
		return Hash{}, false
	}
	return Hash(key), true
}

// Derived gives the value that recipe made of a blob. A recipe names the computation and its
// version, and has a slash in it.
func (s *Store) Derived(h Hash, recipe string) ([]byte, bool) {
	return s.get(objectKey{string(h[:]), recipe})
}

// PutDerived stages the value that recipe made of a blob.
func (s *Store) PutDerived(h Hash, recipe string, value []byte) {
	s.put(objectKey{string(h[:]), recipe}, value)
}

func (s *Store) get(key objectKey) ([]byte, bool) {
	row, ok := s.row(key)
	if !ok {
		return nil, false
	}
	value, err := decompress(row)
	return value, err == nil
}

// row gives a row's data if it matches its checksum.
func (s *Store) row(key objectKey) ([]byte, bool) {
	if row, ok := s.staging.get(key); ok {
		return row, true
	}
	var row []byte
	err := s.use(func(g *generation) error { return g.lookup.QueryRow([]byte(key.key), key.kind).Scan(&row) })
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		slog.Debug("index read failed", "kind", key.kind, "cause", err)
	}
	return row, err == nil && intact(key, row)
}

func (s *Store) put(key objectKey, value []byte) {
	scratch := encodeBuffers.Get().(*[]byte)
	*scratch = s2.Encode((*scratch)[:cap(*scratch)], value)
	row := slices.Concat(make([]byte, atomicfile.ChecksumSize), *scratch)
	encodeBuffers.Put(scratch)
	binary.LittleEndian.PutUint32(row, checksum(key, row[atomicfile.ChecksumSize:]))
	if full := s.staging.add(key, row); full {
		_ = s.Flush() // It has warned, and the values can be computed again.
	}
}

func decompress(row []byte) ([]byte, error) {
	payload := row[atomicfile.ChecksumSize:]
	if size, err := s2.DecodedLen(payload); err != nil || size > maxObjectBytes {
		return nil, s2.ErrCorrupt
	}
	return s2.Decode(nil, payload)
}

func intact(key objectKey, row []byte) bool {
	return len(row) >= atomicfile.ChecksumSize &&
		binary.LittleEndian.Uint32(row) == checksum(key, row[atomicfile.ChecksumSize:])
}

func checksum(key objectKey, payload []byte) uint32 {
	return atomicfile.Checksum(atomicfile.Checksum(0, []byte(key.key+key.kind)), payload)
}
