package objc

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{
			"void z() { %s; }", "%s", "%s;", "void z() { %s {} }", "%s {}", "@implementation z\n%s\n@end",
			"@interface z\n%s;\n@end",
		},
		Members: []string{"z;", "int z;"},
	}
	Language.Liveness = lang.Liveness{
		TypesDeclareNames: true,
	}
}
