package javascript

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Using a member of a union uses that of each alternative, unless the union only stands for a choice that was not
// followed. This file tells the two apart.

// doubt is among the alternatives of a value that is really just one of them. Whatever is taken from it is doubt again,
// so it contests the other meanings of every reference further on.
var doubt = &infer.Value{Kind: infer.KindForeign, Name: "(doubt)"}

func isDoubt(v *infer.Value) bool { return v == doubt }

// oneOf gives a value that is any one of some, without its being known which.
func (r *rules) oneOf(values ...*infer.Value) *infer.Value {
	union := infer.Union(values...)
	objects := infer.Keep(r.Values.Bare(union).Alternatives(), isObject)
	differs := func(v *infer.Value) bool { return v.Symbol != objects[0].Symbol || v.Expr != objects[0].Expr }
	if union.Kind != infer.KindUnion || !slices.ContainsFunc(objects, differs) {
		return union
	}
	return infer.Union(union, doubt)
}

// ParameterOf passes a doubt on.
func (r *rules) ParameterOf(from *infer.File, callee *infer.Value, position int) *infer.Value {
	if isDoubt(callee) {
		return infer.None
	}
	return r.Base.ParameterOf(from, callee, position)
}

// acrossUnion joins the members that a reference uses in each alternative of a union.
func (r *rules) acrossUnion(ref infer.Reference) [][]*infer.Value {
	ref.Meanings = withoutIdleDoubt(ref.Meanings)
	if ref.Writes && literalOf(ref) == nil {
		// Only a literal is one of the alternatives alone. An assignment uses them all, as a read does.
		read := *ref.Ref
		read.Writes, ref.Ref = false, &read
	}
	meanings := r.Base.Settle(ref)
	if len(meanings) < 2 || !ref.File.Traits.CheckedUnions || ref.Writes {
		return meanings
	}
	if fields := r.besideAbsentFields(ref, meanings); fields != nil {
		return fields
	}
	methods := slices.Concat(meanings...)
	for _, v := range methods {
		// The compiler drops from a union the types that extend another of its types.
		isAbove := func(other *infer.Value) bool {
			return other.Symbol.Parent() != v.Symbol.Parent() && other.Kind == infer.KindNamed &&
				r.Types.IsSubtype(v.Symbol.Parent(), other.Symbol.Parent())
		}
		isMethod := v.Kind == infer.KindNamed && v.Symbol.Kind() == facts.Method && v.Virtual
		if !isMethod || slices.ContainsFunc(methods, isAbove) {
			return meanings
		}
	}
	return [][]*infer.Value{methods}
}

// besideAbsentFields joins the fields of a union in which some alternatives declare theirs as "size?: never". Those
// stay uncertain, since a test of the field, which is not followed, rules them out. It gives nil for any other union.
func (r *rules) besideAbsentFields(ref infer.Reference, meanings [][]*infer.Value) [][]*infer.Value {
	ref.Meanings = slices.DeleteFunc(slices.Clone(meanings), func(meaning []*infer.Value) bool {
		return meaning[0].Symbol.Kind() == facts.Field && r.Values.Bare(meaning[0]) == infer.None
	})
	if len(ref.Meanings) == len(meanings) || len(ref.Meanings) == 0 {
		return nil
	}
	present := r.Base.Settle(ref)
	if len(present) != 1 || present[0][0].Kind != infer.KindNamed {
		return nil
	}
	return [][]*infer.Value{present[0], slices.Concat(meanings...)}
}

// withoutIdleDoubt drops the doubt if all alternatives lead to one member anyway.
func withoutIdleDoubt(meanings [][]*infer.Value) [][]*infer.Value {
	isDoubted := func(meaning []*infer.Value) bool { return isDoubt(meaning[0]) }
	if !slices.ContainsFunc(meanings, isDoubted) {
		return meanings
	}
	others := slices.DeleteFunc(slices.Clone(meanings), func(meaning []*infer.Value) bool {
		return isDoubted(meaning) || meaning[0].Kind == infer.KindMissing
	})
	differs := func(meaning []*infer.Value) bool { return meaning[0].Symbol != others[0][0].Symbol }
	if len(others) == 0 || slices.ContainsFunc(others, differs) {
		return meanings
	}
	return others
}
