package grep

import (
	"encoding/binary"
	"math/bits"
)

// WordFilter is a Bloom filter of a text's words. It is only ever kept in memory.
type WordFilter []uint64

const blockSize = 64

// NewWordFilter spends a bit on every four bytes, which is about ten for each distinct word of code.
// It sees every byte of a project before the first answer, so it finds the words of a whole block at once.
func NewWordFilter(text []byte) WordFilter {
	filter := make(WordFilter, 1+len(text)/256)
	start, endsInWord := 0, uint64(0)
	for base := 0; base <= len(text); base += blockSize {
		inWord := wordBits(text[base:])
		edges := inWord ^ (inWord<<1 | endsInWord)
		for ; edges != 0; edges &= edges - 1 {
			at := base + bits.TrailingZeros64(edges)
			if isStart := edges&-edges&inWord != 0; isStart {
				start = at
				continue
			}
			slot, mask := filter.place(text[start:at])
			*slot |= mask
		}
		endsInWord = inWord >> (blockSize - 1)
	}
	return filter
}

// wordBits has a bit for each byte of a text's first block, the lowest first, which is set for those of words.
func wordBits(text []byte) (inWord uint64) {
	const each = 0x0101010101010101
	if len(text) < blockSize {
		text = append(append(make([]byte, 0, blockSize), text...), make([]byte, blockSize-len(text))...)
	}
	// between sets the top bit of each byte that is in a range. No byte may have it set already.
	between := func(bytes, low, high uint64) uint64 { return (bytes + each*(0x80-low)) &^ (bytes + each*(0x7f-high)) }
	for i := 0; i < blockSize; i += 8 {
		eight := binary.LittleEndian.Uint64(text[i:])
		ascii := eight & (each * 0x7f)
		tops := between(ascii|each*0x20, 'a', 'z') | between(ascii, '0', '9') | between(ascii, '_', '_')
		// The product gathers the eight top bits in its highest byte.
		inWord |= (tops &^ eight & (each * 0x80)) * 0x0002040810204081 >> 56 << i
	}
	return inWord
}

// place goes by a word's length and two ends. Its bits are in one slot, so that a test reads memory once.
func (f WordFilter) place(word []byte) (slot *uint64, mask uint64) {
	var head, tail uint64
	switch n := len(word); {
	case n >= 8:
		head, tail = binary.LittleEndian.Uint64(word), binary.LittleEndian.Uint64(word[n-8:])
	case n >= 4:
		head, tail = uint64(binary.LittleEndian.Uint32(word)), uint64(binary.LittleEndian.Uint32(word[n-4:]))
	default:
		head, tail = uint64(word[0])<<8|uint64(word[n/2]), uint64(word[n-1])
	}
	high, low := bits.Mul64(head^0x9e3779b97f4a7c15, (tail+uint64(len(word))<<8)^0xd6e8feb86659fd93)
	hash := high ^ low
	return &f[(hash>>32)*uint64(len(f))>>32], 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63)
}

// MayHave is false only if the text lacks the word.
func (f WordFilter) MayHave(word []byte) bool {
	if len(word) == 0 {
		return true
	}
	slot, mask := f.place(word)
	return *slot&mask == mask
}
