package infer

import (
	"cmp"
	"iter"
	"strings"

	"codetree/internal/code/facts"
)

// Symbol is a definition in a loaded file. With the index -1 it stands for the file itself.
// The zero value stands for nothing, and has no name and no kind.
type Symbol struct {
	File  *File
	Index int32
}

func compareSymbols(a, b Symbol) int {
	return cmp.Or(strings.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Index, b.Index))
}

// Exists reports whether s is a definition, rather than a file or nothing.
func (s Symbol) Exists() bool { return s.File != nil && s.Index >= 0 }

var noFacts = facts.Symbol{Parent: -1}

// Facts gives what was extracted of s. Do not change it.
func (s Symbol) Facts() *facts.Symbol {
	if !s.Exists() {
		return &noFacts
	}
	return &s.File.Symbols[s.Index]
}

// Name is the symbol's own name, without those of its owners.
func (s Symbol) Name() string { return s.Facts().Name }

// Kind is empty for a symbol that does not exist.
func (s Symbol) Kind() facts.Kind { return s.Facts().Kind }

// Parent is the symbol whose span holds s, or else the file.
func (s Symbol) Parent() Symbol { return Symbol{s.File, s.Facts().Parent} }

// FullName is the name of s, or of the file's package, from the outermost namespace on, with dots.
func (s Symbol) FullName() string { return s.File.Rules.FullName(s) }

// Bindings visits the bindings called name that are members of s.
func (s Symbol) Bindings(name string) iter.Seq[*facts.Binding] {
	return func(yield func(*facts.Binding) bool) {
		for _, i := range s.File.bindingIndexes(name) {
			if b := &s.File.Bindings[i]; b.Parent == s.Index && !yield(b) {
				return
			}
		}
	}
}

// Children visits the symbols directly inside s.
func (s Symbol) Children() iter.Seq[Symbol] {
	return func(yield func(Symbol) bool) {
		for i := s.Index + 1; int(i) < len(s.File.Symbols) && s.Holds(i); i++ {
			if s.File.Symbols[i].Parent == s.Index && !yield(Symbol{s.File, i}) {
				return
			}
		}
	}
}

// Holds reports whether symbol i of the same file is s or lies inside it.
func (s Symbol) Holds(i int32) bool {
	for i > s.Index && int(i) < len(s.File.Symbols) {
		i = s.File.Symbols[i].Parent
	}
	return i == s.Index
}

// IsType counts modules, which are mixed into types as well as named.
func (s Symbol) IsType() bool { return s.Kind().IsType() || s.Kind() == facts.Module }

// IsNamespace reports whether s holds names without being a type.
func (s Symbol) IsNamespace() bool { return s.Kind() == facts.Mod || s.Kind() == facts.Namespace }

// IsExtension reports whether s is a block that adds members to a type.
func (s Symbol) IsExtension() bool { return s.Kind() == facts.Impl || s.Kind() == facts.Extension }

// IsInterface counts traits and protocols.
func (s Symbol) IsInterface() bool {
	return s.Kind() == facts.Interface || s.Kind() == facts.Trait || s.Kind() == facts.Protocol
}

// IsConstructor reports whether s runs when an instance of its type is made.
func (s Symbol) IsConstructor() bool {
	if s.Kind() == facts.Method {
		return s.Name() == s.File.Traits.Constructor
	}
	return s.Kind() == facts.Constructor || s.Kind() == facts.Init
}

// IsApart reports whether s is a member that is defined outside its type, and names that type itself.
func (s Symbol) IsApart() bool { return s.Facts().Owner != 0 && !s.IsExtension() }

// IsMember reports whether s is reached through a type or an object rather than by its bare name.
func (s Symbol) IsMember() bool {
	isMemberKind := s.Kind() == facts.Method || s.Kind() == facts.Field
	return isMemberKind || s.IsApart() || s.Parent().IsType() || s.Parent().IsExtension()
}

// IsTopLevel reports whether nothing but namespaces lies around s.
func (s Symbol) IsTopLevel() bool {
	return !s.IsMember() && !s.IsLocal() && (s.Facts().Parent < 0 || s.Parent().IsNamespace())
}

// IsLocal reports whether only the block around s can name it. Extraction has resolved those references.
func (s Symbol) IsLocal() bool { return s.Facts().Local && !s.File.Traits.Global }

// Signature is the OpFunc of a callable, or nil.
func (s Symbol) Signature() *facts.Expr {
	if !s.Exists() {
		return nil
	}
	if e := s.File.Exprs.At(s.Facts().Value); e.Op == facts.OpFunc {
		return e
	}
	return nil
}

// Accepts reports whether s can be called with this many arguments. The count -1 stands for any number.
func (s Symbol) Accepts(arguments int) bool {
	signature := s.Signature()
	if signature == nil || arguments < 0 {
		return true
	}
	required, variadic := signature.Arity()
	return arguments >= required && (variadic || arguments <= len(signature.List))
}

// JoinNames puts a dot between two names, either of which may be empty.
func JoinNames(outer, name string) string {
	if outer == "" || name == "" {
		return outer + name
	}
	return outer + "." + name
}

// LastName gives what follows the last dot.
func LastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }
