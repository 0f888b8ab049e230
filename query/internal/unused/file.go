package unused

import (
	"bytes"
	"cmp"
	"regexp"
	"sort"

	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/all"
	"codetree/query/internal/view"
)

// file is an indexed file with its text and facts.
type file struct {
	*gitindex.File
	text     *textfile.Text
	outline  *facts.Outline
	language *lang.Language

	// These are made on first use.
	named    map[string][]*facts.Symbol
	trivia   []trivium
	isParsed bool
}

// trivium is a comment or a literal.
type trivium struct {
	from, to  int
	isComment bool
}

func load(s *view.Snapshot, indexed *gitindex.File) (*file, error) {
	f := &file{File: indexed, language: cmp.Or(all.Named(indexed.Language), &lang.Language{})}
	var textErr, outlineErr error
	f.text, textErr = s.Text(indexed)
	f.outline, outlineErr = s.Outline(indexed)
	return f, cmp.Or(textErr, outlineErr)
}

var generatedMark = regexp.MustCompile(`DO NOT EDIT|@generated`)

// isGenerated goes by the mark that generators leave, since the name of a file does not always tell.
func (f *file) isGenerated() bool {
	const headBytes = 1000
	return generatedMark.Match(f.text.Bytes[:min(len(f.text.Bytes), headBytes)])
}

func (f *file) offsetOf(p facts.Position) int {
	return min(f.text.Offset(int(p.Line))+int(p.Column), len(f.text.Bytes))
}

func (f *file) nameOffset(s *facts.Symbol) int {
	return f.offsetOf(facts.Position{Line: s.NameLine, Column: s.NameColumn})
}

func (f *file) line(number int32) []byte {
	if number < 1 || int(number) > f.text.LineCount() {
		return nil
	}
	return bytes.TrimSpace(f.text.Line(int(number)))
}

// defining gives the file's symbols whose name is a word.
func (f *file) defining(word string) []*facts.Symbol {
	if f.named == nil {
		f.named = map[string][]*facts.Symbol{}
		for i := range f.outline.Symbols {
			s := &f.outline.Symbols[i]
			f.named[wordOf(s.Name)] = append(f.named[wordOf(s.Name)], s)
		}
	}
	return f.named[word]
}

// triviumAt gives the comment or the literal that holds an offset. known is false if the file has no tree.
func (f *file) triviumAt(dialect *facts.Dialect, offset int) (_ *trivium, known bool) {
	if f.trivia == nil {
		f.trivia = []trivium{}
		if parsed, err := all.Parse(dialect, string(f.text.Bytes)); err == nil {
			f.isParsed = true
			f.collectTrivia(parsed.Tree.Root())
			parsed.Close()
		}
	}
	i := sort.Search(len(f.trivia), func(i int) bool { return f.trivia[i].to > offset })
	if i < len(f.trivia) && f.trivia[i].from <= offset {
		return &f.trivia[i], true
	}
	return nil, f.isParsed
}

func (f *file) collectTrivia(n syntax.Node) {
	if n.IsComment() || lang.IsLiteral(n.Kind()) {
		f.trivia = append(f.trivia, trivium{n.Start(), n.End(), n.IsComment()})
		return
	}
	for child := range n.Tokens() {
		if child.Kind() != "" {
			f.collectTrivia(child)
		}
	}
}

// isInside reports whether the symbol at an index lies in the one at outer.
func isInside(outline *facts.Outline, index, outer int) bool {
	for index < len(outline.Symbols) && index > outer {
		index = int(outline.Symbols[index].Parent)
	}
	return index == outer
}
