package ranking

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"

	"github.com/cespare/xxhash/v2"
)

// Compounds are kept apart from bluge. Nearly each is in one symbol only, and a term of its own
// there takes several times the time and space of a posting here.
//
// The table is the 64-bit hash of each posting's term, in order, and then each posting: the
// symbol's number above hitBits of Hit, in four bytes.
type compounds []byte

const (
	hashSize, postingSize = 8, 4
	hitBits               = 5
)

func encodeCompounds(documents []Document) compounds {
	type record struct {
		hash    uint64
		posting uint32
	}
	records := make([]record, 0, len(documents))
	for symbol := range documents {
		doc := &documents[symbol]
		for _, t := range doc.terms[doc.words:] {
			records = append(records, record{xxhash.Sum64(t.text), uint32(symbol)<<hitBits | uint32(t.hit)})
		}
	}
	slices.SortFunc(records, func(a, b record) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Compare(a.posting, b.posting)
	})
	table := make(compounds, 0, len(records)*(hashSize+postingSize))
	for _, r := range records {
		table = binary.LittleEndian.AppendUint64(table, r.hash)
	}
	for _, r := range records {
		table = binary.LittleEndian.AppendUint32(table, r.posting)
	}
	return table
}

func (c compounds) find(term string) postingList {
	count, wanted := len(c)/(hashSize+postingSize), xxhash.Sum64String(term)
	hashAt := func(i int) uint64 { return binary.LittleEndian.Uint64(c[i*hashSize:]) }
	start := sort.Search(count, func(i int) bool { return hashAt(i) >= wanted })
	end := start
	for end < count && hashAt(end) == wanted {
		end++
	}
	return postingList(c[count*hashSize:][start*postingSize : end*postingSize])
}

// postingList is one compound's postings, in order of symbol.
type postingList []byte

// takeBefore removes and yields the postings of the symbols before limit.
func (p *postingList) takeBefore(limit int, yield func(symbol int, hit Hit)) {
	for ; len(*p) > 0; *p = (*p)[postingSize:] {
		posting := binary.LittleEndian.Uint32(*p)
		if int(posting>>hitBits) >= limit {
			return
		}
		yield(int(posting>>hitBits), Hit(posting%(1<<hitBits)))
	}
}
