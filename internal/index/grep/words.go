package grep

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A word here is a run of ASCII letters, digits and underscores. Any language's name that is in a text has its
// words there whole.

var isWordByte = func() (table [256]bool) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") {
		table[b] = true
	}
	return table
}()

func eachWord(text []byte, visit func(word []byte)) {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && isWordByte[text[i]] {
			i++
		}
		if i > start {
			visit(text[start:i])
		}
	}
}

// LongestWord gives the word of a name that is likely to be rarest. It is empty if the name has none.
func LongestWord(name string) (longest []byte) {
	eachWord([]byte(name), func(word []byte) {
		if len(word) > len(longest) {
			longest = word
		}
	})
	return longest
}

// HasWord reports whether a text has a word whole. Every text has the empty word.
func HasWord(text, word []byte) bool {
	for from := 0; len(word) > 0; {
		at := bytes.Index(text[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || !isWordByte[text[start-1]]) && (end == len(text) || !isWordByte[text[end]]) {
			break
		}
		from = end
	}
	return true
}

// WordFilter is a Bloom filter of a text's words. It is only ever kept in memory.
type WordFilter []uint64

// byteHashes is odd for the bytes of words, and zero for the others.
var byteHashes = func() (table [256]uint64) {
	for b, inWord := range isWordByte {
		if inWord {
			table[b] = rand.Uint64() | 1
		}
	}
	return table
}()

func extendHash(hash, byteHash uint64) uint64 { return bits.RotateLeft64(hash, 7) + byteHash }

// NewWordFilter spends a bit on every four bytes, which is about ten for each distinct word of code.
// It sees every byte of a project before the first answer, so its inner loop has no branch.
func NewWordFilter(text []byte) WordFilter {
	filter := make(WordFilter, 1+len(text)/256)
	var ended [256]uint64
	var hash, wasInWord uint64
	for piece := range slices.Chunk(text, len(ended)) {
		count := uint8(0)
		for _, b := range piece {
			inWord := byteHashes[b] & 1
			ended[count] = hash
			count += uint8(wasInWord &^ inWord)
			hash, wasInWord = extendHash(hash, byteHashes[b])&-inWord, inWord
		}
		for _, word := range ended[:count] {
			filter.add(word)
		}
	}
	filter.add(hash)
	return filter
}

func (f WordFilter) add(hash uint64) {
	slot, mask := f.place(hash)
	*slot |= mask
}

// place sets all of a word's bits in one slot, so that a test reads memory once.
func (f WordFilter) place(hash uint64) (slot *uint64, mask uint64) {
	high, low := bits.Mul64(hash, 0x9e3779b97f4a7c15)
	hash = high ^ low
	return &f[(hash>>32)*uint64(len(f))>>32], 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63)
}

// MayHave is false only if the text lacks the word.
func (f WordFilter) MayHave(word []byte) bool {
	hash := uint64(0)
	for _, b := range word {
		hash = extendHash(hash, byteHashes[b])
	}
	slot, mask := f.place(hash)
	return len(word) == 0 || *slot&mask == mask
}
