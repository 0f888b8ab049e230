package rust

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "rust", ScopesAreModules: true, ImportsNames: true, ImportsEveryKind: true,
		WildcardsAreVariants: true,
		WholeTypes:           true, NoInheritance: true, Reopens: true, MembersApart: infer.InBlocks,
	},
	Library: library, Dependencies: &ecosystem,
	New: func(base infer.Base) infer.Rules {
		return &rules{Base: base, servesLibraryTypes: map[infer.Symbol]bool{}, flags: map[string]bool{}}
	},
}

type rules struct {
	infer.Base
	// crates maps the name of each library crate to the path of its root. It is nil until Cargo.toml has been read.
	crates map[string]string
	// servesLibraryTypes says of each trait that was asked about whether a library's type may implement it.
	servesLibraryTypes map[infer.Symbol]bool
	// flags remembers what maySet has said.
	flags map[string]bool
}

// isMacroCall goes by the one kind of call whose arguments are not counted.
func isMacroCall(ref *facts.Ref) bool { return ref.Role == facts.RoleCall && ref.Args < 0 }

func (r *rules) ModeOf(ref *facts.Ref) infer.Mode {
	if isMacroCall(ref) {
		return infer.WantMacro
	}
	return r.Base.ModeOf(ref)
}

func (r *rules) CouldReach(ref infer.Reference, target infer.Symbol) bool {
	if target.Kind() == facts.Field && ref.Role == facts.RoleCall {
		return false // A field and a method may share a name, and only a call means the method.
	}
	// A function that takes no self is called by a path alone. Most calls that only share its name are of methods.
	isAssociated := target.Kind() == facts.Method && !strings.Contains(target.Facts().Signature, "self")
	if isAssociated && ref.Role == facts.RoleCall && ref.Args == 0 && !target.Accepts(0) {
		return false
	}
	return (target.Kind() == facts.Macro) == isMacroCall(ref.Ref)
}

// Suits keeps macros apart from all else, and functions from what starts a path.
func (r *rules) Suits(s infer.Symbol, m infer.Mode) infer.Suitability {
	if (s.Kind() == facts.Macro) != (m == infer.WantMacro) || m == infer.WantReceiver && s.Kind().IsCallable() {
		return infer.Unsuited
	}
	return r.Base.Suits(s, m)
}

// AreParts joins the variants of a local function for different builds. A type has only one definition.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	return isConditionalLocal(a) && isConditionalLocal(b) && a.Parent() == b.Parent()
}

// isConditionalLocal goes by a span that starts with an attribute, since that is where a cfg stands.
func isConditionalLocal(s infer.Symbol) bool {
	return s.IsLocal() && s.Kind() == facts.Function && s.Facts().Start.Line < s.Facts().NameLine
}

func (r *rules) PartKeys(s infer.Symbol, _ bool) []infer.PartKey {
	if !isConditionalLocal(s) {
		return nil
	}
	return []infer.PartKey{{File: s.File, Name: s.Facts().Qualified}}
}

// OwnMember prefers an inherent member to those from traits, any of which may be the one in scope.
func (r *rules) OwnMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	var inherent, fromTraits []*infer.Value
	for _, block := range r.Types.Blocks(t) {
		switch found := r.Names.DeclaredIn(block, name, m); {
		case found == nil:
		case block != t && block.Facts().Supers != 0:
			fromTraits = append(fromTraits, infer.Under(found, r.BlockParameters(block, t)))
		case found.Kind == infer.KindVariable && m == infer.WantCallee && t.Kind() != facts.Enum:
			// A field is called only in brackets, though a variant is called as it stands.
		case found.Kind == infer.KindUnion || found.Kind == infer.KindVariable && m != infer.WantCallee:
			return found
		default:
			inherent = append(inherent, infer.Under(found, r.BlockParameters(block, t)).Group()...)
		}
	}
	if len(inherent) == 0 && len(fromTraits) > 0 {
		if r.aliasedHasInherent(t, name, m) {
			return nil
		}
		return infer.Union(fromTraits...)
	}
	// Those of one header are variants for different builds. Those of "impl Wheel<A>" and "impl Wheel<B>" are rivals.
	isRival := func(v *infer.Value) bool {
		block, first := v.Symbol.Parent(), inherent[0].Symbol.Parent()
		return block.IsExtension() && first.IsExtension() && block.Facts().Signature != first.Facts().Signature
	}
	if slices.ContainsFunc(inherent, isRival) {
		return infer.Union(inherent...)
	}
	return infer.GroupOf(inherent)
}

// aliasedHasInherent reports whether t is an alias of a type that has a member of its own by this name.
func (r *rules) aliasedHasInherent(t infer.Symbol, name string, m infer.Mode) bool {
	if t.Kind() != facts.TypeAlias {
		return false
	}
	member := r.Members.Find(r.Values.Underlying(infer.InstanceOf(t)), name, m)
	return member != nil && member.Symbol.Parent().Kind() == facts.Impl && member.Symbol.Parent().Facts().Supers == 0
}

// BlockParameters matches those of "impl<A, B> Pair<B, A>" to the type's by where they stand in its arguments.
func (r *rules) BlockParameters(block, t infer.Symbol) *infer.Environment {
	if block.Kind() != facts.Impl {
		return nil
	}
	var parameters []*infer.Value
	for i, argument := range r.Types.OwnerOf(block).Parts {
		if argument.Kind != infer.KindTypeVar || argument.Symbol != block {
			continue
		}
		for len(parameters) <= int(argument.Expr) {
			parameters = append(parameters, infer.Unknown)
		}
		parameters[argument.Expr] = infer.TypeParameter(t, i, argument.Parts...)
	}
	return infer.Bind(block, parameters)
}

// InheritedMember also follows an implementation of Deref.
func (r *rules) InheritedMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	if found := r.Base.InheritedMember(t, name, m); found != nil && !r.aliasedHasInherent(t, name, m) {
		return infer.Under(found, r.associatedTypes(t, found.Symbol.Parent()))
	}
	target := r.Members.Own(t, "Target", infer.WantType)
	if target == nil || target.Kind != infer.KindNamed {
		return nil
	}
	aliased := r.Values.Underlying(infer.InstanceOf(target.Symbol)).Or(infer.Unknown)
	return r.Members.Find(infer.Substitute(aliased, target.Env), name, m)
}

func (r *rules) StaticMember(t *infer.Value, name string, m infer.Mode) *infer.Value {
	if m == infer.WantValue {
		m = infer.WantCallee // A path cannot name a field.
	}
	return r.Base.StaticMember(t, name, m)
}

// ParameterOf takes the call of a type for that of a tuple struct.
func (r *rules) ParameterOf(from *infer.File, callee *infer.Value, position int) *infer.Value {
	if callee.Kind != infer.KindNamed {
		return r.Base.ParameterOf(from, callee, position)
	}
	return r.Members.Find(infer.InstanceOf(callee.Symbol), strconv.Itoa(position), infer.WantValue).Or(infer.Unknown)
}

// MayMean knows that a method of a value of unknown type is named only to be called. Otherwise it is a field.
func (r *rules) MayMean(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	isField := v.Kind == infer.KindUnknown && ref.Role == facts.RoleValue && ref.Expression().Op == facts.OpMember
	if isField && target.Kind() == facts.Method {
		return infer.No
	}
	return r.Base.MayMean(ref, v, target)
}
