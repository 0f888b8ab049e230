package cpp

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{
			"void z() { %s; }", "%s", "%s;", "void z() { %s {} }", "%s {}", "class z { %s; };",
			"void z() { try {} %s }",
		},
		Members:  []string{"z;", "int z;"},
		Keywords: []string{"catch"},
	}
	Language.Liveness = lang.Liveness{
		TypesDeclareNames: true,
		Called:            []string{"WinMain", "wmain", "DllMain"},
	}
}
