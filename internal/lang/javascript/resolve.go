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
	Library: infer.Library{Promises: "PromiseLike Awaitable", KeepsContainer: "toSorted", VisitsElements: "findIndex"},
	New:     func(base infer.Base) infer.Rules { return &rules{Base: base, configs: map[string]*tsConfig{}} },
}

type rules struct {
	infer.Base
	configs map[string]*tsConfig
	// packages has the project's package.json files by name. It is nil until they have been read.
	packages map[string]*npmPackage
}

// globalObjects may hold anything that a script defines.
const globalObjects infer.Words = "globalThis window self global"

// Elsewhere looks among the globals of scripts and ambient declarations.
func (r *rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	if found := r.Namespaces.Find(scope.File, "", name, m); found != nil {
		return found
	}
	return r.Names.Undefined(scope, name, m)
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
		if first := own.Group()[0].Symbol.Facts(); first.Exported || first.Declaration {
			return own
		}
	}
	if found := r.Wildcards.Find(module, name, m, true); found != nil {
		return found
	}
	// CommonJS exports the members of whatever is assigned to module.exports.
	exports := r.Modules.DefaultExport(f, infer.WantReceiver).Or(infer.Unknown)
	return r.Members.Find(exports, name, m).Or(own)
}

// AreParts merges the declarations of a type within one file.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	return a.IsType() && a.File == b.File && !a.IsLocal() && !b.IsLocal() && a.FullName() == b.FullName()
}

func (r *rules) PartKeys(s infer.Symbol, _ bool) []infer.PartKey {
	if !s.IsType() {
		return nil
	}
	return []infer.PartKey{{File: s.File, Name: s.FullName()}}
}

func (r *rules) Namesakes(t infer.Symbol) iter.Seq[infer.Symbol] {
	return t.File.SymbolsNamed(t.Name())
}

// Satisfies lets a type do without an optional method, such as "close?(): void".
func (r *rules) Satisfies(t, iface infer.Symbol) infer.Certainty {
	meets := func(found *infer.Value, wanted infer.Symbol) infer.Certainty {
		signature, name := wanted.Facts().Signature, wanted.Name()
		return infer.MaybeIf(found != nil || len(signature) > len(name) && signature[len(name)] == '?')
	}
	return min(infer.Maybe, r.Types.HasMethods(t, iface, meets))
}

func (r *rules) ImplicitStatic(t *infer.Value, name string, _ infer.Mode) *infer.Value {
	if name != "prototype" {
		return nil
	}
	return &infer.Value{Kind: infer.KindInstance, Symbol: t.Symbol, Parts: t.Parts}
}

// AbsentMember knows that a map here is a plain object, which may have any member.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	if v.Kind == infer.KindMap {
		return &infer.Value{Kind: infer.KindMissing, Name: name, Via: v}
	}
	return r.Base.AbsentMember(from, v, name, m)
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

func (r *rules) MayHoldAnything(external *infer.Value) bool {
	if external.Via == nil {
		return globalObjects.Has(external.Name)
	}
	return infer.IsContainerMember(external) || external.Via.Kind == infer.KindInstance
}

// LibraryParameter knows that Map.forEach passes the value before the key.
func (r *rules) LibraryParameter(from *infer.File, callee *infer.Value) *infer.Value {
	if visited := from.Library.VisitedBy(callee); visited != nil && from.Library.IsMap(visited) {
		return infer.CallbackOf(visited.Part(1), visited.Part(0))
	}
	return r.Base.LibraryParameter(from, callee)
}

// ComponentRulebook is the rulebook of a language that wraps this one in components.
func ComponentRulebook() *infer.Rulebook {
	book := rulebook
	book.AlwaysModule = true
	return &book
}
