package javascript

import (
	"iter"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// rulebook also serves the languages that build on this one.
var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "javascript", ImportsEveryKind: true, NeedsExports: true, ExportsWildcards: true,
		Constructor: "constructor", Dynamic: true, Structural: true,
		MembersApart: infer.InSameFile, AttachesFunctions: true, CallsVariables: true,
	},
	Library: library, Dependencies: &ecosystem,
	New: func(base infer.Base) infer.Rules {
		return &rules{
			Base: base, configs: map[string]*tsConfig{}, folders: map[string]*npmPackage{},
			sight: sight{map[audienceKey]map[*infer.File]bool{}, map[*infer.File]importers{}},
		}
	},
}

type rules struct {
	infer.Base
	// compiler is the package that declares the standard objects, if the language has one.
	compiler string
	configs  map[string]*tsConfig
	// folders has the package.json files that have been read, by folder.
	folders map[string]*npmPackage
	// packages has the project's package.json files by name. It is nil until they have been read.
	packages map[string]*npmPackage
	sight    sight
}

// globalObjects may hold anything that a script defines.
const globalObjects infer.Words = "globalThis window self global"

// Elsewhere looks among the globals of scripts and ambient declarations.
func (r *rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	if found := r.Namespaces.Find(scope.File, "", name, m); found != nil {
		return found
	}
	// A comment may name a type that its file does not import.
	mayBeUnimported := m == infer.WantType && scope.File.Language == "javascript" && !standardTypes.Has(name)
	if mayBeUnimported || name == "this" {
		return infer.Unknown
	}
	return r.Names.Undefined(scope, name, m)
}

// Root is the object that a CommonJS module exports.
func (r *rules) Root(f *infer.File) *infer.Value { return infer.ModuleOf(f.Top()) }

// OwnMember leaves the members of an alias to the type that it stands for, which may be a union or wrap them.
func (r *rules) OwnMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	if t.Kind() == facts.TypeAlias {
		return nil
	}
	own := r.Base.OwnMember(t, name, m)
	if own == nil || !isTyped(t.File) || own.Alternatives()[0].Kind != infer.KindVariable {
		return own
	}
	// Where fields are declared, assigning to an inherited one leaves it the type that it has there.
	for s := range t.File.SymbolsNamed(name) {
		if t.Holds(s.Index) {
			return own
		}
	}
	if r.InheritedMember(t, name, m) != nil {
		return nil
	}
	return own
}

func (r *rules) MayBeVisible(s infer.Symbol) bool {
	return !s.IsLocal() && (s.Facts().Declaration || isScript(s.File))
}

func (r *rules) IsVisible(from *infer.File, s infer.Symbol) bool {
	if !r.Base.IsVisible(from, s) {
		return false
	}
	isAmbient := s.Facts().Declaration && strings.HasSuffix(s.File.Path, ".d.ts") && !s.Facts().Exported
	return s.File == from || isAmbient || isScript(s.File) && (s.Facts().Declaration || isScript(from))
}

// isScript reports whether a file is no module, so that its names are global. A component never is one.
func isScript(f *infer.File) bool {
	return len(f.Imports) == 0 && !f.Traits.AlwaysModule &&
		!slices.ContainsFunc(f.Symbols, func(s facts.Symbol) bool { return s.Exported && s.Parent < 0 }) &&
		!slices.ContainsFunc(f.Bindings, func(b facts.Binding) bool { return b.Exported })
}

func (r *rules) InModule(module infer.Symbol, name string, m infer.Mode) *infer.Value {
	f := module.File
	for b := range module.Bindings(name) {
		if b.Exported {
			return r.Exprs.Eval(&f.Declared, b.Value, m)
		}
	}
	if name == facts.Default {
		return infer.ModuleOf(module)
	}
	own := r.Names.DeclaredAmong(module, name, m, func(*facts.Binding) bool { return false })
	if own != nil {
		if first := own.Group()[0].Symbol.Facts(); first.Exported || first.Declaration || declaresAll(module) {
			return own
		}
	}
	if found := r.inOtherBlocks(module, name, m); found != nil {
		return found
	}
	if found := r.inBarrel(module, name, m); found != nil {
		return found
	}
	if found := r.Wildcards.Find(module, name, m, true); found != nil {
		return found
	}
	if f.IsMounted() && module.Exists() {
		return r.inAssigned(module, name, m).Or(own)
	}
	// CommonJS exports the members of whatever is assigned to module.exports.
	exports := r.Modules.DefaultExport(f, infer.WantReceiver).Or(infer.Unknown)
	found := r.Members.Find(exports, name, m)
	for b := range module.Bindings(facts.Default) {
		if exported := f.Exprs.At(b.Value); found == nil && exported.Op == facts.OpName {
			found = r.assignedProperty(module, exported.Name, name)
		}
	}
	return found.Or(own)
}

// AreParts merges the declarations of a type within one file.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	if r.spansFiles(a) && r.spansFiles(b) {
		return a.Parent().Name() == b.Parent().Name() || augments(a) || augments(b)
	}
	return a.IsType() && a.File == b.File && !a.IsLocal() && !b.IsLocal() && a.FullName() == b.FullName()
}

func (r *rules) PartKeys(s infer.Symbol, _ bool) []infer.PartKey {
	if !s.IsType() {
		return nil
	}
	if r.spansFiles(s) {
		return []infer.PartKey{{Name: s.Name()}}
	}
	return []infer.PartKey{{File: s.File, Name: s.FullName()}}
}

func (r *rules) Namesakes(t infer.Symbol) iter.Seq[infer.Symbol] {
	if r.spansFiles(t) && r.Mounts != nil {
		return r.Files.DefinitionsAmong(r.siblingsDefining(t.File, t.Name()), t.File, t.Name())
	}
	return t.File.SymbolsNamed(t.Name())
}

func (r *rules) ImplicitStatic(t *infer.Value, name string, _ infer.Mode) *infer.Value {
	if name != "prototype" {
		return nil
	}
	return &infer.Value{Kind: infer.KindInstance, Symbol: t.Symbol, Parts: t.Parts}
}

// InstanceOfVariable allows for a variable that holds a library's class, or an object with a construct signature.
func (r *rules) InstanceOfVariable(from *infer.File, v, held *infer.Value) *infer.Value {
	if held.Kind == infer.KindNamed || held.Kind == infer.KindExternal {
		return r.Values.Instantiate(from, held)
	}
	if made := r.Calls.Result(infer.ImpliedCall(from), held); made != infer.Unknown && made != infer.None {
		return made
	}
	return v
}

// TypedRulebook is the rulebook of a language that adds types to this one, and whose compiler is an npm package.
func TypedRulebook(compiler string) *infer.Rulebook {
	book := rulebook
	book.CheckedUnions, book.DeclaresFields = true, true
	book.New = func(base infer.Base) infer.Rules {
		typed := rulebook.New(base).(*rules)
		typed.compiler = compiler
		return typed
	}
	return &book
}
