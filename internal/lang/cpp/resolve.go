package cpp

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// Library is what the languages that take in C++ know of its standard library.
var Library = infer.Library{Untyped: c.Untyped, Wrappers: "unique_ptr shared_ptr"}

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: c.Family, Namespaces: true, Global: true, MembersInScope: true,
		Reopens: true, OneDefinition: true, MembersApart: infer.Anywhere, NestedTypesApart: true,
		CapitalFunctions: true, IncludesText: true, Overloaded: true, FindsByArguments: true,
	},
	Library: infer.Library{Untyped: c.Untyped},
	New:     func(base infer.Base) infer.Rules { return &rules{c.Rules{Base: base}} },
}

type rules struct{ c.Rules }

// AreParts joins a class only with its forward declarations.
func (r *rules) AreParts(a, b infer.Symbol) bool {
	areBothDefined := !a.Facts().Declaration && !b.Facts().Declaration
	return (!a.IsType() || !areBothDefined) && r.Rules.AreParts(a, b)
}

// OwnMember takes a class's own name for the class, and not for the constructors that bear it.
func (r *rules) OwnMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	if name == t.Name() && t.Kind() != facts.TypeAlias {
		if found := r.Names.DeclaredIn(t, name, m); found == nil {
			return infer.Named(t)
		}
	}
	return r.Rules.OwnMember(t, name, m)
}

// InEnclosing lets a member that is defined outside its class see namespaces as its own file does.
func (r *rules) InEnclosing(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Rules.InEnclosing(s, name, m)
	if found == nil || s.Facts().Owner == 0 {
		return found
	}
	first := found.Alternatives()[0].Group()[0].Symbol
	if !first.Exists() || first.IsMember() || !first.IsTopLevel() {
		return found
	}
	return r.Namespaces.Find(s.File, first.Parent().FullName(), name, m).Or(found)
}
