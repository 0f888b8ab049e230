package mask

import (
	"bytes"
	"slices"
	"strings"

	"codetree/internal/base/textfile"
)

// maxNameBytes bounds how far back from a colon or an equals sign a name is looked for.
const maxNameBytes = 200

// entryScanner finds the secrets among entries such as name=value, name: value and "name": "value".
type entryScanner struct {
	text  *textfile.Text
	spans []span
	// holder is the name of the secret whose nested lines are being read, and holderIndent its indentation.
	holder       string
	holderIndent int
	// namedSecret is set after "name: DB_PASSWORD", whose secret is in the next entry called value.
	namedSecret bool
}

func entrySecrets(text *textfile.Text) []span {
	s := entryScanner{text: text}
	for n := 1; n <= text.LineCount(); n++ {
		isInValue := len(s.spans) > 0 && s.spans[len(s.spans)-1].end >= text.Offset(n)+len(text.Line(n))
		if !isInValue {
			s.scanLine(n)
		}
	}
	return s.spans
}

func (s *entryScanner) hide(value span) { s.spans = appendValue(s.spans, s.text.Bytes, value) }

func (s *entryScanner) scanLine(n int) {
	line, offset := s.text.Line(n), s.text.Offset(n)
	// An entry that is commented out is as secret as any, and an item of a list may be an entry.
	content := bytes.TrimLeft(line, " \t#;!/-")
	if len(content) == 0 {
		return
	}
	isItem := bytes.HasPrefix(line[indentOf(line):], []byte("- "))
	if indentOf(line) < s.holderIndent || indentOf(line) == s.holderIndent && !isItem {
		s.holder = ""
	}
	contentStart, hasName := len(line)-len(content), false
	for at := contentStart; at < len(line); at++ {
		if line[at] != ':' && line[at] != '=' {
			continue
		}
		name, nameStart := nameBefore(line[:at])
		if name == "" {
			continue
		}
		isFirst := !hasName && !bytes.ContainsAny(line[:nameStart], `<{["'?`)
		hasName = true
		at = s.scanValue(n, name, isFirst, offset+at+1) - offset - 1
	}
	if !hasName {
		s.scanWords(content, offset+contentStart)
	}
}

// scanWords deals with a line that has no separator: an item under a secret, or "requirepass value".
func (s *entryScanner) scanWords(content []byte, offset int) {
	content = bytes.TrimRight(content, " \t,")
	end := offset + len(content)
	if s.holder != "" && len(bytes.Trim(content, "[]{}")) > 0 {
		s.hide(span{offset, end})
		return
	}
	name := content[:lengthUntil(content, " \t")]
	value := bytes.TrimSpace(content[len(name):])
	isOneValue := len(value) > 0 && (isQuote(value[0]) || !bytes.ContainsAny(value, " \t"))
	if isOneValue && name[0] != '<' && len(name) <= maxNameBytes && holdsSecrets(wordsOf(string(name))) {
		if isSecret(string(name)) {
			s.hide(span{end - len(value), end})
		}
	}
}

// nameBefore gives the name, quoted or not, that text ends in, and where that starts.
func nameBefore(text []byte) (name string, start int) {
	text = bytes.TrimRight(text, " \t")
	floor := max(0, len(text)-maxNameBytes)
	if last := len(text) - 1; last > 0 && isQuote(text[last]) {
		if open := bytes.LastIndexByte(text[floor:last], text[last]); open >= 0 {
			return string(text[floor+open+1 : last]), floor + open
		}
	}
	start = len(text)
	for start > floor && isNameByte(text[start-1]) {
		start--
	}
	return string(text[start:]), start
}

func isQuote(b byte) bool { return b == '"' || b == '\'' }

func isNameByte(b byte) bool {
	isLetter := 'a' <= b|0x20 && b|0x20 <= 'z'
	return isLetter || '0' <= b && b <= '9' || b >= 0x80 || strings.IndexByte("_.-[]", b) >= 0
}

// scanValue hides the value that starts at an offset of line n, if it is a secret. It gives the offset to go on from.
// The first entry of a line may run to the line's end. Others are inside something: a URL, a tag or braces.
func (s *entryScanner) scanValue(n int, name string, isFirst bool, start int) (next int) {
	lineEnd := s.text.Offset(n) + len(s.text.Line(n))
	rest := bytes.TrimLeft(s.text.Bytes[start:lineEnd], " \t")
	if !s.isSecretEntry(name, isFirst, rest) {
		return start
	}
	start = lineEnd - len(rest)
	var value span
	switch {
	case len(rest) == 0 || len(rest) == 1 && (rest[0] == '{' || rest[0] == '['):
		if s.holder == "" && isFirst && holdsSecrets(wordsOf(name)) {
			s.holder, s.holderIndent = name, indentOf(s.text.Line(n))
		}
		return lineEnd
	case isQuote(rest[0]):
		value = quoted(s.text.Bytes, start)
	case isFirst && len(bytes.Trim(rest, "|>+-0123456789 ")) == 0 && (rest[0] == '|' || rest[0] == '>'):
		value = span{lineEnd, s.endOfContinuation(n)}
	case isFirst:
		value = span{start, start + len(bytes.TrimRight(rest, " \t,"))}
		if end := s.endOfContinuation(n); end > lineEnd {
			value.end = end
		}
	case rest[0] == '[':
		value = span{start + 1, start + lengthUntil(rest, "]")}
	case rest[0] == '{':
		return start
	default:
		value = span{start, start + lengthUntil(rest, " \t&;,}\"'<")}
	}
	s.hide(value)
	return max(start, value.end)
}

// isSecretEntry also notes an entry whose value is the name of a secret.
func (s *entryScanner) isSecretEntry(name string, isFirst bool, rest []byte) bool {
	named := s.namedSecret
	s.namedSecret = false
	if slices.Contains([]string{"name", "key"}, strings.ToLower(name)) {
		label := bytes.TrimLeft(rest[:min(len(rest), maxNameBytes)], `"'`)
		label = label[:lengthUntil(label, `"',`)]
		s.namedSecret = isSecret(string(label))
		// In <add key="Theme" value="dark"/> the key is only a name.
		if s.namedSecret || !isFirst && bytes.Contains(rest[:min(len(rest), maxNameBytes)], []byte("value")) {
			return false
		}
	}
	if named && strings.EqualFold(name, "value") {
		return true
	}
	return isSecret(s.holder + "." + name)
}

// endOfContinuation gives the end of the lines that carry on line n: after a backslash, or indented further.
func (s *entryScanner) endOfContinuation(n int) int {
	first, last := s.text.Line(n), n
	indent := len(first) - len(bytes.TrimLeft(first, " \t-"))
	for next := n + 1; next <= s.text.LineCount(); next++ {
		line := s.text.Line(next)
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if indentOf(line) <= indent && !bytes.HasSuffix(s.text.Line(next-1), []byte{'\\'}) {
			break
		}
		last = next
	}
	return s.text.Offset(last) + len(s.text.Line(last))
}

// quoted gives the inside of the string that opens at start. One that is never closed ends with its line.
func quoted(text []byte, start int) span {
	// A string of many lines, such as a private key, is no longer than this.
	const maxBytes = 16 << 10
	quote := text[start : start+1]
	if triple := bytes.Repeat(quote, 3); bytes.HasPrefix(text[start:], triple) {
		quote = triple
	}
	start += len(quote)
	for at := start; at < min(len(text), start+maxBytes); at++ {
		isDoubled := len(quote) == 1 && bytes.HasPrefix(text[at:], []byte("''")) && quote[0] == '\'' && at > start
		if text[at] == '\\' && quote[0] == '"' || isDoubled {
			at++
		} else if bytes.HasPrefix(text[at:], quote) {
			return span{start, at}
		}
	}
	return span{start, start + lengthUntil(text[start:], "\r\n")}
}
