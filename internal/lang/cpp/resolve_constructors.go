package cpp

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file finds the constructors that a call of a class, or of its alias, may run.

// implicitCopy stands for the copy constructor that the compiler gives a class.
const implicitCopy = "(copy)"

// Constructors adds the implicit copy constructor to a class that has others.
func (r *rules) Constructors(t infer.Symbol) []*infer.Value {
	if t.Kind() == facts.TypeAlias {
		return r.aliasConstructors(t)
	}
	declared := r.Rules.Constructors(t)
	for twin := range t.File.SymbolsNamed(t.Name()) {
		// Conditions or type arguments choose among these.
		if twin != t && twin.Kind() == t.Kind() && twin.Facts().Qualified == t.Facts().Qualified {
			declared = append(declared, r.Base.Constructors(twin)...)
		}
	}
	copies := func(v *infer.Value) bool {
		if v.Symbol.Signature() == nil || !v.Symbol.Accepts(1) {
			return false
		}
		return r.Types.IsInstanceOf(infer.TupleOf(r.Overloads.ParameterTypes(v.Symbol)...).Part(0), t)
	}
	if len(declared) == 0 || slices.ContainsFunc(declared, copies) {
		return declared
	}
	parameters := []*infer.Value{infer.Marked(infer.InstanceOf(t), c.Const|c.Reference)}
	return append(declared, &infer.Value{Kind: infer.KindExternal, Name: implicitCopy, Parts: parameters})
}

// aliasConstructors gives those of each class that an alias stands for in some build.
func (r *rules) aliasConstructors(alias infer.Symbol) (found []*infer.Value) {
	isOpen := false
	for twin := range alias.File.SymbolsNamed(alias.Name()) {
		if twin.Kind() != facts.TypeAlias || twin.Facts().Qualified != alias.Facts().Qualified {
			continue
		}
		for _, class := range r.plain(infer.InstanceOf(twin)).Alternatives() {
			if !isOwnClass(class) {
				isOpen = true
				continue
			}
			for _, constructor := range r.Constructors(class.Symbol) {
				found = append(found, infer.Under(constructor, infer.Bind(class.Symbol, class.Parts)))
			}
		}
	}
	if isOpen && len(found) > 0 {
		found = append(found, infer.External(alias.Name()))
	}
	return found
}

// isElided reports whether a constructor is given a new object of its own class, which is then made in place.
func (r *rules) isElided(call infer.Call, function infer.Symbol) bool {
	if call.Count != 1 || !function.IsConstructor() {
		return false
	}
	given := r.plain(r.Calls.Argument(call, 0))
	isNew := given.Marks&(c.Temporary|c.Reference|c.RvalueReference) == c.Temporary
	return isNew && len(given.Parts) == 0 && r.Types.IsInstanceOf(given, r.Types.OwnerOf(function).Symbol)
}

// Nicknames gives a constructor the names of its class's aliases.
func (r *rules) Nicknames(s infer.Symbol) (names []string) {
	class := r.Types.OwnerOf(s).Symbol
	if !s.IsConstructor() || !class.Exists() {
		return nil
	}
	for queue := []string{class.Name()}; len(queue) > 0; queue = queue[1:] {
		for _, f := range r.Spellings.FilesIn(infer.Area{Name: queue[0], Family: c.Family}, s.File) {
			for i := range f.Symbols {
				alias := f.Symbol(int32(i))
				if alias.Kind() != facts.TypeAlias || slices.Contains(names, alias.Name()) {
					continue
				}
				r.Work.Begin()
				isClass := func(v *infer.Value) bool { return r.Types.IsInstanceOf(v, class) }
				if slices.ContainsFunc(r.plain(infer.InstanceOf(alias)).Alternatives(), isClass) {
					names, queue = append(names, alias.Name()), append(queue, alias.Name())
				}
			}
		}
	}
	return names
}
