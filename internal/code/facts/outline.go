// Package facts describes what parsing learns from one file's bytes. Facts hold
// nothing about paths or other files, so they are stored once by content hash.
package facts

import "strconv"

// Separator joins the parts of a qualified name in every language.
const Separator = "::"

// Outline is what a file defines and imports: the half of its facts that other files need.
type Outline struct {
	// Language is empty for plain text.
	Language string
	// Symbols are in source order, so a parent comes before its children.
	Symbols []Symbol
	Imports []Import
	// ErrorLines are the lines where the first few syntax errors start.
	ErrorLines []int32
	// Unparsed says why the file has no facts although its language is known.
	Unparsed string

	// Package is the package that the file declares itself part of, with dots between its parts.
	Package string
	// Bindings are the names that are not listed as symbols: fields, variables and imported names.
	Bindings []Binding
	// Exprs holds the expressions of Symbols and Bindings.
	Exprs Exprs

	gaps []Gap
}

// Position is a line, counted from 1, and a byte column in the decoded text, counted from 0.
// Unlike an offset it is the same whether lines end in LF or CRLF.
type Position struct{ Line, Column int32 }

// Symbol is one definition or declaration.
type Symbol struct {
	// Name is the identifier. One of absurd length is cut, and ends in "…" and a digest of the whole.
	Name string
	// Qualified is Name after the names of its owners, such as "Context::Next".
	Qualified string
	Kind      Kind
	// Parent indexes the symbol whose span holds this one, or is -1.
	Parent int32
	// Start and End enclose decorators and attributes but not the doc comment.
	// End is just past the last byte, on that byte's line.
	Start, End Position
	NameLine   int32
	// NameColumn and NameEnd enclose the name on NameLine, in bytes. They are equal if it is not written there.
	NameColumn, NameEnd int32
	// Signature is the header on one line, without the body.
	Signature string
	// Doc is the doc comment without its markers. A long one is cut, and ends in "…": see WholeDoc.
	Doc string
	// DocStart and DocEnd enclose the comment that Doc comes from. They are zero for a docstring, and if there is none.
	DocStart, DocEnd Position
	Exported         bool
	// SpanInDoubt is set when a syntax error or a merge conflict may have cut the span short or let it run on,
	// and when the span is that of a macro which makes the symbol.
	SpanInDoubt bool
	// Declaration is set for prototypes and the like, which rank below definitions.
	Declaration bool
	// Local is set for a symbol that is defined inside a function or a block, named or not.
	Local bool
	// Minor is set for fields, variants, tests and the like. They are found when asked for, but their text counts as
	// their parent's in rankings, and only a test's name is part of the qualified names inside it, of other tests.
	Minor bool
	// Ordinal counts, from 1, the file's symbols with this qualified name and kind.
	Ordinal int32

	// Value is a callable's Func, a variable's value, or the type that a type is defined as.
	Value ExprID
	// Supers is a Tuple of the types that this one extends, implements or embeds.
	Supers ExprID
	// Owner is the type that a definition outside that type's body belongs to: a Go method's
	// receiver, the subject of an impl block or an extension, or the class whose method first assigns an attribute.
	Owner ExprID
}

// Names of bindings that no identifier can have.
const (
	// Wildcard makes every member of its value visible, as "from m import *" does.
	Wildcard = "*"
	// CallSignature is what calling an instance of the owning type does.
	CallSignature = "()"
	// ConstructorName is the member that stands for a type's constructors, whatever they are called.
	ConstructorName = "(new)"
)

// Default is the name under which a module exports the value that stands for it as a whole.
const Default = "default"

// Binding gives a name to a value, in a file or in one of its symbols.
type Binding struct {
	Name string
	// Parent indexes the symbol that the name is a member of, or is -1.
	Parent int32
	Value  ExprID
	// Alias is set when the name is another name for a definition, as an import is, rather than a variable.
	Alias bool
	// Exported is set when other files see the name although this one may not, as with a re-export.
	Exported bool
}

// Import is one imported module.
type Import struct {
	// Module is the path or name as written, without quotes.
	Module string
	Line   int32
}

// ID names a symbol of the file at path, as in "auth.rs::Auth::login#method~2".
func (s *Symbol) ID(path string) string {
	id := path + Separator + s.Qualified + "#" + string(s.Kind)
	if s.Ordinal > 1 {
		id += "~" + strconv.Itoa(int(s.Ordinal))
	}
	return id
}

// Linkable reports whether a file could use the symbol without including or importing the one that has it.
func (s *Symbol) Linkable() bool { return s.Exported && s.Kind != Macro }

// IsDetail is true of a field, a variant or a minor variable: what an overview of a file can do without.
func IsDetail(s *Symbol) bool { return s.Minor && s.Kind != Test }

// Major gives index, or if that symbol is minor the nearest around it that is not, or -1.
func Major(o *Outline, index int) int {
	for index >= 0 && o.Symbols[index].Minor {
		index = int(o.Symbols[index].Parent)
	}
	return index
}

// Enclosing gives the index of the innermost symbol whose span holds line, or -1. Details do not count.
func (o *Outline) Enclosing(line int) int {
	return innermost(o, line, func(s *Symbol) bool { return !IsDetail(s) })
}

// AtLine gives the index of the symbol that someone who points at a line means, or -1. That is a detail
// only if no other symbol starts on the line, as the struct of "struct { a int }" does.
func AtLine(o *Outline, line int) int {
	if outer := o.Enclosing(line); outer >= 0 && int(o.Symbols[outer].NameLine) == line {
		return outer
	}
	return innermost(o, line, func(*Symbol) bool { return true })
}

func innermost(o *Outline, line int, counts func(*Symbol) bool) int {
	found := -1
	for i := range o.Symbols {
		s := &o.Symbols[i]
		if int(s.Start.Line) > line {
			break
		}
		if line <= int(s.End.Line) && counts(s) {
			found = i
		}
	}
	return found
}
