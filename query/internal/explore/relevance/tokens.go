package relevance

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"
	"unsafe"

	"codetree/internal/base/words"
	"codetree/internal/index/grep"
)

// lists is many short lists in one slice.
type lists[T any] struct {
	items []T
	// List n runs from bounds[n] up to bounds[n+1].
	bounds []int32
}

// end closes the list that was being added to, and starts the next.
func (l *lists[T]) end() {
	if len(l.bounds) == 0 {
		l.bounds = append(l.bounds, 0)
	}
	l.bounds = append(l.bounds, int32(len(l.items)))
}

func (l *lists[T]) at(n int) []T    { return l.items[l.bounds[n]:l.bounds[n+1]] }
func (l *lists[T]) count() int      { return len(l.bounds) - 1 }
func (l *lists[T]) reset()          { l.items, l.bounds = l.items[:0], l.bounds[:0] }
func (l *lists[T]) clone() lists[T] { return lists[T]{slices.Clone(l.items), slices.Clone(l.bounds)} }

func (l *lists[T]) size() int {
	var item T
	return int(unsafe.Sizeof(item))*cap(l.items) + 4*cap(l.bounds)
}

// token numbers one of a file's different identifiers. Those after the first 65,535 are left out.
type token uint16

// tokens is a text as its identifiers. Code repeats them, so each is split into terms, and matched, only once.
type tokens struct {
	// names has the hash of each token's identifier, and terms the hashes of its search terms.
	names []uint32
	terms lists[uint32]
	// lines starts with an empty one, so that it goes by line number.
	lines lists[token]
}

func (t *tokens) tokenBytes() int { return 4*cap(t.names) + t.terms.size() + t.lines.size() }

// tokenizer is the scratch space for making tokens.
type tokenizer struct {
	tokens
	// slots is a hash table of tokens, each plus one.
	slots []token
}

var tokenizers = sync.Pool{New: func() any { return new(tokenizer) }}

func tokensOf(text []byte) tokens {
	t := tokenizers.Get().(*tokenizer)
	defer tokenizers.Put(t)
	// An identifier and what ends it take two bytes, so the table stays half empty.
	size := 2 << bits.Len(uint(min(len(text)/2+1, math.MaxUint16)))
	t.names, t.slots = t.names[:0], slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	t.terms.reset()
	t.lines.reset()
	t.lines.end()
	for line := range bytes.Lines(text) {
		eachIdentifier(line, t.add)
		t.lines.end()
	}
	return tokens{slices.Clone(t.names), t.terms.clone(), t.lines.clone()}
}

func (t *tokenizer) add(identifier []byte) {
	name, mask := words.Hash(identifier), uint32(len(t.slots)-1)
	slot := name & mask
	for t.slots[slot] != 0 && t.names[t.slots[slot]-1] != name {
		slot = (slot + 1) & mask
	}
	if t.slots[slot] == 0 {
		if len(t.names) == math.MaxUint16 {
			return
		}
		t.names = append(t.names, name)
		t.slots[slot] = token(len(t.names))
		words.Each(identifier, func(term []byte, _ bool) { t.terms.items = append(t.terms.items, words.Hash(term)) })
		t.terms.end()
	}
	t.lines.items = append(t.lines.items, t.slots[slot]-1)
}

// inName is true of the bytes that identifiers are made of.
var inName = func() (is [256]bool) {
	for b := range is {
		is[b] = b >= utf8.RuneSelf || b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
	}
	return is
}()

// eachIdentifier yields the runs of such bytes.
func eachIdentifier(text []byte, yield func(identifier []byte)) { grep.EachRun(text, &inName, yield) }

// marks says of each token whether its identifier is in a set.
func (t *tokens) marks(set *hashSet) []bool {
	is := make([]bool, len(t.names))
	for i, name := range t.names {
		_, is[i] = set.find(name)
	}
	return is
}

// lineWith gives the first line that has a phrase's identifiers in a row, or zero.
func (t *tokens) lineWith(phrase string) int {
	var wanted []token
	isMissing := false
	eachIdentifier([]byte(phrase), func(identifier []byte) {
		number := slices.Index(t.names, words.Hash(identifier))
		wanted, isMissing = append(wanted, token(number)), isMissing || number < 0
	})
	if isMissing || len(wanted) == 0 {
		return 0
	}
	all := t.lines.items
	for at := range len(all) - len(wanted) + 1 {
		if all[at] == wanted[0] && slices.Equal(all[at:at+len(wanted)], wanted) {
			next, _ := slices.BinarySearch(t.lines.bounds, int32(at+1))
			return next - 1
		}
	}
	return 0
}

// hashSet numbers some hashes in the order that they were added.
type hashSet struct {
	// maybe turns away nearly every other hash before the map is asked.
	maybe   [1 << 13]bool
	numbers map[uint32]int
}

func newHashSet() *hashSet { return &hashSet{numbers: map[uint32]int{}} }

func setOf(names []string) *hashSet {
	set := newHashSet()
	for _, name := range names {
		set.add(words.Hash(name))
	}
	return set
}

func (s *hashSet) add(hash uint32) {
	if _, known := s.numbers[hash]; !known {
		s.maybe[hash%uint32(len(s.maybe))], s.numbers[hash] = true, len(s.numbers)
	}
}

func (s *hashSet) find(hash uint32) (number int, ok bool) {
	if s.maybe[hash%uint32(len(s.maybe))] {
		number, ok = s.numbers[hash]
	}
	return number, ok
}
