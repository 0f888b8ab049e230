package kit

import (
	"strings"

	"codetree/internal/code/facts"
)

// Expr indexes Extractor.drafts.
type Expr int32

const (
	// Unknown is a value about which nothing is known.
	Unknown Expr = 0
	// Null is a literal such as nil or None, which says nothing about a variable's type.
	Null Expr = -1
)

// draft is a facts.Expr in the making. It holds no pointer, so the garbage collector skips it.
type draft struct {
	op facts.Op
	// keepsNull is set for the arguments of a call, where null chooses among overloads.
	keepsNull bool
	name      nameID
	x         Expr
	n         int32
	// first and count give the operands in Extractor.lists.
	first, count int32
	// ref is one more than the index of the reference that made this draft.
	ref int32
	// variable is what a name turned out to stand for, if it is local.
	variable variableID
}

type draftRef struct {
	expr     Expr
	offset   int32
	from     int32
	args     int32
	argTypes Expr
	into     Expr
	role     facts.Role
	form     facts.Form
	writes   bool
	// argument is one more than the position at which the value is passed to into, or 0 if it is stored there.
	argument uint8
}

func (x *Extractor) add(d draft, operands ...Expr) Expr {
	d.first, d.count = int32(len(x.lists)), int32(len(operands))
	x.lists = append(x.lists, operands...)
	x.drafts = append(x.drafts, d)
	return Expr(len(x.drafts) - 1)
}

func (x *Extractor) draft(e Expr) *draft { return &x.drafts[max(e, 0)] }

func (x *Extractor) operands(d *draft) []Expr { return x.lists[d.first : d.first+d.count] }

// Refer records that the identifier n is a reference to e, which is a name or a member.
func (x *Extractor) Refer(e Expr, n Node) Expr {
	if e > 0 && n.Exists() {
		// The node may be a whole path, or have a sigil.
		x.ReferAt(e, n.Start()+max(0, strings.LastIndex(n.Text(), x.NameOf(x.unversioned(e)))), x.Frame().Innermost)
	}
	return e
}

// ReferAt is Refer for a name that has no node.
func (x *Extractor) ReferAt(e Expr, offset int, from int32) Expr {
	x.refs = append(x.refs, draftRef{expr: x.unversioned(e), offset: int32(offset), from: from, args: -1})
	x.drafts[e].ref = int32(len(x.refs))
	return e
}

// As changes the role of the reference that made e.
func (x *Extractor) As(role facts.Role, e Expr) Expr {
	if ref := x.draft(e).ref; ref > 0 {
		x.refs[ref-1].role = role
	}
	return e
}

// Use records a reference to the identifier n.
func (x *Extractor) Use(n Node) Expr {
	return x.Current(n.Text(), x.Refer(x.variableNamed(n.Text()), n))
}

// UseGlobal is Use for an identifier that cannot be a local variable, such as the name of a called method.
func (x *Extractor) UseGlobal(n Node) Expr { return x.Refer(x.Global(n.Text()), n) }

// Member records a reference to the member n of receiver.
func (x *Extractor) Member(receiver Expr, n Node) Expr { return x.Refer(x.Dot(receiver, n.Text()), n) }

// Named is what a name means here. It records no reference, and neither do the builders below.
func (x *Extractor) Named(name string) Expr { return x.Current(name, x.variableNamed(name)) }

// variableNamed is Named without regard to the order of statements.
func (x *Extractor) variableNamed(name string) Expr {
	e := x.Global(name)
	if e != Unknown {
		x.unbound = append(x.unbound, e)
	}
	return e
}

// Global is what a name means here if local variables are passed over.
func (x *Extractor) Global(name string) Expr {
	if name == "" {
		return Unknown
	}
	return x.add(draft{op: facts.OpName, name: x.intern(name), n: x.Frame().Namespace + 1})
}

// Dot is the member of receiver that has this name.
func (x *Extractor) Dot(receiver Expr, name string) Expr {
	if name == "" {
		return Unknown
	}
	return x.add(draft{op: facts.OpMember, name: x.intern(name), x: receiver})
}

// Root is the outermost namespace, or the top of a project's own modules.
func (x *Extractor) Root() Expr { return x.add(draft{op: facts.OpRoot}) }

// Path is a full name, such as a.b.C, given as its parts.
func (x *Extractor) Path(parts ...string) Expr {
	e := x.Root()
	for _, part := range parts {
		if part != "" {
			e = x.Dot(e, part)
		}
	}
	return e
}

// ReferPath records the last part of a full name, written at n, as a reference.
func (x *Extractor) ReferPath(name, separator string, n Node) Expr {
	return x.Refer(x.Path(strings.Split(name, separator)...), n)
}

// Call visits the children of arguments, marks callee's reference as a call, and gives the result.
func (x *Extractor) Call(callee Expr, arguments Node) Expr {
	var buffer [8]Expr
	values := buffer[:0]
	for argument := range arguments.Children() {
		hint := Unknown
		if argument.First().Exists() {
			hint = x.ParamOf(callee, len(values))
		}
		values = append(values, x.VisitAs(argument, hint))
	}
	return x.CallWith(callee, values...)
}

// CallWith is Call for arguments that have been visited. Field makes one that has a keyword.
func (x *Extractor) CallWith(callee Expr, arguments ...Expr) Expr {
	if ref := x.calleeRef(callee); ref != nil {
		ref.role, ref.args = facts.RoleCall, int32(len(arguments))
		x.markPassed(ref.expr, arguments)
		if x.reader.Overloads {
			ref.argTypes = x.argumentTypes(callee, arguments)
		}
	}
	if callee <= 0 {
		return Unknown
	}
	return x.add(draft{op: facts.OpCall, x: callee, n: int32(len(arguments)) + 1, keepsNull: true}, arguments...)
}

// argumentTypes gives a reference's ArgTypes.
func (x *Extractor) argumentTypes(callee Expr, arguments []Expr) Expr {
	all := draft{op: facts.OpTuple, keepsNull: true}
	if x.Op(callee) == facts.OpApply {
		all.x = x.Tuple(x.List(callee)...)
	} else if len(arguments) == 0 {
		return Unknown
	}
	return x.add(all, arguments...)
}

// CallAny is a call with an unknown number of arguments.
func (x *Extractor) CallAny(callee Expr) Expr {
	if ref := x.calleeRef(callee); ref != nil {
		ref.role = facts.RoleCall
	}
	return x.Wrap(facts.OpCall, callee)
}

func (x *Extractor) calleeRef(callee Expr) *draftRef {
	d := x.draft(callee)
	for d.op == facts.OpApply || d.op == facts.OpInstance || d.op == facts.OpMarked && x.isInstance(d.x) {
		d = x.draft(d.x)
	}
	if d.ref == 0 {
		return nil
	}
	return &x.refs[d.ref-1]
}

// Typed visits the type n and gives a value of that type.
func (x *Extractor) Typed(n Node) Expr {
	before := len(x.refs)
	t := x.Visit(n)
	for i := before; i < len(x.refs); i++ {
		if x.refs[i].role == facts.RoleValue {
			x.refs[i].role = facts.RoleType
		}
	}
	return x.Instance(t)
}

// AllTyped gives a value of each type in a list.
func (x *Extractor) AllTyped(list Node) []Expr {
	var values []Expr
	for t := range list.Children() {
		values = append(values, x.Typed(t))
	}
	return values
}

// Instance is a value of the type t.
func (x *Extractor) Instance(t Expr) Expr {
	if x.isInstance(t) {
		return t
	}
	return x.Wrap(facts.OpInstance, t)
}

func (x *Extractor) isInstance(e Expr) bool {
	op := x.Op(x.Unmarked(e))
	return op == facts.OpInstance || op == facts.OpBuiltin
}

// Marked is a value with some marks added, and some taken away.
func (x *Extractor) Marked(e Expr, added, removed facts.Marks) Expr {
	if e <= 0 || added|removed == 0 {
		return e
	}
	if d := x.draft(e); d.op == facts.OpMarked {
		addedBefore, removedBefore := facts.UnpackMarks(d.n)
		e, added, removed = d.x, addedBefore&^removed|added, removedBefore|removed
	}
	return x.add(draft{op: facts.OpMarked, x: e, n: facts.PackMarks(added, removed)})
}

// Unmarked undoes Marked.
func (x *Extractor) Unmarked(e Expr) Expr {
	if x.Op(e) == facts.OpMarked {
		return x.Operand(e)
	}
	return e
}

// Wrap applies an operation that has one operand.
func (x *Extractor) Wrap(op facts.Op, operand Expr) Expr {
	if operand <= 0 {
		return Unknown
	}
	return x.add(draft{op: op, x: operand})
}

func (x *Extractor) numbered(op facts.Op, operand Expr, n int) Expr {
	if operand <= 0 {
		return Unknown
	}
	return x.add(draft{op: op, x: operand, n: int32(n)})
}

// Builtin is a value of one of the language's own types.
func (x *Extractor) Builtin(name string) Expr {
	return x.add(draft{op: facts.OpBuiltin, name: x.intern(name)})
}

// ListOf is a sequence of element.
func (x *Extractor) ListOf(element Expr) Expr { return x.add(draft{op: facts.OpList, x: element}) }

// MapOf is a map from key to value.
func (x *Extractor) MapOf(key, value Expr) Expr { return x.add(draft{op: facts.OpMap, x: value}, key) }

// Tuple is several values in a row.
func (x *Extractor) Tuple(items ...Expr) Expr { return x.add(draft{op: facts.OpTuple}, items...) }

// Record is an unnamed object, whose members come from Field.
func (x *Extractor) Record(fields ...Expr) Expr { return x.add(draft{op: facts.OpRecord}, fields...) }

// Element is what iterating over a value gives.
func (x *Extractor) Element(of Expr) Expr { return x.Wrap(facts.OpElement, of) }

// Index is what subscripting a value gives.
func (x *Extractor) Index(of Expr) Expr { return x.Wrap(facts.OpIndex, of) }

// Key is a key of a map.
func (x *Extractor) Key(of Expr) Expr { return x.Wrap(facts.OpKey, of) }

// Unwrap is what awaiting or unwrapping a value gives.
func (x *Extractor) Unwrap(of Expr) Expr { return x.Wrap(facts.OpUnwrap, of) }

// Item is value number n of a tuple.
func (x *Extractor) Item(tuple Expr, n int) Expr { return x.numbered(facts.OpItem, tuple, n) }

// ParamOf is parameter number n of a function.
func (x *Extractor) ParamOf(fun Expr, n int) Expr { return x.numbered(facts.OpParam, fun, n) }

// Field is a member of a record, or an argument with a keyword.
func (x *Extractor) Field(name string, value Expr) Expr {
	return x.add(draft{op: facts.OpField, name: x.intern(name), x: value})
}

// Apply is a generic type or function with its type arguments.
func (x *Extractor) Apply(generic Expr, arguments ...Expr) Expr {
	if generic <= 0 || len(arguments) == 0 {
		return generic
	}
	return x.add(draft{op: facts.OpApply, x: generic}, arguments...)
}

// Union is any one of the values.
func (x *Extractor) Union(values ...Expr) Expr {
	if len(values) == 1 {
		return values[0]
	}
	return x.add(draft{op: facts.OpUnion}, values...)
}

// All is a value that has every one of the types.
func (x *Extractor) All(types ...Expr) Expr {
	if len(types) == 1 {
		return types[0]
	}
	return x.add(draft{op: facts.OpAll}, types...)
}

// SymbolExpr stands for a symbol of this file.
func (x *Extractor) SymbolExpr(symbol int32) Expr {
	if symbol < 0 {
		return Unknown
	}
	return x.add(draft{op: facts.OpSymbol, name: x.intern(x.Outline.Symbols[symbol].Name), n: symbol})
}

// Self is an instance of the innermost enclosing type, or of the Owner of an enclosing symbol.
func (x *Extractor) Self() Expr {
	class := x.Frame().Class
	if class >= 0 && x.Outline.Symbols[class].Owner != 0 {
		return Expr(x.Outline.Symbols[class].Owner)
	}
	return x.Instance(x.SymbolExpr(class))
}

// Super is Self as an instance of its supertypes.
func (x *Extractor) Super() Expr { return x.Wrap(facts.OpSuper, x.Self()) }

// Known gives the first value about which anything is known.
func Known(values ...Expr) Expr {
	for _, value := range values {
		if value != Unknown {
			return value
		}
	}
	return Unknown
}

// Detach wraps a value so that a call or a role given to the result leaves the value's own reference alone.
func (x *Extractor) Detach(value Expr) Expr { return x.add(draft{op: facts.OpUnion}, value) }

// Function is the type of a function that has no body to visit. arity comes from facts.PackArity.
func (x *Extractor) Function(result Expr, arity int32, params ...Expr) Expr {
	return x.add(draft{op: facts.OpFunc, x: result, n: arity}, params...)
}

// NarrowImport makes a module that Imports gave stand for its top package, as "import a.b" binds a.
func (x *Extractor) NarrowImport(module Expr, top string) { x.draft(module).name = x.intern(top) }

// Op says what sort of expression e is.
func (x *Extractor) Op(e Expr) facts.Op { return x.draft(e).op }

// Operand is the X of e: the receiver of a member, the result of a function, and so on.
func (x *Extractor) Operand(e Expr) Expr { return x.draft(e).x }

// List is the List of e: the fields of a record, the parameters of a function, and so on.
func (x *Extractor) List(e Expr) []Expr { return x.operands(x.draft(e)) }

// NameOf is the Name of e.
func (x *Extractor) NameOf(e Expr) string { return x.names[x.draft(e).name].text }

// DottedType visits a type whose children are names, each perhaps followed by a node of type arguments.
func (x *Extractor) DottedType(n Node, argumentsKind string) Expr {
	t := Unknown
	for part := range n.Children() {
		switch {
		case part.Kind() == argumentsKind:
			t = x.Apply(t, x.AllTyped(part)...)
		case t == Unknown:
			t = x.As(facts.RoleType, x.Use(part))
		default:
			t = x.As(facts.RoleType, x.Member(t, part))
		}
	}
	return t
}
