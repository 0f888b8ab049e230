package mention

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Index gives the offset of the first place where text has word with no letter, digit or underscore next to it,
// or -1.
func Index(text []byte, word string) int { return indexFrom(text, []byte(word), 0) }

func indexFrom(text, word []byte, from int) int {
	for len(word) > 0 && from < len(text) {
		at := bytes.Index(text[from:], word)
		if at < 0 {
			break
		}
		at += from
		before, _ := utf8.DecodeLastRune(text[:at])
		after, _ := utf8.DecodeRune(text[at+len(word):])
		if !inWord(before) && !inWord(after) {
			return at
		}
		from = at + 1
	}
	return -1
}

// IsWord reports whether text is one identifier.
func IsWord(text string) bool {
	return text != "" && !bytes.ContainsFunc([]byte(text), func(r rune) bool { return !inWord(r) && r != '$' })
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// linesWithWord gives the numbers of the lines that have word.
func linesWithWord(text []byte, word string) (numbers []int) {
	needle, number, counted := []byte(word), 1, 0
	for at := indexFrom(text, needle, 0); at >= 0; {
		number += bytes.Count(text[counted:at], []byte{'\n'})
		numbers, counted = append(numbers, number), at
		lineRest := bytes.IndexByte(text[at:], '\n')
		if lineRest < 0 {
			break
		}
		at = indexFrom(text, needle, at+lineRest)
	}
	return numbers
}
