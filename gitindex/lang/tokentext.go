package lang

import "strings"

// maxLookahead bounds the search for a token that a half-typed file may lack.
const maxLookahead = 512

// tokenText is a text that is being edited so that a grammar can parse it.
type tokenText struct {
	text   []byte
	source string
	tokens []cToken
}

func tokenize(text []byte, longStrings bool) tokenText {
	source := string(text)
	return tokenText{text, source, matchBrackets(cTokens(source, longStrings))}
}

// wordAt is the word that is token i, or else empty.
func (t *tokenText) wordAt(i int) string {
	if classAt(t.tokens, i) != cWord {
		return ""
	}
	return t.tokens[i].in(t.source)
}

// blank removes the tokens from first up to end.
func (t *tokenText) blank(first, end int) {
	end = min(end, len(t.tokens))
	if first < end {
		blankOut(t.text[t.tokens[first].start:t.tokens[end-1].end])
	}
}

// blankOut overwrites text with spaces, keeping its line ends.
func blankOut(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// replace overwrites token i with a word that is no longer.
func (t *tokenText) replace(i int, word string) {
	t.blank(i, i+1)
	copy(t.text[t.tokens[i].start:t.tokens[i].end], word)
}

// endStatement puts a semicolon before token i, if there is a space to hold it.
func (t *tokenText) endStatement(i int) {
	if gap := t.tokens[i-1].end; t.text[gap] <= ' ' {
		t.text[gap] = ';'
	}
}

// joinLines removes the line ends and comments before token i.
func (t *tokenText) joinLines(i int) {
	for at := t.tokens[i-1].end; at < t.tokens[i].start; at++ {
		t.text[at] = ' '
	}
}

// find indexes the first token from i that is one of the bytes of punctuation. If none is near, it gives i.
func (t *tokenText) find(i int, punctuation string) int {
	for j := i; j < min(len(t.tokens), i+maxLookahead); j++ {
		if strings.IndexByte(punctuation, t.tokens[j].class) >= 0 {
			return j
		}
	}
	return i
}

// startsLine reports whether token i is the first on its line.
func (t *tokenText) startsLine(i int) bool {
	return i == 0 || strings.Contains(t.source[t.tokens[i-1].end:t.tokens[i].start], "\n")
}

// isBlanked reports whether an earlier edit removed token i.
func (t *tokenText) isBlanked(i int) bool { return t.text[t.tokens[i].start] == ' ' }

// endInBrace replaces the last token of a file that stops inside a nested block, where the
// error recovery of some grammars may never end. One brace stays open, so the error is still reported.
func (t *tokenText) endInBrace() {
	last, depth := len(t.tokens)-1, 0
	for _, token := range t.tokens[:max(0, last)] {
		switch token.class {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	if depth > 1 && t.tokens[last].class != ';' {
		t.replace(last, "}")
	}
}
