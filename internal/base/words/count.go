package words

import (
	"bytes"
	"unicode/utf8"
)

// Tally counts the terms of whole files. Code repeats its identifiers, so it counts those first
// and splits each only once. The zero value is ready to use.
type Tally struct {
	// slots is an open-addressed table of indexes into runs, plus one.
	slots []uint32
	runs  []run

	splitter splitter
}

// A run is a stretch of text between ASCII separators.
type run struct {
	start, end  int
	hash, count uint32
}

// maxRuns keeps the table in the processor's cache. A text with more is counted in parts.
const maxRuns = 1 << 12

var inRun = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= utf8.RuneSelf || asciiClass[b] != separator
	}
	return table
}()

// Each yields the terms that the package's Each does, in another order, with how often they occur.
// A term may come more than once; its counts then add up.
func (t *Tally) Each(text []byte, yield func(term []byte, count int)) {
	if t.slots == nil {
		t.slots = make([]uint32, 2*maxRuns)
	}
	count := 0
	each := func(term []byte, _ bool) { yield(term, count) }
	for at := 0; at < len(text); {
		at = t.gather(text, at)
		for _, r := range t.runs {
			count = int(r.count)
			t.splitter.each(text[r.start:r.end], each)
		}
		t.runs = t.runs[:0]
		clear(t.slots)
	}
}

// gather counts the runs from an offset until the table is full, and gives the offset reached.
func (t *Tally) gather(text []byte, at int) int {
	for ; at < len(text) && len(t.runs) < maxRuns; at++ {
		if !inRun[text[at]] {
			continue
		}
		start, hash := at, uint32(0)
		for ; at < len(text) && inRun[text[at]]; at++ {
			hash = hash*33 + uint32(text[at])
		}
		// A single character is no term, and drawings and tables are full of them.
		if at-start > 1 {
			t.add(text, run{start, at, hash, 1})
		}
	}
	return at
}

func (t *Tally) add(text []byte, r run) {
	for i := r.hash * 0x9e3779b1 >> 16; ; i++ {
		slot := &t.slots[i%(2*maxRuns)]
		if *slot == 0 {
			t.runs = append(t.runs, r)
			*slot = uint32(len(t.runs))
			return
		}
		known := &t.runs[*slot-1]
		if known.hash == r.hash && bytes.Equal(text[known.start:known.end], text[r.start:r.end]) {
			known.count++
			return
		}
	}
}
