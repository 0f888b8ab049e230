package javascript

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file rules out the fields that a reference cannot mean in checked code, although it has their name.

// MayMeanField goes by the keys of an object literal, the shape of a receiver, and what the file can see.
func (r *rules) MayMeanField(ref infer.Reference, v *infer.Value, field infer.Symbol) bool {
	owner := r.Types.OwnerOf(field)
	if !isTyped(ref.File) || !isTyped(field.File) || owner.Kind != infer.KindInstance {
		return true
	}
	isFound := v.Kind == infer.KindNamed || v.Kind == infer.KindVariable
	isHidden := hasModifier(field, "private", "protected", "static")
	literal := literalOf(ref)
	switch {
	case ref.Role == facts.RoleImport, ref.Role == facts.RoleCall && !r.mayBeCalled(field):
		return false
	case literal != nil && (isFound || isHidden || isKeyOfDictionary(v)):
		return false // A new object is an instance of no class, and has the type that is expected of it.
	case literal != nil && !r.mayBeOfType(ref.File, literal, owner):
		return false
	case v.Kind == infer.KindMissing && v.Via.Kind == infer.KindRecord && !v.Via.Declared:
		return false // It is a literal's own member, whose value was too plain to keep.
	case !isFound:
		return r.maySee(ref, owner.Symbol)
	case v.Via == nil || v.Via.Kind == infer.KindInstance && r.Types.IsSubtype(owner.Symbol, v.Via.Symbol):
		return true
	}
	// A class may be passed as a shape that it does not name. One name in common is no sign of that.
	return !isHidden && !isShape(owner.Symbol) && len(r.requiredOf(v.Via)) > 1 && r.hasRequired(owner, v.Via) &&
		r.mayHoldSame(infer.Named(field), v)
}

// mayHoldSame reports whether the value of a field may do for a member, as far as scalars tell.
func (r *rules) mayHoldSame(field, member *infer.Value) bool {
	if wanted := r.literalsOf(member); wanted != nil {
		return areAmong(r.literalsOf(field), wanted)
	}
	held, wanted := r.Values.Bare(field), r.Values.Bare(member)
	return (held.Kind != infer.KindBuiltin || !isObject(wanted) || wanted.Symbol.Kind() == facts.Enum) &&
		(wanted.Kind != infer.KindBuiltin || !isObject(held) || held.Symbol.Kind() == facts.Enum)
}

// literalOf gives the call of fitting, if a reference is a key of an object literal or an attribute of a component.
func literalOf(ref infer.Reference) *facts.Expr {
	used := &ref.File.Used
	if call := used.At(ref.Expression().X); call.Op == facts.OpCall && used.At(call.X).Name == fitting && ref.Writes {
		return call
	}
	return nil
}

func isKeyOfDictionary(v *infer.Value) bool {
	return v.Via != nil && v.Via.Kind == infer.KindMap && v.Via.Part(0).Kind == infer.KindBuiltin
}

func (r *rules) mayBeCalled(field infer.Symbol) bool {
	return slices.ContainsFunc(r.Values.Bare(infer.Named(field)).Alternatives(), func(v *infer.Value) bool {
		return v.Kind != infer.KindBuiltin && v.Kind != infer.KindList
	})
}

// mayBeOfType reports whether a literal may be meant for a type that has the members of t. One that extends t allows
// further keys, and one such as Partial<T> fewer, so the literal must have both too many and too few to be ruled out.
func (r *rules) mayBeOfType(from *infer.File, literal *facts.Expr, t *infer.Value) bool {
	if len(literal.List) < 2 {
		return true
	}
	keys := r.Exprs.Eval(&from.Used, literal.List[1], infer.WantValue)
	isExtra := func(key facts.ExprID) bool {
		return r.Members.Find(t, from.Used.At(key).Name, infer.WantValue) == nil
	}
	isOpen := len(literal.List) > 2
	if isOpen || r.Values.Bare(t).Kind == infer.KindUnion || r.Values.Bare(t).Kind == infer.KindAll {
		return true
	}
	return r.hasRequired(keys, t) || !slices.ContainsFunc(from.Used.At(literal.List[1]).List, isExtra)
}

// hasRequired reports whether an object has each member that an interface or a type literal insists on.
func (r *rules) hasRequired(object, shape *infer.Value) bool {
	if object.Kind == infer.KindInstance && r.Types.HasExternalAncestor(object.Symbol) {
		return true
	}
	return !slices.ContainsFunc(r.requiredOf(shape), func(name string) bool {
		return r.Members.Find(object, name, infer.WantValue) == nil
	})
}

func (r *rules) requiredOf(shape *infer.Value) (names []string) {
	var members []infer.Symbol
	shape = r.Values.Bare(shape)
	switch shape.Kind {
	case infer.KindRecord:
		members = ownMembers(shape)
		for _, id := range shape.Table.At(shape.Expr).List {
			// One that may be absent is a union with null.
			if field := shape.Table.At(id); len(members) == 0 && shape.Table.At(field.X).Op != facts.OpUnion {
				names = append(names, field.Name)
			}
		}
	case infer.KindInstance:
		members = slices.Collect(shape.Symbol.Children())
	}
	for _, member := range members {
		isMember := member.Kind() == facts.Field || member.Kind() == facts.Method
		if isMember && !isOptional(member) && !member.IsConstructor() && !isStatic(member) {
			names = append(names, member.Name())
		}
	}
	return names
}
