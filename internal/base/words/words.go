// Package words splits code and prose into search terms, the same way for indexing and for queries.
// Terms are stored, so a change here needs a new index format.
package words

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// maxTermBytes drops hashes and encoded data, which nobody searches by word.
const maxTermBytes = 64

type class uint8

const (
	separator class = iota
	lower
	upper
	digit
	underscore
)

var asciiClass = func() (table [utf8.RuneSelf]class) {
	for c := range 26 {
		table['a'+c], table['A'+c] = lower, upper
	}
	for c := '0'; c <= '9'; c++ {
		table[c] = digit
	}
	table['_'] = underscore
	return table
}()

// Each yields the terms of text: every part of an identifier, split at underscores and changes of
// case, in lower case and stemmed. An identifier of several parts then yields its Fold too, with
// whole set. The slice is reused between calls.
func Each(text []byte, yield func(term []byte, whole bool)) {
	s := splitters.Get().(*splitter)
	defer splitters.Put(s)
	s.each(text, yield)
}

// splitter is scratch space. On the stack it would escape through yield, and be allocated for each call.
type splitter struct {
	folded, stemmed [maxTermBytes + utf8.UTFMax]byte
	cuts            [maxTermBytes + 2]uint8
}

var splitters = sync.Pool{New: func() any { return new(splitter) }}

func (s *splitter) each(text []byte, yield func(term []byte, whole bool)) {
	for i := 0; i < len(text); {
		if text[i] < utf8.RuneSelf && asciiClass[text[i]] == separator {
			i++
			continue
		}
		word, starts, size := scanIdentifier(text[i:], s.folded[:0], s.cuts[:0])
		i += size
		if len(word) == 0 || len(word) > maxTermBytes || isNoise(word) {
			continue
		}
		starts = append(starts, uint8(len(word)))
		for p := range len(starts) - 1 {
			if part := word[starts[p]:starts[p+1]]; len(part) > 1 && !isNoise(part) {
				yield(stem(append(s.stemmed[:0], part...)), false)
			}
		}
		if len(starts) > 2 {
			yield(word, true)
		}
	}
}

// scanIdentifier folds the identifier at the start of text into word, noting where each part starts.
func scanIdentifier(text, word []byte, starts []uint8) (_ []byte, _ []uint8, size int) {
	previous := separator
	for size < len(text) {
		r, width := rune(text[size]), 1
		var current class
		if r < utf8.RuneSelf {
			current = asciiClass[r]
		} else {
			r, width = utf8.DecodeRune(text[size:])
			current = classOf(r)
		}
		size += width
		if current == separator {
			break
		}
		if current != underscore && len(word) <= maxTermBytes {
			afterGap := previous == separator || previous == underscore
			if afterGap || current == upper && (previous != upper || startsLowerRun(text[size:])) {
				starts = append(starts, uint8(len(word)))
			}
			switch {
			case r < utf8.RuneSelf:
				word = append(word, byte(r)|0x20)
			case isCaseless(r):
				word = utf8.AppendRune(word, r)
			default:
				word = utf8.AppendRune(word, unicode.ToLower(r))
			}
		}
		previous = current
	}
	return word, starts, size
}

// startsLowerRun ends an acronym, as in HTTPServer, but not at the plural in URLs.
func startsLowerRun(rest []byte) bool {
	isLower := func(i int) bool { return i < len(rest) && 'a' <= rest[i] && rest[i] <= 'z' }
	return isLower(0) && (rest[0] != 's' || isLower(1))
}

// isCaseless knows the commonest letters of Chinese, Japanese and Korean, which the Unicode tables are slow to place.
func isCaseless(r rune) bool {
	han, hangul := '\u4e00' <= r && r <= '\u9fff', '\uac00' <= r && r <= '\ud7a3'
	hiragana, katakana := '\u3041' <= r && r <= '\u3096', '\u30a1' <= r && r <= '\u30fa'
	return han || hangul || hiragana || katakana
}

func classOf(r rune) class {
	switch {
	case isCaseless(r):
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return lower
	}
	return separator
}

// isNoise is true of numbers, but for those that look like status and error codes.
func isNoise(word []byte) bool {
	if word[0] > '9' {
		return false
	}
	return len(word) < 3 || len(word) > 5 || bytes.ContainsFunc(word, func(r rune) bool { return r > '9' })
}

// stem strips common English endings in place, so that route, routes, routed and routing meet.
func stem(word []byte) []byte {
	n := len(word)
	ends := func(suffix string) bool { return n >= len(suffix)+3 && string(word[n-len(suffix):n]) == suffix }
	switch {
	case ends("ies") || ends("ied"):
		return append(word[:n-3], 'y')
	case ends("s") && word[n-2] != 's' && word[n-2] != 'u' && word[n-2] != 'i':
		n--
	}
	for _, suffix := range [...]string{"ing", "ed"} {
		if ends(suffix) && word[n-len(suffix)-1] != 'e' && bytes.ContainsAny(word[:n-len(suffix)], "aeiouy") {
			n -= len(suffix)
			// The ending may have doubled a letter, as in stopped. That of called was double already.
			last := word[n-1]
			doubled := n > 3 && last == word[n-2] && last < utf8.RuneSelf
			if doubled && !strings.ContainsRune("lsfz", rune(last)) {
				n--
			}
			return word[:n]
		}
	}
	if ends("e") {
		n--
	}
	return word[:n]
}

// StartsUpper reports whether a name begins with a capital letter, in any script.
func StartsUpper(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// Fold gives a name in lower case without underscores, so that fooBar and foo_bar are equal.
func Fold(name string) string { return string(AppendFold(nil, []byte(name))) }

// AppendFold appends the Fold of name.
func AppendFold(folded, name []byte) []byte {
	for _, r := range string(name) {
		if r != '_' {
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		}
	}
	return folded
}

// Hash is the 32-bit FNV-1a hash under which stored tables keep a term or a name.
func Hash[T string | []byte](term T) uint32 {
	hash := uint32(2166136261)
	for i := range len(term) {
		hash = (hash ^ uint32(term[i])) * 16777619
	}
	return hash
}
