package powershell

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "powershell", Global: true, NewMethod: "new", Dynamic: true, CapitalFunctions: true,
		Overloaded: true, InheritsOverloads: true, IgnoresCase: true,
	},
	New: func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	return r.Modules.ByPath(from, module, module+".psm1", strings.TrimSuffix(module, ".psd1")+".psm1")
}

// FullName is the plain name for a function, since one that is defined in a block may be called from anywhere below.
func (r *rules) FullName(s infer.Symbol) string {
	if s.Kind() == facts.Function {
		return s.Name()
	}
	return r.Base.FullName(s)
}

// Elsewhere knows nothing of a variable that another scope sets. A function of another block is only a guess.
func (r *rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	if strings.HasPrefix(name, "$") {
		return infer.Unknown
	}
	found := r.Base.Elsewhere(scope, name, m)
	if found.Group()[0].Symbol.Facts().Local {
		return infer.Union(found, infer.External(name))
	}
	return found
}

// Assignable refuses nothing, since arguments are converted freely.
func (r *rules) Assignable(_, _ *infer.Value) infer.Certainty { return infer.Maybe }
