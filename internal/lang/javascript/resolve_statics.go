package javascript

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file tells the members of a class or a function itself from those of its instances.

// Reached chooses between a static method and an instance's method of the same name, and finds assigned properties.
func (r *rules) Reached(receiver, member *infer.Value) *infer.Value {
	first := member.Alternatives()[0]
	isAbsent := first.Kind == infer.KindMissing || first.Kind == infer.KindExternal || first.Kind == infer.KindLost
	if owner := receiver.Group()[0]; isAbsent && owner.Kind == infer.KindNamed {
		return r.assignedProperty(owner.Symbol.Parent(), owner.Symbol.Name(), first.Name).Or(member)
	}
	return returningThis(r.Values.Each(member, func(v *infer.Value) *infer.Value { return onOneSide(receiver, v) }))
}

func onOneSide(receiver, member *infer.Value) *infer.Value {
	if member.Kind != infer.KindGroup {
		return member
	}
	first := member.Parts[0]
	isThroughThis := first.Via != nil && first.Via.Name == staticSide
	wantsStatic := isThroughThis || !first.Virtual && receiver.Kind != infer.KindSuper
	suited := infer.Keep(member.Parts, func(v *infer.Value) bool { return isStatic(v.Symbol) == wantsStatic })
	return infer.GroupOf(suited).Or(member)
}

// assignedProperty gives what assignProperty has noted, or nil.
func (r *rules) assignedProperty(scope infer.Symbol, owner, name string) *infer.Value {
	var values []*infer.Value
	for b := range scope.Bindings(owner + "." + name) {
		values = append(values, &infer.Value{
			Kind: infer.KindVariable, Name: name, Table: &scope.File.Declared, Expr: b.Value,
		})
		// What is handed out under its own name may be meant, but a rename must leave the property alone.
		if given := scope.File.Exprs.At(b.Value); given.Op == facts.OpName && given.Name == name {
			values = append(values, r.Exprs.Eval(&scope.File.Declared, b.Value, infer.WantValue))
		}
	}
	if len(values) == 0 {
		return nil
	}
	return infer.Union(values...)
}

// isStatic includes a function that is assigned to another, as in "Parser.parse = …".
func isStatic(member infer.Symbol) bool {
	if member.IsApart() && member.Kind() == facts.Method {
		target, _, _ := strings.Cut(member.Facts().Signature, "=")
		return !strings.Contains(target, ".prototype.") && !strings.HasPrefix(target, "this.")
	}
	return hasModifier(member, "static")
}

func hasModifier(member infer.Symbol, wanted ...string) bool {
	modifiers, _ := cutModifiers(member)
	return slices.ContainsFunc(modifiers, func(word string) bool { return slices.Contains(wanted, word) })
}

// cutModifiers splits a member's signature where its name starts.
func cutModifiers(member infer.Symbol) (modifiers []string, rest string) {
	const known infer.Words = "public private protected static readonly declare abstract override accessor async"
	for rest = member.Facts().Signature; ; {
		word, after, _ := strings.Cut(rest, " ")
		if !known.Has(word) {
			return modifiers, rest
		}
		modifiers, rest = append(modifiers, word), after
	}
}
