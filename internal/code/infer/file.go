package infer

import (
	"iter"

	"codetree/internal/code/facts"
)

// File is a loaded outline, with the rules of its language.
type File struct {
	Path, Dir string
	*facts.Outline
	Traits  *Traits
	Library *Library
	Rules   Rules
	// Declared is the outline's expressions.
	Declared Table
	// Uses is the file's references and Used their expressions, once Files.Uses has loaded them.
	Uses *facts.Uses
	Used Table

	symbols, bindings, refs, indirect nameIndex
}

// Table is a file's expressions.
type Table struct {
	File *File
	facts.Exprs
}

// nameIndex finds the items of a list by name. Most files are asked about a name or two, so the index is built
// only once scanning has proved dearer.
type nameIndex struct {
	byName  map[string][]int32
	lookups int
}

func (x *nameIndex) find(name string, count int, nameOf func(i int) string) (found []int32) {
	x.lookups++
	if x.lookups <= scansBeforeIndexing {
		for i := range count {
			if nameOf(i) == name {
				found = append(found, int32(i))
			}
		}
		return found
	}
	if x.byName == nil {
		x.byName = map[string][]int32{}
		for i := range count {
			own := nameOf(i)
			x.byName[own] = append(x.byName[own], int32(i))
		}
	}
	return x.byName[name]
}

func (f *File) symbolIndexes(name string) []int32 {
	return f.symbols.find(name, len(f.Symbols), func(i int) string { return f.Symbols[i].Name })
}

func (f *File) bindingIndexes(name string) []int32 {
	return f.bindings.find(name, len(f.Bindings), func(i int) string { return f.Bindings[i].Name })
}

// RefsNamed gives the indexes of the references to a name. The file's uses must have been loaded.
func (f *File) RefsNamed(name string) []int32 {
	return f.refs.find(name, len(f.Uses.Refs), func(i int) string { return f.Uses.Name(&f.Uses.Refs[i]) })
}

// IndirectNamed is RefsNamed for Uses.Indirect.
func (f *File) IndirectNamed(name string) []int32 {
	return f.indirect.find(name, len(f.Uses.Indirect), func(i int) string { return f.Uses.Name(&f.Uses.Indirect[i]) })
}

// SymbolsNamed visits the file's symbols with a name, at any depth.
func (f *File) SymbolsNamed(name string) iter.Seq[Symbol] {
	return func(yield func(Symbol) bool) {
		for _, i := range f.symbolIndexes(name) {
			if !yield(Symbol{f, i}) {
				return
			}
		}
	}
}

// Defines reports whether the file has a symbol with this name.
func (f *File) Defines(name string) bool { return len(f.symbolIndexes(name)) > 0 }

// Binds reports whether the file has a binding with this name, such as an import or a field.
func (f *File) Binds(name string) bool { return len(f.bindingIndexes(name)) > 0 }

// Top stands for the file itself, as a scope.
func (f *File) Top() Symbol { return Symbol{f, -1} }

// Symbol gives Top for an index that is out of range.
func (f *File) Symbol(index int32) Symbol {
	if index < 0 || int(index) >= len(f.Symbols) {
		return f.Top()
	}
	return Symbol{f, index}
}

// typeName gives the name in the spelling of a type, without its type arguments.
func (f *File) typeName(id facts.ExprID) facts.ExprID {
	for {
		e := f.Exprs.At(id)
		if e.Op != facts.OpInstance && e.Op != facts.OpApply && e.Op != facts.OpMarked {
			return id
		}
		id = e.X
	}
}
