package facts

import (
	"math"

	"codetree/internal/base/wire"
)

// The flags of a stored binding.
const (
	flagBindingExported = 1 << iota
	flagAlias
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
	encodeSymbols(w, o.Symbols)
	w.Count(len(o.Bindings))
	for _, b := range o.Bindings {
		w.String(b.Name)
		w.Count(int(b.Parent + 1))
		w.Count(int(b.Value))
		w.Count(flagIf(b.Exported, flagBindingExported) | flagIf(b.Alias, flagAlias))
	}
	return w.Buf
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
	o.Symbols = r.symbols(o.Exprs)
	o.Bindings = sized[Binding](r)
	for i := range o.Bindings {
		b := Binding{Name: r.String(), Parent: r.below(len(o.Symbols)+1) - 1, Value: r.exprID(o.Exprs)}
		flags := r.number()
		b.Exported, b.Alias = flags&flagBindingExported != 0, flags&flagAlias != 0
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

// A stored reference starts with its distance in lines from the one before, above these bits.
const (
	refRoleMask = 3
	refHasMore  = 4
	refBits     = 3
)

// What few references have follows in one number.
const (
	moreFormMask = 3
	moreWrites   = 4
	moreNewFrom  = 8
	moreInto     = 16
)

// Expressions are numbered in order of first use, so a new one is mostly within this distance of the highest so far.
// It is stored as that distance, and any other as its id plus this.
const nearHighest = 16

// Encode gives the stored form of a file's uses.
func (u *Uses) Encode() []byte {
	w := &wire.Writer{Buf: make([]byte, 0, 16+5*len(u.Refs)+10*len(u.Exprs))}
	w.Bool(u.IgnoresCase)
	w.Bool(u.KeysMembers)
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
	last, highest := Ref{From: -1}, ExprID(0)
	for _, ref := range refs {
		more := flagIf(ref.Into != 0, moreInto) | flagIf(ref.From != last.From, moreNewFrom) |
			flagIf(ref.Writes, moreWrites) | int(ref.Form)
		w.Count(int(ref.Line-last.Line)<<refBits | flagIf(more != 0, refHasMore) | int(ref.Role))
		w.Count(int(ref.Column))
		if above := ref.Expr - highest - 1; above >= 0 && above < nearHighest {
			w.Count(int(above))
		} else {
			w.Count(int(ref.Expr) + nearHighest)
		}
		if more != 0 {
			w.Count(more)
		}
		if ref.Into != 0 {
			w.Int(int64(ref.Into - ref.Expr))
		}
		if ref.From != last.From {
			w.Int(int64(ref.From - last.From))
		}
		if ref.Role == RoleCall {
			w.Count(int(ref.Args+1)<<1 | flagIf(ref.ArgTypes != 0, 1))
			if ref.ArgTypes != 0 {
				w.Count(int(ref.ArgTypes))
			}
		}
		last, highest = ref, max(highest, ref.Expr)
	}
}

// DecodeUses reverses Uses.Encode. Indexes of symbols and imports point into the outline, so
// whoever holds both checks those.
func DecodeUses(data []byte) (*Uses, error) {
	r := reader{wire.NewReader(data)}
	u := &Uses{IgnoresCase: r.Bool(), KeysMembers: r.Bool(), ModuleKeys: sized[string](r)}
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
	last, highest := Ref{From: -1}, ExprID(0)
	for i := range refs {
		head := r.number()
		ref := Ref{Line: last.Line + head>>refBits, Role: Role(head & refRoleMask), From: last.From, Args: -1}
		ref.Column, ref.Expr = r.number(), ExprID(r.number()-nearHighest)
		if ref.Expr < 0 {
			ref.Expr += nearHighest + highest + 1
		}
		if int(ref.Expr) >= len(exprs) {
			r.Fail()
			return nil
		}
		if head&refHasMore != 0 {
			more := r.number()
			ref.Form, ref.Writes = Form(more&moreFormMask), more&moreWrites != 0
			if more&moreInto != 0 {
				ref.Into = ExprID(r.near(int32(ref.Expr), len(exprs)))
			}
			if more&moreNewFrom != 0 {
				ref.From = r.near(last.From+1, math.MaxInt32/2) - 1
			}
		}
		if ref.Role == RoleCall {
			args := r.number()
			ref.Args = args>>1 - 1
			if args&1 != 0 {
				ref.ArgTypes = r.exprID(exprs)
			}
		}
		refs[i], last, highest = ref, ref, max(highest, ref.Expr)
	}
	return refs
}

// A stored expression starts with one byte: its Op, above these bits that say which fields follow.
const (
	hasName = 1 << iota
	hasX
	// hasMore stands for N, above a bit that says whether a List follows.
	hasMore
	exprBits = iota
)

// encode writes operands as distances back, and each name once: later uses give its number.
// The lowest bit tells a number from the length of a new name.
func (t Exprs) encode(w *wire.Writer) {
	w.Count(max(len(t)-1, 0))
	names := make(map[string]int, len(t)/2)
	for id := 1; id < len(t); id++ {
		e := &t[id]
		more := int(e.N)<<1 | flagIf(len(e.List) > 0, 1)
		fields := flagIf(e.Name != "", hasName) | flagIf(e.X != 0, hasX) | flagIf(more != 0, hasMore)
		w.Buf = append(w.Buf, byte(e.Op)<<exprBits|byte(fields))
		if number, isRepeated := names[e.Name]; isRepeated {
			w.Count(number << 1)
		} else if e.Name != "" {
			names[e.Name] = len(names)
			w.Count(len(e.Name)<<1 | 1)
			w.Buf = append(w.Buf, e.Name...)
		}
		if e.X != 0 {
			w.Count(distanceBack(id, e.X))
		}
		if more != 0 {
			w.Count(more)
		}
		if len(e.List) > 0 {
			w.Count(len(e.List))
			for _, item := range e.List {
				w.Count(distanceBack(id, item))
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
		e, head := &t[id], r.Raw(1)
		if head == "" || Op(head[0]>>exprBits) >= opCount {
			r.Fail()
			return nil
		}
		e.Op = Op(head[0] >> exprBits)
		if head[0]&hasName != 0 {
			e.Name, names = r.name(names)
		}
		if head[0]&hasX != 0 {
			e.X = r.earlier(id)
		}
		if head[0]&hasMore == 0 {
			continue
		}
		more := r.number()
		e.N = more >> 1
		if more&1 != 0 {
			e.List = sized[ExprID](r)
			for i := range e.List {
				e.List[i] = r.earlier(id)
			}
		}
	}
	return t
}

// name reads one of the names so far, or adds one to them.
func (r reader) name(names []string) (name string, all []string) {
	switch n := int(r.number()); {
	case n&1 != 0:
		name = r.Raw(n >> 1)
		return name, append(names, name)
	case n>>1 < len(names):
		return names[n>>1], names
	}
	r.Fail()
	return "", names
}

// distanceBack is 0 for the unknown expression, as its id is.
func distanceBack(from int, to ExprID) int {
	if to == 0 {
		return 0
	}
	return from - int(to)
}

// earlier reverses distanceBack.
func (r reader) earlier(from int) ExprID {
	if distance := r.below(from); distance > 0 {
		return ExprID(int32(from) - distance)
	}
	return 0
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
