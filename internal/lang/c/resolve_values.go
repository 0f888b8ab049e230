package c

import (
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file follows values through pointers, which the facts hold as lists.

// AbsentMember looks through a pointer. A type that a macro names may be any of the project's.
func (r *Rules) AbsentMember(from *infer.File, receiver *infer.Value, name string, m infer.Mode) *infer.Value {
	switch {
	case name == anyPosition && receiver.Kind == infer.KindInstance:
		return r.functionFields(receiver)
	case strings.HasPrefix(name, byPosition) && receiver.Kind != infer.KindForeign:
		return r.memberAt(from, receiver, name)
	case receiver.Kind == infer.KindTuple && receiver.Part(0).Symbol.Exists():
		return r.Names.DeclaredIn(receiver.Part(0).Symbol, name, m).Or(infer.Unknown)
	case receiver.Kind == infer.KindList:
		return r.Members.Of(from, receiver.Part(0), name, m)
	case receiver.Kind == infer.KindBuiltin && !from.Traits.Dynamic:
		return infer.Unknown // Such a value has no members, so its type was misread.
	case receiver.Kind == infer.KindExternal && from.Language == "c":
		return infer.Unknown // A macro may have declared the variable.
	case receiver.Kind == infer.KindForeign && receiver.Name != "":
		if macros := r.macrosIn(r.Names.LookUp(from.Top(), receiver.Name, infer.WantMacro)); len(macros) > 0 {
			return r.throughMacros(from, macros, name, m)
		}
	}
	return r.Base.AbsentMember(from, receiver, name, m)
}

// memberAt gives the field, or the element, that a place in a braced list sets.
func (r *Rules) memberAt(from *infer.File, receiver *infer.Value, place string) *infer.Value {
	holder := receiver.Symbol
	switch receiver.Kind {
	case infer.KindList:
		return receiver.Part(0)
	case infer.KindTuple:
		holder = receiver.Part(0).Symbol
	}
	position, err := strconv.Atoi(strings.TrimPrefix(place, byPosition))
	if err != nil || !holder.Exists() || holder.Facts().Supers != 0 || usesFieldMacros(holder) {
		return infer.Unknown
	}
	for member := range holder.Children() {
		if member.IsConstructor() {
			break
		}
		if member.Kind() != facts.Field {
			continue
		}
		if position == 0 {
			return r.Members.Of(from, receiver, member.Name(), infer.WantValue)
		}
		position--
	}
	return infer.Unknown
}

// functionFields gives any of the fields of a struct that point to functions.
func (r *Rules) functionFields(row *infer.Value) *infer.Value {
	var fields []*infer.Value
	for member := range row.Symbol.Children() {
		isFunction := false
		r.Values.Through(infer.Named(member), func(v *infer.Value) *infer.Value {
			if v.Kind == infer.KindList {
				v = r.Values.Underlying(v.Part(0)).Or(v)
			}
			isFunction = isFunction || v.Kind == infer.KindFunc
			return v
		})
		if isFunction && member.Kind() == facts.Field {
			fields = append(fields, infer.Named(member))
		}
	}
	return infer.GroupOf(fields).Or(infer.Unknown)
}

func usesFieldMacros(holder infer.Symbol) bool {
	for range holder.Bindings(fieldMacro) {
		return true
	}
	return false
}

// InheritedMember also finds the fields that macros put into a struct.
func (r *Rules) InheritedMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	if found := infer.GroupOf(r.macroFields(t, name, map[infer.Symbol]bool{})); found != nil && m != infer.WantType {
		return found
	}
	return r.Base.InheritedMember(t, name, m)
}

// macroFields gives a field once for each definition of its macro, since each platform may have its own.
func (r *Rules) macroFields(holder infer.Symbol, name string, seen map[infer.Symbol]bool) (found []*infer.Value) {
	for b := range holder.Bindings(fieldMacro) {
		for _, alternative := range r.Exprs.Eval(&holder.File.Declared, b.Value, infer.WantMacro).Alternatives() {
			for _, v := range alternative.Group() {
				macro := v.Symbol
				if macro.Kind() != facts.Macro || seen[macro] {
					continue
				}
				seen[macro] = true
				for field := range macro.Children() {
					if field.Name() == name {
						found = append(found, infer.Named(field))
					}
				}
				found = append(found, r.macroFields(macro, name, seen)...)
			}
		}
	}
	return found
}

// throughMacros gives a member of the type that a macro stands for, which is known only if it renames another.
// Each of the macro's definitions may be the one in force.
func (r *Rules) throughMacros(from *infer.File, macros []infer.Symbol, name string, m infer.Mode) *infer.Value {
	var members []*infer.Value
	for _, macro := range macros {
		t := r.Exprs.Eval(&macro.File.Declared, macro.Facts().Value, infer.AsInstance)
		if !isRenaming(macro) || t.Kind != infer.KindInstance {
			return infer.Unknown
		}
		members = append(members, r.Members.Of(from, t, name, m))
	}
	return infer.Union(members...)
}

// Unwrapped gives what a pointer points to.
func (r *Rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	if v.Kind == infer.KindList {
		return v.Part(0)
	}
	return r.Base.Unwrapped(from, v)
}

// ResultOf calls what a pointer points to, and expands a macro.
func (r *Rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindList {
		return r.Calls.Result(call, callee.Part(0))
	}
	if IsMacroValue(callee) {
		return r.expand(call, callee.Table, callee.Table.At(callee.Expr).X, infer.WantValue)
	}
	return r.Base.ResultOf(call, callee)
}

// IsMacroValue reports whether v is what a macro with parameters stands for.
func IsMacroValue(v *infer.Value) bool {
	if v.Kind != infer.KindFunc {
		return false
	}
	parameters := v.Table.At(v.Expr).List
	return len(parameters) == 1 && v.Table.At(parameters[0]).Name == macroArgument
}

// expand evaluates a part of a macro's body with a call's arguments.
func (r *Rules) expand(call infer.Call, t *infer.Table, id facts.ExprID, m infer.Mode) *infer.Value {
	e := t.At(id)
	operand := func(m infer.Mode) *infer.Value { return r.expand(call, t, e.X, m) }
	switch e.Op {
	case facts.OpBuiltin:
		if position, err := strconv.Atoi(strings.TrimPrefix(e.Name, macroArgument)); err == nil {
			return r.argumentOf(call, position)
		}
	case facts.OpMember:
		return r.Members.Of(call.From, operand(infer.WantReceiver), e.Name, m)
	case facts.OpList:
		return infer.ListOf(operand(infer.WantValue))
	case facts.OpUnwrap:
		return r.Values.Unwrap(call.From, operand(infer.WantValue))
	case facts.OpIndex:
		return r.Values.Contents(call.From, operand(infer.WantValue), e.Op, 0)
	case facts.OpCall:
		return r.Calls.Result(r.expandCall(call, t, e), operand(infer.WantCallee))
	}
	return r.Exprs.Eval(t, id, m)
}

// argumentOf takes the name of a type, which only a macro can be given, for a value of that type.
func (r *Rules) argumentOf(call infer.Call, position int) *infer.Value {
	argument := r.Calls.Argument(call, position)
	if argument.Group()[0].IsType() {
		return r.Values.Instantiate(call.From, argument)
	}
	return argument
}

// expandCall gives a call that a macro's body makes.
func (r *Rules) expandCall(call infer.Call, t *infer.Table, e *facts.Expr) infer.Call {
	inner := infer.Call{From: call.From, Count: int(e.N) - 1}
	for _, argument := range e.List {
		inner.Arguments = append(inner.Arguments, r.expand(call, t, argument, infer.WantValue))
	}
	return inner
}
