package cpp

import (
	"slices"
	"sort"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file puts symbols into the namespaces that macros open.

// region says which namespace the macros of a file leave open from a line on.
type region struct {
	line      int32
	namespace string
}

func (r *rules) regionsOf(f *infer.File) []region {
	regions, known := r.regions[f]
	if known {
		return regions
	}
	open := []string{""}
	for b := range f.Top().Bindings(standsAlone) {
		use := f.Exprs.At(b.Value)
		switch name, change := r.namespaceChange(f, f.Exprs.At(use.X).Name); {
		case change == opens:
			open = append(open, infer.JoinNames(open[len(open)-1], name))
		case change == closes && len(open) > 1:
			open = open[:len(open)-1]
		default:
			continue
		}
		regions = append(regions, region{use.N, open[len(open)-1]})
	}
	r.regions[f] = regions
	return regions
}

// namespaceChange tells whether a macro opens or closes a namespace, and names the one that it opens.
func (r *rules) namespaceChange(from *infer.File, macro string) (name, change string) {
	for s := range r.Files.Definitions(from, macro) {
		for b := range s.Bindings(opens) {
			return s.File.Exprs.At(b.Value).Name, opens
		}
		for range s.Bindings(closes) {
			return "", closes
		}
	}
	return "", ""
}

// FullName starts with the namespace that a macro has opened.
func (r *rules) FullName(s infer.Symbol) string {
	name := r.Rules.FullName(s)
	switch {
	case !s.Exists() || s.Kind() == facts.Macro:
		return name
	case s.IsNamespace() && s.Facts().Declaration:
		macro := s
		for macro.IsNamespace() {
			macro = macro.Parent()
		}
		return strings.TrimPrefix(name, macro.FullName()+".")
	}
	regions := r.regionsOf(s.File)
	after := sort.Search(len(regions), func(i int) bool { return regions[i].line > s.Facts().NameLine })
	if after == 0 {
		return name
	}
	return infer.JoinNames(regions[after-1].namespace, name)
}

// MayMean lets a qualified name that leads nowhere mean a symbol whose namespace a macro may have changed.
func (r *rules) MayMean(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	isOfOtherLibrary := v.Kind == infer.KindExternal && v.Via != nil && v.Via.Kind == infer.KindExternal
	leadsNowhere := v.Kind == infer.KindNamespace || isOfOtherLibrary && v.Via.Name != "std"
	if leadsNowhere && target.IsTopLevel() && r.isInUnknownRegion(target) {
		return infer.Maybe
	}
	return r.Rules.MayMean(ref, v, target)
}

// isInUnknownRegion reports whether s follows a macro that seems to open a namespace, and was not found to.
func (r *rules) isInUnknownRegion(s infer.Symbol) bool {
	for b := range s.File.Top().Bindings(standsAlone) {
		use := s.File.Exprs.At(b.Value)
		macro := s.File.Exprs.At(use.X).Name
		if use.N < s.Facts().NameLine && (strings.Contains(macro, "NAMESPACE") || strings.Contains(macro, "NS_")) {
			if _, change := r.namespaceChange(s.File, macro); change == "" {
				return true
			}
		}
	}
	return false
}

// InPackage looks in each namespace that a macro opens in the file, since a reference does not say which it is in.
func (r *rules) InPackage(f *infer.File, name string, m infer.Mode) *infer.Value {
	searched := map[string]bool{"": true}
	for _, region := range r.regionsOf(f) {
		for namespace := region.namespace; !searched[namespace]; {
			if found := r.Namespaces.Find(f, namespace, name, m); found != nil {
				return found
			}
			searched[namespace] = true
			namespace = namespace[:max(0, strings.LastIndexByte(namespace, '.'))]
		}
	}
	return r.Rules.InPackage(f, name, m)
}

// namespaceOf gives what stands before the last part of a symbol's full name.
func namespaceOf(s infer.Symbol) string {
	return strings.TrimSuffix(strings.TrimSuffix(s.FullName(), s.Name()), ".")
}

// absentFromNamespace looks for a name that a namespace does not define among its aliases and using-declarations.
// Failing that it may be any global name, since the namespace may include a header or have a using-directive.
func (r *rules) absentFromNamespace(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	if aliased := r.aliasIn(from, v.Name, name, m); aliased != nil {
		return aliased
	}
	absent := r.Rules.AbsentMember(from, v, name, m)
	if global := r.Namespaces.Find(from, "", name, m); global != nil && !global.Group()[0].Symbol.IsNamespace() {
		return infer.Union(global, absent)
	}
	return absent
}

// Elsewhere also finds the alias of a namespace that another file has made in one around the scope.
func (r *rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Rules.Elsewhere(scope, name, m)
	if found.Kind != infer.KindExternal || !m.MayBeQualifier() || name == "std" {
		return found
	}
	for s := scope; s.Exists(); s = s.Parent() {
		if s.IsNamespace() {
			if aliased := r.aliasIn(s.File, s.FullName(), name, m); aliased != nil {
				return aliased
			}
		}
	}
	return found
}

// aliasIn gives what any block of a namespace makes a name an alias of, or nil.
func (r *rules) aliasIn(from *infer.File, namespace, name string, m infer.Mode) *infer.Value {
	var aliased []*infer.Value
	for _, f := range r.filesWithBlocks(from, namespace, name) {
		for block := range f.SymbolsNamed(infer.LastName(namespace)) {
			for b := range block.Bindings(name) {
				if b.Alias && block.FullName() == namespace {
					aliased = append(aliased, r.Aliased(f, b, m))
				}
			}
		}
	}
	if len(aliased) == 0 {
		return nil
	}
	return infer.Union(aliased...)
}

// filesWithBlocks loads the headers, and from itself, if they may both open a namespace and mention a name.
func (r *rules) filesWithBlocks(from *infer.File, namespace, name string) (files []*infer.File) {
	opening := r.Paths.Defining(infer.LastName(namespace)).All
	if len(opening) == 0 {
		return nil
	}
	for _, p := range r.Paths.Mentioning(name).All {
		_, isOpening := slices.BinarySearch(opening, p)
		if isOpening && (p == from.Path || !c.IsSource(p)) && r.Files.CanUse(from, p) {
			files = append(files, r.Files.Get(p))
		}
	}
	return files
}
