package segment

import (
	"encoding/binary"
	"fmt"
	"slices"

	"codetree/internal/base/wire"
)

// A file is a table of contents, the sections in its order, and a checksum. Numbers are little-endian.
//
//	4 bytes     the number of sections
//	for each    its tag (4 bytes) and its length (8 bytes)
//
// A reader passes over a section whose tag it does not know, so a later version can add one and still share its
// files with this one. A section whose layout changes needs a new tag.
const (
	countSize = 4
	tagSize   = 4
	entrySize = tagSize + 8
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
)

var sectionTags = [sectionCount]string{
	sectionUnits: "unit", sectionSymbols: "syms", sectionNames: "name", sectionFilters: "trig",
	sectionDefinitions: "defs", sectionMentions: "refs", sectionWords: "word", sectionRanking: "rank",
}

// sections has the content of each section that this version knows.
type sections [sectionCount][]byte

func (s *sections) encode() []byte {
	contents := binary.LittleEndian.AppendUint32(nil, sectionCount)
	for i, section := range s {
		contents = append(contents, sectionTags[i]...)
		contents = binary.LittleEndian.AppendUint64(contents, uint64(len(section)))
	}
	return slices.Concat(append([][]byte{contents}, s[:]...)...)
}

// decodeSections wants each known section exactly once.
func decodeSections(data []byte) (s sections, err error) {
	if len(data) < countSize {
		return s, wire.ErrMalformed
	}
	contentsEnd := countSize + entrySize*uint64(binary.LittleEndian.Uint32(data))
	if contentsEnd > uint64(len(data)) {
		return s, wire.ErrMalformed
	}
	var seen [sectionCount]int
	rest := data[contentsEnd:]
	for entry := range slices.Chunk(data[countSize:contentsEnd], entrySize) {
		size := binary.LittleEndian.Uint64(entry[tagSize:])
		if size > uint64(len(rest)) {
			return s, wire.ErrMalformed
		}
		if known := slices.Index(sectionTags[:], string(entry[:tagSize])); known >= 0 {
			s[known] = rest[:size:size]
			seen[known]++
		}
		rest = rest[size:]
	}
	for i, times := range seen {
		if times != 1 {
			return s, fmt.Errorf("%d sections tagged %q: %w", times, sectionTags[i], wire.ErrMalformed)
		}
	}
	return s, nil
}
