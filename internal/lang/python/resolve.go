package python

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "python", ImportsSubmodules: true, Constructor: "__init__", Dynamic: true, CallsVariables: true,
		CallsWholeUnions: true,
	},
	Library: infer.Library{
		Promises: "Awaitable", GivesElement: "setdefault", MayGiveElement: "popleft", MapLoop: infer.KeysOnly,
	},
	Dependencies: &ecosystem,
	New:          func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

func (r *rules) IsStructural(iface infer.Symbol) bool {
	return r.hasBase(iface, "Protocol")
}

func (r *rules) LookUp(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	return r.orImported(r.Base.LookUp(scope, name, m), m)
}

// orImported adds to a definition for some versions of Python what the others import under its name.
func (r *rules) orImported(found *infer.Value, m infer.Mode) *infer.Value {
	isDefinition := found != nil && found.Kind == infer.KindNamed
	if !isDefinition || m.MayBeQualifier() || bindingOf(found.Symbol, branchBinding) == nil {
		return found
	}
	f := found.Symbol.File
	for b := range found.Symbol.Parent().Bindings(found.Symbol.Name()) {
		if b.Alias {
			found = infer.Union(found, r.Exprs.Eval(&f.Declared, b.Value, m))
		}
	}
	return found
}

// Reached looks for a decorated function's member in what its decorator returns.
func (r *rules) Reached(receiver, member *infer.Value) *infer.Value {
	function := receiver.Symbol
	if member.Kind != infer.KindExternal || receiver.Kind != infer.KindNamed || strings.HasPrefix(member.Name, "__") {
		return withOwnSelf(member)
	}
	decorated := bindingOf(function, decoratedBinding)
	if decorated == nil {
		return member
	}
	made := r.Exprs.Eval(&function.File.Declared, decorated.Value, infer.WantValue)
	return withOwnSelf(r.Members.Of(function.File, made, member.Name, infer.WantCallee))
}

func (r *rules) CallMethod(instance *infer.Value) *infer.Value {
	if found := r.Base.CallMethod(instance); found != nil {
		return found
	}
	return r.Members.Find(instance, "__call__", infer.WantCallee)
}

// InstanceOfVariable gives the class, the alias or the type variable that a variable in an annotation holds.
// A type variable belongs to no function or class, so it stands as the only parameter of its own symbol.
func (r *rules) InstanceOfVariable(from *infer.File, v, held *infer.Value) *infer.Value {
	held = r.Values.Plain(held)
	switch mark := held.Part(0).Name; {
	case held.Kind == infer.KindTuple && mark == aliasMark:
		return held.Part(1)
	case held.Kind == infer.KindTuple && mark == typeVariableMark:
		return infer.TypeParameter(symbolOf(v), 0, held.Part(1))
	case held.Kind != infer.KindNamed:
		return infer.Unknown
	}
	return r.Values.Instantiate(from, held)
}

// ContentsOf uses the methods by which a class takes part in subscripts and loops, or else its standard bases.
func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	switch {
	case v.Kind == infer.KindNamed && op != facts.OpIndex:
		return infer.InstanceOf(v.Symbol) // Only an enum can be looped over.
	case v.Kind == infer.KindForeign && v.Name == "str":
		return v
	case v.Kind != infer.KindInstance:
		return r.Base.ContentsOf(from, v, op, position)
	case op == facts.OpIndex:
		if item := r.callOn(from, v, "__getitem__"); item != nil {
			return item
		}
	default:
		iterator := r.callOn(from, v, "__iter__").Or(r.callOn(from, v, "__aiter__"))
		if iterator != nil && iterator.Kind != infer.KindInstance {
			return r.Values.Contents(from, iterator, facts.OpElement, 0)
		}
		if iterator != nil {
			return r.callOn(from, iterator, "__next__").Or(r.callOn(from, iterator, "__anext__")).Or(infer.Unknown)
		}
	}
	if container := r.containerBase(v); container != nil {
		return r.Base.ContentsOf(from, container, op, position)
	}
	return r.tupleField(v, op, position)
}

// tupleField gives the field that unpacking a named tuple puts at a position.
func (r *rules) tupleField(v *infer.Value, op facts.Op, position int) *infer.Value {
	if op != facts.OpItem || !r.hasBase(v.Symbol, "NamedTuple") {
		return infer.Unknown
	}
	for field := range v.Symbol.Children() {
		if field.Kind() != facts.Field {
			continue
		}
		if position == 0 {
			return r.Members.Find(v, field.Name(), infer.WantValue).Or(infer.Unknown)
		}
		position--
	}
	return infer.Unknown
}

func (r *rules) hasBase(class infer.Symbol, name string) bool {
	return slices.ContainsFunc(r.Types.Supertypes(class), func(v *infer.Value) bool { return v.Name == name })
}

// AreParts joins a local function that several branches define.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	return a.Parent() == b.Parent() && isConditional(a) && isConditional(b)
}

func (r *rules) PartKeys(s infer.Symbol, _ bool) []infer.PartKey {
	if isConditional(s) {
		return []infer.PartKey{{File: s.File, Name: s.Name()}}
	}
	return nil
}

func isConditional(s infer.Symbol) bool {
	return s.Facts().Local && bindingOf(s, conditionalBinding) != nil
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

// bindingOf gives the binding that the extractor has put in a symbol, or nil.
func bindingOf(s infer.Symbol, name string) *facts.Binding {
	for b := range s.Bindings(name) {
		return b
	}
	return nil
}
