package c

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Settle joins the definitions that are one thing's variants for different builds, as a function's bodies in
// posix/clock.c and win/clock.c are. Whichever is built, the reference means it.
func (r *Rules) Settle(ref infer.Reference) [][]*infer.Value {
	if r.isLooseMacroArgument(ref) {
		return [][]*infer.Value{{{Kind: infer.KindExternal, Name: ref.Expression().Name, Via: macroArgumentHolder}}}
	}
	if settled := r.behindMacro(ref); settled != nil {
		return settled
	}
	if len(ref.Meanings) == 1 && r.areStrayPrototypes(ref.File, ref.Meanings[0]) {
		return [][]*infer.Value{ref.Meanings[0], {infer.External(ref.Expression().Name)}}
	}
	if len(ref.Meanings) == 1 {
		ref.Meanings = [][]*infer.Value{withoutOwnPrototypes(ref.File, ref.Meanings[0])}
		return r.withHiddenPrototypes(ref)
	}
	if len(ref.Meanings) == 0 {
		return nil
	}
	if settled := r.withoutPrefixers(ref.Meanings); settled != nil {
		return settled
	}
	var variants []infer.Symbol
	for _, meaning := range ref.Meanings {
		v := infer.PreferDefinitions(meaning)[0]
		isRival := func(other infer.Symbol) bool {
			mayBeOverload := other.File == v.Symbol.File && ref.File.Traits.Overloaded
			return mayBeOverload || other.Facts().Qualified != v.Symbol.Facts().Qualified
		}
		if v.Kind != infer.KindNamed || slices.ContainsFunc(variants, isRival) {
			return ref.Meanings
		}
		variants = append(variants, v.Symbol)
	}
	if !r.includesAll(ref.File, variants) && !r.sharePrototype(ref.File, variants) {
		return ref.Meanings
	}
	return [][]*infer.Value{slices.Concat(ref.Meanings...)}
}

// withoutOwnPrototypes leaves only a function's body to the file that has it. A prototype would stand for the bodies
// in other programs too.
func withoutOwnPrototypes(from *infer.File, meaning []*infer.Value) []*infer.Value {
	bodies := infer.PreferDefinitions(meaning)
	if s := bodies[0].Symbol; s.File == from && s.Kind() == facts.Function {
		return bodies
	}
	return meaning
}

// areStrayPrototypes reports whether a function has no body, and is declared only where a source does not look.
// The source may then mean a library's function or macro of that name.
func (r *Rules) areStrayPrototypes(from *infer.File, meaning []*infer.Value) bool {
	isBound := func(v *infer.Value) bool {
		return v.Symbol.Kind() != facts.Function || !v.Symbol.Facts().Declaration
	}
	isIncluded := func(v *infer.Value) bool { return r.reaches(from, v.Symbol.File) }
	return IsSource(from.Path) && !slices.ContainsFunc(meaning, isBound) && !slices.ContainsFunc(meaning, isIncluded)
}

// behindMacro sets aside a function that a macro of its name stands in for, wherever the macro is included. Such a
// function is there for those who take its address, and its definition has to get past the macro.
// It gives nil for any other call.
func (r *Rules) behindMacro(ref infer.Reference) [][]*infer.Value {
	name := ref.Expression().Name
	evadesMacro := func(v *infer.Value) bool {
		return v.Symbol.Kind() == facts.Function &&
			(strings.Contains(v.Symbol.Facts().Signature, "("+name+")") || v.Symbol.File.Binds(undefinedPrefix+name))
	}
	isEvasive := func(meaning []*infer.Value) bool { return slices.ContainsFunc(meaning, evadesMacro) }
	if ref.Role != facts.RoleCall || !slices.ContainsFunc(ref.Meanings, isEvasive) ||
		ref.File.Binds(undefinedPrefix+name) {
		return nil
	}
	var macros []*infer.Value
	for s := range r.Files.Definitions(ref.File, name) {
		if s.Kind() == facts.Macro && r.reaches(ref.File, s.File) {
			macros = append(macros, infer.Named(s))
		}
	}
	if len(macros) == 0 {
		return nil
	}
	isMacro := func(v *infer.Value) bool { return v.Symbol.Kind() == facts.Macro }
	functions := slices.DeleteFunc(slices.Concat(ref.Meanings...), isMacro)
	return [][]*infer.Value{macros, infer.Transform(functions, infer.Dormant)}
}

// withoutPrefixers sets aside a macro that some builds use to give a function another name, its definition included.
// It gives nil unless that leaves the function alone.
func (r *Rules) withoutPrefixers(meanings [][]*infer.Value) [][]*infer.Value {
	isBody := func(meaning []*infer.Value) bool { return meaning[0].Symbol.Kind() == facts.Function }
	place := slices.IndexFunc(meanings, isBody)
	if place < 0 {
		return nil
	}
	settled := [][]*infer.Value{meanings[place]}
	for i, meaning := range meanings {
		macro := meaning[0].Symbol
		switch {
		case i == place:
		case macro.Kind() != facts.Macro || strings.Contains(macro.Facts().Signature, "("):
			return nil
		default:
			settled = append(settled, infer.Transform(meaning, infer.Dormant))
		}
	}
	home := meanings[place][0].Symbol.File
	isRenamed := func(macro []*infer.Value) bool { return r.reaches(home, macro[0].Symbol.File) }
	if !slices.ContainsFunc(settled[1:], isRenamed) {
		return nil
	}
	return settled
}

// withHiddenPrototypes adds the function of an included header that a file's own macro or static name hides.
// The file may define that only for some platforms, or further down.
func (r *Rules) withHiddenPrototypes(ref infer.Reference) [][]*infer.Value {
	v := ref.Meanings[0][0]
	own := v.Symbol
	isOwn := v.Kind == infer.KindNamed && own.File == ref.File && !own.IsType() && !own.IsMember() && !own.IsLocal()
	if !isOwn || own.Facts().Linkable() || own.Kind() == facts.Function && ref.File.Traits.Overloaded {
		return ref.Meanings
	}
	var hidden []*infer.Value
	for _, rival := range r.rivalPrototypes(ref.File, own) {
		if r.reaches(ref.File, rival.File) {
			hidden = append(hidden, infer.Dormant(infer.Named(rival)))
		}
	}
	if len(hidden) == 0 {
		return ref.Meanings
	}
	return append(ref.Meanings, hidden)
}

// includesAll reports whether a file includes each of these fields' structs. It can compile only if conditions
// choose one, unless they are a template's specialisations.
func (r *Rules) includesAll(from *infer.File, fields []infer.Symbol) bool {
	return !slices.ContainsFunc(fields, func(s infer.Symbol) bool {
		isTemplate := strings.HasPrefix(s.Parent().Facts().Signature, "template")
		return s.Kind() != facts.Field || isTemplate || !r.reaches(from, s.File)
	})
}

// sharePrototype reports whether a file, and that of each body, includes one header that declares them all.
func (r *Rules) sharePrototype(from *infer.File, bodies []infer.Symbol) bool {
	for prototype := range r.Files.Definitions(from, bodies[0].Name()) {
		if !prototype.Facts().Declaration || IsSource(prototype.File.Path) || !r.reaches(from, prototype.File) {
			continue
		}
		isApart := func(body infer.Symbol) bool {
			return !r.Types.Same(body, prototype) || !r.reaches(body.File, prototype.File)
		}
		if !slices.ContainsFunc(bodies, isApart) {
			return true
		}
	}
	return false
}
