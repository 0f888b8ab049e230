package segment

import (
	"encoding/binary"
	"slices"
	"sort"

	"codetree/internal/base/wire"
)

// Table maps the hash of a term (words.Hash) to the units that hold it. Two terms may share a
// hash, so a caller that needs certainty checks the unit's facts.
//
// It is stored as the number of terms (4 bytes); for each term, in order of hash, the hash and the
// offset of its postings (4 bytes each); and the postings. A posting is a varint of the step from the
// last unit, doubled, plus one if a varint count follows. Otherwise the count is 1.
type Table struct {
	terms, postings []byte
	units           int
}

const termSize = 8

// While a table is built, a posting is one integer: hash, then unit, then count.
const (
	countBits = 12
	maxCount  = 1<<countBits - 1
	// MaxUnits is the most units that one segment can hold.
	MaxUnits = 1 << (32 - countBits)
)

// TermCount is how often a term occurs in one unit.
type TermCount struct{ Hash, Count uint32 }

func (t *Table) decode(data []byte, units int) error {
	if len(data) < 4 {
		return wire.ErrMalformed
	}
	size := uint64(binary.LittleEndian.Uint32(data)) * termSize
	if size > uint64(len(data)-4) {
		return wire.ErrMalformed
	}
	*t = Table{terms: data[4 : 4+size], postings: data[4+size:], units: units}
	return nil
}

// Len is the number of terms.
func (t *Table) Len() int { return len(t.terms) / termSize }

// HashAt gives the hash of term number i.
func (t *Table) HashAt(i int) uint32 { return binary.LittleEndian.Uint32(t.terms[i*termSize:]) }

// Lookup yields, in order, each unit that holds a term with this hash.
func (t *Table) Lookup(hash uint32, yield func(unit, count int)) {
	if i, found := t.find(hash); found {
		t.EachAt(i, yield)
	}
}

// Weight grows with the number of units that hold a term, and costs less than counting them.
func (t *Table) Weight(hash uint32) int {
	if i, found := t.find(hash); found {
		return t.offsetAt(i+1) - t.offsetAt(i)
	}
	return 0
}

// find starts where an even spread of hashes would put the term, so that it touches few pages.
func (t *Table) find(hash uint32) (i int, found bool) {
	guess := int(uint64(hash) * uint64(t.Len()) >> 32)
	low, high := guess, guess
	for step := 16; low > 0 && t.HashAt(low-1) >= hash; step *= 2 {
		low = max(0, low-step)
	}
	for step := 16; high < t.Len() && t.HashAt(high) < hash; step *= 2 {
		high = min(t.Len(), high+step)
	}
	i = low + sort.Search(high-low, func(i int) bool { return t.HashAt(low+i) >= hash })
	return i, i < t.Len() && t.HashAt(i) == hash
}

// EachAt yields the units of term number i.
func (t *Table) EachAt(i int, yield func(unit, count int)) {
	start, end := t.offsetAt(i), t.offsetAt(i+1)
	if start > end {
		return
	}
	unit := uint64(0)
	for rest := t.postings[start:end]; len(rest) > 0; {
		step, size := binary.Uvarint(rest)
		unit += step >> 1
		if size <= 0 || unit >= uint64(t.units) {
			return
		}
		rest = rest[size:]
		count := uint64(1)
		if step&1 != 0 {
			count, size = binary.Uvarint(rest)
			if size <= 0 {
				return
			}
			rest = rest[size:]
		}
		yield(int(unit), int(count))
	}
}

func (t *Table) offsetAt(i int) int {
	if i >= t.Len() {
		return len(t.postings)
	}
	return min(int(binary.LittleEndian.Uint32(t.terms[i*termSize+4:])), len(t.postings))
}

// encodeTable inverts the term lists of units, in each of which a hash occurs once.
func encodeTable(entries []*Entry, termsOf func(*Entry) []TermCount) []byte {
	total := 0
	for _, e := range entries {
		total += len(termsOf(e))
	}
	all := make([]uint64, 0, total)
	for unit, e := range entries {
		for _, term := range termsOf(e) {
			all = append(all, uint64(term.Hash)<<32|uint64(unit)<<countBits|uint64(min(term.Count, maxCount)))
		}
	}
	all = sortByHash(all)

	terms, postings := make([]byte, 4), make([]byte, 0, 2*total)
	lastUnit := uint64(0)
	for i, posting := range all {
		if hash := posting >> 32; i == 0 || hash != all[i-1]>>32 {
			terms = binary.LittleEndian.AppendUint32(terms, uint32(hash))
			terms = binary.LittleEndian.AppendUint32(terms, uint32(len(postings)))
			lastUnit = 0
		}
		unit, count := uint64(uint32(posting)>>countBits), posting&maxCount
		if step := (unit - lastUnit) << 1; count == 1 {
			postings = binary.AppendUvarint(postings, step)
		} else {
			postings = binary.AppendUvarint(binary.AppendUvarint(postings, step|1), count)
		}
		lastUnit = unit
	}
	binary.LittleEndian.PutUint32(terms, uint32((len(terms)-4)/termSize))
	return append(terms, postings...)
}

// sortByHash is a radix sort on the upper half. It is stable, so units stay in order.
func sortByHash(postings []uint64) []uint64 {
	const digitBits = 11
	if len(postings) < 1<<digitBits {
		slices.Sort(postings)
		return postings
	}
	scratch := make([]uint64, len(postings))
	for shift := 32; shift < 64; shift += digitBits {
		var next [1 << digitBits]int
		for _, p := range postings {
			next[p>>shift%(1<<digitBits)]++
		}
		position := 0
		for digit, count := range next {
			next[digit], position = position, position+count
		}
		for _, p := range postings {
			digit := p >> shift % (1 << digitBits)
			scratch[next[digit]] = p
			next[digit]++
		}
		postings, scratch = scratch, postings
	}
	return postings
}
