package javascript

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// ofBuiltin evaluates the calls by which the extractor records conditions and expected types.
func (r *rules) ofBuiltin(name string, call infer.Call) *infer.Value {
	if narrowed := r.Values.Narrowed(call, name, r.isOfType); narrowed != nil {
		return narrowed
	}
	v, second := r.Calls.Argument(call, 0), r.Calls.Argument(call, 1)
	member := func(object *infer.Value) *infer.Value { return r.Members.Find(object, second.Name, infer.WantValue) }
	switch name {
	case passedThrough:
		if v.Kind == infer.KindTypeVar && second.Kind == v.Kind && second.Symbol == v.Symbol && second.Expr == v.Expr {
			return r.Calls.Argument(call, 2)
		}
		return v
	case staticSide:
		return v.With(func(class *infer.Value) { class.Name = staticSide })
	case conditionalType, lookupType:
		return r.deferredOf(name, v)
	case assignedBuiltin:
		return r.afterAssignment(v, second)
	case afterArguments:
		return r.afterArguments(call)
	case fitting:
		if len(r.Values.Bare(v).Alternatives()) == 1 || second.Kind != infer.KindRecord {
			return v
		}
		return r.Values.Filter(v, func(t *infer.Value) bool { return r.fits(t, second, call.Count > 2) })
	case memberIn:
		return r.Values.Filter(v, func(object *infer.Value) bool { return !isObject(object) || member(object) != nil })
	case memberNotIn:
		return r.Values.Filter(v, func(object *infer.Value) bool {
			found := member(object)
			return found == nil || found.Kind != infer.KindNamed || isOptional(found.Symbol)
		})
	}
	constants := r.literalsOf(r.Calls.Argument(call, 2))
	if constants == nil {
		return v
	}
	return r.Values.Filter(v, func(object *infer.Value) bool {
		if name == memberIsNot {
			return !areAmong(r.literalsOf(member(object)), constants)
		}
		return mayBeEqual(r.literalsOf(member(object)), constants)
	})
}

// afterAssignment keeps the alternatives of a variable's declared type that the assigned value may be.
func (r *rules) afterAssignment(declared, value *infer.Value) *infer.Value {
	if r.Values.Bare(declared).Kind != infer.KindUnion {
		return declared
	}
	given := r.Values.Bare(value).Alternatives()
	return r.Values.Filter(declared, func(t *infer.Value) bool {
		return slices.ContainsFunc(given, func(v *infer.Value) bool { return r.mayBeAssigned(v, t) })
	})
}

func (r *rules) mayBeAssigned(v, t *infer.Value) bool {
	switch {
	case v.Kind == infer.KindInstance && t.Kind == infer.KindInstance:
		return r.Types.IsSubtype(v.Symbol, t.Symbol) || t.Symbol.IsInterface() && r.hasRequired(v, t)
	case isObject(v):
		return t.Kind != infer.KindBuiltin && t.Kind != infer.KindList && t.Kind != infer.KindTuple
	case v.Kind == infer.KindBuiltin:
		return !isObject(t)
	}
	return true
}

// afterArguments evaluates the builtin of that name.
func (r *rules) afterArguments(call infer.Call) *infer.Value {
	parameter, function := r.Calls.Argument(call, 0), r.Calls.Argument(call, 1)
	if function.Kind != infer.KindNamed || !function.Symbol.Kind().IsCallable() ||
		r.Values.Bare(parameter).Kind != infer.KindFunc {
		return parameter
	}
	earlier := infer.Call{From: call.From, Count: call.Count - 2}
	for position := range earlier.Count {
		earlier.Arguments = append(earlier.Arguments, r.Calls.Argument(call, position+2))
	}
	arguments := r.Calls.InferTypeArguments(earlier, function, function.Symbol)
	return infer.Substitute(parameter, infer.Bind(function.Symbol, arguments))
}

// fits reports whether an object literal with these keys can be of the type t. isOpen says that it has others too.
func (r *rules) fits(t, keys *infer.Value, isOpen bool) bool {
	switch t.Kind {
	case infer.KindBuiltin, infer.KindFunc, infer.KindList, infer.KindTuple:
		return false
	case infer.KindForeign:
		return t.Name != "Promise" && t.Name != "PromiseLike"
	case infer.KindInstance, infer.KindRecord:
	default:
		return true
	}
	has := func(v *infer.Value, name string) *infer.Value { return r.Members.Find(v, name, infer.WantValue) }
	takesAnyKey := t.Kind == infer.KindInstance && r.Types.HasExternalAncestor(t.Symbol) ||
		has(t, indexSignature) != nil
	for _, id := range keys.Table.At(keys.Expr).List {
		key := keys.Table.At(id)
		member := has(t, key.Name)
		if member == nil && !takesAnyKey {
			return false
		}
		if key.X != 0 && !mayBeEqual(r.literalsOf(r.Exprs.Inner(keys, key.X)), r.literalsOf(member)) {
			return false
		}
	}
	lacks := func(member infer.Symbol) bool {
		isMember := member.Kind() == facts.Field || member.Kind() == facts.Method
		return isMember && !isOptional(member) && has(keys, member.Name()) == nil
	}
	return isOpen || !slices.ContainsFunc(ownMembers(t), lacks)
}

// ownMembers lists what an interface or a type literal itself declares.
func ownMembers(t *infer.Value) (members []infer.Symbol) {
	if t.Kind == infer.KindInstance {
		if !t.Symbol.IsInterface() {
			return nil
		}
		return slices.Collect(t.Symbol.Children())
	}
	for _, id := range t.Table.At(t.Expr).List {
		if e := t.Table.At(t.Table.At(id).X); t.Declared && e.Op == facts.OpSymbol {
			members = append(members, t.Table.File.Symbol(e.N))
		}
	}
	return members
}

// isObject reports whether v is of a type whose members the project declares.
func isObject(v *infer.Value) bool { return v.Kind == infer.KindInstance || v.Kind == infer.KindRecord }

// isOfType tells functions, arrays, scalars and other objects apart.
func (r *rules) isOfType(v, t *infer.Value) infer.Certainty {
	isFunction := func(v *infer.Value) bool {
		isCallable := v.Kind == infer.KindInstance && r.Members.Find(v, facts.CallSignature, infer.WantCallee) != nil
		return v.Kind == infer.KindFunc || v.Kind == infer.KindNamed || v.Name == "Function" || isCallable
	}
	isArray := func(v *infer.Value) bool { return v.Kind == infer.KindList || v.Kind == infer.KindTuple }
	switch {
	case v.Kind == infer.KindBuiltin && t.Kind == infer.KindBuiltin:
		return infer.Maybe // Strings and numbers are one type here.
	case t.Kind == infer.KindForeign && t.Name == v.Name, isArray(t) && isArray(v):
		return infer.Yes
	case isFunction(v) && isFunction(t) && t.Kind != infer.KindInstance:
		return infer.Yes
	case v.Kind == infer.KindBuiltin, t.Kind == infer.KindBuiltin, isFunction(v) != isFunction(t):
		return infer.No
	case isArray(v) || isArray(t):
		return infer.MaybeIf(v.Kind == infer.KindForeign || t.Kind == infer.KindForeign && t.Name == "Array")
	case t.Kind == infer.KindForeign && isObject(v) && t.Name != "Object":
		return infer.MaybeIf(v.Kind == infer.KindInstance && r.Types.HasExternalAncestor(v.Symbol))
	}
	return infer.MaybeIf(t.Kind == infer.KindMap || t.Kind == infer.KindForeign)
}
