package c

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"void z() { %s; }", "%s", "%s;", "void z() { %s {} }", "%s {}"},
		Members:  []string{"z;", "int z;"},
	}
	Language.Liveness = lang.Liveness{
		TypesDeclareNames: true,
		Called:            []string{"WinMain", "wmain", "DllMain"},
	}
}
