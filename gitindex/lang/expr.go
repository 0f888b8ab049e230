package lang

import (
	"strings"

	"codetree/internal/code/facts"
)

// expr indexes extractor.drafts.
type expr int32

const (
	// unknown is a value about which nothing is known.
	unknown expr = 0
	// null is a literal such as nil or None, which says nothing about a variable's type.
	null expr = -1
)

// draft is a facts.Expr in the making. It holds no pointer, so the garbage collector skips it.
type draft struct {
	op   facts.Op
	name nameID
	x    expr
	n    int32
	// first and count give the operands in extractor.lists.
	first, count int32
	// ref is one more than the index of the reference that made this draft.
	ref int32
	// variable is what a name turned out to stand for, if it is local.
	variable variableID
}

type draftRef struct {
	expr     expr
	offset   int32
	from     int32
	args     int32
	argTypes expr
	role     facts.Role
}

func (x *extractor) add(d draft, operands ...expr) expr {
	d.first, d.count = int32(len(x.lists)), int32(len(operands))
	x.lists = append(x.lists, operands...)
	x.drafts = append(x.drafts, d)
	return expr(len(x.drafts) - 1)
}

func (x *extractor) draft(e expr) *draft { return &x.drafts[max(e, 0)] }

func (x *extractor) operands(d *draft) []expr { return x.lists[d.first : d.first+d.count] }

// refer records that the identifier n is a reference to e, which is a name or a member.
func (x *extractor) refer(e expr, n node) expr {
	if e > 0 && n.Exists() {
		x.referAt(e, n.Start(), x.frame().innermost)
	}
	return e
}

// referAt is refer for a name that has no node.
func (x *extractor) referAt(e expr, offset int, from int32) expr {
	x.refs = append(x.refs, draftRef{expr: e, offset: int32(offset), from: from, args: -1})
	x.drafts[e].ref = int32(len(x.refs))
	return e
}

// as changes the role of the reference that made e.
func (x *extractor) as(role facts.Role, e expr) expr {
	if ref := x.draft(e).ref; ref > 0 {
		x.refs[ref-1].role = role
	}
	return e
}

// use records a reference to the identifier n.
func (x *extractor) use(n node) expr { return x.refer(x.named(n.Text()), n) }

// useGlobal is use for an identifier that cannot be a local variable, such as a Java method's name.
func (x *extractor) useGlobal(n node) expr { return x.refer(x.global(n.Text()), n) }

// member records a reference to the member n of receiver.
func (x *extractor) member(receiver expr, n node) expr { return x.refer(x.dot(receiver, n.Text()), n) }

// named is what a name means here. It records no reference, and neither do the builders below.
func (x *extractor) named(name string) expr {
	e := x.global(name)
	if e != unknown {
		x.unbound = append(x.unbound, e)
	}
	return e
}

// global is what a name means here if local variables are passed over.
func (x *extractor) global(name string) expr {
	if name == "" {
		return unknown
	}
	return x.add(draft{op: facts.OpName, name: x.intern(name), n: x.frame().namespace + 1})
}

func (x *extractor) dot(receiver expr, name string) expr {
	if name == "" {
		return unknown
	}
	return x.add(draft{op: facts.OpMember, name: x.intern(name), x: receiver})
}

// root is the outermost namespace, or Rust's crate.
func (x *extractor) root() expr { return x.add(draft{op: facts.OpRoot}) }

// path is a full name, such as a.b.C, given as its parts.
func (x *extractor) path(parts ...string) expr {
	e := x.root()
	for _, part := range parts {
		if part != "" {
			e = x.dot(e, part)
		}
	}
	return e
}

// referPath records the last part of a full name, written at n, as a reference.
func (x *extractor) referPath(name, separator string, n node) expr {
	return x.refer(x.path(strings.Split(name, separator)...), n)
}

// call visits the children of arguments, marks callee's reference as a call, and gives the result.
func (x *extractor) call(callee expr, arguments node) expr {
	var buffer [8]expr
	values := buffer[:0]
	for argument := range arguments.Children() {
		hint := unknown
		if argument.First().Exists() {
			hint = x.paramOf(callee, len(values))
		}
		values = append(values, x.visitAs(argument, hint))
	}
	return x.callWith(callee, values...)
}

// callWith is call for arguments that have been visited.
func (x *extractor) callWith(callee expr, arguments ...expr) expr {
	if ref := x.calleeRef(callee); ref != nil {
		ref.role, ref.args = facts.RoleCall, int32(len(arguments))
		if x.overloads && len(arguments) > 0 {
			ref.argTypes = x.tuple(arguments...)
		}
	}
	if callee <= 0 {
		return unknown
	}
	return x.add(draft{op: facts.OpCall, x: callee, n: int32(len(arguments)) + 1})
}

// callAny is a call with an unknown number of arguments.
func (x *extractor) callAny(callee expr) expr {
	if ref := x.calleeRef(callee); ref != nil {
		ref.role = facts.RoleCall
	}
	return x.wrap(facts.OpCall, callee)
}

func (x *extractor) calleeRef(callee expr) *draftRef {
	d := x.draft(callee)
	for d.op == facts.OpApply || d.op == facts.OpInstance {
		d = x.draft(d.x)
	}
	if d.ref == 0 {
		return nil
	}
	return &x.refs[d.ref-1]
}

// typed visits the type n and gives a value of that type.
func (x *extractor) typed(n node) expr {
	before := len(x.refs)
	t := x.visit(n)
	for i := before; i < len(x.refs); i++ {
		if x.refs[i].role == facts.RoleValue {
			x.refs[i].role = facts.RoleType
		}
	}
	return x.instance(t)
}

// allTyped gives a value of each type in a list.
func (x *extractor) allTyped(list node) []expr {
	var values []expr
	for t := range list.Children() {
		values = append(values, x.typed(t))
	}
	return values
}

// instance is a value of the type t.
func (x *extractor) instance(t expr) expr {
	if op := x.draft(t).op; op == facts.OpInstance || op == facts.OpBuiltin {
		return t
	}
	return x.wrap(facts.OpInstance, t)
}

func (x *extractor) wrap(op facts.Op, operand expr) expr {
	if operand <= 0 {
		return unknown
	}
	return x.add(draft{op: op, x: operand})
}

func (x *extractor) numbered(op facts.Op, operand expr, n int) expr {
	if operand <= 0 {
		return unknown
	}
	return x.add(draft{op: op, x: operand, n: int32(n)})
}

// builtin is a value of one of the language's own types.
func (x *extractor) builtin(name string) expr {
	return x.add(draft{op: facts.OpBuiltin, name: x.intern(name)})
}

func (x *extractor) listOf(element expr) expr     { return x.add(draft{op: facts.OpList, x: element}) }
func (x *extractor) mapOf(key, value expr) expr   { return x.add(draft{op: facts.OpMap, x: value}, key) }
func (x *extractor) tuple(items ...expr) expr     { return x.add(draft{op: facts.OpTuple}, items...) }
func (x *extractor) record(fields ...expr) expr   { return x.add(draft{op: facts.OpRecord}, fields...) }
func (x *extractor) element(of expr) expr         { return x.wrap(facts.OpElement, of) }
func (x *extractor) index(of expr) expr           { return x.wrap(facts.OpIndex, of) }
func (x *extractor) key(of expr) expr             { return x.wrap(facts.OpKey, of) }
func (x *extractor) unwrap(of expr) expr          { return x.wrap(facts.OpUnwrap, of) }
func (x *extractor) item(tuple expr, n int) expr  { return x.numbered(facts.OpItem, tuple, n) }
func (x *extractor) paramOf(fun expr, n int) expr { return x.numbered(facts.OpParam, fun, n) }

// field is a member of a record.
func (x *extractor) field(name string, value expr) expr {
	return x.add(draft{op: facts.OpField, name: x.intern(name), x: value})
}

// apply is a generic type or function with its type arguments.
func (x *extractor) apply(generic expr, arguments ...expr) expr {
	if generic <= 0 || len(arguments) == 0 {
		return generic
	}
	return x.add(draft{op: facts.OpApply, x: generic}, arguments...)
}

// union is any one of the values.
func (x *extractor) union(values ...expr) expr {
	if len(values) == 1 {
		return values[0]
	}
	return x.add(draft{op: facts.OpUnion}, values...)
}

// all is a value that has every one of the types.
func (x *extractor) all(types ...expr) expr {
	if len(types) == 1 {
		return types[0]
	}
	return x.add(draft{op: facts.OpAll}, types...)
}

// symbolExpr stands for a symbol of this file.
func (x *extractor) symbolExpr(symbol int32) expr {
	if symbol < 0 {
		return unknown
	}
	return x.add(draft{op: facts.OpSymbol, name: x.intern(x.outline.Symbols[symbol].Name), n: symbol})
}

// self is an instance of the innermost enclosing type, or of the Owner of an enclosing symbol.
func (x *extractor) self() expr {
	class := x.frame().class
	if class >= 0 && x.outline.Symbols[class].Owner != 0 {
		return expr(x.outline.Symbols[class].Owner)
	}
	return x.instance(x.symbolExpr(class))
}

// super is self as an instance of its supertypes.
func (x *extractor) super() expr { return x.wrap(facts.OpSuper, x.self()) }

// known gives the first value about which anything is known.
func known(values ...expr) expr {
	for _, value := range values {
		if value != unknown {
			return value
		}
	}
	return unknown
}
