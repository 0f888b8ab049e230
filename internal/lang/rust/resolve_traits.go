package rust

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// associatedTypes gives those of a trait the meanings that they have for the type t.
func (r *rules) associatedTypes(t, trait infer.Symbol) (env *infer.Environment) {
	if trait.Kind() != facts.Trait || t.IsInterface() {
		return nil
	}
	for placeholder := range trait.Children() {
		if placeholder.Kind() != facts.TypeAlias {
			continue
		}
		own := r.Members.Own(t, placeholder.Name(), infer.WantType)
		if own == nil || own.Kind != infer.KindNamed {
			continue
		}
		if meant := r.Values.Underlying(infer.InstanceOf(own.Symbol)); meant != nil {
			env = env.Then(infer.Replace(placeholder, infer.Substitute(meant, own.Env)))
		}
	}
	return env
}

// libraryTraitOf gives the library's trait that a member's block implements, or nil.
func (r *rules) libraryTraitOf(member infer.Symbol) *infer.Value {
	if block := member.Parent(); block.IsExtension() {
		for _, trait := range r.Types.DeclaredSupertypes(block) {
			if trait.Kind == infer.KindForeign {
				return trait
			}
		}
	}
	return nil
}

// Reached knows that a Box and its like implement the standard traits themselves, mostly by calling the member.
func (r *rules) Reached(receiver, member *infer.Value) *infer.Value {
	// In "<usize as Offset>::new" the type has the method that the trait only declares.
	if receiver.Kind == infer.KindAll && receiver.Part(0).IsOutside() && member.Symbol.Parent().IsInterface() {
		if own := r.blockMembers(member.Symbol.File, receiver.Part(0), member.Symbol.Name()); len(own) == 1 {
			return own[0]
		}
	}
	isForwarded := member.Kind == infer.KindNamed && r.libraryTraitOf(member.Symbol) != nil
	const cloneable infer.Words = "Box Rc Arc Pin Cow"
	wrapper := r.Values.Plain(receiver)
	if isForwarded && wrapper.IsWrapper() && (member.Symbol.Name() != "clone" || cloneable.Has(wrapper.Name)) {
		return infer.Union(member, infer.External(member.Symbol.Name()))
	}
	return infer.Under(member, r.argumentsTypes(member))
}

// argumentsTypes gives "Z::Offset" in a method of Clock<Z> the meaning that it has for the receiver's argument.
// That is known only if the type has one parameter, and the method none.
func (r *rules) argumentsTypes(member *infer.Value) (env *infer.Environment) {
	if member.Kind != infer.KindNamed || member.Via == nil || len(member.Via.Parts) != 1 {
		return nil
	}
	argument, signature := r.Values.Plain(member.Via.Part(0)), member.Symbol.Facts().Signature
	isGeneric := strings.Contains(signature, member.Symbol.Name()+"<") || strings.Contains(signature, "Self::")
	if argument.Kind != infer.KindInstance || isGeneric || !strings.Contains(signature, "::") {
		return nil
	}
	for _, trait := range r.Types.Supertypes(argument.Symbol) {
		env = env.Then(r.associatedTypes(argument.Symbol, trait.Symbol))
	}
	return env
}

// blanketMember gives the method that a block such as "impl<T: Shape> Drawn for T" adds to an instance, or nil.
func (r *rules) blanketMember(from *infer.File, instance *infer.Value, name string) *infer.Value {
	var found []*infer.Value
	for method := range r.Files.Definitions(from, name) {
		block := method.Parent()
		if method.Kind() != facts.Method || block.Kind() != facts.Impl {
			continue
		}
		subject := r.Types.OwnerOf(block)
		if subject.Kind != infer.KindTypeVar || !r.meetsOwnBound(instance, subject.Part(0)) {
			continue
		}
		arguments := slices.Repeat([]*infer.Value{infer.Unknown}, int(subject.Expr))
		found = append(found, infer.Under(infer.Named(method), infer.Bind(block, append(arguments, instance))))
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// meetsOwnBound reports whether a bound has traits of the project's, and the instance implements them all.
func (r *rules) meetsOwnBound(instance, bound *infer.Value) bool {
	own := infer.Keep(traitsIn(bound), func(v *infer.Value) bool { return v.Kind == infer.KindInstance })
	isUnmet := func(trait *infer.Value) bool { return !r.Types.IsSubtype(instance.Symbol, trait.Symbol) }
	return len(own) > 0 && !slices.ContainsFunc(own, isUnmet)
}

func traitsIn(bound *infer.Value) (traits []*infer.Value) {
	if bound.Kind != infer.KindAll {
		return []*infer.Value{bound}
	}
	for _, part := range bound.Parts {
		traits = append(traits, traitsIn(part)...)
	}
	return traits
}

// MayStandFor goes by the trait that the method's block implements.
func (r *rules) MayStandFor(target, receiver infer.Symbol) bool {
	block := target.Parent()
	if !block.IsExtension() {
		return r.Base.MayStandFor(target, receiver)
	}
	return slices.ContainsFunc(r.Types.DeclaredSupertypes(block), func(trait *infer.Value) bool {
		if trait.Kind != infer.KindInstance {
			return false
		}
		return r.Types.IsSubtype(trait.Symbol, receiver) ||
			receiver.IsInterface() && r.Types.IsSubtype(receiver, trait.Symbol)
	})
}

// MayBeAdded asks whether the member's trait can be implemented for the receiver at all.
func (r *rules) MayBeAdded(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	verdict, owner, receiver := r.Base.MayBeAdded(ref, v, target), r.Types.OwnerOf(target), v.Via
	switch {
	case isInherent(receiver, v.Name):
		return infer.No
	case verdict == infer.Yes:
		// One type may implement From<A> and From<B>, and the library may implement it too, as it may a
		// trait for Box<A> that the project implements for Box<B>.
		isGeneric := func(trait *infer.Value) bool { return len(trait.Parts) > 0 }
		isShared := isGeneric(owner) && r.libraryTraitOf(target) != nil
		if isShared || slices.ContainsFunc(r.Types.DeclaredSupertypes(target.Parent()), isGeneric) {
			return infer.Maybe
		}
	case verdict == infer.No:
	case owner.IsOutside():
		return infer.MaybeIf(receiver.IsOutside() && mayDereferenceTo(receiver.Name, owner.Name))
	case receiver.Kind == infer.KindInstance || receiver.Kind == infer.KindNamed:
	case owner.Kind == infer.KindInstance && owner.Symbol.IsInterface():
		return infer.MaybeIf(r.mayServeLibraryTypes(owner.Symbol))
	case r.onlyForwards(target.Parent()):
		trait := r.Types.DeclaredSupertypes(target.Parent())[0].Symbol
		return infer.MaybeIf(r.mayServeLibraryTypes(trait))
	}
	return verdict
}

// mayDereferenceTo reports whether a value of one of a library's types may have the methods of another.
// A literal, and a value whose type has no name, may be of any.
func mayDereferenceTo(from, to string) bool {
	const pairs infer.Words = "String:str PathBuf:Path OsString:OsStr CString:CStr"
	return from == "" || from == "literal" || pairs.Has(from+":"+to)
}

// onlyForwards reports whether a block is like "impl<T: Shape> Shape for &T", and so adds no new kind of implementer.
func (r *rules) onlyForwards(block infer.Symbol) bool {
	if !block.IsExtension() {
		return false
	}
	traits, subject := r.Types.DeclaredSupertypes(block), r.Types.OwnerOf(block)
	if subject.IsWrapper() {
		subject = subject.Part(0)
	}
	if len(traits) == 0 || traits[0].Kind != infer.KindInstance || subject.Kind != infer.KindTypeVar {
		return false
	}
	bounds := traitsIn(subject.Part(0))
	return slices.ContainsFunc(bounds, func(v *infer.Value) bool { return r.Types.IsInstanceOf(v, traits[0].Symbol) })
}

// mayServeLibraryTypes reports whether a trait is implemented for anything but the project's own types.
func (r *rules) mayServeLibraryTypes(trait infer.Symbol) bool {
	serves, known := r.servesLibraryTypes[trait]
	if !known {
		r.Work.Aside(func() {
			serves = r.isNamedInMacro(trait) || slices.ContainsFunc(r.Subtypes.Of(trait), r.isForLibraryType)
		})
		r.servesLibraryTypes[trait] = serves
	}
	return serves
}

// orOfOwnTrait adds to the result of a method such as take, on a library's type, that of the project's traits which
// give such types a method of the same name.
func (r *rules) orOfOwnTrait(call infer.Call, method, result *infer.Value) *infer.Value {
	const everywhere infer.Words = "clone iter into_iter as_ref as_mut"
	if everywhere.Has(method.Name) {
		return result
	}
	for s := range r.Files.Definitions(call.From, method.Name) {
		trait := s.Parent()
		isOurs := trait.Kind() == facts.Trait && !s.File.IsMounted()
		if isOurs && s.Accepts(call.Count) && r.mayServeLibraryTypes(trait) {
			result = infer.Union(result, r.Calls.Result(call, infer.Named(s)))
		}
	}
	return result
}

func (r *rules) isForLibraryType(block infer.Implementation) bool {
	r.Work.Begin()
	owner := r.Types.OwnerOf(block.Symbol)
	isOurs := owner.Kind == infer.KindInstance && owner.Symbol.Kind() != facts.TypeAlias
	return block.Symbol.IsExtension() && !isOurs && !r.onlyForwards(block.Symbol)
}

// isNamedInMacro reports whether a macro's definition names a trait, and so may implement it for anything.
func (r *rules) isNamedInMacro(trait infer.Symbol) bool {
	for _, f := range r.Spellings.FilesIn(infer.Area{Name: trait.Name()}, trait.File) {
		uses := r.Files.Uses(f)
		for _, i := range f.RefsNamed(trait.Name()) {
			if f.Symbol(uses.Refs[i].From).Kind() == facts.Macro {
				return true
			}
		}
	}
	return false
}
