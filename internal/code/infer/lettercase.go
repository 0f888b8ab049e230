package infer

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// Where a language ignores letter case, look-ups still go by the exact name. This file makes up for that.

func ignoresCase(s Symbol) bool {
	return s.File.Traits.IgnoresCase && (s.Kind().IsCallable() || s.IsType())
}

// DiffersInCase reports whether name is another way to capitalise that of s, which the language takes for the same.
func DiffersInCase(name string, s Symbol) bool {
	return s.Exists() && ignoresCase(s) && name != s.Name() && strings.EqualFold(name, s.Name())
}

// OtherCases gives the other capitalisations of a symbol's name that the project's references have.
func (x *Spellings) OtherCases(s Symbol) (names []string) {
	if !ignoresCase(s) {
		return nil
	}
	key := Area{Name: facts.AnyCaseKey(s.Name()), Family: s.File.Traits.Family}
	written, known := x.capitalisations[key]
	if !known {
		for _, f := range x.FilesIn(key, s.File) {
			for _, e := range x.Files.Uses(f).Exprs {
				if strings.EqualFold(e.Name, s.Name()) && !slices.Contains(written, e.Name) {
					written = append(written, e.Name)
				}
			}
		}
		x.capitalisations[key] = written
	}
	return slices.DeleteFunc(slices.Clone(written), func(name string) bool { return name == s.Name() })
}

// inOtherCase finds a method of a type, or of an instance, whose name is capitalised otherwise. It may give nil.
func (x *Members) inOtherCase(v *Value, name string) *Value {
	if v.Kind != KindInstance && !v.IsType() {
		return nil
	}
	for _, t := range append([]*Value{v}, x.Types.Ancestors(v.Symbol)...) {
		if t.Kind != KindInstance && !t.IsType() {
			continue
		}
		for member := range t.Symbol.Children() {
			if DiffersInCase(name, member) {
				return x.Find(v, member.Name(), WantCallee)
			}
		}
	}
	return nil
}

// mayMeanInOtherCase judges a reference that capitalises the name of target otherwise, or that of the type which
// target constructs. isOtherCase is false for any other reference.
func mayMeanInOtherCase(ref Reference, v *Value, target Symbol) (verdict Certainty, isOtherCase bool) {
	named := target
	if target.IsConstructor() {
		named = target.Parent()
	}
	switch {
	case !DiffersInCase(ref.Expression().Name, named) || !ref.File.Rules.CouldReach(ref, target):
		return No, false
	case named.IsMember():
		return target.File.Rules.MayMean(ref, v, target), true
	}
	isUndefined := v.Kind == KindExternal && v.Via == nil || v.Kind == KindNamespace || v.Kind == KindLost
	return MaybeIf(isUndefined || v.Kind == KindUnknown && ref.Expression().Op == facts.OpName), true
}
