package svelte

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"codetree/internal/base/words"
	"codetree/internal/code/scan"
)

func blank(text []byte) {
	for len(text) > 0 {
		length := 1
		switch {
		case bytes.HasPrefix(text, []byte("<!--")):
			length = lengthThrough(text, "-->")
			scan.BlankOut(text[:length])
		case opensTag(text, "<style"):
			length = lengthThrough(text, "</style")
			scan.BlankOut(text[:length])
		case opensTag(text, "<script"):
			length = keepScript(text)
		case text[0] == '{':
			length = balancedLength(text, '}')
			keepExpression(text[:length])
		case text[0] == '<' && words.StartsUpper(string(text[1:min(len(text), 1+utf8.UTFMax)])):
			length = keepComponentName(text)
		default:
			scan.BlankOut(text[:1])
		}
		text = text[length:]
	}
}

func opensTag(text []byte, tag string) bool {
	rest, found := bytes.CutPrefix(text, []byte(tag))
	return found && len(rest) > 0 && bytes.ContainsAny(rest[:1], " \t\n>")
}

func lengthThrough(text []byte, end string) int {
	if i := bytes.Index(text, []byte(end)); i >= 0 {
		return i + len(end)
	}
	return len(text)
}

// balancedLength measures up to the first closer that is outside quotes and nested braces.
func balancedLength(text []byte, closer byte) int {
	var quote byte
	depth := 0
	for i := 1; i < len(text); i++ {
		switch b := text[i]; {
		case quote != 0:
			if b == '\\' {
				i++
			} else if b == quote || b == '\n' && quote == '\'' {
				quote = 0
			}
		case b == '"' || b == '\'' || b == '`':
			quote = b
		case b == closer && depth == 0:
			return i + 1
		case b == '{':
			depth++
		case b == '}':
			depth--
		}
	}
	return len(text)
}

func keepScript(text []byte) int {
	const closing = "</script"
	opening := balancedLength(text, '>')
	end := opening + lengthThrough(text[opening:], closing)
	isData := bytes.Contains(text[:opening], []byte("json"))
	scan.BlankOut(text[:opening])
	switch {
	case isData:
		scan.BlankOut(text[:end])
	case bytes.HasSuffix(text[opening:end], []byte(closing)):
		copy(text[end-len(closing):], ";       ")
	}
	return end
}

// expressionKeywords start the tags that hold an expression.
var expressionKeywords = []string{
	"#if ", ":else if ", "#key ", "#each ", "#await ", "@html ", "@render ", "@attach ", "@const ",
	"@debug ", "...",
}

// keepExpression turns {expression} or {#if expression} into a statement, and blanks other tags.
func keepExpression(tag []byte) {
	if keepSnippet(tag) {
		return
	}
	inner := tag[1:max(1, len(tag)-1)]
	for _, keyword := range expressionKeywords {
		if bytes.HasPrefix(inner, []byte(keyword)) {
			scan.BlankOut(inner[:len(keyword)])
			for _, rest := range []string{" as ", " then ", " catch "} {
				if i := bytes.Index(inner, []byte(rest)); i >= 0 && (keyword == "#each " || keyword == "#await ") {
					scan.BlankOut(inner[i:])
				}
			}
		}
	}
	trimmed := bytes.TrimSpace(inner)
	startsComment := bytes.HasPrefix(trimmed, []byte("/*")) || bytes.HasPrefix(trimmed, []byte("//"))
	isExpression := startsComment || len(trimmed) > 0 && !bytes.ContainsAny(trimmed[:1], "#:/@{")
	if !isExpression || tag[len(tag)-1] != '}' {
		scan.BlankOut(tag)
		return
	}
	tag[0], tag[len(tag)-1] = ';', ';'
}

// keepSnippet turns the tags around a snippet into the ends of a function, and reports whether tag is one of them.
func keepSnippet(tag []byte) bool {
	switch {
	case bytes.HasPrefix(tag, []byte("{#snippet ")):
		copy(tag, "function  ")
		tag[len(tag)-1] = '{'
	case string(tag) == "{/snippet}":
		scan.BlankOut(tag[:len(tag)-1])
	default:
		return false
	}
	return true
}

func keepComponentName(text []byte) int {
	end := bytes.IndexAny(text, " \t\n/>")
	if end < 0 || bytes.ContainsFunc(text[1:end], isOutsideName) {
		end = max(end, 1)
		scan.BlankOut(text[:end])
		return end
	}
	text[0] = ';'
	if text[end] != '\n' {
		text[end] = ';'
	}
	return end + 1
}

func isOutsideName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '_'
}
