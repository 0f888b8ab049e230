package c

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file follows values through pointers, which the facts hold as lists.

// AbsentMember looks through a pointer. A type that a macro names may be any of the project's.
func (r *Rules) AbsentMember(from *infer.File, receiver *infer.Value, name string, m infer.Mode) *infer.Value {
	switch {
	case receiver.Kind == infer.KindList:
		return r.Members.Of(from, receiver.Part(0), name, m)
	case receiver.Kind == infer.KindBuiltin && !from.Traits.Dynamic:
		return infer.Unknown // Such a value has no members, so its type was misread.
	case receiver.Kind == infer.KindForeign && r.isMacro(from, receiver.Name):
		return infer.Unknown
	}
	return r.Base.AbsentMember(from, receiver, name, m)
}

func (r *Rules) isMacro(from *infer.File, name string) bool {
	return name != "" && r.Names.LookUp(from.Top(), name, infer.WantType).Group()[0].Symbol.Kind() == facts.Macro
}

// Unwrapped gives what a pointer points to.
func (r *Rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	if v.Kind == infer.KindList {
		return v.Part(0)
	}
	return r.Base.Unwrapped(from, v)
}

// ResultOf calls what a pointer points to.
func (r *Rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindList {
		return r.Calls.Result(call, callee.Part(0))
	}
	return r.Base.ResultOf(call, callee)
}
