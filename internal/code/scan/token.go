// Package scan splits text that is punctuated like C into tokens, without a grammar, and edits it in place.
// Languages use it to hide from their grammars what those cannot parse.
package scan

import (
	"cmp"
	"strings"
)

// Token is a word, a literal, a preprocessor line or one byte of punctuation.
type Token struct {
	Start, End int32
	// Class is Word, Literal, Directive or the byte of punctuation itself.
	Class byte
	// span counts the tokens from an opening bracket to its closing one.
	span int32
}

// The classes of tokens, other than punctuation.
const (
	Word byte = iota + 1
	Literal
	Directive
)

// In is the token's part of the text that it came from.
func (t Token) In(text string) string { return text[t.Start:t.End] }

// IsWordByte reports whether a byte can be part of an identifier.
func IsWordByte(b byte) bool {
	return b|0x20 >= 'a' && b|0x20 <= 'z' || IsDigit(b) || b == '_' || b == '$' || b >= 0x80
}

// IsDigit reports whether a byte is a decimal digit.
func IsDigit(b byte) bool { return b >= '0' && b <= '9' }

// WordEnd is the offset after the word that goes on at offset i.
func WordEnd(text string, i int) int {
	for i < len(text) && IsWordByte(text[i]) {
		i++
	}
	return i
}

// IndexFrom is the offset of the first needle at or after i, or the end of text.
func IndexFrom(text string, i int, needle string) int {
	if found := strings.Index(text[min(i, len(text)):], needle); found >= 0 {
		return i + found
	}
	return len(text)
}

// Tokens splits a text in a language that is punctuated like C. It leaves out comments.
// With longStrings, @"..." and """...""" are literals that may span lines.
func Tokens(text string, longStrings bool) []Token {
	tokens := make([]Token, 0, len(text)/5)
	for t := NextToken(text, 0, false); t.Class != 0; t = NextToken(text, int(t.End), false) {
		if t.Class == '#' && atLineStart(text, int(t.Start)) {
			t.Class, t.End = Directive, int32(directiveEnd(text, int(t.Start)))
		}
		if longStrings && text[t.Start] == '"' {
			t.End = cmp.Or(int32(longStringEnd(text, int(t.Start))), t.End)
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func atLineStart(text string, offset int) bool {
	before := strings.TrimRight(text[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// longStringEnd gives 0 for a plain string.
func longStringEnd(text string, start int) int {
	switch before := strings.TrimSuffix(text[:start], "$"); {
	case strings.HasSuffix(before, "@"):
		end := IndexFrom(text, start+1, `"`) + 1
		for end < len(text) && text[end] == '"' {
			end = IndexFrom(text, end+1, `"`) + 1
		}
		return min(end, len(text))
	case strings.HasPrefix(text[start:], `"""`):
		return len(text) - len(strings.TrimLeft(text[IndexFrom(text, start+3, `"""`):], `"`))
	}
	return 0
}

// DirectiveTokens splits the preprocessor line that starts at offset.
func DirectiveTokens(text string, offset int) []Token {
	var tokens []Token
	for t := NextToken(text, offset, true); t.Class != 0; t = NextToken(text, int(t.End), true) {
		tokens = append(tokens, t)
	}
	return matchBrackets(tokens)
}

func directiveEnd(text string, offset int) int {
	for t := NextToken(text, offset, true); t.Class != 0; t = NextToken(text, offset, true) {
		offset = int(t.End)
	}
	return offset
}

// NextToken gives the first token from offset i. Its class is 0 at the end of the text or of the line.
func NextToken(text string, i int, oneLine bool) Token {
	for i < len(text) {
		b, end := text[i], i+1
		switch {
		case b == '\n' && oneLine:
			return Token{}
		case b <= ' ':
		case b == '\\' && strings.HasPrefix(text[end:], "\n"):
			end++
		case b == '/' && strings.HasPrefix(text[end:], "/"):
			end = IndexFrom(text, i, "\n")
		case b == '/' && strings.HasPrefix(text[end:], "*"):
			end = IndexFrom(text, i+2, "*/") + 2
		case b == '"' || b == '\'':
			return Token{Start: int32(i), End: int32(QuotedEnd(text, i)), Class: Literal}
		case IsDigit(b):
			for end = WordEnd(text, i); end+1 < len(text) && text[end] == '\'' && IsWordByte(text[end+1]); {
				end = WordEnd(text, end+1)
			}
			return Token{Start: int32(i), End: int32(end), Class: Literal}
		case IsWordByte(b):
			return Token{Start: int32(i), End: int32(WordEnd(text, i)), Class: Word}
		default:
			return Token{Start: int32(i), End: int32(end), Class: b}
		}
		i = end
	}
	return Token{}
}

// QuotedEnd finds the end of the literal that opens at start. An unclosed one ends with its line.
func QuotedEnd(text string, start int) int {
	if text[start] == '"' && start > 0 && text[start-1] == 'R' {
		const maxDelimiter = 16
		delimiter, _, raw := strings.Cut(text[start+1:min(len(text), start+2+maxDelimiter)], "(")
		if raw && !strings.ContainsAny(delimiter, " \n\")\\") {
			return min(len(text), IndexFrom(text, start, ")"+delimiter+`"`)+len(delimiter)+2)
		}
	}
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			return i
		case text[start]:
			return i + 1
		}
	}
	return len(text)
}

// matchBrackets sets the span of each opening bracket. One that is never closed spans all that follows.
func matchBrackets(tokens []Token) []Token {
	var open [3][]int
	for i := range tokens {
		if kind := strings.IndexByte("([{", tokens[i].Class); kind >= 0 {
			open[kind], tokens[i].span = append(open[kind], i), int32(len(tokens)-i)
		} else if kind := strings.IndexByte(")]}", tokens[i].Class); kind >= 0 && len(open[kind]) > 0 {
			opener := open[kind][len(open[kind])-1]
			open[kind], tokens[opener].span = open[kind][:len(open[kind])-1], int32(i+1-opener)
		}
	}
	return tokens
}

// GroupEnd indexes the token after the bracket that closes tokens[i].
func GroupEnd(tokens []Token, i int) int { return min(len(tokens), i+int(tokens[i].span)) }

// ClassAt is the class of tokens[i], or 0 outside them.
func ClassAt(tokens []Token, i int) byte {
	if i < 0 || i >= len(tokens) {
		return 0
	}
	return tokens[i].Class
}
