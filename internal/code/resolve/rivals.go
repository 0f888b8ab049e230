package resolve

import (
	"path"
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Rivals gives the definitions called name that s would share a scope with if it had that name too. It leaves out
// overloads with other parameters. binder is a file in which an import or a variable has the name there, if any.
func (r *Resolver) Rivals(s Symbol, name string) (rivals []Symbol, binder string, err error) {
	_, err = askAbout(r, s, func(w *worker, target infer.Symbol) bool {
		for _, v := range inScopeOf(w.World, target, name) {
			switch {
			case v.Kind == infer.KindVariable && v.Symbol.File != nil:
				binder = v.Symbol.File.Path
			case v.Kind == infer.KindNamed && v.Symbol.Name() == name && !isOverload(w.World, target, v.Symbol):
				rivals = append(rivals, symbolOf(v.Symbol))
			}
		}
		for sibling := range target.Parent().Children() {
			if sibling != target && sibling.IsType() == target.IsType() && !target.HoldsValue() &&
				infer.DiffersInCase(name, sibling) {
				rivals = append(rivals, symbolOf(sibling))
			}
		}
		if target.IsTopLevel() && binder == "" {
			binder = importerOf(w.World, target, name)
		}
		return true
	})
	return rivals, binder, err
}

func isOverload(w *infer.World, a, b infer.Symbol) bool {
	areFunctions := a.Kind().IsCallable() && b.Kind().IsCallable()
	return areFunctions && a.File.Traits.Overloaded && !w.Overloads.SameParameters(a, b)
}

func inScopeOf(w *infer.World, s infer.Symbol, name string) (found []*infer.Value) {
	f := s.File
	for sibling := range f.SymbolsNamed(name) {
		if sibling.Facts().Qualified == s.Facts().Qualified[:len(s.Facts().Qualified)-len(s.Name())]+name {
			found = append(found, infer.Named(sibling))
		}
	}
	for _, m := range []infer.Mode{infer.WantValue, infer.WantCallee, infer.WantType} {
		w.Work.Begin()
		var v *infer.Value
		switch owner := w.Types.OwnerOf(s); {
		case s.IsMember() && owner.Kind == infer.KindInstance:
			v = w.Members.Own(owner.Symbol, name, m)
		case !s.IsTopLevel():
		case f.Traits.Global:
			v = w.Names.LookUp(s.Parent(), name, m)
		default:
			v = f.Rules.InPackage(f, name, m)
		}
		for _, alternative := range v.Or(infer.Unknown).Alternatives() {
			found = append(found, infer.Keep(alternative.Group(), func(v *infer.Value) bool { return meet(s, v) })...)
		}
	}
	return found
}

// meet is false for two definitions that are seen only in their own files, or of which one is, and hides the other.
func meet(s infer.Symbol, v *infer.Value) bool {
	other := v.Symbol
	if v.Kind != infer.KindNamed || !s.File.Traits.Global || other.File == s.File {
		return true
	}
	return s.Facts().Exported || other.Facts().Declaration || other.Kind() == facts.Macro || other.IsType()
}

// importerOf finds a file that imports something as name, where a top-level symbol is in scope without an import.
func importerOf(w *infer.World, s infer.Symbol, name string) string {
	files := []*infer.File{s.File}
	if s.File.Traits.ImportsFolders {
		for _, p := range w.Paths.Mentioning(name).InFolder(s.File.Dir) {
			if f := w.Files.Get(p); f.Package == s.File.Package {
				files = append(files, f)
			}
		}
	}
	isNamedSo := func(imported facts.Import) bool { return path.Base(imported.Module) == name }
	for _, f := range files {
		if f.Traits.ImportsFolders && slices.ContainsFunc(f.Imports, isNamedSo) {
			return f.Path
		}
		for b := range f.Top().Bindings(name) {
			// "export { old as name }" gives the symbol itself that name.
			if !b.Exported || f.Exprs.At(b.Value).Name != s.Name() {
				return f.Path
			}
		}
	}
	return ""
}
