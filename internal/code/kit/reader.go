// Package kit turns a file's text into facts, with no knowledge of any language.
//
// A language gives it a Reader, whose Visit function is called on a syntax node. Visit tells the Extractor
// what the node defines and uses, and returns what is known of the node's value. Unknown is always safe.
package kit

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"testing"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

// Node is a place in a syntax tree.
type Node = syntax.Node

// Reader is one way to read a text: a grammar, and what its nodes mean.
type Reader struct {
	Grammar *syntax.Grammar
	// Visit handles a named node and all below it. For kinds that it does not know, it calls x.Children.
	Visit func(x *Extractor, n Node) Expr
	// Scan replaces Grammar and Visit in a language that needs no parser.
	Scan func(x *Extractor)
	// Split finds the code in a file that also holds something else. Without it, all of the file is code.
	Split func(source string) *Embedding
	// Blank may overwrite, in a copy of the text, what the grammar cannot parse. The length stays the same,
	// so names and positions still come from the original. Words that become spaces are recorded as gaps.
	Blank func(text []byte)
	// Wrappers finds, in source order, the macros whose arguments are worth parsing as code.
	Wrappers func(root Node) []Wrapper
	// Retry is tried when the text has syntax errors, and wins if less of the text is in error.
	Retry *Reader

	// ImplicitSelf is set when a method can name its type's members without a receiver.
	ImplicitSelf bool
	// Overloads is set when functions may differ only in the types of their parameters.
	Overloads bool
	// IgnoresCase is set when the names of functions and types may be written in any letter case.
	IgnoresCase bool
	// KeysMembers is set when a field that thousands of files fill with functions may be called in only a few.
	KeysMembers bool
	// KeywordBlocks is set when words such as "end" close blocks.
	KeywordBlocks bool
	// Declarations is set when nothing in the file has a body.
	Declarations bool
}

// Extract gives the facts of a source, whose lines end in LF, and reports them as those of the named language.
// A source that could not be parsed has Outline.Unparsed set.
func (r *Reader) Extract(language, source string) (outline *facts.Outline, uses *facts.Uses) {
	unparsed := func(reason string) (*facts.Outline, *facts.Uses) {
		return &facts.Outline{Language: language, Unparsed: reason}, &facts.Uses{}
	}
	if strings.Contains(source, "\r") && !strings.Contains(strings.TrimSuffix(source, "\n"), "\n") {
		return unparsed("its lines end in CR alone: save it with LF or CRLF")
	}
	// One file that trips an extractor must not stop the index of all others. In a test it must be noticed.
	defer func() {
		if testing.Testing() {
			return
		}
		if fault := recover(); fault != nil {
			slog.Error("an extractor failed", "language", language, "cause", fault, "stack", string(debug.Stack()))
			outline, uses = unparsed(fmt.Sprint("the extractor failed: ", fault))
		}
	}()
	if r.Scan != nil {
		x := newExtractor(r, language, source)
		x.within(r.split(source), func() { r.Scan(x) })
		return x.finish()
	}
	parsed, err := r.Parse(source)
	if err != nil {
		return unparsed(err.Error())
	}
	defer parsed.Close()
	return parsed.extract(language)
}

func (p *Parsed) extract(language string) (*facts.Outline, *facts.Uses) {
	x := newExtractor(p.reader, language, p.source)
	x.listErrors(p.errorStarts)
	x.Comments = p.Tree.Comments()
	x.within(p.embedding, func() { x.Visit(p.Tree.Root()) })
	x.findGaps(p.Tree, p.mended)
	x.doubtSpans(p.Tree, p.mended)
	x.fitToConflicts(p.conflicts)
	return x.finish()
}

// listErrors fills in the outline's ErrorLines.
func (x *Extractor) listErrors(offsets []int) {
	var lines []int32
	for _, offset := range offsets {
		line := x.Line(offset)
		if len(lines) == 0 || len(lines) < maxErrorLines && lines[len(lines)-1] != line {
			lines = append(lines, line)
		}
	}
	x.Outline.ErrorLines = lines
}
