package grep

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// wordClass is the inside of a character class that agrees with isWord.
const wordClass = `\pL\pM\p{Nd}\p{Pc}`

func isWord(r rune) bool {
	if r < utf8.RuneSelf {
		return syntax.IsWordChar(r)
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Pc)
}

// nonWordClass is the complement of wordClass, as ranges: a class cannot nest a negated one.
var nonWordClass = sync.OnceValue(func() string {
	class, err := syntax.Parse("[^"+wordClass+"]", syntax.Perl)
	if err != nil {
		panic(err)
	}
	var ranges strings.Builder
	for i := 0; i < len(class.Rune); i += 2 {
		fmt.Fprintf(&ranges, `\x{%x}-\x{%x}`, class.Rune[i], class.Rune[i+1])
	}
	return ranges.String()
})

// widenWordClasses rewrites \w and \W in a valid pattern, because Go's know only ASCII.
// It must work on the text: once parsed, \w cannot be told from [0-9A-Za-z_].
func widenWordClasses(pattern string) string {
	var out strings.Builder
	inClass := false
	for rest := pattern; rest != ""; {
		token := nextToken(rest, inClass)
		rest = rest[len(token):]
		switch {
		case token == `\w` && inClass:
			token = wordClass
		case token == `\W` && inClass:
			// \p{Cs} adds nothing, but keeps a "-" on either side from joining a range.
			token = `\p{Cs}` + nonWordClass() + `\p{Cs}`
		case token == `\w`:
			token = "(?-i:[" + wordClass + "])" // folding so large a class is slow, and adds nothing
		case token == `\W`:
			token = "(?-i:[^" + wordClass + "])"
		case token[0] == '[':
			inClass = true
		case token == "]":
			inClass = false
		}
		out.WriteString(token)
	}
	return out.String()
}

// nextToken gives the next piece of a pattern in which a backslash or a bracket has no meaning of its own.
func nextToken(rest string, inClass bool) string {
	through := func(closer string) string {
		if n := strings.Index(rest[2:], closer); n >= 0 {
			return rest[:2+n+len(closer)]
		}
		return ""
	}
	switch {
	case strings.HasPrefix(rest, `\Q`):
		return cmp.Or(through(`\E`), rest)
	case rest[0] == '\\':
		return rest[:min(2, len(rest))]
	case inClass && strings.HasPrefix(rest, "[:"):
		return cmp.Or(through(":]"), rest[:1])
	case !inClass && strings.HasPrefix(rest, "[]"):
		return "[]"
	case !inClass && strings.HasPrefix(rest, "[^]"):
		return "[^]"
	}
	return rest[:1]
}
