// Package directive tells the comments that tools act on from those that only describe code.
// It goes by their shape and by the tools' names, most of which serve several languages.
package directive

import (
	"regexp"
	"strings"
	"sync"
)

// Scope is what a comment applies to.
type Scope int

const (
	// None is the scope of an ordinary comment.
	None Scope = iota
	// Next is the definition below the comment, as with a lint exemption or a file to embed.
	Next
	// Wider is a file or a region, as with a build constraint, an editor's fold or a licence.
	Wider
)

const (
	// appliesToNext wins over appliesWider, and that over addressesTool.
	appliesToNext = `next-line\b|NEXTLINE|:next\b|\bdisable once\b|\bignore next\b`

	appliesWider = `^#!|^//!|^/\*!|^--!|^///\s*<(reference|amd-)|^//line |^//\w+:(generate|build|debug)\b` +
		`|^#\s*(include|import|define|undef|if|ifdef|ifndef|else|elif|endif|pragma)\b\s*[<"(!A-Z_]` +
		`|` + marker + `(\+build\b|-\*-|#?(end)?region\b|</?editor-fold|%%|MARK:|vim?:|globals? \w+(,|:|\s*\*/)` +
		`|(en)?coding[:=]|frozen_string_literal:|typed:|mypy:|@(flow|jsx\w*|ts-nocheck|ts-check|file|formatter)\b` +
		`|[\w-]+[-: ] ?(disable|enable)(\s*$|\s*\*/|=| [\w@]+[-/_]| [A-Z])|[\w-]+[-:] ?(disable|enable|off|on)\b` +
		`|clang-format o|eslint-env|NOLINT(BEGIN|END)|Code generated )` +
		`|SPDX-|(?i:\bcopyright\b.*(\d{4}|\(c\)|©))|@license\b`

	addressesTool = `^//[a-z0-9]+:[a-z0-9]|^//(export|extern|sys|sysnb)\s` +
		`|` + marker + `(\+[a-z][\w-]*([:=]|\s*$)|@ts-|[@#]__\w+__|(?i:nolint|noqa|nosec|nosonar)\b|noinspection\b` +
		`|[\w-]+[-:] ?(ignore|skip|suppress)\b|(istanbul|c8|v8) ignore|pragma:|type:|language=` +
		`|(eslint|tslint|shellcheck|pylint|pyright|rubocop|phpcs|swiftlint|luacheck|selene|sourcery|ReSharper)\b` +
		`|@(phpstan-ignore|psalm-suppress|codeCoverageIgnore|diagnostic|refresh)|:no(doc|cov):)`

	// marker is the punctuation that opens a comment.
	marker = `^[/*#;-]+\s*`
)

// patterns are compiled on first use, to keep them out of every program's start.
var patterns = sync.OnceValue(func() [3]*regexp.Regexp {
	return [...]*regexp.Regexp{
		regexp.MustCompile(appliesToNext), regexp.MustCompile(appliesWider), regexp.MustCompile(addressesTool),
	}
})

// Of gives the scope of one comment, markers included.
func Of(comment string) Scope {
	comment = strings.TrimSpace(comment)
	for i, scope := range [...]Scope{Next, Wider, Next} {
		if patterns()[i].MatchString(comment) {
			return scope
		}
	}
	return None
}
