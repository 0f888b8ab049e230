package grep

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A filter is a Bloom filter with one hash, over the trigrams of a text with ASCII case folded.
// Its length is a power of two, and a trigram's bit is its hash modulo the number of bits.
// Filters are stored, so a change to any of this needs a new index format.
const (
	minFilterBits = 1 << 9
	maxFilterBits = 1 << 20
	// maxFillPercent is the chance that one absent trigram seems present, and sets the size.
	maxFillPercent = 30
)

// BuildFilter summarises a text for Pattern.MayMatch. For source code it is about a fifteenth of the text.
func BuildFilter(text []byte) []byte {
	text = foldToASCII(text)
	size := min(max(1<<bits.Len(uint(len(text))), minFilterBits), maxFilterBits)
	words := make([]uint64, size/64)
	mask := uint32(len(words) - 1)
	var window uint32
	for i, b := range text {
		window = slide(window, b)
		if i >= 2 {
			h := hashTrigram(window)
			words[h/64&mask] |= 1 << (h % 64)
		}
	}
	words = shrink(words)
	filter := make([]byte, 0, 8*len(words))
	for _, w := range words {
		filter = binary.LittleEndian.AppendUint64(filter, w)
	}
	return filter
}

// shrink lays the upper half of a filter over the lower for as long as the result is sparse enough.
func shrink(words []uint64) []uint64 {
	for len(words)*64 > minFilterBits {
		lower, upper := words[:len(words)/2], words[len(words)/2:]
		set := 0
		for i, w := range lower {
			set += bits.OnesCount64(w | upper[i])
		}
		if set*100 > len(lower)*64*maxFillPercent {
			break
		}
		for i := range lower {
			lower[i] |= upper[i]
		}
		words = lower
	}
	return words
}

// slide adds a byte to a window whose low three bytes are a trigram. Setting one bit folds
// ASCII letters; that it also merges some punctuation only lets a few more files through.
func slide(window uint32, b byte) uint32 { return window<<8 | uint32(b|0x20) }

func hashTrigram(window uint32) uint32 {
	return uint32(uint64(window&0xffffff) * 0x9e3779b97f4a7c15 >> 40)
}

func foldToASCII(text []byte) []byte {
	if bytes.Contains(text, []byte(kelvinSign)) {
		text = bytes.ReplaceAll(text, []byte(kelvinSign), []byte("k"))
	}
	if bytes.Contains(text, []byte(longS)) {
		text = bytes.ReplaceAll(text, []byte(longS), []byte("s"))
	}
	return text
}

// A plan is a requirement in terms of trigrams. The zero value admits everything.
type plan struct {
	trigrams []trigram // all must be present
	choices  [][]plan  // and one plan of each choice must hold
}

type trigram struct {
	window, hash uint32
}

func (p *plan) isTrivial() bool { return len(p.trigrams) == 0 && len(p.choices) == 0 }

func planFor(r requirement) plan {
	var p plan
	p.require(r)
	// Most files fail on the first trigram tried, if that is the rarest.
	slices.SortStableFunc(p.trigrams, func(a, b trigram) int { return cmp.Compare(a.likelihood(), b.likelihood()) })
	return p
}

func (t trigram) likelihood() float64 {
	return frequency(byte(t.window>>16)) * frequency(byte(t.window>>8)) * frequency(byte(t.window))
}

func (p *plan) require(r requirement) {
	if r.anyOf {
		p.requireOneOf(r.parts)
		return
	}
	for _, part := range r.parts {
		p.require(part)
	}
	var window uint32
	for i, b := range foldToASCII([]byte(r.literal.text)) {
		window = slide(window, b) & 0xffffff
		if i >= 2 {
			p.add(trigram{window, hashTrigram(window)})
		}
	}
}

// requireOneOf tests the trigrams that all alternatives share once, ahead of the choice.
func (p *plan) requireOneOf(parts []requirement) {
	choice := make([]plan, len(parts))
	for i, part := range parts {
		choice[i] = planFor(part)
	}
	for _, t := range slices.Clone(choice[0].trigrams) {
		if slices.ContainsFunc(choice, func(c plan) bool { return !slices.Contains(c.trigrams, t) }) {
			continue
		}
		p.add(t)
		for i := range choice {
			choice[i].trigrams = slices.DeleteFunc(choice[i].trigrams, func(u trigram) bool { return u == t })
		}
	}
	if !slices.ContainsFunc(choice, func(c plan) bool { return c.isTrivial() }) {
		p.choices = append(p.choices, choice)
	}
}

func (p *plan) add(t trigram) {
	if !slices.Contains(p.trigrams, t) {
		p.trigrams = append(p.trigrams, t)
	}
}

func (p *plan) admits(filter []byte) bool {
	mask := uint32(len(filter) - 1)
	for _, t := range p.trigrams {
		if filter[t.hash/8&mask]&(1<<(t.hash%8)) == 0 {
			return false
		}
	}
nextChoice:
	for _, choice := range p.choices {
		for i := range choice {
			if choice[i].admits(filter) {
				continue nextChoice
			}
		}
		return false
	}
	return true
}
