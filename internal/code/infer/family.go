package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Families relates a member to those that it overrides and that override it. It serves one question.
type Families struct {
	*World
	// definitions are all that bear the name.
	definitions []Symbol
	byIdentity  identityIndex
	// namesakes are the members among them, with the types that they belong to.
	namesakes []namesake
	byOwner   identityIndex
	// inInterfaces has the places of the namesakes whose owners are interfaces.
	inInterfaces []int
	overrides    map[Symbol]*implementationList
}

type namesake struct{ member, owner Symbol }

// FamiliesOf prepares questions about the members that have the name of s.
func FamiliesOf(w *World, s Symbol) *Families {
	x := &Families{
		World: w, definitions: slices.Collect(w.Files.Definitions(s.File, s.Name())),
		byIdentity: identityIndex{}, byOwner: identityIndex{}, overrides: map[Symbol]*implementationList{},
	}
	mayOverride := s.IsMember() && !s.IsConstructor() && !s.IsType()
	for place, each := range x.definitions {
		x.byIdentity.add(each, place)
		if mayOverride && each.IsMember() && !each.IsType() && !each.IsExtension() {
			x.addNamesake(namesake{each, x.ownerOf(each)})
		}
	}
	return x
}

func (x *Families) addNamesake(n namesake) {
	switch place := len(x.namesakes); {
	case !n.owner.Exists():
	case n.owner.IsInterface():
		x.inInterfaces = append(x.inInterfaces, place)
	default:
		x.byOwner.add(n.owner, place)
	}
	x.namesakes = append(x.namesakes, n)
}

// ownerOf does not exist for the member of an unnamed object or of a library's type.
func (x *Families) ownerOf(member Symbol) Symbol {
	x.Work.Begin()
	if owner := x.Types.OwnerOf(member); owner.Kind == KindInstance {
		return owner.Symbol
	}
	return Symbol{}
}

// Above gives the members that s overrides or implements, by path.
func (x *Families) Above(s Symbol) (found []Implementation) {
	lower := namesake{s, x.ownerOf(s)}
	for _, place := range x.mayBeAbove(lower) {
		upper := x.namesakes[place]
		if upper.member == s {
			continue
		}
		// A subtype may implement an interface with a member that it inherits, so any interface may count.
		x.Work.Begin()
		if upper.owner.IsInterface() || lower.owner.Exists() && x.Types.IsSubtype(lower.owner, upper.owner) {
			if verdict := x.takesPlaceOf(lower, upper); verdict != No {
				found = append(found, Implementation{upper.member, verdict})
			}
		}
	}
	return found
}

// mayBeAbove gives the places of the namesakes that belong to an interface, to the type of lower or to an ancestor.
func (x *Families) mayBeAbove(lower namesake) []int {
	if !lower.owner.Exists() || len(x.byOwner) == 0 {
		return x.inInterfaces
	}
	x.Work.Begin()
	types := []Symbol{lower.owner}
	for _, ancestor := range x.Types.Ancestors(lower.owner) {
		if ancestor.Kind == KindInstance {
			types = append(types, ancestor.Symbol)
		}
	}
	places := append(x.byOwner.like(types...), x.inInterfaces...)
	slices.Sort(places)
	return places
}

// Below gives the members that override or implement s, by path.
func (x *Families) Below(s Symbol) []Implementation {
	upper := namesake{s, x.ownerOf(s)}
	if !upper.owner.Exists() || len(x.namesakes) == 0 {
		return nil
	}
	found := listImplementations(x.overridesOf(upper).all)
	if x.hasUndeclaredImplementers(upper.owner) {
		for _, lower := range x.namesakes {
			if x.certaintyIn(found, lower.member) == No && x.mayImplementSilently(lower, upper) {
				found.add(Implementation{lower.member, Maybe})
			}
		}
	}
	return found.all
}

func (x *Families) takesPlaceOf(lower, upper namesake) Certainty {
	if verdict := x.certaintyIn(x.overridesOf(upper), lower.member); verdict != No {
		return verdict
	}
	return MaybeIf(x.hasUndeclaredImplementers(upper.owner) && x.mayImplementSilently(lower, upper))
}

func (x *Families) certaintyIn(found *implementationList, s Symbol) Certainty {
	for _, place := range found.index.like(s) {
		each := found.all[place]
		if x.Types.Same(each.Symbol, s) {
			return each.Certainty
		}
	}
	return No
}

func (x *Families) overridesOf(upper namesake) *implementationList {
	found, known := x.overrides[upper.member]
	if !known {
		found = listImplementations(x.Subtypes.Overrides(upper.member, upper.owner))
		x.overrides[upper.member] = found
	}
	return found
}

// hasUndeclaredImplementers reports whether objects may implement a type without Subtypes knowing of it.
func (x *Families) hasUndeclaredImplementers(t Symbol) bool {
	x.Work.Begin()
	return t.File.Traits.Dynamic && t.File.Rules.IsStructural(t)
}

func (x *Families) mayImplementSilently(lower, upper namesake) bool {
	x.Work.Begin()
	isOther := lower.member != upper.member && !lower.owner.IsInterface()
	return isOther && lower.member.File.Rules.MayStandFor(lower.member, upper.owner)
}

// MayOverrideLibrary reports whether a library may call s, because s takes the place of one of its members.
func (x *Families) MayOverrideLibrary(s Symbol) bool {
	x.Work.Begin()
	return len(x.namesakes) > 0 && s.Kind().IsCallable() && s.File.Rules.MayOverrideLibrary(s)
}

// Parts gives the other definitions that are one thing with s: its prototypes or its body, the signatures that
// it serves, and its variants for other builds or type arguments.
func (x *Families) Parts(s Symbol) (parts []Symbol) {
	x.Work.Begin()
	together := append(x.Types.meantTogether(s), s.File.Rules.Specialisations(s, x.definitions)...)
	for _, place := range x.byIdentity.like(append(together, s)...) {
		x.Work.Begin()
		other := x.definitions[place]
		if other != s && (slices.Contains(together, other) || x.Types.Same(s, other)) {
			parts = append(parts, other)
		}
	}
	return parts
}

// meantTogether gives the definitions that a reference to s means as well, where names are not overloaded.
func (x *Types) meantTogether(s Symbol) (together []Symbol) {
	f, m := s.File, WantCallee
	if f.Traits.Overloaded || s.IsLocal() {
		return nil
	}
	if s.IsType() {
		m = WantType
	} else if !s.Kind().IsCallable() {
		m = WantValue
	}
	var found *Value
	switch owner := x.OwnerOf(s); {
	case s.IsMember() && owner.Kind == KindInstance:
		found = x.Members.Own(owner.Symbol, s.Name(), m)
	case s.IsTopLevel() && f.Traits.ImportsFolders:
		found = f.Rules.InPackage(f, s.Name(), m)
	default:
		found = x.Names.DeclaredIn(s.Parent(), s.Name(), m)
	}
	for _, v := range x.Members.Declared(found.Or(Unknown).Alternatives()[0].Group()) {
		if v.Kind == KindNamed {
			together = append(together, v.Symbol)
		}
	}
	if !slices.Contains(together, s) {
		return nil
	}
	return together
}

// Above gives the project's types that t extends or implements, the nearest first, and the names of the others.
func (x *Subtypes) Above(t Symbol) (found []Implementation, outside []string) {
	x.Work.Begin()
	if t.IsExtension() {
		t = x.Types.OwnerOf(t).Symbol
	}
	if !t.Exists() {
		return nil, nil
	}
	types := []Symbol{t}
	for _, ancestor := range x.Types.Ancestors(t) {
		for _, v := range ancestor.Alternatives() {
			if v.Kind == KindInstance {
				found = append(found, Implementation{v.Symbol, certainUnless(ancestor.Kind == KindUnion)})
				types = append(types, v.Symbol)
			}
		}
	}
	for _, each := range types {
		outside = append(outside, x.outsideSupertypes(each)...)
	}
	for _, silent := range t.File.Rules.SilentSupertypes(t) {
		if silent.Certainty != No && !slices.Contains(types, silent.Symbol) {
			found, types = append(found, silent), append(types, silent.Symbol)
		}
	}
	slices.Sort(outside)
	return found, slices.Compact(outside)
}

func certainUnless(inDoubt bool) Certainty {
	if inDoubt {
		return Maybe
	}
	return Yes
}

// outsideSupertypes names the direct supertypes of t that are a library's, or could not be followed.
func (x *Subtypes) outsideSupertypes(t Symbol) (names []string) {
	x.Work.Begin()
	for _, block := range x.Types.Blocks(t) {
		f := block.File
		for _, id := range supersOf(block) {
			kind := x.Exprs.Eval(&f.Declared, id, AsInstance).Kind
			if e := f.Exprs.At(f.typeName(id)); kind != KindInstance && kind != KindUnion && e.Name != "" {
				names = append(names, e.Name)
			}
		}
	}
	return names
}

func (baseSubtypes) SilentSupertypes(Symbol) []Implementation { return nil }

// MayOverrideLibrary holds for the members of a block that implements a library's interface, and for any member of
// a type that extends a library's.
func (b baseSubtypes) MayOverrideLibrary(member Symbol) bool {
	if block := member.Parent(); block.Kind() == facts.Impl {
		isOutside := func(v *Value) bool { return v.Kind != KindInstance }
		return slices.ContainsFunc(b.Types.DeclaredSupertypes(block), isOutside)
	}
	owner := b.Types.OwnerOf(member)
	if owner.Kind != KindInstance {
		return false
	}
	return b.Types.HasExternalAncestor(owner.Symbol) || slices.Contains(b.Types.Ancestors(owner.Symbol), Unknown)
}
