package relevance

import (
	"bytes"
	"regexp"
	"sync"
)

// generatorsMark is looser than the marks by which edits are refused, since a wrong guess here only lowers a score.
var generatorsMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[\t /#*;<!-]+(?:` +
		`(?:auto[a-z]*[ -]?)?generated (?:by|from|with|file|code)|` +
		`.*(?:@generated|do not edit|bison parser, made by|` +
		`(?:code|file|scanner|parser) (?:is |was |has been )?(?:auto[a-z]*[ -]?)?generated))`)
})

// saysGenerated reports whether a comment at the top of a file says that a program wrote it.
// Such a file repeats the words of its source, and is not the one to change.
func saysGenerated(text []byte) bool {
	const headBytes = 600
	head := bytes.ToLower(text[:min(len(text), headBytes)])
	has := func(word string) bool { return bytes.Contains(head, []byte(word)) }
	return (has("generated") || has("do not edit") || has("bison")) && generatorsMark().Match(head)
}
