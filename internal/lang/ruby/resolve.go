package ruby

import "codetree/internal/code/infer"

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "ruby", Namespaces: true, Global: true, MembersInScope: true, MembersHaveFullNames: true,
		HiddenReceivers: true, Constructor: "initialize", NewMethod: "new", Dynamic: true,
		Reopens: true, MembersApart: infer.BesideBlocks, NestedTypesApart: true,
	},
	Library: infer.Library{VisitsElements: "flat_map filter_map take_while"},
	New:     func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	return r.Modules.ByPath(from, module, module+".rb")
}
