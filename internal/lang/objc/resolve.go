package objc

import (
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
	"codetree/internal/lang/cpp"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: c.Family, Namespaces: true, Global: true, MembersInScope: true, NewMethod: "new", Dynamic: true,
		Reopens: true, OneDefinition: true, MembersApart: infer.Anywhere, NestedTypesApart: true,
		CapitalFunctions: true,
	},
	Library: cpp.Library,
	New:     func(base infer.Base) infer.Rules { return &rules{c.Rules{Base: base}} },
}

type rules struct{ c.Rules }

func (r *rules) ImplicitStatic(t *infer.Value, name string, m infer.Mode) *infer.Value {
	if name == "alloc" {
		return t
	}
	return r.Rules.ImplicitStatic(t, name, m)
}
