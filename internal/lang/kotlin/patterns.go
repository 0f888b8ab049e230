package kotlin

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"%s\n", "class z {\n%s\n}", "%s\nfun z() {}", "try {} %s\n"},
		Members:  []string{"z;", "val z = z;", "z: z", "z -> z;"},
	}
	Language.Liveness = lang.Liveness{
		Called:             []string{"readObject", "writeObject", "readResolve", "writeReplace", "serial*"},
		Inert:              []string{"@Deprecated", "@Suppress"},
		DeclaresInterfaces: true,
		PrivateIsFinal:     true,
	}
}
