package python

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "python", ImportsSubmodules: true, Constructor: "__init__", Dynamic: true, CallsVariables: true,
	},
	Library: infer.Library{
		Promises: "Awaitable", GivesElement: "setdefault", MayGiveElement: "popleft", MapLoop: infer.KeysOnly,
	},
	New: func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

func (r *rules) IsStructural(iface infer.Symbol) bool {
	return slices.ContainsFunc(r.Types.Supertypes(iface), func(v *infer.Value) bool { return v.Name == "Protocol" })
}

func (r *rules) CallMethod(instance *infer.Value) *infer.Value {
	if found := r.Base.CallMethod(instance); found != nil {
		return found
	}
	return r.Members.Find(instance, "__call__", infer.WantCallee)
}

// InstanceOfVariable knows no more of a variable in an annotation than the class that it may hold.
func (r *rules) InstanceOfVariable(from *infer.File, _, held *infer.Value) *infer.Value {
	if held.Kind != infer.KindNamed {
		return infer.Unknown
	}
	return r.Values.Instantiate(from, held)
}

// ContentsOf uses the methods by which a class takes part in subscripts and loops.
func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	switch {
	case v.Kind == infer.KindInstance && op == facts.OpIndex:
		return r.callOn(from, v, "__getitem__").Or(infer.Unknown)
	case v.Kind == infer.KindInstance && op == facts.OpElement:
		if iterator := r.callOn(from, v, "__iter__"); iterator != nil && iterator.Kind != infer.KindInstance {
			return r.Values.Contents(from, iterator, op, 0)
		}
		return r.callOn(from, v, "__next__").Or(infer.Unknown)
	}
	return r.Base.ContentsOf(from, v, op, position)
}

// callOn gives nil if the instance has no such method.
func (r *rules) callOn(from *infer.File, instance *infer.Value, name string) *infer.Value {
	method := r.Members.Find(instance, name, infer.WantCallee)
	if method == nil {
		return nil
	}
	return r.Calls.Result(infer.ImpliedCall(from), method)
}

// Unwrapped knows that a Coroutine's result is its last type argument.
func (r *rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	if v.Kind == infer.KindForeign && v.Name == "Coroutine" {
		return v.Part(len(v.Parts) - 1)
	}
	return r.Base.Unwrapped(from, v)
}
