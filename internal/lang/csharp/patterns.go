package csharp

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{
			"class z { void z() { z = %s; } }", "class z { %s }", "class z { void z() { %s; } }", "%s",
			"class z { %s {} }", "class z { void z() { %s {} } }", "class z { void z() { try {} %s } }",
		},
		Members: []string{"z();", "int z;", "int z", "case z: break;"},
		Keywords: []string{
			"if", "for", "foreach", "while", "switch", "using", "lock", "catch", "return", "throw", "await", "var",
			"new",
		},
	}
	Language.Liveness = lang.Liveness{
		Called: []string{"Main", "ShouldSerialize*", "PrintMembers"},
	}
}
