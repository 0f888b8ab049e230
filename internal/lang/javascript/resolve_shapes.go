package javascript

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file tells which objects may stand behind an interface or a type literal, which any object of the right
// shape satisfies.

// MayMean narrows down the methods that a call through a declared shape may run.
func (r *rules) MayMean(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	verdict := r.Base.MayMean(ref, v, target)
	if verdict == infer.Maybe && r.objectOf(target).Part(0).Name == descriptorType {
		return infer.No // Only the runtime calls an accessor.
	}
	if verdict == infer.Maybe && v.Kind == infer.KindNamed && strings.HasPrefix(target.Name(), "#") {
		return infer.No // Nothing overrides a private name.
	}
	shape := v.Symbol.Parent()
	isOfClass := v.Kind == infer.KindNamed && !isShape(shape)
	if verdict == infer.Maybe && isOfClass && isStatic(v.Symbol) != isStatic(target) {
		return infer.No
	}
	isOfShape := v.Kind == infer.KindNamed && v.Virtual && isShape(shape)
	if verdict != infer.Maybe || !isOfShape || v.Via.Kind == infer.KindInstance && !isShape(v.Via.Symbol) {
		return verdict
	}
	if v.Via.Kind == infer.KindInstance {
		shape = v.Via.Symbol
	}
	return infer.MaybeIf(r.mayImplement(target, v.Symbol, shape))
}

func isShape(t infer.Symbol) bool { return t.IsInterface() || t.Kind() == facts.TypeAlias }

// mayImplement reports whether target may be what an object of the type shape has for the declared member.
func (r *rules) mayImplement(target, declared, shape infer.Symbol) bool {
	owner := r.Types.OwnerOf(target)
	switch {
	case needsMoreArguments(target, declared):
		return false
	case owner.Kind != infer.KindInstance:
		return r.mayBeInObject(target, declared, shape)
	case r.Types.IsSubtype(owner.Symbol, shape):
		return owner.Symbol != shape
	case isShape(owner.Symbol):
		return false // A signature has no code to run.
	case shape.IsInterface():
		return true // Base has compared their members.
	}
	return r.Satisfies(owner.Symbol, shape) != infer.No
}

// needsMoreArguments reports whether a typed method needs arguments that a call of a signature does not pass.
func needsMoreArguments(method, declared infer.Symbol) bool {
	own, given := method.Signature(), declared.Signature()
	if own == nil || given == nil || !isTyped(method.File) {
		return false
	}
	required, _ := own.Arity()
	_, variadic := given.Arity()
	return !variadic && required > len(given.List)
}

// objectOf gives what noteObject has said of the object literal that has a method.
func (r *rules) objectOf(method infer.Symbol) *infer.Value {
	for b := range method.Bindings(objectBinding) {
		return r.Exprs.Eval(&method.File.Declared, b.Value, infer.WantValue)
	}
	return infer.Unknown
}

// mayBeInObject is mayImplement for a method of an object literal.
func (r *rules) mayBeInObject(target, declared, shape infer.Symbol) bool {
	description := r.objectOf(target)
	expected, members := description.Part(0), description.Part(1)
	isImplementing, isForOther := false, true
	for _, v := range r.Members.Of(target.File, expected, target.Name(), infer.WantCallee).Alternatives() {
		for _, member := range v.Group() {
			isDeclared := member.Kind == infer.KindNamed && isShape(member.Symbol.Parent())
			isLibrarys := member.Kind == infer.KindExternal && member.Via.Or(infer.Unknown).Kind == infer.KindForeign
			isForOther = isForOther && (isDeclared || isLibrarys)
			isImplementing = isImplementing || member.Symbol == declared ||
				isDeclared && r.Types.IsSubtype(member.Symbol.Parent(), shape)
		}
	}
	if isImplementing || isForOther || members.Kind != infer.KindRecord {
		return isImplementing || !isForOther
	}
	lacks := func(wanted infer.Symbol) bool {
		return !isOptional(wanted) && r.Members.Find(members, wanted.Name(), infer.WantCallee) == nil
	}
	return !slices.ContainsFunc(r.Types.Requirements(shape), lacks)
}

// Satisfies lets a type do without an optional method.
func (r *rules) Satisfies(t, iface infer.Symbol) infer.Certainty {
	meets := func(found *infer.Value, wanted infer.Symbol) infer.Certainty {
		return infer.MaybeIf(found != nil || isOptional(wanted))
	}
	return min(infer.Maybe, r.Types.HasMethods(t, iface, meets))
}

// isOptional reports whether a member is declared as "close?(): void" is.
func isOptional(member infer.Symbol) bool {
	_, signature := cutModifiers(member)
	signature = strings.TrimLeft(signature, `"'`)
	return strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(signature, member.Name()), `"'`), "?")
}
