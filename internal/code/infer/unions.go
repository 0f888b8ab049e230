package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// acrossUnion simplifies the meanings of a member of a declared union, which a compiler has checked. An alternative
// that lacks the member is not the one, and reading a field that the others all have reads each of theirs.
func acrossUnion(ref Reference) [][]*Value {
	var kept [][]*Value
	var fields []*Value
	for _, meaning := range ref.Meanings {
		if !isRuledOut(meaning[0]) {
			kept = append(kept, meaning)
		}
		if meaning[0].Kind == KindNamed && hasValue(meaning[0].Symbol) {
			fields = append(fields, meaning[0])
		}
	}
	switch {
	case len(kept) == 0:
		return ref.Meanings
	case len(fields) == len(kept) && len(kept) > 1 && !ref.Writes:
		return [][]*Value{fields}
	}
	return kept
}

// hasValue reports whether s is a field that can hold something, unlike "size?: never". A test of such a field,
// which is not followed, tells the alternatives apart.
func hasValue(s Symbol) bool {
	isNull := func(id facts.ExprID) bool { return s.File.Exprs.At(id).Name == facts.Null }
	return s.Kind() == facts.Field && !isNull(s.Facts().Value)
}

func asDeclared(v *Value) *Value {
	if v.Kind != KindUnion {
		return v
	}
	return v.With(func(union *Value) { union.Declared = true })
}

func isGuessedUnion(v *Value) bool { return v.Kind == KindUnion && !v.Declared }

// callsOfAll joins the meanings of a call on a declared union, if each alternative has such a method in the project.
// Where one has not, a test that was not followed may have told them apart.
func callsOfAll(ref Reference) [][]*Value {
	methods := slices.Concat(ref.Meanings...)
	isOther := func(v *Value) bool { return v.Kind != KindNamed || v.Symbol.Kind() != facts.Method }
	if ref.Expression().Op != facts.OpMember || slices.ContainsFunc(methods, isOther) {
		return ref.Meanings
	}
	return [][]*Value{methods}
}
