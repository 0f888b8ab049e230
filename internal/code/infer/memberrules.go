package infer

import (
	"slices"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

// MemberRules are asked of the type's file. Those that search give nil if they find nothing.
type MemberRules interface {
	// OwnMember finds a member that is not inherited: in the type's body, in blocks that extend it, or apart.
	OwnMember(t Symbol, name string, m Mode) *Value
	// Constructors lists a type's own constructors.
	Constructors(t Symbol) []*Value
	// InheritedMember searches the supertypes, in the order that the language does.
	InheritedMember(t Symbol, name string, m Mode) *Value
	// SuperMember finds what code inside t means by a member of super.
	SuperMember(t Symbol, name string, m Mode) *Value
	// StaticMember finds a member of the type t itself, rather than of an instance.
	StaticMember(t *Value, name string, m Mode) *Value
	// ImplicitStatic gives a member that the type t has without declaring it.
	ImplicitStatic(t *Value, name string, m Mode) *Value
	// Reached may qualify what a receiver's member was found to be. It is asked of the file that uses the member.
	Reached(receiver, member *Value) *Value
	// AbsentMember says what a member is that the project does not define. It is asked of from, and never gives nil.
	AbsentMember(from *File, receiver *Value, name string, m Mode) *Value

	// DefinedApart gives the methods called name that stand outside any type, and spell their owner as t is spelled.
	DefinedApart(t Symbol, name string) []Symbol
	// Owns reports whether one of those methods belongs to t.
	Owns(t, method Symbol) bool
	// BlockParameters expresses the type parameters of a block, or of a method apart, as those of its type.
	BlockParameters(block, t Symbol) *Environment
}

type baseMembers struct{ *World }

func (b baseMembers) OwnMember(t Symbol, name string, m Mode) *Value {
	var own []*Value
	for _, block := range b.Types.Blocks(t) {
		switch found := b.Names.DeclaredIn(block, name, m); {
		case found == nil:
		case found.Kind == KindUnion || found.Kind == KindVariable && m != WantCallee:
			return found
		default:
			own = append(own, Under(found, t.File.Rules.BlockParameters(block, t)).Group()...)
		}
	}
	if m != WantType {
		own = append(own, b.Members.Apart(t, name)...)
	}
	// An example is "struct Table::Rep {}".
	if t.File.Traits.NestedTypesApart && words.StartsUpper(name) && areAllPrototypes(own) {
		nested := b.Namespaces.Find(t.File, t.FullName(), name, WantType)
		if nested != nil && nested.Group()[0].Symbol.IsType() {
			return nested
		}
	}
	return GroupOf(own)
}

func (b baseMembers) Constructors(t Symbol) (found []*Value) {
	for _, block := range b.Types.Blocks(t) {
		for child := range block.Children() {
			if child.IsConstructor() {
				found = append(found, Named(child))
			}
		}
	}
	return found
}

func (b baseMembers) InheritedMember(t Symbol, name string, m Mode) *Value {
	return b.Members.inFirst(b.Types.Supertypes(t), name, m)
}

func (b baseMembers) SuperMember(t Symbol, name string, m Mode) *Value {
	for _, super := range b.Types.Supertypes(t) {
		if super.Kind != KindInstance {
			continue
		}
		if found := b.Members.OnInstance(super, name, m, false); found != nil {
			return found
		}
	}
	return nil
}

func (b baseMembers) StaticMember(t *Value, name string, m Mode) *Value {
	instance := &Value{Kind: KindInstance, Symbol: t.Symbol, Parts: t.Parts}
	// An interface's function is chosen by the type that it is used for, so it may be overridden.
	if found := b.Members.OnInstance(instance, name, m, t.Symbol.IsInterface()); found != nil {
		return found
	}
	if found := t.Symbol.File.Rules.ImplicitStatic(t, name, m); found != nil {
		return found
	}
	return b.Members.inUnderlying(instance, name, m)
}

func (baseMembers) ImplicitStatic(t *Value, name string, _ Mode) *Value {
	if name == t.Symbol.File.Traits.NewMethod {
		return t
	}
	return nil
}

func (baseMembers) Reached(_, member *Value) *Value { return member }

func (b baseMembers) AbsentMember(from *File, v *Value, name string, m Mode) *Value {
	ofPart := func(part *Value) *Value { return b.Members.Of(from, part, name, m) }
	switch v.Kind {
	case KindUnknown, KindMissing:
		return Unknown
	case KindNone:
		if from.Traits.Dynamic {
			return None
		}
		return Unknown
	case KindNamespace:
		return NamespaceNamed(v.Symbol.File, JoinNames(v.Name, name))
	case KindModule, KindPackage, KindLost:
		return &Value{Kind: KindLost, Name: name}
	case KindGroup:
		return Union(Transform(PreferDefinitions(v.Parts), ofPart)...)
	case KindAll:
		parts := Transform(v.Parts, ofPart)
		if len(parts) == 0 || slices.Contains(parts, Unknown) {
			return Unknown
		}
		return parts[len(parts)-1]
	case KindSuper:
		if kind := v.Via.Symbol.Kind(); kind == facts.Module || kind == facts.Trait {
			return Unknown // It depends on what this is mixed into.
		}
		// Nearly every class calls its base's constructor, and that says nothing about which one it is.
		isOrdinary := v.Via.Kind == KindInstance && name != from.Traits.Constructor
		if isOrdinary && slices.ContainsFunc(b.Types.Ancestors(v.Via.Symbol), isUnfollowedBase) {
			return Unknown
		}
		return &Value{Kind: KindExternal, Name: name, Via: Opaque}
	case KindInstance, KindNamed, KindRecord:
		if v.Kind != KindRecord && b.Types.HasExternalAncestor(v.Symbol) {
			return &Value{Kind: KindExternal, Name: name, Via: v, Virtual: v.Kind == KindInstance}
		}
		return &Value{Kind: KindMissing, Name: name, Via: v}
	case KindTuple:
		if len(name) == 1 && name[0] >= '0' && name[0] <= '9' {
			return v.Part(int(name[0] - '0'))
		}
	case KindExternal:
		if from.Rules.MayHoldAnything(v) {
			return Unknown
		}
	}
	return &Value{Kind: KindExternal, Name: name, Via: v}
}

// isUnfollowedBase reports whether a supertype may be any class, as one that a variable holds may.
func isUnfollowedBase(v *Value) bool {
	return v.Kind == KindUnknown || v.Kind == KindVariable || v.Kind == KindNamed || v.Kind == KindUnion
}

func (b baseMembers) DefinedApart(t Symbol, name string) []Symbol {
	area := Area{Name: name, Family: t.File.Traits.Family}
	var paths func() []string
	switch t.File.Traits.MembersApart {
	case Nowhere, InBlocks:
		return nil
	case InSameFile:
		area.File, paths = t.File.Path, func() []string { return []string{t.File.Path} }
	case InSameFolder:
		area.Folder, paths = t.File.Dir, func() []string { return b.Paths.Defining(name).InFolder(t.File.Dir) }
	case BesideBlocks:
		area.File, paths = t.Name(), func() []string { return b.Paths.Defining(t.Name()).All }
	case Anywhere:
		paths = func() []string { return b.Paths.Defining(name).All }
	}
	return b.Members.ApartIn(area, t, paths)
}

func (b baseMembers) Owns(t, method Symbol) bool {
	return b.Types.IsInstanceOf(b.Types.OwnerOf(method), t)
}

func (baseMembers) BlockParameters(_, _ Symbol) *Environment { return nil }
