package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Calls gives what a call returns, and what it expects of its arguments.
type Calls struct{ *World }

// Call is what is known of a call apart from its callee.
type Call struct {
	From *File
	// Count is the number of arguments, or -1 if that is not known.
	Count int
	// Arguments is set where functions are overloaded. Elsewhere they are seldom needed: use Calls.Argument.
	Arguments []*Value
	// table and exprs hold the arguments unevaluated.
	table *Table
	exprs []facts.ExprID
}

func (call Call) hasArguments() bool {
	return call.Count > 0 && len(call.exprs)+len(call.Arguments) > 0
}

// callOf reads an OpCall.
func (x *Calls) callOf(t *Table, e *facts.Expr) Call {
	call := Call{From: t.File, Count: int(e.N) - 1, table: t, exprs: e.List}
	if t.File.Traits.Overloaded {
		call.Arguments = x.Exprs.EvalList(t, e.List, WantValue)
	}
	return call
}

// Argument gives a call's argument at a position, or Unknown.
func (x *Calls) Argument(call Call, position int) *Value {
	switch {
	case position < len(call.Arguments):
		return call.Arguments[position]
	case position < len(call.exprs):
		return x.Exprs.Eval(call.table, call.exprs[position], WantValue)
	}
	return Unknown
}

// Keyword gives the name and the value of a call's argument at a position, or no name if it has no keyword.
func (x *Calls) Keyword(call Call, position int) (name string, value *Value) {
	if position >= len(call.exprs) || call.table.At(call.exprs[position]).Op != facts.OpField {
		return "", x.Argument(call, position)
	}
	e := call.table.At(call.exprs[position])
	return e.Name, x.Exprs.Eval(call.table, e.X, WantValue)
}

// ImpliedCall is a call that a file makes without writing it, as a loop calls an iterator's method.
func ImpliedCall(from *File) Call { return Call{From: from, Count: -1} }

// CallRules are asked of the calling file, about a callee that is no union, alias or variable.
type CallRules interface {
	// ResultOf gives what a call returns.
	ResultOf(call Call, callee *Value) *Value
	// ParameterOf gives the type that callee expects of an argument, or None if it takes no such argument.
	ParameterOf(from *File, callee *Value, position int) *Value
	// CallMethod gives the method that calling an instance runs, or nil. It is asked of the type's file.
	CallMethod(instance *Value) *Value
}

// Result gives what calling callee returns.
func (x *Calls) Result(call Call, callee *Value) *Value {
	return x.Values.Through(callee, func(v *Value) *Value { return call.From.Rules.ResultOf(call, v) })
}

// Parameter gives the type that callee expects of an argument. Alternatives that take no such
// argument drop out: the code would not have compiled had they been meant.
func (x *Calls) Parameter(from *File, callee *Value, position int) *Value {
	return x.Values.Through(callee, func(v *Value) *Value { return from.Rules.ParameterOf(from, v, position) })
}

// signaturesOf drops the body that serves a list of overload signatures: callers do not see its type.
func signaturesOf(group []*Value) []*Value {
	declarations := Keep(group, isPrototype)
	if len(declarations) == 0 || group[0].Kind != KindNamed || !group[0].Symbol.File.Traits.Dynamic {
		return group
	}
	return declarations
}

// functionsOf gives the functions that calling an object or a module runs, or nil.
func (x *Calls) functionsOf(v *Value) *Value {
	switch v.Kind {
	case KindModule:
		return x.Modules.DefaultExport(v.Symbol.File, WantCallee)
	case KindAll:
		return GroupOf(Keep(v.Parts, func(part *Value) bool { return part.Kind != KindRecord }))
	}
	t := v.Symbol
	var signatures []*Value
	for b := range t.Bindings(facts.CallSignature) {
		signature := &Value{Kind: KindFunc, Table: &t.File.Declared, Expr: b.Value, Env: Bind(t, v.Parts)}
		signatures = append(signatures, signature)
	}
	if len(signatures) > 0 {
		return GroupOf(signatures)
	}
	return t.File.Rules.CallMethod(v)
}

// anyParameter gathers a parameter from overloads, of which there may be more than a union holds.
func (x *Calls) anyParameter(from *File, overloads []*Value, position int) *Value {
	var found []*Value
	for _, overload := range overloads {
		for _, v := range x.Parameter(from, overload, position).Alternatives() {
			if v.Kind == KindTypeVar {
				v = v.Part(0)
			}
			isAlike := func(other *Value) bool {
				return other.equals(v) || v.Kind == KindInstance && other.Kind == v.Kind && other.Symbol == v.Symbol
			}
			if !slices.ContainsFunc(found, isAlike) {
				found = append(found, v)
			}
		}
	}
	return Union(found...)
}

type baseCalls struct{ *World }

func (b baseCalls) ResultOf(call Call, callee *Value) *Value {
	switch callee.Kind {
	case KindFunc:
		return b.Calls.genericResult(call, callee)
	case KindNamed:
		return b.Calls.constructed(call, callee)
	case KindGroup:
		overloads := b.Overloads.Narrow(call, signaturesOf(callee.Parts))
		return Union(Transform(overloads, func(v *Value) *Value { return b.Calls.Result(call, v) })...)
	case KindExternal:
		return externalResult(call, callee)
	case KindNamespace:
		if !b.Modules.IsUnfollowed(callee) {
			return externalResult(call, External(LastName(callee.Name)))
		}
	case KindInstance, KindAll, KindModule:
		if functions := b.Calls.functionsOf(callee); functions != nil {
			return b.Calls.Result(call, functions)
		}
	case KindList, KindMap:
		return callee // A conversion to such a type.
	}
	return Unknown
}

func (b baseCalls) ParameterOf(from *File, callee *Value, position int) *Value {
	switch callee.Kind {
	case KindFunc:
		e := callee.Table.At(callee.Expr)
		if _, variadic := e.Arity(); variadic {
			position = min(position, len(e.List)-1)
		}
		if position < 0 || position >= len(e.List) {
			return None
		}
		return b.Exprs.Inner(callee, e.List[position])
	case KindCallback:
		return callee.Part(position)
	case KindGroup:
		return b.Calls.anyParameter(from, signaturesOf(callee.Parts), position)
	case KindNamed:
		constructors := b.Members.OfType(callee.Symbol, facts.ConstructorName, WantCallee)
		return b.Calls.Parameter(from, constructors.Or(Unknown), position)
	case KindExternal:
		return from.Rules.LibraryParameter(from, callee)
	case KindForeign:
		if from.Library.Callbacks.Has(callee.Name) {
			return callee.Part(position)
		}
	case KindInstance, KindAll, KindModule:
		if functions := b.Calls.functionsOf(callee); functions != nil {
			return b.Calls.Parameter(from, functions, position)
		}
		return None
	case KindBuiltin, KindList, KindRecord, KindTuple, KindMap:
		return None
	}
	return Unknown
}

func (b baseCalls) CallMethod(instance *Value) *Value {
	return b.Members.Find(instance, facts.CallSignature, WantCallee)
}
