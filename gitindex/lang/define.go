package lang

import (
	"strings"

	"codetree/internal/code/facts"
)

// maxQualifiedBytes keeps deep nesting from making names whose total size is quadratic.
const maxQualifiedBytes = 1024

// definition describes a symbol. Only node, name and kind are needed.
type definition struct {
	node, name node
	kind       facts.Kind
	// body is where the signature ends. Without one, the signature is the whole node.
	body node
	// first is where the span starts if that is before node: a decorator or an export keyword.
	first node
	// header is where the signature starts if that is not where node does, such as after annotations.
	header node
	// text replaces the text of name.
	text string
	// owner qualifies a symbol that is defined outside its type, and ownerType is that type.
	owner     string
	ownerType expr
	// doc replaces the comment above the symbol.
	doc                   doc
	exported, declaration bool
}

// frame is a symbol or an unnamed function that the walk is inside.
type frame struct {
	// symbol is this frame's own, or -1. The next three are the innermost symbol of any kind, the
	// innermost whose members are in scope, and the innermost that gives self a meaning.
	symbol, innermost, namespace, class int32
	// scopes is how many were open outside the frame.
	scopes   int
	function bool

	params   []expr
	required int
	variadic bool
	// result is the declared type; without one, returned gives the function's value.
	result   expr
	returned []expr
	supers   []expr
}

func (x *extractor) frame() *frame { return &x.frames[len(x.frames)-1] }

// define adds a symbol and gives its index, or -1 if it has no name. Call it in source order.
func (x *extractor) define(d definition) int32 {
	name := d.text
	if name == "" {
		name = d.name.Text()
	}
	if name == "" {
		return -1
	}
	start := d.first.Or(d.node).Start()
	if d.doc.text == "" {
		d.doc = x.commentAbove(start)
	}
	headerEnd := d.node.End()
	if d.body.Exists() {
		headerEnd = d.body.Start()
	}
	headerStart := min(d.header.Or(d.node).Start(), headerEnd)
	end := start + len(strings.TrimRight(x.source[start:max(start, d.node.End())], " \t\n"))
	s := facts.Symbol{
		Kind:        d.kind,
		Parent:      x.frame().innermost,
		Start:       x.position(start),
		End:         x.position(end),
		NameLine:    x.line(max(start, d.name.Or(d.node).Start())),
		Signature:   x.signature(headerStart, headerEnd),
		Doc:         d.doc.text,
		Exported:    d.exported,
		Declaration: d.declaration || x.declarations,
		Local:       x.local(),
		Owner:       facts.ExprID(max(d.ownerType, 0)),
	}
	if d.doc.text != "" && d.doc.end > 0 {
		s.DocStart, s.DocEnd = x.position(d.doc.start), x.position(d.doc.end)
	}
	short := boundName(name)
	s.Qualified = x.qualify(s.Parent, boundName(d.owner), short)
	s.Name = s.Qualified[len(s.Qualified)-len(short):]
	x.outline.Symbols = append(x.outline.Symbols, s)
	symbol := int32(len(x.outline.Symbols) - 1)
	if d.kind == facts.Object {
		x.objects[s.Qualified] = symbol
	}
	if x.local() && d.owner == "" && d.kind != facts.Method && d.kind != facts.Impl {
		x.declare(name, variable{value: x.symbolExpr(symbol), alias: true})
	}
	return symbol
}

func (x *extractor) qualify(parent int32, owner, name string) string {
	if owner != "" {
		name = owner + facts.Separator + name
	}
	if parent < 0 || len(x.outline.Symbols[parent].Qualified) > maxQualifiedBytes {
		return strings.Clone(name)
	}
	return x.outline.Symbols[parent].Qualified + facts.Separator + name
}

// joinOwner adds a part to a qualified name, which may be empty.
func joinOwner(owner, part string) string {
	if owner == "" || part == "" {
		return owner + part
	}
	return owner + facts.Separator + part
}

// unexport marks the symbols from index first on that are directly inside parent as private.
func (x *extractor) unexport(first int, parent int32) {
	for i := first; i < len(x.outline.Symbols); i++ {
		if s := &x.outline.Symbols[i]; s.Parent == parent {
			s.Exported = false
		}
	}
}

// setValue gives a constant or a variable its value, or a type the type that it is defined as.
func (x *extractor) setValue(symbol int32, value expr) {
	if symbol >= 0 {
		x.outline.Symbols[symbol].Value = facts.ExprID(max(value, 0))
	}
}

// enter defines a symbol and goes inside it, until leave.
func (x *extractor) enter(d definition) int32 {
	symbol := x.define(d)
	x.goInside(symbol)
	return symbol
}

func (x *extractor) goInside(symbol int32) {
	if symbol < 0 {
		x.enterFunc()
		return
	}
	s := &x.outline.Symbols[symbol]
	x.push(symbol, s.Kind.IsCallable())
	f := x.frame()
	f.innermost = symbol
	isClass := s.Kind.IsType() || s.Kind == facts.Impl || s.Kind == facts.Extension || s.Kind == facts.Module || s.Owner > 0
	if isClass {
		f.class = symbol
	}
	if isClass && x.implicitSelf || s.Kind == facts.Mod || s.Kind == facts.Module || s.Kind == facts.Namespace {
		f.namespace = symbol
	}
}

// attribute credits symbol with what visit finds, although names there mean what they mean outside it.
func (x *extractor) attribute(symbol int32, visit func()) {
	outer := x.frame().innermost
	if symbol >= 0 {
		x.frame().innermost = symbol
	}
	visit()
	x.frame().innermost = outer
}

// initializer visits n as part of a constant, variable or property, which need not be a symbol.
func (x *extractor) initializer(symbol int32, n node, hint expr) expr {
	if symbol < 0 && x.local() {
		return x.visitAs(n, hint)
	}
	x.enterValue(symbol)
	x.open()
	value := x.visitAs(n, hint)
	x.close()
	x.leave()
	return value
}

// multiline is a value if it spans lines, and then best left out of a signature.
func multiline(value node) node {
	if strings.Contains(value.Text(), "\n") {
		return value
	}
	return node{}
}

// enterFunc goes inside a lambda or a function type, until leave.
func (x *extractor) enterFunc() { x.push(-1, true) }

// enterValue goes inside a constant or a variable that has been defined, until leave.
func (x *extractor) enterValue(symbol int32) {
	x.push(symbol, false)
	if symbol >= 0 {
		x.frame().innermost = symbol
	}
}

func (x *extractor) push(symbol int32, function bool) {
	outer := x.frame()
	x.frames = append(x.frames, frame{
		symbol: symbol, innermost: outer.innermost, namespace: outer.namespace, class: outer.class,
		scopes: len(x.scopes), function: function,
	})
	x.open()
}

// leave ends what enter or enterFunc began. It gives a function's type, or else the symbol.
func (x *extractor) leave() expr {
	f := *x.frame()
	x.close()
	x.frames = x.frames[:len(x.frames)-1]
	if len(f.supers) > 0 && f.symbol >= 0 {
		x.outline.Symbols[f.symbol].Supers = facts.ExprID(x.tuple(f.supers...))
	}
	if !f.function {
		return x.symbolExpr(f.symbol)
	}
	if f.result == unknown && len(f.returned) > 0 {
		f.result = x.union(f.returned...)
	}
	value := x.add(draft{op: facts.OpFunc, x: f.result, n: facts.PackArity(f.required, f.variadic)}, f.params...)
	x.setValue(f.symbol, value)
	return value
}

// need says whether a call must pass an argument for a parameter.
type need int

const (
	required need = iota
	optional
	// variadic parameters give the type of one argument, and are bound to a list of those.
	variadic
)

// param adds a parameter to the enclosing function, and declares it if n exists.
func (x *extractor) param(n node, value expr, how need) {
	f := x.frame()
	f.params = append(f.params, value)
	switch how {
	case required:
		f.required = len(f.params)
	case variadic:
		f.variadic = true
		value = x.listOf(value)
	}
	x.bind(n, value)
}

// result gives the enclosing function its declared type.
func (x *extractor) result(value expr) { x.frame().result = value }

// returns records a value that the enclosing function returns. It counts if there is no declared result.
func (x *extractor) returns(value expr) {
	f := x.frame()
	f.returned = append(f.returned, value)
}

// extends adds a supertype, given as an instance, to the type that was just entered.
func (x *extractor) extends(super expr) {
	if super > 0 {
		f := x.frame()
		f.supers = append(f.supers, super)
	}
}

// enclosingKind is the kind of the symbol that the walk is directly inside, if any.
func (x *extractor) enclosingKind() facts.Kind {
	if symbol := x.frame().symbol; symbol >= 0 {
		return x.outline.Symbols[symbol].Kind
	}
	return ""
}

// functionOrMethod is the kind of a function that is defined here.
func (x *extractor) functionOrMethod() facts.Kind {
	if f := x.frame(); f.symbol >= 0 && f.symbol == f.class && !f.function {
		return facts.Method
	}
	return facts.Function
}
