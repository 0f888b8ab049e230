package scan

import "strings"

// MaxLookahead bounds the search for a token that a half-typed file may lack.
const MaxLookahead = 512

// Text is a text that is being edited so that a grammar can parse it.
type Text struct {
	Bytes  []byte
	Source string
	Tokens []Token
}

// Tokenize starts to edit text in place. See Tokens for longStrings.
func Tokenize(text []byte, longStrings bool) Text {
	source := string(text)
	return Text{text, source, matchBrackets(Tokens(source, longStrings))}
}

// WordAt is the word that is token i, or else empty.
func (t *Text) WordAt(i int) string {
	if ClassAt(t.Tokens, i) != Word {
		return ""
	}
	return t.Tokens[i].In(t.Source)
}

// ClassAt is the class of token i, or 0 if there is no such token.
func (t *Text) ClassAt(i int) byte { return ClassAt(t.Tokens, i) }

// IsAnyOf reports whether token i is one of the bytes of punctuation.
func (t *Text) IsAnyOf(i int, punctuation string) bool {
	return strings.IndexByte(punctuation, t.ClassAt(i)) >= 0
}

// GroupEnd indexes the token after the bracket that closes token i.
func (t *Text) GroupEnd(i int) int { return GroupEnd(t.Tokens, i) }

// Blank removes the tokens from first up to end.
func (t *Text) Blank(first, end int) {
	end = min(end, len(t.Tokens))
	if first < end {
		BlankOut(t.Bytes[t.Tokens[first].Start:t.Tokens[end-1].End])
	}
}

// BlankOut overwrites text with spaces, keeping its line ends.
func BlankOut(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// Replace overwrites token i with a word that is no longer.
func (t *Text) Replace(i int, word string) {
	t.Blank(i, i+1)
	copy(t.Bytes[t.Tokens[i].Start:t.Tokens[i].End], word)
}

// EndStatement puts a semicolon before token i, if there is a space to hold it.
func (t *Text) EndStatement(i int) {
	if gap := t.Tokens[i-1].End; t.Bytes[gap] <= ' ' {
		t.Bytes[gap] = ';'
	}
}

// JoinLines removes the line ends and comments before token i.
func (t *Text) JoinLines(i int) {
	for at := t.Tokens[i-1].End; at < t.Tokens[i].Start; at++ {
		t.Bytes[at] = ' '
	}
}

// Find indexes the first token from i that is one of the bytes of punctuation. If none is near, it gives i.
func (t *Text) Find(i int, punctuation string) int {
	for j := i; j < min(len(t.Tokens), i+MaxLookahead); j++ {
		if strings.IndexByte(punctuation, t.Tokens[j].Class) >= 0 {
			return j
		}
	}
	return i
}

// StartsLine reports whether token i is the first on its line.
func (t *Text) StartsLine(i int) bool {
	return i == 0 || strings.Contains(t.Source[t.Tokens[i-1].End:t.Tokens[i].Start], "\n")
}

// IsBlanked reports whether an earlier edit removed token i.
func (t *Text) IsBlanked(i int) bool { return t.Bytes[t.Tokens[i].Start] == ' ' }

// EndInBrace replaces the last token of a file that stops inside a nested block, where the
// error recovery of some grammars may never end. One brace stays open, so the error is still reported.
func (t *Text) EndInBrace() {
	last, depth := len(t.Tokens)-1, 0
	for _, token := range t.Tokens[:max(0, last)] {
		switch token.Class {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	if depth > 1 && t.Tokens[last].Class != ';' {
		t.Replace(last, "}")
	}
}
