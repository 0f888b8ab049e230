package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Value is what an expression is known to be. Values do not change, and share their parts.
// A search that finds nothing gives a nil *Value; an evaluation that learns nothing gives Unknown.
type Value struct {
	Kind Kind
	// Virtual is set on a member that a subtype of Via may override.
	Virtual bool
	// Declared is set on a function or a record that is a type, so any object of that shape may be behind it.
	// On a union it says that the code names its alternatives, so that each of them does occur.
	Declared bool
	// wraps is set on an instance of a library's type that stands in for its first type argument.
	wraps bool
	// dormant is set by Dormant.
	dormant bool
	Marks   facts.Marks
	Symbol  Symbol
	// Via is the receiver that a member was looked up on.
	Via   *Value
	Name  string
	Parts []*Value
	// Table and Expr hold what is evaluated only when it is needed, under the type arguments in Env.
	Table *Table
	Expr  facts.ExprID
	Env   *Environment
}

// Kind says what a Value is, and which of its fields count.
type Kind uint8

// The kinds of values.
const (
	KindUnknown   Kind = iota
	KindNone           // null, which has no members
	KindLost           // a module that was not found and is no library's, or its member Name
	KindExternal       // Name, defined outside the project; a member of Via, if that is set
	KindForeign        // an instance of the external type Name, with the type arguments Parts
	KindBuiltin        // an instance of the language's own type Name
	KindMissing        // the member Name, which Via does not have
	KindNamed          // Symbol itself, with the type arguments Parts
	KindVariable       // a variable or a field called Name, whose value is Expr
	KindInstance       // an instance of Symbol, with the type arguments Parts
	KindSuper          // the instance Via, seen as its supertypes
	KindTypeVar        // type parameter number Expr of Symbol, bounded by Parts[0]
	KindModule         // the file or the block Symbol
	KindPackage        // the folder Name, as Symbol's file sees it
	KindNamespace      // the dotted Name, as Symbol's file sees it
	KindFunc           // the OpFunc Expr
	KindCallback       // a function that a library calls with Parts
	KindRecord         // the OpRecord Expr
	KindList           // of Parts[0]
	KindMap            // from Parts[0] to Parts[1]
	KindTuple          // of Parts
	KindUnion          // one of Parts
	KindAll            // each of Parts
	KindGroup          // Parts are definitions of one name: overloads, or a prototype and its body
	KindDeferred       // a type that the rules work out from the OpFunc Expr, once Env has its type arguments
)

// The values that say nothing but their kind.
var (
	Unknown = &Value{Kind: KindUnknown}
	None    = &Value{Kind: KindNone}
	Lost    = &Value{Kind: KindLost}
	// Opaque is an instance of some type outside the project.
	Opaque = &Value{Kind: KindForeign}
)

// Named gives a symbol itself.
func Named(s Symbol) *Value { return &Value{Kind: KindNamed, Symbol: s} }

// Dormant marks definitions as what a name means only in an unusual build. A reference is possible for them, and
// they cast no doubt on its other meanings.
func Dormant(v *Value) *Value { return changeLeaves(v, func(leaf *Value) { leaf.dormant = true }) }

// InstanceOf gives a value of the type s.
func InstanceOf(s Symbol) *Value { return &Value{Kind: KindInstance, Symbol: s} }

// ModuleOf gives a file or a block as a module.
func ModuleOf(s Symbol) *Value { return &Value{Kind: KindModule, Symbol: s} }

// PackageAt gives a folder as a file imports it.
func PackageAt(from *File, dir string) *Value {
	return &Value{Kind: KindPackage, Symbol: from.Top(), Name: dir}
}

// NamespaceNamed gives a dotted name as a file sees it.
func NamespaceNamed(from *File, dotted string) *Value {
	return &Value{Kind: KindNamespace, Symbol: from.Top(), Name: dotted}
}

// External gives something that is defined outside the project.
func External(name string) *Value { return &Value{Kind: KindExternal, Name: name} }

// ListOf gives a sequence.
func ListOf(element *Value) *Value { return &Value{Kind: KindList, Parts: []*Value{element}} }

// TupleOf gives several values at once.
func TupleOf(items ...*Value) *Value { return &Value{Kind: KindTuple, Parts: items} }

// CallbackOf gives a function that a library calls with these arguments.
func CallbackOf(arguments ...*Value) *Value { return &Value{Kind: KindCallback, Parts: arguments} }

// GroupOf gives nil for no definitions, and a single one as it is.
func GroupOf(definitions []*Value) *Value { return combine(KindGroup, definitions) }

func combine(kind Kind, parts []*Value) *Value {
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return &Value{Kind: kind, Parts: parts}
}

// maxAlternatives bounds a union, and leaves room for the nodes of a syntax tree. One with more is unknown.
const maxAlternatives = 64

// Union gives any one of the values. Null drops out, since nothing can be called on it.
func Union(values ...*Value) *Value {
	if len(values) == 1 {
		return values[0]
	}
	var parts []*Value
	for _, v := range values {
		for _, alternative := range v.Alternatives() {
			if alternative != None && !slices.ContainsFunc(parts, alternative.equals) {
				parts = append(parts, alternative)
			}
		}
		if len(parts) > maxAlternatives {
			return Unknown
		}
	}
	if len(parts) == 0 {
		return None
	}
	return combine(KindUnion, parts)
}

// Alternatives gives the parts of a union, or else v alone.
func (v *Value) Alternatives() []*Value { return v.split(KindUnion) }

// Group gives the parts of a group, or else v alone.
func (v *Value) Group() []*Value { return v.split(KindGroup) }

func (v *Value) split(kind Kind) []*Value {
	if v.Kind == kind {
		return v.Parts
	}
	return []*Value{v}
}

// Part is unknown past the end.
func (v *Value) Part(i int) *Value {
	if i < 0 || i >= len(v.Parts) {
		return Unknown
	}
	return v.Parts[i]
}

// With gives a changed copy.
func (v *Value) With(change func(*Value)) *Value {
	changed := *v
	change(&changed)
	return &changed
}

// Or gives other if v is nil.
func (v *Value) Or(other *Value) *Value {
	if v != nil {
		return v
	}
	return other
}

func (v *Value) equals(other *Value) bool {
	if v == other {
		return true
	}
	sameThing := v.Kind == other.Kind && v.Symbol == other.Symbol && v.Name == other.Name && v.Via == other.Via
	sameExpr := v.Table == other.Table && v.Expr == other.Expr && v.Env == other.Env
	return sameThing && sameExpr && v.Marks == other.Marks && slices.Equal(v.Parts, other.Parts)
}

// IsOutside reports whether v is an instance of a type that the project does not define.
func (v *Value) IsOutside() bool { return v.Kind == KindForeign || v.Kind == KindBuiltin }

// IsType reports whether v is one of the project's types itself, rather than an instance of it.
func (v *Value) IsType() bool { return v.Kind == KindNamed && v.Symbol.IsType() }

// Transform applies f to each value.
func Transform(values []*Value, f func(*Value) *Value) []*Value {
	if len(values) == 0 {
		return nil
	}
	results := make([]*Value, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

// Keep gives a new list of the values that pass a test.
func Keep(values []*Value, test func(*Value) bool) []*Value {
	return slices.DeleteFunc(slices.Clone(values), func(v *Value) bool { return !test(v) })
}

// PreferDefinitions drops the declarations from a group that has something better.
func PreferDefinitions(group []*Value) []*Value {
	definitions := Keep(group, func(v *Value) bool { return !v.Symbol.Facts().Declaration })
	if len(definitions) == 0 {
		return group
	}
	return definitions
}

// areAllPrototypes reports whether the bodies of all these may be in other files.
func areAllPrototypes(group []*Value) bool {
	return !slices.ContainsFunc(group, func(v *Value) bool { return !isPrototype(v) })
}

func isPrototype(v *Value) bool { return v.Kind == KindNamed && v.Symbol.Facts().Declaration }

// Certainty is an answer that may be open. A greater one is more certain.
type Certainty uint8

// The certainties.
const (
	No Certainty = iota
	Maybe
	Yes
)

// MaybeIf gives Maybe or No.
func MaybeIf(possible bool) Certainty {
	if possible {
		return Maybe
	}
	return No
}
