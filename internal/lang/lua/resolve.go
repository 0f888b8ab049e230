package lua

import (
	"strings"

	"codetree/internal/code/infer"
)

// rulebook also serves the languages that build on this one.
var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "lua", Global: true, NeedsExports: true, ModulesAreValues: true,
		Dynamic: true, MembersApart: infer.InSameFile, AttachesFunctions: true, FieldsHoldFunctions: true,
	},
	New: func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

// FindModule never takes a module for a library's, since a program may set its search path to anything.
func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	if !strings.Contains(module, "/") {
		module = strings.ReplaceAll(module, ".", "/")
	}
	spellings := []string{module + ".lua", module + ".luau", module + "/init.lua", module + "/init.luau"}
	return r.Modules.AtAny(from, spellings).Or(infer.Lost)
}

// InModule looks in the table that the module returns, if it returns one.
func (r *rules) InModule(module infer.Symbol, name string, m infer.Mode) *infer.Value {
	if returned := r.Modules.DefaultExport(module.File, infer.WantReceiver); returned != nil {
		return r.Members.Find(returned, name, m)
	}
	return r.Base.InModule(module, name, m)
}

// IsVisible keeps what is declared local to its file.
func (r *rules) IsVisible(from *infer.File, s infer.Symbol) bool {
	return r.Base.IsVisible(from, s) && (s.File == from || s.Facts().Exported)
}
