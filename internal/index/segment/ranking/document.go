// Package ranking builds and reads a segment's index of terms, which has one bluge document for each symbol.
// It is apart from package segment so that hooks need not link bluge.
package ranking

import (
	"bytes"
	"strings"

	blugeapi "github.com/blugelabs/bluge_segment_api"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

const (
	fieldName = "t"
	// maxProseBytes keeps the start of a long signature or doc comment, which says what the symbol is.
	maxProseBytes = 240
)

// Hit says where in a symbol a term occurs. It is kept as the term's frequency, since one
// field indexes several times faster than three.
type Hit int

const (
	hitName  Hit = 1
	hitOwner Hit = 2
	hitProse Hit = 4
	// maxProseHits keeps a frequency to one byte; BM25 hardly tells higher counts apart.
	maxProseHits = 7
)

// InName reports whether the term is part or all of the symbol's own name.
func (h Hit) InName() bool { return h&hitName != 0 }

// InOwner reports whether the term is in the name of an enclosing type or module.
func (h Hit) InOwner() bool { return h&hitOwner != 0 }

// InProse counts the term in the signature and doc comment.
func (h Hit) InProse() int { return int(h / hitProse) }

// stopWords would match most signatures or doc comments. They still count in names.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	words.Each([]byte(`func function def fn fun pub public private protected internal static final
		const let var val void int return returns self this export async define struct class type mut override virtual
		the an and or of to in is it be as if for on by with that from at are not will`),
		func(term []byte, _ bool) { set[string(term)] = true })
	return set
}()

// Document is the terms of one symbol.
type Document struct {
	// NameWords and ProseWords are the lengths that scoring needs.
	NameWords, ProseWords int
	// terms has its words first, and then the compounds of several words, such as foobar for foo_bar.
	terms []term
	words int
}

type term struct {
	text []byte
	hit  Hit
}

// Analyzer makes documents, packing their terms into few allocations. The zero value is ready to use.
type Analyzer struct {
	terms []term
	text  []byte
	input []byte
}

// Document analyses one symbol.
func (a *Analyzer) Document(symbol *facts.Symbol) Document {
	const textBlock, termBlock, roomForOne = 16 << 10, 1 << 10, 128
	if cap(a.terms) < roomForOne {
		a.terms = make([]term, 0, termBlock)
	}
	var doc Document
	add := func(text []byte, hit Hit, compound bool) {
		for i := range a.terms {
			if t := &a.terms[i]; bytes.Equal(t.text, text) {
				t.hit = t.hit.with(hit)
				return
			}
		}
		if cap(a.text) < len(text) {
			a.text = make([]byte, 0, max(textBlock, len(text)))
		}
		a.text = append(a.text, text...)
		a.terms = append(a.terms, term{a.text, hit})
		a.text = a.text[len(a.text):]
		if last := len(a.terms) - 1; !compound {
			a.terms[doc.words], a.terms[last] = a.terms[last], a.terms[doc.words]
			doc.words++
		}
	}
	each := func(text string, yield func([]byte, bool)) {
		a.input = append(a.input[:0], text[:min(len(text), maxProseBytes)]...)
		words.Each(a.input, yield)
	}

	each(symbol.Name, func(text []byte, whole bool) {
		add(text, hitName, whole)
		if !whole {
			doc.NameWords++
		}
	})
	if doc.NameWords == 0 && len(symbol.Name) <= maxProseBytes && words.Fold(symbol.Name) != "" {
		add([]byte(words.Fold(symbol.Name)), hitName, false)
	}
	owner := strings.TrimSuffix(symbol.Qualified, symbol.Name)
	each(owner, func(text []byte, whole bool) { add(text, hitOwner, whole) })
	// The name is in its own signature, where it would count twice.
	before, after, _ := strings.Cut(symbol.Signature, symbol.Name)
	allProse := []string{before, after, symbol.Doc}
	if symbol.Minor {
		allProse = nil // It is found by its name alone.
	}
	for _, prose := range allProse {
		each(prose, func(text []byte, whole bool) {
			if !whole && !stopWords[string(text)] {
				add(text, hitProse, false)
				doc.ProseWords++
			}
		})
	}
	doc.terms, a.terms = a.terms, a.terms[len(a.terms):]
	return doc
}

func (h Hit) with(more Hit) Hit {
	if more != hitProse {
		return h | more
	}
	if h.InProse() < maxProseHits {
		return h + hitProse
	}
	return h
}

// blugeDocument is a document that is its own single field, already analysed, without positions.
type blugeDocument Document

func (d *blugeDocument) Analyze()                            {}
func (d *blugeDocument) EachField(visit blugeapi.VisitField) { visit(d) }
func (d *blugeDocument) Name() string                        { return fieldName }
func (d *blugeDocument) Length() int                         { return d.words }
func (d *blugeDocument) Value() []byte                       { return nil }
func (d *blugeDocument) Index() bool                         { return true }
func (d *blugeDocument) Store() bool                         { return false }
func (d *blugeDocument) IndexDocValues() bool                { return false }

func (d *blugeDocument) EachTerm(visit blugeapi.VisitTerm) {
	for i := range d.words {
		visit(&d.terms[i])
	}
}

func (t *term) Term() []byte                        { return t.text }
func (t *term) Frequency() int                      { return int(t.hit) }
func (t *term) EachLocation(blugeapi.VisitLocation) {}
