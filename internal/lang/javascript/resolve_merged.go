package javascript

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file merges the declarations of one thing in a library, which may be spread over blocks and files.

func (r *rules) isCompilers(f *infer.File) bool {
	return r.compiler != "" && strings.HasSuffix(f.Dir, "/node_modules/"+r.compiler+"/lib")
}

// spansFiles reports whether other files of a library may add to an interface.
func (r *rules) spansFiles(s infer.Symbol) bool {
	return s.File.IsMounted() && s.IsInterface() && (s.Parent().IsNamespace() || r.isCompilers(s.File))
}

// augments reports whether s is in a block such as `declare module "../index"`, which adds to another file.
func augments(s infer.Symbol) bool { return strings.HasPrefix(s.Parent().Name(), ".") }

// declaresAll reports whether a module offers what it does not export, as a block of declarations does.
func declaresAll(module infer.Symbol) bool {
	return module.File.IsMounted() && module.Exists() && isDeclarations(module.File.Path)
}

func (r *rules) siblingsDefining(f *infer.File, name string) []string {
	if r.isCompilers(f) {
		return r.compilersDefining(f.Dir, name)
	}
	return r.Files.DefiningNear(f, name)
}

// inOtherBlocks looks in the package's blocks that have the name of a namespace or a declared module.
func (r *rules) inOtherBlocks(block infer.Symbol, name string, m infer.Mode) *infer.Value {
	if !declaresAll(block) || r.Mounts == nil {
		return nil
	}
	for s := range r.Files.DefinitionsAmong(r.siblingsDefining(block.File, name), block.File, name) {
		if other := s.Parent(); other != block && other.IsNamespace() && other.Name() == block.Name() {
			if found := r.Names.DeclaredIn(other, name, m); found != nil {
				return found
			}
		}
	}
	return nil
}

// InEnclosing lets a block see the names of the others.
func (r *rules) InEnclosing(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Base.InEnclosing(s, name, m)
	if found == nil && s.IsNamespace() && !standardTypes.Has(name) && !s.File.Binds(name) {
		return r.inOtherBlocks(s, name, m)
	}
	return found
}

// inAssigned finds a member of what a declared module gives with "export =".
func (r *rules) inAssigned(module infer.Symbol, name string, m infer.Mode) *infer.Value {
	for b := range module.Bindings(facts.Default) {
		return r.Members.Find(r.Exprs.Eval(&module.File.Declared, b.Value, infer.WantReceiver), name, m)
	}
	return nil
}

// Merged looks in the namespaces that have the name of a function, a class or a variable beside them.
func (r *rules) Merged(v *infer.Value, name string, m infer.Mode) *infer.Value {
	own, scope := v.Symbol.Name(), v.Symbol.Parent()
	if v.Kind == infer.KindVariable {
		own, scope = v.Name, v.Symbol
	}
	for s := range scope.File.SymbolsNamed(own) {
		if s.IsNamespace() && s.Parent() == scope && s != v.Symbol {
			if found := r.Names.DeclaredIn(s, name, m); found != nil {
				return found
			}
		}
	}
	return nil
}

// returningThis makes a library's method that returns "this" give its receiver, rather than the type that declares it.
func returningThis(member *infer.Value) *infer.Value {
	first := member.Group()[0]
	if first.Kind != infer.KindNamed || first.Via == nil || !first.Symbol.File.IsMounted() ||
		!strings.HasSuffix(strings.TrimSuffix(first.Symbol.Facts().Signature, ";"), ": this") {
		return member
	}
	return infer.Under(member, infer.Replace(first.Symbol.Parent(), first.Via))
}
