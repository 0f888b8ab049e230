package facts

import (
	"math"
	"slices"
	"strings"

	"codetree/internal/base/wire"
)

const (
	flagExported = 1 << iota
	flagDeclaration
	flagNameApart
	flagAlias
	flagLocal
	flagSpanInDoubt
	flagDocAbove
	flagMinor
	flagNameSpan
)

func flagIf(set bool, flag int) int {
	if set {
		return flag
	}
	return 0
}

// Encode gives the stored form of an outline.
func (o *Outline) Encode() []byte {
	w := &wire.Writer{Buf: make([]byte, 0, 64+128*len(o.Symbols)+8*len(o.Exprs))}
	w.String(o.Language)
	w.String(o.Unparsed)
	w.String(o.Package)
	w.Count(len(o.ErrorLines))
	for _, line := range o.ErrorLines {
		w.Count(int(line))
	}
	w.Count(len(o.gaps))
	for _, gap := range o.gaps {
		w.Count(int(gap.First))
		w.Count(int(gap.Last - gap.First))
		w.Count(int(gap.Cause))
	}
	w.Count(len(o.Imports))
	for _, imported := range o.Imports {
		w.String(imported.Module)
		w.Count(int(imported.Line))
	}
	o.Exprs.encode(w)
	w.Count(len(o.Symbols))
	for i := range o.Symbols {
		o.Symbols[i].encode(w)
	}
	w.Count(len(o.Bindings))
	for _, b := range o.Bindings {
		w.String(b.Name)
		w.Count(int(b.Parent + 1))
		w.Count(int(b.Value))
		w.Count(flagIf(b.Exported, flagExported) | flagIf(b.Alias, flagAlias))
	}
	return w.Buf
}

func (s *Symbol) encode(w *wire.Writer) {
	nameApart := !strings.HasSuffix(s.Qualified, s.Name)
	nameSpan := int(s.NameEnd-s.NameColumn) != len(s.Name)
	w.Count(flagIf(s.Exported, flagExported) | flagIf(s.Declaration, flagDeclaration) |
		flagIf(nameApart, flagNameApart) | flagIf(s.Local, flagLocal) | flagIf(s.Minor, flagMinor) |
		flagIf(s.SpanInDoubt, flagSpanInDoubt) | flagIf(s.DocStart.Line != 0, flagDocAbove) |
		flagIf(nameSpan, flagNameSpan))
	w.String(s.Qualified)
	if nameApart {
		w.String(s.Name)
	} else {
		w.Count(len(s.Name))
	}
	w.Count(slices.Index(Kinds, s.Kind))
	w.String(s.Signature)
	w.String(s.Doc)
	for _, n := range [...]int32{
		s.Parent + 1, s.Start.Line, s.Start.Column, s.End.Line - s.Start.Line, s.End.Column, s.NameLine - s.Start.Line,
		s.Ordinal, int32(s.Value), int32(s.Supers), int32(s.Owner), s.NameColumn,
	} {
		w.Count(int(n))
	}
	if nameSpan {
		w.Count(int(s.NameEnd - s.NameColumn))
	}
	if s.DocStart.Line != 0 {
		start, end := s.DocStart, s.DocEnd
		for _, n := range [...]int32{start.Line, start.Column, end.Line - start.Line, end.Column} {
			w.Count(int(n))
		}
	}
}

// DecodeOutline reverses Outline.Encode.
func DecodeOutline(data []byte) (*Outline, error) {
	r := reader{wire.NewReader(data)}
	o := &Outline{Language: r.String(), Unparsed: r.String(), Package: r.String()}
	o.ErrorLines = sized[int32](r)
	for i := range o.ErrorLines {
		o.ErrorLines[i] = r.number()
	}
	o.gaps = sized[Gap](r)
	for i := range o.gaps {
		first := r.number()
		o.gaps[i] = Gap{First: first, Last: first + r.number(), Cause: Cause(r.below(int(causeCount)))}
	}
	o.Imports = sized[Import](r)
	for i := range o.Imports {
		o.Imports[i] = Import{Module: r.String(), Line: r.number()}
	}
	o.Exprs = r.exprs()
	o.Symbols = sized[Symbol](r)
	for i := range o.Symbols {
		r.symbol(&o.Symbols[i], i, o.Exprs)
	}
	o.Bindings = sized[Binding](r)
	for i := range o.Bindings {
		b := Binding{Name: r.String(), Parent: r.below(len(o.Symbols)+1) - 1, Value: r.exprID(o.Exprs)}
		flags := r.number()
		b.Exported, b.Alias = flags&flagExported != 0, flags&flagAlias != 0
		o.Bindings[i] = b
	}
	for i := range o.Exprs {
		e := &o.Exprs[i]
		if e.Op == OpSymbol && int(e.N) >= len(o.Symbols) || e.Op == OpName && int(e.N) > len(o.Symbols) ||
			e.Op == OpImport && int(e.N) >= len(o.Imports) {
			r.Fail()
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return o, nil
}

func (r reader) symbol(s *Symbol, index int, exprs Exprs) {
	flags := r.number()
	s.Exported, s.Declaration, s.Local = flags&flagExported != 0, flags&flagDeclaration != 0, flags&flagLocal != 0
	s.Qualified = r.String()
	if flags&flagNameApart != 0 {
		s.Name = r.String()
	} else {
		s.Name = s.Qualified[len(s.Qualified)-int(r.below(len(s.Qualified)+1)):]
	}
	s.Kind = Kinds[r.below(len(Kinds))]
	s.Signature, s.Doc = r.String(), r.String()
	s.Parent = r.below(index+1) - 1
	s.Start = Position{r.number(), r.number()}
	s.End = Position{s.Start.Line + r.number(), r.number()}
	s.NameLine = s.Start.Line + r.number()
	s.Ordinal = r.number()
	s.Value, s.Supers, s.Owner = r.exprID(exprs), r.exprID(exprs), r.exprID(exprs)
	s.SpanInDoubt, s.Minor = flags&flagSpanInDoubt != 0, flags&flagMinor != 0
	s.NameColumn = r.number()
	s.NameEnd = s.NameColumn + int32(len(s.Name))
	if flags&flagNameSpan != 0 {
		s.NameEnd = s.NameColumn + r.number()
	}
	if flags&flagDocAbove != 0 {
		s.DocStart = Position{r.number(), r.number()}
		s.DocEnd = Position{s.DocStart.Line + r.number(), r.number()}
	}
}

// A stored reference starts with its distance in lines from the one before, above these bits.
const (
	refRoleMask = 3
	refHasMore  = 4
	refBits     = 3
)

// What few references have follows in one number: Into, above these bits.
const (
	moreFormMask = 3
	moreWrites   = 4
	moreNewFrom  = 8
	moreBits     = 4
)

// Encode gives the stored form of a file's uses.
func (u *Uses) Encode() []byte {
	w := &wire.Writer{Buf: make([]byte, 0, 16+5*len(u.Refs)+10*len(u.Exprs))}
	w.Count(len(u.ModuleKeys))
	for _, key := range u.ModuleKeys {
		w.String(key)
	}
	u.Exprs.encode(w)
	encodeRefs(w, u.Refs)
	encodeRefs(w, u.Indirect)
	return w.Buf
}

func encodeRefs(w *wire.Writer, refs []Ref) {
	w.Count(len(refs))
	last := Ref{From: -1}
	for _, ref := range refs {
		more := int(ref.Into)<<moreBits | flagIf(ref.From != last.From, moreNewFrom) | flagIf(ref.Writes, moreWrites) |
			int(ref.Form)
		w.Count(int(ref.Line-last.Line)<<refBits | flagIf(more != 0, refHasMore) | int(ref.Role))
		w.Count(int(ref.Column))
		w.Count(int(ref.Expr))
		if more != 0 {
			w.Count(more)
		}
		if ref.From != last.From {
			w.Count(int(ref.From + 1))
		}
		if ref.Role == RoleCall {
			w.Count(int(ref.Args+1)<<1 | flagIf(ref.ArgTypes != 0, 1))
			if ref.ArgTypes != 0 {
				w.Count(int(ref.ArgTypes))
			}
		}
		last = ref
	}
}

// DecodeUses reverses Uses.Encode. Indexes of symbols and imports point into the outline, so
// whoever holds both checks those.
func DecodeUses(data []byte) (*Uses, error) {
	r := reader{wire.NewReader(data)}
	u := &Uses{ModuleKeys: sized[string](r)}
	for i := range u.ModuleKeys {
		u.ModuleKeys[i] = r.String()
	}
	u.Exprs = r.exprs()
	u.Refs = r.refs(u.Exprs)
	u.Indirect = r.refs(u.Exprs)
	if err := r.Err(); err != nil {
		return nil, err
	}
	return u, nil
}

func (r reader) refs(exprs Exprs) []Ref {
	refs := sized[Ref](r)
	last := Ref{From: -1}
	for i := range refs {
		head := r.number()
		ref := Ref{Line: last.Line + head>>refBits, Role: Role(head & refRoleMask), From: last.From, Args: -1}
		ref.Column, ref.Expr = r.number(), ExprID(r.below(len(exprs)))
		if head&refHasMore != 0 {
			more := r.below(len(exprs) << moreBits)
			ref.Form, ref.Writes, ref.Into = Form(more&moreFormMask), more&moreWrites != 0, ExprID(more>>moreBits)
			if more&moreNewFrom != 0 {
				ref.From = r.number() - 1
			}
		}
		if ref.Role == RoleCall {
			args := r.number()
			ref.Args = args>>1 - 1
			if args&1 != 0 {
				ref.ArgTypes = r.exprID(exprs)
			}
		}
		refs[i], last = ref, ref
	}
	return refs
}

// A stored expression starts with its Op, above these bits that say which fields follow.
const (
	hasName = 1 << iota
	hasX
	hasN
	hasList
	exprBits = iota
)

// encode writes operands as distances back, and each name once: later uses give its number.
func (t Exprs) encode(w *wire.Writer) {
	w.Count(max(len(t)-1, 0))
	names := make(map[string]int, len(t)/2)
	for id := 1; id < len(t); id++ {
		e := &t[id]
		w.Count(int(e.Op)<<exprBits | flagIf(e.Name != "", hasName) | flagIf(e.X != 0, hasX) |
			flagIf(e.N != 0, hasN) | flagIf(len(e.List) > 0, hasList))
		if e.Name != "" {
			number := names[e.Name]
			w.Count(number)
			if number == 0 {
				names[e.Name] = len(names) + 1
				w.String(e.Name)
			}
		}
		if e.X != 0 {
			w.Count(id - int(e.X) - 1)
		}
		if e.N != 0 {
			w.Count(int(e.N))
		}
		if len(e.List) > 0 {
			w.Count(len(e.List))
			for _, item := range e.List {
				w.Count(int(item))
			}
		}
	}
}

func (r reader) exprs() Exprs {
	count := r.Count()
	if count == 0 {
		return nil
	}
	t := make(Exprs, count+1)
	names := make([]string, 0, count/2)
	for id := 1; id < len(t); id++ {
		e, head := &t[id], r.below(int(opCount)<<exprBits)
		e.Op = Op(head >> exprBits)
		if head&hasName != 0 {
			if number := r.below(len(names) + 1); number > 0 {
				e.Name = names[number-1]
			} else {
				e.Name = r.String()
				names = append(names, e.Name)
			}
		}
		if head&hasX != 0 {
			e.X = ExprID(int32(id) - 1 - r.below(id))
		}
		if head&hasN != 0 {
			e.N = r.number()
		}
		if head&hasList != 0 {
			e.List = sized[ExprID](r)
			for i := range e.List {
				e.List[i] = ExprID(r.below(id))
			}
		}
	}
	return t
}

type reader struct{ *wire.Reader }

// below reads a number that must be less than limit.
func (r reader) below(limit int) int32 {
	n := r.Uint()
	if n >= uint64(limit) {
		r.Fail()
		return 0
	}
	return int32(n)
}

// number is bounded so that the sum of two cannot overflow.
func (r reader) number() int32 { return r.below(math.MaxInt32 / 2) }

func (r reader) exprID(t Exprs) ExprID { return ExprID(r.below(max(len(t), 1))) }

// sized reads a length and makes a list of it, nil if empty.
func sized[T any](r reader) []T {
	if n := r.Count(); n > 0 {
		return make([]T, n)
	}
	return nil
}
