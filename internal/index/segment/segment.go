// Package segment reads and writes the immutable files that answer whole-project queries.
// A segment describes a set of units: blobs, each under one recipe. It holds no paths.
//
// sections.go gives the layout of a file, and docs/storage.md says what its sections hold.
package segment

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"sort"
	"strings"

	"github.com/blevesearch/mmap-go"

	"codetree/cas"
	"codetree/internal/base/wire"
	"codetree/internal/code/facts"
)

// LinkableCount is what a symbol that other files can use without importing it adds to its name's count in
// Definitions. Any other symbol adds 1, so a count below this rules a file out without loading its facts.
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
	// MinorSymbols is how many of them are minor.
	MinorSymbols int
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

// Decode opens a segment that is in memory.
func Decode(name string, data []byte) (*Segment, error) {
	sections, err := decodeSections(data)
	if err != nil {
		return nil, err
	}
	s := &Segment{
		Name: name, symbols: sections[sectionSymbols], Names: sections[sectionNames], Ranking: sections[sectionRanking],
	}
	if err := s.decodeUnits(sections[sectionUnits], sections[sectionFilters]); err != nil {
		return nil, fmt.Errorf("units: %w", err)
	}
	for i, table := range []*Table{&s.Definitions, &s.Mentions, &s.Words} {
		if err := table.decode(sections[sectionDefinitions+i], len(s.Units)); err != nil {
			return nil, fmt.Errorf("%s: %w", sectionTags[sectionDefinitions+i], err)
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
		for _, count := range []*int{&u.Size, &u.Lines, &u.Words, &u.Symbols, &u.MinorSymbols, &u.SymbolWords} {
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

// A symbol's record is the offset of its name (4 bytes), a byte of flagMinor and its kind, a byte of the other flags
// and NameWords, and Words (2 bytes).
const (
	symbolSize      = 8
	flagMinor       = 0x80
	flagExported    = 0x80
	flagDeclaration = 0x40
	maxNameWords    = 0x3f
)

// Symbol is enough about a symbol to filter and rank it without loading its facts.
type Symbol struct {
	// Qualified points into the segment.
	Qualified                    []byte
	Kind                         facts.Kind
	Exported, Declaration, Minor bool
	// NameWords counts the words of its name, and Words those of its signature and doc comment.
	NameWords, Words int
}

// Symbol gives symbol number n.
func (s *Segment) Symbol(n int) Symbol {
	record := s.symbols[n*symbolSize:][:symbolSize]
	symbol := Symbol{
		Exported: record[5]&flagExported != 0, Declaration: record[5]&flagDeclaration != 0, Minor: s.IsMinor(n),
		NameWords: int(record[5] & maxNameWords), Words: int(binary.LittleEndian.Uint16(record[6:])),
	}
	if start, end := s.nameOffset(n), s.nameOffset(n+1)-1; start <= end && end < len(s.Names) {
		symbol.Qualified = s.Names[start:end]
	}
	if kind := int(record[4] &^ flagMinor); kind < len(facts.Kinds) {
		symbol.Kind = facts.Kinds[kind]
	}
	return symbol
}

// IsMinor is Symbol(n).Minor, at less cost.
func (s *Segment) IsMinor(n int) bool { return s.symbols[n*symbolSize+4]&flagMinor != 0 }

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
