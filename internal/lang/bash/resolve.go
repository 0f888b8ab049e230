package bash

import (
	"strings"

	"codetree/internal/code/infer"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{Family: "bash", Global: true},
	New:    func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

// FullName is the plain name: functions are all global, and may have colons in their names.
func (r *rules) FullName(s infer.Symbol) string { return s.Name() }

// FindModule also tries what follows the last expansion, as in "$(dirname "$0")/lib.sh".
func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	afterExpansion := module[strings.LastIndexAny(module, "})")+1:]
	fileName := module[strings.LastIndexByte(module, '/')+1:]
	return r.Modules.ByPath(from, module, module+".bash", afterExpansion, fileName)
}
