package infer

import "codetree/internal/code/facts"

// IsVague reports whether v may be of several types, or of one that has not been worked out.
func IsVague(v *Value) bool {
	switch v.Kind {
	case KindUnknown, KindTypeVar, KindUnion, KindAll, KindLost:
		return true
	case KindInstance:
		return v.Symbol.Kind() == facts.TypeAlias
	}
	return false
}

// topTypes are the usual names of the type that every value has.
const topTypes Words = "any Any Object object"

// IsTop reports whether every value is of this type.
func IsTop(v *Value) bool {
	if v.Kind == KindRecord {
		return len(v.Table.At(v.Expr).List) == 0
	}
	return v.IsOutside() && topTypes.Has(v.Name)
}

// Equal tells whether two values are of one type. It looks depth levels into lists, tuples and the like,
// and not at type arguments.
func (x *Types) Equal(a, b *Value, depth int) Certainty {
	switch {
	case b.Kind == KindInstance && x.IsInstanceOf(a, b.Symbol), IsTop(a) && IsTop(b):
		return Yes
	case IsVague(a) || IsVague(b) || depth == 0:
		return Maybe
	case a.IsOutside() && b.IsOutside():
		if a.Name == b.Name {
			return Yes
		}
		return No
	case a.Kind != b.Kind || a.Kind == KindInstance:
		return No
	}
	return x.AllEqual(a.Parts, b.Parts, depth-1)
}

// AllEqual is Equal for two lists.
func (x *Types) AllEqual(a, b []*Value, depth int) Certainty {
	if len(a) != len(b) {
		return No
	}
	verdict := Yes
	for i := range a {
		verdict = min(verdict, x.Equal(a[i], b[i], depth))
	}
	return verdict
}
