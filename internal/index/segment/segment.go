// Package segment reads and writes the immutable files that answer whole-project queries.
// A segment describes a set of units: blobs, each under one recipe. It holds no paths.
//
// A file is the length of each section as eight little-endian bytes, the sections in order,
// and a checksum. docs/storage.md says what they hold.
package segment

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/blevesearch/mmap-go"

	"codetree/cas"
	"codetree/internal/base/atomicfile"
	"codetree/internal/base/wire"
	"codetree/internal/code/facts"
)

const (
	sectionUnits = iota
	sectionSymbols
	sectionNames
	sectionFilters
	sectionDefinitions
	sectionMentions
	sectionWords
	sectionRanking
	sectionCount

	headerSize = 8 * sectionCount
	extension  = ".seg"

	// mapFrom is the size from which a file is mapped instead of read. A mapping lasts until Close,
	// and only small segments are replaced often.
	mapFrom = 1 << 20
)

// LinkableCount is more than the other symbols of one name in a file nearly ever add up to.
const LinkableCount = 32

// Key identifies a unit.
type Key struct {
	Hash   cas.Hash
	Recipe string
}

// Compare orders keys.
func (k Key) Compare(other Key) int {
	return cmp.Or(bytes.Compare(k.Hash[:], other.Hash[:]), strings.Compare(k.Recipe, other.Recipe))
}

// Unit is what a segment knows of one blob.
type Unit struct {
	Key
	Language string
	// Unparsed says why a file of a known language has no symbols.
	Unparsed string
	// Partial is set if some lines were only partly understood. The outline's gaps say which.
	Partial bool
	// Verbatim is set if the blob is its own decoded text, so that nobody need decode it again.
	Verbatim           bool
	Size, Lines, Words int
	// The unit's symbols are those from FirstSymbol on, in the order of its outline.
	FirstSymbol, Symbols int
	// SymbolWords is the sum of its symbols' Words.
	SymbolWords int
	// Filter is its trigram filter.
	Filter []byte
}

// Segment is an open segment. It is safe to share.
type Segment struct {
	// Name is the file's name, which follows from the set of units.
	Name  string
	Units []Unit
	// Definitions has the names of symbols, Mentions the names that units refer to, and Words
	// the terms of their whole text. In Definitions, a linkable symbol counts as LinkableCount.
	Definitions, Mentions, Words Table
	// Names is the qualified name of each symbol, one a line.
	Names []byte
	// Ranking is the bluge index, which package ranking reads.
	Ranking []byte

	symbols []byte
	mapping mmap.MMap
}

// Dir is the folder of an index's segments.
func Dir(indexDir string) string { return filepath.Join(indexDir, "segments") }

// List gives the names of an index's segments in order.
func List(indexDir string) []string {
	entries, _ := os.ReadDir(Dir(indexDir))
	var names []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Open checks and opens one of an index's segments.
func Open(indexDir, name string) (*Segment, error) {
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
	if err := atomicfile.Verify(file, info.Size()); err != nil {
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

// Decode opens a segment that is in memory.
func Decode(name string, data []byte) (*Segment, error) {
	if len(data) < headerSize {
		return nil, wire.ErrMalformed
	}
	var sections [sectionCount][]byte
	rest := data[headerSize:]
	for i := range sections {
		size := binary.LittleEndian.Uint64(data[8*i:])
		if size > uint64(len(rest)) {
			return nil, wire.ErrMalformed
		}
		sections[i], rest = rest[:size:size], rest[size:]
	}
	s := &Segment{Name: name, symbols: sections[sectionSymbols], Names: sections[sectionNames], Ranking: sections[sectionRanking]}
	if err := s.decodeUnits(sections[sectionUnits], sections[sectionFilters]); err != nil {
		return nil, fmt.Errorf("units: %w", err)
	}
	for i, table := range []*Table{&s.Definitions, &s.Mentions, &s.Words} {
		if err := table.decode(sections[sectionDefinitions+i], len(s.Units)); err != nil {
			return nil, fmt.Errorf("table %d: %w", i, err)
		}
	}
	return s, nil
}

func (s *Segment) decodeUnits(data, filters []byte) error {
	r := wire.NewReader(data)
	s.Units = make([]Unit, r.Count())
	symbols := 0
	for i := range s.Units {
		u := &s.Units[i]
		copy(u.Hash[:], r.Raw(len(u.Hash)))
		u.Recipe, u.Language, u.Unparsed = r.String(), r.String(), r.String()
		u.Verbatim, u.Partial = r.Bool(), r.Bool()
		for _, count := range []*int{&u.Size, &u.Lines, &u.Words, &u.Symbols, &u.SymbolWords} {
			*count = int(uint32(r.Uint()))
		}
		filterSize := r.Uint()
		if filterSize > uint64(len(filters)) {
			return wire.ErrMalformed
		}
		u.Filter, filters = filters[:filterSize], filters[filterSize:]
		u.FirstSymbol = symbols
		symbols += u.Symbols
	}
	if symbols*symbolSize != len(s.symbols) {
		return wire.ErrMalformed
	}
	return r.Err()
}

// SourceBytes is the total size of the units.
func (s *Segment) SourceBytes() (total int) {
	for i := range s.Units {
		total += s.Units[i].Size
	}
	return total
}

// A symbol's record is the offset of its name (4 bytes), its kind, a byte of flags and NameWords, and Words (2 bytes).
const (
	symbolSize      = 8
	flagExported    = 0x80
	flagDeclaration = 0x40
	maxNameWords    = 0x3f
)

// Symbol is enough about a symbol to filter and rank it without loading its facts.
type Symbol struct {
	// Qualified points into the segment.
	Qualified             []byte
	Kind                  facts.Kind
	Exported, Declaration bool
	// NameWords counts the words of its name, and Words those of its signature and doc comment.
	NameWords, Words int
}

// Symbol gives symbol number n.
func (s *Segment) Symbol(n int) Symbol {
	record := s.symbols[n*symbolSize:][:symbolSize]
	symbol := Symbol{
		Exported: record[5]&flagExported != 0, Declaration: record[5]&flagDeclaration != 0,
		NameWords: int(record[5] & maxNameWords), Words: int(binary.LittleEndian.Uint16(record[6:])),
	}
	if start, end := s.nameOffset(n), s.nameOffset(n+1)-1; start <= end && end < len(s.Names) {
		symbol.Qualified = s.Names[start:end]
	}
	if int(record[4]) < len(facts.Kinds) {
		symbol.Kind = facts.Kinds[record[4]]
	}
	return symbol
}

// SymbolCount is the number of symbols in all units.
func (s *Segment) SymbolCount() int { return len(s.symbols) / symbolSize }

// SymbolAt gives the number of the symbol whose name holds an offset of Names.
func (s *Segment) SymbolAt(offset int) int {
	return sort.Search(s.SymbolCount(), func(n int) bool { return s.nameOffset(n) > offset }) - 1
}

// UnitOf gives the unit that has symbol number n. Callers that go through symbols in order
// pass the last result as hint, and 0 otherwise.
func (s *Segment) UnitOf(n, hint int) int {
	if u := &s.Units[hint]; u.FirstSymbol <= n && n < u.FirstSymbol+u.Symbols {
		return hint
	}
	return sort.Search(len(s.Units), func(i int) bool { return s.Units[i].FirstSymbol > n }) - 1
}

func (s *Segment) nameOffset(n int) int {
	if n >= s.SymbolCount() {
		return len(s.Names)
	}
	return int(binary.LittleEndian.Uint32(s.symbols[n*symbolSize:]))
}

// Mapped reports whether the segment needs closing.
func (s *Segment) Mapped() bool { return s.mapping != nil }
