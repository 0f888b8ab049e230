package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Subtypes searches the project for what extends a type or overrides a method.
type Subtypes struct {
	*World
	known map[Symbol][]Implementation
	// byArea and byFile have the types that name a supertype, by that supertype.
	byArea map[Area]heirs
	byFile map[*File]heirs
}

// heirs files types under their supertypes. One that could not be followed is known by its name alone.
type heirs map[heirKey][]Symbol

type heirKey struct {
	identity   Identity
	unfollowed string
}

func newSubtypes(w *World) Subtypes {
	return Subtypes{w, map[Symbol][]Implementation{}, map[Area]heirs{}, map[*File]heirs{}}
}

// Implementation is a type, a block that extends one, or a method.
type Implementation struct {
	Symbol    Symbol
	Certainty Certainty
}

// SubtypeRules are asked of the supertype's file.
type SubtypeRules interface {
	// SilentImplementers lists the types that implement t without naming it. It may call Work.Begin.
	SilentImplementers(t Symbol) []Implementation
	// SilentSupertypes lists the interfaces that t implements without naming them. It may call Work.Begin.
	SilentSupertypes(t Symbol) []Implementation
	// MayOverrideLibrary reports whether a member may take the place of one that a library declares.
	MayOverrideLibrary(member Symbol) bool
}

// Of gives the direct and indirect subtypes of a type, nearest first.
func (x *Subtypes) Of(t Symbol) []Implementation {
	found, known := x.known[t]
	if !known {
		x.Work.Aside(func() { found = x.search(t) })
		x.known[t] = found
	}
	return found
}

func (x *Subtypes) search(t Symbol) []Implementation {
	found := []Implementation{{t, Yes}}
	seen := map[Symbol]bool{t: true}
	add := func(each Implementation) {
		if each.Certainty != No && !seen[each.Symbol] {
			seen[each.Symbol] = true
			found = append(found, each)
		}
	}
	for _, each := range t.File.Rules.SilentImplementers(t) {
		add(each)
	}
	for i := 0; i < len(found); i++ {
		super := found[i]
		if super.Symbol.IsExtension() {
			continue
		}
		for _, s := range x.possibleHeirs(super.Symbol) {
			add(Implementation{s, min(super.Certainty, x.extends(s, super.Symbol))})
		}
	}
	return found[1:]
}

// possibleHeirs gives, by path, the symbols that may name t among their supertypes.
func (x *Subtypes) possibleHeirs(t Symbol) (found []Symbol) {
	for _, area := range x.Spellings.Of(t) {
		filed := x.heirsInArea(area, t.File)
		found = append(found, filed[heirKey{unfollowed: t.Name()}]...)
		for _, identity := range IdentitiesLike(t) {
			found = append(found, filed[heirKey{identity: identity}]...)
		}
	}
	slices.SortFunc(found, compareSymbols)
	return slices.Compact(found)
}

func (x *Subtypes) heirsInArea(area Area, from *File) heirs {
	if area.File != "" {
		return x.heirsInFile(x.Files.Get(area.File))
	}
	filed := x.byArea[area]
	if filed == nil {
		filed = heirs{}
		for _, f := range x.Spellings.FilesIn(area, from) {
			for key, symbols := range x.heirsInFile(f) {
				filed[key] = append(filed[key], symbols...)
			}
		}
		x.byArea[area] = filed
	}
	return filed
}

func (x *Subtypes) heirsInFile(f *File) heirs {
	if filed := x.byFile[f]; filed != nil {
		return filed
	}
	filed := heirs{}
	for i := range f.Symbols {
		s := f.Symbol(int32(i))
		if s.Kind() == facts.Function && f.Traits.IncludesText {
			continue // Its supertype is the macro that makes its header.
		}
		for _, super := range supersOf(s) {
			for _, key := range x.keysOf(f, super) {
				filed[key] = append(filed[key], s)
			}
		}
	}
	x.byFile[f] = filed
	return filed
}

func (x *Subtypes) keysOf(f *File, super facts.ExprID) (keys []heirKey) {
	x.Work.Begin()
	for _, v := range x.Exprs.Eval(&f.Declared, super, AsInstance).Alternatives() {
		if v.Kind != KindInstance {
			continue
		}
		for _, identity := range IdentitiesOf(v.Symbol) {
			keys = append(keys, heirKey{identity: identity})
		}
	}
	if name := x.unfollowedName(f, super); name != "" {
		keys = append(keys, heirKey{unfollowed: name})
	}
	return keys
}

// unfollowedName gives the name of a supertype that may be the project's but could not be followed.
func (x *Subtypes) unfollowedName(f *File, super facts.ExprID) string {
	name := f.typeName(super)
	v := x.Exprs.Eval(&f.Declared, name, WantType)
	if x.Work.Limited() || v.Kind == KindLost || x.Modules.IsUnfollowed(v) {
		return f.Exprs.At(name).Name
	}
	return ""
}

// extends tells whether s names super among its direct supertypes.
func (x *Subtypes) extends(s, super Symbol) Certainty {
	x.Work.Begin()
	for _, declared := range x.Types.DeclaredSupertypes(s) {
		alternatives := declared.Alternatives()
		if !slices.ContainsFunc(alternatives, func(v *Value) bool { return x.Types.IsInstanceOf(v, super) }) {
			continue
		}
		if len(alternatives) > 1 {
			return Maybe
		}
		return Yes
	}
	mayBeSuper := func(id facts.ExprID) bool { return x.unfollowedName(s.File, id) == super.Name() }
	return MaybeIf(slices.ContainsFunc(supersOf(s), mayBeSuper))
}

// Overrides gives the methods of the subtypes of owner that take the place of its method.
func (x *Subtypes) Overrides(method, owner Symbol) (found []Implementation) {
	seen := map[Symbol]bool{method: true}
	for _, subtype := range x.Of(owner) {
		x.Work.Begin()
		namesakes := x.namesakeIn(subtype.Symbol, method, owner).Or(Unknown)
		if namesakes.Kind == KindUnion && namesakes.Parts[0].Kind == KindVariable {
			namesakes = namesakes.Parts[0] // They are the bindings of one field.
		}
		for _, v := range PreferDefinitions(x.Members.Declared(namesakes.Group())) {
			if v.Kind != KindNamed || seen[v.Symbol] || !mayTakePlace(v.Symbol, method) {
				continue
			}
			if !method.File.Traits.Overloaded || x.Overloads.SameParameters(v.Symbol, method) {
				seen[v.Symbol] = true
				found = append(found, Implementation{v.Symbol, subtype.Certainty})
			}
		}
	}
	return found
}

func (x *Subtypes) namesakeIn(subtype, method, owner Symbol) *Value {
	switch {
	case subtype.IsExtension():
		return x.Names.DeclaredIn(subtype, method.Name(), WantCallee)
	case method.File.Traits.Embeds && owner.IsInterface():
		return x.Members.OfType(subtype, method.Name(), WantCallee)
	}
	return x.Members.Own(subtype, method.Name(), WantCallee)
}

type baseSubtypes struct{ *World }

func (baseSubtypes) SilentImplementers(Symbol) []Implementation { return nil }
