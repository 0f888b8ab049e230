package resolve

import (
	"iter"
	"path"
	"strings"

	"codetree/internal/code/facts"
)

// file is a loaded outline with an index of its names.
type file struct {
	path, dir string
	*facts.Outline
	rules *rules
	// declared is the outline's expressions, and used those of the file's references, once loaded.
	declared, used table
	uses           *facts.Uses
	// members maps a name to symbols, as their indexes, and to bindings, as their complements.
	// It is built once lookups shows that the file is asked about more than a name or two.
	members map[string][]int32
	lookups int
	// refs is the same for the file's references.
	refs       map[string][]int32
	refLookups int
	renamings  map[string][]renaming
	heirs      map[shelf][]symbol
}

// table is a file's expressions.
type table struct {
	file  *file
	exprs facts.Exprs
}

// symbol is a definition in a loaded file. With index -1 it stands for the file itself.
type symbol struct {
	file  *file
	index int32
}

func (r *worker) file(name string) *file {
	r.tick()
	if f := r.files[name]; f != nil {
		return f
	}
	r.fail(r.ctx.Err())
	outline, err := r.source.Outline(name)
	r.fail(err)
	f := &file{path: name, dir: path.Dir(name), Outline: outline, rules: rulesOf(outline.Language)}
	f.declared = table{f, outline.Exprs}
	r.files[name] = f
	return f
}

func (r *worker) uses(f *file) *facts.Uses {
	if f.uses == nil {
		r.fail(r.ctx.Err())
		uses, err := r.source.Uses(f.path)
		r.fail(err)
		f.uses, f.used = uses, table{f, uses.Exprs}
	}
	return f.uses
}

func (r *worker) text(name string) []byte {
	text, err := r.source.Text(name)
	r.fail(err)
	return text
}

func (r *worker) filesDefining(name string) []string { return r.pathsDefining(name).all }

func (r *worker) pathsDefining(name string) *pathList {
	if r.defining[name] == nil {
		r.defining[name] = &pathList{all: r.source.Defining(name)}
	}
	return r.defining[name]
}

func (r *worker) pathsMentioning(name string) *pathList {
	if r.mentioning[name] == nil {
		r.mentioning[name] = &pathList{all: r.source.Mentioning(name)}
	}
	return r.mentioning[name]
}

// refsNamed gives the indexes of the references to a name. The file's uses must have been loaded.
func (f *file) refsNamed(name string) (found []int32) {
	const scansBeforeIndexing = 8
	f.refLookups++
	if f.refLookups <= scansBeforeIndexing {
		for i := range f.uses.Refs {
			if f.uses.Name(&f.uses.Refs[i]) == name {
				found = append(found, int32(i))
			}
		}
		return found
	}
	if f.refs == nil {
		f.refs = map[string][]int32{}
		for i := range f.uses.Refs {
			own := f.uses.Name(&f.uses.Refs[i])
			f.refs[own] = append(f.refs[own], int32(i))
		}
	}
	return f.refs[name]
}

// renaming gives the bindings that may give another name to what the file calls name.
func (f *file) renaming(name string) []renaming {
	if f.renamings == nil {
		f.renamings = map[string][]renaming{}
		for i := range f.Bindings {
			b := &f.Bindings[i]
			e := f.Exprs.At(b.Value)
			if b.Exported && e.Op == facts.OpRecord {
				for _, id := range e.List {
					field := f.Exprs.At(id)
					if old := f.Exprs.At(field.X).Name; old != field.Name {
						f.renamings[old] = append(f.renamings[old], renaming{name: field.Name})
					}
				}
			}
			if !b.Alias || b.Name == facts.Wildcard {
				continue
			}
			if e.Name != b.Name && e.Name != "" {
				f.renamings[e.Name] = append(f.renamings[e.Name], renaming{b.Name, b})
			}
			if e.Op == facts.OpImport && b.Name != facts.Default {
				f.renamings[facts.Default] = append(f.renamings[facts.Default], renaming{b.Name, b})
			}
		}
	}
	return f.renamings[name]
}

// renaming is a new name, given by a binding or, if that is nil, by a field of an exported object.
type renaming struct {
	name    string
	binding *facts.Binding
}

// definitions visits the symbols called name in the files that from can use and keep accepts.
func (r *worker) definitions(from *file, name string, keep func(path string) bool) iter.Seq[symbol] {
	return r.definitionsAmong(r.filesDefining(name), from, name, keep)
}

func (r *worker) definitionsAmong(paths []string, from *file, name string, keep func(path string) bool) iter.Seq[symbol] {
	return func(yield func(symbol) bool) {
		for _, candidate := range paths {
			r.tick()
			if keep != nil && !keep(candidate) || !from.rules.canUse(candidate) {
				continue
			}
			for s := range r.file(candidate).symbolsNamed(name) {
				if !yield(s) {
					return
				}
			}
		}
	}
}

func (f *file) inSameFolder(other string) bool { return path.Dir(other) == f.dir }

func (f *file) named(name string) (found []int32) {
	const scansBeforeIndexing = 8
	f.lookups++
	if f.lookups <= scansBeforeIndexing {
		for i, own := range f.names {
			if own == name {
				found = append(found, i)
			}
		}
		return found
	}
	if f.members == nil {
		f.members = make(map[string][]int32, len(f.Symbols)+len(f.Bindings))
		for i, own := range f.names {
			f.members[own] = append(f.members[own], i)
		}
	}
	return f.members[name]
}

func (f *file) names(yield func(int32, string) bool) {
	for i := range f.Symbols {
		if !yield(int32(i), f.Symbols[i].Name) {
			return
		}
	}
	for i := range f.Bindings {
		if !yield(^int32(i), f.Bindings[i].Name) {
			return
		}
	}
}

func (f *file) symbolsNamed(name string) iter.Seq[symbol] {
	return func(yield func(symbol) bool) {
		for _, i := range f.named(name) {
			if i >= 0 && !yield(symbol{f, i}) {
				return
			}
		}
	}
}

// bindings visits the bindings called name that are members of scope.
func (s symbol) bindings(name string) iter.Seq[*facts.Binding] {
	return func(yield func(*facts.Binding) bool) {
		for _, i := range s.file.named(name) {
			if i < 0 && s.file.Bindings[^i].Parent == s.index && !yield(&s.file.Bindings[^i]) {
				return
			}
		}
	}
}

func (s symbol) children() iter.Seq[symbol] {
	return func(yield func(symbol) bool) {
		for i := s.index + 1; int(i) < len(s.file.Symbols) && s.holds(i); i++ {
			if s.file.Symbols[i].Parent == s.index && !yield(symbol{s.file, i}) {
				return
			}
		}
	}
}

// holds reports whether symbol i of the same file is s or lies inside it.
func (s symbol) holds(i int32) bool {
	for i > s.index && int(i) < len(s.file.Symbols) {
		i = s.file.Symbols[i].Parent
	}
	return i == s.index
}

func (f *file) top() symbol { return symbol{f, -1} }

// symbol gives the file itself for an index that is out of range.
func (f *file) symbol(index int32) symbol {
	if index < 0 || int(index) >= len(f.Symbols) {
		return f.top()
	}
	return symbol{f, index}
}

func (s symbol) exists() bool { return s.file != nil && s.index >= 0 }

var noFacts = facts.Symbol{Parent: -1}

func (s symbol) facts() *facts.Symbol {
	if !s.exists() {
		return &noFacts
	}
	return &s.file.Symbols[s.index]
}

func (s symbol) name() string     { return s.facts().Name }
func (s symbol) kind() facts.Kind { return s.facts().Kind }
func (s symbol) parent() symbol   { return symbol{s.file, s.facts().Parent} }
func (s symbol) public() Symbol   { return Symbol{s.file.path, int(s.index)} }

// isType counts Ruby's modules, which are mixed in as well as named.
func (s symbol) isType() bool { return s.kind().IsType() || s.kind() == facts.Module }

func (s symbol) isExtension() bool { return s.kind() == facts.Impl || s.kind() == facts.Extension }

func (s symbol) isInterface() bool {
	return s.kind() == facts.Interface || s.kind() == facts.Trait || s.kind() == facts.Protocol
}

func (s symbol) isConstructor() bool {
	return s.kind() == facts.Constructor || s.kind() == facts.Init ||
		s.kind() == facts.Method && s.name() == s.file.rules.constructor
}

// isMember reports whether s is reached through a type or an object rather than by its bare name.
func (s symbol) isMember() bool {
	return s.kind() == facts.Method || s.facts().Owner != 0 && !s.isExtension() || s.parent().isType() || s.parent().isExtension()
}

// isTopLevel reports whether nothing but namespaces lies around s.
func (s symbol) isTopLevel() bool {
	return !s.isMember() && !s.isLocal() && (s.facts().Parent < 0 || s.parent().kind() == facts.Namespace || s.parent().kind() == facts.Mod)
}

// isLocal reports whether only the block around s can name it. Extraction has resolved those references.
func (s symbol) isLocal() bool { return s.facts().Local && !s.file.rules.global }

// leaks reports whether s is also seen outside its parent, as C's enumerators, macros and nested structs are.
func (s symbol) leaks() bool {
	return s.file.is(familyC) && s.facts().Parent >= 0 && (s.kind() == facts.Macro ||
		s.parent().kind() == facts.Enum && !strings.Contains(s.parent().facts().Signature, "enum class") ||
		s.isType() && s.file.Language == "c")
}

// outerScope is where a symbol that leaks is seen.
func (s symbol) outerScope() symbol {
	if s.kind() == facts.Macro || s.file.Language == "c" {
		return s.file.top()
	}
	return s.parent().parent()
}

func (s symbol) leaksInto(scope symbol) bool { return s.leaks() && s.outerScope() == scope }

var namespaceSeparators = strings.NewReplacer("::", ".", `\`, ".")

// fullName is the name of s, or of the file's package, from the outermost namespace on, with dots.
func (s symbol) fullName() string {
	if s.file.is(familyBash) {
		return s.name() // Its functions are all global, and may have colons in their names.
	}
	return namespaceSeparators.Replace(joinNames(s.file.Package, s.facts().Qualified))
}

func joinNames(outer, name string) string {
	if outer == "" || name == "" {
		return outer + name
	}
	return outer + "." + name
}

// signature is the OpFunc of a callable, or nil.
func (s symbol) signature() *facts.Expr {
	if !s.exists() {
		return nil
	}
	if e := s.file.Exprs.At(s.facts().Value); e.Op == facts.OpFunc {
		return e
	}
	return nil
}
