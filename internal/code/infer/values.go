package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Values goes from one value to another: from a name to what it holds, a type to an instance, or a container to
// its contents.
type Values struct{ *World }

// ValueRules are asked of the file that has the expression.
type ValueRules interface {
	// InstanceOfVariable gives a value of the type that the variable v stands for. held is what v holds.
	InstanceOfVariable(from *File, v, held *Value) *Value
	// ContentsOf gives what op takes out of a container, which is no union, alias or variable.
	ContentsOf(from *File, container *Value, op facts.Op, position int) *Value
	// Unwrapped gives what is inside a promise or the like, or nil if v is no such thing.
	Unwrapped(from *File, v *Value) *Value
	// Computed gives the type that a value of KindDeferred stands for.
	Computed(deferred *Value) *Value
}

// Each applies f to every alternative of v.
func (x *Values) Each(v *Value, f func(*Value) *Value) *Value {
	if !x.Work.descend() {
		return Unknown
	}
	defer x.Work.ascend()
	if v.Kind == KindUnion {
		results := Transform(v.Parts, f)
		if v.Declared && !slices.ContainsFunc(results, isGuessedUnion) {
			return asDeclared(Union(results...))
		}
		return Union(results...)
	}
	return f(v)
}

// Through applies f to each thing that v may really be, looking through aliases, variables and bounds.
func (x *Values) Through(v *Value, f func(*Value) *Value) *Value {
	return x.Each(v, func(v *Value) *Value {
		if next := x.Underlying(v); next != nil {
			return x.Through(next, f)
		}
		if v == None {
			return None
		}
		return f(v)
	})
}

// Underlying looks one step through what only names or bounds another value. It gives nil if v is not such.
func (x *Values) Underlying(v *Value) *Value {
	switch v.Kind {
	case KindTypeVar:
		return v.Part(0)
	case KindInstance:
		if s := v.Symbol; s.Kind() == facts.TypeAlias {
			aliased := x.Exprs.Eval(&s.File.Declared, s.Facts().Value, AsInstance)
			return Marked(Substitute(aliased, Bind(s, v.Parts)), v.Marks)
		}
	case KindDeferred:
		return v.Table.File.Rules.Computed(v)
	case KindForeign:
		if v.wraps && len(v.Parts) > 0 {
			return v.Parts[0]
		}
	case KindNamed, KindVariable:
		if held := x.held(v); held != v {
			return held
		}
	}
	return nil
}

// held gives the value of a variable, a constant or a function. A type stands for itself.
func (x *Values) held(v *Value) *Value {
	s := v.Symbol
	switch {
	case v.Kind == KindVariable:
		return Marked(x.Exprs.Inner(v, v.Expr), v.Marks)
	case s.IsType():
		return v
	case s.IsNamespace():
		return s.File.Rules.AsModule(s)
	}
	declared := x.Exprs.Eval(&s.File.Declared, s.Facts().Value, WantValue)
	return Marked(Substitute(declared, Bind(s, v.Parts).Then(v.Env)), v.Marks)
}

// Instantiate gives a value of the type that t names.
func (x *Values) Instantiate(from *File, t *Value) *Value {
	return x.Each(t, func(t *Value) *Value {
		switch t.Kind {
		case KindExternal, KindNamespace:
			if x.Modules.IsUnfollowed(t) {
				return Unknown
			}
			return Foreign(from, t)
		case KindGroup:
			definitions := PreferDefinitions(t.Parts)
			first := definitions[0].Symbol
			if from.Traits.IncludesText && first.IsType() && !first.Facts().Declaration {
				// Conditions or type arguments choose one of them.
				return x.Instantiate(from, Union(Keep(definitions, func(v *Value) bool { return v.IsType() })...))
			}
			return x.Instantiate(from, definitions[0])
		case KindLost, KindMissing:
			return Unknown
		case KindModule:
			if main := x.Modules.DefaultExport(t.Symbol.File, WantType); main != nil {
				return x.Instantiate(from, main)
			}
		case KindNamed, KindVariable:
			if t.Symbol.Kind() == facts.Macro {
				return Foreign(from, External(t.Symbol.Name()))
			}
			if t.Kind == KindNamed && (t.Symbol.IsType() || t.Symbol.Kind().IsCallable()) {
				return &Value{Kind: KindInstance, Symbol: t.Symbol, Parts: t.Parts}
			}
			return from.Rules.InstanceOfVariable(from, t, x.held(t))
		}
		return t
	})
}

func (x *Values) applyTypes(v *Value, arguments []*Value) *Value {
	return x.Each(v, func(v *Value) *Value {
		switch v.Kind {
		case KindInstance, KindForeign, KindNamed, KindExternal:
			return v.With(func(v *Value) { v.Parts = arguments })
		case KindGroup:
			return GroupOf(Transform(v.Parts, func(part *Value) *Value { return x.applyTypes(part, arguments) }))
		}
		return v
	})
}

// Contents gives what op takes out of a container: an element, a key, a subscript's value or a tuple's item.
func (x *Values) Contents(from *File, container *Value, op facts.Op, position int) *Value {
	return x.Through(container, func(v *Value) *Value { return from.Rules.ContentsOf(from, v, op, position) })
}

// Unwrap gives what is inside a promise, an option or a result. Anything else is awaited as itself.
func (x *Values) Unwrap(from *File, wrapper *Value) *Value {
	return x.Each(wrapper, func(original *Value) *Value {
		wrapped := false
		inside := x.Through(original, func(v *Value) *Value {
			unwrapped := from.Rules.Unwrapped(from, v)
			wrapped = wrapped || unwrapped != nil
			return unwrapped.Or(v)
		})
		switch {
		case wrapped:
			return inside
		case from.Library.UnwrapsOnlyWrappers:
			return Unknown
		}
		return original
	})
}

type baseValues struct{ *World }

func (baseValues) Computed(*Value) *Value { return Unknown }

func (b baseValues) InstanceOfVariable(from *File, v, held *Value) *Value {
	if held.Kind == KindNamed {
		return b.Values.Instantiate(from, held)
	}
	return v
}

func (b baseValues) ContentsOf(from *File, v *Value, op facts.Op, position int) *Value {
	if from.Library.IsMap(v) && (v.Kind == KindMap || v.Kind == KindForeign) {
		return from.Library.mapContents(v, op)
	}
	switch v.Kind {
	case KindTuple:
		if op == facts.OpItem {
			return v.Part(position)
		}
		return Union(v.Parts...)
	case KindList, KindForeign:
		return v.Part(0)
	case KindBuiltin:
		return v
	case KindFunc:
		return b.yielded(from, v, op)
	case KindNamed:
		return v // A generic type with its arguments, where a value could be.
	case KindGroup, KindAll:
		return b.Values.Contents(from, v.Part(0), op, position)
	}
	return Unknown
}

// yielded takes a function that is looped over for one that hands each key and value to its first argument.
func (b baseValues) yielded(from *File, function *Value, op facts.Op) *Value {
	if op == facts.OpIndex {
		return function // The subscript gives it type arguments.
	}
	yield := b.Calls.Parameter(from, function, 0)
	if op == facts.OpKey {
		return b.Calls.Parameter(from, yield, 0)
	}
	return b.Calls.Parameter(from, yield, 1)
}

func (baseValues) Unwrapped(from *File, v *Value) *Value {
	isPromise := v.Kind == KindForeign && from.Library.Promises.Has(v.Name)
	if isPromise || v.Kind == KindExternal && len(v.Parts) > 0 {
		return v.Part(0)
	}
	return nil
}
