package facts

import (
	"math"
	"slices"
	"strings"

	"codetree/internal/base/wire"
)

// A stored symbol starts with these flags. Most say that a field is not the usual one, and therefore follows.
const (
	flagExported = 1 << iota
	flagMinor
	flagLocal
	flagValue
	flagNameSpan
	flagDeclaration
	flagDoc
	flagDocAbove
	flagRepeated
	flagSupersOrOwner
	flagNameBelow
	flagNameApart
	flagSpanInDoubt
)

// encodeSymbols starts with the size of the texts that a reader has to put together.
func encodeSymbols(w *wire.Writer, symbols []Symbol) {
	w.Count(len(symbols))
	size := 0
	for i := range symbols {
		size += len(symbols[i].Qualified) + len(symbols[i].Signature)
	}
	w.Count(size)
	var last cursor
	for i := range symbols {
		s := &symbols[i]
		flags := s.flags()
		w.Count(flags)
		s.encodeTexts(w, flags, last.qualified)
		w.Count(i - int(s.Parent) - 1)
		s.encodeSpans(w, flags, last.line)
		last.line, last.qualified = s.Start.Line, s.Qualified
		if flags&flagRepeated != 0 {
			w.Count(int(s.Ordinal))
		}
		if flags&flagValue != 0 {
			w.Int(int64(s.Value - last.value))
			last.value = s.Value
		}
		if flags&flagSupersOrOwner != 0 {
			w.Count(int(s.Supers))
			w.Count(int(s.Owner))
		}
	}
}

// maxShared keeps a small row from standing for names whose total size is quadratic.
const maxShared = 255

// cursor is what the next symbol is stored relative to.
type cursor struct {
	line      int32
	value     ExprID
	qualified string
}

func (s *Symbol) flags() int {
	return flagIf(s.Exported, flagExported) | flagIf(s.Minor, flagMinor) | flagIf(s.Local, flagLocal) |
		flagIf(s.Declaration, flagDeclaration) | flagIf(s.SpanInDoubt, flagSpanInDoubt) |
		flagIf(s.Value != 0, flagValue) | flagIf(s.Supers != 0 || s.Owner != 0, flagSupersOrOwner) |
		flagIf(s.Doc != "", flagDoc) | flagIf(s.DocStart.Line != 0, flagDocAbove) |
		flagIf(s.Ordinal != 1, flagRepeated) | flagIf(s.NameLine != s.Start.Line, flagNameBelow) |
		flagIf(int(s.NameEnd-s.NameColumn) != len(s.Name), flagNameSpan) |
		flagIf(!strings.HasSuffix(s.Qualified, s.Name), flagNameApart)
}

// encodeTexts leaves out what the qualified name shares with the one before, and the name in the signature.
func (s *Symbol) encodeTexts(w *wire.Writer, flags int, lastQualified string) {
	w.Count(slices.Index(Kinds, s.Kind))
	shared := 0
	for shared < min(len(lastQualified), len(s.Qualified), maxShared) && lastQualified[shared] == s.Qualified[shared] {
		shared++
	}
	w.Count(shared)
	w.String(s.Qualified[shared:])
	if flags&flagNameApart != 0 {
		w.String(s.Name)
	} else {
		w.Count(len(s.Qualified) - len(s.Name))
	}
	before, after, hasName := strings.Cut(s.Signature, s.Name)
	w.String(before)
	w.Count(flagIf(hasName, len(after)+1))
	w.Buf = append(w.Buf, after...)
	if flags&flagDoc != 0 {
		w.String(s.Doc)
	}
}

func (s *Symbol) encodeSpans(w *wire.Writer, flags int, lastLine int32) {
	w.Count(int(s.Start.Column))
	w.Count(int(s.NameColumn))
	w.Count(int(s.End.Column))
	w.Int(int64(s.Start.Line - lastLine))
	w.Count(int(s.End.Line - s.Start.Line))
	if flags&flagNameBelow != 0 {
		w.Count(int(s.NameLine - s.Start.Line))
	}
	if flags&flagNameSpan != 0 {
		w.Count(int(s.NameEnd - s.NameColumn))
	}
	if flags&flagDocAbove != 0 {
		start, end := s.DocStart, s.DocEnd
		for _, n := range [...]int32{start.Line, start.Column, end.Line - start.Line, end.Column} {
			w.Count(int(n))
		}
	}
}

func (r reader) symbols(exprs Exprs) []Symbol {
	symbols := sized[Symbol](r)
	// A damaged size must not reserve much. The buffer grows if it has to.
	const mostBytesForEach = 1024
	var texts strings.Builder
	texts.Grow(min(int(r.number()), mostBytesForEach*len(symbols)))
	var last cursor
	for i := range symbols {
		s, flags := &symbols[i], r.number()
		s.Exported, s.Minor, s.Local = flags&flagExported != 0, flags&flagMinor != 0, flags&flagLocal != 0
		s.Declaration, s.SpanInDoubt = flags&flagDeclaration != 0, flags&flagSpanInDoubt != 0
		r.texts(s, flags, last.qualified, &texts)
		s.Parent = int32(i) - 1 - r.below(i+1)
		r.spans(s, flags, last.line)
		last.line, last.qualified, s.Ordinal = s.Start.Line, s.Qualified, 1
		if flags&flagRepeated != 0 {
			s.Ordinal = r.number()
		}
		if flags&flagValue != 0 {
			s.Value = ExprID(r.near(int32(last.value), len(exprs)))
			last.value = s.Value
		}
		if flags&flagSupersOrOwner != 0 {
			s.Supers, s.Owner = r.exprID(exprs), r.exprID(exprs)
		}
	}
	return symbols
}

func (r reader) texts(s *Symbol, flags int32, lastQualified string, texts *strings.Builder) {
	s.Kind = Kinds[r.below(len(Kinds))]
	s.Qualified = join(texts, lastQualified[:r.below(min(len(lastQualified), maxShared)+1)], r.String())
	if flags&flagNameApart != 0 {
		s.Name = r.String()
	} else {
		s.Name = s.Qualified[r.below(len(s.Qualified)+1):]
	}
	s.Signature = r.String()
	if after := r.number(); after > 0 {
		s.Signature = join(texts, s.Signature, s.Name, r.Raw(int(after-1)))
	}
	if flags&flagDoc != 0 {
		s.Doc = r.String()
	}
}

// join puts a text together in a buffer that all of a file's symbols share.
func join(texts *strings.Builder, parts ...string) string {
	start := texts.Len()
	for _, part := range parts {
		texts.WriteString(part)
	}
	return texts.String()[start:]
}

func (r reader) spans(s *Symbol, flags, lastLine int32) {
	s.Start.Column, s.NameColumn, s.End.Column = r.number(), r.number(), r.number()
	s.Start.Line = r.near(lastLine, math.MaxInt32/2)
	s.End.Line, s.NameLine = s.Start.Line+r.number(), s.Start.Line
	if flags&flagNameBelow != 0 {
		s.NameLine += r.number()
	}
	s.NameEnd = s.NameColumn + int32(len(s.Name))
	if flags&flagNameSpan != 0 {
		s.NameEnd = s.NameColumn + r.number()
	}
	if flags&flagDocAbove != 0 {
		s.DocStart = Position{r.number(), r.number()}
		s.DocEnd = Position{s.DocStart.Line + r.number(), r.number()}
	}
}

// near reads a number that is stored as a distance from another, and must be less than limit.
func (r reader) near(from int32, limit int) int32 {
	n := int64(from) + r.Int()
	if n < 0 || n >= int64(limit) {
		r.Fail()
		return 0
	}
	return int32(n)
}
