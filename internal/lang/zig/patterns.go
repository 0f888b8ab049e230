package zig

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"fn z() void { %s; }", "fn z() void { %s }", "%s", "%s {}"},
		Members:  []string{"z;", "z: z", "z => z,"},
	}
	Language.Liveness = lang.Liveness{
		Called: []string{"panic", "std_options"},
	}
}
