package grep

import "bytes"

// A word here is a run of ASCII letters, digits and underscores. Any language's name that is in a text has its
// words there whole.

var isWordByte = func() (table [256]bool) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") {
		table[b] = true
	}
	return table
}()

func eachWord(text []byte, visit func(word []byte)) { EachRun(text, &isWordByte, visit) }

// EachRun visits the longest runs of the bytes that a table accepts.
func EachRun(text []byte, accepts *[256]bool, visit func(run []byte)) {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && accepts[text[i]] {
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
