package infer

import (
	"iter"
	"slices"

	"codetree/internal/code/facts"
)

// Types tells which symbols are one thing, and what a type extends or implements.
type Types struct{ *World }

// TypeRules are asked of the file of the first symbol.
type TypeRules interface {
	// AreParts reports whether two symbols are parts of one thing, as a prototype and its body are.
	// They differ, but have the same name and family, and both are types or neither is.
	AreParts(a, b Symbol) bool
	// PartKeys lets an index find the parts of s. If a and b are parts, then a key of a, given its own
	// Declaration, equals a key of b, given the opposite of its own.
	PartKeys(s Symbol, declaration bool) []PartKey
	// Specialisations gives the functions that are called in place of s, or s in place of them, for some type
	// arguments. They are among namesakes, and must keep the same name.
	Specialisations(s Symbol, namesakes []Symbol) []Symbol
	// Namesakes visits the symbols among which a type's other blocks are. It gives nil if types have none.
	Namesakes(t Symbol) iter.Seq[Symbol]
	// IsStructural reports whether types may implement iface without naming it.
	IsStructural(iface Symbol) bool
	// Satisfies tells whether a type has the methods that an interface asks for.
	Satisfies(t, iface Symbol) Certainty
	// MayBe reports whether an instance of t may be what a value of the type receiver holds.
	MayBe(t, receiver Symbol) bool
}

// PartKey is something that the parts of one thing have in common. File is nil if they may be in any.
type PartKey struct {
	File        *File
	Name        string
	Declaration bool
}

// Identity is a key under which an index files a symbol.
type Identity struct {
	symbol Symbol
	part   PartKey
}

// IdentitiesOf gives the keys to file s under.
func IdentitiesOf(s Symbol) []Identity { return identities(s, s.Facts().Declaration) }

// IdentitiesLike gives the keys under which s, and every symbol that is the Same, is filed.
func IdentitiesLike(s Symbol) []Identity { return identities(s, !s.Facts().Declaration) }

func identities(s Symbol, declaration bool) []Identity {
	keys := []Identity{{symbol: s}}
	if s.Exists() {
		for _, part := range s.File.Rules.PartKeys(s, declaration) {
			keys = append(keys, Identity{part: part})
		}
	}
	return keys
}

// Same reports whether two symbols are one, or parts of one thing.
func (x *Types) Same(a, b Symbol) bool {
	if a == b {
		return true
	}
	areAlike := a.Name() == b.Name() && a.Exists() && a.IsType() == b.IsType()
	return areAlike && a.File.Traits.Family == b.File.Traits.Family && a.File.Rules.AreParts(a, b)
}

// IsInstanceOf reports whether v is a value of the type t itself.
func (x *Types) IsInstanceOf(v *Value, t Symbol) bool {
	return v.Kind == KindInstance && x.Same(v.Symbol, t)
}

// OwnerOf gives an instance of the type that s is a member of, or that s extends if it is a block.
func (x *Types) OwnerOf(s Symbol) *Value {
	switch parent := s.Parent(); {
	case s.Facts().Owner != 0:
		return x.Exprs.Eval(&s.File.Declared, s.Facts().Owner, AsInstance)
	case parent.IsExtension():
		return x.OwnerOf(parent)
	case parent.IsType() && !s.IsLocal():
		return InstanceOf(parent)
	}
	return Unknown
}

// Blocks gives a type and the other blocks that hold its members.
func (x *Types) Blocks(t Symbol) []Symbol {
	blocks := []Symbol{t}
	namesakes := t.File.Rules.Namesakes(t)
	if namesakes == nil {
		return blocks
	}
	found := x.Work.Remember(t.Key(lookupBlocks, "", 0), TupleOf(), func() *Value {
		var others []*Value
		for s := range namesakes {
			extends := s.IsExtension() && x.IsInstanceOf(x.OwnerOf(s), t)
			if extends || s != t && x.Same(s, t) {
				others = append(others, Named(s))
			}
		}
		return TupleOf(others...)
	})
	for _, other := range found.Parts {
		blocks = append(blocks, other.Symbol)
	}
	return blocks
}

// Supertypes gives instances of what a type directly extends, implements or embeds.
func (x *Types) Supertypes(t Symbol) (supers []*Value) {
	for _, block := range x.Blocks(t) {
		supers = append(supers, x.DeclaredSupertypes(block)...)
	}
	return supers
}

// DeclaredSupertypes is Supertypes for one block alone.
func (x *Types) DeclaredSupertypes(block Symbol) []*Value {
	return x.Exprs.EvalList(&block.File.Declared, supersOf(block), AsInstance)
}

func supersOf(block Symbol) []facts.ExprID { return block.File.Exprs.At(block.Facts().Supers).List }

// Ancestors gives all the supertypes of a type, each once and the nearest first, and what it is an alias of.
func (x *Types) Ancestors(t Symbol) []*Value {
	return x.Work.Remember(t.Key(lookupAncestors, "", 0), TupleOf(), func() *Value {
		var found []*Value
		seen := map[Symbol]bool{t: true}
		for queue := []Symbol{t}; len(queue) > 0; queue = queue[1:] {
			supers := x.Supertypes(queue[0])
			if aliased := x.Values.Underlying(InstanceOf(queue[0])); aliased != nil {
				supers = append(supers, aliased.split(KindAll)...)
			}
			for _, super := range supers {
				if super.Kind != KindInstance {
					found = append(found, super)
				} else if !seen[super.Symbol] {
					seen[super.Symbol] = true
					found, queue = append(found, super), append(queue, super.Symbol)
				}
			}
		}
		return TupleOf(found...)
	}).Parts
}

// HasExternalAncestor reports whether a type may inherit members that the project does not show.
func (x *Types) HasExternalAncestor(t Symbol) bool {
	isForeign := func(v *Value) bool { return v.Kind == KindForeign }
	return !t.File.Traits.NoInheritance && slices.ContainsFunc(x.Ancestors(t), isForeign)
}

// IsSubtype counts a type as its own subtype.
func (x *Types) IsSubtype(t, of Symbol) bool {
	return x.Same(t, of) || slices.ContainsFunc(x.Ancestors(t), func(v *Value) bool { return x.IsInstanceOf(v, of) })
}

// Requirements lists the methods of an interface and of those that it extends.
func (x *Types) Requirements(iface Symbol) (methods []Symbol) {
	for _, t := range append([]*Value{InstanceOf(iface)}, x.Ancestors(iface)...) {
		if t.Kind != KindInstance {
			continue
		}
		for child := range t.Symbol.Children() {
			if child.Kind() == facts.Method {
				methods = append(methods, child)
			}
		}
	}
	return methods
}

// HasMethods tells whether a type has each method that an interface asks for. judge says how well the type's
// member of that name, which may be nil, meets the requirement.
func (x *Types) HasMethods(t, iface Symbol, judge func(found *Value, wanted Symbol) Certainty) Certainty {
	verdict := Yes
	for _, wanted := range x.Requirements(iface) {
		found := x.Members.Find(InstanceOf(t), wanted.Name(), WantCallee)
		if found == nil && x.HasExternalAncestor(t) {
			verdict = min(verdict, Maybe)
			continue
		}
		verdict = min(verdict, judge(found, wanted))
		if verdict == No {
			break
		}
	}
	return verdict
}

type baseTypes struct{ *World }

func (baseTypes) AreParts(a, b Symbol) bool {
	return a.IsType() && a.File.Traits.Reopens && a.FullName() == b.FullName()
}

func (baseTypes) PartKeys(s Symbol, _ bool) []PartKey {
	if s.IsType() && s.File.Traits.Reopens {
		return []PartKey{{Name: s.FullName()}}
	}
	return nil
}

func (baseTypes) Specialisations(Symbol, []Symbol) []Symbol { return nil }

func (b baseTypes) Namesakes(t Symbol) iter.Seq[Symbol] {
	if !t.File.Traits.Reopens {
		return nil
	}
	return b.Files.DefinitionsAmong(b.Files.DefiningNear(t.File, t.Name()), t.File, t.Name())
}

func (baseTypes) IsStructural(iface Symbol) bool {
	return iface.File.Traits.Structural && iface.IsInterface()
}

// Satisfies goes by the methods' names alone, so it is never certain.
func (b baseTypes) Satisfies(t, iface Symbol) Certainty {
	isThere := func(found *Value, _ Symbol) Certainty { return MaybeIf(found != nil) }
	return min(Maybe, b.Types.HasMethods(t, iface, isThere))
}

func (b baseTypes) MayBe(t, receiver Symbol) bool {
	if b.Types.IsSubtype(t, receiver) {
		return true
	}
	return receiver.File.Rules.IsStructural(receiver) && t.File.Rules.Satisfies(t, receiver) != No
}
