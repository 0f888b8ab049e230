package resolve

import (
	"slices"

	"codetree/internal/code/facts"
)

// value is what an expression is known to be. Values do not change, and share their parts.
type value struct {
	kind valueKind
	// virtual is set on a member that a subtype of via may override.
	virtual bool
	// declared is set on a record that is a type, so any object of that shape may be behind it.
	declared bool
	symbol   symbol
	// via is the receiver that a member was looked up on.
	via   *value
	name  string
	parts []*value
	// table and expr hold what is evaluated only when it is needed, under the type arguments in env.
	table *table
	expr  facts.ExprID
	env   *environment
}

type valueKind uint8

const (
	kindUnknown   valueKind = iota
	kindNone                // null, which has no members
	kindLost                // from a module of this project that could not be found
	kindExternal            // name, defined outside the project; a member of via, if that is set
	kindForeign             // an instance of the external type name, with the type arguments parts
	kindBuiltin             // an instance of the language's own type name
	kindMissing             // the member name, which via does not have
	kindNamed               // symbol itself, with the type arguments parts
	kindVariable            // a variable or a field called name, whose value is expr
	kindInstance            // an instance of symbol, with the type arguments parts
	kindSuper               // the instance via, seen as its supertypes
	kindTypeVar             // type parameter number expr of symbol, bounded by parts[0]
	kindModule              // the file or the block symbol
	kindPackage             // the folder name, as symbol's file sees it
	kindNamespace           // the dotted name, as symbol's file sees it
	kindFunc                // the OpFunc expr
	kindCallback            // a function that a library calls with parts
	kindRecord              // the OpRecord expr
	kindList                // of parts[0]
	kindMap                 // from parts[0] to parts[1]
	kindTuple               // of parts
	kindUnion               // one of parts
	kindAll                 // each of parts
	kindGroup               // parts are definitions of one name: overloads, or a prototype and its body
)

var (
	unknown = &value{kind: kindUnknown}
	none    = &value{kind: kindNone}
	lost    = &value{kind: kindLost}
	// opaque is an instance of some type outside the project.
	opaque = &value{kind: kindForeign}
)

// environment gives the type parameters of owner their arguments. outer applies to the result.
type environment struct {
	owner     symbol
	arguments []*value
	outer     *environment
}

// maxAlternatives bounds a union; one with more is unknown.
const maxAlternatives = 24

func named(s symbol) *value      { return &value{kind: kindNamed, symbol: s} }
func instanceOf(s symbol) *value { return &value{kind: kindInstance, symbol: s} }
func moduleOf(s symbol) *value   { return &value{kind: kindModule, symbol: s} }
func external(name string) *value {
	return &value{kind: kindExternal, name: name}
}
func listOf(element *value) *value   { return &value{kind: kindList, parts: []*value{element}} }
func tupleOf(items ...*value) *value { return &value{kind: kindTuple, parts: items} }

// part is unknown past the end.
func (v *value) part(i int) *value {
	if i < 0 || i >= len(v.parts) {
		return unknown
	}
	return v.parts[i]
}

func (v *value) with(change func(*value)) *value {
	changed := *v
	change(&changed)
	return &changed
}

func (v *value) equals(other *value) bool {
	return v == other || v.kind == other.kind && v.symbol == other.symbol && v.name == other.name && v.via == other.via &&
		v.table == other.table && v.expr == other.expr && v.env == other.env && slices.Equal(v.parts, other.parts)
}

func union(values ...*value) *value {
	if len(values) == 1 {
		return values[0]
	}
	var parts []*value
	for _, v := range values {
		for _, alternative := range v.alternatives() {
			if alternative != none && !slices.ContainsFunc(parts, alternative.equals) {
				parts = append(parts, alternative)
			}
		}
		if len(parts) > maxAlternatives {
			return unknown
		}
	}
	if len(parts) == 0 {
		return none
	}
	return combine(kindUnion, parts)
}

// combine gives nil for no parts, and a single part as it is.
func combine(kind valueKind, parts []*value) *value {
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return &value{kind: kind, parts: parts}
}

func (v *value) alternatives() []*value { return v.split(kindUnion) }

func (v *value) split(kind valueKind) []*value {
	if v.kind == kind {
		return v.parts
	}
	return []*value{v}
}

func transform(values []*value, f func(*value) *value) []*value {
	if len(values) == 0 {
		return nil
	}
	results := make([]*value, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

// maxSubstitutionDepth bounds the work on types that grow with each use.
const maxSubstitutionDepth = 5

// substitute replaces type parameters by their arguments.
func substitute(v *value, env *environment) *value {
	for ; env != nil; env = env.outer {
		v = substituteOnce(v, env, maxSubstitutionDepth)
	}
	return v
}

func substituteOnce(v *value, env *environment, depth int) *value {
	switch {
	case v.kind == kindTypeVar:
		if v.symbol == env.owner && int(v.expr) < len(env.arguments) && env.arguments[v.expr] != unknown {
			return env.arguments[v.expr]
		}
		return v
	case v.table != nil:
		return v.with(func(v *value) { v.env = v.env.then(bind(env.owner, env.arguments)) })
	case len(v.parts) == 0:
		return v
	case depth == 0:
		return unknown
	}
	parts := transform(v.parts, func(part *value) *value { return substituteOnce(part, env, depth-1) })
	if v.kind == kindUnion {
		return union(parts...)
	}
	return v.with(func(v *value) { v.parts = parts })
}

// bind gives nil if there are no arguments.
func bind(owner symbol, arguments []*value) *environment {
	if len(arguments) == 0 {
		return nil
	}
	return &environment{owner: owner, arguments: arguments}
}

// then is the environment that applies e and next after it.
func (e *environment) then(next *environment) *environment {
	if e == nil {
		return next
	}
	if next == nil {
		return e
	}
	return &environment{e.owner, e.arguments, e.outer.then(next)}
}
