package c

import (
	"iter"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Family is that of C and of the languages that build on it.
const Family = "c"

// Untyped lists the whole family's types that say nothing of a value, since they share their headers.
const Untyped = "id instancetype auto"

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: Family, Namespaces: true, Global: true, MembersInScope: true,
		OneDefinition: true, NestedTypesApart: true, CapitalFunctions: true, IncludesText: true, KeysMembers: true,
	},
	Library: infer.Library{Untyped: Untyped},
	New:     func(base infer.Base) infer.Rules { return &Rules{Base: base} },
}

// Rules are those of headers, linkage and prototypes, which the whole family has.
type Rules struct {
	infer.Base
	// includes is nil until it is needed.
	includes *includeGraph
}

// sourceExtensions are those of the files that are compiled rather than included.
const sourceExtensions infer.Words = ".c .cc .cpp .cxx .m .mm"

// IsSource reports whether a path is that of such a file.
func IsSource(p string) bool { return sourceExtensions.Has(path.Ext(p)) }

// OuterScope lets macros, plain enumerators and, in C itself, nested structs be seen outside their parents.
func (r *Rules) OuterScope(s infer.Symbol) (scope infer.Symbol, leaks bool) {
	parent := s.Parent()
	if !parent.Exists() {
		return scope, false
	}
	isEnumerator := parent.Kind() == facts.Enum && !strings.Contains(parent.Facts().Signature, "enum class")
	if s.Kind() == facts.Macro || s.File.Language == "c" && (isEnumerator || s.IsType()) {
		return s.File.Top(), true
	}
	return parent.Parent(), isEnumerator
}

// InImports passes over includes, which add nothing to a global look-up.
func (r *Rules) InImports(f *infer.File, name string, m infer.Mode) *infer.Value {
	for b := range f.Top().Bindings(facts.Wildcard) {
		if f.Exprs.At(b.Value).Op != facts.OpImport {
			return r.Base.InImports(f, name, m)
		}
	}
	return nil
}

// SharedFiles spares the loading of sources that keep a name to themselves, of which there may be hundreds.
func (r *Rules) SharedFiles(name string) []string {
	defining := r.Paths.Defining(name).All
	if !slices.ContainsFunc(defining, IsSource) {
		return defining
	}
	linking := r.Source.Linking(name)
	return slices.DeleteFunc(slices.Clone(defining), func(p string) bool {
		_, isLinkable := slices.BinarySearch(linking, p)
		return IsSource(p) && !isLinkable
	})
}

// PrivateFiles gives the files whose static names a file sees: itself, and the sources that it includes.
func (r *Rules) PrivateFiles(from *infer.File) []string {
	paths := []string{from.Path}
	for _, imported := range from.Imports {
		if IsSource(imported.Module) {
			paths = append(paths, r.Paths.EndingIn(strings.TrimLeft(imported.Module, "./"))...)
		}
	}
	return paths
}

// IsVisible takes every header for included, unless one that surely is has something else of that name.
func (r *Rules) IsVisible(from *infer.File, s infer.Symbol) bool {
	isInReach := s.File == from || !IsSource(s.File.Path)
	if _, leaks := r.OuterScope(s); leaks {
		return isInReach && !r.isHidden(from, s)
	}
	isLinked := s.Facts().Linkable() && s.Kind() != facts.TypeAlias
	isInReach = isInReach || isLinked || includes(from, s.File)
	return isInReach && r.Base.IsVisible(from, s) && !r.isHidden(from, s)
}

func includes(from, other *infer.File) bool {
	return slices.ContainsFunc(from.Imports, func(imported facts.Import) bool {
		return infer.HasPathSuffix(other.Path, strings.TrimLeft(imported.Module, "./"))
	})
}

// IsSharedOverload holds only in headers.
func (r *Rules) IsSharedOverload(s infer.Symbol) bool {
	return r.Base.IsSharedOverload(s) && !IsSource(s.File.Path)
}

// AreParts joins a prototype and its body.
func (r *Rules) AreParts(a, b infer.Symbol) bool {
	if a.IsType() {
		return r.Base.AreParts(a, b)
	}
	one, other := a.Facts(), b.Facts()
	if one.Declaration == other.Declaration || !r.haveOneName(a, b) {
		return false
	}
	areLinked := a.File == b.File || a.IsMember() || one.Exported && other.Exported
	mayDiffer := a.File.Traits.Overloaded || b.File.Traits.Overloaded
	return areLinked && (!mayDiffer || r.Overloads.SameParameters(a, b))
}

// haveOneName also pairs a method with a body that leaves out the namespace of its class.
func (r *Rules) haveOneName(a, b infer.Symbol) bool {
	if a.IsApart() != b.IsApart() && a.Kind().IsCallable() && b.Kind().IsCallable() {
		if class := r.Types.OwnerOf(a); class.Kind == infer.KindInstance && r.Types.OwnerOf(b).Kind == class.Kind {
			return r.Types.IsInstanceOf(r.Types.OwnerOf(b), class.Symbol)
		}
	}
	if a.File.Language == "c" && b.File.Language == "c" {
		return a.Facts().Qualified == b.Facts().Qualified
	}
	return a.FullName() == b.FullName()
}

// TakeSame tells "..." from a parameter of any type.
func (r *Rules) TakeSame(a, b infer.Symbol) bool {
	_, one := a.Signature().Arity()
	_, other := b.Signature().Arity()
	return one == other && r.Base.TakeSame(a, b)
}

// PartKeys keeps a static function's key to its file.
func (r *Rules) PartKeys(s infer.Symbol, declaration bool) []infer.PartKey {
	if s.IsType() {
		return []infer.PartKey{{Name: s.FullName()}}
	}
	// Only the innermost owner is sure to be written alike in all parts.
	qualified := s.Name()
	if s.Facts().Qualified != qualified || s.File.Language != "c" {
		parts := strings.Split(s.FullName(), ".")
		qualified = strings.Join(parts[max(0, len(parts)-2):], ".")
	}
	keys := []infer.PartKey{{File: s.File, Name: qualified, Declaration: declaration}}
	if s.Facts().Exported || s.Facts().Qualified != s.Name() || s.IsMember() {
		keys = append(keys, infer.PartKey{Name: qualified, Declaration: declaration})
	}
	return keys
}

// Namesakes looks everywhere even for a struct of C's, which another language of the family may declare too.
func (r *Rules) Namesakes(t infer.Symbol) iter.Seq[infer.Symbol] {
	return r.Files.Definitions(t.File, t.Name())
}

// Constructors adds those that are defined outside the class.
func (r *Rules) Constructors(t infer.Symbol) []*infer.Value {
	return append(r.Base.Constructors(t), r.Members.Apart(t, t.Name())...)
}
