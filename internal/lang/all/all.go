// Package all links every language, and reads a file of any of them.
package all

import (
	"errors"
	"strings"
	"sync"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/lang"
)

// ErrNoGrammar is Parse's answer for plain text, and for a language that is read without a grammar.
var ErrNoGrammar = errors.New("no grammar parses this file")

var candidates = sync.OnceValue(func() map[string][]lang.Candidate { return lang.Candidates(Languages) })

// Named gives the language that facts call by this name, or nil.
func Named(name string) *lang.Language {
	for _, l := range Languages {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// ReaderOf gives the language of a source and the way to read it. The reader is nil if it is in no known language.
func ReaderOf(d *facts.Dialect, source string) (language string, reader *kit.Reader) {
	return lang.Choose(d.Name, candidates()[d.Name], source)
}

// Parse gives the tree that Extract would walk, with offsets into source as it is given. Close it.
func Parse(d *facts.Dialect, source string) (*kit.Parsed, error) {
	_, reader := ReaderOf(d, source)
	if reader == nil || reader.Grammar == nil {
		return nil, ErrNoGrammar
	}
	return reader.Parse(source)
}

// Extract gives the facts of a file. It is safe for concurrent use, and neither changes nor keeps text.
// A file that could not be parsed has Outline.Unparsed set.
func Extract(d *facts.Dialect, text []byte) (*facts.Outline, *facts.Uses) {
	if d == facts.PlainText {
		return &facts.Outline{}, &facts.Uses{}
	}
	source := strings.ReplaceAll(string(text), "\r\n", "\n")
	language, reader := ReaderOf(d, source)
	if reader == nil {
		return &facts.Outline{}, &facts.Uses{}
	}
	return reader.Extract(language, source)
}
