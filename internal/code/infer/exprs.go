package infer

import "codetree/internal/code/facts"

// Mode says what a name is wanted for, since a type, a function and a field may share one.
type Mode uint8

// The modes.
const (
	WantValue Mode = iota
	WantCallee
	WantType
	WantReceiver
	WantMacro
	// AsInstance reads an expression as a type, and gives a value of that type.
	AsInstance
)

// MayBeQualifier reports whether the name may stand before a dot, and so be a module's.
func (m Mode) MayBeQualifier() bool { return m == WantType || m == WantReceiver }

// Exprs evaluates the expressions in stored facts.
type Exprs struct{ *World }

// Eval gives the value of an expression.
func (x *Exprs) Eval(t *Table, id facts.ExprID, m Mode) *Value {
	if id == 0 {
		return Unknown
	}
	key := Key{table: t, index: int32(id), lookup: lookupExpr, mode: m}
	return x.Work.Remember(key, Unknown, func() *Value { return x.compute(t, id, m) })
}

// EvalList evaluates each expression.
func (x *Exprs) EvalList(t *Table, ids []facts.ExprID, m Mode) []*Value {
	values := make([]*Value, len(ids))
	for i, id := range ids {
		values[i] = x.Eval(t, id, m)
	}
	return values
}

// Inner evaluates a part of a function, a record or a variable.
func (x *Exprs) Inner(v *Value, id facts.ExprID) *Value {
	m := WantValue
	if v.Declared {
		m = AsInstance
	}
	return Substitute(x.Eval(v.Table, id, m), v.Env)
}

func (x *Exprs) compute(t *Table, id facts.ExprID, m Mode) *Value {
	e, f := t.At(id), t.File
	switch e.Op {
	case facts.OpName, facts.OpMember, facts.OpSymbol:
		if m == AsInstance {
			return x.Values.Instantiate(f, x.Eval(t, id, WantType))
		}
		return x.denote(t, e, m)
	case facts.OpApply:
		return x.Values.applyTypes(x.Eval(t, e.X, m), x.EvalList(t, e.List, AsInstance))
	case facts.OpInstance:
		return x.Eval(t, e.X, AsInstance)
	case facts.OpMarked:
		return x.marked(t, e, m)
	case facts.OpValueOf:
		return x.Eval(t, e.X, WantValue)
	case facts.OpBuiltin:
		if e.Name == facts.Null {
			return None
		}
		return &Value{Kind: KindBuiltin, Name: e.Name}
	case facts.OpImport:
		return x.Modules.Imported(f, e)
	case facts.OpRoot:
		return f.Rules.Root(f)
	case facts.OpSuper:
		return &Value{Kind: KindSuper, Via: x.Eval(t, e.X, AsInstance)}
	case facts.OpTypeVar:
		owner := f.Top()
		if len(e.List) > 0 && e.List[0] != 0 {
			owner = f.Symbol(t.At(e.List[0]).N)
		}
		return TypeParameter(owner, int(e.N), x.Eval(t, e.X, AsInstance))
	case facts.OpFunc:
		return &Value{Kind: KindFunc, Table: t, Expr: id, Declared: m == AsInstance}
	case facts.OpRecord:
		return &Value{Kind: KindRecord, Table: t, Expr: id, Declared: m == AsInstance}
	}
	return x.computeCompound(t, e, m)
}

// computeCompound evaluates the operations whose operands are values, or else all types.
func (x *Exprs) computeCompound(t *Table, e *facts.Expr, m Mode) *Value {
	if m != AsInstance {
		m = WantValue
	}
	switch e.Op {
	case facts.OpList:
		return ListOf(x.Eval(t, e.X, m))
	case facts.OpMap:
		return &Value{Kind: KindMap, Parts: append(x.EvalList(t, e.List, m), x.Eval(t, e.X, m))}
	case facts.OpTuple:
		return TupleOf(x.EvalList(t, e.List, m)...)
	case facts.OpUnion:
		union := Union(x.EvalList(t, e.List, m)...)
		if m == AsInstance && t.File.Traits.CallsWholeUnions {
			return asDeclared(union)
		}
		return union
	case facts.OpAll:
		return &Value{Kind: KindAll, Parts: x.EvalList(t, e.List, m)}
	case facts.OpCall:
		if m != AsInstance {
			m = WantCallee
		}
		return x.Calls.Result(x.Calls.callOf(t, e), x.Eval(t, e.X, m))
	case facts.OpParam:
		return x.Calls.Parameter(t.File, x.Eval(t, e.X, WantCallee), int(e.N))
	case facts.OpUnwrap:
		return x.Values.Unwrap(t.File, x.Eval(t, e.X, m))
	case facts.OpElement, facts.OpIndex, facts.OpKey, facts.OpItem:
		return x.Values.Contents(t.File, x.Eval(t, e.X, m), e.Op, int(e.N))
	}
	return Unknown
}

// denote gives what a name, a member or a symbol stands for.
func (x *Exprs) denote(t *Table, e *facts.Expr, m Mode) *Value {
	switch e.Op {
	case facts.OpName:
		return x.Names.LookUp(t.File.Symbol(e.N-1), e.Name, m)
	case facts.OpMember:
		receiverMode := WantReceiver
		if m == WantType {
			receiverMode = WantType
		}
		receiver := x.Eval(t, e.X, receiverMode)
		if receiver.Kind == KindExternal && t.File.Traits.Namespaces {
			if found := x.Namespaces.relative(t, e, m); found != nil {
				return found
			}
		}
		return t.File.Rules.Reached(receiver, x.Members.Of(t.File, receiver, e.Name, m))
	}
	if s := t.File.Symbol(e.N); s.Exists() {
		return Named(s)
	}
	return Unknown
}
