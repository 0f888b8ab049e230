package kit

import (
	"strings"

	"codetree/internal/code/facts"
)

// maxQualifiedBytes keeps deep nesting from making names whose total size is quadratic.
const maxQualifiedBytes = 1024

// Definition describes a symbol. Only Node, Name and Kind are needed.
type Definition struct {
	Node, Name Node
	Kind       facts.Kind
	// Body is where the signature ends. Without one, the signature is the whole node.
	Body Node
	// First is where the span starts if that is before Node: a decorator or an export keyword.
	First Node
	// Header is where the signature starts if that is not where Node does, such as after annotations.
	Header Node
	// Text replaces the text of Name.
	Text string
	// Owner qualifies a symbol that is defined outside its type, and OwnerType is that type.
	Owner     string
	OwnerType Expr
	// Doc replaces the comment above the symbol.
	Doc                   Doc
	Exported, Declaration bool
	// Minor is as in facts.Symbol. Fields, variants and tests always are.
	Minor bool
	// Rebinds is set on a local that takes the name of an earlier one, which the code above it still means.
	Rebinds bool
}

// Frame is a symbol or an unnamed function that the walk is inside.
type Frame struct {
	// Symbol is this frame's own, or -1. The next three are the innermost symbol of any kind, the
	// innermost whose members are in scope, and the innermost that gives self a meaning.
	Symbol, Innermost, Namespace, Class int32
	// scopes is how many were open outside the frame.
	scopes   int
	function bool
	// outside is the state of the flow around a function.
	outside flowMark

	Params   []Expr
	names    []string
	Required int
	variadic bool
	// Result is the declared type; without one, returned gives the function's value.
	Result   Expr
	Returned []Expr
	// Expected is the type that a returned value should have, for a language that notes it.
	Expected Expr
	supers   []Expr
}

// Frame is the innermost symbol or function that the walk is inside. It is valid until the walk enters another.
func (x *Extractor) Frame() *Frame { return &x.frames[len(x.frames)-1] }

// Define adds a symbol and gives its index, or -1 if it has no name. Call it in source order.
func (x *Extractor) Define(d Definition) int32 {
	name := d.Text
	if name == "" {
		name = d.Name.Text()
	}
	if name == "" {
		return -1
	}
	start := d.First.Or(d.Node).Start()
	x.defineSections(start)
	if d.Doc.Text == "" {
		d.Doc = x.CommentAbove(start)
	}
	headerEnd := d.Node.End()
	if d.Body.Exists() {
		headerEnd = d.Body.Start()
	}
	headerStart := min(d.Header.Or(d.Node).Start(), headerEnd)
	end := start + len(strings.TrimRight(x.Source[start:max(start, d.Node.End())], " \t\n"))
	s := facts.Symbol{
		Kind:        d.Kind,
		Parent:      x.Frame().Innermost,
		Start:       x.Position(start),
		End:         x.Position(end),
		Minor:       d.Minor || d.Kind == facts.Field || d.Kind == facts.Variant || d.Kind == facts.Test,
		Signature:   x.Signature(headerStart, headerEnd),
		Doc:         d.Doc.Text,
		Exported:    d.Exported,
		Declaration: d.Declaration || x.reader.Declarations,
		Local:       x.IsLocal(),
		Owner:       facts.ExprID(max(d.OwnerType, 0)),
	}
	if d.Doc.Text != "" && d.Doc.end > 0 {
		s.DocStart, s.DocEnd = x.Position(d.Doc.start), x.Position(d.Doc.end)
	}
	x.placeName(&s, d, name, start)
	short := boundName(name)
	s.Qualified = x.Qualify(s.Parent, boundName(d.Owner), short)
	if d.Kind == facts.Test {
		// No code can name a test.
		s.Qualified, s.Local = x.qualifyIn(s.Parent, short), true
	}
	s.Name = s.Qualified[len(s.Qualified)-len(short):]
	x.Outline.Symbols = append(x.Outline.Symbols, s)
	symbol := int32(len(x.Outline.Symbols) - 1)
	if d.Kind == facts.Object {
		x.objects[s.Qualified] = symbol
	}
	if d.Kind == facts.Field && s.Parent >= 0 {
		x.attributes[attribute{s.Parent, name}] = symbol
	}
	isMember := d.Owner != "" || d.Kind == facts.Method || d.Kind == facts.Field
	if x.IsLocal() && !isMember && d.Kind != facts.Impl && d.Kind != facts.Test {
		local := Variable{Value: x.SymbolExpr(symbol), Alias: true}
		if d.Rebinds {
			local.since = Expr(len(x.drafts))
		}
		x.Declare(name, local)
	}
	return symbol
}

// placeName finds where a symbol's name is written. start is where the symbol starts.
func (x *Extractor) placeName(s *facts.Symbol, d Definition, name string, start int) {
	offset, length := max(start, d.Name.Or(d.Node).Start()), 0
	if i := strings.LastIndex(d.Name.Text(), name); i >= 0 && d.Name.Start() >= start && !strings.Contains(name, "\n") {
		offset, length = offset+i, len(name)
	}
	at := x.Position(offset)
	s.NameLine, s.NameColumn, s.NameEnd = at.Line, at.Column, at.Column+int32(length)
}

// Qualify gives the qualified name of a symbol inside parent, which may be -1. owner may be empty.
func (x *Extractor) Qualify(parent int32, owner, name string) string {
	if owner != "" {
		name = owner + facts.Separator + name
	}
	for parent >= 0 && x.Outline.Symbols[parent].Minor {
		parent = x.Outline.Symbols[parent].Parent
	}
	return x.qualifyIn(parent, name)
}

func (x *Extractor) qualifyIn(parent int32, name string) string {
	if parent < 0 || len(x.Outline.Symbols[parent].Qualified) > maxQualifiedBytes {
		return strings.Clone(name)
	}
	return x.Outline.Symbols[parent].Qualified + facts.Separator + name
}

// JoinOwner adds a part to a qualified name, which may be empty.
func JoinOwner(owner, part string) string {
	if owner == "" || part == "" {
		return owner + part
	}
	return owner + facts.Separator + part
}

// Unexport marks the symbols from index first on that are directly inside parent as private.
func (x *Extractor) Unexport(first int, parent int32) {
	for i := first; i < len(x.Outline.Symbols); i++ {
		if s := &x.Outline.Symbols[i]; s.Parent == parent {
			s.Exported = false
		}
	}
}

// SetValue gives a constant or a variable its value, or a type the type that it is defined as.
func (x *Extractor) SetValue(symbol int32, value Expr) {
	if symbol >= 0 {
		x.Outline.Symbols[symbol].Value = facts.ExprID(max(value, 0))
	}
}

// Enter defines a symbol and goes inside it, until Leave.
func (x *Extractor) Enter(d Definition) int32 {
	symbol := x.Define(d)
	x.GoInside(symbol)
	return symbol
}

// GoInside is Enter for a symbol that has been defined already.
func (x *Extractor) GoInside(symbol int32) {
	if symbol < 0 {
		x.EnterFunc()
		return
	}
	s := &x.Outline.Symbols[symbol]
	x.Push(symbol, s.Kind.IsCallable())
	f := x.Frame()
	f.Innermost = symbol
	addsToType := s.Kind == facts.Impl || s.Kind == facts.Extension || s.Owner > 0
	isClass := s.Kind.IsType() || s.Kind == facts.Module || addsToType
	if isClass {
		f.Class = symbol
	}
	if isClass && x.reader.ImplicitSelf || s.Kind == facts.Mod || s.Kind == facts.Module || s.Kind == facts.Namespace {
		f.Namespace = symbol
	}
}

// Attribute credits symbol with what visit finds, although names there mean what they mean outside it.
func (x *Extractor) Attribute(symbol int32, visit func()) {
	outer := x.Frame().Innermost
	if symbol >= 0 {
		x.Frame().Innermost = symbol
	}
	visit()
	x.Frame().Innermost = outer
}

// Initializer visits n as part of a constant, variable or property, which need not be a symbol.
func (x *Extractor) Initializer(symbol int32, n Node, hint Expr) Expr {
	if symbol < 0 && x.IsLocal() {
		return x.VisitAs(n, hint)
	}
	x.EnterValue(symbol)
	x.OpenScope()
	value := x.VisitAs(n, hint)
	x.CloseScope()
	x.Leave()
	return value
}

// Multiline is a value if it spans lines, and then best left out of a signature.
func Multiline(value Node) Node {
	if strings.Contains(value.Text(), "\n") {
		return value
	}
	return Node{}
}

// EnterFunc goes inside a lambda or a function type, until Leave.
func (x *Extractor) EnterFunc() { x.Push(-1, true) }

// EnterValue goes inside a constant or a variable that has been defined, until Leave.
func (x *Extractor) EnterValue(symbol int32) {
	x.Push(symbol, false)
	if symbol >= 0 {
		x.Frame().Innermost = symbol
	}
}

// Push starts a frame for a symbol, or for none if that is -1, until Leave.
func (x *Extractor) Push(symbol int32, function bool) {
	outer := x.Frame()
	x.frames = append(x.frames, Frame{
		Symbol: symbol, Innermost: outer.Innermost, Namespace: outer.Namespace, Class: outer.Class,
		scopes: len(x.scopes), function: function,
	})
	x.OpenScope()
	if function {
		x.Frame().outside = x.enterFlow()
	}
}

// Leave ends what Enter or EnterFunc began. It gives a function's type, or else the symbol.
func (x *Extractor) Leave() Expr {
	f := *x.Frame()
	x.CloseScope()
	x.frames = x.frames[:len(x.frames)-1]
	if len(f.supers) > 0 && f.Symbol >= 0 {
		x.Outline.Symbols[f.Symbol].Supers = facts.ExprID(x.Tuple(f.supers...))
	}
	if !f.function {
		return x.SymbolExpr(f.Symbol)
	}
	x.leaveFlow(f.outside)
	if f.Result == Unknown && len(f.Returned) > 0 {
		f.Result = x.Union(f.Returned...)
	}
	value := x.Function(f.Result, facts.PackArity(f.Required, f.variadic), f.Params...)
	if len(f.names) > 0 {
		x.draft(value).name = x.intern(strings.Join(f.names, ","))
	}
	x.SetValue(f.Symbol, value)
	return value
}

// Need says whether a call must pass an argument for a parameter.
type Need int

// The needs.
const (
	Required Need = iota
	Optional
	// Variadic parameters give the type of one argument, and are bound to a list of those.
	Variadic
)

// Param adds a parameter to the enclosing function, and declares it if n exists.
func (x *Extractor) Param(n Node, value Expr, how Need) {
	f := x.Frame()
	f.Params = append(f.Params, value)
	switch how {
	case Required:
		f.Required = len(f.Params)
	case Variadic:
		f.variadic = true
		value = x.ListOf(value)
	}
	v := Variable{Value: value, since: Expr(len(x.drafts))}
	if f.Symbol >= 0 && len(f.Params) <= maxPassed {
		v.function, v.parameter = f.Symbol, uint8(len(f.Params))
	}
	x.Declare(n.Text(), v)
}

// Result gives the enclosing function its declared type.
func (x *Extractor) Result(value Expr) { x.Frame().Result = value }

// Returns records a value that the enclosing function returns. It counts if there is no declared result.
func (x *Extractor) Returns(value Expr) {
	f := x.Frame()
	f.Returned = append(f.Returned, value)
}

// Extends adds a supertype, given as an instance, to the type that was just entered.
func (x *Extractor) Extends(super Expr) {
	if super > 0 {
		f := x.Frame()
		f.supers = append(f.supers, super)
	}
}

// EnclosingKind is the kind of the symbol that the walk is directly inside, if any.
func (x *Extractor) EnclosingKind() facts.Kind {
	if symbol := x.Frame().Symbol; symbol >= 0 {
		return x.Outline.Symbols[symbol].Kind
	}
	return ""
}

// FunctionOrMethod is the kind of a function that is defined here.
func (x *Extractor) FunctionOrMethod() facts.Kind {
	if f := x.Frame(); f.Symbol >= 0 && f.Symbol == f.Class && !f.function {
		return facts.Method
	}
	return facts.Function
}

// Object gives the latest symbol of the kind Object that has this qualified name.
func (x *Extractor) Object(qualified string) (symbol int32, ok bool) {
	symbol, ok = x.objects[qualified]
	return symbol, ok
}

// Symbol is a symbol that has been defined, to look at or to change. It is valid until the next is defined.
func (x *Extractor) Symbol(index int32) *facts.Symbol { return &x.Outline.Symbols[index] }
